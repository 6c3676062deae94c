//! Choosing how a table is stored, learning what it will cost, and building it.

use std::ops::ControlFlow;
use std::sync::Arc;

use fewest_task::Cancel;
use num_bigint::BigUint;

use crate::board_set::BoardSet;
use crate::error::SearchError;
use crate::options::{Options, Progress};
use crate::reach::Reach;
use crate::space::Space;
use crate::table::complete::{Storage, Table};
use crate::table::dense::{Contents, Dense};
use crate::table::dense_plan::{DensePlan, MAX_EXACT_BOARDS};
use crate::table::fill::fill;
use crate::table::saved;
use crate::table::twins::Twins;

/// The most legal boards in a dense table.
const MAX_DENSE_BOARDS: u64 = 1 << 37;
/// The most reachable boards in a sparse table.
const MAX_SPARSE_BOARDS: u64 = 1 << 28;
/// How far a sparse search looks when nothing says how many boards are reachable.
const MAX_BLIND_BOARDS: u64 = 1 << 22;
/// A space of up to this many boards is searched without first counting the reachable ones.
const MAX_UNCOUNTED_BOARDS: u64 = 1 << 19;
/// A sparse table is preferred if fewer than one in this many legal boards is reachable.
const SPARSE_RATIO: u32 = 256;
/// A layer is listed if it holds at most one in this many legal boards. The sampler needs those
/// layers, so this may be lowered but never raised.
const LISTED_RATIO: u32 = 1 << 16;
/// Roughly how long one move on one board takes in a sparse search.
const SPARSE_NANOSECONDS: u64 = 80;
/// Roughly how long it takes to read and check one byte of a stored table.
const LOADING_NANOSECONDS_PER_BYTE: u64 = 1;
/// A table that takes longer than this to build is kept in the store.
const WORTH_SAVING_NANOSECONDS: u64 = 200_000_000;

/// A table that has not been built yet.
pub(crate) struct Plan {
    space: Space,
    form: Form,
    /// How many boards are reachable, if that was worked out.
    reachable: Option<u64>,
    /// The most boards in a layer whose members are listed.
    list_limit: u64,
}

/// Roughly what a table that fits in memory would cost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TableCost {
    /// How long it takes to build.
    pub nanoseconds: u64,
    /// How long it takes to load instead, if the store has it.
    pub loading_nanoseconds: Option<u64>,
    /// How long it takes to read one distance.
    pub look_up_nanoseconds: u64,
}

/// How a table will be stored.
enum Form {
    /// The search fails if it finds more than `max_boards` boards.
    Sparse { max_boards: u64 },
    /// If there are twins, the dense plan is for the folded boards.
    Dense { plan: Box<DensePlan>, twins: Option<Twins> },
}

fn saturating_u64(number: &BigUint) -> u64 {
    u64::try_from(number).unwrap_or(u64::MAX)
}

/// The most boards in a layer whose members are listed, in a space of `boards` legal boards.
fn list_limit(boards: &BigUint) -> u64 {
    saturating_u64(&(boards / LISTED_RATIO)).max(Table::LISTED_LAYER)
}

impl Plan {
    /// Plans the table of `space`, or fails with [`SearchError::TooLarge`] if no form can hold it.
    ///
    /// `reach` gives the puzzle's [`Reach`], and is called only if the space is large enough for
    /// that to matter.
    pub fn new(
        space: Space,
        reach: impl FnOnce() -> Option<Arc<Reach>>,
    ) -> Result<Self, SearchError> {
        let boards = space.boards();
        let list_limit = list_limit(&boards);
        let reach = if boards > MAX_UNCOUNTED_BOARDS.into() { reach() } else { None };
        let count = reach.as_ref().and_then(|reach| reach.count(&space.origins));
        let reachable = count.as_ref().map(saturating_u64);

        let dense_fits = boards <= MAX_DENSE_BOARDS.into();
        let sparse_fits = reachable.is_none_or(|count| count <= MAX_SPARSE_BOARDS);
        let few_are_reachable = count.is_some_and(|count| count * SPARSE_RATIO < boards);
        let form = if sparse_fits && (few_are_reachable || !dense_fits) {
            Form::Sparse { max_boards: reachable.unwrap_or(MAX_BLIND_BOARDS) }
        } else if dense_fits {
            // Folding slows every look-up, so it is kept for tables where memory matters.
            let is_worth_folding = boards > MAX_EXACT_BOARDS.into() && reachable.is_some();
            let twins = match &reach {
                Some(reach) if is_worth_folding => Twins::find(&space, reach),
                _ => None,
            };
            let stored_space = match &twins {
                Some(twins) => space.with_tiles_renamed(|tile| twins.fold_tile(tile)),
                None => space.clone(),
            };
            Form::Dense { plan: Box::new(DensePlan::new(stored_space, list_limit)), twins }
        } else {
            return Err(SearchError::TooLarge(boards));
        };
        Ok(Self { space, form, reachable, list_limit })
    }

    /// Plans a sparse table without counting the reachable boards first. Building it fails with
    /// [`SearchError::TooLarge`] only if they are more than `max_boards`.
    pub fn blind(space: Space, max_boards: u64) -> Self {
        let list_limit = list_limit(&space.boards());
        Self { space, form: Form::Sparse { max_boards }, reachable: None, list_limit }
    }

    /// Whether the table's size is known, so that building it succeeds if the memory is there.
    fn is_size_known(&self) -> bool {
        matches!(self.form, Form::Dense { .. }) || self.reachable.is_some()
    }

    /// The most memory that is held while the table is built.
    pub fn bytes(&self) -> u64 {
        match &self.form {
            Form::Dense { plan, .. } => plan.bytes(),
            Form::Sparse { max_boards } => {
                max_boards.saturating_mul(BoardSet::bytes_per_board(self.space.cells()))
            }
        }
    }

    /// Most of [`bytes`](Self::bytes), and far quicker to work out.
    pub fn least_bytes(&self) -> u64 {
        match &self.form {
            Form::Dense { plan, .. } => plan.least_bytes(),
            Form::Sparse { .. } => self.bytes(),
        }
    }

    /// Roughly how many nanoseconds it takes to build the table.
    pub fn work(&self) -> u64 {
        match &self.form {
            Form::Dense { plan, .. } => plan.work(),
            Form::Sparse { max_boards } => {
                max_boards.saturating_mul(self.space.inward.len() as u64 * SPARSE_NANOSECONDS)
            }
        }
    }

    fn look_up_nanoseconds(&self) -> u64 {
        match &self.form {
            Form::Dense { plan, .. } => plan.look_up_nanoseconds(),
            Form::Sparse { .. } => SPARSE_NANOSECONDS,
        }
    }

    /// What the table costs, or why it surely does not fit in memory. Building it may yet fail.
    pub fn cost(&self, options: &Options) -> Result<TableCost, SearchError> {
        self.check_least_memory(options.max_memory)?;
        let loading_nanoseconds =
            self.is_stored(options).then(|| self.least_bytes() * LOADING_NANOSECONDS_PER_BYTE);
        let look_up_nanoseconds = self.look_up_nanoseconds();
        Ok(TableCost { nanoseconds: self.work(), loading_nanoseconds, look_up_nanoseconds })
    }

    /// Whether the store has something under this table's key. It may yet prove to be damaged.
    fn is_stored(&self, options: &Options) -> bool {
        let Form::Dense { plan, .. } = &self.form else { return false };
        let Some(store) = &options.store else { return false };
        is_worth_saving(plan) && store.load(&saved::key(plan)).is_some()
    }

    /// Fails at once if the table is known to need far more than `max_memory` bytes.
    pub fn check_least_memory(&self, max_memory: u64) -> Result<(), SearchError> {
        if self.is_size_known() && self.least_bytes() > max_memory {
            return Err(self.memory_error(self.least_bytes(), max_memory));
        }
        Ok(())
    }

    /// Fails if the table is known to need more than `max_memory` bytes.
    fn check_memory(&self, max_memory: u64) -> Result<(), SearchError> {
        if self.is_size_known() && self.bytes() > max_memory {
            return Err(self.memory_error(self.bytes(), max_memory));
        }
        Ok(())
    }

    /// Searches the space, or loads the table if the store has it.
    pub fn build(self, options: &Options, cancel: &Cancel) -> Result<Table, SearchError> {
        self.check_memory(options.max_memory)?;
        cancel.check()?;
        let (mut bytes, look_up_nanoseconds) = (self.bytes(), self.look_up_nanoseconds());
        let (storage, layer_sizes) = match self.form {
            Form::Sparse { max_boards } => {
                let boards = self.search_sparse(max_boards, options, cancel)?;
                let layer_sizes = boards.layer_sizes();
                bytes = boards.len() as u64 * BoardSet::bytes_per_board(self.space.cells());
                (Storage::Sparse(boards), layer_sizes)
            }
            Form::Dense { plan, twins } => {
                let contents = load_or_fill(&plan, self.reachable, options, cancel)?;
                let dense = Box::new(Dense::new(*plan, contents.distances));
                let storage = match twins {
                    Some(twins) => Storage::Folded(dense, twins),
                    None => Storage::Dense(dense),
                };
                (storage, contents.layer_sizes)
            }
        };
        let tile_set = self.space.tile_set;
        Ok(Table {
            tile_set,
            storage,
            layer_sizes,
            list_limit: self.list_limit,
            bytes,
            look_up_nanoseconds,
        })
    }

    fn memory_error(&self, needed: u64, allowed: u64) -> SearchError {
        SearchError::Memory { boards: self.space.boards(), needed, allowed }
    }

    /// Finds every reachable board by an ordinary breadth-first search, unless they are more than
    /// `max_boards` or than memory allows.
    fn search_sparse(
        &self,
        max_boards: u64,
        options: &Options,
        cancel: &Cancel,
    ) -> Result<BoardSet, SearchError> {
        let affordable = options.max_memory / BoardSet::bytes_per_board(self.space.cells());
        let capacity = max_boards.min(affordable) as usize;
        let outward = self.space.outward();
        let mut boards = BoardSet::new(&self.space.origins);
        while !boards.frontier().is_empty() {
            (options.progress)(Progress::Layer {
                depth: boards.depth(),
                found: boards.len() as u64,
                expected: self.reachable,
            });
            let growth = boards.extend_layer(&outward, usize::MAX, cancel, |_board, held| {
                if held > capacity { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
            if growth.is_break() {
                return Err(if affordable < max_boards {
                    self.memory_error(self.bytes(), options.max_memory)
                } else {
                    SearchError::TooLarge(self.space.boards())
                });
            }
        }
        Ok(boards)
    }
}

fn is_worth_saving(plan: &DensePlan) -> bool {
    !plan.is_exact() && plan.work() > WORTH_SAVING_NANOSECONDS
}

/// The contents of a dense table, from the store if a sound copy is there. Otherwise they are
/// searched for, and saved for the next time. `expected` is only passed on as progress.
fn load_or_fill(
    plan: &DensePlan,
    expected: Option<u64>,
    options: &Options,
    cancel: &Cancel,
) -> Result<Contents, SearchError> {
    let on_layer = |layer_sizes: &[u64]| {
        let depth = layer_sizes.len() as u32 - 1;
        (options.progress)(Progress::Layer { depth, found: layer_sizes.iter().sum(), expected });
    };
    let store = match &options.store {
        Some(store) if is_worth_saving(plan) => store,
        _ => return fill(plan, &on_layer, cancel),
    };

    let key = saved::key(plan);
    if let Some(mut source) = store.load(&key)
        && let Ok(contents) = saved::load(plan, &key, &mut source, cancel)
    {
        return Ok(contents);
    }
    // A load also fails when it is cancelled, and then the table must not be built instead.
    cancel.check()?;
    let contents = fill(plan, &on_layer, cancel)?;
    cancel.check()?;
    store.save(&key, &|sink| saved::save(&contents, &key, sink, cancel));
    Ok(contents)
}
