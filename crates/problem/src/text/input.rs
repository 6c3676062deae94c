//! Reading and writing a puzzle's input files.

use fewest_files::Fault;
use fewest_puzzle::{Case, Tile};

use crate::model::Rules;
use crate::text::format::Cases;
use crate::text::reader::{Input, Reader, Strictness};
use crate::text::template::Piece;

impl Rules {
    /// Reads an input file. Whether its cases can be solved is not looked at.
    pub fn read_input(&self, text: &[u8], strictness: Strictness) -> Result<Input, Fault> {
        Reader::new(self, text, strictness).read_batch(usize::MAX)
    }

    /// Reads an input file leniently, `size` cases at a time. A fault is the last item.
    pub fn read_batches<'a>(
        &'a self,
        text: &'a [u8],
        size: usize,
    ) -> impl Iterator<Item = Result<Input, Fault>> {
        let mut reader = Reader::new(self, text, Strictness::Lenient);
        let mut has_failed = false;
        std::iter::from_fn(move || {
            if has_failed {
                return None;
            }
            let batch = reader.read_batch(size);
            has_failed = batch.is_err();
            match batch {
                Ok(input) if input.cases.is_empty() => None,
                batch => Some(batch),
            }
        })
    }

    /// Whether some legal case begins with these `lines`.
    pub(crate) fn could_begin_case(&self, lines: &str) -> bool {
        let text = format!("{lines}\n");
        Reader::new(self, text.as_bytes(), Strictness::Exact).could_be_start_of_case()
    }

    /// The input file that holds `cases`.
    pub fn write_input(&self, cases: &[Case]) -> String {
        let gaps = self.input.board.gaps(&self.puzzle);
        let mut text = String::new();
        if self.input.cases == Cases::Count {
            text = format!("{}\n", cases.len());
        }
        for (index, case) in cases.iter().enumerate() {
            if index > 0 {
                text.push_str(self.input.between());
            }
            for piece in self.input.case.pieces() {
                match piece {
                    Piece::Text(literal) => text.push_str(literal),
                    Piece::Start => self.write_board(&mut text, self.puzzle.start(case), &gaps),
                    // The only other field that a case can have is its goal.
                    _ => self.write_board(&mut text, &self.puzzle.goals(case)[0], &gaps),
                }
            }
            text.push('\n');
        }
        if let Some(end) = self.input.end() {
            text.push_str(end);
            text.push('\n');
        }
        text
    }

    /// Appends each tile's name, after the gap that goes before its cell.
    fn write_board(&self, text: &mut String, board: &[Tile], gaps: &[Option<u8>]) {
        for (&tile, &gap) in board.iter().zip(gaps) {
            if let Some(gap) = gap {
                text.push(char::from(gap));
            }
            text.push_str(self.puzzle.name_of(tile));
        }
    }
}
