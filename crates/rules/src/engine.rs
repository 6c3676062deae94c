//! What all the work on one problem shares, and working on its cases side by side.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use fewest_fields::{Case, Format};
use fewest_problem::{Kind, Problem, RulePuzzle};
use fewest_script::with_deep_stack;
use fewest_search::{Method, Options};
use fewest_task::{Cancelled, Context, Event, Objection, OracleError, ProblemError};
use rayon::prelude::*;

use crate::failure::{CaseFailure, Failure};

/// Each thread gets about this many runs of cases, so that a few hard ones leave none idle for long.
const RUNS_PER_THREAD: usize = 32;

pub(crate) struct Engine {
    pub problem: Problem,
    pub puzzle: Arc<RulePuzzle>,
    pub format: Arc<Format>,
    pub max_memory: u64,
    pub method: Method,
    pub context: Context,
    /// It is set once the promises have been tried, and none was found to be false.
    pub promises_hold: OnceLock<()>,
}

impl Engine {
    pub fn new(
        problem: &Problem,
        options: &Options,
        context: Context,
    ) -> Result<Self, ProblemError> {
        let (Kind::RulePuzzle(puzzle), Some(format)) = (&problem.kind, &problem.fields) else {
            return Err(ProblemError::Whole(
                problem.source.path.clone(),
                "this needs a [puzzle] with `rules`".into(),
            ));
        };
        let (puzzle, format) = (puzzle.clone(), format.clone());
        Ok(Self {
            problem: problem.clone(),
            puzzle,
            format,
            max_memory: options.max_memory,
            method: options.method,
            context,
            promises_hold: OnceLock::new(),
        })
    }

    /// The engine of the same problem with other rules.
    pub fn with_puzzle(&self, puzzle: RulePuzzle) -> Self {
        Self {
            problem: self.problem.clone(),
            puzzle: Arc::new(puzzle),
            format: self.format.clone(),
            context: self.context.clone(),
            promises_hold: OnceLock::new(),
            ..*self
        }
    }

    /// The error for a failure in a case that the user has never seen, which it quotes if it is short.
    pub fn explain(&self, failure: Failure) -> OracleError {
        let reason = failure.describe().trim_start_matches([':', ' ']).to_owned();
        let error = OracleError::from(Objection::Whole(reason));
        match failure {
            Failure::Cancelled => Cancelled.into(),
            Failure::InDrawn(_, case) => {
                error.quoting(&self.format.write([&case])).in_file(Path::new("a drawn case"))
            }
            _ => error.in_file(&self.puzzle.source.path),
        }
    }

    /// The cases of an input that is written exactly.
    pub fn cases(&self, input: &[u8]) -> Result<Vec<Case>, OracleError> {
        Ok(self.format.cases(input).map_err(Objection::At)?)
    }

    /// The clean form of an input that a person may have typed, and its cases.
    pub fn typed_cases(&self, input: &[u8]) -> Result<(Vec<u8>, Vec<Case>), OracleError> {
        if let Ok(cases) = self.format.cases(input) {
            return Ok((input.to_vec(), cases));
        }
        let (clean, _) = self.format.clean(input).map_err(Objection::At)?;
        let cases = self.cases(&clean)?;
        Ok((clean, cases))
    }

    /// What `work` makes of each of `count` cases, given its position and the memory that it may use.
    /// The failure is that of the first case that has one, whatever the number of threads.
    pub fn each<T: Send>(
        &self,
        count: usize,
        work: impl Fn(usize, u64) -> Result<T, Failure> + Sync,
    ) -> Result<Vec<T>, CaseFailure> {
        self.each_with_progress(count, work, |_| {})
    }

    /// As [`each`](Self::each), for jobs whose positions would mean nothing to the user.
    pub fn each_job<T: Send>(
        &self,
        count: usize,
        work: impl Fn(usize, u64) -> Result<T, Failure> + Sync,
    ) -> Result<Vec<T>, OracleError> {
        self.each(count, work).map_err(|CaseFailure(_, failure)| self.explain(failure))
    }

    /// Does one job on this thread, with all the memory and a stack that is deep enough for rules.
    pub fn alone<T>(&self, work: impl FnOnce(u64) -> Result<T, Failure>) -> Result<T, Failure> {
        with_deep_stack(|| work(self.max_memory))
    }

    /// As [`each`](Self::each), for the cases of an input that the user is waiting for.
    pub fn each_of_input<T: Send>(
        &self,
        count: usize,
        work: impl Fn(usize, u64) -> Result<T, Failure> + Sync,
    ) -> Result<Vec<T>, CaseFailure> {
        self.each_with_progress(count, work, |done| {
            if count > 1 {
                self.context.emit(Event::Solving { done, total: count });
            }
        })
    }

    fn each_with_progress<T: Send>(
        &self,
        count: usize,
        work: impl Fn(usize, u64) -> Result<T, Failure> + Sync,
        on_done: impl Fn(usize) + Sync,
    ) -> Result<Vec<T>, CaseFailure> {
        let threads = rayon::current_num_threads().min(count).max(1);
        let (first_failure, done) = (AtomicUsize::new(usize::MAX), AtomicUsize::new(0));
        let attempt = |position: usize| {
            if position > first_failure.load(Ordering::Relaxed) {
                return Err(Failure::Cancelled);
            }
            let outcome = work(position, self.max_memory / threads as u64);
            if outcome.as_ref().is_err_and(|failure| !failure.lacks_memory() || threads == 1) {
                first_failure.fetch_min(position, Ordering::Relaxed);
            }
            outcome
        };
        let run = |positions: &[usize]| {
            let outcomes: Vec<_> =
                with_deep_stack(|| positions.iter().map(|&position| attempt(position)).collect());
            on_done(done.fetch_add(positions.len(), Ordering::Relaxed) + positions.len());
            outcomes
        };
        let positions: Vec<_> = (0..count).collect();
        let runs = positions.chunks(count.div_ceil(threads * RUNS_PER_THREAD).max(1));
        let outcomes: Vec<_> = match threads {
            1 => runs.flat_map(run).collect(),
            _ => runs
                .collect::<Vec<_>>()
                .into_par_iter()
                .with_max_len(1)
                .flat_map_iter(run)
                .collect(),
        };
        // A case that ran out of its share of the memory gets all of it, once the others are done.
        let settle = |(position, outcome): (usize, Result<T, Failure>)| {
            let outcome = match outcome {
                Err(failure) if failure.lacks_memory() && threads > 1 => {
                    with_deep_stack(|| work(position, self.max_memory))
                }
                other => other,
            };
            outcome.map_err(|failure| CaseFailure(position, failure))
        };
        outcomes.into_iter().enumerate().map(settle).collect()
    }
}
