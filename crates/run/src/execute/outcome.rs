//! What a run used and printed, and whether it deserves a second chance.

use std::time::Duration;

use fewest_sandbox::{Exit, Stop};
use fewest_task::{Judgement, Verdict};

use crate::cut::ends_of_stderr;
use crate::execute::failure::RunFailure;

/// One run of a program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// What it did wrong. It is `None` if it ended well within its limits.
    pub failure: Option<RunFailure>,
    /// That its output went to the wrong file, if it also failed for another reason. A solution
    /// that expects other files finds no input, and so often hangs or crashes.
    pub(crate) second_failure: Option<RunFailure>,
    /// CPU time, over all of its threads and child processes.
    pub cpu: Duration,
    /// Real time.
    pub wall: Duration,
    /// Peak resident memory, in bytes.
    pub memory: u64,
    /// Whether this is a second run, made alone because the first just missed the time limit or was
    /// killed.
    pub was_rerun: bool,
    /// What it printed, or wrote to the problem's output file.
    pub output: Vec<u8>,
    /// The start and the end of its standard error, not escaped.
    pub stderr: String,
    /// How many bytes it wrote to standard error in all.
    pub stderr_bytes: u64,
    /// How its first process ended.
    pub exit: Exit,
    /// The limit at which the sandbox stopped it, if it did.
    pub stop: Option<Stop>,
}

impl Run {
    /// The verdict of its failure, or AC if it has none. Its output has not been checked.
    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Accepted, RunFailure::verdict)
    }

    /// The message of its failure, which is empty if it has none.
    pub fn message(&self) -> String {
        match (&self.failure, &self.second_failure) {
            (None, _) => String::new(),
            (Some(failure), None) => failure.to_string(),
            (Some(failure), Some(second)) => format!("{failure}. Also, {second}"),
        }
    }

    /// The file that it wrote in place of the problem's output, if it did.
    pub fn misplaced_output(&self) -> Option<&str> {
        self.failure.iter().chain(&self.second_failure).find_map(RunFailure::misplaced_output)
    }

    /// The run of a program that was not started, because of `failure`.
    pub(crate) fn refused(failure: RunFailure) -> Self {
        Self { stop: Some(Stop::Memory), ..Self::empty(Some(failure)) }
    }

    /// A run that took no time and printed nothing.
    pub(super) fn empty(failure: Option<RunFailure>) -> Self {
        Self {
            failure,
            second_failure: None,
            cpu: Duration::ZERO,
            wall: Duration::ZERO,
            memory: 0,
            was_rerun: false,
            output: Vec::new(),
            stderr: String::new(),
            stderr_bytes: 0,
            exit: Exit::Code(0),
            stop: None,
        }
    }

    /// Whether it failed by a signal that someone sent to end it, though the sandbox did not. That
    /// may be the program itself, a person, or a kernel that is short of memory.
    pub(crate) fn was_killed(&self) -> bool {
        self.exit.is_killed() && matches!(self.failure, Some(RunFailure::Signal(_)))
    }

    /// The first and the last few lines of standard error, cut to be read but not yet escaped.
    pub fn stderr_excerpt(&self) -> String {
        ends_of_stderr(&self.stderr)
    }
}

/// A solution's run on one test.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// The run. With an interactor, its `output` is the file that the interactor wrote.
    pub run: Run,
    /// The interactor's judgement, if that earns nothing. It overrides the run's failure,
    /// since a solution often dies because the interactor has stopped talking to it.
    pub rejection: Option<Judgement>,
    /// The interactor's judgement, if that gives a score of its own. The run's failure overrides it.
    pub award: Option<Judgement>,
}

impl Attempt {
    /// A run that no interactor has anything to say of.
    pub(crate) fn of(run: Run) -> Self {
        Self { run, rejection: None, award: None }
    }

    /// The interactor's judgement, if that is the test's result.
    pub fn decisive_judgement(&self) -> Option<&Judgement> {
        self.rejection.as_ref().or(self.award.as_ref().filter(|_| self.run.failure.is_none()))
    }

    /// The verdict of the decisive judgement if there is one, and otherwise that of the run.
    pub fn verdict(&self) -> Verdict {
        match self.decisive_judgement() {
            Some(judgement) => judgement.verdict,
            None => self.run.verdict(),
        }
    }

    /// The message that goes with [`verdict`](Self::verdict).
    pub fn message(&self) -> String {
        match self.decisive_judgement() {
            Some(judgement) => judgement.message.clone(),
            None => self.run.message(),
        }
    }

    /// Whether it missed `time_limit` so narrowly that other work on the machine may be the cause.
    pub(crate) fn is_borderline(&self, time_limit: Duration) -> bool {
        if self.verdict() != Verdict::TimeLimit {
            return false;
        }
        match self.run.stop {
            None => true,
            // Real time ran out. That is the program's own doing if it was mostly asleep.
            Some(Stop::Wall) => self.run.cpu > time_limit / 2,
            Some(_) => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: Duration = Duration::from_secs(1);

    fn timed_out(stop: Option<Stop>, cpu_ms: u64) -> Attempt {
        let cpu = Duration::from_millis(cpu_ms);
        let failure = RunFailure::CpuTime { used: cpu, limit: LIMIT };
        Attempt::of(Run { cpu, wall: cpu, stop, ..Run::empty(Some(failure)) })
    }

    #[test]
    fn a_near_miss_is_run_again_but_a_clear_one_is_not() {
        assert!(timed_out(None, 1100).is_borderline(LIMIT));
        assert!(!timed_out(Some(Stop::Cpu), 1500).is_borderline(LIMIT));
    }

    #[test]
    fn a_run_out_of_real_time_is_run_again_only_if_it_was_busy() {
        assert!(timed_out(Some(Stop::Wall), 501).is_borderline(LIMIT));
        assert!(!timed_out(Some(Stop::Wall), 500).is_borderline(LIMIT));
    }

    #[test]
    fn no_other_verdict_is_run_again() {
        let mut attempt = timed_out(None, 1100);
        attempt.rejection = Some(Judgement::wrong("too many questions"));
        assert!(!attempt.is_borderline(LIMIT));

        attempt.rejection = None;
        for failure in [None, Some(RunFailure::ExitCode(1))] {
            attempt.run.failure = failure;
            assert!(!attempt.is_borderline(LIMIT));
        }
    }
}
