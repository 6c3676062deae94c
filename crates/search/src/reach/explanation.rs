//! The reasons that [`Reach`](super::Reach) gives for its answers.

use fewest_puzzle::{Cell, Tile};
use num_bigint::BigUint;

/// How a group compares with all rearrangements of the tiles that are not blanks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupKind {
    /// It holds every rearrangement.
    Symmetric,
    /// It holds exactly the even ones.
    Alternating,
    /// It holds fewer.
    Other,
}

/// The reason behind a count of reachable boards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// The sequences of moves that bring the blanks back, if there are any blanks, form a group.
    Group {
        /// How many different rearrangements the group holds.
        order: BigUint,
        /// How that compares with all rearrangements.
        kind: GroupKind,
        /// How many cells the group acts on: all but those of the blanks.
        cells: usize,
        /// How many placings of the blanks can be reached. It is 1 if there are no blanks.
        placings: usize,
        /// Whether every move slides one and the same blank.
        sliding: bool,
    },
    /// Each move adds a vector to the board, so the moves reach the span of those vectors.
    Linear {
        /// The number of values that a cell cycles through.
        modulus: usize,
        /// The size of the span is the product of these.
        factors: Vec<usize>,
    },
}

/// Why no moves lead from one board to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// Moves only rearrange, and the boards hold different tiles.
    DifferentTiles,
    /// A blank cannot get to its place.
    BlankCutOff,
    /// This tile would have to enter or leave a set of cells that only trade among themselves.
    Confined(Tile),
    /// The boards differ by an odd permutation, and moves only make even ones.
    Parity {
        /// Whether there are blanks, which are brought back to their places before comparing.
        blanks: bool,
    },
    /// The rearrangement is not in the group, for none of the simpler reasons.
    OutsideGroup,
    /// No move changes this weighted sum of cells, and the boards differ in it.
    Sum {
        /// The cells and their weights.
        weights: Vec<(Cell, usize)>,
        /// The sum is taken modulo this.
        modulus: usize,
    },
}
