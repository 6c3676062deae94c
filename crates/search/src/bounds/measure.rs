//! What all bounds have in common.

use fewest_puzzle::Tile;

/// A way to count how far a board is from a goal, of which one move can undo only so much.
pub(super) trait Measure: Send + Sync {
    /// The most by which one move lowers the count.
    fn most_per_move(&self) -> u32;

    /// Prepares to count for one goal, whose tiles are below `kinds`.
    fn towards<'a>(&'a self, goal: &[Tile], kinds: usize) -> Box<dyn Counter + 'a>;
}

/// A [`Measure`] for one goal. Each board must hold the same tiles as the goal.
pub(super) trait Counter {
    /// The count for `board`. It is 0 for the goal.
    fn count(&self, board: &[Tile]) -> i32;

    /// By how much the step with this index would raise the count of `board`.
    fn change(&self, board: &[Tile], step: usize) -> i32;
}
