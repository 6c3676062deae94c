//! The tables and pattern databases that solvers keep, within one limit of memory.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use fewest_puzzle::Board;

use crate::deepening::Databases;
use crate::solver::batch::Anchor;
use crate::table::Table;

/// The most things that are kept, however small they are.
const MAX_KEPT: usize = 4096;

/// Names something that a solver may build.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Survey,
    Table(Anchor),
    /// The databases for these goals.
    Databases(Vec<Board>),
}

#[derive(Clone)]
pub(super) enum Thing {
    Table(Arc<Table>),
    Databases(Arc<Databases>),
}

impl Thing {
    fn bytes(&self) -> u64 {
        match self {
            Self::Table(table) => table.bytes(),
            Self::Databases(databases) => databases.bytes(),
        }
    }

    /// Whether it is held elsewhere too, so that forgetting it would free nothing.
    fn is_in_use(&self) -> bool {
        match self {
            Self::Table(table) => Arc::strong_count(table) > 1,
            Self::Databases(databases) => Arc::strong_count(databases) > 1,
        }
    }
}

/// One solver's share of a store that several may have in common. Its things go when it does.
pub(super) struct Shelf {
    owner: u64,
    max_memory: u64,
    // The lock is never held while building. A builder that waits for its parallel work may be given
    // another case to run meanwhile, and would then wait for its own lock.
    store: Arc<Mutex<Store>>,
}

#[derive(Default)]
struct Store {
    /// Each thing by its owner and its key.
    things: HashMap<(u64, Key), Kept>,
    bytes: u64,
    /// It rises with each use and each new owner.
    clock: u64,
}

struct Kept {
    thing: Thing,
    last_used: u64,
}

impl Store {
    fn tick(&mut self) -> u64 {
        self.clock += 1;
        self.clock
    }

    fn remove(&mut self, key: &(u64, Key)) {
        self.bytes -= self.things.remove(key).map_or(0, |kept| kept.thing.bytes());
    }

    /// Forgets the unused thing that was used longest ago. Returns false if there is none.
    fn forget_oldest(&mut self) -> bool {
        let unused = self.things.iter().filter(|(_, kept)| !kept.thing.is_in_use());
        let oldest = unused.min_by_key(|(_, kept)| kept.last_used).map(|(key, _)| key.clone());
        oldest.inspect(|key| self.remove(key)).is_some()
    }
}

impl Shelf {
    pub fn new(max_memory: u64) -> Self {
        Self { owner: 0, max_memory, store: Arc::default() }
    }

    /// An empty shelf that shares this one's memory.
    pub fn beside(&self) -> Self {
        Self { owner: self.lock().tick(), max_memory: self.max_memory, store: self.store.clone() }
    }

    /// The store only ever holds finished things, so a panic elsewhere cannot have spoilt it.
    fn lock(&self) -> MutexGuard<'_, Store> {
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, key: Key) -> Option<Thing> {
        let mut store = self.lock();
        let now = store.tick();
        let kept = store.things.get_mut(&(self.owner, key))?;
        kept.last_used = now;
        Some(kept.thing.clone())
    }

    /// Keeps `thing`, in place of any other with that key.
    pub fn put(&self, key: Key, thing: Thing) {
        let (mut store, key) = (self.lock(), (self.owner, key));
        store.remove(&key);
        if store.things.len() >= MAX_KEPT {
            store.forget_oldest();
        }
        store.bytes += thing.bytes();
        let last_used = store.tick();
        store.things.insert(key, Kept { thing, last_used });
    }

    /// The memory that would be free if all unused things were forgotten.
    pub fn available(&self) -> u64 {
        let store = self.lock();
        let in_use = store.things.values().filter(|kept| kept.thing.is_in_use());
        self.max_memory.saturating_sub(in_use.map(|kept| kept.thing.bytes()).sum())
    }

    /// As [`make_room`](Self::make_room), for a thing that is to be kept. Unused things are then left
    /// only half of the memory, since the solver's caller needs some too.
    pub fn make_room_to_keep(&self, bytes: u64) -> u64 {
        self.make_room(bytes.saturating_add(self.max_memory / 2))
    }

    /// Forgets unused things until `bytes` are free or none is left, and returns how many are free.
    pub fn make_room(&self, bytes: u64) -> u64 {
        let mut store = self.lock();
        while store.bytes.saturating_add(bytes) > self.max_memory && store.forget_oldest() {}
        self.max_memory.saturating_sub(store.bytes)
    }
}

impl Drop for Shelf {
    fn drop(&mut self) {
        let mut store = self.lock();
        let own = store.things.extract_if(|(owner, _), _| *owner == self.owner);
        let freed: u64 = own.map(|(_, kept)| kept.thing.bytes()).sum();
        store.bytes -= freed;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::examples;
    use crate::options::Options;
    use crate::table::Plan;

    const KEY: Key = Key::Table(Anchor::Origins);

    fn table() -> Thing {
        let plan = Plan::new(Anchor::Origins.space(&examples::pancakes(4)), || None).unwrap();
        Thing::Table(Arc::new(plan.build(&Options::default(), &Default::default()).unwrap()))
    }

    #[test]
    fn shelves_share_their_memory_and_the_oldest_unused_thing_goes_first() {
        let size = table().bytes();
        let first = Shelf::new(3 * size);
        let (second, third) = (first.beside(), first.beside());
        let in_use = table();
        first.put(KEY, in_use.clone());
        second.put(KEY, table());
        third.put(KEY, table());
        assert_eq!((first.make_room(0), first.available()), (0, 2 * size));

        assert_eq!(first.make_room(size), size);
        assert_eq!(
            [&first, &second, &third].map(|shelf| shelf.get(KEY).is_some()),
            [true, false, true]
        );
        drop(third);
        assert_eq!(first.make_room(0), 2 * size);
        assert_eq!(second.make_room(u64::MAX), 2 * size);
    }
}
