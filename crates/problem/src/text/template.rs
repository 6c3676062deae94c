//! Text with `{fields}` in it.

/// A part of a template.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    /// Text that stands as it is.
    Text(String),
    /// The board to start from.
    Start,
    /// The board to reach.
    Goal,
    /// The fewest moves.
    Distance,
    /// The names of the moves.
    Moves,
    /// The case's number, from 1.
    Number,
    /// No text of the case or the answer, but what else its table says. It is always the last.
    Extras(Extras),
}

/// The keys of `[input]` and `[output]` that their formats have no fields for. Callers fill those
/// formats in, so they cannot gain any, and these ride in the template instead.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Extras {
    /// The whole lines between two cases or answers.
    pub between: String,
    /// The closing text of an input, without its line break.
    pub end: Option<String>,
    /// A promise that no case can be solved in fewer moves.
    pub min_distance: u32,
}

/// The extras of a template that has none.
static NO_EXTRAS: Extras = Extras { between: String::new(), end: None, min_distance: 0 };

impl Piece {
    /// What is written between braces for this piece. Plain text has no such name.
    fn field_name(&self) -> Option<&'static str> {
        match self {
            Self::Text(_) | Self::Extras(_) => None,
            Self::Start => Some("start"),
            Self::Goal => Some("goal"),
            Self::Distance => Some("distance"),
            Self::Moves => Some("moves"),
            Self::Number => Some("n"),
        }
    }
}

/// Why text is not a template.
#[derive(Debug, thiserror::Error)]
pub(crate) enum TemplateError {
    #[error("a `{{` is never closed; write `{{{{` for a brace")]
    UnclosedBrace,
    #[error("`{{{name}}}` cannot be used here, only `{{{}}}`", .allowed.join("}`, `{"))]
    UnknownField { name: String, allowed: Vec<&'static str> },
    #[error("the text holds a control character")]
    ControlCharacter,
}

/// The text of one case or one answer, without its last line break.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template(pub Vec<Piece>);

impl Template {
    /// Reads a template that may use the `allowed` fields. `{{` and `}}` are plain braces.
    pub(crate) fn parse(text: &str, allowed: &[Piece]) -> Result<Self, TemplateError> {
        let mut pieces = Vec::new();
        let mut rest = text;
        while let Some(character) = rest.chars().next() {
            let after = &rest[character.len_utf8()..];
            if matches!(character, '{' | '}') && after.starts_with(character) {
                push_text(&mut pieces, character);
                rest = &after[1..];
            } else if character == '{' {
                let (name, after_field) =
                    after.split_once('}').ok_or(TemplateError::UnclosedBrace)?;
                pieces.push(find_field(name, allowed)?);
                rest = after_field;
            } else if character.is_control() && !matches!(character, '\n' | '\t') {
                return Err(TemplateError::ControlCharacter);
            } else {
                push_text(&mut pieces, character);
                rest = after;
            }
        }
        Ok(Self(pieces))
    }

    /// Its text and its fields, in order.
    #[inline]
    pub fn pieces(&self) -> &[Piece] {
        match self.0.as_slice() {
            [pieces @ .., Piece::Extras(_)] | pieces => pieces,
        }
    }

    /// What else its table says.
    #[inline]
    pub fn extras(&self) -> &Extras {
        match self.0.last() {
            Some(Piece::Extras(extras)) => extras,
            _ => &NO_EXTRAS,
        }
    }

    /// Adds extras to a template that has none.
    pub(crate) fn with_extras(mut self, extras: Extras) -> Self {
        if extras != NO_EXTRAS {
            self.0.push(Piece::Extras(extras));
        }
        self
    }

    /// How often a field is used.
    pub fn count(&self, field: &Piece) -> usize {
        self.pieces().iter().filter(|&piece| piece == field).count()
    }

    /// All of its plain text, joined.
    pub fn literal(&self) -> String {
        let mut literal = String::new();
        for piece in self.pieces() {
            if let Piece::Text(text) = piece {
                literal += text;
            }
        }
        literal
    }
}

/// Adds a character to the plain text that ends `pieces`, or begins a piece of text with it.
fn push_text(pieces: &mut Vec<Piece>, character: char) {
    match pieces.last_mut() {
        Some(Piece::Text(text)) => text.push(character),
        _ => pieces.push(Piece::Text(character.into())),
    }
}

/// The one of the `allowed` fields that has this name.
fn find_field(name: &str, allowed: &[Piece]) -> Result<Piece, TemplateError> {
    match allowed.iter().find(|field| field.field_name() == Some(name)) {
        Some(field) => Ok(field.clone()),
        None => Err(TemplateError::UnknownField {
            name: name.to_owned(),
            allowed: allowed.iter().filter_map(Piece::field_name).collect(),
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Template, TemplateError> {
        Template::parse(text, &[Piece::Distance, Piece::Number])
    }

    #[test]
    fn fields_part_the_text_and_doubled_braces_do_not() {
        let template = parse("第{n}: {{{distance}}}}\n").unwrap();
        let text = |literal: &str| Piece::Text(literal.to_owned());
        let pieces = [text("第"), Piece::Number, text(": {"), Piece::Distance, text("}}\n")];
        assert_eq!(template.pieces(), pieces);
        assert_eq!(template.literal(), "第: {}}\n");
        assert_eq!(template.count(&Piece::Number), 1);
        assert_eq!(template.count(&Piece::Moves), 0);
    }

    #[test]
    fn a_bad_template_is_explained() {
        let message = |text| parse(text).unwrap_err().to_string();
        assert_eq!(message("{n"), "a `{` is never closed; write `{{` for a brace");
        assert_eq!(message("{moves}"), "`{moves}` cannot be used here, only `{distance}`, `{n}`");
        assert_eq!(message("{n}\r"), "the text holds a control character");
    }
}
