//! The `moves` list: each family's moves, with their inverses and their names.

use std::collections::HashSet;

use fewest_files::{Fault, Span, counted};
use fewest_puzzle::{MAX_MOVES, Move, Puzzle};

use crate::definition::family;
use crate::definition::raw::{self, Word};
use crate::definition::spanned::Spanned;

const MAX_NAME_BYTES: usize = 100;

/// Where a move comes from in the definition.
pub(super) struct MoveSource {
    /// Where its family is written.
    pub(super) span: Span,
    /// Whether the definition names it. If not, its name is only a description.
    pub(super) is_named: bool,
}

/// Adds the moves of all the `families` to a puzzle that has none, and gives the source of each.
pub(super) fn add_moves(
    puzzle: &mut Puzzle,
    families: &Spanned<Vec<Spanned<raw::Family>>>,
) -> Result<Vec<MoveSource>, Fault> {
    if families.is_empty() {
        return Err(families.fault("a puzzle needs at least one family of moves"));
    }
    let mut sources = Vec::new();
    let mut taken_names = HashSet::new();
    for table in families.iter() {
        let moves = moves_of(table, puzzle)?;
        if puzzle.moves.len() + moves.len() > MAX_MOVES {
            let message = format!("this makes more than {MAX_MOVES} moves, which is the limit");
            return Err(table.fault(message));
        }
        let is_named = table.name.is_some() || table.names.is_some();
        for Move { name, action } in moves {
            if is_named && taken_names.contains(&name) {
                return Err(table.fault(format!("two moves are named `{name}`")));
            }
            let name = claim_name(&name, &mut taken_names);
            puzzle.moves.push(Move { name, action });
            sources.push(MoveSource { span: table.span(), is_named });
        }
    }
    Ok(sources)
}

/// Takes the first of `NAME`, `NAME #2`, `NAME #3` and so on that is not yet `taken`.
fn claim_name(wanted: &str, taken: &mut HashSet<String>) -> String {
    let mut name = wanted.to_owned();
    let mut copy = 1;
    while !taken.insert(name.clone()) {
        copy += 1;
        name = format!("{wanted} #{copy}");
    }
    name
}

/// The moves of one family, followed by their inverses if it goes both ways.
fn moves_of(table: &Spanned<raw::Family>, puzzle: &Puzzle) -> Result<Vec<Move>, Fault> {
    let family = family::build(table, puzzle)?;
    let mut moves = family.lay(puzzle.shape, &puzzle.stock).map_err(|error| table.fault(error))?;
    let mut names = given_names(table, moves.len())?.into_iter();
    for (one_move, name) in moves.iter_mut().zip(&mut names) {
        one_move.name = name;
    }
    if goes_both_ways(table) {
        let inverses = inverses_of(&moves, names.as_slice());
        moves.extend(inverses);
    }
    Ok(moves)
}

fn goes_both_ways(table: &raw::Family) -> bool {
    table.both_ways == Some(true)
}

/// The names that the definition gives a family of `move_count` moves: none, or one for each move,
/// or one for each move and then one for each inverse.
fn given_names(table: &raw::Family, move_count: usize) -> Result<Vec<String>, Fault> {
    let (names, span) = match (&table.name, &table.names) {
        (None, None) => return Ok(Vec::new()),
        (Some(name), Some(_)) => return Err(name.fault("give `name` or `names`, not both")),
        (Some(name), None) => (vec![name.text()], name.span()),
        (None, Some(names)) => (names.iter().map(Word::text).collect(), names.span()),
    };
    let covers_inverses = goes_both_ways(table) && names.len() == 2 * move_count;
    if names.len() != move_count && !covers_inverses {
        let message = format!(
            "this family has {}, but {}",
            counted(move_count, "move"),
            counted(names.len(), "name")
        );
        return Err(Fault::new(span, message).help("give `names = [...]`, one for each move"));
    }
    if !names.iter().all(|name| is_move_name(name)) {
        let message = format!("a move's name is 1 to {MAX_NAME_BYTES} bytes, with no control code");
        return Err(Fault::new(span, message));
    }
    Ok(names)
}

fn is_move_name(name: &str) -> bool {
    !name.trim().is_empty() && name.len() <= MAX_NAME_BYTES && !name.contains(char::is_control)
}

/// The inverse of each move, with the given `names`. If there are none, the inverse of `A` is
/// called `A'`, and is left out if it does what one of the `moves` does.
fn inverses_of(moves: &[Move], names: &[String]) -> Vec<Move> {
    let existing: HashSet<_> = moves.iter().map(|one_move| &one_move.action).collect();
    let mut inverses = Vec::new();
    for (index, forward) in moves.iter().enumerate() {
        let action = forward.action.inverse();
        if let Some(name) = names.get(index) {
            inverses.push(Move { name: name.clone(), action });
        } else if !existing.contains(&action) {
            inverses.push(Move { name: format!("{}'", forward.name), action });
        }
    }
    inverses
}
