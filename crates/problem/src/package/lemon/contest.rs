//! Finding a `.cdf` file, and the tasks in it that a path stands for.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf, absolute};

use fewest_files::{Fault, decode, read};
use fewest_task::{ProblemError, Streams};

use crate::layout::listed;
use crate::package::lemon::binary;
use crate::package::lemon::model::{Contest, Task};
use crate::package::locate::{entries, file_name, is_lemon_file, subfolders};
use crate::package::refusal::About;

/// The folder beside a `.cdf` file that holds all its tests.
const DATA_FOLDER: &str = "data";
/// How far below that a task's own folder may lie.
const MAX_TASK_DEPTH: usize = 3;

#[derive(Debug, thiserror::Error)]
enum ContestError {
    #[error("it has several LemonLime contests ({}); name one, or FILE.cdf/TASK", listed(.0))]
    SeveralContests(Vec<String>),
    #[error("this LemonLime contest is damaged; open it in LemonLime and save it again")]
    Damaged,
    #[error("it has no task `{wanted}`; its tasks are {}", listed(.known))]
    UnknownTask { wanted: String, known: Vec<String> },
    #[error("the task `{0}` needs a plain name for its source file, unlike every other task's")]
    BadSourceName(String),
}

/// A `.cdf` file, narrowed to the tasks that a user's path stands for.
pub(crate) struct LemonContest {
    pub(crate) path: PathBuf,
    pub(crate) data_dir: PathBuf,
    title: String,
    pub(super) tasks: Vec<Task>,
}

impl LemonContest {
    /// The contest that `path` is part of, if any. That may be a `.cdf` file, `FILE.cdf/TASK`, the
    /// folder that holds the file, the `data` folder beside it, or a folder in that.
    pub(crate) fn around(path: &Path) -> Result<Option<Self>, ProblemError> {
        if is_lemon_file(path) {
            return Self::read(path).map(Some);
        } else if let Some(file) = path.parent().filter(|parent| is_lemon_file(parent)) {
            return Self::read(file)?.narrowed_to_task(&file_name(path)).map(Some);
        } else if let Some(file) = contest_file_in(path)? {
            return Self::read(&file).map(Some);
        }
        for spelling in spellings(path) {
            for folder in spelling.ancestors().take(MAX_TASK_DEPTH + 1) {
                let Some(home) = folder.parent().filter(|_| is_data_folder(folder)) else {
                    continue;
                };
                if let Some(file) = contest_file_in(home)? {
                    return Ok(Some(Self::read(&file)?.narrowed_to_folder(&spelling)));
                }
            }
        }
        Ok(None)
    }

    fn read(path: &Path) -> Result<Self, ProblemError> {
        let bytes = read(path)?;
        let (title, tasks) = if bytes.starts_with(&binary::MAGIC) {
            binary::title_and_tasks(&bytes).ok_or_else(|| ContestError::Damaged.about(path))?
        } else {
            let contest = parse_json(path, &decode(&bytes))?;
            (contest.title, contest.tasks)
        };
        let mut names = HashSet::new();
        for task in &tasks {
            let name = &task.source_file_name;
            if !Streams::is_plain_name(name) || !names.insert(name) {
                return Err(ContestError::BadSourceName(task.problem_title.clone()).about(path));
            }
        }
        let home = path.parent().filter(|home| home.is_dir()).unwrap_or(Path::new("."));
        let data_dir = data_folder_in(home).unwrap_or_else(|| home.join(DATA_FOLDER));
        Ok(Self { path: path.to_owned(), data_dir, title, tasks })
    }

    /// The title of the whole contest, unless that is blank.
    pub(crate) fn title(&self) -> Option<String> {
        Some(self.title.clone()).filter(|title| !title.trim().is_empty())
    }

    /// The names of its tasks, which are those that entrants give their sources.
    pub(crate) fn task_names(&self) -> Vec<String> {
        self.tasks.iter().map(|task| task.source_file_name.clone()).collect()
    }

    /// Whether any of its tasks has a test in `folder`, which lies in [`Self::data_dir`].
    pub(crate) fn uses(&self, folder: &Path) -> bool {
        self.tasks.iter().any(|task| has_test_in(task, &self.data_dir, folder))
    }

    fn narrowed_to_task(mut self, wanted: &str) -> Result<Self, ProblemError> {
        let known = self.task_names();
        self.tasks.retain(|task| task.source_file_name == wanted);
        if self.tasks.is_empty() {
            let wanted = wanted.to_owned();
            return Err(ContestError::UnknownTask { wanted, known }.about(&self.path));
        }
        Ok(self)
    }

    /// Keeps the tasks that have a test in `folder`. Of several, one that has its name stands alone.
    fn narrowed_to_folder(mut self, folder: &Path) -> Self {
        if folder != self.data_dir {
            self.tasks.retain(|task| has_test_in(task, &self.data_dir, folder));
            let is_namesake = |task: &Task| task.source_file_name == file_name(folder);
            if self.tasks.iter().any(is_namesake) {
                self.tasks.retain(is_namesake);
            }
        }
        self
    }
}

fn has_test_in(task: &Task, data_dir: &Path, folder: &Path) -> bool {
    let mut inputs = task.test_cases.iter().flat_map(|case| case.inputs());
    inputs.any(|input| data_dir.join(input).starts_with(folder))
}

/// The absolute paths of `path`: as it is written, since `data` may be a link, and resolved.
fn spellings(path: &Path) -> impl Iterator<Item = PathBuf> {
    let goes_up = path.components().any(|part| part == Component::ParentDir);
    let written = absolute(path).ok().filter(|_| !goes_up);
    written.into_iter().chain(path.canonicalize())
}

fn is_data_folder(path: &Path) -> bool {
    file_name(path).eq_ignore_ascii_case(DATA_FOLDER)
}

fn data_folder_in(home: &Path) -> Option<PathBuf> {
    subfolders(home).into_iter().find(|folder| is_data_folder(folder))
}

/// The `.cdf` file in `home`, if that has one and a `data` folder.
fn contest_file_in(home: &Path) -> Result<Option<PathBuf>, ProblemError> {
    let mut files = entries(home);
    files.retain(|path| is_lemon_file(path));
    if files.is_empty() || data_folder_in(home).is_none() {
        return Ok(None);
    } else if files.len() > 1 {
        let names = files.iter().map(|file| file_name(file)).collect();
        return Err(ContestError::SeveralContests(names).about(home));
    }
    Ok(files.pop())
}

fn parse_json(path: &Path, text: &str) -> Result<Contest, ProblemError> {
    serde_json::from_str(text).map_err(|error| {
        let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let place = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let message = format!("cannot read this as a LemonLime contest: {error}");
        Fault::new(place..place, message).locate(path, text).into()
    })
}
