//! Reading `case`, the text of one case.

use fewest_files::{Fault, Span, nearest};

use crate::format::{Counting, Field, Framing, Line, Piece};
use crate::written::{Quoted, Written};

/// The text of a case, before the types of its fields are known.
pub(super) struct Template {
    /// For each field in the order of the text, its position in `[fields]`.
    pub order: Vec<usize>,
    lines: Vec<Vec<Piece>>,
    pub span: Span,
}

/// Reads `case`, which must name each of the `entries` of `[fields]` once.
pub(super) fn parse(
    case: Option<&Quoted>,
    entries: &[(Quoted, Written)],
    framing: &Framing,
) -> Result<Template, Fault> {
    let Some(case) = case else {
        let lines = (0..entries.len()).map(|field| vec![Piece::Field(field)]).collect();
        return Ok(Template {
            order: (0..entries.len()).collect(),
            lines,
            span: entries[0].0.span.clone(),
        });
    };
    let mut template = Template { order: Vec::new(), lines: Vec::new(), span: case.span.clone() };
    let mut text = case.text.replace("\r\n", "\n");
    // A string of several lines usually ends with a line break. Only between cases can it be meant.
    if framing.counting == Counting::One && text.ends_with('\n') {
        text.pop();
    }
    for line in text.split('\n') {
        let pieces = parse_line(line, entries, &mut template.order);
        template.lines.push(pieces.map_err(|fault| Fault { span: case.span.clone(), ..fault })?);
    }
    if let Some(unused) = (0..entries.len()).find(|entry| !template.order.contains(entry)) {
        let name = &entries[unused].0;
        let fault = name.fault(format!("`{}` is not in the text of a case", name.text));
        return Err(fault.help(format!("add `{{{}}}` to `case` in [input]", name.text)));
    }
    Ok(template)
}

fn parse_line(
    line: &str,
    entries: &[(Quoted, Written)],
    order: &mut Vec<usize>,
) -> Result<Vec<Piece>, Fault> {
    let refuse = |message: String| Fault::new(0..0, message);
    let mut pieces = Vec::new();
    let mut rest = line;
    while let Some(character) = rest.chars().next() {
        rest = &rest[character.len_utf8()..];
        if matches!(character, '{' | '}') && rest.starts_with(character) {
            rest = &rest[1..];
        } else if character == '{' {
            let Some((name, after)) = rest.split_once('}') else {
                return Err(refuse("a `{` is never closed; write `{{` for a brace".to_owned()));
            };
            let entry = find_entry(name.trim(), entries)?;
            if order.contains(&entry) {
                return Err(refuse(format!(
                    "`{{{name}}}` is here twice; a case names each field once"
                )));
            }
            pieces.push(Piece::Field(order.len()));
            order.push(entry);
            rest = after;
            continue;
        } else if character.is_control() && character != '\t' {
            return Err(refuse("the text holds a control character".to_owned()));
        }
        match pieces.last_mut() {
            Some(Piece::Text(text)) => text.push(character),
            _ => pieces.push(Piece::Text(character.into())),
        }
    }
    if let Some(Piece::Text(text)) =
        pieces.iter().find(|piece| matches!(piece, Piece::Text(text) if text.contains("\\n")))
    {
        let fault = refuse(format!("`{text}` would stand in the input as it is"));
        return Err(fault.help("`\\n` is a line break only between double quotes"));
    }
    let inner = 1..pieces.len().saturating_sub(1);
    for piece in pieces.get_mut(inner).unwrap_or_default() {
        if matches!(piece, Piece::Text(text) if text == " ") {
            *piece = Piece::Gap;
        }
    }
    Ok(pieces)
}

fn find_entry(name: &str, entries: &[(Quoted, Written)]) -> Result<usize, Fault> {
    entries.iter().position(|(key, _)| key.text == name).ok_or_else(|| {
        let help = match nearest(name, entries.iter().map(|(key, _)| key.text.as_str())) {
            Some(meant) => format!("did you mean `{{{meant}}}`?"),
            None => "declare it in [fields]".to_owned(),
        };
        Fault::new(0..0, format!("there is no field `{name}`")).help(help)
    })
}

/// The lines of a case, now that it is known which of its `fields` take lines of their own.
pub(super) fn lay_out(template: &Template, fields: &[Field]) -> Result<Vec<Line>, Fault> {
    let mut lines = Vec::new();
    for pieces in &template.lines {
        let block = pieces.iter().find_map(|piece| match piece {
            Piece::Field(field) if fields[*field].ty.is_block() => Some(*field),
            _ => None,
        });
        lines.push(match block {
            None => Line::Pieces(pieces.clone()),
            Some(field) if pieces.len() == 1 => Line::Block(field),
            Some(field) => {
                let message = format!(
                    "`{{{}}}` takes lines of its own, so nothing can stand beside it",
                    fields[field].name
                );
                return Err(Fault::new(template.span.clone(), message)
                    .help("put `\\n` before and after it"));
            }
        });
    }
    Ok(lines)
}
