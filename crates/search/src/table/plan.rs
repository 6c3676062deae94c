//! Choosing a table's form, learning what it will cost, and building it.

use std::ops::ControlFlow;
use std::sync::Arc;

use fewest_puzzle::{Stock, Tile};
use num_bigint::BigUint;

use super::dense::{Dense, MAX_EXACT_SLOTS};
use super::{Store, Table, Twins};
use crate::board_set::BoardSet;
use crate::space::Space;
use crate::{Options, Progress, Reach, SearchError};

const MAX_DENSE_BOARDS: u64 = 1 << 37;
const MAX_SPARSE_BOARDS: u64 = 1 << 28;
/// How far to look when nothing says how many boards are reachable.
const MAX_BLIND_BOARDS: u64 = 1 << 22;
/// Tables that take more nanoseconds than this are kept in the store.
const WORTH_KEEPING: u64 = 200_000_000;

pub(crate) struct Plan {
    space: Space,
    /// `None` for a table of only the reachable boards.
    dense: Option<Dense>,
    twins: Option<Twins>,
    reachable: Option<u64>,
    /// How many boards to look at when `reachable` is unknown.
    blind_limit: u64,
    list_limit: u64,
}

impl Plan {
    /// `reach` is asked for only if the space is large enough for it to matter.
    pub fn new(
        space: Space,
        reach: impl FnOnce() -> Option<Arc<Reach>>,
    ) -> Result<Self, SearchError> {
        let boards = space.boards();
        let reach = if boards > (1u32 << 19).into() { reach() } else { None };
        let count = reach.as_ref().and_then(|reach| reach.count(&space.origins));
        let reachable = count.as_ref().map(|count| u64::try_from(count).unwrap_or(u64::MAX));
        let mut plan = Self { reachable, ..Self::blind(space, MAX_BLIND_BOARDS) };
        let sparse_fits = reachable.is_none_or(|count| count <= MAX_SPARSE_BOARDS);
        let is_sliver = count.as_ref().is_some_and(|count| count * 256u32 < boards);
        if boards <= MAX_DENSE_BOARDS.into() && !(is_sliver && sparse_fits) {
            let large = boards > MAX_EXACT_SLOTS.into();
            plan.twins =
                reach.filter(|_| large && count.is_some()).and_then(|it| twins(&plan.space, it));
            let folded = plan.twins.as_ref().map(|twins| plan.space.merged(|it| twins.fold(it)));
            plan.dense = Some(Dense::new(folded.unwrap_or_else(|| plan.space.clone())));
        } else if !sparse_fits {
            return Err(SearchError::TooLarge(boards));
        }
        Ok(plan)
    }

    /// A table of only the reachable boards. Building it fails with [`SearchError::TooLarge`] if,
    /// and only if, they are more than `blind_limit`.
    pub fn blind(space: Space, blind_limit: u64) -> Self {
        let list_limit =
            u64::try_from(space.boards() >> 16).unwrap_or(u64::MAX).max(Table::LISTED_LAYER);
        Self { space, dense: None, twins: None, reachable: None, blind_limit, list_limit }
    }

    fn sparse_boards(&self) -> u64 {
        self.reachable.unwrap_or(self.blind_limit)
    }

    /// Whether building is sure to succeed, given the memory.
    pub fn is_certain(&self) -> bool {
        self.dense.is_some() || self.reachable.is_some()
    }

    pub fn bytes(&self) -> u64 {
        match &self.dense {
            Some(dense) => dense.bytes(self.list_limit),
            None => {
                self.sparse_boards().saturating_mul(BoardSet::bytes_per_board(self.space.cells()))
            }
        }
    }

    /// Roughly how many nanoseconds building takes.
    pub fn work(&self) -> u64 {
        match &self.dense {
            Some(dense) => dense.work(),
            None => self.sparse_boards() * self.space.inward.len() as u64 * 80,
        }
    }

    fn key(&self) -> Option<String> {
        let dense = self.dense.as_ref().filter(|it| !it.is_exact() && it.work() > WORTH_KEEPING)?;
        Some(dense.key(self.list_limit))
    }

    pub fn is_stored(&self, options: &Options) -> bool {
        options
            .store
            .as_ref()
            .zip(self.key())
            .is_some_and(|(store, key)| store.load(&key).is_some())
    }

    pub fn memory_error(&self, allowed: u64) -> SearchError {
        SearchError::Memory { boards: self.space.boards(), needed: self.bytes(), allowed }
    }

    pub fn build(mut self, options: &Options) -> Result<Table, SearchError> {
        let bytes = self.bytes();
        if self.is_certain() && bytes > options.max_memory {
            return Err(self.memory_error(options.max_memory));
        }
        let on_layer = |layers: &[u64]| {
            let (depth, found) = (layers.len() as u32 - 1, layers.iter().sum());
            (options.progress)(Progress::Layer { depth, found, expected: self.reachable });
        };
        let keeping = options.store.as_ref().zip(self.key());
        let (store, layers) = if let Some(mut dense) = self.dense.take() {
            let loaded = (keeping.as_ref())
                .and_then(|(store, key)| dense.load(key, self.list_limit, &mut store.load(key)?));
            let layers = match loaded {
                Some(layers) => layers,
                None => {
                    let layers = dense.fill(self.list_limit, &on_layer)?;
                    if let Some((store, key)) = &keeping {
                        store.save(key, &|sink| dense.save(key, &layers, sink));
                    }
                    layers
                }
            };
            (Store::Dense(Box::new(dense)), layers)
        } else {
            self.search_sparse(options)?
        };
        let Self { space, twins, list_limit, .. } = self;
        Ok(Table { stock: space.stock, store, twins, layers, list_limit, bytes })
    }

    fn search_sparse(&self, options: &Options) -> Result<(Store, Vec<u64>), SearchError> {
        let affordable = options.max_memory / BoardSet::bytes_per_board(self.space.cells());
        let most = self.sparse_boards().min(affordable) as usize;
        let (outward, mut set) = (self.space.outward(), BoardSet::new(&self.space.origins));
        let mut layers = Vec::new();
        while !set.frontier().is_empty() {
            layers.push(set.frontier().len() as u64);
            let (depth, found) = (set.depth(), set.len() as u64);
            (options.progress)(Progress::Layer { depth, found, expected: self.reachable });
            let stop = |_: &[Tile], held| {
                if held > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            if set.grow(&outward, stop).is_break() {
                return Err(if affordable < self.sparse_boards() {
                    self.memory_error(options.max_memory)
                } else {
                    SearchError::TooLarge(self.space.boards())
                });
            }
        }
        Ok((Store::Sparse(set), layers))
    }
}

/// Two unique tiles whose exchange makes a solvable board unsolvable, as parity does. The table
/// need not tell them apart, which halves it.
fn twins(space: &Space, reach: Arc<Reach>) -> Option<Twins> {
    let (Stock::Counted(counts), [origin]) = (&space.stock, space.origins.as_slice()) else {
        return None;
    };
    let mut unique = (0..origin.len())
        .filter(|&at| counts[origin[at].index()] == 1 && !space.is_blank(origin[at]));
    let (first, second) = (unique.next_back()?, unique.next_back()?);
    let mut exchanged = origin.clone();
    exchanged.swap(first, second);
    // With exactly half reachable, the group is the alternating one, and every test is decided.
    let is_half = reach.count(&space.origins)? * BigUint::from(2u8) == space.boards();
    let all_unique = counts.iter().all(|&count| count <= 1);
    (is_half && all_unique && !reach.connects(&exchanged, &space.origins)?).then(|| Twins {
        kept: origin[first],
        folded: origin[second],
        origin: origin.clone(),
        reach,
    })
}
