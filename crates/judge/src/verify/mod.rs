//! The regression check: samples, test data and every solution are what they are said to be.

mod advice;
mod baseline;
mod brute;
mod expectation;
mod recorded;
mod report;
mod requirement;
mod solutions;

use std::path::Path;

use fewest_problem::{FullManifest, Import, MANIFEST_FILE, Problem, Solution};
use fewest_run::Runner;
use fewest_task::{Blame, ProblemError, Promise, Task, format_duration};

use crate::error::JudgingError;
use crate::load::{self, Reuse};
use expectation::{Expectation, expectations_of};
use recorded::compare_with_recorded;
pub use report::{Check, Outcome, Status, Verification};
use solutions::SolutionCheck;

/// Checks a problem's statements, samples and tests, which join `task`, and then its solutions.
pub(crate) fn verify_problem(
    runner: &Runner,
    problem: &Problem,
    task: &mut Task,
    recorded_dir: &Path,
    reuse: Reuse,
) -> Result<Verification, JudgingError> {
    task.hidden.push(recorded_dir.to_owned());
    let mut checks = vec![check_statements(problem), check_samples(problem, task)?];
    let promises = task.oracle.try_promises()?;
    checks.extend(promises.iter().map(check_of_promise));
    if promises.iter().any(|promise| !promise.holds) {
        // No answer can be trusted, so there is nothing to hold the solutions to.
        checks.push(Check::skipped("tests", "none is made while a promise is broken"));
        let check = SolutionCheck { runner, task, reuse, stops_early: true };
        return check.run(&problem.id, checks, Vec::new());
    }

    let recorded = FullManifest::read(&recorded_dir.join(MANIFEST_FILE))?;
    let seed = problem.seed_of_tests(recorded.as_ref());
    let (tests, regenerated) = load::generated(
        problem,
        task.oracle.as_ref(),
        seed,
        recorded.as_ref(),
        reuse,
        runner.context(),
    )?;
    problem.require_tests(tests.all().len())?;
    task.tests.append(tests);
    checks.push(match &recorded {
        Some(recorded) => compare_with_recorded(&regenerated, recorded, recorded_dir),
        None => {
            Check::skipped("tests", "there is no manifest to hold them to; `fewest gen` writes one")
        }
    });

    if let Some(path) = &problem.brute {
        checks.push(brute::check_brute(runner, problem, path, task, reuse)?);
    }

    let solutions = solutions_of(runner, problem)?;
    let expectations = expectations_of(problem, solutions, task.tests.groups())?;
    // Expectations are about groups, so a group's first failure says all that is needed.
    let check = SolutionCheck { runner, task, reuse, stops_early: true };
    check.run(&problem.id, checks, expectations)
}

/// Checks the solutions in another system's package.
pub(crate) fn verify_import(
    runner: &Runner,
    import: &Import,
    task: &Task,
    reuse: Reuse,
) -> Result<Verification, JudgingError> {
    let count = task.tests.all().len();
    let limit = format_duration(task.limits.time);
    let mut summary = format!("{count} found; the time limit is {limit}");
    if import.time_multiplier.is_some() {
        summary += ", which is inferred, since the package sets none";
    }
    let mut checks = vec![Check::passed("tests", summary)];
    for note in &import.notes {
        checks.push(Check::skipped("note", note.to_string()));
    }
    let expectations =
        import.solutions.iter().map(|solution| Expectation::in_package(import, solution)).collect();
    // A package's expectations are about every single test.
    let check = SolutionCheck { runner, task, reuse, stops_early: false };
    let mut verification = check.run(&import.id, checks, expectations)?;
    if verification.solutions.is_empty() {
        let remark = "there is none to run, so the package was only read";
        verification.checks.push(Check::skipped("solutions", remark));
    }
    Ok(verification)
}

/// The problem's solutions in known languages, with its reference if it has one.
pub(crate) fn solutions_of(
    runner: &Runner,
    problem: &Problem,
) -> Result<Vec<Solution>, ProblemError> {
    problem.all_solutions(|path| runner.languages().of(path).is_some())
}

fn check_of_promise(promise: &Promise) -> Check {
    let check = if promise.holds { Check::passed } else { Check::failed };
    check(promise.name, promise.finding.clone())
}

/// Checks that each statement can be read, with its placeholders filled in.
fn check_statements(problem: &Problem) -> Check {
    const NAME: &str = "statements";
    match problem.statements() {
        Ok(statements) if statements.is_empty() => Check::skipped(NAME, "there are none"),
        Ok(statements) => {
            let languages: Vec<_> =
                statements.iter().map(|statement| statement.language.as_str()).collect();
            Check::passed(NAME, languages.join(", "))
        }
        Err(error) => Check::failed(NAME, error.to_string()),
    }
}

/// Checks that the samples are valid and rightly answered. A bad sample is a failed check, and
/// not an error, so that the solutions are still tried.
fn check_samples(problem: &Problem, task: &mut Task) -> Result<Check, JudgingError> {
    const NAME: &str = "samples";
    match add_and_validate_samples(problem, task) {
        Ok(0) => Ok(Check::skipped(NAME, "there are none")),
        Ok(count) => Ok(Check::passed(NAME, format!("{count} valid, and the solver agrees"))),
        Err(error) if error.blame() == Blame::User => Ok(Check::failed(NAME, error.to_string())),
        Err(error) => Err(error),
    }
}

/// Adds the samples to `task`, validates them, and gives their number.
fn add_and_validate_samples(problem: &Problem, task: &mut Task) -> Result<usize, JudgingError> {
    let samples = load::samples(problem, task.oracle.as_ref())?;
    task.tests.append(samples.clone());
    for sample in samples.all() {
        // What is validated is the clean form, since that is what solutions are given.
        let validity = task.oracle.validate(&sample.input.read()?, None);
        let checked = validity.and_then(|validity| validity.require());
        checked.map_err(|error| error.in_file(&sample.path))?;
    }
    Ok(samples.all().len())
}
