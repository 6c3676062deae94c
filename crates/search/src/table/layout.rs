//! Which slot of a dense table each board gets.

use fewest_puzzle::{Board, Tile};

use crate::rank::Ranker;
use crate::space::Space;
use crate::table::blocked::Blocked;
use crate::table::by_runs::ByRuns;
use crate::table::slot::{Slot, WORD_BITS};

/// A one-to-one map from legal boards to slots.
///
/// Saved tables depend on it: a new layout needs a [suffix](Self::key_suffix) of its own.
pub(super) enum Layout {
    /// A board's slot is its rank. This works for any puzzle, but is searched a board at a time.
    Flat(Ranker),
    /// Boards that every move treats alike share a word, and are searched together.
    Blocked(Box<Blocked>),
    /// The same for few kinds of tile, where a move treats most boards of a word alike.
    ByRuns(Box<ByRuns>),
}

impl Layout {
    /// The quickest layout that the space allows.
    pub fn new(space: &Space) -> Self {
        if let Some(blocked) = Blocked::new(space) {
            return Self::Blocked(Box::new(blocked));
        }
        match ByRuns::new(space) {
            Some(by_runs) => Self::ByRuns(Box::new(by_runs)),
            None => Self::Flat(Ranker::new(&space.tile_set, space.cells())),
        }
    }

    /// What sets a saved table apart from one that release 0.1 saved for the same space, if that had
    /// the flat layout there.
    pub fn key_suffix(&self) -> &'static str {
        match self {
            Self::Blocked(blocked) if blocked.has_many_edges() => " in many blocks",
            Self::ByRuns(_) => " by runs",
            Self::Flat(_) | Self::Blocked(_) => "",
        }
    }

    /// How many words the slots take up. Some bits of a word may stand for no board.
    pub fn word_count(&self) -> usize {
        match self {
            Self::Flat(ranker) => ranker.count().div_ceil(WORD_BITS) as usize,
            Self::Blocked(blocked) => blocked.block_count() * blocked.words_per_block(),
            Self::ByRuns(by_runs) => by_runs.word_count(),
        }
    }

    /// The slot of a legal board.
    #[inline]
    pub fn slot(&self, board: &[Tile]) -> Slot {
        match self {
            Self::Flat(ranker) => Slot(ranker.rank(board)),
            Self::Blocked(blocked) => blocked.slot(board),
            Self::ByRuns(by_runs) => by_runs.slot(board),
        }
    }

    /// The board in a slot.
    pub fn board(&self, slot: Slot) -> Board {
        match self {
            Self::Flat(ranker) => ranker.board(slot.index() as u64),
            Self::Blocked(blocked) => blocked.board(slot),
            Self::ByRuns(by_runs) => by_runs.board(slot),
        }
    }
}
