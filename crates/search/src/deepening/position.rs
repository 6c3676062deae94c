//! What IDA* needs from a heuristic.

use fewest_puzzle::Tile;

/// The distance that a pattern database gives a board that cannot reach a goal at all.
pub(super) const UNSOLVABLE: u32 = u16::MAX as u32;

/// A board on which moves are made and taken back, with a lower bound on its distance.
pub(super) trait Position {
    /// The current board.
    fn board(&self) -> &[Tile];

    /// Makes a move, unless it is impossible or the new board's estimate is above `max_estimate`.
    /// Returns whether it was made.
    fn try_move(&mut self, move_index: usize, max_estimate: u32) -> bool;

    /// Makes the first of `moves` that [`try_move`](Self::try_move) would, and gives its position.
    #[inline(always)]
    fn make_first_of(&mut self, moves: &[u16], max_estimate: u32) -> Option<usize> {
        moves.iter().position(|&next| self.try_move(usize::from(next), max_estimate))
    }

    /// Takes back the last move that was made.
    fn undo_move(&mut self);

    /// Roughly how long it has taken to try `tried` moves, of which `made` were made.
    fn nanoseconds(&self, tried: u64, made: u64) -> u64;
}
