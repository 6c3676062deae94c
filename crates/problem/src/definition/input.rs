//! The `[input]` table of a puzzle.

use fewest_files::Fault;
use fewest_puzzle::{Ends, Puzzle};

use crate::definition::fields::refuse_field_keys;
use crate::definition::spanned::{Spanned, span_of, value_of};
use crate::definition::{framing, raw};
use crate::model::Rules;
use crate::text::format::{BoardForm, InputFormat};
use crate::text::template::{Extras, Piece, Template};

/// The format of the puzzle's inputs, if it can be read back in only one way.
pub(super) fn build(table: &raw::Input, puzzle: &Puzzle) -> Result<InputFormat, Fault> {
    refuse_field_keys([span_of(&table.require), table.total.as_ref().map(|total| total.0.span())])?;
    let cases = value_of(&table.cases).unwrap_or_default();
    let max_cases = framing::max_cases(table)?;
    let board = board_form(table, puzzle)?;
    let case = match &table.case {
        Some(text) => case_template(text, puzzle, board)?,
        None => default_template(puzzle),
    };
    let extras = Extras {
        between: framing::between(&table.between, max_cases)?,
        end: framing::end(table)?,
        min_distance: value_of(&table.min_distance).unwrap_or(0),
    };
    let case = case.with_extras(extras);
    Ok(InputFormat { cases, max_cases, case, board, max_distance: value_of(&table.max_distance) })
}

/// Checks the keys that need the whole of the `rules`: `min-distance` and `end`.
pub(super) fn check(table: &raw::Input, rules: &Rules) -> Result<(), Fault> {
    let least_maximum = rules.input.max_distance.into_iter().chain(rules.output.max_distance).min();
    if let Some((written, most)) = table.min_distance.as_ref().zip(least_maximum)
        && *written.value() > most
    {
        return Err(written.fault(format!("this is above `max-distance`, which is {most}")));
    }
    if let Some((written, end)) = table.end.as_ref().zip(rules.input.end())
        && rules.could_begin_case(end)
    {
        let message =
            "a case could begin with the closing text, so the text could be read in two ways";
        return Err(written.fault(message).help("close with a line that no board has"));
    }
    Ok(())
}

fn board_form(table: &raw::Input, puzzle: &Puzzle) -> Result<BoardForm, Fault> {
    let Some(form) = &table.board else { return Ok(BoardForm::default()) };
    if form.is_packed()
        && let Some(long) = puzzle.tile_names.iter().find(|name| name.chars().count() > 1)
    {
        let fault = form.fault(format!(
            "tile `{long}` is too long for a packed form, which has one character a tile"
        ));
        return Err(fault.help("use \"grid\" or \"line\", or rename the tiles"));
    }
    Ok(*form.value())
}

/// The boards that a case must give: those that the puzzle does not fix.
fn board_fields(puzzle: &Puzzle) -> Vec<Piece> {
    match puzzle.ends {
        Ends::Goals(_) => vec![Piece::Start],
        Ends::Start(_) => vec![Piece::Goal],
        Ends::Open(_) => vec![Piece::Start, Piece::Goal],
    }
}

/// A case that is only its boards, each on lines of its own.
fn default_template(puzzle: &Puzzle) -> Template {
    let mut pieces = board_fields(puzzle);
    if pieces.len() > 1 {
        pieces.insert(1, Piece::Text("\n".into()));
    }
    Template(pieces)
}

/// Reads and checks the key `case`.
fn case_template(
    text: &Spanned<String>,
    puzzle: &Puzzle,
    form: BoardForm,
) -> Result<Template, Fault> {
    let fields = board_fields(puzzle);
    let case = Template::parse(text, &fields).map_err(|error| text.fault(error))?;
    if fields.iter().any(|field| case.count(field) != 1) {
        return Err(text.fault("a case must give each of its boards exactly once"));
    }
    // In a packed form, every tile ends after one character.
    if !form.is_packed() && case.pieces().windows(2).any(|pair| runs_on(&pair[0], &pair[1], puzzle))
    {
        return Err(
            text.fault("a board's last tile runs into what follows; put a space or \\n after it")
        );
    }
    Ok(case)
}

/// Whether `piece` is a board, and `next` could be taken for more of its last tile's name.
fn runs_on(piece: &Piece, next: &Piece, puzzle: &Puzzle) -> bool {
    if matches!(piece, Piece::Text(_)) {
        return false;
    }
    let Piece::Text(literal) = next else { return true };
    let Some(first_byte) = literal.bytes().next() else { return false };
    puzzle.tile_names.iter().any(|name| name.as_bytes()[1..].contains(&first_byte))
}
