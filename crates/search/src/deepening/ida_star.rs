//! The depth-first search for a path of one length, which can be paused and taken up again.

use fewest_puzzle::Board;

use crate::deepening::position::Position;
use crate::deepening::successors::Successors;
use crate::moves::Path;

/// The time is worked out once for this many moves that are made.
const MOVES_PER_TIME_CHECK: u64 = 16;

/// How a spell of searching ended.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// This is the first path of the length.
    Found(Path),
    /// There is no path of the length.
    Exhausted,
    /// The time ran out. No path of the length comes before this beginning of one.
    Paused(Path),
}

/// What a spell of searching is to do.
pub(super) struct Spell<'a> {
    pub goals: &'a [Board],
    pub successors: &'a Successors,
    /// The number of moves in the path that is wanted.
    pub length: u32,
    /// Where an earlier spell paused. It is empty for the first.
    pub bookmark: &'a [usize],
    /// It pauses soon after this.
    pub nanoseconds: u64,
}

/// What a spell of searching did.
pub(super) struct Report {
    pub ending: Ending,
    /// Roughly how long it took.
    pub nanoseconds: u64,
    /// The most moves that it could make in a row before the heuristic stopped it.
    pub deepest: u32,
}

/// A move that has been made, and the moves that are still to be tried in its place.
struct Fork<'a> {
    made: usize,
    untried: &'a [u16],
}

impl<'a> Spell<'a> {
    /// Searches from the start, which `position` must be at.
    pub fn run(&self, mut position: impl Position) -> Report {
        let (mut forks, mut untried) = self.go_to_bookmark(&mut position);
        let (mut tried, mut made, mut deepest) = (0, 0, 0);
        let ending = loop {
            let moves_left = self.length - forks.len() as u32;
            if moves_left == 0 && self.goals.iter().any(|goal| goal[..] == *position.board()) {
                break Ending::Found(path_of(&forks));
            }
            let possible =
                moves_left.checked_sub(1).and_then(|left| position.make_first_of(untried, left));
            let Some(index) = possible else {
                tried += if moves_left == 0 { 0 } else { untried.len() as u64 };
                let Some(fork) = forks.pop() else { break Ending::Exhausted };
                position.undo_move();
                untried = fork.untried;
                continue;
            };
            let move_index = usize::from(untried[index]);
            forks.push(Fork { made: move_index, untried: &untried[index + 1..] });
            untried = self.successors.after(move_index);
            tried += index as u64 + 1;
            made += 1;
            deepest = deepest.max(forks.len());
            if made % MOVES_PER_TIME_CHECK == 0
                && position.nanoseconds(tried, made) >= self.nanoseconds
            {
                break Ending::Paused(path_of(&forks));
            }
        };
        Report { ending, nanoseconds: position.nanoseconds(tried, made), deepest: deepest as u32 }
    }

    /// Makes the moves of the bookmark, and gives them with the moves to try next. A stronger
    /// heuristic than the earlier spell had may rule one out, and the search then goes on after it.
    fn go_to_bookmark(&self, position: &mut impl Position) -> (Vec<Fork<'a>>, &'a [u16]) {
        let mut forks = Vec::new();
        let mut untried = self.successors.at_start();
        for &made in self.bookmark {
            untried = &untried[untried.partition_point(|&next| usize::from(next) <= made)..];
            if !position.try_move(made, self.length - forks.len() as u32 - 1) {
                break;
            }
            forks.push(Fork { made, untried });
            untried = self.successors.after(made);
        }
        (forks, untried)
    }
}

fn path_of(forks: &[Fork]) -> Path {
    forks.iter().map(|fork| fork.made).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bounds::{Aim, Bounds};
    use crate::deepening::general_position::GeneralPosition;
    use crate::examples::{self, board_of};
    use crate::moves::Moves;

    /// Searches a stack that needs six flips. The bounds are used once `blind_spells` have paused.
    /// Gives the ending, and how often the search paused.
    fn search(length: u32, nanoseconds: u64, blind_spells: usize) -> (Ending, usize) {
        let puzzle = examples::pancakes(6);
        let (moves, goals) = (Moves::new(&puzzle), puzzle.origins());
        let successors = &Successors::new(std::sync::Arc::new(Moves::new(&puzzle)));
        let bounds = Bounds::new(&puzzle, &moves.forward).unwrap();
        let aim = Aim::new(&bounds, goals).unwrap();
        let start = board_of(&[1, 3, 5, 0, 2, 4]);
        let mut bookmark = Vec::new();
        for pauses in 0.. {
            let aim = (pauses >= blind_spells).then_some(&aim);
            let position = GeneralPosition::new(&moves.forward, aim, None, &start);
            match (Spell { goals, successors, length, bookmark: &bookmark, nanoseconds })
                .run(position)
                .ending
            {
                Ending::Paused(path) => bookmark = path,
                ending => return (ending, pauses),
            }
        }
        unreachable!()
    }

    #[test]
    fn pausing_changes_no_ending_even_if_the_heuristic_changes_meanwhile() {
        let (found, pauses) = search(6, u64::MAX, usize::MAX);
        assert!(matches!(&found, Ending::Found(path) if path.len() == 6));
        assert_eq!(pauses, 0);
        let (_, most_pauses) = search(6, 0, usize::MAX);
        assert!(most_pauses > 20);
        for blind_spells in 0..=most_pauses {
            assert_eq!(search(6, 0, blind_spells).0, found);
            assert_eq!(search(5, 0, blind_spells).0, Ending::Exhausted);
        }
    }
}
