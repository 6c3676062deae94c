//! What a verdict on a puzzle depends on, in a form that no release may change.
//!
//! Contest journals are keyed by it. It is spelled out, and not derived from the types, so that
//! those stay free to change. Anything new must be left out where it has its default value.

use fewest_puzzle::{Action, Cell, Ends, Stock};
use serde_json::{Value, json};

use crate::{BoardForm, Cases, Piece, Rules, Sequences, Template};

fn template(template: &Template) -> String {
    let spell = |piece: &Piece| match piece {
        Piece::Text(text) => text.replace('{', "{{"),
        Piece::Start => "{start}".into(),
        Piece::Goal => "{goal}".into(),
        Piece::Distance => "{distance}".into(),
        Piece::Moves => "{moves}".into(),
        Piece::Number => "{n}".into(),
    };
    template.0.iter().map(spell).collect()
}

fn action(action: &Action) -> Value {
    match action {
        Action::Permute(sources) => {
            json!(["permute", Vec::from_iter(sources.iter().map(|it| it.index()))])
        }
        Action::Slide { blank, target } => {
            json!(["slide", blank.0, Vec::from_iter(target.iter().map(|it| it.map(Cell::index)))])
        }
        Action::Advance { steps, .. } => json!(["advance", steps]),
    }
}

impl Rules {
    /// Text that is the same for two problems only if they accept the same outputs.
    pub fn identity(&self) -> String {
        let (puzzle, input, output) = (&self.puzzle, &self.input, &self.output);
        json!([
            puzzle.tile_names,
            matches!(puzzle.stock, Stock::Free(_)),
            match puzzle.ends {
                Ends::Goals(_) => "goal",
                Ends::Start(_) => "start",
                Ends::Open(_) => "tiles",
            },
            Vec::from_iter(puzzle.origins().iter().map(|board| puzzle.spell(board))),
            Vec::from_iter(puzzle.moves.iter().map(|it| (&it.name, action(&it.action)))),
            match input.cases {
                Cases::One => "one",
                Cases::Count => "count",
                Cases::UntilEof => "until-eof",
            },
            template(&input.case),
            match input.board {
                BoardForm::Grid => "grid",
                BoardForm::Line => "line",
                BoardForm::PackedGrid => "packed-grid",
                BoardForm::PackedLine => "packed-line",
            },
            template(&output.case),
            output.unreachable.as_ref().map(template),
            output.max_distance,
            match output.moves {
                Sequences::First => "first",
                Sequences::Shortest => "shortest",
                Sequences::Any => "any",
            },
            output.separator,
        ])
        .to_string()
    }
}
