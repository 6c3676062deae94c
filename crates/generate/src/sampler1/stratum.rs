//! The classes that a puzzle's cases are sorted into, so that each gets its share of the tests.

/// A class of cases with the same answer. The shallowest sorts first, and the unsolvable last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Stratum {
    /// The cases that need exactly this many moves.
    Depth(u32),
    /// The cases that no number of moves solves.
    Unsolvable,
}

impl Stratum {
    /// The moves that its cases need, if they can be solved.
    pub fn depth(self) -> Option<u32> {
        match self {
            Self::Depth(depth) => Some(depth),
            Self::Unsolvable => None,
        }
    }
}
