//! A puzzle whose rules are a file of Python, with the format of its answers.

use fewest_files::{Span, TextFile};
use fewest_script::{Expression, Rules, Scope};

use crate::model::Programs;
use crate::text::format::Sequences;

/// What `[puzzle] rules` and the keys that go with it say. Its inputs are the problem's fields.
#[derive(Debug)]
#[non_exhaustive]
pub struct RulePuzzle {
    /// The text of the rules, which their faults point into.
    pub source: TextFile,
    /// The rules, whose scope is that of the fields.
    pub rules: Rules,
    /// How answers are written.
    pub answers: AnswerFormat,
    /// A promise: no case that is answered with a distance has a smaller one.
    pub min_distance: u64,
    /// A promise: none has a greater one.
    pub max_distance: Option<u64>,
    /// The setter's own programs, if the problem has `[programs]` too.
    pub programs: Option<Programs>,
}

impl RulePuzzle {
    /// The same puzzle with the rules in `text`, if they are valid in `scope` and have the same states.
    pub fn with_rules(&self, text: String, scope: &Scope) -> Option<Self> {
        let rules = Rules::check(&text, scope).ok()?;
        (rules.state_type() == self.rules.state_type()).then(|| Self {
            source: TextFile { path: self.source.path.clone(), text },
            rules,
            answers: self.answers.clone(),
            programs: None,
            ..*self
        })
    }
}

/// The keys of `[output]`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AnswerFormat {
    /// The answer to a case that has a solution, without its last line break.
    pub case: Vec<AnswerPiece>,
    /// The same for one that has none. Without it, such a case is invalid.
    pub unreachable: Option<Vec<AnswerPiece>>,
    /// A case whose distance is greater is answered as unreachable.
    pub max_distance: Option<u64>,
    /// Which paths are right, if an answer shows the path or the last state.
    pub path: Option<Sequences>,
    /// What stands between the names of two moves.
    pub separator: String,
    /// The whole lines between two answers.
    pub between: String,
    /// What the slots that come after those of the fields stand for, in the pieces' expressions.
    pub facts: Vec<Fact>,
    /// How many slots the fields have.
    pub fields: usize,
}

/// One piece of an answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum AnswerPiece {
    /// Text as it stands.
    Text(String),
    /// `{moves}`: the names of the moves, with the separator between them.
    Moves,
    /// Any other braces. It gives text, and is written at this place in the definition.
    Expression(Expression, Span),
}

/// Something that an answer can show, besides the fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fact {
    /// The least total cost.
    Distance,
    /// The case's number, from 1.
    Number,
    /// The text of the path.
    Moves,
    /// The number of moves in the path.
    Length,
    /// The last state.
    State,
    /// One part of the last state.
    Part(usize),
}

impl AnswerFormat {
    /// Whether each case has just one right answer, so that comparing words will do.
    pub fn is_unique(&self) -> bool {
        self.path.is_none_or(|path| path == Sequences::First)
    }

    /// Whether any piece uses the field or the fact in `slot`.
    pub fn uses(&self, slot: usize) -> bool {
        let mut pieces = self.case.iter().chain(self.unreachable.iter().flatten());
        pieces.any(|piece| matches!(piece, AnswerPiece::Expression(expression, _) if expression.slots().contains(&slot)))
    }

    /// The facts that `piece` shows.
    pub fn facts_in(&self, piece: &AnswerPiece) -> Vec<Fact> {
        match piece {
            AnswerPiece::Text(_) => Vec::new(),
            AnswerPiece::Moves => vec![Fact::Moves],
            AnswerPiece::Expression(expression, _) => expression
                .slots()
                .iter()
                .filter_map(|slot| Some(self.facts[slot.checked_sub(self.fields)?]))
                .collect(),
        }
    }
}
