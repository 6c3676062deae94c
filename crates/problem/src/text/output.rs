//! Writing a puzzle's answers.

use fewest_puzzle::MoveId;

use crate::model::Rules;
use crate::text::template::Piece;

/// A distance and a sequence of moves, or `None` where the goal cannot be reached.
pub type Answer<'a> = Option<(u32, &'a [MoveId])>;

impl Rules {
    /// Appends the answer to case `number`, counted from 1, with its line break. Any but the first
    /// begins with what stands between answers.
    pub fn write_answer(&self, text: &mut String, number: usize, answer: Answer) {
        let template = match (answer, &self.output.unreachable) {
            (None, Some(unreachable)) => unreachable,
            _ => &self.output.case,
        };
        if number > 1 {
            text.push_str(self.output.between());
        }
        let (distance, moves) = answer.unwrap_or_default();
        for piece in template.pieces() {
            match piece {
                Piece::Text(literal) => text.push_str(literal),
                Piece::Distance => text.push_str(itoa::Buffer::new().format(distance)),
                Piece::Moves => text.push_str(&self.write_moves(moves)),
                // The only other field that an answer can have is the case's number.
                _ => text.push_str(itoa::Buffer::new().format(number)),
            }
        }
        text.push('\n');
    }

    /// A sequence of moves as an answer spells it.
    pub fn write_moves(&self, moves: &[MoveId]) -> String {
        let names: Vec<_> = moves.iter().map(|&id| self.puzzle.get(id).name.as_str()).collect();
        names.join(&self.output.separator)
    }
}
