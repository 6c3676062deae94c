//! Choosing and building the pattern databases for one set of goals.

use fewest_puzzle::{Board, Puzzle};
use fewest_task::{Cancel, Cancelled};

use crate::deepening::additive::{AdditiveDatabases, SlidingPosition};
use crate::deepening::ida_star;
use crate::deepening::patterns::{PatternPosition, Patterns};
use crate::deepening::successors::Successors;
use crate::error::SearchError;
use crate::moves::Moves;
use crate::outcome::{Outcome, SearchLimits};
use crate::space::Space;

/// Lower bounds on the distance to one set of goals. Every case with those goals can share them.
pub(crate) struct Heuristic {
    databases: Databases,
    goals: Vec<Board>,
    successors: Successors,
}

enum Databases {
    /// Their distances are added up.
    Additive(Box<AdditiveDatabases>),
    /// The greatest of their distances is taken.
    General(Patterns),
}

impl Heuristic {
    /// Whether `puzzle` gets the additive databases, which are far stronger than the others.
    pub fn is_additive(puzzle: &Puzzle) -> bool {
        AdditiveDatabases::suit(puzzle)
    }

    /// Builds the largest databases that fit in `max_memory` bytes.
    pub fn new(
        puzzle: &Puzzle,
        moves: &Moves,
        goals: &[Board],
        max_memory: u64,
        cancel: &Cancel,
    ) -> Result<Self, SearchError> {
        let databases = if Self::is_additive(puzzle) {
            let additive =
                AdditiveDatabases::new(puzzle, &moves.forward, goals, max_memory, cancel)?;
            Databases::Additive(Box::new(additive))
        } else {
            Databases::General(Patterns::new(&Space::towards(puzzle, goals), max_memory, cancel)?)
        };
        Ok(Self { databases, goals: goals.to_vec(), successors: Successors::new(moves) })
    }

    /// Finds the first shortest path from `start` by IDA*. `moves` must be those given to `new`.
    pub fn search(
        &self,
        moves: &Moves,
        start: &Board,
        limits: SearchLimits,
        cancel: &Cancel,
    ) -> Result<Outcome, Cancelled> {
        match &self.databases {
            Databases::Additive(databases) => {
                let position = SlidingPosition::new(databases, start);
                ida_star::search(position, &self.goals, &self.successors, limits, cancel)
            }
            Databases::General(patterns) => {
                let position = PatternPosition::new(patterns, &moves.forward, start);
                ida_star::search(position, &self.goals, &self.successors, limits, cancel)
            }
        }
    }
}
