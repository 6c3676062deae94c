//! The `[function]` table, which lets a solution be a bare function.

use fewest_fields::Format;
use fewest_files::Fault;
use fewest_task::FieldCall;

use crate::definition::fields::{quoted, refuse_field_keys};
use crate::definition::raw;
use crate::definition::spanned::span_of;
use crate::model::Rules;
use crate::text::template::{Piece, Template};

/// How the function is given the fields of `format`.
pub(super) fn build_call(table: &raw::Function, format: &Format) -> Result<FieldCall, Fault> {
    check_name(table)?;
    let arguments: Option<Vec<_>> =
        table.arguments.as_ref().map(|names| names.iter().map(quoted).collect());
    format.call(arguments.as_deref(), &table.name.span())
}

fn check_name(table: &raw::Function) -> Result<(), Fault> {
    if is_identifier(&table.name) {
        return Ok(());
    }
    Err(table.name.fault("a function's name is a letter, then letters, digits and `_`"))
}

/// Checks that a function can answer a problem that has no fields: its boards must go in as rows
/// of integers, and its answer must come out as one integer. `rules` is a puzzle's.
pub(super) fn check_puzzle(table: &raw::Function, rules: Option<&Rules>) -> Result<(), Fault> {
    let name = &table.name;
    let Some(rules) = rules else {
        return Err(
            name.fault("only a puzzle, or a problem with [fields], can take a bare function")
        );
    };
    check_name(table)?;
    refuse_field_keys([span_of(&table.arguments)])?;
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
    let other_text =
        [&rules.input.case.literal(), rules.input.between(), rules.output.between()].concat();
    if !other_text.trim().is_empty() || rules.input.end().is_some() {
        return Err(
            name.fault("a function needs cases that hold only their boards and white space")
        );
    }
    Ok(())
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
