//! The `[function]` table, which lets a solution be a bare function.

use fewest_files::Fault;

use crate::definition::raw;
use crate::model::Rules;
use crate::text::template::{Piece, Template};

/// The function's name, if the problem is one that a function can answer: its boards must go in as
/// rows of integers, and its answer must come out as one integer. `rules` is a puzzle's.
pub(super) fn build(table: &raw::Function, rules: Option<&Rules>) -> Result<String, Fault> {
    let name = &table.name;
    let Some(rules) = rules else {
        return Err(name.fault("only a puzzle can take a bare function"));
    };
    if !is_identifier(name) {
        return Err(name.fault("a function's name is a letter, then letters, digits and `_`"));
    }
    if !rules.puzzle.tile_names.iter().all(|tile| is_integer(tile)) {
        return Err(
            name.fault("a function takes rows of integers, so every tile must be an integer")
        );
    }
    let answers_are_integers = rules.output.case.pieces() == [Piece::Distance]
        && rules.output.unreachable.as_ref().is_none_or(is_fixed_integer);
    if !answers_are_integers {
        return Err(name.fault(
            "a function returns an integer, so the answer must be `{distance}` \
             and `unreachable` an integer",
        ));
    }
    if !rules.input.case.literal().trim().is_empty() {
        return Err(
            name.fault("a function needs cases that hold only their boards and white space")
        );
    }
    Ok(name.to_string())
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_')
}

/// Whether `text` is a 32-bit integer, written just as a program would print it.
fn is_integer(text: &str) -> bool {
    text.parse::<i32>().is_ok_and(|number| number.to_string() == text)
}

/// Whether a template is only an integer, with no fields.
fn is_fixed_integer(template: &Template) -> bool {
    matches!(template.pieces(), [Piece::Text(text)] if is_integer(text))
}
