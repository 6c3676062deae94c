//! What is to be judged.

use std::path::PathBuf;

use crate::options::{LimitOverrides, RunOptions};

/// What [`judge`](crate::judge) is to score.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct JudgeRequest {
    /// A problem's directory, a shipped problem's id, or another system's package.
    pub problem: PathBuf,
    /// The source files.
    pub solutions: Vec<PathBuf>,
    /// A folder of tests to use in place of the problem's own.
    pub tests: Option<PathBuf>,
    /// The id of the solutions' language. Without one, their extensions decide.
    pub language: Option<String>,
    /// Limits in place of the problem's own.
    pub overrides: LimitOverrides,
    /// How programs are run.
    pub running: RunOptions,
}

impl JudgeRequest {
    /// Asks for these solutions to be judged on the problem's own tests and limits.
    pub fn new(problem: impl Into<PathBuf>, solutions: Vec<PathBuf>) -> Self {
        Self {
            problem: problem.into(),
            solutions,
            tests: None,
            language: None,
            overrides: LimitOverrides::default(),
            running: RunOptions::default(),
        }
    }
}
