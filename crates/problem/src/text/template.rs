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
}

const FIELDS: [(&str, Piece); 5] = [
    ("start", Piece::Start),
    ("goal", Piece::Goal),
    ("distance", Piece::Distance),
    ("moves", Piece::Moves),
    ("n", Piece::Number),
];

/// The text of one case or one answer, without its last line break.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template(pub Vec<Piece>);

impl Template {
    /// Reads a template that may use the `allowed` fields. `{{` and `}}` are plain braces.
    pub(crate) fn parse(text: &str, allowed: &[Piece]) -> Result<Self, String> {
        let (mut pieces, mut rest) = (Vec::new(), text);
        while let Some(first) = rest.chars().next() {
            if first == '{' && !rest.starts_with("{{") {
                let (name, after) = rest[1..]
                    .split_once('}')
                    .ok_or("a `{` is never closed; write `{{` for a brace")?;
                let usable = || FIELDS.iter().filter(|(_, piece)| allowed.contains(piece));
                let (_, piece) = usable().find(|(known, _)| *known == name).ok_or_else(|| {
                    let names: Vec<_> = usable().map(|(name, _)| format!("`{{{name}}}`")).collect();
                    format!("`{{{name}}}` cannot be used here, only {}", names.join(", "))
                })?;
                pieces.push(piece.clone());
                rest = after;
                continue;
            }
            if first.is_control() && !"\n\t".contains(first) {
                return Err("the text holds a control character".into());
            }
            match pieces.last_mut() {
                Some(Piece::Text(text)) => text.push(first),
                _ => pieces.push(Piece::Text(first.into())),
            }
            let is_doubled = rest.starts_with("{{") || rest.starts_with("}}");
            rest = &rest[if is_doubled { 2 } else { first.len_utf8() }..];
        }
        Ok(Self(pieces))
    }

    /// How often a field is used.
    pub fn count(&self, field: &Piece) -> usize {
        self.0.iter().filter(|&piece| piece == field).count()
    }

    /// All of its plain text.
    pub fn literal(&self) -> String {
        self.0
            .iter()
            .filter_map(|it| if let Piece::Text(text) = it { Some(text.as_str()) } else { None })
            .collect()
    }
}
