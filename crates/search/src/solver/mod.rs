//! Answering cases, by whichever method suits the puzzle and the number of cases.
//!
//! The cases are sorted into [`batch`]es that could share a table. The [`policy`] then sends each
//! batch either to [`look_up`](mod@look_up), or to be searched [`one_by_one`]. Both draw on the
//! solver's [`resources`].

mod batch;
mod look_up;
mod one_by_one;
mod policy;
mod query;
mod resources;

use std::sync::Arc;

use fewest_puzzle::{Board, Case, Ends, Puzzle};
use fewest_task::Cancel;

use crate::error::SearchError;
use crate::options::{Method, Options};
use crate::reach::Reach;
use crate::relabel::Relabelling;
use crate::table::Table;
use batch::{Anchor, Batch, by_canonical_goal};
use look_up::look_up;
use one_by_one::search_one_by_one;
use policy::builds_table_at_once;
use query::Routes;
pub use query::{Query, Route};
use resources::Resources;

/// Answers cases of one puzzle exactly, and keeps what it builds for later calls.
///
/// Many threads may use one solver at the same time.
pub struct Solver {
    resources: Resources,
}

impl Solver {
    /// Prepares to solve `puzzle`. Nothing is searched yet.
    pub fn new(puzzle: Arc<Puzzle>, options: Options) -> Self {
        Self { resources: Resources::new(puzzle, options) }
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
            self.solve_batches(&[Batch { anchor: &Anchor::Origins, boards }], query)?;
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
        for (group, answers) in groups.values().zip(self.solve_batches(&batches, query)?) {
            for (&case_index, route) in group.case_indices.iter().zip(answers) {
                routes[case_index] = route;
            }
        }
        Ok(routes)
    }

    /// The routes of each batch, from a table where that is best and otherwise by searching.
    fn solve_batches(&self, batches: &[Batch], query: Query) -> Result<Vec<Routes>, SearchError> {
        let tables_needed =
            batches.iter().filter(|batch| !self.resources.has_table(batch.anchor)).count();
        let (tabled, searched): (Vec<usize>, Vec<usize>) = (0..batches.len())
            .partition(|&index| self.uses_table(batches[index].anchor, tables_needed));

        let mut answers = vec![Routes::new(); batches.len()];
        for index in tabled {
            answers[index] = look_up(&self.resources, &batches[index], query)?;
        }
        let searched_batches: Vec<&Batch> = searched.iter().map(|&index| &batches[index]).collect();
        let found = search_one_by_one(&self.resources, &searched_batches, query)?;
        for (index, routes) in searched.into_iter().zip(found) {
            answers[index] = routes;
        }
        Ok(answers)
    }

    /// Whether the cases at `anchor` go straight to its table. `tables_needed` is how many anchors
    /// of this call have no table yet.
    fn uses_table(&self, anchor: &Anchor, tables_needed: usize) -> bool {
        match self.options().method {
            Method::Table => true,
            Method::Bidirectional | Method::Deepening => false,
            Method::Auto if self.resources.has_table(anchor) => true,
            Method::Auto => {
                let Ok(mut cost) = self.resources.table_cost() else { return false };
                // The store was only asked about the table of the origins.
                cost.is_stored &= *anchor == Anchor::Origins;
                builds_table_at_once(cost, tables_needed, self.puzzle().shape.cells())
            }
        }
    }
}
