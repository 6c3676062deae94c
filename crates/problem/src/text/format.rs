//! The forms that a puzzle's inputs and answers can take.
//!
//! The doc comments of the enums here are also descriptions in the JSON Schema of `problem.toml`.

use fewest_puzzle::Puzzle;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::text::template::{Piece, Template};

/// How a file says how many cases it holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Cases {
    /// It holds one.
    #[default]
    One,
    /// A first line holds their number.
    Count,
    /// They run to the end of the file.
    UntilEof,
    /// They run up to the closing line that `end` gives.
    UntilEnd,
}

/// How a board is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum BoardForm {
    /// A row a line.
    #[default]
    Grid,
    /// All on one line.
    Line,
    /// A row a line, without spaces.
    PackedGrid,
    /// All on one line, without spaces.
    PackedLine,
}

impl BoardForm {
    /// Whether tiles are written with nothing between them.
    pub fn is_packed(self) -> bool {
        matches!(self, Self::PackedGrid | Self::PackedLine)
    }

    /// For each cell, the space or line break that is written before its tile, if any.
    pub fn gaps(self, puzzle: &Puzzle) -> Vec<Option<u8>> {
        let columns = puzzle.shape.columns;
        (0..puzzle.shape.cells()).map(|cell| self.gap_before(cell, columns)).collect()
    }

    fn gap_before(self, cell: usize, columns: usize) -> Option<u8> {
        let has_rows = matches!(self, Self::Grid | Self::PackedGrid);
        if cell == 0 {
            None
        } else if has_rows && cell.is_multiple_of(columns) {
            Some(b'\n')
        } else if self.is_packed() {
            None
        } else {
            Some(b' ')
        }
    }
}

/// How cases are written.
#[derive(Clone, Debug)]
pub struct InputFormat {
    /// How a file says how many cases it holds.
    pub cases: Cases,
    /// The most cases in one file.
    pub max_cases: usize,
    /// The text of one case.
    pub case: Template,
    /// How its boards are written.
    pub board: BoardForm,
    /// A promise that no case needs more moves than this.
    pub max_distance: Option<u32>,
}

impl InputFormat {
    /// The whole lines between two cases. It may be empty.
    #[inline]
    pub fn between(&self) -> &str {
        &self.case.extras().between
    }

    /// The closing text without its line break, if cases run up to one.
    #[inline]
    pub fn end(&self) -> Option<&str> {
        self.case.extras().end.as_deref()
    }

    /// A promise that no case can be solved in fewer moves than this.
    pub fn min_distance(&self) -> u32 {
        self.case.extras().min_distance
    }
}

/// Which sequences of moves are right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Sequences {
    /// The shortest that comes first, compared name by name as text.
    #[default]
    First,
    /// Any shortest one.
    Shortest,
    /// Any that reaches the goal.
    Any,
}

/// How answers are written.
#[derive(Clone, Debug)]
pub struct OutputFormat {
    /// The text of one answer.
    pub case: Template,
    /// The whole answer where the goal cannot be reached. Without it, such a case is invalid.
    pub unreachable: Option<Template>,
    /// A case that needs more moves than this is answered as unreachable.
    pub max_distance: Option<u32>,
    /// Which sequences are right.
    pub moves: Sequences,
    /// What stands between the names of moves.
    pub separator: String,
}

impl OutputFormat {
    /// The whole lines between two answers. It may be empty.
    #[inline]
    pub fn between(&self) -> &str {
        &self.case.extras().between
    }

    /// Whether answers spell out moves.
    pub fn has_moves(&self) -> bool {
        self.case.count(&Piece::Moves) > 0
    }

    /// Whether each case has only one right answer.
    pub fn is_unique(&self) -> bool {
        !self.has_moves() || self.moves == Sequences::First
    }
}
