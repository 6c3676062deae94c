//! Long lists of cases, held in a byte for each cell.
//!
//! A [`Case`] of its own takes some 80 bytes more, which for millions of small boards is nearly all.

use std::ops::Range;

use fewest_puzzle::{Board, Case, Tile};
use fewest_search::Solver;

/// What a case that is being solved and judged takes, besides its tiles.
const SOLVED_CASE_BYTES: u64 = 256;
/// The cases that are solved at once may take one part in this many of the memory.
const MEMORY_SHARE: u64 = 16;
/// The fewest and the most cases that are solved at once.
const MIN_AT_ONCE: u64 = 1 << 8;
const MAX_AT_ONCE: u64 = 1 << 16;

/// How many cases of a long list to solve at once. This must never decide a byte.
pub(crate) fn cases_at_once(solver: &Solver) -> usize {
    let per_case = SOLVED_CASE_BYTES + 4 * solver.puzzle().shape.cells() as u64;
    (solver.options().max_memory / MEMORY_SHARE / per_case).clamp(MIN_AT_ONCE, MAX_AT_ONCE) as usize
}

/// Cases of one puzzle, so either all or none of them give a goal.
#[derive(Clone, Default)]
pub(crate) struct CaseList {
    len: usize,
    /// The tiles of each case's board, end to end, and likewise of its goal.
    boards: Vec<Tile>,
    goals: Vec<Tile>,
}

impl CaseList {
    pub fn len(&self) -> usize {
        self.len
    }

    /// The tiles of a case's board, and of its goal if it has one.
    fn tiles(&self, index: usize) -> (&[Tile], Option<&[Tile]>) {
        let cells = self.boards.len() / self.len;
        let range = index * cells..(index + 1) * cells;
        (&self.boards[range.clone()], self.goals.get(range))
    }

    pub fn get(&self, index: usize) -> Case {
        let (board, goal) = self.tiles(index);
        Case { board: board.into(), goal: goal.map(Board::from) }
    }

    pub fn sorted_without_repeats(&self) -> Self {
        let mut indices: Vec<usize> = (0..self.len).collect();
        indices.sort_unstable_by_key(|&index| self.tiles(index));
        indices.dedup_by_key(|index| self.tiles(*index));
        indices.into_iter().map(|index| self.get(index)).collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = Case> {
        (0..self.len).map(|index| self.get(index))
    }

    /// The cases at those of `indices` that the list has, `size` at a time.
    pub fn batches(&self, indices: Range<usize>, size: usize) -> impl Iterator<Item = Vec<Case>> {
        let end = indices.end.min(self.len);
        let starts = (indices.start..end).step_by(size);
        starts
            .map(move |start| (start..end.min(start + size)).map(|index| self.get(index)).collect())
    }
}

impl Extend<Case> for CaseList {
    fn extend<I: IntoIterator<Item = Case>>(&mut self, cases: I) {
        for case in cases {
            self.len += 1;
            self.boards.extend_from_slice(&case.board);
            self.goals.extend_from_slice(case.goal.as_deref().unwrap_or_default());
        }
    }
}

impl FromIterator<Case> for CaseList {
    fn from_iter<I: IntoIterator<Item = Case>>(cases: I) -> Self {
        let mut list = Self::default();
        list.extend(cases);
        list
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cases_come_back_as_they_went_in() {
        for gives_goal in [false, true] {
            let board = |kind| Board(vec![Tile(kind), Tile(9)]);
            let case =
                |kind| Case { board: board(kind), goal: gives_goal.then(|| board(kind + 1)) };
            let cases: Vec<Case> = (0..5).map(case).collect();
            let list: CaseList = cases.iter().cloned().collect();
            assert_eq!(list.iter().collect::<Vec<_>>(), cases);
            let twice: CaseList = cases.iter().rev().chain(&cases).cloned().collect();
            assert_eq!(twice.sorted_without_repeats().iter().collect::<Vec<_>>(), cases);
            assert_eq!(list.batches(1..9, 3).collect::<Vec<_>>(), [&cases[1..4], &cases[4..]]);
        }
    }
}
