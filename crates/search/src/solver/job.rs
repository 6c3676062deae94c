//! Answering cases that have the same goals: by rounds of searching, and between them by the
//! investments that the [`policy`](super::policy) chooses.

use fewest_puzzle::Board;
use rayon::prelude::*;

use crate::deepening::{Databases, DatabasesPlan};
use crate::error::SearchError;
use crate::moves::Path;
use crate::options::Method;
use crate::solver::batch::Batch;
use crate::solver::look_up::look_up;
use crate::solver::offers::{Client, offers};
use crate::solver::policy::{Investment, next_investment};
use crate::solver::query::{Query, Route};
use crate::solver::resources::Resources;
use crate::solver::round::{OpenCase, Round, State, Tally};
use crate::solver::shelf::Key;

/// Less algebra than this is not worth sharing between threads.
const MIN_PARALLEL_NANOSECONDS: u64 = 500_000;

/// What all the jobs of one call share.
pub(super) struct Call<'a> {
    pub resources: &'a Resources,
    pub query: Query,
    pub tally: Tally,
    /// How many cases can be searched at the same time.
    pub searches_at_once: usize,
}

/// Some cases of one batch, which have the same goals once their tiles are renamed.
pub(super) struct Job<'a> {
    call: &'a Call<'a>,
    batch: &'a Batch<'a>,
    goals: &'a [Board],
    open: Vec<OpenCase<'a>>,
    /// The routes so far, each with its case's position in the batch.
    answered: Vec<(usize, Option<Route>)>,
    /// Why the table could not be built, once that has been tried.
    table_error: Option<SearchError>,
    /// Whether building databases has failed, so that it is not tried again.
    has_failed_databases: bool,
}

impl<'a> Job<'a> {
    /// `starts` gives each case's position in `batch`, and its start.
    pub fn new(
        call: &'a Call<'a>,
        batch: &'a Batch<'a>,
        goals: &'a [Board],
        starts: impl Iterator<Item = (usize, &'a Board)>,
    ) -> Self {
        let open = starts.map(|(index, start)| OpenCase { index, start, state: State::Untouched });
        let open = open.collect();
        Self {
            call,
            batch,
            goals,
            open,
            answered: Vec::new(),
            table_error: None,
            has_failed_databases: false,
        }
    }

    /// Answers the cases that need no table and no databases to be built. Many jobs can do so side by
    /// side, as each holds little memory afterwards.
    pub fn answer_easy_cases(&mut self) -> Result<(), SearchError> {
        self.work(false)?;
        for case in &mut self.open {
            if let State::Paused(race) = &mut case.state {
                race.forget_boards(&self.call.resources.moves, case.start, self.goals);
            }
        }
        Ok(())
    }

    /// Answers all cases, and gives each route with its case's position in the batch.
    pub fn finish(mut self) -> Result<Vec<(usize, Option<Route>)>, SearchError> {
        self.work(true)?;
        assert!(self.open.is_empty(), "a case that was left open would pass for unsolvable");
        Ok(self.answered)
    }

    fn work(&mut self, may_build: bool) -> Result<(), SearchError> {
        let resources = self.call.resources;
        while !self.open.is_empty() {
            let databases = resources.kept_databases(self.goals);
            let client = Client {
                anchor: self.batch.anchor,
                goals: self.goals,
                cases: self.open.len(),
                databases: databases.as_deref(),
                wants_table: self.table_error.is_none(),
                wants_databases: !self.has_failed_databases,
            };
            let decision = next_investment(offers(resources, client));
            if !decision.is_some_and(|decision| decision.is_due_at_once(self.open.len())) {
                self.search(databases.as_deref(), decision.map(|decision| decision.allowance))?;
            }
            let Some(decision) = decision.filter(|_| !self.open.is_empty()) else { break };
            // Unless they are in use, databases can be forgotten to make room.
            let databases_size = databases.map_or(0, |databases| databases.size());
            match decision.investment {
                Investment::Survey => drop(resources.table_cost()),
                Investment::Algebra => self.solve_by_algebra()?,
                _ if !may_build && resources.kept_table(self.batch.anchor).is_none() => break,
                Investment::Databases => self.build_databases(databases_size)?,
                Investment::Table => self.look_up()?,
            }
        }
        Ok(())
    }

    fn search(
        &mut self,
        databases: Option<&Databases>,
        allowance: Option<u64>,
    ) -> Result<(), SearchError> {
        let Call { resources, query, ref tally, searches_at_once } = *self.call;
        let (goals, horizon) = (self.goals, query.horizon);
        let round =
            Round { resources, tally, goals, databases, horizon, allowance, searches_at_once };
        let searched = round.run(&mut self.open);
        let answered = self.open.extract_if(.., |case| matches!(case.state, State::Answered(_)));
        for case in answered {
            if let State::Answered(path) = case.state {
                self.answered.push((case.index, self.call.route_of(path)));
            }
        }
        match searched {
            Ok(0) => {}
            Ok(nanoseconds) => {
                self.pay_towards_table(nanoseconds);
                resources.pay_towards(Key::Databases(goals.to_vec()), nanoseconds);
                resources.pay_towards(Key::Survey, nanoseconds);
            }
            Err(refusal @ SearchError::TooHard { .. }) => self.after_refusal(refusal)?,
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Gives the error that tells best what would help, unless a table can answer after all.
    fn after_refusal(&mut self, refusal: SearchError) -> Result<(), SearchError> {
        let method = self.call.resources.options.method;
        // IDA* refuses only cases on which it might never end, and then it gives way to a table.
        if method == Method::Deepening {
            self.look_up()?;
            return self.table_error.take().map_or(Ok(()), Err);
        }
        match self.table_error.take().or(self.call.resources.table_cost().err()) {
            Some(error @ SearchError::Memory { .. }) if method == Method::Auto => Err(error),
            _ => Err(refusal),
        }
    }

    fn pay_towards_table(&self, nanoseconds: u64) {
        self.call.resources.pay_towards(Key::Table(self.batch.anchor.clone()), nanoseconds);
    }

    fn solve_by_algebra(&mut self) -> Result<(), SearchError> {
        let Call { resources, query, ref tally, .. } = *self.call;
        let equations = resources.equations().expect("algebra is on offer only with equations");
        let (call, goals) = (self.call, self.goals);
        let per_case = equations.nanoseconds_per_case().saturating_mul(goals.len() as u64);
        let solve = |case: &OpenCase| {
            resources.cancel.check()?;
            let horizon = query.horizon.unwrap_or(u32::MAX);
            let path = equations.solve(case.start, goals, horizon, &resources.cancel)?;
            if per_case >= MIN_PARALLEL_NANOSECONDS {
                tally.report_case_done(resources);
            }
            Ok((case.index, call.route_of(path)))
        };
        let open = std::mem::take(&mut self.open);
        let nanoseconds = per_case.saturating_mul(open.len() as u64);
        let routes: Result<Vec<_>, SearchError> = if nanoseconds < MIN_PARALLEL_NANOSECONDS {
            open.iter().map(solve).collect()
        } else {
            open.par_iter().map(solve).collect()
        };
        self.answered.extend(routes?);
        self.pay_towards_table(nanoseconds);
        Ok(())
    }

    /// Builds the databases that follow those of `size`.
    fn build_databases(&mut self, size: u64) -> Result<(), SearchError> {
        let resources = self.call.resources;
        let plan =
            DatabasesPlan::after(size, &resources.puzzle, self.goals, resources.shelf.available());
        self.pay_towards_table(plan.as_ref().map_or(0, DatabasesPlan::nanoseconds));
        match plan.map(|plan| resources.build_databases(self.goals, plan)) {
            Some(Ok(())) => {}
            Some(Err(SearchError::Cancelled)) => return Err(SearchError::Cancelled),
            Some(Err(_)) | None => self.has_failed_databases = true,
        }
        Ok(())
    }

    /// Answers the open cases from the table. If it proves too large or too deep, they stay open.
    fn look_up(&mut self) -> Result<(), SearchError> {
        // What the searches hold would count against the table's memory.
        for case in &mut self.open {
            case.state = State::Untouched;
        }
        let boards = self.open.iter().map(|case| self.batch.boards[case.index]).collect();
        let open = Batch { anchor: self.batch.anchor, boards };
        match look_up(self.call.resources, &open, self.call.query) {
            Ok(routes) => {
                self.answered.extend(self.open.drain(..).map(|case| case.index).zip(routes))
            }
            Err(SearchError::Cancelled) => return Err(SearchError::Cancelled),
            Err(error) => self.table_error = Some(error),
        }
        Ok(())
    }
}

impl Call<'_> {
    /// The route for `path`, with its moves only if the query asks for them.
    fn route_of(&self, path: Option<Path>) -> Option<Route> {
        let path = path?;
        let moves = if self.query.moves { self.resources.moves.ids_of(&path) } else { Vec::new() };
        Some(Route { distance: path.len() as u32, moves })
    }
}
