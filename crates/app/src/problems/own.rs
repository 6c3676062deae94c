//! The task of a problem that has a `problem.toml`.

use std::path::{Path, PathBuf};

use fewest_judge::load;
use fewest_problem::{Problem, TestFolder, test_files};
use fewest_run::Runner;
use fewest_task::{Event, Task};

use crate::app::App;
use crate::error::AppError;
use crate::kinds;
use crate::problems::recorded;

const ONLY_SAMPLES: &str = "the problem has only samples, which are worth nothing; \
    give a group a `generator`, or name a folder of tests with --tests";

/// The problem's task, with no tests yet. No program may read the folders in `hidden`, nor the
/// problem's own.
pub(crate) fn empty_task(
    app: &App,
    runner: &Runner,
    problem: &Problem,
    hidden: &[PathBuf],
) -> Result<Task, AppError> {
    let mut task = problem.task(kinds::oracle(app, runner, problem, hidden)?);
    task.hidden.extend_from_slice(hidden);
    Ok(task)
}

/// Like [`empty_task`], but with the tests in `tests_dir`, or else with the problem's samples and
/// the tests that its recorded seed generates. A problem that is only a folder of tests has those.
pub(crate) fn full_task(
    app: &App,
    runner: &Runner,
    problem: &Problem,
    tests_dir: Option<&Path>,
    hidden: &[PathBuf],
) -> Result<Task, AppError> {
    if let Some(dir) = tests_dir.or(problem.is_folder_of_tests().then_some(&problem.dir)) {
        let mut hidden = hidden.to_vec();
        hidden.push(dir.to_owned());
        let mut task = empty_task(app, runner, problem, &hidden)?;
        warn(app, &TestFolder::read(dir)?.warnings);
        task.tests = load::folder(dir, &*task.oracle)?;
        hold_to_their_groups(problem, &task)?;
        return Ok(task);
    }
    let mut task = empty_task(app, runner, problem, hidden)?;
    task.tests = load::samples(problem, &*task.oracle)?;
    let recorded = recorded::manifest(app.cache(), problem).unwrap_or_else(|error| {
        let warning = format!("{error}. Until then the tests are made from the definition's seed");
        app.context().emit(Event::Warning(&warning));
        None
    });
    let seed = problem.seed_of_tests(recorded.as_ref());
    let (generated, _manifest) = load::generated(
        problem,
        &*task.oracle,
        seed,
        recorded.as_ref(),
        load::Reuse::Cached,
        app.context(),
    )?;
    let generated_count = generated.all().len();
    problem.require_tests(generated_count)?;
    warn(app, &problem.unread_tests()?);
    if generated_count == 0 {
        app.context().emit(Event::Warning(ONLY_SAMPLES));
    }
    task.tests.append(generated);
    Ok(task)
}

/// Whether the problem only gives settings to the tests in its folder, and there are any.
pub(crate) fn is_folder_with_tests(problem: &Problem) -> Result<bool, AppError> {
    Ok(problem.is_folder_of_tests() && !test_files(&problem.dir)?.is_empty())
}

/// Refuses a test that breaks the bounds of the group which a manifest has put it in.
fn hold_to_their_groups(problem: &Problem, task: &Task) -> Result<(), AppError> {
    for test in task.tests.all() {
        let format = problem.format_of(Some(&task.tests.group_of(test).name));
        if let Some(format) = format.filter(|format| format.is_narrower()) {
            format.validate(&test.input.read()?).map_err(|fault| fault.in_file(&test.path))?;
        }
    }
    Ok(())
}

/// Refuses the name of a group that the definition does not have.
pub(crate) fn check_group(problem: &Problem, name: Option<&str>) -> Result<(), AppError> {
    let known: Vec<_> = problem.plan.groups.iter().map(|group| group.name.clone()).collect();
    match name {
        Some(name) if !known.iter().any(|known| known == name) => {
            Err(AppError::UnknownGroup { name: name.to_owned(), known })
        }
        _ => Ok(()),
    }
}

/// Passes each of these sentences on to the user.
pub(crate) fn warn(app: &App, warnings: &[String]) {
    for warning in warnings {
        app.context().emit(Event::Warning(warning));
    }
}
