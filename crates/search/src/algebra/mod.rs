//! Solving puzzles whose moves only add to cells, such as Lights Out, without a search.
//!
//! The order of such moves does not matter, so a solution is just how often each is made. That is a
//! system of linear equations modulo the number of values. Elimination finds one solution, and the
//! *kernel*: the combinations of moves that change nothing. All solutions together are that one plus
//! the kernel, which is called a *coset*, and [`coset`] goes through it for the lightest.
//!
//! Lights Out on 5 x 5 has 2^25 boards, but a kernel of only 4.

mod coset;
mod dials;

use fewest_puzzle::{Action, Board, Tile};
use fewest_task::{Cancel, Cancelled};

use crate::elimination::{Modulus, Pivot, Row};
use crate::moves::Path;
use coset::Lightest;
use dials::{Dial, dials_of};

/// With this many more dials than cells, the kernel is too large to be worth working out.
const MAX_SPARE_DIALS: usize = 64;
// Roughly how long one case and one solution of its coset take, besides the arithmetic on their rows.
const CASE_NANOSECONDS: u64 = 200;
const SOLUTION_NANOSECONDS: u64 = 60;

/// The equations of one puzzle, after elimination.
pub(crate) struct Equations {
    modulus: Modulus,
    cells: usize,
    dials: Vec<Dial>,
    /// Each row is a change of the board, followed by the turns of each dial that make it.
    changes: Vec<Pivot>,
    /// Each row is the turns of each dial, which together change nothing.
    kernel: Vec<Pivot>,
}

impl Equations {
    /// Returns `None` if some move does not add, or if the moves are far more than the cells.
    pub fn new(actions: &[Action]) -> Option<Self> {
        let Action::Advance { steps, kinds } = actions.first()? else { return None };
        let (cells, modulus) = (steps.len(), Modulus::new(*kinds));
        let dials = dials_of(actions, modulus, cells + MAX_SPARE_DIALS)?;

        let mut rows: Vec<Row> = Vec::new();
        for (index, dial) in dials.iter().enumerate() {
            let mut row = dial.vector().to_vec();
            row.resize(cells + dials.len(), 0);
            row[cells + index] = 1;
            rows.push(row);
        }
        let changes = (0..cells).filter_map(|cell| modulus.clear_column(&mut rows, cell)).collect();
        for row in &mut rows {
            row.drain(..cells);
        }
        let kernel =
            (0..dials.len()).filter_map(|dial| modulus.clear_column(&mut rows, dial)).collect();
        Some(Self { modulus, cells, dials, changes, kernel })
    }

    /// Roughly how long it takes at most to solve one case for one goal.
    pub fn nanoseconds_per_case(&self) -> u64 {
        let sizes = self.kernel.iter().map(|pivot| (self.modulus.value() / pivot.entry()) as u64);
        let coset_size = sizes.fold(1, u64::saturating_mul);
        let substituting =
            CASE_NANOSECONDS + (self.changes.len() * (self.cells + self.dials.len()) / 16) as u64;
        coset_size
            .saturating_mul(SOLUTION_NANOSECONDS + self.dials.len() as u64 / 4)
            .saturating_add(substituting)
    }

    /// The first shortest path from `start` to any of `goals`, if one has at most `horizon` moves.
    pub fn solve(
        &self,
        start: &[Tile],
        goals: &[Board],
        horizon: u32,
        cancel: &Cancel,
    ) -> Result<Option<Path>, Cancelled> {
        let mut lightest = Lightest::new(&self.dials, &self.kernel, self.modulus, horizon);
        for goal in goals {
            if let Some(mut turns) = self.any_solution(start, goal) {
                lightest.go_through_coset(&mut turns, cancel)?;
            }
        }
        Ok(lightest.into_path())
    }

    /// Turns of each dial that lead from `start` to `goal`, if there are any.
    fn any_solution(&self, start: &[Tile], goal: &[Tile]) -> Option<Row> {
        // The row is how far the board is past the goal, and then the turns that have been made.
        let mut row: Row = bytemuck::cast_slice(start).to_vec();
        self.modulus.subtract_multiple(&mut row, bytemuck::cast_slice(goal), 1);
        row.resize(self.cells + self.dials.len(), 0);
        for pivot in &self.changes {
            let excess = usize::from(row[pivot.column]);
            let times = if pivot.entry() == 1 { excess } else { excess / pivot.entry() };
            self.modulus.subtract_multiple(&mut row, &pivot.row, times);
        }
        let is_at_goal = row[..self.cells].iter().all(|&excess| excess == 0);
        is_at_goal.then(|| row.split_off(self.cells))
    }
}

#[cfg(test)]
mod tests {
    use fewest_puzzle::{Family, Move, Shape, TileSet};
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::examples::{self, board_of};
    use crate::moves::Moves;

    #[test]
    fn the_kernels_of_lights_out_have_their_known_ranks() {
        for (side, rank) in [(3, 0), (4, 4), (5, 2), (9, 8), (11, 6), (16, 8)] {
            let moves = Moves::new(&examples::lights_out(side, side));
            assert_eq!(Equations::new(&moves.forward).unwrap().kernel.len(), rank, "{side}");
        }
    }

    #[test]
    fn a_wheel_that_turns_both_ways_adds_nothing_to_the_kernel() {
        let up_and_down = |cell| [Family::Advance(vec![cell]), Family::Advance(vec![cell; 9])];
        let families: Vec<Family> = (0..3).flat_map(up_and_down).collect();
        let lock = examples::puzzle_of(Shape { rows: 1, columns: 3 }, TileSet::Free(10), &families);
        let equations = Equations::new(&Moves::new(&lock).forward).unwrap();
        assert!(equations.kernel.is_empty());

        let solve = |horizon| {
            equations.solve(&board_of(&[8, 5, 1]), lock.origins(), horizon, &Cancel::new()).unwrap()
        };
        assert_eq!(solve(8).map(|path| path.len()), Some(2 + 5 + 1));
        assert_eq!(solve(7), None);
    }

    #[test]
    fn algebra_finds_the_same_paths_as_a_plain_search() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..400 {
            let (kinds, cells) =
                ([2, 3, 4, 6, 8, 9, 12][random.random_range(0..7)], random.random_range(1..=3));
            let move_count = random.random_range(1..=5);
            let mut board =
                || -> Board { (0..cells).map(|_| Tile(random.random_range(0..kinds))).collect() };
            let goals = [board(), board()];
            let mut puzzle = examples::puzzle_of(
                Shape { rows: 1, columns: cells },
                TileSet::Free(kinds.into()),
                &[],
            );
            for name in 0..move_count {
                let steps = board().iter().map(|tile| tile.0).collect();
                puzzle.moves.push(Move {
                    name: name.to_string(),
                    action: Action::Advance { steps, kinds: kinds.into() },
                });
            }
            let moves = Moves::new(&puzzle);
            let equations = Equations::new(&moves.forward).unwrap();
            for goals in [&goals[..1], &goals[..]] {
                let distances = examples::distances_to(goals, &moves);
                for start in (0..8).map(|_| board()) {
                    let is_at = |board: &[Tile], distance| {
                        distances.get(&Board::from(board)) == Some(&distance)
                    };
                    let expected = distances
                        .get(&start)
                        .map(|&distance| moves.first_path(&start, distance, is_at));
                    let solve =
                        |horizon| equations.solve(&start, goals, horizon, &Cancel::new()).unwrap();
                    assert_eq!(solve(u32::MAX), expected, "{puzzle:?} {start:?} {goals:?}");
                    assert_eq!(solve(3), expected.filter(|path| path.len() <= 3));
                }
            }
        }
    }

    #[test]
    fn moves_that_rearrange_have_no_equations() {
        assert!(Equations::new(&Moves::new(&examples::pancakes(3)).forward).is_none());
    }

    #[test]
    fn cancelling_stops_the_walk_through_a_coset() {
        let puzzle = examples::lights_out(4, 4);
        let equations = Equations::new(&Moves::new(&puzzle).forward).unwrap();
        let cancel = Cancel::new();
        cancel.request();
        let goals = puzzle.origins();
        assert_eq!(equations.solve(&goals[0], goals, 9, &cancel), Err(Cancelled));
    }
}
