//! Large tables are kept between runs, under the keys and in the form of release 0.1.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fewest_search::{Options, Solver, Table};

use crate::fixtures::{MemoryStore, worth_saving};

/// The table that a new solver gives, and whether it had to search for it.
struct Run {
    table: Arc<Table>,
    searched: bool,
}

fn run_with(store: &Arc<MemoryStore>) -> Run {
    let searched = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&searched);
    let options = Options {
        store: Some(store.clone()),
        progress: Arc::new(move |_| flag.store(true, Relaxed)),
        ..Options::default()
    };
    let table = Solver::new(worth_saving(), options).table().unwrap();
    Run { table, searched: searched.load(Relaxed) }
}

#[test]
fn a_saved_table_is_loaded_unless_it_is_damaged() {
    let store = Arc::new(MemoryStore::default());
    let built = run_with(&store);
    assert!(built.searched);
    let (key, bytes) = store.tables.lock().unwrap().clone().pop_first().unwrap();
    if cfg!(target_endian = "little") {
        assert_eq!(key, "v1-b81b18d382e0ffd416723d51c72ffa6a");
        assert_eq!(blake3::hash(&bytes).to_hex()[..32], *"132348f5e1a6d4fd3337eb5554ca4fcf");
    }

    let loaded = run_with(&store);
    assert!(!loaded.searched);
    assert_eq!(loaded.table.layers(), built.table.layers());
    let furthest = loaded.table.layer(10).unwrap();
    assert_eq!(furthest, built.table.layer(10).unwrap());
    assert_eq!(loaded.table.distance(&furthest[0]), Some(10));

    let mut damaged = bytes.clone();
    damaged[bytes.len() / 2] ^= 1;
    store.tables.lock().unwrap().insert(key.clone(), damaged);
    assert!(run_with(&store).searched);
    assert!(store.tables.lock().unwrap()[&key] == bytes, "the damaged copy is replaced");
}
