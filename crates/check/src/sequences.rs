//! Checking answers that spell out moves, by making the moves.
//!
//! A sequence may be empty, so here line breaks count: an answer takes as many lines as its
//! template. Spaces may vary anywhere between words.

use std::collections::HashMap;

use fewest_problem::{Piece, Sequences, Template};
use fewest_puzzle::{Board, MoveId};
use fewest_search::Route;

use crate::reference::too_few;
use crate::tokens::{quoted, spelled_differently, words};
use crate::{Reference, Rejection, Solved};

/// What one answer says.
#[derive(Default)]
struct Claim<'a> {
    distance: Option<&'a [u8]>,
    moves: Vec<MoveId>,
    /// What stood where a move was expected.
    unknown: Option<&'a [u8]>,
}

#[derive(Clone, Copy)]
struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    /// Returns whether there were any.
    fn skip_spaces(&mut self) -> bool {
        let spaces =
            self.0.iter().take_while(|it| it.is_ascii_whitespace() && **it != b'\n').count();
        self.0 = &self.0[spaces..];
        spaces > 0
    }

    fn at_line_end(&self) -> bool {
        matches!(self.0, [] | [b'\n', ..])
    }

    /// Reads `text`. The end of the output stands for any number of line breaks.
    fn eat(&mut self, text: &str) -> bool {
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

struct Grammar<'a> {
    names: HashMap<&'a [u8], MoveId>,
    longest: usize,
    separator: &'a str,
}

impl Grammar<'_> {
    fn name(&self, cursor: &mut Cursor) -> Option<MoveId> {
        let known = |length| Some((length, *self.names.get(&cursor.0[..length])?));
        let (length, id) = (1..=self.longest.min(cursor.0.len())).rev().find_map(known)?;
        cursor.0 = &cursor.0[length..];
        Some(id)
    }

    /// Reads moves for as long as there are any, or `most` of them.
    fn sequence(&self, cursor: &mut Cursor, most: usize) -> Vec<MoveId> {
        let mut moves = Vec::new();
        while moves.len() < most {
            let mut ahead = *cursor;
            let parted = moves.is_empty() || ahead.eat(self.separator);
            let Some(id) = parted.then(|| self.name(&mut ahead)).flatten() else { break };
            moves.push(id);
            *cursor = ahead;
        }
        moves
    }

    /// Reads one answer, with its line break. `most` bounds a sequence that has a move a line.
    fn answer<'t>(
        &self,
        template: &Template,
        number: usize,
        most: usize,
        cursor: &mut Cursor<'t>,
    ) -> (Claim<'t>, bool) {
        let mut claim = Claim::default();
        let (line_end, mut after_moves) = (Piece::Text("\n".into()), false);
        cursor.skip_spaces();
        for piece in template.0.iter().chain([&line_end]) {
            let before = *cursor;
            let matched = match piece {
                // An empty sequence between two spaces leaves only one to be read.
                Piece::Text(text) if after_moves && claim.moves.is_empty() => {
                    cursor.skip_spaces();
                    cursor.eat(text.trim_start_matches(' '))
                }
                Piece::Text(text) => cursor.eat(text),
                Piece::Distance => {
                    let digits = cursor.take_while(|it| it.is_ascii_digit());
                    !digits.is_empty()
                        && claim.distance.replace(digits).is_none_or(|it| it == digits)
                }
                Piece::Moves => {
                    claim.moves = self.sequence(cursor, most);
                    true
                }
                _ => cursor.eat(&number.to_string()),
            };
            if !matched {
                let mut rest = before;
                if !rest.eat(self.separator) {
                    rest = before;
                }
                claim.unknown = after_moves.then(|| rest.take_while(|it| it != b'\n').trim_ascii());
                return (claim, false);
            }
            after_moves = *piece == Piece::Moves;
        }
        (claim, true)
    }
}

pub(crate) fn check(
    reference: &Reference,
    solved: &Solved,
    output: &[u8],
) -> Result<(), Rejection> {
    let (puzzle, format) = (&reference.rules.puzzle, &reference.rules.output);
    let names: HashMap<_, _> =
        (puzzle.moves.iter().zip(0..)).map(|(it, id)| (it.name.as_bytes(), MoveId(id))).collect();
    let longest = names.keys().map(|name| name.len()).max().unwrap_or(0);
    let grammar = Grammar { names, longest, separator: &format.separator };
    let (mut cursor, mut expected) = (Cursor(output), String::new());
    for (index, route) in solved.routes.iter().enumerate() {
        let start = cursor;
        expected.clear();
        reference.write_answer(&mut expected, solved, index);
        cursor.skip_spaces();
        if cursor.eat(expected.trim_start_matches(' ')) {
            continue;
        }
        cursor = start;
        let counted = format.separator.contains('\n') && index + 1 < solved.routes.len();
        let most = route.as_ref().filter(|_| counted).map_or(usize::MAX, |it| it.distance as usize);
        let (claim, is_whole) = grammar.answer(&format.case, index + 1, most, &mut cursor);
        let lines = expected.matches('\n').count();
        let got_end = start.0.split_inclusive(|&it| it == b'\n').take(lines).map(<[u8]>::len).sum();
        let got = &start.0[..got_end];
        let differs = |remark: &str| {
            format!("you printed {}, the answer is {}{remark}", quoted(got), quoted(&expected))
        };
        let right = || words(expected.as_bytes());
        let is_misspelled = words(got).count() == right().count()
            && words(got).zip(right()).all(|(got, right)| spelled_differently(got, right));
        let gave_up = format
            .unreachable
            .as_ref()
            .is_some_and(|it| grammar.answer(it, index + 1, 0, &mut { start }).1);
        let objection = match route {
            Some(route) if is_whole && !gave_up => {
                let Some(objection) = replay(reference, solved, index, route, &claim) else {
                    continue;
                };
                objection
            }
            _ => String::new(),
        };
        let message = match (route, claim.unknown) {
            _ if start.0.trim_ascii().is_empty() => too_few(solved, index),
            _ if is_misspelled && !is_whole => differs("; only the spelling differs"),
            _ if !objection.is_empty() => objection,
            (Some(_), _) if gave_up => differs("; it can be solved"),
            (Some(_), Some(unknown @ [_, ..])) => {
                let known = fewest_files::excerpt(
                    puzzle.moves.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(" "),
                    60,
                );
                format!(
                    "move {} cannot be read at {}: the moves are {known}, {}",
                    claim.moves.len() + 1,
                    quoted(unknown),
                    parting(&format.separator)
                )
            }
            _ => differs(""),
        };
        let mut rejection = reference.rejection(solved, index, got, message);
        if let Some(case) = rejection.case.as_mut().filter(|_| is_whole && !gave_up) {
            case.attempt = claim.moves;
        }
        return Err(rejection);
    }
    words(cursor.0).next().map_or(Ok(()), |extra| Err(reference.too_much(solved, extra)))
}

fn parting(separator: &str) -> String {
    match separator {
        "" => "with nothing between them".into(),
        " " => "with a space between them".into(),
        "\n" => "each on a line".into(),
        _ => format!("with `{}` between them", fewest_files::excerpt(separator, 20)),
    }
}

/// What is wrong with a claim that has the right form, if anything.
fn replay(
    reference: &Reference,
    solved: &Solved,
    index: usize,
    route: &Route,
    claim: &Claim,
) -> Option<String> {
    let (rules, case) = (&reference.rules, &solved.cases[index]);
    let (puzzle, fewest, made) = (&rules.puzzle, route.distance as usize, claim.moves.len());
    if let Some(distance) = claim.distance.filter(|it| *it != fewest.to_string().as_bytes()) {
        let spelling = spelled_differently(distance, fewest.to_string().as_bytes());
        let remark = if spelling { "; only the spelling differs" } else { "" };
        return Some(format!(
            "you printed the distance {}, the answer is {fewest}{remark}",
            quoted(distance)
        ));
    }
    let mut board: Board = puzzle.start(case).clone();
    let mut next = board.clone();
    for (step, &id) in claim.moves.iter().enumerate() {
        if !puzzle.get(id).action.apply(&board, &mut next) {
            let (name, at) = (&puzzle.get(id).name, puzzle.spell(&board));
            return Some(format!(
                "move {} (`{name}`) is illegal: on {at} the blank would leave the board",
                step + 1
            ));
        }
        std::mem::swap(&mut board, &mut next);
    }
    let best = || quoted(rules.write_moves(&route.moves));
    if !puzzle.goals(case).contains(&board) {
        Some(format!("your {made} moves end at {}, which is not the goal", puzzle.spell(&board)))
    } else if made > fewest && rules.output.moves != Sequences::Any {
        Some(format!(
            "your {made} moves reach the goal, but a shorter sequence exists: {} has {fewest}",
            best()
        ))
    } else if claim.moves != route.moves && rules.output.moves == Sequences::First {
        Some(format!(
            "your sequence is a shortest one, but not the first in order: {} comes before it",
            best()
        ))
    } else {
        None
    }
}
