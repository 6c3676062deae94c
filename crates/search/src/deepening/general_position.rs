//! A board of any puzzle, with whichever bounds and pattern databases there are.

use fewest_puzzle::{Action, Tile};

use crate::bounds::{Aim, Tracker};
use crate::deepening::patterns::Patterns;
use crate::deepening::position::Position;

// Roughly how long each part of the work takes.
const TRY_NANOSECONDS: u64 = 2;
const COUNT_NANOSECONDS: u64 = 6;
const MOVE_NANOSECONDS: u64 = 22;
const LOOK_UP_NANOSECONDS: u64 = 45;

/// It asks the bounds first, since they can rule a move out without making it.
pub(super) struct GeneralPosition<'a> {
    actions: &'a [Action],
    tracker: Option<Tracker<'a>>,
    patterns: Option<&'a Patterns>,
    cells: usize,
    /// The boards along the current path, end to end, and room for one more.
    boards: Vec<Tile>,
    /// Where the current board begins in `boards`.
    current: usize,
    boards_made: u64,
    look_ups: u64,
}

impl<'a> GeneralPosition<'a> {
    pub fn new(
        actions: &'a [Action],
        aim: Option<&'a Aim<'a>>,
        patterns: Option<&'a Patterns>,
        start: &[Tile],
    ) -> Self {
        Self {
            actions,
            tracker: aim.map(|aim| Tracker::new(aim, start)),
            patterns,
            cells: start.len(),
            boards: start.repeat(2),
            current: 0,
            boards_made: 0,
            look_ups: 0,
        }
    }

    /// Makes a move that the bounds allow, unless it is impossible or the databases rule it out.
    fn make_move(&mut self, move_index: usize, max_estimate: u32) -> bool {
        self.boards_made += 1;
        let (before, after) =
            self.boards[self.current..][..2 * self.cells].split_at_mut(self.cells);
        if !self.actions[move_index].apply(before, after) {
            return false;
        }
        if let Some(patterns) = self.patterns
            && !patterns.allow(after, max_estimate, &mut self.look_ups)
        {
            return false;
        }
        self.current += self.cells;
        if self.boards.len() < self.current + 2 * self.cells {
            self.boards.resize(self.current + 2 * self.cells, Tile(0));
        }
        true
    }
}

impl Position for GeneralPosition<'_> {
    fn board(&self) -> &[Tile] {
        &self.boards[self.current..][..self.cells]
    }

    #[inline(always)]
    fn try_move(&mut self, move_index: usize, max_estimate: u32) -> bool {
        let board = &self.boards[self.current..][..self.cells];
        if let Some(tracker) = &mut self.tracker
            && !tracker.try_move(board, move_index, max_estimate)
        {
            return false;
        }
        let is_made = self.make_move(move_index, max_estimate);
        if !is_made && let Some(tracker) = &mut self.tracker {
            tracker.undo_move();
        }
        is_made
    }

    #[inline(always)]
    fn make_first_of(&mut self, moves: &[u16], max_estimate: u32) -> Option<usize> {
        let mut index = 0;
        loop {
            if let Some(tracker) = &mut self.tracker {
                let board = &self.boards[self.current..][..self.cells];
                index += tracker.count_hopeless(board, &moves[index..], max_estimate);
            }
            if self.try_move(usize::from(*moves.get(index)?), max_estimate) {
                return Some(index);
            }
            index += 1;
        }
    }

    fn undo_move(&mut self) {
        self.current -= self.cells;
        if let Some(tracker) = &mut self.tracker {
            tracker.undo_move();
        }
    }

    fn nanoseconds(&self, tried: u64, _made: u64) -> u64 {
        let counts = self.tracker.as_ref().map_or(0, Tracker::counts_updated);
        tried * TRY_NANOSECONDS
            + counts * COUNT_NANOSECONDS
            + self.boards_made * (MOVE_NANOSECONDS + self.cells as u64 / 2)
            + self.look_ups * LOOK_UP_NANOSECONDS
    }
}
