//! Methods that version 0.1.0 offered on types that live in this crate.

use fewest_puzzle::{Board, Puzzle};

use crate::compare::Tolerance;
use crate::counterexample::Frame;

impl Frame {
    /// Draws a board of a tile puzzle.
    #[deprecated(note = "use `fewest_check::frame`")]
    pub fn new(puzzle: &Puzzle, label: &str, board: &Board) -> Self {
        let mut rows = Vec::new();
        for row in board.chunks(puzzle.shape.columns) {
            rows.push(row.iter().map(|&tile| puzzle.name_of(tile).to_owned()).collect());
        }
        Self { label: label.to_owned(), rows }
    }
}

impl Tolerance {
    /// Applies the flags of the Kattis format's default output validator.
    #[deprecated(note = "use `with_kattis_flags`")]
    pub fn with_flags(self, flags: &[String]) -> Result<Self, String> {
        self.with_kattis_flags(flags).map_err(|error| error.to_string())
    }
}
