//! Answering cases, by whichever method suits the puzzle and the number of cases.
//!
//! The cases are sorted into [`batch`]es that could share a table. Unless a batch goes straight to
//! [`look_up`](mod@look_up), those of its cases that have the same goals become a [`job`]. A job
//! alternates between a [`round`] of searching, in which each case is a [`race`] of two searches, and
//! building something that the round has paid for. The [`policy`] decides all this from the prices in
//! [`offers`]. What has been built stays in the solver's [`resources`], on a [`shelf`].

mod batch;
mod dispatch;
mod job;
mod look_up;
mod offers;
mod policy;
mod query;
mod race;
mod resources;
mod round;
mod shelf;

use std::sync::Arc;
use std::time::Duration;

use fewest_puzzle::{Board, Case, Ends, Puzzle};
use fewest_task::Cancel;

use crate::error::SearchError;
use crate::options::Options;
use crate::reach::Reach;
use crate::relabel::Relabelling;
use crate::table::Table;
use batch::{Anchor, Batch, by_canonical_goal};
use dispatch::solve_batches;
use query::Routes;
pub use query::{Query, Route};
use resources::Resources;
use shelf::Shelf;

/// Answers cases of one puzzle exactly, and keeps what it builds for later calls.
///
/// Many threads may use one solver at the same time.
pub struct Solver {
    resources: Resources,
}

impl Solver {
    /// Prepares to solve `puzzle`. Nothing is searched yet.
    pub fn new(puzzle: Arc<Puzzle>, options: Options) -> Self {
        let shelf = Shelf::new(options.max_memory);
        Self { resources: Resources::new(puzzle, options, shelf) }
    }

    /// A solver for another puzzle, such as a variant of this one, that shares this solver's limit of
    /// memory and its cancel flag. It chooses its own method, and stores and reports nothing.
    pub fn for_variant(&self, puzzle: Arc<Puzzle>) -> Self {
        let options = Options { max_memory: self.options().max_memory, ..Options::default() };
        let resources = Resources::new(puzzle, options, self.resources.shelf.beside());
        Self { resources }.with_cancel(self.cancel().clone())
    }

    /// Makes [`Method::Auto`](crate::Method::Auto) refuse a case that it expects to take longer than
    /// `patience`, and build nothing that would.
    pub fn with_patience(mut self, patience: Duration) -> Self {
        self.resources.patience = u64::try_from(patience.as_nanos()).unwrap_or(u64::MAX);
        self
    }

    /// Lets whoever holds a clone of `cancel` stop this solver's work, which then fails with
    /// [`SearchError::Cancelled`].
    ///
    /// Cancelled work leaves no trace, so a solver that is given a new flag can do it again.
    pub fn with_cancel(mut self, cancel: Cancel) -> Self {
        self.resources.cancel = cancel;
        self
    }

    /// The flag that stops this solver's work.
    pub fn cancel(&self) -> &Cancel {
        &self.resources.cancel
    }

    /// The puzzle that is being solved.
    pub fn puzzle(&self) -> &Arc<Puzzle> {
        &self.resources.puzzle
    }

    /// The settings that the solver was made with.
    pub fn options(&self) -> &Options {
        &self.resources.options
    }

    /// What tells, without a search, which boards can be reached. It is worked out on the first
    /// call, which cannot be cancelled.
    pub fn reach(&self) -> &Arc<Reach> {
        self.resources.reach()
    }

    /// The renamings of tiles that keep distances the same.
    pub fn relabelling(&self) -> &Relabelling {
        &self.resources.relabelling
    }

    /// The table of distances to the puzzle's goals, or from its start if it fixes that.
    pub fn table(&self) -> Result<Arc<Table>, SearchError> {
        self.resources.table(&Anchor::Origins)
    }

    /// The table of distances to `goal`.
    pub fn table_to(&self, goal: &Board) -> Result<Arc<Table>, SearchError> {
        self.resources.table(&Anchor::at_goal(self.puzzle(), goal.clone()))
    }

    /// As [`table`](Self::table), but `None` if more than `max_boards` boards have a distance.
    ///
    /// No limit of the engine's own decides between a table and `None`, so the sampler can rely on
    /// it. A lack of memory is an error.
    pub fn table_within(&self, max_boards: u64) -> Result<Option<Arc<Table>>, SearchError> {
        self.resources.table_within(&Anchor::Origins, max_boards)
    }

    /// As [`table_within`](Self::table_within), for the table of distances to `goal`.
    pub fn table_to_within(
        &self,
        goal: &Board,
        max_boards: u64,
    ) -> Result<Option<Arc<Table>>, SearchError> {
        self.resources.table_within(&Anchor::at_goal(self.puzzle(), goal.clone()), max_boards)
    }

    /// Roughly how many nanoseconds [`table`](Self::table) takes when nothing is stored, or why it
    /// is sure to fail.
    pub fn table_work(&self) -> Result<u64, SearchError> {
        Ok(self.resources.table_cost()?.nanoseconds)
    }

    /// Answers one case. `None` means that it has no solution.
    pub fn solve_one(&self, case: &Case, query: Query) -> Result<Option<Route>, SearchError> {
        let mut routes = self.solve(std::slice::from_ref(case), query)?;
        Ok(routes.remove(0))
    }

    /// Answers each case, in parallel. `None` means that a case has no solution.
    ///
    /// The whole call fails if any one case is beyond the search.
    pub fn solve(&self, cases: &[Case], query: Query) -> Result<Vec<Option<Route>>, SearchError> {
        self.cancel().check()?;
        if cases.is_empty() {
            return Ok(Vec::new());
        }
        if matches!(self.puzzle().ends, Ends::Open(_)) {
            return self.solve_with_own_goals(cases, query);
        }
        let boards = cases.iter().map(|case| &case.board).collect();
        let mut answers =
            solve_batches(&self.resources, &[Batch { anchor: &Anchor::Origins, boards }], query)?;
        Ok(answers.remove(0))
    }

    /// Answers cases that each give a goal too, in as few batches as relabelling allows.
    fn solve_with_own_goals(&self, cases: &[Case], query: Query) -> Result<Routes, SearchError> {
        let groups = by_canonical_goal(self.puzzle(), self.relabelling(), cases);
        let batches: Vec<Batch> = groups
            .iter()
            .map(|(anchor, group)| Batch { anchor, boards: group.starts.iter().collect() })
            .collect();
        let mut routes = vec![None; cases.len()];
        for (group, answers) in
            groups.values().zip(solve_batches(&self.resources, &batches, query)?)
        {
            for (&case_index, route) in group.case_indices.iter().zip(answers) {
                routes[case_index] = route;
            }
        }
        Ok(routes)
    }
}
