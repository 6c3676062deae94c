//! Running a failed test again with sanitizers, to find the line that is at fault.

use std::time::Duration;

use fewest_run::{BuildError, Runner, Source};
use fewest_task::{Event, Limits, Task, Test, Trial, Verdict};

use crate::contestant::Contestant;
use crate::error::JudgingError;
use crate::result::{DebugRun, SolutionResult};

/// How much slower a program may be without optimisation and with sanitizers.
const TIME_FACTOR: u32 = 10;
/// A program that was too slow already would only keep its author waiting for that long.
const TIME_FACTOR_AFTER_TIME_OUT: u32 = 2;
/// Starting the sanitizers and writing their report take time of their own.
const LEAST_TIME: Duration = Duration::from_secs(3);
/// Room for a stack of 1 GiB, and for what the sanitizers record about it.
const LEAST_MEMORY: u64 = 2 << 30;
const MEMORY_FACTOR: u64 = 2;

/// Runs the test that gave `result` its verdict. It is `None` if the solution failed none.
pub(crate) fn debug(
    runner: &Runner,
    source: &Source,
    task: &Task,
    result: &SolutionResult,
) -> Result<Option<DebugRun>, JudgingError> {
    let task = &*task.for_language(&source.language);
    let Some(failed) = result.decisive_test().filter(|test| test.verdict != Verdict::JudgeError)
    else {
        return Ok(None);
    };
    let is_failed =
        |test: &&Test| test.name == failed.name && task.tests.group_of(test).name == failed.group;
    let Some(test) = task.tests.all().iter().find(is_failed) else { return Ok(None) };
    let without_culprit = |message| DebugRun { test: test.name.clone(), culprit: None, message };

    runner.context().emit(Event::Step("running the failed test again, with sanitizers"));
    let program = match runner.build_for_debugging(source, task) {
        Ok(program) => program,
        Err(BuildError::Fault(fault)) => return Err(fault.into()),
        Err(BuildError::Rejected(log)) => {
            let message =
                format!("it does not build with sanitizers, which may not be installed:\n{log}");
            return Ok(Some(without_culprit(message)));
        }
    };
    let limits = roomier(task.limits_of(test), failed.verdict);
    let (input, answer) = (test.input.read()?, test.answer.read()?);
    let trial = Trial::new(&input, &answer).with_arguments(&test.arguments).with_worth(test.worth);
    let execution = Contestant::open(runner, &program, task, limits)?.try_input(trial)?;
    task.oracle.release();

    let verdict = execution.result.verdict;
    let culprit = program.culprit(source, &execution.stderr);
    Ok(Some(match culprit.filter(|_| verdict != Verdict::Accepted) {
        Some(culprit) => DebugRun { culprit: Some(culprit), ..without_culprit(String::new()) },
        None => without_culprit(nothing_found(failed.verdict, verdict).to_owned()),
    }))
}

fn roomier(limits: Limits, verdict: Verdict) -> Limits {
    let factor =
        if verdict == Verdict::TimeLimit { TIME_FACTOR_AFTER_TIME_OUT } else { TIME_FACTOR };
    Limits {
        time: (limits.time * factor).max(LEAST_TIME),
        memory: (limits.memory * MEMORY_FACTOR).max(LEAST_MEMORY),
        ..limits
    }
}

/// What it means that the test went from the verdict `before` to `after`, with no report.
fn nothing_found(before: Verdict, after: Verdict) -> &'static str {
    match (before, after) {
        (Verdict::TimeLimit | Verdict::MemoryLimit, Verdict::Accepted) => {
            "no fault was found; with more time and memory, the answer is right"
        }
        (_, Verdict::Accepted) => {
            "no fault was found, and now the answer is right; look for a variable that is never set"
        }
        (_, Verdict::TimeLimit | Verdict::MemoryLimit) => {
            "no fault was found before it ran out of time or memory"
        }
        _ => "no fault was found, and it fails as before",
    }
}
