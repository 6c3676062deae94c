//! From text to Python's own syntax tree.

use fewest_files::{Fault, Span, name_of_lookalike};
use ruff_python_ast::Expr;
use ruff_text_size::Ranged;

/// The longest expression. It also bounds the depth of the parser's tree.
const MAX_BYTES: usize = 2000;

/// Parses one expression, which may have white space around it.
pub(crate) fn parse(text: &str) -> Result<Expr, Fault> {
    if text.len() > MAX_BYTES {
        let message = format!("an expression can have at most {MAX_BYTES} characters");
        return Err(Fault::new(0..text.len(), message));
    }
    if let Some((position, character)) = text.char_indices().find(|(_, found)| !found.is_ascii()) {
        let span = position..position + character.len_utf8();
        let fault = Fault::new(span, "an expression is written in ASCII");
        return Err(match name_of_lookalike(character) {
            Some((name, meant)) => {
                fault.help(format!("`{character}` is a {name}; write `{meant}`"))
            }
            None if character.is_alphabetic() => fault,
            None => fault.help("write comparisons as `<=`, `>=` and `!=`, and products with `*`"),
        });
    }
    if text.trim().is_empty() {
        return Err(Fault::new(0..text.len(), "expected an expression"));
    }
    let start = text.len() - text.trim_start().len();
    let offset = |position: usize| (position as u32).into();
    let range = ruff_text_size::TextRange::new(offset(start), offset(text.trim_end().len()));
    // As in brackets, line breaks mean nothing.
    match ruff_python_parser::parse_parenthesized_expression_range(text, range) {
        Ok(parsed) => Ok(parsed.into_expr()),
        Err(error) => {
            let message = format!("this is not a Python expression: {}", error.error);
            Err(Fault { span: span_of(&error.location), message, help: advice_on(text) })
        }
    }
}

/// What to write in place of the habits that come from C and from mathematics.
fn advice_on(text: &str) -> Option<String> {
    let without_comparisons = ["==", "!=", "<=", ">="]
        .iter()
        .fold(text.to_owned(), |rest, comparison| rest.replace(comparison, " "));
    let mut neighbours = text.as_bytes().windows(2);
    let advice = if text.contains("&&") || text.contains("||") || without_comparisons.contains('!')
    {
        "write `and`, `or` and `not`"
    } else if without_comparisons.contains('=') {
        "a comparison is written `==`"
    } else if neighbours.any(|pair| pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic()) {
        "a product is written `2 * n`"
    } else {
        return None;
    };
    Some(advice.to_owned())
}

/// Where a piece of syntax is written.
pub(crate) fn span_of(syntax: &impl Ranged) -> Span {
    syntax.start().to_usize()..syntax.end().to_usize()
}
