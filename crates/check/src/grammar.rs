//! Reading answers that spell out moves.
//!
//! A sequence may be empty, so here line breaks count: an answer takes as many lines as its
//! template. Spaces may vary anywhere between words.

use std::collections::{HashMap, VecDeque};

use fewest_problem::{Piece, Rules, Template};
use fewest_puzzle::MoveId;

/// Room for the numbers that may follow a sequence.
const DIGITS: usize = 32;

/// What one answer says.
#[derive(Default)]
pub(crate) struct Claim<'a> {
    pub distance: Option<&'a [u8]>,
    pub moves: Vec<MoveId>,
    /// What stood where a move was expected.
    pub unknown: Option<&'a [u8]>,
}

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    /// Returns whether there were any.
    pub fn skip_spaces(&mut self) -> bool {
        let spaces =
            self.0.iter().take_while(|it| it.is_ascii_whitespace() && **it != b'\n').count();
        self.0 = &self.0[spaces..];
        spaces > 0
    }

    fn at_line_end(&self) -> bool {
        matches!(self.0, [] | [b'\n', ..])
    }

    /// Reads `text`. The end of the output stands for any number of line breaks.
    pub fn eat(&mut self, text: &str) -> bool {
        let mut after_space = false;
        for byte in text.bytes() {
            let matched = match byte {
                b' ' | b'\t' => self.skip_spaces() || after_space || self.at_line_end(),
                b'\n' => {
                    self.skip_spaces();
                    let ended = self.at_line_end();
                    self.0 = self.0.get(usize::from(ended)..).unwrap_or_default();
                    self.skip_spaces();
                    ended
                }
                _ => self.0.strip_prefix(&[byte]).inspect(|rest| self.0 = rest).is_some(),
            };
            if !matched {
                return false;
            }
            after_space = byte.is_ascii_whitespace();
        }
        true
    }

    fn take_while(&mut self, keep: impl Fn(u8) -> bool) -> &'a [u8] {
        let (taken, rest) = self.0.split_at(self.0.iter().take_while(|&&it| keep(it)).count());
        self.0 = rest;
        taken
    }
}

pub(crate) struct Grammar<'a> {
    names: HashMap<&'a [u8], MoveId>,
    longest: usize,
    separator: &'a str,
}

/// Reads pieces other than a sequence. `number` is the case's.
fn fields<'t>(
    pieces: &[Piece],
    number: usize,
    cursor: &mut Cursor<'t>,
    distance: &mut Option<&'t [u8]>,
) -> bool {
    pieces.iter().all(|piece| match piece {
        Piece::Text(text) => cursor.eat(text),
        Piece::Distance => {
            let digits = cursor.take_while(|it| it.is_ascii_digit());
            !digits.is_empty() && distance.replace(digits).is_none_or(|it| it == digits)
        }
        _ => cursor.eat(&number.to_string()),
    })
}

impl<'a> Grammar<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let moves = rules.puzzle.moves.iter().zip(0..);
        let names: HashMap<_, _> = moves.map(|(it, id)| (it.name.as_bytes(), MoveId(id))).collect();
        let longest = names.keys().map(|name| name.len()).max().unwrap_or(0);
        Self { names, longest, separator: &rules.output.separator }
    }

    /// Whether each move has a line of its own.
    pub fn goes_by_lines(&self) -> bool {
        self.separator.contains('\n')
    }

    fn name(&self, cursor: &mut Cursor) -> Option<MoveId> {
        let known = |length| Some((length, *self.names.get(&cursor.0[..length])?));
        let (length, id) = (1..=self.longest.min(cursor.0.len())).rev().find_map(known)?;
        cursor.0 = &cursor.0[length..];
        Some(id)
    }

    /// Reads one answer with its line break, and says whether it is whole. Its sequence is the
    /// longest, up to `most` moves, that leaves the rest to be read: that may begin like a move.
    pub fn answer<'t>(
        &self,
        template: &Template,
        number: usize,
        most: usize,
        cursor: &mut Cursor<'t>,
    ) -> (Claim<'t>, bool) {
        let (mut claim, pieces) =
            (Claim::default(), [&template.0[..], &[Piece::Text("\n".into())]].concat());
        let mut parts = pieces.split(|piece| *piece == Piece::Moves);
        let (head, tail) = (parts.next().unwrap_or_default(), parts.next());
        cursor.skip_spaces();
        let has_head = fields(head, number, cursor, &mut claim.distance);
        let Some(tail) = tail.filter(|_| has_head) else { return (claim, has_head) };

        let (mut ends, kept) = (VecDeque::from([*cursor]), template.literal().len() + DIGITS);
        while claim.moves.len() < most {
            let mut ahead = *cursor;
            let parted = claim.moves.is_empty() || ahead.eat(self.separator);
            let Some(id) = parted.then(|| self.name(&mut ahead)).flatten() else { break };
            claim.moves.push(id);
            *cursor = ahead;
            ends.truncate(kept);
            ends.push_front(ahead);
        }
        for (length, end) in (0..=claim.moves.len()).rev().zip(ends) {
            let mut finish = |pieces: &[Piece], mut rest: Cursor<'t>| {
                let mut distance = claim.distance;
                let is_whole = fields(pieces, number, &mut rest, &mut distance);
                if is_whole {
                    (claim.distance, *cursor) = (distance, rest);
                }
                is_whole
            };
            let is_whole = match &tail[0] {
                Piece::Text(text) if length == 0 => {
                    // An empty sequence between two spaces leaves only one to be read, and with a
                    // move a line, it need not leave an empty line.
                    let (mut end, text) = (end, text.trim_start_matches(' '));
                    end.skip_spaces();
                    let begins_line = head
                        .last()
                        .is_none_or(|it| matches!(it, Piece::Text(it) if it.ends_with('\n')));
                    let shorter =
                        text.strip_prefix('\n').filter(|_| begins_line && self.goes_by_lines());
                    [text].into_iter().chain(shorter).any(|text| {
                        let mut rest = end;
                        rest.eat(text) && finish(&tail[1..], rest)
                    })
                }
                _ => finish(tail, end),
            };
            if is_whole {
                claim.moves.truncate(length);
                return (claim, true);
            }
        }
        let mut rest = *cursor;
        if !fields(&tail[..1], number, &mut { rest }, &mut None) {
            if !rest.eat(self.separator) {
                rest = *cursor;
            }
            claim.unknown = Some(rest.take_while(|it| it != b'\n').trim_ascii());
        }
        (claim, false)
    }
}
