//! A problem as the judge needs it: limits, groups of tests, and a checker.

mod checker;
mod files;
mod portable;

use std::borrow::Cow;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fewest_check::{CheckError, Reference};
use fewest_files::{FileError, hash_parts, read};
use fewest_generate::{AuditedTest, GenerateError, Manifest};
use fewest_problem::{Limits, ProblemError, Scoring, Streams};
use serde::{Deserialize, Serialize};

pub use checker::{Checker, General, Referee, Session, Trial};
pub(crate) use files::clean;
pub use portable::PortableTask;

use crate::Signature;

/// Everything needed to judge solutions to one problem.
#[derive(Clone)]
pub struct Task {
    /// What a solution may use on one test.
    pub limits: Limits,
    /// The files that replace standard input and output.
    pub streams: Streams,
    /// The function that a solution may define in place of a main program.
    pub function: Option<Signature>,
    /// The groups, in order.
    pub groups: Vec<TaskGroup>,
    /// The tests, in order.
    pub tests: Vec<Test>,
    /// What outputs are held to.
    pub checker: Checker,
    /// The text of its `problem.toml`, if it has one.
    pub definition: Option<String>,
    /// Folders that no program may read.
    pub hidden: Vec<PathBuf>,
}

/// Tests that are scored together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaskGroup {
    /// Its name.
    pub name: String,
    /// What it is worth.
    pub score: f64,
    /// How its tests earn that.
    pub scoring: Scoring,
    /// The groups that must be passed whole, or this one earns nothing.
    pub needs: Vec<String>,
}

impl TaskGroup {
    fn new(name: &str, score: f64, scoring: Scoring) -> Self {
        Self { name: name.to_owned(), score, scoring, needs: Vec::new() }
    }
}

/// One test.
#[derive(Clone, Debug)]
pub struct Test {
    /// Its name, which no other test of the task has.
    pub name: String,
    /// Its group's position in [`Task::groups`].
    pub group: usize,
    /// Where a person can find its input.
    pub path: PathBuf,
    /// What the solution is given.
    pub input: Contents,
    /// A right output.
    pub answer: Contents,
    /// Arguments for the checker or the comparison.
    pub arguments: Vec<String>,
    /// Its own limits, where they are not the task's.
    pub limits: Option<Limits>,
    /// Changes whenever any of the four does.
    pub key: String,
}

/// Bytes that are on disk, or that had to be made.
#[derive(Clone, Debug)]
pub enum Contents {
    /// A file.
    File(PathBuf),
    /// The bytes themselves.
    Bytes(Arc<[u8]>),
}

impl Contents {
    /// The bytes.
    pub fn read(&self) -> Result<Cow<'_, [u8]>, FileError> {
        match self {
            Self::File(path) => read(path).map(Cow::Owned),
            Self::Bytes(bytes) => Ok(Cow::Borrowed(bytes)),
        }
    }
}

/// Why there is nothing to judge on. The fault is the problem's or the call's.
#[derive(Debug, thiserror::Error)]
pub enum TaskError {
    /// A file is missing or wrong.
    #[error(transparent)]
    Problem(#[from] ProblemError),
    /// A test's input is not valid.
    #[error(transparent)]
    Input(#[from] CheckError),
    /// The judge itself failed, which is neither's.
    #[error(transparent)]
    Fault(#[from] crate::JudgeFault),
    /// Tests could not be made.
    #[error(transparent)]
    Generate(#[from] GenerateError),
}

impl From<fewest_search::SearchError> for TaskError {
    fn from(error: fewest_search::SearchError) -> Self {
        Self::Input(error.into())
    }
}

impl From<FileError> for TaskError {
    fn from(error: FileError) -> Self {
        Self::Problem(error.into())
    }
}

/// Changes when this executable does, so that nothing cached outlives a correction.
pub(crate) fn own_identity() -> String {
    let file = std::env::current_exe().and_then(|path| path.metadata());
    format!("{} {:?}", env!("CARGO_PKG_VERSION"), file.ok().map(|it| (it.len(), it.mtime())))
}

impl Task {
    /// Each test's cases, solved, if the problem is a puzzle.
    pub fn solved_tests(&self) -> impl Iterator<Item = Result<AuditedTest, TaskError>> {
        let solve = |reference: &Reference, test: &Test| {
            let solved = reference.solve(&test.path, &test.input.read()?)?;
            Ok(AuditedTest {
                name: test.name.clone(),
                group: self.groups[test.group].name.clone(),
                solved,
            })
        };
        self.tests.iter().filter_map(move |test| Some(solve(self.checker.reference()?, test)))
    }

    /// Adds tests that fewest has just made or checked.
    pub(crate) fn add_listed(&mut self, dir: &Path, manifest: &Manifest) {
        for group in &manifest.groups {
            for test in manifest.tests.iter().filter(|test| test.group == group.name) {
                let [input, answer] = test.files().map(|(name, _)| dir.join(name));
                self.tests.push(Test {
                    name: test.name.clone(),
                    group: self.groups.len(),
                    path: input.clone(),
                    input: Contents::File(input),
                    answer: Contents::File(answer),
                    arguments: Vec::new(),
                    limits: None,
                    key: hash_parts([&test.input.blake3, &test.answer.blake3]),
                });
            }
            self.groups.push(TaskGroup::new(&group.name, group.score, group.scoring));
        }
    }
}
