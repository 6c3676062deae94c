//! IDA*: depth-first search under a rising bound, guided by pattern databases.

mod additive;
mod patterns;

use fewest_puzzle::{Action, Board, Puzzle, Tile};

use crate::bidirectional::{Finding, Moves};
use crate::space::Space;
use crate::{Options, SearchError};
use additive::Additive;
use patterns::Patterns;

/// Deeper than any search could finish, and shallow enough for a thread's stack.
const MAX_BOUND: u32 = 2000;
/// A lower bound that means "never".
const NEVER: u32 = u16::MAX as u32;

/// A board that moves can be made on and taken back, with a lower bound on its distance.
trait Walk {
    /// Makes a move and returns the new bound. It may return `None` without moving if the move
    /// is impossible or the bound would pass `most`.
    fn advance(&mut self, step: usize, most: u32) -> Option<u32>;
    fn retreat(&mut self, step: usize);
    fn board(&self) -> &[Tile];
}

/// Pattern databases for one set of goals.
pub(crate) struct Guide {
    bounds: Bounds,
    goals: Vec<Board>,
    /// The moves worth trying after each move, and last those to try first.
    successors: Vec<Vec<u16>>,
}

enum Bounds {
    Additive(Box<Additive>),
    Greatest(Patterns),
}

impl Guide {
    /// Whether the strong, additive databases apply.
    pub fn is_additive(puzzle: &Puzzle) -> bool {
        Additive::applies(puzzle)
    }

    pub fn new(
        puzzle: &Puzzle,
        moves: &Moves,
        goals: &[Board],
        options: &Options,
    ) -> Result<Self, SearchError> {
        let bounds = if Self::is_additive(puzzle) {
            Bounds::Additive(
                Additive::new(puzzle, &moves.forward, goals, options.max_memory)?.into(),
            )
        } else {
            Bounds::Greatest(Patterns::new(&Space::towards(puzzle, goals), options)?)
        };
        Ok(Self { bounds, goals: goals.to_vec(), successors: successors(moves) })
    }

    /// Finds the first shortest path, visiting at most `budget` boards.
    pub fn search(&self, moves: &Moves, start: &Board, horizon: u32, budget: u64) -> Finding {
        match &self.bounds {
            Bounds::Additive(additive) => self.deepen(additive.walk(start), horizon, budget),
            Bounds::Greatest(it) => self.deepen(it.walk(start, &moves.forward), horizon, budget),
        }
    }

    fn deepen(&self, (walk, least): (impl Walk, u32), horizon: u32, budget: u64) -> Finding {
        let mut descent = Descent { guide: self, walk, path: Vec::new(), budget };
        for bound in least..=horizon.min(NEVER - 1) {
            if bound <= MAX_BOUND && descent.reaches_goal(bound, self.successors.len() - 1) {
                descent.path.reverse();
                return Finding::Path(descent.path);
            }
            if descent.budget == 0 || bound > MAX_BOUND {
                return Finding::GaveUp(bound.saturating_sub(1));
            }
        }
        Finding::None
    }
}

struct Descent<'a, W> {
    guide: &'a Guide,
    walk: W,
    path: Vec<usize>,
    budget: u64,
}

impl<W: Walk> Descent<'_, W> {
    fn reaches_goal(&mut self, left: u32, last: usize) -> bool {
        if left == 0 {
            return self.guide.goals.iter().any(|goal| **goal == *self.walk.board());
        }
        if self.budget == 0 {
            return false;
        }
        self.budget -= 1;
        for step in self.guide.successors[last].iter().map(|&step| usize::from(step)) {
            if let Some(bound) = self.walk.advance(step, left - 1) {
                if bound < left && self.reaches_goal(left - 1, step) {
                    self.path.push(step);
                    return true;
                }
                self.walk.retreat(step);
            }
        }
        false
    }
}

/// A shortest path never undoes a move, and the first one has commuting neighbours in order.
fn successors(moves: &Moves) -> Vec<Vec<u16>> {
    let count = moves.forward.len();
    let commute = |a: &Action, b: &Action| match (a, b) {
        (Action::Advance { .. }, Action::Advance { .. }) => true,
        (Action::Permute(a), Action::Permute(b)) => {
            a.iter().zip(b).all(|(from_a, from_b)| b[from_a.index()] == a[from_b.index()])
        }
        _ => false,
    };
    let after = |last: usize| {
        let is_useful = |&next: &usize| {
            last == count
                || !(moves.forward[next] == moves.backward[last]
                    || (next < last && commute(&moves.forward[last], &moves.forward[next])))
        };
        (0..count).filter(is_useful).map(|next| next as u16).collect()
    };
    (0..=count).map(after).collect()
}
