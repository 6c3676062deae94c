//! How many solutions algebra has to go through for a case, in a puzzle whose moves only add.
//!
//! This decides how such a puzzle is drawn, so it is worked out here from mathematical facts, and is
//! not asked of the search engine, which may come to need fewer.

use std::collections::HashSet;

use fewest_puzzle::{Action, Puzzle};
use fewest_search::{Argument, Reach};
use num_bigint::BigUint;

/// A puzzle with at most this many legal boards is drawn from its table, which tells more than algebra.
const MAX_TABLED_BOARDS: u64 = 1 << 25;
/// A larger one is drawn by algebra if its cosets have at most this many solutions.
const MAX_COSET_SIZE: u64 = 1 << 16;
/// With this many more moves than cells, a coset is surely too large.
const MAX_SPARE_MOVES: usize = 64;

/// The size of the puzzle's cosets, if `sampler` draws it by algebra.
pub(crate) fn size_if_summed(sampler: u32, puzzle: &Puzzle) -> Option<u64> {
    if sampler < 2 || puzzle.boards() <= MAX_TABLED_BOARDS.into() {
        return None;
    }
    size(puzzle).filter(|&size| size <= MAX_COSET_SIZE)
}

/// The number of ways to make each move fewer times than there are values, over the number of changes
/// that those make. A move counts as one with any that is the same, or that undoes it.
///
/// It is `None` if some move does not add, or if the number is huge.
pub(super) fn size(puzzle: &Puzzle) -> Option<u64> {
    let mut different: HashSet<&Action> = HashSet::new();
    for each_move in &puzzle.moves {
        let Action::Advance { steps, .. } = &each_move.action else { return None };
        if steps.iter().any(|&step| step != 0) && !different.contains(&each_move.action.inverse()) {
            different.insert(&each_move.action);
        }
    }
    if different.len() > puzzle.shape.cells() + MAX_SPARE_MOVES {
        return None;
    }
    let Argument::Linear { modulus, factors } = Reach::new(puzzle).argument()? else {
        // A puzzle with no moves has only the one way to make none.
        return Some(1);
    };
    let changes: BigUint = factors.into_iter().map(BigUint::from).product();
    u64::try_from(BigUint::from(modulus).pow(different.len() as u32) / changes).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{lights_out, rules};

    #[test]
    fn only_sampler_2_uses_algebra_and_only_past_the_size_of_a_table() {
        let size = |sampler, side| size_if_summed(sampler, &rules(&lights_out(side, "")).puzzle);
        assert_eq!(
            [size(2, 5), size(2, 6), size(2, 9), size(1, 6)],
            [None, Some(1), Some(256), None]
        );
    }

    #[test]
    fn a_move_and_its_undoing_count_as_one() {
        let size_with = |moves: &str| {
            let text = format!("goal = '0 0'\nvalues = ['0', '1', '2']\nmoves = {moves}");
            size(&rules(&format!("{text}\n[output]\nunreachable = '-1'")).puzzle)
        };
        assert_eq!(size_with("[{ advance = [0] }, { advance = [0, 0] }]"), Some(1));
        assert_eq!(size_with("[{ toggle = [[0, 0]] }, { advance = [0, 1] }]"), Some(3));
        assert_eq!(size_with("[{ advance = [0] }, { shift = 'rows', by = 1 }]"), None);
    }
}
