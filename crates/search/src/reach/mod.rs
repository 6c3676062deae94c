//! Which boards can be solved, and why, without visiting any.
//!
//! Moves that rearrange tiles generate a permutation [`group`]. Moves that add to cells generate a
//! [`linear`] span. Where the two kinds are mixed, neither argument applies.

mod chain;
mod explanation;
mod group;
mod linear;
mod permutation;
#[cfg(test)]
mod tests;

use fewest_puzzle::{Action, Board, Puzzle, Tile};
use num_bigint::BigUint;

pub use explanation::{Argument, GroupKind, Obstacle};
use group::Group;
use linear::Span;

/// The algebra of a puzzle's moves.
///
/// Each method returns `None` if it cannot tell: because no algebra applies to the puzzle, or
/// because the question would take too long.
pub struct Reach {
    algebra: Option<Algebra>,
}

enum Algebra {
    Group(Group),
    Linear(Span),
}

impl Reach {
    /// Works out the algebra of `puzzle`.
    pub fn new(puzzle: &Puzzle) -> Self {
        let actions: Vec<Action> =
            puzzle.moves.iter().map(|each_move| each_move.action.clone()).collect();
        let algebra = if !actions.iter().any(Action::is_advance) {
            Group::new(&actions, puzzle.blanks(), &puzzle.origins()[0]).map(Algebra::Group)
        } else if actions.iter().all(Action::is_advance) {
            Some(Algebra::Linear(Span::new(&actions, puzzle.shape.cells(), puzzle.stock.kinds())))
        } else {
            None
        };
        Self { algebra }
    }

    /// The argument that [`count`](Self::count) rests on.
    pub fn argument(&self) -> Option<Argument> {
        match self.algebra.as_ref()? {
            Algebra::Group(group) => Some(group.argument()),
            Algebra::Linear(span) => Some(span.argument()),
        }
    }

    /// `Ok` if some moves lead from `start` to `goal`, and otherwise the reason why none do.
    pub fn judge(&self, start: &[Tile], goal: &[Tile]) -> Option<Result<(), Obstacle>> {
        match self.algebra.as_ref()? {
            Algebra::Group(group) => group.judge(start, goal),
            Algebra::Linear(span) => Some(span.judge(start, goal)),
        }
    }

    /// Whether some moves lead from `start` to any of `goals`.
    pub fn connects(&self, start: &[Tile], goals: &[Board]) -> Option<bool> {
        let mut all_ruled_out = true;
        for goal in goals {
            match self.judge(start, goal) {
                Some(Ok(())) => return Some(true),
                Some(Err(_)) => {}
                None => all_ruled_out = false,
            }
        }
        if all_ruled_out { Some(false) } else { None }
    }

    /// How many boards reach, or are reached from, any of `origins`.
    pub fn count(&self, origins: &[Board]) -> Option<BigUint> {
        let mut total = BigUint::ZERO;
        for (index, origin) in origins.iter().enumerate() {
            // Two origins reach either exactly the same boards, or none in common.
            let is_counted = self.connects(origin, &origins[..index])?;
            if !is_counted {
                total += match self.algebra.as_ref()? {
                    Algebra::Group(group) => group.orbit_size(origin)?,
                    Algebra::Linear(span) => span.size(),
                };
            }
        }
        Some(total)
    }
}
