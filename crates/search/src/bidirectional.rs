//! Breadth-first search from both ends of one case.
//!
//! One search goes forward from the start and one backward from the goals. The one with the
//! smaller frontier grows by a layer, until it finds a board that the other holds. Each then only
//! goes about half as deep as a single search would.

use std::ops::ControlFlow;

use fewest_puzzle::{Board, Tile};
use fewest_task::{Cancel, Cancelled};

use crate::board_set::BoardSet;
use crate::moves::{Moves, Path};
use crate::outcome::{Outcome, Outlook, Stride};

/// Sets of up to this many boards stay in a core's cache, where a move takes less time.
const CACHED_BOARDS: f64 = 100_000.0;
// Roughly how long it takes to make one move and look the board up, besides a share for each cell.
const CACHED_MOVE_NANOSECONDS: f64 = 25.0;
const UNCACHED_MOVE_NANOSECONDS: f64 = 80.0;
const NANOSECONDS_PER_CELL: f64 = 0.5;
/// Roughly how long it takes to begin a layer.
const LAYER_NANOSECONDS: f64 = 200.0;

/// Why a layer was not finished.
enum Stop {
    /// The two searches met.
    Met,
    /// Together they hold too many boards.
    Full,
}

/// The search for one case, which goes on a stride at a time.
pub(crate) struct Bidirectional {
    from_start: BoardSet,
    from_goals: BoardSet,
    move_count: usize,
    /// How many times as large as the one before the last new layer was.
    growth: f64,
}

impl Bidirectional {
    /// `start` must not be one of `goals`.
    pub fn new(moves: &Moves, start: &Board, goals: &[Board]) -> Self {
        Self {
            from_start: BoardSet::new(std::slice::from_ref(start)),
            from_goals: BoardSet::new(goals),
            move_count: moves.forward.len(),
            growth: moves.forward.len() as f64,
        }
    }

    /// No path is shorter than this.
    pub fn least_length(&self) -> u32 {
        self.from_start.depth() + self.from_goals.depth() + 1
    }

    /// How many times as many boards each move leads to, as far as the search has seen.
    pub fn growth(&self) -> f64 {
        self.growth
    }

    fn boards(&self) -> usize {
        self.from_start.len() + self.from_goals.len()
    }

    /// Whether the side from the start grows next, as it has the smaller frontier.
    fn grows_from_start(&self) -> bool {
        self.from_start.frontier().len() <= self.from_goals.frontier().len()
    }

    fn growing(&self) -> &BoardSet {
        if self.grows_from_start() { &self.from_start } else { &self.from_goals }
    }

    /// About how many boards it holds when the layer in hand is finished.
    pub fn boards_after_layer(&self) -> u64 {
        (self.boards() as f64 + self.growing().unexpanded().len() as f64 * self.growth) as u64
    }

    /// Roughly how long it takes to make every move on one board, while about `held` are held.
    fn nanoseconds_per_board(&self, held: f64) -> f64 {
        let per_move =
            if held < CACHED_BOARDS { CACHED_MOVE_NANOSECONDS } else { UNCACHED_MOVE_NANOSECONDS };
        (per_move + NANOSECONDS_PER_CELL * self.from_start.get(0).len() as f64)
            * self.move_count as f64
    }

    /// What it would take to tell whether there is a path of `length`, if the layers go on growing
    /// as they have. That is endless if they would pass `max_boards` before the last begins.
    pub fn outlook(&self, length: u32, max_boards: u64) -> Outlook {
        let frontier = self.growing().frontier().len() as f64;
        let done = frontier - self.growing().unexpanded().len() as f64;
        // The sides take turns, so the smaller frontier grows only at every other layer.
        let to_expand = |layers| frontier * Outlook::series(self.growth.sqrt(), layers) - done;
        let held_after = |layers| self.boards() as f64 + self.growth * to_expand(layers);
        let nanoseconds = |layers: u32| {
            let expanding = to_expand(layers) * self.nanoseconds_per_board(held_after(layers));
            (expanding + f64::from(layers) * LAYER_NANOSECONDS) as u64
        };
        let layers = length + 1 - self.least_length();
        let fits = layers == 1 || held_after(layers - 1) <= max_boards as f64;
        Outlook {
            next_length: nanoseconds(1),
            to_length: if fits { nanoseconds(layers) } else { u64::MAX },
        }
    }

    /// Goes on with the layer in hand, until that is finished or for about `nanoseconds`, holding at
    /// most `max_boards` boards. It must not be called again after any outcome but [`Outcome::Open`].
    pub fn grow(
        &mut self,
        moves: &Moves,
        nanoseconds: u64,
        max_boards: u64,
        cancel: &Cancel,
    ) -> Result<Stride, Cancelled> {
        let per_board = self.nanoseconds_per_board(self.boards() as f64);
        let (growing, other, actions) = if self.grows_from_start() {
            (&mut self.from_start, &self.from_goals, &moves.forward)
        } else {
            (&mut self.from_goals, &self.from_start, &moves.backward)
        };
        let frontier = growing.frontier();
        let expanded =
            growing.unexpanded().len().min(((nanoseconds as f64 / per_board) as usize).max(1));
        let stop = growing.extend_layer(actions, expanded, cancel, |board, held| {
            if other.index_of(board).is_some() {
                ControlFlow::Break(Stop::Met)
            } else if (held + other.len()) as u64 > max_boards {
                ControlFlow::Break(Stop::Full)
            } else {
                ControlFlow::Continue(())
            }
        })?;
        let new_frontier = growing.frontier();
        if new_frontier != frontier {
            self.growth = new_frontier.len() as f64 / frontier.len() as f64;
        }
        let outcome = match stop {
            ControlFlow::Break(Stop::Met) => {
                Outcome::Found(join(moves, &self.from_start, &self.from_goals, cancel)?)
            }
            ControlFlow::Break(Stop::Full) => Outcome::Full,
            ControlFlow::Continue(()) if new_frontier.is_empty() => Outcome::NoPath,
            ControlFlow::Continue(()) => Outcome::Open,
        };
        Ok(Stride {
            outcome,
            nanoseconds: (expanded as f64 * per_board + LAYER_NANOSECONDS) as u64,
        })
    }
}

/// The first shortest path, given two searches whose frontiers are one move apart.
///
/// The boards of a forward layer are in the order of their first paths. So the first path overall
/// runs through the earliest board of the forward frontier that has a move to the other frontier.
fn join(
    moves: &Moves,
    from_start: &BoardSet,
    from_goals: &BoardSet,
    cancel: &Cancel,
) -> Result<Path, Cancelled> {
    let is_at_distance = |board: &[Tile], distance| from_goals.depth_of(board) == Some(distance);
    let mut next = from_start.get(0).to_vec();
    for index in from_start.frontier() {
        cancel.check()?;
        let board = from_start.get(index);
        let touches_other_frontier = moves.forward.iter().any(|action| {
            action.apply(board, &mut next) && is_at_distance(&next, from_goals.depth())
        });
        if touches_other_frontier {
            let mut path = first_path_to(moves, from_start, index);
            path.extend(moves.first_path(board, from_goals.depth() + 1, is_at_distance));
            return Ok(path);
        }
    }
    unreachable!("the searches met, so their frontiers are one move apart")
}

/// A board from which one move leads to another. The least is the one that discovered the other.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Predecessor {
    board_index: usize,
    move_index: usize,
}

/// The first shortest path from the start to the board at `index`, traced backwards.
fn first_path_to(moves: &Moves, from_start: &BoardSet, mut index: usize) -> Path {
    let mut path = Vec::new();
    while index > 0 {
        let board = from_start.get(index);
        let predecessors = moves.backward.iter().enumerate().filter_map(|(move_index, undo)| {
            let board_index = from_start.index_of(&undo.applied(board)?)?;
            Some(Predecessor { board_index, move_index })
        });
        let parent = predecessors.min().expect("every board but the start has a predecessor");
        path.push(parent.move_index);
        index = parent.board_index;
    }
    path.reverse();
    path
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::examples::{self, board_of};

    /// Searches a stack of four pancakes that needs four flips. Gives the outcome, and the length that
    /// was being looked for.
    fn search_pancakes(max_boards: u64, cancel: &Cancel) -> Result<(Outcome, u32), Cancelled> {
        let puzzle = examples::pancakes(4);
        let moves = Moves::new(&puzzle);
        let mut search = Bidirectional::new(&moves, &board_of(&[1, 3, 0, 2]), puzzle.origins());
        loop {
            let outcome = search.grow(&moves, 0, max_boards, cancel)?.outcome;
            if outcome != Outcome::Open {
                return Ok((outcome, search.least_length()));
            }
        }
    }

    #[test]
    fn the_searches_meet_on_the_first_shortest_path() {
        assert_eq!(search_pancakes(100, &Cancel::new()), Ok((Outcome::Found(vec![0, 2, 1, 0]), 4)));
    }

    #[test]
    fn a_full_search_says_how_far_it_looked() {
        assert_eq!(search_pancakes(8, &Cancel::new()), Ok((Outcome::Full, 3)));
    }

    #[test]
    fn a_cancelled_search_has_no_outcome() {
        let cancel = Cancel::new();
        cancel.request();
        assert_eq!(search_pancakes(100, &cancel), Err(Cancelled));
    }

    #[test]
    fn a_length_that_memory_cannot_reach_takes_for_ever() {
        let puzzle = examples::pancakes(10);
        let start = board_of(&[3, 7, 1, 5, 9, 0, 4, 8, 2, 6]);
        let search = Bidirectional::new(&Moves::new(&puzzle), &start, puzzle.origins());
        let [near, far] = [2, 9].map(|length| search.outlook(length, 1000));
        assert!(near.next_length < near.to_length && near.to_length < u64::MAX);
        assert_eq!(far.to_length, u64::MAX);
    }
}
