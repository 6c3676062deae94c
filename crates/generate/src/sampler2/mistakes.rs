//! The mistakes that sampler 2 knows.

use std::collections::BTreeMap;

use fewest_problem::Rules;
use fewest_puzzle::{Action, Move, Puzzle, Shape};

use crate::sampler1::mistakes::{self, Mistake};
use crate::sampler2::cosets;

/// Where cases are drawn by algebra, a mistaken puzzle with larger cosets than this is not tried.
const MAX_MISTAKEN_COSET_SIZE: u64 = 1 << 12;

/// How far a cell is from the one that is pressed, in rows and in columns.
type Offset = (isize, isize);

/// The mistakes that the sampler of this version knows, for a problem whose answers have at most
/// `deepest_answer` moves.
pub(crate) fn likely_mistakes(
    sampler: u32,
    rules: &Rules,
    deepest_answer: Option<u32>,
) -> Vec<Mistake> {
    let mut mistakes = mistakes::likely_mistakes(rules, deepest_answer);
    let moves = toggles_across_edges(&rules.puzzle.moves, rules.puzzle.shape);
    if sampler >= 2 && moves != rules.puzzle.moves {
        let description = "the puzzle in which a toggle reaches across a row's edge";
        mistakes.push(Mistake::of_moves(
            "toggle across a row's edge",
            description,
            &rules.puzzle,
            moves,
        ));
    }
    if cosets::size_if_summed(sampler, &rules.puzzle).is_some() {
        let is_quick = |puzzle: &Puzzle| {
            cosets::size(puzzle).is_some_and(|size| size <= MAX_MISTAKEN_COSET_SIZE)
        };
        mistakes
            .retain(|mistake| mistake.wrong_puzzle().is_none_or(|wrong| is_quick(wrong.puzzle())));
    }
    mistakes
}

/// The moves as they come out if the cells are numbered in one line, and only the ends of that line
/// are checked. Moves that are not toggles stay as they are.
fn toggles_across_edges(moves: &[Move], shape: Shape) -> Vec<Move> {
    let (mut wrong, cells, mut first) = (moves.to_vec(), shape.cells(), 0);
    while first + cells <= moves.len() {
        let Some(pattern) = pattern_of(&moves[first..first + cells], shape) else {
            first += 1;
            continue;
        };
        for (pressed, toggle) in wrong[first..first + cells].iter_mut().enumerate() {
            let Action::Advance { steps, kinds } = &mut toggle.action else { continue };
            steps.fill(0);
            for (&(down, right), &step) in &pattern {
                let cell = pressed.checked_add_signed(down * shape.columns as isize + right);
                if let Some(sum) = cell.and_then(|cell| steps.get_mut(cell)) {
                    *sum = ((usize::from(*sum) + usize::from(step)) % *kinds) as u8;
                }
            }
        }
        first += cells;
    }
    wrong
}

/// What these moves add around the pressed cell, if there is one for each cell and all add the same
/// as far as the board reaches.
fn pattern_of(moves: &[Move], shape: Shape) -> Option<BTreeMap<Offset, u8>> {
    let place_of = |cell: usize| ((cell / shape.columns) as isize, (cell % shape.columns) as isize);
    let mut pattern = BTreeMap::new();
    for (pressed, toggle) in moves.iter().enumerate() {
        let Action::Advance { steps, .. } = &toggle.action else { return None };
        for (cell, &step) in steps.iter().enumerate() {
            let ((row, column), (from_row, from_column)) = (place_of(cell), place_of(pressed));
            if *pattern.entry((row - from_row, column - from_column)).or_insert(step) != step {
                return None;
            }
        }
    }
    Some(pattern)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::rules;

    const LIGHTS: &str = "goal = '0 0 0 / 0 0 0'\nvalues = ['0', '1']\n";

    fn wrong_toggles(moves: &str) -> Vec<String> {
        let puzzle =
            &rules(&format!("{LIGHTS}moves = {moves}\n[output]\nunreachable = '-1'")).puzzle;
        let spell = |toggle: Move| match toggle.action {
            Action::Advance { steps, .. } => steps.iter().map(u8::to_string).collect(),
            _ => String::new(),
        };
        toggles_across_edges(&puzzle.moves, puzzle.shape).into_iter().map(spell).collect()
    }

    #[test]
    fn a_toggle_at_the_end_of_a_row_reaches_into_the_next() {
        let toggles = wrong_toggles("[{ advance = [0, 5] }, { toggle = 'plus' }]");
        assert_eq!(toggles, ["100001", "110100", "111010", "011101", "101110", "010111", "001011"]);
    }

    #[test]
    fn only_sampler_2_knows_it_and_only_where_it_changes_a_move() {
        let count = |sampler, moves: &str| {
            likely_mistakes(
                sampler,
                &rules(&format!("{LIGHTS}moves = {moves}\n[output]\nunreachable = '-1'")),
                None,
            )
            .len()
        };
        assert_eq!(count(2, "[{ toggle = 'plus' }]"), count(1, "[{ toggle = 'plus' }]") + 1);
        let upright = "[{ toggle = [[0, 0], [1, 0]] }]";
        assert_eq!(count(2, upright), count(1, upright));
    }
}
