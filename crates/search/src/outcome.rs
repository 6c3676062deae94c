//! What the searches for one case report. Each goes on in short *strides*, between which
//! the solver can turn to another method.
//!
//! Times here are worked out from counts of moves, and never read from a clock. So the same cases
//! are solved, and the same refused, on a busy machine as on an idle one.

use crate::moves::Path;

/// Where a search stands after a stride.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// The first shortest path.
    Found(Path),
    /// There is no path at all.
    NoPath,
    /// It can go on.
    Open,
    /// It has run out of memory.
    Full,
}

/// One stride that was taken.
pub(crate) struct Stride {
    pub outcome: Outcome,
    /// Roughly how long it took.
    pub nanoseconds: u64,
}

/// Roughly how many more nanoseconds a search expects to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outlook {
    /// Until it has ruled out one more length, or found a path.
    pub next_length: u64,
    /// Until it has done that for the length that it was asked about.
    pub to_length: u64,
}

impl Outlook {
    /// The sum of `terms` terms, of which the first is 1 and each is `ratio` times the one before.
    pub fn series(ratio: f64, terms: u32) -> f64 {
        const NEARLY_ONE: f64 = 1.0001;
        if ratio < NEARLY_ONE {
            return f64::from(terms);
        }
        (ratio.powf(f64::from(terms)) - 1.0) / (ratio - 1.0)
    }
}
