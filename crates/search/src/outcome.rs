//! How far the search for one case may go, and how it ends.

use crate::moves::Path;

/// When the search for one case stops.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SearchLimits {
    /// Paths of more moves than this do not count.
    pub horizon: u32,
    /// The search gives up after this many boards.
    pub max_boards: u64,
}

/// What the search for one case found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// The first shortest path.
    Found(Path),
    /// There is no path within the horizon.
    NoPath,
    /// The search ran out of boards. No path has `searched` moves or fewer.
    GaveUp { searched: u32 },
}
