//! Complete tables: every board's distance, from one breadth-first search.

mod dense;
mod flat;
mod halves;
mod kernel;
mod layout;
mod plan;
mod planes;
mod saved;
mod sweep;

use std::sync::Arc;

use fewest_puzzle::{Board, Stock, Tile};

pub(crate) use dense::MAX_EXACT_SLOTS;
pub(crate) use plan::Plan;

use crate::Reach;
use crate::board_set::BoardSet;
use dense::Dense;

/// The distance of every board to a puzzle's goals, or from its start.
///
/// Nothing that it returns depends on how it is stored.
pub struct Table {
    stock: Stock,
    store: Store,
    twins: Option<Twins>,
    layers: Vec<u64>,
    list_limit: u64,
    pub(crate) bytes: u64,
}

enum Store {
    Dense(Box<Dense>),
    Sparse(BoardSet),
}

/// Two tiles that the table treats as one. Of the two boards that then look alike, exactly one
/// is reachable.
struct Twins {
    kept: Tile,
    folded: Tile,
    origin: Board,
    reach: Arc<Reach>,
}

impl Twins {
    fn fold(&self, tile: Tile) -> Tile {
        if tile == self.folded { self.kept } else { tile }
    }

    fn fold_board(&self, board: &[Tile]) -> Board {
        board.iter().map(|&tile| self.fold(tile)).collect()
    }

    fn is_reachable(&self, board: &[Tile]) -> bool {
        self.reach.judge(board, &self.origin) == Some(Ok(()))
    }

    fn unfold(&self, board: &mut Board) {
        let places: Vec<_> = (0..board.len()).filter(|&cell| board[cell] == self.kept).collect();
        board[places[0]] = self.folded;
        if !self.is_reachable(board) {
            board.swap(places[0], places[1]);
        }
    }
}

impl Table {
    /// Layers of up to this many boards can always be listed.
    pub const LISTED_LAYER: u64 = 1 << 17;

    /// How many boards lie at each distance.
    pub fn layers(&self) -> &[u64] {
        &self.layers
    }

    /// The greatest distance.
    pub fn max_distance(&self) -> u32 {
        self.layers.len() as u32 - 1
    }

    /// How many boards have a distance.
    pub fn reachable(&self) -> u64 {
        self.layers.iter().sum()
    }

    /// The boards that the table was laid over: the legal ones, or, where no move changes a
    /// tile, the rearrangements of its origins.
    pub fn tile_set(&self) -> &Stock {
        &self.stock
    }

    /// The distance of a legal board, if it has one.
    #[inline]
    pub fn distance(&self, board: &[Tile]) -> Option<u32> {
        match (&self.store, &self.twins) {
            (Store::Sparse(set), _) => set.depth_of(board),
            _ if self.stock.surplus(board).is_some() => None,
            (Store::Dense(dense), None) => dense.distance(board),
            (Store::Dense(dense), Some(twins)) => {
                twins.is_reachable(board).then(|| dense.distance(&twins.fold_board(board)))?
            }
        }
    }

    /// Whether `board`, which one move brings from a board at `depth + 1`, is at `depth`.
    /// On a large table this is far quicker than [`distance`](Self::distance).
    pub fn steps_down_to(&self, board: &[Tile], depth: u32) -> bool {
        match (&self.store, &self.twins) {
            (Store::Sparse(set), _) => set.depth_of(board) == Some(depth),
            (Store::Dense(dense), None) => dense.may_be_at(board, depth),
            (Store::Dense(dense), Some(twins)) => dense.may_be_at(&twins.fold_board(board), depth),
        }
    }

    /// The boards at one distance, in order. `None` if they are more than both
    /// [`LISTED_LAYER`](Self::LISTED_LAYER) and one in 65,536 of [`tile_set`](Self::tile_set)'s boards,
    /// in which case drawing boards at random finds them.
    pub fn layer(&self, depth: u32) -> Option<Vec<Board>> {
        let mut boards = match (&self.store, self.layers.get(depth as usize)) {
            (_, None) => Vec::new(),
            (_, Some(&count)) if count > self.list_limit => return None,
            (Store::Sparse(set), _) => set.layer(depth).map(|at| set.get(at).into()).collect(),
            (Store::Dense(dense), _) => dense.layer(depth),
        };
        if let Some(twins) = &self.twins {
            boards.iter_mut().for_each(|board| twins.unfold(board));
        }
        boards.sort_unstable();
        Some(boards)
    }
}
