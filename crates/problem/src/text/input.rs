//! The form of an input file, and writing one.

use fewest_puzzle::{Case, Puzzle, Tile};
use schemars::JsonSchema;
use serde::Deserialize;

use super::reader::Reader;
use crate::{Fault, Piece, Rules, Template};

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

    /// What is written before each cell's tile.
    pub fn gaps(self, puzzle: &Puzzle) -> Vec<Option<u8>> {
        let in_rows = matches!(self, Self::Grid | Self::PackedGrid);
        let gap = |cell: usize| match cell {
            0 => None,
            _ if in_rows && cell.is_multiple_of(puzzle.shape.columns) => Some(b'\n'),
            _ => (!self.is_packed()).then_some(b' '),
        };
        (0..puzzle.shape.cells()).map(gap).collect()
    }
}

/// How cases are written.
#[derive(Clone, Debug)]
pub struct InputFormat {
    /// How their number is given.
    pub cases: Cases,
    /// The most in one file.
    pub max_cases: usize,
    /// The text of one.
    pub case: Template,
    /// How its boards are written.
    pub board: BoardForm,
    /// A promise that no case needs more moves.
    pub max_distance: Option<u32>,
}

/// How closely an input must follow its format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// Byte for byte, and within `max-cases`.
    Exact,
    /// Any white space will do, and any number of cases.
    Lenient,
}

/// The cases of an input file.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// The cases.
    pub cases: Vec<Case>,
    /// The byte at which each begins.
    pub offsets: Vec<usize>,
}

impl Rules {
    /// Reads an input file. Whether its cases can be solved is not looked at.
    pub fn read_input(&self, text: &[u8], strictness: Strictness) -> Result<Input, Fault> {
        Reader::new(self, text, strictness).batch(usize::MAX)
    }

    /// Reads an input file leniently, `size` cases at a time. A fault ends the batches.
    pub fn read_batches<'a>(
        &'a self,
        text: &'a [u8],
        size: usize,
    ) -> impl Iterator<Item = Result<Input, Fault>> {
        let mut reader = Some(Reader::new(self, text, Strictness::Lenient));
        std::iter::from_fn(move || {
            let batch = reader.as_mut()?.batch(size);
            reader.take_if(|_| batch.is_err());
            Some(batch).filter(|it| !it.as_ref().is_ok_and(|input| input.cases.is_empty()))
        })
    }

    /// The input file that holds `cases`.
    pub fn write_input(&self, cases: &[Case]) -> String {
        let gaps = self.input.board.gaps(&self.puzzle);
        let mut text = String::new();
        if self.input.cases == Cases::Count {
            text = format!("{}\n", cases.len());
        }
        let write = |text: &mut String, board: &[Tile]| {
            for (&tile, gap) in board.iter().zip(&gaps) {
                text.extend(gap.map(char::from));
                text.push_str(self.puzzle.name_of(tile));
            }
        };
        for case in cases {
            for piece in &self.input.case.0 {
                match piece {
                    Piece::Text(literal) => text.push_str(literal),
                    Piece::Start => write(&mut text, self.puzzle.start(case)),
                    _ => write(&mut text, &self.puzzle.goals(case)[0]),
                }
            }
            text.push('\n');
        }
        text
    }
}
