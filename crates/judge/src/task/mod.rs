//! A problem as the judge needs it: limits, groups of tests, and a checker.

mod checker;

use std::borrow::Cow;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fewest_check::{CheckError, Reference};
use fewest_files::{FileError, cache_dir, hash, hash_parts, read};
use fewest_generate::{
    AuditedTest, GenerateError, MANIFEST_FILE, Manifest, Staging, altered_files, generate,
};
use fewest_problem::{
    Cases, Limits, Piece, Problem, ProblemError, SAMPLE_GROUP, Scoring, Streams, TestFiles,
    test_files,
};
use serde::{Deserialize, Serialize};

pub use checker::Checker;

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
    /// Changes whenever either does.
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

    /// `clean`, left on disk if the file at `path` holds just that.
    fn of(path: &Path, on_disk: &[u8], clean: &[u8]) -> Self {
        if on_disk == clean { Self::File(path.to_owned()) } else { Self::Bytes(clean.into()) }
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

/// The problem's generated tests in the cache, made now if they are missing or damaged,
/// or if `fresh`.
pub fn cached_tests(
    problem: &Problem,
    reference: &Reference,
    seed: u64,
    fresh: bool,
) -> Result<(PathBuf, Manifest), TaskError> {
    let mut parts =
        vec![own_identity(), problem.id.clone(), problem.source.text.clone(), seed.to_string()];
    for test in problem.saved_tests()? {
        parts.push(hash(&read(&test.input)?));
    }
    let key = hash_parts(parts);
    let dir = cache_dir().join("tests").join(key);
    match Manifest::read(&dir.join(MANIFEST_FILE)) {
        Ok(Some(manifest)) if altered_files(&dir, &manifest).is_empty() => {
            if !fresh {
                return Ok((dir, manifest));
            }
        }
        Ok(None) if !dir.exists() => {}
        _ => _ = std::fs::remove_dir_all(&dir),
    }
    fewest_files::create_dir(dir.parent().unwrap_or(&dir))?;
    let staging = Staging::new(&dir)?;
    let (manifest, _) = generate(problem, reference, seed, &mut |test, input, answer| {
        staging.add(test, input, answer)
    })?;
    // Another process may be putting the same files there.
    match staging.commit(&manifest) {
        Err(error) if !altered_files(&dir, &manifest).is_empty() => Err(error.into()),
        _ => Ok((dir, manifest)),
    }
}

impl Task {
    /// A task with no tests yet.
    pub fn empty(problem: &Problem, reference: &Arc<Reference>) -> Self {
        let (input, shape) = (&problem.rules.input, problem.rules.puzzle.shape);
        let signature = |name: &String| Signature {
            name: name.clone(),
            rows: shape.rows,
            columns: shape.columns,
            boards: input.case.count(&Piece::Start) + input.case.count(&Piece::Goal),
            is_counted: input.cases == Cases::Count,
            is_packed: input.board.is_packed(),
        };
        Self {
            limits: problem.limits,
            streams: problem.streams.clone(),
            function: problem.function.as_ref().map(signature),
            groups: Vec::new(),
            tests: Vec::new(),
            checker: Checker::Puzzle(reference.clone()),
            hidden: vec![problem.dir.clone(), PathBuf::from("testdata")],
        }
    }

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

    /// Adds the problem's samples, which are worth nothing.
    pub fn add_samples(&mut self, problem: &Problem) -> Result<(), TaskError> {
        let group = TaskGroup { name: SAMPLE_GROUP.into(), score: 0.0, scoring: Scoring::Sum };
        self.add_files(group, "sample/", &problem.samples()?)
    }

    /// Adds tests that fewest has just made or checked.
    pub fn add_generated(&mut self, dir: &Path, manifest: &Manifest) {
        for group in &manifest.groups {
            for test in manifest.tests.iter().filter(|test| test.group == group.name) {
                let [input, answer] = test.files().map(|(name, _)| dir.join(name));
                self.tests.push(Test {
                    name: test.name.clone(),
                    group: self.groups.len(),
                    path: input.clone(),
                    input: Contents::File(input),
                    answer: Contents::File(answer),
                    key: hash_parts([&test.input.blake3, &test.answer.blake3]),
                });
            }
            self.groups.push(TaskGroup {
                name: group.name.clone(),
                score: group.score,
                scoring: group.scoring,
            });
        }
    }

    /// Adds the tests in a folder. A manifest there gives the groups; without one, they form one
    /// group worth 100.
    pub fn add_folder(&mut self, dir: &Path) -> Result<(), TaskError> {
        let mut files = test_files(dir)?;
        if files.is_empty() {
            let cause = if dir.is_dir() {
                "there are no tests here: expected NAME.in with NAME.ans or NAME.out"
            } else {
                "there is no such folder"
            };
            return Err(ProblemError::Whole(dir.to_owned(), cause.into()).into());
        }
        self.hidden.push(dir.to_owned());
        let manifest = Manifest::read(&dir.join(MANIFEST_FILE))?;
        for group in manifest.iter().flat_map(|it| &it.groups) {
            let listed: Vec<_> = manifest
                .iter()
                .flat_map(|it| &it.tests)
                .filter(|it| it.group == group.name)
                .map(|it| &it.name)
                .collect();
            let own: Vec<_> = files.extract_if(.., |file| listed.contains(&&file.name)).collect();
            if let Some(missing) =
                listed.iter().find(|name| own.iter().all(|file| file.name != ***name))
            {
                let cause = "the manifest lists this test, but it is missing; run `fewest gen`";
                return Err(
                    ProblemError::Whole(dir.join(format!("{missing}.in")), cause.into()).into()
                );
            }
            self.add_files(
                TaskGroup { name: group.name.clone(), score: group.score, scoring: group.scoring },
                "",
                &own,
            )?;
        }
        let (name, score) = if manifest.is_some() { ("unlisted", 0.0) } else { ("tests", 100.0) };
        self.add_files(TaskGroup { name: name.into(), score, scoring: Scoring::Sum }, "", &files)
    }

    /// Adds a group of someone's files, unless there are none. A solution is given each input in
    /// its clean form, and an answer that the solver disagrees with is refused.
    pub(crate) fn add_files(
        &mut self,
        group: TaskGroup,
        prefix: &str,
        files: &[TestFiles],
    ) -> Result<(), TaskError> {
        let Checker::Puzzle(reference) = &self.checker;
        for file in files {
            let written = read(&file.input)?;
            let solved = reference.solve(&file.input, &written)?;
            let (input, answer) =
                (reference.rules.write_input(&solved.cases), reference.write_answers(&solved));
            let mut right = Contents::Bytes(answer.as_bytes().into());
            if let Some(path) = &file.answer {
                let given = read(path)?;
                let plain = fewest_files::decode(&given)
                    .replace(|it: char| !it.is_ascii() && fewest_files::is_blank(it), " ");
                if let Err(rejection) = reference.check(&solved, plain.as_bytes()) {
                    let case = rejection.case.map_or(0, |it| it.index) + 1;
                    let cause = format!(
                        "the solver disagrees with this answer in case {case}: {}",
                        rejection.message.replace("you printed", "it has")
                    );
                    return Err(ProblemError::Whole(path.clone(), cause).into());
                }
                right = Contents::of(path, &given, answer.as_bytes());
            }
            self.tests.push(Test {
                name: format!("{prefix}{}", fewest_files::excerpt(&file.name, 200)),
                group: self.groups.len(),
                path: file.input.clone(),
                input: Contents::of(&file.input, &written, input.as_bytes()),
                answer: right,
                key: hash_parts([hash(input.as_bytes()), hash(answer.as_bytes())]),
            });
        }
        if !files.is_empty() {
            self.groups.push(group);
        }
        Ok(())
    }
}
