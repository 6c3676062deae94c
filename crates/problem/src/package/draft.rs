//! A package while its settings are being read, and the gathering of its tests into groups.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use fewest_files::{excerpt, on_one_line};
use fewest_task::{Group, Limits, ProblemError, Scoring, Test, TestData, escaped_name};
use serde::de::DeserializeOwned;

use crate::folder::{TestFiles, test_files};
use crate::package::import::Import;
use crate::package::yaml::{self, YamlFile};

/// What a problem is worth where its package does not say.
pub(super) const FULL_SCORE: f64 = 100.0;
/// A greater score for a group is lowered to this.
const MAX_SCORE: f64 = 1e9;
/// A longer name of a group is cut.
const MAX_NAME_CHARACTERS: usize = 100;

/// What a package's settings say. Its tests are only listed, since they may be large and the
/// package may yet be refused; [`Draft::load`] reads them.
#[derive(Default)]
pub(crate) struct Draft {
    /// Everything but the function and the tests.
    pub(crate) import: Import,
    /// The JSON of the function, from the first settings file that has such a comment.
    pub(crate) function_comment: Option<String>,
    pub(crate) groups: Vec<ListedGroup>,
    /// The limits of each test whose limits are not the problem's, by its input file.
    pub(crate) own_limits: BTreeMap<PathBuf, Limits>,
    /// The groups' names as they will be shown.
    shown_names: HashSet<String>,
}

/// A group with the files of its tests.
pub(crate) struct ListedGroup {
    pub(crate) group: Group,
    /// What the package calls it. Several groups may have been made of one that it names.
    pub(crate) name_in_package: String,
    pub(crate) tests: Vec<ListedTest>,
}

/// A test that has not been read yet.
pub(crate) struct ListedTest {
    pub(crate) files: TestFiles,
    /// Arguments for the checker, or flags for the comparison.
    pub(crate) arguments: Vec<String>,
}

impl From<TestFiles> for ListedTest {
    fn from(files: TestFiles) -> Self {
        Self { files, arguments: Vec::new() }
    }
}

/// A test that has points of its own.
pub(super) struct ScoredTest {
    pub(super) files: TestFiles,
    pub(super) points: f64,
}

/// The limits that a package gives the test with this input file.
pub(super) struct TestLimits {
    pub(super) input: PathBuf,
    pub(super) time: Duration,
    pub(super) memory: u64,
}

/// One group earns nothing unless another is passed. Both go by the package's names for them.
pub(super) struct Dependency {
    pub(super) group: String,
    pub(super) needs: String,
}

/// A time from a package's settings. One that no `Duration` can hold becomes zero, which the
/// check of the package's limits then refuses.
pub(super) fn from_seconds(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or_default()
}

impl Draft {
    /// A draft with these settings, and no tests.
    pub(crate) fn new(import: Import) -> Self {
        Self { import, ..Self::default() }
    }

    /// Reads one of the package's main YAML files, and notes the function that it may name.
    pub(super) fn read_settings<T: DeserializeOwned + Default>(
        &mut self,
        path: &Path,
    ) -> Result<T, ProblemError> {
        let YamlFile { settings, function_comment } = yaml::read(path)?;
        if self.function_comment.is_none() {
            self.function_comment = function_comment;
        }
        Ok(settings)
    }

    /// Adds the group that the package calls `name`.
    pub(super) fn add_group(
        &mut self,
        name: &str,
        score: f64,
        scoring: Scoring,
        tests: impl IntoIterator<Item = impl Into<ListedTest>>,
    ) {
        let group = self.new_group(name, score, scoring);
        let tests = tests.into_iter().map(Into::into).collect();
        self.groups.push(ListedGroup { group, name_in_package: name.to_owned(), tests });
    }

    /// Adds tests that each have their own points. The tests of a group have equal shares, so each
    /// run of equal points becomes a group: `NAME.1`, `NAME.2`, or just `NAME` if there is one.
    pub(super) fn add_by_points(&mut self, name: &str, tests: &[ScoredTest]) {
        let runs: Vec<_> = tests.chunk_by(|left, right| left.points == right.points).collect();
        for (number, run) in (1..).zip(&runs) {
            let part = if runs.len() > 1 { format!("{name}.{number}") } else { name.to_owned() };
            let score = run.iter().map(|test| test.points).sum();
            let group = self.new_group(&part, score, Scoring::Sum);
            let tests = run.iter().map(|test| test.files.clone().into()).collect();
            self.groups.push(ListedGroup { group, name_in_package: name.to_owned(), tests });
        }
    }

    /// Adds all the tests below `dir` as one group, which is worth the full score.
    pub(super) fn add_folder(&mut self, dir: &Path) -> Result<(), ProblemError> {
        self.add_group("tests", FULL_SCORE, Scoring::Sum, test_files(dir)?);
        Ok(())
    }

    /// A group with a name of its own, and a score that is safe to add up.
    fn new_group(&mut self, name: &str, score: f64, scoring: Scoring) -> Group {
        let score = if score.is_finite() { score.clamp(0.0, MAX_SCORE) } else { 0.0 };
        Group::new(self.claim_name(name), score, scoring)
    }

    /// `wanted`, with as many primes after it as it takes to look unlike every earlier group.
    fn claim_name(&mut self, wanted: &str) -> String {
        let cut = excerpt(wanted, MAX_NAME_CHARACTERS);
        let stem = if cut == on_one_line(wanted) { wanted } else { &cut };
        let mut primes = 0;
        loop {
            let mut name = format!("{stem}{}", "'".repeat(primes));
            if escaped_name(&name) != on_one_line(&name) {
                // So many primes would be cut off where the name is shown, so they are counted.
                name = format!("{stem}'{primes}");
            }
            if self.shown_names.insert(escaped_name(&name)) {
                return name;
            }
            primes += 1;
        }
    }

    /// Makes the greatest of the tests' limits the problem's. A test with lower ones keeps them.
    pub(super) fn set_limits(&mut self, tests: Vec<TestLimits>) {
        let limits = &mut self.import.limits;
        limits.time = tests.iter().map(|test| test.time).max().unwrap_or(limits.time);
        limits.memory = tests.iter().map(|test| test.memory).max().unwrap_or(limits.memory);
        for test in tests {
            let own = Limits { time: test.time, memory: test.memory, output: limits.output };
            if own != *limits {
                self.own_limits.insert(test.input, own);
            }
        }
    }

    /// Tells each group which groups it needs. Call it after all of them have been added.
    pub(super) fn link_groups(&mut self, dependencies: &[Dependency]) {
        for position in 0..self.groups.len() {
            let needed = all_needs(&self.groups[position].name_in_package, dependencies);
            let mut needs = Vec::new();
            for other in &self.groups {
                if needed.contains(other.name_in_package.as_str()) {
                    needs.push(other.group.name.clone());
                }
            }
            self.groups[position].group.needs = needs;
        }
    }

    /// The tests of all the groups.
    pub(super) fn tests(&self) -> impl Iterator<Item = &ListedTest> {
        self.groups.iter().flat_map(|group| &group.tests)
    }

    /// Reads the test files, and gives the finished problem.
    pub(crate) fn load(self) -> Result<Import, ProblemError> {
        let mut import = self.import;
        // It is only a comment, so one that has been damaged is no error.
        import.function = self.function_comment.and_then(|json| serde_json::from_str(&json).ok());
        for listed in self.groups {
            let mut tests = Vec::new();
            for ListedTest { files, arguments } in listed.tests {
                let input = TestData::read(&files.input)?;
                let answer = match &files.answer {
                    Some(path) => TestData::read(path)?,
                    None => TestData::from_bytes(b""),
                };
                let mut test = Test::new(files.name, files.input, input, answer, arguments);
                test.limits = self.own_limits.get(&test.path).copied();
                tests.push(test);
            }
            import.tests.add_group(listed.group, tests);
        }
        Ok(import)
    }
}

/// The groups that `group` needs. As on every system that has dependencies, what a needed group
/// needs is needed too.
fn all_needs<'a>(group: &str, dependencies: &'a [Dependency]) -> BTreeSet<&'a str> {
    let mut needed = BTreeSet::new();
    let mut pending = vec![group];
    while let Some(name) = pending.pop() {
        for dependency in dependencies.iter().filter(|dependency| dependency.group == name) {
            if needed.insert(dependency.needs.as_str()) {
                pending.push(&dependency.needs);
            }
        }
    }
    needed
}
