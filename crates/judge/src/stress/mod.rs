//! Stress testing: looking for an input that a solution gets wrong, beyond the problem's tests.
//!
//! The task's oracle supplies the inputs, and offers smaller ones after a failure. This module runs
//! the solution on them.

mod finding;
mod hunt;
mod retry;

use std::time::{Duration, Instant};

use fewest_run::{Program, Runner};
use fewest_task::{Contents, Event, Observation, OracleError, Retry, Task};
use serde::Serialize;

use crate::contestant::Contestant;
use crate::error::JudgingError;
pub use finding::Finding;
pub(crate) use finding::answer_probe;
use hunt::{Found, hunt};
use retry::Retrier;

/// Shrinking may take as long as the hunt was allowed, or this if it is longer.
const LEAST_SHRINKING_TIME: Duration = Duration::from_secs(10);
/// The hunt gets at least one part in this many of the time, so that a slow build leaves it some.
const LEAST_HUNTING_SHARE: u32 = 4;
/// Fewer answers than this would fit too many mistakes by chance.
const FEWEST_DIAGNOSED_CASES: usize = 3;

/// What a stress test is to do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StressPlan {
    /// About how long to take, setting up included. Shrinking takes extra time.
    pub time: Duration,
    /// How much of `time` the caller has used already, such as for building the solution.
    pub time_used: Duration,
    /// Another seed tries other inputs, or the same in another order.
    pub seed: u64,
    /// The group that every input must belong to.
    pub group: Option<String>,
    /// Whether only a wrong answer is a failure. A brute force is not expected to finish every input.
    pub minds_only_answers: bool,
    /// Whether all the time goes to looking for the input on which the solution is slowest.
    pub seeks_slowness: bool,
}

impl StressPlan {
    /// A hunt for any failure, on inputs of any group.
    pub fn new(time: Duration, seed: u64) -> Self {
        Self {
            time,
            time_used: Duration::ZERO,
            seed,
            group: None,
            minds_only_answers: false,
            seeks_slowness: false,
        }
    }
}

/// What a stress test did.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Stressed {
    /// The cases that the solution was given, not counting those for shrinking.
    pub cases_tried: u64,
    /// How often it was run for them.
    pub runs: u64,
    /// Whether those were all the valid cases.
    pub exhaustive: bool,
    /// The failure, if one was found.
    #[serde(skip)]
    pub finding: Option<Finding>,
    /// The slowest of the runs that were accepted.
    #[serde(skip)]
    pub slowest: Option<SlowestRun>,
}

/// An input on which a solution was right, and slower than on any other.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SlowestRun {
    /// The CPU time that it took.
    pub cpu: Duration,
    /// The input, byte for byte.
    pub input: Vec<u8>,
}

/// Hunts as `plan` says, then diagnoses and shrinks what it has found.
pub(crate) fn stress_test(
    runner: &Runner,
    program: &Program,
    task: &Task,
    plan: &StressPlan,
) -> Result<Stressed, JudgingError> {
    let unsupported = OracleError::Unsupported { action: "make new inputs" };
    let hunter = task.oracle.hunter().ok_or(unsupported)?;
    let started = Instant::now();
    runner.context().emit(Event::OrderingCases);
    let mut inputs = hunter.inputs(plan.seed, plan.group.as_deref())?;
    if plan.seeks_slowness && !inputs.seek_slowness() {
        let action = "be searched for slow inputs, which needs a [puzzle] with `rules`";
        return Err(OracleError::Unsupported { action }.into());
    }
    // Otherwise the progress would speak of ordering while a slow generator makes its first input.
    runner.context().emit(Event::CasesTried { count: 0 });
    let time = time_to_hunt(plan.time, plan.time_used + started.elapsed());
    let outcome = hunt(runner, program, task, inputs.as_mut(), time, plan.minds_only_answers)?;
    let mut stressed = Stressed {
        cases_tried: outcome.cases_tried,
        runs: outcome.runs,
        exhaustive: inputs.total_cases() == Some(outcome.cases_tried),
        finding: None,
        slowest: outcome.slowest,
    };
    let Some(Found { probe, mut finding, .. }) = outcome.found else {
        return Ok(stressed);
    };

    let diagnosis = diagnose(task, &finding);
    if let Some(shrinker) = inputs.shrinker() {
        runner.context().emit(Event::Shrinking { failure: &finding.result.message });
        let failure = finding.failure();
        let mut retrier = Retrier {
            contestant: Contestant::open(runner, program, task, task.limits)?,
            oracle: task.oracle.as_ref(),
            cancel: runner.context().cancel(),
            deadline: Instant::now() + plan.time.max(LEAST_SHRINKING_TIME),
            smallest: finding,
        };
        shrinker.shrink(&probe, failure, &mut retrier)?;
        if !retrier.has_time() {
            let notice = "shrinking ran out of time, so a smaller input may fail too; a longer --time gives it more";
            runner.context().emit(Event::Warning(notice));
        }
        finding = retrier.smallest;
    }
    finding.diagnosis = diagnosis;
    stressed.finding = Some(finding);
    Ok(stressed)
}

/// What is left of `time` after setting up, or a share of it if setting up took nearly all.
fn time_to_hunt(time: Duration, setting_up: Duration) -> Duration {
    time.saturating_sub(setting_up).max(time / LEAST_HUNTING_SHARE)
}

/// The known mistake that accounts for every answer in the failed run, if there is one.
fn diagnose(task: &Task, finding: &Finding) -> Option<String> {
    let diagnoser = task.oracle.diagnoser()?;
    let output = finding.result.wrong_output.as_deref()?;
    if finding.cases < FEWEST_DIAGNOSED_CASES {
        return None;
    }
    let input = Contents::Bytes(finding.input.as_slice().into());
    diagnoser.diagnose(&[Observation::wrong(&input, output)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn setting_up_is_taken_from_the_time_but_never_takes_it_all() {
        let left =
            |seconds| time_to_hunt(Duration::from_secs(8), Duration::from_secs(seconds)).as_secs();
        assert_eq!([0, 3, 7, 60].map(left), [8, 5, 2, 2]);
    }
}
