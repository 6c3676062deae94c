//! LemonLime's format: a `.cdf` file with the settings of a whole contest, beside a `data` folder.

mod binary;
mod checking;
mod compilers;
mod contest;
mod model;

use std::path::Path;
use std::time::Duration;

use fewest_task::{Group, Limits, ProblemError, Scoring, Streams};

use crate::package::draft::{Draft, ListedTest};
pub(crate) use crate::package::lemon::contest::LemonContest;
pub use crate::package::lemon::model::DEPENDENCY_MARK;
use crate::package::lemon::model::{ANSWERS_ONLY, Case, INTERACTION, TRADITIONAL};
use crate::package::locate::{entries, file_name, named_test};
use crate::package::note::Note;
use crate::package::refusal::{About, Refusal, unsupported};

#[derive(Debug, thiserror::Error)]
enum TaskError {
    #[error("this LemonLime contest has no tasks; name one of the folders in `data`")]
    NoTasks,
    #[error("case {0} needs one or more inputs, and an output for each")]
    UnpairedFiles(usize),
    #[error("case {case} depends on `{needed}`, which is no earlier case")]
    BadDependency { case: usize, needed: String },
}

/// LemonLime's page for an entrant caps a case by its dependencies, but its table of totals does so
/// only where one earned nothing. The two differ if a checker gives partial points.
#[derive(Debug, thiserror::Error)]
#[error(
    "in {0}, a case earns no greater share than one that it depends on, as LemonLime's details \
     show; after partial points, LemonLime's own totals can be higher"
)]
struct PartialDependencies(String);

/// Reads the one task of `contest`. `path` is what the user called it.
pub(super) fn read(
    draft: &mut Draft,
    contest: &LemonContest,
    path: &Path,
) -> Result<(), ProblemError> {
    if contest.tasks.is_empty() {
        return Err(TaskError::NoTasks.about(path));
    }
    let [task] = &contest.tasks[..] else {
        return Err(Refusal::SeveralProblems(contest.task_names()).about(path));
    };
    let place = contest.path.join(&task.source_file_name);
    match task.task_type {
        TRADITIONAL => {}
        ANSWERS_ONLY => return Err(unsupported("answers-only tasks", &place)),
        INTERACTION => return Err(unsupported("graders that are built with a solution", &place)),
        _ => return Err(unsupported("communication tasks", &place)),
    }
    let import = &mut draft.import;
    import.id.clone_from(&task.source_file_name);
    import.title =
        Some(&task.problem_title).filter(|title| !title.is_empty()).unwrap_or(&import.id).clone();
    import.dir.clone_from(&contest.data_dir);
    import.streams = Streams {
        input: (!task.standard_input_check).then(|| task.input_file_name.clone()),
        output: (!task.standard_output_check).then(|| task.output_file_name.clone()),
    };
    import.intake.in_own_folder = task.sub_folder_check;
    compilers::follow(import, &task.compiler_configuration);
    add_cases(draft, &task.test_cases, &contest.data_dir, &place)?;
    checking::choose(draft, task, &place)?;
    let has_dependencies = task.test_cases.iter().any(|case| case.dependencies().next().is_some());
    if has_dependencies && draft.import.checker.is_some() {
        draft.import.notes.push(Note::of(PartialDependencies(task.source_file_name.clone())));
    }
    Ok(())
}

/// Makes a group of each case, or one of them all if each is a single test that stands alone.
fn add_cases(
    draft: &mut Draft,
    cases: &[Case],
    data_dir: &Path,
    place: &Path,
) -> Result<(), ProblemError> {
    let is_flat = cases.iter().all(|case| case.input_files.len() == 1);
    let total = cases.iter().map(|case| f64::from(case.full_score)).sum();
    let shared_group =
        is_flat.then(|| draft.push_group(whole_points("tests", total, Scoring::Sum)));
    for (number, case) in (1..).zip(cases) {
        if case.output_files.is_empty() || case.inputs().count() != case.output_files.len() {
            return Err(TaskError::UnpairedFiles(number).about(place));
        }
        let score = f64::from(case.full_score);
        let mut own_group = whole_points(&number.to_string(), score, Scoring::Min);
        for needed in case.dependencies() {
            let earlier = needed.parse().ok().filter(|earlier| (1..number).contains(earlier));
            let error = || TaskError::BadDependency { case: number, needed: needed.to_owned() };
            own_group.capped_by.push(earlier.ok_or_else(|| error().about(place))?.to_string());
        }
        let group = shared_group.unwrap_or_else(|| draft.push_group(own_group));
        let limits = Some(Limits {
            time: Duration::from_millis(case.time_limit.try_into().unwrap_or(0)),
            memory: u64::try_from(case.memory_limit).unwrap_or(0) << 20,
            ..draft.import.limits
        });
        for (input, answer) in case.inputs().zip(case.answers()) {
            let [input, answer] = [input, answer].map(|name| spelled_as_on_disk(data_dir, name));
            let files = named_test(data_dir, &input, Some(&answer))?;
            draft.add_test(group, ListedTest { worth: Some(score), limits, ..files.into() });
        }
    }
    draft.take_greatest_limits();
    Ok(())
}

/// `name` in the letter case of the one file below `dir` that it can mean. Most rounds are made on
/// Windows, where the case does not matter.
fn spelled_as_on_disk(dir: &Path, name: String) -> String {
    if dir.join(&name).is_file() {
        return name;
    }
    let mut parts: Vec<String> = Vec::new();
    for part in name.split('/') {
        let mut found: Vec<_> =
            entries(&dir.join(parts.join("/"))).iter().map(|path| file_name(path)).collect();
        found.retain(|other| other.eq_ignore_ascii_case(part));
        let [spelling] = &found[..] else { return name };
        parts.push(spelling.clone());
    }
    parts.join("/")
}

fn whole_points(name: &str, score: f64, scoring: Scoring) -> Group {
    let mut group = Group::new(name, score, scoring);
    group.rounds_down = true;
    group
}
