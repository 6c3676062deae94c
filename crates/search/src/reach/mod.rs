//! Which boards can be solved, and why, without visiting any.

mod chain;
mod group;
mod linear;

use fewest_puzzle::{Action, Board, Cell, Puzzle, Tile};
use num_bigint::BigUint;

use group::Group;
use linear::Lattice;

/// The algebra of a puzzle's moves. Where none applies, every question is answered with `None`.
pub struct Reach(Algebra);

enum Algebra {
    Group(Group),
    Linear(Lattice),
    None,
}

/// How much of all rearrangements a group holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupKind {
    /// Every rearrangement of the tiles that are not blanks.
    Symmetric,
    /// Exactly the even ones.
    Alternating,
    /// Fewer.
    Other,
}

/// The reason behind a count of reachable boards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// The sequences of moves that bring the blanks back, if there are any, form a group.
    Group {
        /// Its order.
        order: BigUint,
        /// How it compares with all rearrangements.
        kind: GroupKind,
        /// How many cells it acts on: all but the blanks'.
        cells: usize,
        /// How many placings of the blanks can be reached. 1 without blanks.
        placings: usize,
        /// Whether every move slides one and the same blank.
        sliding: bool,
    },
    /// The moves add vectors, and reach their span.
    Linear {
        /// The length of the cycle of values.
        modulus: usize,
        /// The order of each factor of the span.
        factors: Vec<usize>,
    },
}

/// Why no moves lead from one board to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// Moves only rearrange, and the boards hold different tiles.
    DifferentTiles,
    /// The blank cannot get to its place.
    BlankCutOff,
    /// This tile would have to enter or leave a set of cells that only trade among themselves.
    Confined(Tile),
    /// The boards differ by an odd permutation, and moves only make even ones.
    Parity {
        /// Whether that is so once the blanks are back in place.
        blanks: bool,
    },
    /// The rearrangement is not in the group.
    OutsideGroup,
    /// No move changes this weighted sum of cells, and the boards differ in it.
    Sum {
        /// The cells and their weights.
        weights: Vec<(Cell, usize)>,
        /// The sum is taken modulo this.
        modulus: usize,
    },
}

impl Reach {
    /// Works out the algebra of `puzzle`.
    pub fn new(puzzle: &Puzzle) -> Self {
        let actions: Vec<&Action> = puzzle.moves.iter().map(|it| &it.action).collect();
        Self(match actions.iter().filter(|action| action.is_advance()).count() {
            0 => Group::new(&actions, puzzle.blanks(), &puzzle.origins()[0])
                .map_or(Algebra::None, Algebra::Group),
            count if count == actions.len() => {
                Algebra::Linear(Lattice::new(&actions, puzzle.shape.cells(), puzzle.stock.kinds()))
            }
            _ => Algebra::None,
        })
    }

    /// The argument that [`count`](Self::count) rests on.
    pub fn argument(&self) -> Option<Argument> {
        match &self.0 {
            Algebra::Group(group) => Some(group.argument()),
            Algebra::Linear(lattice) => Some(lattice.argument()),
            Algebra::None => None,
        }
    }

    /// Whether some moves lead from `start` to `goal`, and if not, why.
    pub fn judge(&self, start: &[Tile], goal: &[Tile]) -> Option<Result<(), Obstacle>> {
        match &self.0 {
            Algebra::Group(group) => group.judge(start, goal),
            Algebra::Linear(lattice) => Some(lattice.judge(start, goal)),
            Algebra::None => None,
        }
    }

    /// Whether some moves lead from `start` to any of `goals`.
    pub fn connects(&self, start: &[Tile], goals: &[Board]) -> Option<bool> {
        let mut answer = Some(false);
        for goal in goals {
            match self.judge(start, goal) {
                Some(Ok(())) => return Some(true),
                Some(Err(_)) => {}
                None => answer = None,
            }
        }
        answer
    }

    /// How many boards reach, or are reached from, any of `origins`.
    pub fn count(&self, origins: &[Board]) -> Option<BigUint> {
        let mut total = BigUint::ZERO;
        for (index, origin) in origins.iter().enumerate() {
            if !self.connects(origin, &origins[..index])? {
                total += match &self.0 {
                    Algebra::Group(group) => group.orbit(origin)?,
                    Algebra::Linear(lattice) => lattice.size(),
                    Algebra::None => return None,
                };
            }
        }
        Some(total)
    }
}
