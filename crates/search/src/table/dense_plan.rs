//! The form of a dense table, and what filling it will cost.

use crate::space::Space;
use crate::table::blocked_sweep::BlockedSweep;
use crate::table::flat_sweep::FlatSweep;
use crate::table::halves::Halves;
use crate::table::layout::Layout;
use crate::table::planes::code_period;
use crate::table::slot::{Slot, WORD_BITS};

/// A table of up to this many boards stores whole distances. A larger one stores only codes.
pub(crate) const MAX_EXACT_BOARDS: u64 = 1 << 23;
/// Layers grow and shrink geometrically, so the listed ones add up to only a few times the limit.
const LISTED_BOARDS_PER_LIMIT: u64 = 8;

// Roughly how long one move takes on all boards of one word. A sweep of blocks goes through the word
// at every layer, and the others only once in all.
const BLOCKED_NANOSECONDS_PER_LAYER: u64 = 3;
const HALVES_NANOSECONDS: u64 = 5 * WORD_BITS;
const FLAT_NANOSECONDS_PER_CELL: u64 = 2 * WORD_BITS;
/// Roughly how long it takes to note the whole distance of one board.
const NOTING_NANOSECONDS: u64 = 3;
/// Roughly how long it takes to find the slot of one board, and to read it.
const SLOT_NANOSECONDS: u64 = 60;
/// Puzzles have about this many times as many layers as if each move led to a new board.
const LAYERS_PER_LEAST: f64 = 3.0;

/// Everything about a dense table but its contents.
pub(super) struct DensePlan {
    pub space: Space,
    pub layout: Layout,
    /// The bits in each board's code: 2 or 3.
    pub planes: usize,
    /// Whether a neighbour with the previous code is always one step nearer.
    ///
    /// If a move takes `n` moves to undo, it can lead up to `n` layers further away. Should that be
    /// one less than the codes' period, the far board has the same code as a nearer one would.
    pub codes_are_unambiguous: bool,
    /// The most boards in a layer whose members are listed.
    pub list_limit: u64,
}

impl DensePlan {
    pub fn new(space: Space, list_limit: u64) -> Self {
        let planes = if space.undoes_within(1) { 2 } else { 3 };
        let codes_are_unambiguous = space.undoes_within(code_period(planes) as usize - 2);
        let layout = Layout::new(&space);
        Self { space, layout, planes, codes_are_unambiguous, list_limit }
    }

    /// How many slots the table has, including those that stand for no board.
    pub fn slot_count(&self) -> u64 {
        self.layout.word_count() as u64 * WORD_BITS
    }

    /// How many `u128`s the planes of all words take.
    pub fn plane_word_count(&self) -> usize {
        self.layout.word_count() * self.planes
    }

    /// Whether the finished table stores whole distances.
    pub fn is_exact(&self) -> bool {
        self.space.boards() <= MAX_EXACT_BOARDS.into()
    }

    /// As [`bytes`](Self::bytes), but without the shuffles of a blocked table, which take long to count.
    pub fn least_bytes(&self) -> u64 {
        let codes = (size_of::<u128>() * self.plane_word_count()) as u64;
        let notes = if self.is_exact() {
            size_of::<u16>() as u64 * self.slot_count()
        } else {
            size_of::<Slot>() as u64 * LISTED_BOARDS_PER_LIMIT * self.list_limit
        };
        let words = self.layout.word_count();
        let sweep = match &self.layout {
            Layout::Flat(_) => FlatSweep::bytes(&self.space, words as u64),
            Layout::Blocked(blocked) => BlockedSweep::bytes(words) + blocked.edge_bytes(),
            Layout::ByRuns(by_runs) => BlockedSweep::bytes(words) + by_runs.graph_bytes(),
        };
        codes + notes + sweep
    }

    /// The most memory that is held while the table is filled.
    pub fn bytes(&self) -> u64 {
        let Layout::Blocked(blocked) = &self.layout else { return self.least_bytes() };
        self.least_bytes() + blocked.real_shuffle_bytes() as u64
    }

    /// A guess at the number of layers.
    fn layers(&self) -> u64 {
        let branching = self.space.inward.len().max(2) as f64;
        (LAYERS_PER_LEAST * self.space.boards().bits() as f64 / branching.log2()).ceil() as u64
    }

    /// Roughly how many nanoseconds it takes to fill the table.
    pub fn work(&self) -> u64 {
        let word_moves = self.layout.word_count() as u64 * self.space.inward.len() as u64;
        let has_halves = || Halves::bytes(&self.space.tile_set, self.space.cells()).is_some();
        let searching = match &self.layout {
            Layout::Blocked(blocked) => {
                blocked.graph_nanoseconds()
                    + word_moves * self.layers() * BLOCKED_NANOSECONDS_PER_LAYER
            }
            Layout::ByRuns(by_runs) => {
                by_runs.graph_nanoseconds()
                    + by_runs.word_moves() * self.layers() * BLOCKED_NANOSECONDS_PER_LAYER
            }
            Layout::Flat(_) if has_halves() => word_moves * HALVES_NANOSECONDS,
            Layout::Flat(_) => word_moves * self.space.cells() as u64 * FLAT_NANOSECONDS_PER_CELL,
        };
        searching + if self.is_exact() { self.slot_count() * NOTING_NANOSECONDS } else { 0 }
    }

    /// Roughly how long it takes to read one distance. With codes, that is a walk to an origin.
    pub fn look_up_nanoseconds(&self) -> u64 {
        let moves_tried = self.layers() * self.space.inward.len() as u64 / 4;
        SLOT_NANOSECONDS * if self.is_exact() { 1 } else { moves_tried.max(1) }
    }
}
