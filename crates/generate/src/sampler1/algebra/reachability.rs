//! Which boards can be solved, as far as the sampler's algebra can tell.

use std::sync::{Arc, OnceLock};

use fewest_puzzle::{Action, Board, Puzzle};
use fewest_search::{SearchError, Solver, Table};
use num_bigint::BigUint;

use crate::sampler1::algebra::group::Group;
use crate::sampler1::thresholds::{MAX_EXPLORED_BOARDS, TableUse, candidate_tiles};

/// Answers questions about one puzzle. An answer of `None` means that it counts as unknown, even
/// if the search engine could tell.
pub(crate) struct Reachability<'a> {
    solver: &'a Solver,
    /// It is worked out on first use, since most puzzles are small enough not to need it.
    algebra: OnceLock<Algebra>,
}

enum Algebra {
    /// Every move rearranges tiles, and their group was found within its budgets.
    Group(Group),
    /// Every move adds to cells. Linear algebra needs no budget, so the engine's answers are used.
    Linear,
    Unknown,
}

impl Algebra {
    fn of(puzzle: &Puzzle) -> Self {
        let actions: Vec<Action> =
            puzzle.moves.iter().map(|each_move| each_move.action.clone()).collect();
        if !actions.iter().any(Action::is_advance) {
            let group = Group::new(&actions, puzzle.blanks(), &puzzle.origins()[0]);
            group.map_or(Self::Unknown, Self::Group)
        } else if actions.iter().all(Action::is_advance) {
            Self::Linear
        } else {
            Self::Unknown
        }
    }
}

impl<'a> Reachability<'a> {
    pub fn new(solver: &'a Solver) -> Self {
        Self { solver, algebra: OnceLock::new() }
    }

    fn algebra(&self) -> &Algebra {
        self.algebra.get_or_init(|| Algebra::of(self.solver.puzzle()))
    }

    /// How many boards reach, or are reached from, any of `origins`.
    pub fn count(&self, origins: &[Board]) -> Result<Option<BigUint>, SearchError> {
        match self.algebra() {
            Algebra::Group(group) => Ok(group.count(origins)),
            Algebra::Linear => self.require(self.solver.reach().count(origins)).map(Some),
            Algebra::Unknown => Ok(None),
        }
    }

    /// Whether some moves lead from `start` to any of `goals`.
    pub fn connects(&self, start: &Board, goals: &[Board]) -> Result<Option<bool>, SearchError> {
        match self.algebra() {
            Algebra::Group(group) => Ok(group.connects(start, goals)),
            Algebra::Linear => self.require(self.solver.reach().connects(start, goals)).map(Some),
            Algebra::Unknown => Ok(None),
        }
    }

    /// Makes it an error if the engine does not know a fact that the sampler counts as known.
    fn require<T>(&self, fact: Option<T>) -> Result<T, SearchError> {
        fact.ok_or_else(|| SearchError::TooLarge(self.solver.puzzle().boards()))
    }

    /// Whether the sampler uses the table of distances to `origins`.
    pub fn table_use(&self, origins: &[Board]) -> Result<TableUse, SearchError> {
        let puzzle = self.solver.puzzle();
        let candidate_boards = candidate_tiles(puzzle, origins).boards(puzzle.shape.cells());
        // The work of counting depends on the order of the origins, so that order is fixed.
        let mut origins = origins.to_vec();
        origins.sort();
        origins.dedup();
        TableUse::decide(&candidate_boards, || self.count(&origins))
    }

    /// The table for the boards written in the definition, if the sampler uses it.
    pub fn home_table(&self) -> Result<Option<Arc<Table>>, SearchError> {
        match self.table_use(self.solver.puzzle().origins())? {
            TableUse::Always => self.solver.table().map(Some),
            TableUse::IfFewAreFound => self.solver.table_within(MAX_EXPLORED_BOARDS),
            TableUse::Never => Ok(None),
        }
    }

    /// The table of distances to `goal`, if the sampler uses it.
    pub fn table_to(&self, goal: &Board) -> Result<Option<Arc<Table>>, SearchError> {
        match self.table_use(std::slice::from_ref(goal))? {
            TableUse::Always => self.solver.table_to(goal).map(Some),
            TableUse::IfFewAreFound => self.solver.table_to_within(goal, MAX_EXPLORED_BOARDS),
            TableUse::Never => Ok(None),
        }
    }
}
