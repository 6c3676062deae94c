//! Going through all solutions of a case for the one with the fewest moves.
//!
//! The rows of the kernel begin at ever later dials. So once it is settled how often the first few
//! rows are added, the turns of the dials before the next row are settled too. If those alone take
//! more moves than the best solution so far, the other rows need not be tried.

use fewest_task::{Cancel, Cancelled};

use crate::algebra::dials::Dial;
use crate::elimination::{Modulus, Pivot};
use crate::moves::Path;

/// The best solution in the cosets that have been gone through.
pub(super) struct Lightest<'a> {
    dials: &'a [Dial],
    kernel: &'a [Pivot],
    modulus: Modulus,
    /// Whether each turn of each dial is one move, so that moves are counted by a quick sum.
    turns_are_moves: bool,
    /// A solution with more moves than this is of no use.
    max_moves: usize,
    best: Option<Path>,
}

impl<'a> Lightest<'a> {
    pub fn new(dials: &'a [Dial], kernel: &'a [Pivot], modulus: Modulus, horizon: u32) -> Self {
        let last_turn = modulus.value() - 1;
        let turns_are_moves =
            dials.iter().all(|dial| dial.path(last_turn as u8).len() == last_turn);
        Self { dials, kernel, modulus, turns_are_moves, max_moves: horizon as usize, best: None }
    }

    /// The first of the shortest paths that were found.
    pub fn into_path(self) -> Option<Path> {
        self.best
    }

    /// Tries the solution `turns`, and all that differ from it by the kernel.
    pub fn go_through_coset(&mut self, turns: &mut [u8], cancel: &Cancel) -> Result<(), Cancelled> {
        self.vary(turns, self.kernel, 0, 0, cancel)
    }

    /// Tries each multiple of each of `rows`. The first `settled` dials take `moves` moves.
    ///
    /// This leaves `turns` changed by some sum of `rows`, which is the same coset to the caller.
    fn vary(
        &mut self,
        turns: &mut [u8],
        rows: &[Pivot],
        settled: usize,
        moves: usize,
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let now_settled = rows.first().map_or(turns.len(), |pivot| pivot.column);
        let moves = moves + self.count_moves(settled, &turns[settled..now_settled]);
        if moves > self.max_moves {
            return Ok(());
        }
        let Some((pivot, later_rows)) = rows.split_first() else {
            self.keep_if_better(turns, moves);
            return Ok(());
        };
        cancel.check()?;
        for times in 0..self.modulus.value() / pivot.entry() {
            if times > 0 {
                self.modulus.add_multiple(
                    &mut turns[pivot.column..],
                    &pivot.row[pivot.column..],
                    1,
                );
            }
            self.vary(turns, later_rows, now_settled, moves, cancel)?;
        }
        Ok(())
    }

    /// The moves that it takes to make `turns` of the dials from `first_dial` on.
    fn count_moves(&self, first_dial: usize, turns: &[u8]) -> usize {
        if self.turns_are_moves {
            return turns.iter().map(|&turns| u32::from(turns)).sum::<u32>() as usize;
        }
        self.dials[first_dial..]
            .iter()
            .zip(turns)
            .map(|(dial, &turns)| dial.path(turns).len())
            .sum()
    }

    fn keep_if_better(&mut self, turns: &[u8], moves: usize) {
        let mut path = Vec::with_capacity(moves);
        for (dial, &turns) in self.dials.iter().zip(turns) {
            path.extend_from_slice(dial.path(turns));
        }
        // Moves may come in any order, and the sorted one is the first.
        path.sort_unstable();
        if self.best.as_ref().is_none_or(|best| (moves, &path) < (best.len(), best)) {
            self.max_moves = moves;
            self.best = Some(path);
        }
    }
}
