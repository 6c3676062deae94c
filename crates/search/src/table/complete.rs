//! A finished table, however it is stored.

use fewest_puzzle::{Board, Tile, TileSet};

use crate::board_set::BoardSet;
use crate::table::dense::Dense;
use crate::table::twins::Twins;

/// The distance of every board to a puzzle's goals, or from its start. Those goals, or that
/// start, are the table's *origins*.
///
/// Nothing that it returns depends on how it is stored.
pub struct Table {
    pub(super) tile_set: TileSet,
    pub(super) storage: Storage,
    pub(super) layer_sizes: Vec<u64>,
    /// The most boards in a layer that [`layer`](Self::layer) lists.
    pub(super) list_limit: u64,
    pub(super) bytes: u64,
    pub(super) look_up_nanoseconds: u64,
}

/// Where a table keeps its distances.
pub(super) enum Storage {
    /// In a hash set of the reachable boards.
    Sparse(BoardSet),
    /// In a slot for every legal board.
    Dense(Box<Dense>),
    /// In one slot for each two boards that differ only by swapping two chosen tiles, the [`Twins`].
    /// Exactly one of the two boards is reachable.
    Folded(Box<Dense>, Twins),
}

impl Table {
    /// Layers of up to this many boards can always be listed.
    pub const LISTED_LAYER: u64 = 1 << 17;

    /// The size of each *layer*, which is all the boards at one distance.
    /// [`layer`](Self::layer) lists the boards themselves.
    pub fn layers(&self) -> &[u64] {
        &self.layer_sizes
    }

    /// The greatest distance of any board.
    pub fn max_distance(&self) -> u32 {
        self.layer_sizes.len() as u32 - 1
    }

    /// How many boards have a distance.
    pub fn reachable(&self) -> u64 {
        self.layer_sizes.iter().sum()
    }

    /// The boards that the table covers. They are the puzzle's legal boards or, where no move
    /// changes a tile, only the rearrangements of the table's origins.
    pub fn tile_set(&self) -> &TileSet {
        &self.tile_set
    }

    /// An upper bound on the memory that the table holds.
    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Roughly how long [`distance`](Self::distance) takes.
    pub(crate) fn look_up_nanoseconds(&self) -> u64 {
        self.look_up_nanoseconds
    }

    /// The distance of a legal board, or `None` if no moves connect it with the origins.
    #[inline]
    pub fn distance(&self, board: &[Tile]) -> Option<u32> {
        match &self.storage {
            Storage::Sparse(boards) => boards.depth_of(board),
            // A board that is legal in the puzzle may still hold other tiles than the origins do.
            _ if self.tile_set.surplus(board).is_some() => None,
            Storage::Dense(dense) => dense.distance(board),
            Storage::Folded(dense, twins) if twins.is_reachable(board) => {
                dense.distance(&twins.fold(board))
            }
            Storage::Folded(..) => None,
        }
    }

    /// Whether `board` is at `depth`, given that one move brings it from a board at `depth + 1`.
    ///
    /// On a large table this is far quicker than [`distance`](Self::distance).
    pub fn steps_down_to(&self, board: &[Tile], depth: u32) -> bool {
        match &self.storage {
            Storage::Sparse(boards) => boards.depth_of(board) == Some(depth),
            Storage::Dense(dense) => dense.steps_down_to(board, depth),
            Storage::Folded(dense, twins) => dense.steps_down_to(&twins.fold(board), depth),
        }
    }

    /// The boards at one distance, sorted.
    ///
    /// Returns `None` for a layer so large that random draws soon hit it: one that has more than
    /// [`LISTED_LAYER`](Self::LISTED_LAYER) boards, and also more than one in 65,536 of the boards
    /// of [`tile_set`](Self::tile_set).
    pub fn layer(&self, depth: u32) -> Option<Vec<Board>> {
        let Some(&size) = self.layer_sizes.get(depth as usize) else { return Some(Vec::new()) };
        if size > self.list_limit {
            return None;
        }
        let mut layer = match &self.storage {
            Storage::Sparse(boards) => {
                boards.layer(depth).map(|index| Board::from(boards.get(index))).collect()
            }
            Storage::Dense(dense) => dense.layer(depth),
            Storage::Folded(dense, twins) => {
                let mut layer = dense.layer(depth);
                for board in &mut layer {
                    twins.unfold(board);
                }
                layer
            }
        };
        layer.sort_unstable();
        Some(layer)
    }
}
