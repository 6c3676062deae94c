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
use crate::outcome::{Outcome, SearchLimits};

/// Why a layer was not finished.
enum Stop {
    /// The two searches met.
    Met,
    /// Together they hold too many boards.
    Full,
}

/// Finds the first shortest path from `start` to any of `goals`.
pub(crate) fn search(
    moves: &Moves,
    start: &Board,
    goals: &[Board],
    limits: SearchLimits,
    cancel: &Cancel,
) -> Result<Outcome, Cancelled> {
    if goals.contains(start) {
        return Ok(Outcome::Found(Vec::new()));
    }
    let mut from_start = BoardSet::new(std::slice::from_ref(start));
    let mut from_goals = BoardSet::new(goals);
    loop {
        let searched = from_start.depth() + from_goals.depth();
        let is_exhausted = from_start.frontier().is_empty() || from_goals.frontier().is_empty();
        if searched >= limits.horizon || is_exhausted {
            return Ok(Outcome::NoPath);
        }
        let (growing, other, actions) =
            if from_start.frontier().len() <= from_goals.frontier().len() {
                (&mut from_start, &from_goals, &moves.forward)
            } else {
                (&mut from_goals, &from_start, &moves.backward)
            };
        let growth = growing.add_layer(actions, cancel, |board, held| {
            if other.index_of(board).is_some() {
                ControlFlow::Break(Stop::Met)
            } else if (held + other.len()) as u64 > limits.max_boards {
                ControlFlow::Break(Stop::Full)
            } else {
                ControlFlow::Continue(())
            }
        })?;
        match growth {
            ControlFlow::Break(Stop::Met) => {
                return Ok(Outcome::Found(join(moves, &from_start, &from_goals, cancel)?));
            }
            ControlFlow::Break(Stop::Full) => return Ok(Outcome::GaveUp { searched }),
            ControlFlow::Continue(()) => {}
        }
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

    /// Searches a stack of four pancakes that needs four flips.
    fn search_pancakes(
        horizon: u32,
        max_boards: u64,
        cancel: &Cancel,
    ) -> Result<Outcome, Cancelled> {
        let puzzle = examples::pancakes(4);
        let limits = SearchLimits { horizon, max_boards };
        search(&Moves::new(&puzzle), &board_of(&[1, 3, 0, 2]), puzzle.origins(), limits, cancel)
    }

    #[test]
    fn the_horizon_is_the_longest_path_that_counts() {
        let cancel = Cancel::new();
        assert_eq!(search_pancakes(4, 100, &cancel), Ok(Outcome::Found(vec![0, 2, 1, 0])));
        assert_eq!(search_pancakes(3, 100, &cancel), Ok(Outcome::NoPath));
    }

    #[test]
    fn a_full_search_says_how_far_it_looked() {
        assert_eq!(search_pancakes(4, 8, &Cancel::new()), Ok(Outcome::GaveUp { searched: 2 }));
    }

    #[test]
    fn a_cancelled_search_has_no_outcome() {
        let cancel = Cancel::new();
        cancel.request();
        assert_eq!(search_pancakes(4, 100, &cancel), Err(Cancelled));
    }
}
