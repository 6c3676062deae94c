//! Puzzles and a table store that several tests use.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};
use std::sync::{Arc, Mutex};

use fewest_puzzle::{Ends, Family, ORTHOGONAL, Puzzle, Shape, Tile, TileSet};
use fewest_search::{Method, Options, Solver, TableStore};

/// A puzzle whose goal is its first legal board.
pub fn puzzle_of(shape: Shape, tile_set: TileSet, families: &[Family]) -> Arc<Puzzle> {
    let moves = families.iter().flat_map(|family| family.lay(shape, &tile_set).unwrap()).collect();
    let ends = Ends::Goals(vec![tile_set.first(shape.cells())]);
    Arc::new(Puzzle { shape, tile_names: Vec::new(), stock: tile_set, moves, ends })
}

/// A puzzle on one row of distinct tiles.
pub fn row(length: usize, families: &[Family]) -> Arc<Puzzle> {
    puzzle_of(Shape { rows: 1, columns: length }, TileSet::Counted(vec![1; length]), families)
}

/// A relative of the fifteen puzzle.
pub fn sliding(rows: usize, columns: usize) -> Arc<Puzzle> {
    let slide = Family::Slide { blank: Tile(0), steps: ORTHOGONAL.to_vec(), wrap: false };
    puzzle_of(Shape { rows, columns }, TileSet::Counted(vec![1; rows * columns]), &[slide])
}

/// A puzzle whose table is just costly enough to be saved.
pub fn worth_saving() -> Arc<Puzzle> {
    row(11, &[Family::ReverseSegments])
}

pub fn solver_with(puzzle: &Arc<Puzzle>, method: Method) -> Solver {
    Solver::new(Arc::clone(puzzle), Options { method, ..Options::default() })
}

/// A table store that tests can look into and damage.
#[derive(Default)]
pub struct MemoryStore {
    pub tables: Mutex<BTreeMap<String, Vec<u8>>>,
}

impl TableStore for MemoryStore {
    fn load(&self, key: &str) -> Option<Box<dyn Read>> {
        let bytes = self.tables.lock().unwrap().get(key)?.clone();
        Some(Box::new(Cursor::new(bytes)))
    }

    fn save(&self, key: &str, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) {
        let mut bytes = Vec::new();
        if write(&mut bytes).is_ok() {
            self.tables.lock().unwrap().insert(key.to_owned(), bytes);
        }
    }
}
