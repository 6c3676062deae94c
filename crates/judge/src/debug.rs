//! Running tests again with sanitizers, to find the line that is at fault.

use std::time::Duration;

use fewest_files::counted;
use fewest_run::{BuildError, Checks, Language, Runner, Source};
use fewest_task::{Event, Limits, Task, Test, Verdict};

use crate::contestant::Contestant;
use crate::error::JudgingError;
use crate::result::{DebugRun, SolutionResult, TestResult};

/// How much slower a program may be without optimisation and with sanitizers.
const TIME_FACTOR: u32 = 10;
/// A program that was too slow already would only keep its author waiting for that long.
const TIME_FACTOR_AFTER_TIME_OUT: u32 = 2;
/// Starting the sanitizers and writing their report take time of their own.
const LEAST_TIME: Duration = Duration::from_secs(3);
/// Room for a stack of 1 GiB, and for what the sanitizers record about it.
const LEAST_MEMORY: u64 = 2 << 30;
const MEMORY_FACTOR: u64 = 2;
/// So many tests are run again for a solution that fails none.
const MAX_PASSED_TESTS: usize = 5;

/// Runs the test that gave `result` its verdict, or the first few if it passed them all. It is
/// `None` if there is nothing to learn from that.
pub(crate) fn debug(
    runner: &Runner,
    source: &Source,
    task: &Task,
    result: &SolutionResult,
) -> Result<Option<DebugRun>, JudgingError> {
    let task = &*task.for_language(&source.language);
    let checks =
        runner.languages().find(&source.language).map(Language::checks).unwrap_or_default();
    let earlier: Vec<_> = match result.verdict {
        Verdict::JudgeError => Vec::new(),
        Verdict::Accepted if checks.is_empty() => Vec::new(),
        Verdict::Accepted => result.tests.iter().take(MAX_PASSED_TESTS).collect(),
        _ => result.decisive_test().into_iter().collect(),
    };
    if earlier.is_empty() {
        return Ok(None);
    }
    runner.context().emit(Event::Step("running again, with sanitizers"));
    let quick = run_with(runner, source, task, &earlier, Checks::Quick)?;
    if quick.is_worth_slower_checks && checks.contains(&Checks::All) {
        let slow = run_with(runner, source, task, &earlier, Checks::All)?;
        if slow.run.culprit.is_some() {
            return Ok(Some(slow.run));
        }
    }
    Ok(Some(quick.run))
}

/// What one build for debugging showed.
struct Outcome {
    run: DebugRun,
    /// Whether it was built, kept within its limits, and still showed no fault.
    is_worth_slower_checks: bool,
}

/// Runs the tests that had the `earlier` results, up to the first fault.
fn run_with(
    runner: &Runner,
    source: &Source,
    task: &Task,
    earlier: &[&TestResult],
    checks: Checks,
) -> Result<Outcome, JudgingError> {
    let was_passed = earlier[0].verdict == Verdict::Accepted;
    let mut run = DebugRun {
        test: earlier[0].name.clone(),
        was_passed,
        culprit: None,
        message: String::new(),
    };
    let program = match runner.build_for_debugging(source, task, checks) {
        Ok(program) => program,
        Err(BuildError::Fault(fault)) => return Err(fault.into()),
        Err(BuildError::Rejected(log)) => {
            run.message =
                format!("it does not build with sanitizers, which may not be installed:\n{log}");
            return Ok(Outcome { run, is_worth_slower_checks: false });
        }
    };
    for (done, before) in earlier.iter().enumerate() {
        let is_same = |test: &&Test| {
            test.name == before.name && task.tests.group_of(test).name == before.group
        };
        let Some(test) = task.tests.all().iter().find(is_same) else { continue };
        let limits = roomier(task.limits_of(test), before.verdict);
        let (input, answer) = (test.input.read()?, test.answer.read()?);
        let trial = test.trial(&input, &answer);
        let execution = Contestant::open(runner, &program, task, limits)?.try_input(trial)?;
        task.oracle.release();

        let verdict = execution.result.verdict;
        run.test.clone_from(&test.name);
        run.culprit =
            program.culprit(source, &execution.stderr).filter(|_| verdict != Verdict::Accepted);
        run.message = match verdict {
            _ if run.culprit.is_some() => String::new(),
            Verdict::Accepted if was_passed => {
                format!("no fault was found on {} that it passes", counted(done + 1, "test"))
            }
            _ => nothing_found(before.verdict, verdict).to_owned(),
        };
        if run.culprit.is_some() || matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
            return Ok(Outcome { run, is_worth_slower_checks: false });
        }
        if verdict != Verdict::Accepted {
            break;
        }
    }
    Ok(Outcome { run, is_worth_slower_checks: true })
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
            "no fault was found, and now the answer is right; look for a variable that is never set, \
             or an array that is one too short"
        }
        (_, Verdict::TimeLimit | Verdict::MemoryLimit) => {
            "no fault was found before it ran out of time or memory"
        }
        (Verdict::Accepted, _) => {
            "no fault was found, but now a test fails; look for a variable that is never set"
        }
        _ => "no fault was found, and it fails as before",
    }
}
