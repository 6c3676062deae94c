//! The form of an answer, and writing one.

use fewest_puzzle::MoveId;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Piece, Rules, Template};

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
    /// The text of one.
    pub case: Template,
    /// The whole answer where the goal cannot be reached. Without it, such a case is invalid.
    pub unreachable: Option<Template>,
    /// A case that needs more moves is answered as unreachable.
    pub max_distance: Option<u32>,
    /// Which sequences are right.
    pub moves: Sequences,
    /// What stands between the names of moves.
    pub separator: String,
}

impl OutputFormat {
    /// Whether answers spell out moves.
    pub fn has_moves(&self) -> bool {
        self.case.count(&Piece::Moves) > 0
    }

    /// Whether each case has only one right answer.
    pub fn is_unique(&self) -> bool {
        !self.has_moves() || self.moves == Sequences::First
    }
}

/// A distance and a sequence of moves, or nothing where the goal cannot be reached.
pub type Answer<'a> = Option<(u32, &'a [MoveId])>;

impl Rules {
    /// Appends the answer to case `number`, counted from 1, with its line break.
    pub fn write_answer(&self, text: &mut String, number: usize, answer: Answer) {
        let template = self.output.unreachable.as_ref().filter(|_| answer.is_none());
        let (distance, moves) = answer.unwrap_or_default();
        for piece in &template.unwrap_or(&self.output.case).0 {
            match piece {
                Piece::Text(literal) => text.push_str(literal),
                Piece::Distance => text.push_str(itoa::Buffer::new().format(distance)),
                Piece::Moves => text.push_str(&self.write_moves(moves)),
                _ => text.push_str(itoa::Buffer::new().format(number)),
            }
        }
        text.push('\n');
    }

    /// A sequence as an answer spells it.
    pub fn write_moves(&self, moves: &[MoveId]) -> String {
        let names: Vec<_> = moves.iter().map(|&id| self.puzzle.get(id).name.as_str()).collect();
        names.join(&self.output.separator)
    }
}
