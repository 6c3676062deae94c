//! A problem from another system.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use fewest_task::{
    Comparison, Convention, HouseRules, LimitFactors, Limits, Oracle, Signature, Streams, Task,
    TestSet,
};

use crate::folder::Solution;
use crate::package::expectation::Expectations;
use crate::package::note::Note;

/// A problem read from another system's package: Kattis, DOMjudge, Polygon, Hydro, Luogu, DMOJ,
/// or a plain folder of tests.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Import {
    /// The name of its folder or archive.
    pub id: String,
    /// The title that the package gives, or else its id.
    pub title: String,
    /// Where its files are. For an archive, that is in the cache.
    pub dir: PathBuf,
    /// What a solution may use on a test that has no limits of its own.
    pub limits: Limits,
    /// The languages that have other limits, by their ids.
    pub language_factors: BTreeMap<String, LimitFactors>,
    /// See [`Task::usual_variants`].
    pub usual_variants: BTreeMap<String, String>,
    /// See [`Task::house_rules`].
    pub house_rules: HouseRules,
    /// Which of an entrant's files its system takes for their solution.
    pub intake: Intake,
    /// The files that replace standard input and output.
    pub streams: Streams,
    /// See [`Task::is_unbuffered`].
    pub is_unbuffered: bool,
    /// The function that a solution may define in place of a main program. Only a package that
    /// fewest exported can have one.
    pub function: Option<Signature>,
    /// Its tests and their groups.
    pub tests: TestSet,
    /// Where the package sets no time limit, the limit is this many times the time of the slowest
    /// solution that must be in time.
    pub time_multiplier: Option<f64>,
    /// Such a limit is rounded up to a multiple of this, or else of a second.
    pub time_resolution: Option<Duration>,
    /// See [`Task::max_source_bytes`].
    pub max_source_bytes: Option<u64>,
    /// How outputs are compared if there is no checker.
    pub comparison: Comparison,
    /// Whether a comparison of words ignores letter case.
    pub ignores_case: bool,
    /// The source of its checker: a file or a folder.
    pub checker: Option<PathBuf>,
    /// How the checker is built and started.
    pub checker_options: ProgramOptions,
    /// The source of its interactor: a file or a folder.
    pub interactor: Option<PathBuf>,
    /// How the interactor is built and started.
    pub interactor_options: ProgramOptions,
    /// How the checker and the interactor are called.
    pub convention: Convention,
    /// The solutions that it comes with, and what is expected of each.
    pub solutions: Vec<Solution>,
    /// What else is expected of solutions, by their names.
    pub expectations: BTreeMap<String, Expectations>,
    /// What was not read, though verdicts do not depend on it.
    pub notes: Vec<Note>,
}

/// Which files a contest takes for solutions to a problem. By default it takes `ID.ext` and
/// `ID/ID.ext`, in any language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Intake {
    /// Whether a source must lie in a folder of the problem's name, or must not. `None` allows both.
    pub in_own_folder: Option<bool>,
    /// The ids of the languages that may not be used.
    pub barred_languages: Vec<String>,
}

/// What a package says of its checker or its interactor, beyond the source and the convention.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProgramOptions {
    /// The id of its language, such as `cpp14`. By default its extension decides.
    pub language: Option<String>,
    /// The macros of a C or C++ program, each `NAME` or `NAME=VALUE`.
    pub defines: Vec<String>,
    /// Further files that are built with it.
    pub sources: Vec<PathBuf>,
    /// Files that lie in its directory when it runs. It may also include or import them.
    pub extra_files: Vec<PathBuf>,
    /// Its arguments, in place of the convention's. In each, `{input_file}`, `{output_file}` and
    /// `{answer_file}` stand for the files' names.
    pub arguments: Option<Vec<String>>,
}

impl Import {
    /// Applies `change` to the problem's limits, and to those of each test that has its own.
    pub fn change_limits(&mut self, change: impl Fn(&mut Limits)) {
        for limits in self.tests.own_limits_mut() {
            change(limits);
        }
        change(&mut self.limits);
    }

    /// The task of judging this problem, on all its tests, with `oracle`.
    pub fn task(&self, oracle: Arc<dyn Oracle>) -> Task {
        let mut task = Task::new(oracle, self.limits);
        task.language_factors = self.language_factors.clone();
        task.usual_variants = self.usual_variants.clone();
        task.house_rules = self.house_rules;
        task.max_source_bytes = self.max_source_bytes;
        task.streams = self.streams.clone();
        task.is_unbuffered = self.is_unbuffered;
        task.function = self.function.clone();
        task.tests = self.tests.clone();
        task.hidden = vec![self.dir.clone()];
        task
    }
}
