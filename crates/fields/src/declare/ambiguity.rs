//! Refusing a declaration whose text could be read in two ways.

use fewest_files::{Fault, Span};
use fewest_script::Extent;

use super::extents::{counts_of, interval_of};
use crate::format::{Counting, Format, Line, Piece};
use crate::read;
use crate::types::{Part, Size, Type};

const TWO_WAYS: &str = "so the text could be read in two ways";

/// `case_span` is where the text of a case is written.
pub(super) fn check(format: &Format, case_span: &Span) -> Result<(), Fault> {
    let extents = &format.extents;
    for field in &format.fields {
        for ty in field.ty.descendants() {
            check_inside(ty, extents).map_err(|message| Fault::new(field.span.clone(), message))?;
        }
    }
    for (position, line) in format.lines.iter().enumerate() {
        match line {
            Line::Pieces(pieces) => {
                for pair in pieces.windows(2) {
                    check_neighbours(format, &pair[0], &pair[1], case_span)?;
                }
            }
            Line::Block(field) => check_block(format, *field, position + 1 == format.lines.len())?,
        }
    }
    check_framing(format, case_span)
}

/// How many bytes a number or a choice always takes, if that never varies.
pub(crate) fn fixed_width(ty: &Type, extents: &[Extent]) -> Option<usize> {
    let widths: Vec<usize> = match ty {
        Type::Integer(range) => {
            let numbers = interval_of(range, extents);
            if numbers.least < 0 && numbers.greatest >= 0 {
                return None;
            }
            vec![numbers.least.to_string().len(), numbers.greatest.to_string().len()]
        }
        Type::Choice(words) => words.iter().map(String::len).collect(),
        _ => return None,
    };
    widths.iter().all(|width| *width == widths[0]).then_some(widths[0])
}

/// Whether only the end of its line shows where a value of `ty` ends.
fn ends_with_line(ty: &Type, extents: &[Extent]) -> bool {
    let last_does =
        |parts: &[Part]| parts.last().is_some_and(|part| ends_with_line(&part.ty, extents));
    match ty.layout() {
        Type::Word { length: length @ Size::Open(_), letters } => {
            letters.may_hold(b' ') || counts_of(length, extents).least == 0
        }
        Type::List(list) => list.size.is_open(),
        Type::Record(parts) => last_does(parts),
        Type::Either(alternatives) => alternatives.iter().any(|one| last_does(&one.parts)),
        _ => false,
    }
}

/// Whether a value of `ty` may take no text at all.
fn may_be_empty(ty: &Type, extents: &[Extent]) -> bool {
    let has_no_items =
        ty.layout().sizes().first().is_some_and(|size| counts_of(size, extents).least == 0);
    match ty.layout() {
        Type::Record(parts) => parts.iter().all(|part| may_be_empty(&part.ty, extents)),
        Type::List(list) if list.is_lines && !list.item.is_block() => has_no_items,
        Type::List(list) => has_no_items || may_be_empty(&list.item, extents),
        Type::Graph(graph) if graph.edges.is_none() => {
            graph.vertices.expression.interval(extents).least <= 1
        }
        _ => has_no_items,
    }
}

/// Whether `byte` could be taken for more of a value of `ty` that it follows.
fn could_continue(ty: &Type, byte: u8) -> bool {
    let last_could =
        |parts: &[Part]| parts.last().is_some_and(|part| could_continue(&part.ty, byte));
    match ty.layout() {
        Type::Integer(_) => byte.is_ascii_digit(),
        Type::Real { .. } => byte.is_ascii_digit() || byte == b'.',
        Type::Choice(words) => words.iter().any(|word| word.as_bytes()[1..].contains(&byte)),
        Type::Word { length, letters } => length.is_open() && letters.may_hold(byte),
        Type::Record(parts) => last_could(parts),
        Type::Either(alternatives) => alternatives
            .iter()
            .any(|one| one.tag.as_bytes()[1..].contains(&byte) || last_could(&one.parts)),
        Type::List(list) => could_continue(&list.item, byte),
        _ => false,
    }
}

/// Whether a block runs to the end of the input.
fn ends_with_input(ty: &Type) -> bool {
    ty.is_block() && ty.layout().sizes().first().is_some_and(|size| size.is_open())
}

/// Checks that nothing inside `ty` follows an item that runs to the end of its line.
fn check_inside(ty: &Type, extents: &[Extent]) -> Result<(), String> {
    let all_but_last = |parts: &'_ [Part]| -> Vec<Type> {
        parts.iter().rev().skip(1).map(|part| part.ty.clone()).collect()
    };
    let (followed, has_open_count): (Vec<Type>, bool) = match ty {
        Type::Record(parts) => (all_but_last(parts), false),
        Type::Either(alternatives) => {
            (alternatives.iter().flat_map(|one| all_but_last(&one.parts)).collect(), false)
        }
        Type::List(list) if list.is_lines => {
            if ends_with_input(&list.item)
                || (list.size.is_open()
                    && list.item.is_block()
                    && may_be_empty(&list.item, extents))
            {
                return Err(format!("nothing shows where each of these items ends, {TWO_WAYS}"));
            }
            return Ok(());
        }
        Type::List(list) => (vec![(*list.item).clone()], list.size.is_open()),
        Type::Matrix(matrix) => (vec![(*matrix.item).clone()], matrix.columns.is_open()),
        _ => return Ok(()),
    };
    if followed.iter().any(|item| {
        ends_with_line(item, extents) || (has_open_count && may_be_empty(item, extents))
    }) {
        return Err(format!(
            "an item whose size is not stated has another after it on its line, {TWO_WAYS}"
        ));
    }
    Ok(())
}

fn check_neighbours(
    format: &Format,
    piece: &Piece,
    next: &Piece,
    case_span: &Span,
) -> Result<(), Fault> {
    let Piece::Field(position) = piece else { return Ok(()) };
    let field = &format.fields[*position];
    let name = &field.name;
    if ends_with_line(&field.ty, &format.extents) {
        let message = format!("only the end of its line shows where `{name}` ends, {TWO_WAYS}");
        let help = format!("put `\\n` after `{{{name}}}`, or read its size first");
        return Err(Fault::new(case_span.clone(), message).help(help));
    }
    let is_fixed = fixed_width(&field.ty, &format.extents).is_some()
        || matches!(field.ty.layout(), Type::Word { length: Size::Exact(_), .. });
    let runs_on = match next {
        Piece::Gap => false,
        Piece::Text(text) => could_continue(&field.ty, text.as_bytes()[0]),
        Piece::Field(_) => true,
    };
    if runs_on && !is_fixed {
        let message =
            format!("`{name}` has no fixed width and runs into what follows it, {TWO_WAYS}");
        return Err(
            Fault::new(case_span.clone(), message).help(format!("put a space after `{{{name}}}`"))
        );
    }
    Ok(())
}

fn check_block(format: &Format, position: usize, is_last: bool) -> Result<(), Fault> {
    let field = &format.fields[position];
    if ends_with_input(&field.ty) && !(is_last && format.framing.counting == Counting::One) {
        let message = format!(
            "only the end of the input shows where `{}` ends, but more may follow, {TWO_WAYS}",
            field.name
        );
        return Err(Fault::new(field.span.clone(), message)
            .help("read its number of lines first, as a field"));
    }
    Ok(())
}

fn check_framing(format: &Format, case_span: &Span) -> Result<(), Fault> {
    let may_take_no_line = format.lines.iter().all(|line| match line {
        Line::Block(field) => may_be_empty(&format.fields[*field].ty, &format.extents),
        Line::Pieces(_) => false,
    });
    match &format.framing.counting {
        Counting::UntilEof | Counting::UntilEnd(_) if may_take_no_line => {
            Err(Fault::new(case_span.clone(), format!("a case may take no line, {TWO_WAYS}")))
        }
        Counting::UntilEnd(end) if read::could_begin_case(format, end) => {
            let message = format!("a case could begin with the closing text, {TWO_WAYS}");
            let help =
                "narrow the first fields, or rule that case out with `require`, as in [\"n or m\"]";
            Err(Fault::new(format.framing.span.clone(), message).help(help))
        }
        _ => Ok(()),
    }
}
