//! An English message with holes in it.

/// What may fill a hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Filler {
    /// `{name}`: any text, which is copied.
    Text,
    /// `{#name}`: a number, which is copied.
    Number,
    /// `{@name}`: a message, which is translated in its turn.
    Message,
}

#[derive(Debug)]
pub(crate) struct Hole<'a> {
    pub name: &'a str,
    pub filler: Filler,
    /// The words between it and the next hole, or the end.
    pub then: &'a str,
}

/// Words and holes in turn. A translation is one too, with the same holes in any order.
#[derive(Debug)]
pub(crate) struct Pattern<'a> {
    pub start: &'a str,
    pub holes: Vec<Hole<'a>>,
}

impl<'a> Pattern<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut pieces = text.split('{');
        let start = pieces.next().unwrap_or_default();
        let mut holes = Vec::new();
        for (name, then) in pieces.filter_map(|piece| piece.split_once('}')) {
            let filler = match name.chars().next() {
                Some('#') => Filler::Number,
                Some('@') => Filler::Message,
                _ => Filler::Text,
            };
            holes.push(Hole { name: name.trim_start_matches(['#', '@']), filler, then });
        }
        Self { start, holes }
    }

    /// What fills each hole, if `message` has this pattern. Each but the last takes as little as it can.
    pub fn fillings<'m>(&self, message: &'m str) -> Option<Vec<&'m str>> {
        let mut rest = message.strip_prefix(self.start)?;
        let mut fillings = Vec::new();
        for (position, hole) in self.holes.iter().enumerate() {
            let (filling, after) = if position + 1 == self.holes.len() {
                (rest.strip_suffix(hole.then)?, "")
            } else {
                rest.split_once(hole.then)?
            };
            if filling.is_empty() || (hole.filler == Filler::Number && !is_number(filling)) {
                return None;
            }
            fillings.push(filling);
            rest = after;
        }
        rest.is_empty().then_some(fillings)
    }
}

fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit() || b",.-".contains(&byte))
}
