//! What all bounds have in common.

use fewest_puzzle::Tile;

use crate::bounds::steps::Steps;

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

    /// The position of the first of `moves` that is possible on `board`, and raises its count by at
    /// most `max_change`. Most moves are ruled out here, in a loop that is compiled for each counter.
    fn first_within(
        &self,
        board: &[Tile],
        steps: &Steps,
        moves: &[u16],
        max_change: i32,
    ) -> Option<usize> {
        moves.iter().position(|&move_index| {
            let step = steps.of_move(usize::from(move_index), board);
            step.is_some_and(|step| self.change(board, step) <= max_change)
        })
    }
}
