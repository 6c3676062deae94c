//! The judge: one entry point for each thing that this crate does.

use std::path::Path;
use std::time::Duration;

use fewest_problem::{Import, Problem, Solution};
use fewest_run::{BuildError, Languages, Program, Runner, Settings, Source};
use fewest_task::{Cancelled, Context, Limits, ProblemError, Task};

use crate::contestant::Contestant;
use crate::error::JudgingError;
use crate::feedback::Feedback;
use crate::load::Reuse;
use crate::result::{DebugRun, SolutionResult};
use crate::score::Thoroughness;
use crate::stress::{StressPlan, Stressed};
use crate::verify::Verification;
use crate::{debug, parallel, score, stress, time_limit, verify};

/// Judges solutions on tasks. Any number of threads may use one at once.
pub struct Judge {
    runner: Runner,
}

impl Judge {
    /// A judge that builds and runs programs with `runner`. Nothing is started yet.
    pub fn with_runner(runner: Runner) -> Self {
        Self { runner }
    }

    /// What builds and runs its programs.
    pub fn runner(&self) -> &Runner {
        &self.runner
    }

    /// Its cache, its listener, and the flag that cancels its work.
    pub fn context(&self) -> &Context {
        self.runner.context()
    }

    /// The languages that it knows.
    pub fn languages(&self) -> &Languages {
        self.runner.languages()
    }

    /// How it runs programs.
    pub fn settings(&self) -> &Settings {
        self.runner.settings()
    }

    /// Builds a solution to `task`, or finds it in the cache. A bare function gets its driver.
    pub fn build_solution(&self, source: &Source, task: &Task) -> Result<Program, BuildError> {
        score::build(&self.runner, source, task)
    }

    /// Builds several solutions side by side, so that judging them finds each in the cache.
    /// Failures are left for then.
    pub fn build_all(&self, sources: &[Source], task: &Task) {
        score::build_all(&self.runner, sources, task);
    }

    /// Builds a solution, runs it on the task's tests, and scores it.
    /// If the judge itself fails, the verdict is JE and the message says why.
    pub fn score(
        &self,
        source: &Source,
        task: &Task,
        thoroughness: Thoroughness,
    ) -> Result<SolutionResult, Cancelled> {
        score::score(&self.runner, source, task, thoroughness)
    }

    /// As [`score`](Self::score), with `feedback` for the solution's author.
    pub fn score_with(
        &self,
        source: &Source,
        task: &Task,
        thoroughness: Thoroughness,
        feedback: Feedback,
    ) -> Result<SolutionResult, Cancelled> {
        score::score_with(&self.runner, source, task, thoroughness, feedback)
    }

    /// Runs the test that gave `result` its verdict again, with sanitizers and looser limits.
    /// It is `None` if the solution failed no test.
    pub fn debug(
        &self,
        source: &Source,
        task: &Task,
        result: &SolutionResult,
    ) -> Result<Option<DebugRun>, JudgingError> {
        debug::debug(&self.runner, source, task, result)
    }

    /// Opens a sandbox in which `program` can be tried on single inputs, within `limits`.
    pub fn open(
        &self,
        program: &Program,
        task: &Task,
        limits: Limits,
    ) -> Result<Contestant, JudgingError> {
        Contestant::open(&self.runner, program, task, limits)
    }

    /// Tries `program` on new inputs as `plan` says, and shrinks the first that it fails on.
    pub fn stress_test(
        &self,
        program: &Program,
        task: &Task,
        plan: &StressPlan,
    ) -> Result<Stressed, JudgingError> {
        stress::stress_test(&self.runner, program, task, plan)
    }

    /// Checks that a problem's samples, tests and solutions are what they are said to be.
    ///
    /// `task` is the problem's task, and gets its samples and tests here. `recorded` is the folder
    /// of the manifest that the tests are held to, if there is one. With [`Reuse::Cached`], only
    /// what has changed since an earlier run is made or run again.
    pub fn verify_problem(
        &self,
        problem: &Problem,
        task: &mut Task,
        recorded: &Path,
        reuse: Reuse,
    ) -> Result<Verification, JudgingError> {
        verify::verify_problem(&self.runner, problem, task, recorded, reuse)
    }

    /// Holds each solution in another system's package to what the package expects of it.
    pub fn verify_import(
        &self,
        import: &Import,
        task: &Task,
        reuse: Reuse,
    ) -> Result<Verification, JudgingError> {
        verify::verify_import(&self.runner, import, task, reuse)
    }

    /// Works out a time limit from a package's own solutions, as Kattis does.
    /// It is `None` for a package that sets its own.
    pub fn measure_time_limit(
        &self,
        import: &Import,
        task: &Task,
    ) -> Result<Option<Duration>, JudgingError> {
        time_limit::measure(&self.runner, import, task)
    }

    /// The problem's solutions in known languages, with its reference if it has one.
    pub fn solutions_of(&self, problem: &Problem) -> Result<Vec<Solution>, ProblemError> {
        verify::solutions_of(&self.runner, problem)
    }

    /// Calls `work` on as many threads as [`Settings::jobs`] allows, but on no more than `most`.
    pub fn in_parallel(&self, most: usize, work: impl Fn() + Sync) {
        parallel::on_threads(self.settings().jobs.min(most), work);
    }

    /// Calls `work` for each item, on as many threads as [`Settings::jobs`] allows.
    /// After an error no further item is started, and the earliest item's error is given.
    pub fn for_each<T: Sync, E: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let jobs = self.settings().jobs;
        parallel::map_positions(jobs, items.len(), |(), position| work(&items[position]))?;
        Ok(())
    }
}
