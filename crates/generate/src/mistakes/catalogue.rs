//! Which mistakes a definition invites.
//!
//! `gen` places boards to catch these, so a change here is a new version of the sampler.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use fewest_problem::{Rules, Sequences};
use fewest_puzzle::{Action, Cell, Ends, Move, MoveId, Puzzle};

use super::{Mistake, OtherPuzzle, Rule};

/// Of more moves or goals than this, an even spread is left out one at a time.
const MAX_LEFT_OUT: usize = 64;

type Moves = Vec<(Move, Option<MoveId>)>;

fn other(puzzle: &Puzzle, moves: Moves, reading: Option<Vec<usize>>) -> Rule {
    let (moves, printed_as) = moves.into_iter().unzip();
    let puzzle = Arc::new(Puzzle { moves, ..puzzle.clone() });
    Rule::Other(Box::new(OtherPuzzle { puzzle, printed_as, reading, solver: OnceLock::new() }))
}

pub(super) fn derive(rules: &Rules, deepest: Option<u32>) -> Vec<Mistake> {
    let (puzzle, output) = (&*rules.puzzle, &rules.output);
    let mut mistakes = Vec::new();
    let mut add = |name: &str, description: &str, rule| {
        mistakes.push(Mistake { name: name.to_owned(), description: description.to_owned(), rule });
    };
    let own: Moves = puzzle.moves.iter().cloned().zip((0..).map(|id| Some(MoveId(id)))).collect();
    let actions: HashSet<_> = puzzle.moves.iter().map(|it| &it.action).collect();
    let changed = |change: &dyn Fn(&Action) -> Action| -> Moves {
        own.iter()
            .map(|(each, id)| (Move { name: each.name.clone(), action: change(&each.action) }, *id))
            .collect()
    };

    let reversed = changed(&Action::inverse);
    let one_way = reversed.iter().filter(|(each, _)| !actions.contains(&each.action));
    let undoings: Moves = one_way
        .map(|(each, _)| (Move { name: format!("{}'", each.name), ..each.clone() }, None))
        .collect();
    let is_harmless = undoings.is_empty() && !output.has_moves();
    add(
        "moves reversed",
        "the puzzle with its moves reversed",
        if is_harmless { Rule::Harmless } else { other(puzzle, reversed, None) },
    );
    if !undoings.is_empty() {
        add(
            "moves taken both ways",
            "the puzzle in which one-way moves may also be undone",
            other(puzzle, [own.clone(), undoings].concat(), None),
        );
    }
    for index in (0..own.len()).step_by(own.len().div_ceil(MAX_LEFT_OUT)) {
        let (mut rest, name) = (own.clone(), &own[index].0.name);
        rest.remove(index);
        add(
            &format!("move left out: {name}"),
            &format!("the puzzle without the move `{name}`"),
            other(puzzle, rest, None),
        );
    }
    let crossing = changed(&|action| across_edges(action, puzzle.shape.columns));
    if crossing != own {
        add(
            "slide across a row's edge",
            "the puzzle in which the blank slides across a row's edge",
            other(puzzle, crossing, None),
        );
    }
    let (rows, columns) = (puzzle.shape.rows, puzzle.shape.columns);
    if rows > 1 && columns > 1 {
        let reading =
            (0..rows * columns).map(|cell| cell % columns * rows + cell / columns).collect();
        add(
            "board read transposed",
            "the board read transposed, column by column",
            other(puzzle, own.clone(), Some(reading)),
        );
    }
    if let goals @ [_, _, ..] = puzzle.origins() {
        for index in (0..goals.len()).step_by(goals.len().div_ceil(MAX_LEFT_OUT)) {
            let ends = Ends::Goals([&goals[..index], &goals[index + 1..]].concat());
            let rule = other(&Puzzle { ends, ..puzzle.clone() }, own.clone(), None);
            add(
                &format!("goal left out: {}", index + 1),
                &format!("the puzzle without its goal {}", puzzle.spell(&goals[index])),
                rule,
            );
        }
    }
    if output.has_moves() && output.moves == Sequences::First {
        let mut backwards = own.clone();
        for (place, id) in puzzle.moves_by_name().into_iter().rev().enumerate() {
            backwards[usize::from(id.0)].0.name = format!("{place:04}");
        }
        add(
            "valid but not first sequence",
            "a search that finds the last shortest sequence, not the first",
            other(puzzle, backwards, None),
        );
    }
    if let Some(most) = deepest.and_then(|it| it.checked_sub(1)) {
        add(
            &format!("search cut off at {most}"),
            &format!("a search cut off at {most} moves"),
            Rule::CutOff(most),
        );
    }
    if let Some(most) = output.max_distance.and_then(|it| it.checked_add(1)) {
        add(
            "search one move past the limit",
            &format!("a search that allows {most} moves"),
            Rule::Overshoot(most),
        );
    }
    add(
        "solved board mishandled",
        "a solution that mishandles only the solved board",
        Rule::Solved,
    );
    if output.unreachable.is_some() {
        add(
            "unsolvable board mishandled",
            "a solution that mishandles only boards with no solution",
            Rule::Unsolvable,
        );
    }
    mistakes
}

/// A slide as it comes out when cells are numbered in a line and only the ends are checked.
fn across_edges(action: &Action, columns: usize) -> Action {
    let Action::Slide { blank, target } = action else { return action.clone() };
    let mut offsets = target
        .iter()
        .enumerate()
        .filter_map(|(from, to)| Some(to.as_ref()?.index() as isize - from as isize));
    let Some(offset) = offsets.next().filter(|&first| offsets.all(|it| it == first) && columns > 1)
    else {
        return action.clone();
    };
    let moved =
        |from: usize| from.checked_add_signed(offset).filter(|&to| to < target.len()).map(Cell::at);
    Action::Slide { blank: *blank, target: (0..target.len()).map(moved).collect() }
}
