//! What is to be judged.

use std::path::PathBuf;

use crate::options::{LimitOverrides, RunOptions};
use crate::overriding::RuleOverrides;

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
    /// Rules in place of the problem's own.
    pub rules: RuleOverrides,
    /// The names of the tests and groups to run. If there are none, all are run.
    pub only: Vec<String>,
    /// Whether a solution's run ends at its first failure.
    pub fails_fast: bool,
    /// Whether a failed test is run again with sanitizers.
    pub debug: bool,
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
            rules: RuleOverrides::default(),
            only: Vec::new(),
            fails_fast: false,
            debug: false,
            running: RunOptions::default(),
        }
    }
}
