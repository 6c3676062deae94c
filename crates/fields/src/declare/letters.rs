//! Reading `chars`, `marks` and `border`.

use fewest_files::Fault;
use fewest_script::Expression;

use super::names::Declarer;
use super::ranges::find_outside_brackets;
use super::table::Table;
use crate::types::{Letters, MarkPiece};
use crate::written::{Quoted, Written};

impl Declarer {
    pub fn letters(&mut self, table: &Table<'_>) -> Result<Letters, Fault> {
        let marks = match table.get("marks") {
            Some(written) => self.marks(&printable(written)?)?,
            None => Vec::new(),
        };
        let chars = match table.get("chars") {
            None if !marks.is_empty() => Vec::new(),
            _ => chars(table.need("chars", "\"a-z\"")?)?,
        };
        let span = table.get("marks").unwrap_or(table.whole).span();
        Ok(Letters { set: set_of(&chars), chars, marks, span })
    }

    /// Reads text in which braces hold an expression, and `{{` is a brace.
    fn marks(&mut self, written: &Quoted) -> Result<Vec<MarkPiece>, Fault> {
        let text = &written.text;
        let mut pieces = Vec::new();
        let mut position = 0;
        while position < text.len() {
            let rest = &text[position..];
            let is_doubled = rest.starts_with("{{") || rest.starts_with("}}");
            if is_doubled || !rest.starts_with('{') {
                match pieces.last_mut() {
                    Some(MarkPiece::Text(literal)) => literal.push_str(&rest[..1]),
                    _ => pieces.push(MarkPiece::Text(rest[..1].to_owned())),
                }
                position += if is_doubled { 2 } else { 1 };
                continue;
            }
            let Some(length) = find_outside_brackets(&rest[1..], "}") else {
                return Err(written.fault("a `{` is never closed; write `{{` for a brace"));
            };
            let inside = written.part(position + 1..position + 1 + length);
            pieces.push(MarkPiece::Computed(self.expression(&inside, Expression::string)?));
            position += length + 2;
        }
        Ok(pieces)
    }
}

/// Reads characters, where `-` between two letters or digits is a range.
pub(super) fn chars(written: &Written) -> Result<Vec<u8>, Fault> {
    let text = printable(written)?;
    let mut chars = Vec::new();
    let mut rest = text.text.as_bytes();
    while let [first, others @ ..] = rest {
        let mut last = first;
        rest = others;
        if let [b'-', end, after @ ..] = others
            && first.is_ascii_alphanumeric()
            && end.is_ascii_alphanumeric()
        {
            if first > end || !(*first..=*end).all(|byte| byte.is_ascii_alphanumeric()) {
                let range = format!("{}-{}", char::from(*first), char::from(*end));
                let fault = text.fault(format!("`{range}` is not a range of letters or of digits"));
                return Err(fault.help("write ranges as in \"a-zA-Z0-9\", and a plain `-` last"));
            }
            last = end;
            rest = after;
        }
        for byte in *first..=*last {
            if !chars.contains(&byte) {
                chars.push(byte);
            }
        }
    }
    if chars.is_empty() {
        return Err(text.fault("expected at least one character"));
    }
    Ok(chars)
}

pub(super) fn set_of(chars: &[u8]) -> u128 {
    chars.iter().fold(0, |set, &byte| set | 1 << byte)
}

pub(super) fn border(written: &Written) -> Result<u8, Fault> {
    match printable(written)?.text.as_bytes() {
        [character] => Ok(*character),
        _ => Err(written.fault("a border is one character")),
    }
}

fn printable(written: &Written) -> Result<Quoted, Fault> {
    let text = written.expect_text("characters in quotes")?;
    if !text.text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        let fault = text.fault("these must be printable ASCII characters");
        return Err(fault.help("solutions read bytes; for other words, use `choice`"));
    }
    Ok(text)
}
