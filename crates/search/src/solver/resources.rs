//! What all methods of one solver share: the puzzle, the settings, and all that has been built.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use fewest_puzzle::{Board, Puzzle};
use fewest_task::Cancel;

use crate::algebra::Equations;
use crate::bounds::Bounds;
use crate::deepening::{Databases, DatabasesPlan, Successors};
use crate::error::SearchError;
use crate::moves::Moves;
use crate::options::{Options, Progress};
use crate::reach::Reach;
use crate::relabel::Relabelling;
use crate::solver::batch::Anchor;
use crate::solver::policy::VAST_BOARDS;
use crate::solver::shelf::{Key, Shelf, Thing};
use crate::table::{Plan, Table, TableCost};

/// The ledger starts afresh once it has this many entries.
const MAX_LEDGER_ENTRIES: usize = 4096;

/// The state of a solver. Costly things are built when they are first needed, and then kept.
pub(super) struct Resources {
    pub puzzle: Arc<Puzzle>,
    pub options: Options,
    pub cancel: Cancel,
    /// The most nanoseconds that the caller allows for one case, or for building one thing.
    pub patience: u64,
    pub moves: Arc<Moves>,
    pub successors: Successors,
    pub relabelling: Relabelling,
    pub shelf: Shelf,
    reach: OnceLock<Arc<Reach>>,
    size: OnceLock<Size>,
    bounds: OnceLock<Option<Bounds>>,
    equations: OnceLock<Option<Equations>>,
    /// Estimating is never cancelled, so an error here is a lasting one.
    table_cost: OnceLock<Result<TableCost, SearchError>>,
    databases_nanoseconds: Mutex<HashMap<u64, Option<u64>>>,
    /// For each thing that is not built, the nanoseconds of searching that it might have spared.
    ledger: Mutex<HashMap<Key, u64>>,
}

/// How many boards can be reached, or how many are legal if that is not known.
#[derive(Clone, Copy)]
pub(super) struct Size {
    /// The number of binary digits of that number.
    pub bits: u64,
    pub is_vast: bool,
}

/// Locks a map. Each entry is whole or absent, so a panic elsewhere cannot have spoilt it.
fn lock<T>(map: &Mutex<T>) -> MutexGuard<'_, T> {
    map.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Resources {
    pub fn new(puzzle: Arc<Puzzle>, options: Options, shelf: Shelf) -> Self {
        let moves = Arc::new(Moves::new(&puzzle));
        Self {
            successors: Successors::new(Arc::clone(&moves)),
            moves,
            relabelling: Relabelling::new(&puzzle),
            puzzle,
            options,
            cancel: Cancel::new(),
            patience: u64::MAX,
            shelf,
            reach: OnceLock::new(),
            size: OnceLock::new(),
            bounds: OnceLock::new(),
            equations: OnceLock::new(),
            table_cost: OnceLock::new(),
            databases_nanoseconds: Mutex::default(),
            ledger: Mutex::default(),
        }
    }

    /// What tells, without a search, which boards can be reached.
    pub fn reach(&self) -> &Arc<Reach> {
        self.reach.get_or_init(|| Arc::new(Reach::new(&self.puzzle)))
    }

    pub fn size(&self) -> Size {
        *self.size.get_or_init(|| {
            let mut boards = self.puzzle.boards();
            if boards > VAST_BOARDS.into() {
                boards = self.reach().count(self.puzzle.origins()).unwrap_or(boards);
            }
            Size { bits: boards.bits(), is_vast: boards > VAST_BOARDS.into() }
        })
    }

    /// The lower bounds, if the moves only rearrange.
    pub fn bounds(&self) -> Option<&Bounds> {
        self.bounds.get_or_init(|| Bounds::new(&self.puzzle, &self.moves.forward)).as_ref()
    }

    /// The mean of the best lower bound on shuffled boards, or 0 if there is none.
    pub fn bounds_strength(&self) -> f64 {
        self.bounds().map_or(0.0, Bounds::strength)
    }

    /// The equations, if the moves only add.
    pub fn equations(&self) -> Option<&Equations> {
        self.equations.get_or_init(|| Equations::new(&self.moves.forward)).as_ref()
    }

    /// Whether [`table_cost`](Self::table_cost) has been worked out.
    pub fn is_surveyed(&self) -> bool {
        self.table_cost.get().is_some()
    }

    /// What the table of the puzzle's origins costs, or why it cannot be built. The tables of other
    /// anchors take about as long.
    pub fn table_cost(&self) -> Result<TableCost, SearchError> {
        let estimate = || self.plan(&Anchor::Origins)?.cost(&self.options);
        self.table_cost.get_or_init(estimate).clone()
    }

    fn plan(&self, anchor: &Anchor) -> Result<Plan, SearchError> {
        Plan::new(anchor.space(&self.puzzle), || Some(Arc::clone(self.reach())))
    }

    /// The table of `anchor`, which is built or loaded if it is not in memory.
    pub fn table(&self, anchor: &Anchor) -> Result<Arc<Table>, SearchError> {
        if let Some(table) = self.kept_table(anchor) {
            return Ok(table);
        }
        self.cancel.check()?;
        self.build_and_keep(anchor, self.plan(anchor)?)
    }

    /// The table of `anchor`, or `None` if more than `max_boards` boards have a distance in it.
    pub fn table_within(
        &self,
        anchor: &Anchor,
        max_boards: u64,
    ) -> Result<Option<Arc<Table>>, SearchError> {
        self.cancel.check()?;
        let table = match self.kept_table(anchor) {
            Some(table) => table,
            None => {
                let plan = Plan::blind(anchor.space(&self.puzzle), max_boards);
                match self.build_and_keep(anchor, plan) {
                    Err(SearchError::TooLarge(_)) => return Ok(None),
                    built => built?,
                }
            }
        };
        Ok((table.reachable() <= max_boards).then_some(table))
    }

    /// The table of `anchor`, if it is in memory.
    pub fn kept_table(&self, anchor: &Anchor) -> Option<Arc<Table>> {
        match self.shelf.get(Key::Table(anchor.clone()))? {
            Thing::Table(table) => Some(table),
            Thing::Databases(_) => None,
        }
    }

    fn build_and_keep(&self, anchor: &Anchor, plan: Plan) -> Result<Arc<Table>, SearchError> {
        let key = Key::Table(anchor.clone());
        lock(&self.ledger).remove(&key);
        plan.check_least_memory(self.shelf.available())?;
        let max_memory = self.shelf.make_room_to_keep(plan.bytes());
        let options = Options { max_memory, ..self.options.clone() };
        let table = Arc::new(plan.build(&options, &self.cancel)?);
        // Another thread may have built the same table meanwhile. Only the first is kept.
        Ok(self.kept_table(anchor).unwrap_or_else(|| {
            self.shelf.put(key, Thing::Table(Arc::clone(&table)));
            table
        }))
    }

    /// The pattern databases for `goals`, if any are in memory.
    pub fn kept_databases(&self, goals: &[Board]) -> Option<Arc<Databases>> {
        match self.shelf.get(Key::Databases(goals.to_vec()))? {
            Thing::Databases(databases) => Some(databases),
            Thing::Table(_) => None,
        }
    }

    /// How long it takes to build the databases that follow those of `size`, if any do. It is worked
    /// out for the first `goals` that are asked about, since other goals take about as long.
    pub fn databases_nanoseconds(&self, size: u64, goals: &[Board]) -> Option<u64> {
        *lock(&self.databases_nanoseconds).entry(size).or_insert_with(|| {
            let plan = DatabasesPlan::after(size, &self.puzzle, goals, self.shelf.available());
            plan.map(|plan| plan.nanoseconds())
        })
    }

    /// Builds the pattern databases that `plan` has for `goals`, in place of any smaller ones.
    pub fn build_databases(&self, goals: &[Board], plan: DatabasesPlan) -> Result<(), SearchError> {
        (self.options.progress)(Progress::Patterns);
        let key = Key::Databases(goals.to_vec());
        lock(&self.ledger).remove(&key);
        self.shelf.make_room_to_keep(plan.bytes());
        let databases = Arc::new(plan.build(&self.moves, &self.cancel)?);
        self.shelf.put(key, Thing::Databases(databases));
        Ok(())
    }

    /// The time that has gone into searches for want of the thing with this key.
    pub fn paid_towards(&self, key: &Key) -> u64 {
        lock(&self.ledger).get(key).copied().unwrap_or(0)
    }

    /// Adds to [`paid_towards`](Self::paid_towards).
    pub fn pay_towards(&self, key: Key, nanoseconds: u64) {
        let mut ledger = lock(&self.ledger);
        if ledger.len() >= MAX_LEDGER_ENTRIES {
            ledger.clear();
        }
        let paid = ledger.entry(key).or_default();
        *paid = paid.saturating_add(nanoseconds);
    }
}
