//! The IDA* search itself.

use fewest_puzzle::Board;
use fewest_task::{Cancel, Cancelled};

use crate::deepening::position::{Position, UNSOLVABLE};
use crate::deepening::successors::Successors;
use crate::moves::Path;
use crate::outcome::{Outcome, SearchLimits};

/// Longer than any path that a search could find, and short enough for a thread's stack.
const MAX_PATH_LENGTH: u32 = 2000;
/// The cancel flag is read once for this many boards.
const BOARDS_PER_CANCEL_CHECK: u64 = 256;

/// Finds the first shortest path from `start` to any of `goals`.
pub(super) fn search(
    start: impl Position,
    goals: &[Board],
    successors: &Successors,
    limits: SearchLimits,
    cancel: &Cancel,
) -> Result<Outcome, Cancelled> {
    let lengths = start.estimate()..=limits.horizon.min(UNSOLVABLE - 1);
    let mut search = DepthFirstSearch {
        position: start,
        goals,
        successors,
        boards_left: limits.max_boards,
        cancel,
        reversed_path: Vec::new(),
    };
    for length in lengths {
        let gave_up = Outcome::GaveUp { searched: length.saturating_sub(1) };
        if length > MAX_PATH_LENGTH {
            return Ok(gave_up);
        }
        let is_found = search.reaches_goal(length, successors.at_start());
        cancel.check()?;
        if is_found {
            search.reversed_path.reverse();
            return Ok(Outcome::Found(search.reversed_path));
        }
        if search.boards_left == 0 {
            return Ok(gave_up);
        }
    }
    Ok(Outcome::NoPath)
}

struct DepthFirstSearch<'a, P> {
    position: P,
    goals: &'a [Board],
    successors: &'a Successors,
    /// How many more boards may be expanded, over all lengths.
    boards_left: u64,
    cancel: &'a Cancel,
    /// Filled in as the recursion returns from a goal, so the last move comes first.
    reversed_path: Path,
}

impl<P: Position> DepthFirstSearch<'_, P> {
    /// Whether exactly `moves_left` moves, beginning with one of `candidates`, lead to a goal.
    ///
    /// It also returns false when it runs out of boards or is cancelled.
    fn reaches_goal(&mut self, moves_left: u32, candidates: &[u16]) -> bool {
        if moves_left == 0 {
            return self.goals.iter().any(|goal| goal[..] == *self.position.board());
        }
        // Zero is a multiple too. After a stop the count stands still, so every level stops.
        if self.boards_left.is_multiple_of(BOARDS_PER_CANCEL_CHECK)
            && (self.boards_left == 0 || self.cancel.is_requested())
        {
            return false;
        }
        self.boards_left -= 1;

        for &move_index in candidates {
            let move_index = usize::from(move_index);
            if !self.position.try_move(move_index, moves_left - 1) {
                continue;
            }
            if self.reaches_goal(moves_left - 1, self.successors.after(move_index)) {
                self.reversed_path.push(move_index);
                return true;
            }
            self.position.undo_move();
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use fewest_puzzle::Tile;

    use super::*;
    use crate::examples;
    use crate::moves::Moves;

    /// A position from which every move is possible and none ever reaches a goal.
    struct Endless<F> {
        estimate: u32,
        on_move: F,
    }

    impl<F: FnMut()> Position for Endless<F> {
        fn board(&self) -> &[Tile] {
            &[]
        }

        fn estimate(&self) -> u32 {
            self.estimate
        }

        fn try_move(&mut self, _move_index: usize, _max_estimate: u32) -> bool {
            (self.on_move)();
            true
        }

        fn undo_move(&mut self) {}
    }

    /// Searches with three moves at the start, and two after each move.
    fn search_endlessly(
        position: Endless<impl FnMut()>,
        limits: SearchLimits,
        cancel: &Cancel,
    ) -> Result<Outcome, Cancelled> {
        let puzzle = examples::pancakes(4);
        search(position, puzzle.origins(), &Successors::new(&Moves::new(&puzzle)), limits, cancel)
    }

    #[test]
    fn a_search_gives_up_when_it_runs_out_of_boards() {
        // The lengths 1, 2 and 3 expand 1, 4 and 10 boards.
        let outcomes = [14, 16].map(|max_boards| {
            let position = Endless { estimate: 0, on_move: || () };
            search_endlessly(position, SearchLimits { horizon: 3, max_boards }, &Cancel::new())
        });
        assert_eq!(outcomes, [Ok(Outcome::GaveUp { searched: 2 }), Ok(Outcome::NoPath)]);
    }

    #[test]
    fn cancelling_stops_a_search_in_the_middle_of_one_length() {
        let cancel = Cancel::new();
        let mut moves_made = 0;
        let on_move = || {
            moves_made += 1;
            if moves_made == 1000 {
                cancel.request();
            }
        };
        // Searching this one length to its end would make three million moves.
        let limits = SearchLimits { horizon: 20, max_boards: u64::MAX };
        let outcome = search_endlessly(Endless { estimate: 20, on_move }, limits, &cancel);
        assert_eq!(outcome, Err(Cancelled));
        assert!(moves_made < 1000 + 3 * BOARDS_PER_CANCEL_CHECK, "{moves_made} moves were made");
    }
}
