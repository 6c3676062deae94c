//! Which slot of a dense table each board gets.

use fewest_puzzle::{Board, Tile};

use crate::rank::Ranker;
use crate::space::Space;
use crate::table::blocked::Blocked;
use crate::table::slot::{Slot, WORD_BITS};

/// A one-to-one map from legal boards to slots.
///
/// Saved tables depend on it: raise the version in [`saved`](super::saved) when it changes.
pub(super) enum Layout {
    /// A board's slot is its rank. This works for any puzzle, but is searched a board at a time.
    Flat(Ranker),
    /// Boards that every move treats alike share a word, and are searched together.
    Blocked(Box<Blocked>),
}

impl Layout {
    /// The blocked layout if the space allows one, and otherwise the flat one.
    pub fn new(space: &Space) -> Self {
        match Blocked::new(space) {
            Some(blocked) => Self::Blocked(Box::new(blocked)),
            None => Self::Flat(Ranker::new(&space.tile_set, space.cells())),
        }
    }

    /// How many words the slots take up. Some bits of a word may stand for no board.
    pub fn word_count(&self) -> usize {
        match self {
            Self::Flat(ranker) => ranker.count().div_ceil(WORD_BITS) as usize,
            Self::Blocked(blocked) => blocked.block_count() * blocked.words_per_block(),
        }
    }

    /// The slot of a legal board.
    #[inline]
    pub fn slot(&self, board: &[Tile]) -> Slot {
        match self {
            Self::Flat(ranker) => Slot(ranker.rank(board)),
            Self::Blocked(blocked) => blocked.slot(board),
        }
    }

    /// The board in a slot.
    pub fn board(&self, slot: Slot) -> Board {
        match self {
            Self::Flat(ranker) => ranker.board(slot.index() as u64),
            Self::Blocked(blocked) => blocked.board(slot),
        }
    }
}
