//! What all methods of one solver share: the puzzle, the settings, and all that has been built.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use fewest_puzzle::{Board, Puzzle};
use fewest_task::Cancel;

use crate::deepening::Heuristic;
use crate::error::SearchError;
use crate::moves::Moves;
use crate::options::{Options, Progress};
use crate::reach::Reach;
use crate::relabel::Relabelling;
use crate::solver::batch::Anchor;
use crate::solver::policy::TableCost;
use crate::table::{Plan, Table};

/// All tables are forgotten once there are more than this many.
const MAX_TABLES: usize = 1024;
/// The most sets of goals whose heuristics are kept.
const MAX_HEURISTICS: u64 = 64;
/// The memory that is reckoned for each heuristic that is kept.
const HEURISTIC_BYTES: u64 = 192 << 20;

/// The state of a solver. Costly things are built when they are first needed, and then kept.
pub(super) struct Resources {
    pub puzzle: Arc<Puzzle>,
    pub options: Options,
    pub cancel: Cancel,
    pub moves: Moves,
    pub relabelling: Relabelling,
    reach: OnceLock<Arc<Reach>>,
    /// Estimating is never cancelled, so an error here is a lasting one.
    table_cost: OnceLock<Result<TableCost, SearchError>>,
    // Neither lock is held while building. A builder that waits for its parallel work may be given
    // another case to run meanwhile, and would then wait for its own lock.
    tables: Mutex<HashMap<Anchor, Arc<Table>>>,
    heuristics: Mutex<HashMap<Vec<Board>, Arc<Heuristic>>>,
}

/// Locks a cache. It only ever holds finished things, so a panic elsewhere cannot have spoilt it.
fn lock<T>(cache: &Mutex<T>) -> MutexGuard<'_, T> {
    cache.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Resources {
    pub fn new(puzzle: Arc<Puzzle>, options: Options) -> Self {
        Self {
            moves: Moves::new(&puzzle),
            relabelling: Relabelling::new(&puzzle),
            puzzle,
            options,
            cancel: Cancel::new(),
            reach: OnceLock::new(),
            table_cost: OnceLock::new(),
            tables: Mutex::default(),
            heuristics: Mutex::default(),
        }
    }

    /// What tells, without a search, which boards can be reached.
    pub fn reach(&self) -> &Arc<Reach> {
        self.reach.get_or_init(|| Arc::new(Reach::new(&self.puzzle)))
    }

    /// What the table of the puzzle's origins costs, or why it cannot be built. The tables of other
    /// anchors take about as long.
    pub fn table_cost(&self) -> Result<TableCost, SearchError> {
        self.table_cost.get_or_init(|| self.estimate_table_cost()).clone()
    }

    fn estimate_table_cost(&self) -> Result<TableCost, SearchError> {
        let plan = self.plan(&Anchor::Origins)?;
        plan.check_memory(self.options.max_memory)?;
        Ok(TableCost {
            nanoseconds: plan.work(),
            is_size_known: plan.is_size_known(),
            is_stored: plan.is_stored(&self.options),
        })
    }

    fn plan(&self, anchor: &Anchor) -> Result<Plan, SearchError> {
        Plan::new(anchor.space(&self.puzzle), || Some(Arc::clone(self.reach())))
    }

    /// Whether the table of `anchor` is in memory.
    pub fn has_table(&self, anchor: &Anchor) -> bool {
        lock(&self.tables).contains_key(anchor)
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

    fn kept_table(&self, anchor: &Anchor) -> Option<Arc<Table>> {
        lock(&self.tables).get(anchor).cloned()
    }

    fn build_and_keep(&self, anchor: &Anchor, plan: Plan) -> Result<Arc<Table>, SearchError> {
        self.make_room(plan.bytes());
        let table = Arc::new(plan.build(&self.options, &self.cancel)?);
        // Another thread may have built the same table meanwhile. Only the first is kept.
        let mut tables = lock(&self.tables);
        Ok(Arc::clone(tables.entry(anchor.clone()).or_insert(table)))
    }

    /// Forgets all tables if they and `bytes` more would not fit in memory.
    pub fn make_room(&self, bytes: u64) {
        let mut tables = lock(&self.tables);
        let held: u64 = tables.values().map(|table| table.bytes()).sum();
        if held.saturating_add(bytes) > self.options.max_memory || tables.len() > MAX_TABLES {
            tables.clear();
        }
    }

    /// The heuristic for `goals`, which is built if it is not in memory.
    pub fn heuristic(&self, goals: &[Board]) -> Result<Arc<Heuristic>, SearchError> {
        if let Some(heuristic) = lock(&self.heuristics).get(goals) {
            return Ok(Arc::clone(heuristic));
        }
        (self.options.progress)(Progress::Patterns);
        self.make_room_for_heuristic();
        let max_memory = self.options.max_memory;
        let heuristic = Heuristic::new(&self.puzzle, &self.moves, goals, max_memory, &self.cancel)?;
        let heuristic = Arc::new(heuristic);
        lock(&self.heuristics).insert(goals.to_vec(), Arc::clone(&heuristic));
        Ok(heuristic)
    }

    /// Forgets all heuristics if one more would be too many.
    fn make_room_for_heuristic(&self) {
        let capacity = (self.options.max_memory / HEURISTIC_BYTES).min(MAX_HEURISTICS);
        let mut heuristics = lock(&self.heuristics);
        if heuristics.len() as u64 >= capacity {
            heuristics.clear();
        }
    }
}
