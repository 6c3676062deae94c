//! Other systems' problem packages, read as they stand.

mod archive;
mod flat;
mod groups;
mod hydro;
mod kattis;
mod polygon;
mod yaml;

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use crate::{Convention, DEFINITION_FILE, Limits, ProblemError, Solution, Streams, TestFiles};

pub use groups::PackageGroup;

/// Begins a comment in an exported package's settings that names the problem's bare function.
pub const FUNCTION_COMMENT: &str = "# fewest-function: ";

/// A problem from another system.
#[derive(Clone, Debug, Default)]
pub struct Package {
    /// The name of its folder or archive.
    pub id: String,
    /// Where its files are.
    pub dir: PathBuf,
    /// Its title.
    pub title: String,
    /// What a solution may use on one test.
    pub limits: Limits,
    /// The limits of any test that has lower ones, by its input file.
    pub test_limits: BTreeMap<PathBuf, Limits>,
    /// Where it sets no time limit, the limit is this many times its slowest accepted solution.
    pub time_multiplier: Option<f64>,
    /// The files that replace standard input and output.
    pub streams: Streams,
    /// What follows [`FUNCTION_COMMENT`], if fewest exported it.
    pub function: Option<String>,
    /// Its tests.
    pub groups: Vec<PackageGroup>,
    /// Whether the default comparison ignores letter case.
    pub ignores_case: bool,
    /// Its checker: a file or a folder.
    pub checker: Option<PathBuf>,
    /// Its interactor: a file or a folder.
    pub interactor: Option<PathBuf>,
    /// How those two are called.
    pub convention: Convention,
    /// Its solutions, with what is expected of each.
    pub solutions: Vec<Solution>,
    /// What was not read, though verdicts do not depend on it.
    pub notes: Vec<String>,
}

type Read = Result<(), ProblemError>;

fn refuse<T>(path: &Path, cause: impl Into<String>) -> Result<T, ProblemError> {
    Err(ProblemError::Whole(path.to_owned(), cause.into()))
}

fn unsupported<T>(path: &Path, what: &str) -> Result<T, ProblemError> {
    refuse(path, format!("fewest does not support {what}, so it will not judge this package"))
}

/// A file that a package's settings name. It must be there, and inside the package.
fn member(dir: &Path, name: &str) -> Result<PathBuf, ProblemError> {
    let path = dir.join(name);
    let is_inside = Path::new(name)
        .components()
        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    if !is_inside {
        return refuse(dir, format!("it names `{name}`, which lies outside the package"));
    }
    if path.is_file() {
        Ok(path)
    } else {
        refuse(&path, "the package names this file, but lacks it")
    }
}

/// What a folder holds, in natural order, without what file managers hide.
fn entries(dir: &Path) -> Vec<PathBuf> {
    let shown = dir.read_dir().into_iter().flatten().flatten().filter(|it| {
        !it.file_name().as_encoded_bytes().starts_with(b".") && it.file_name() != "__MACOSX"
    });
    let mut paths: Vec<_> = shown.map(|entry| entry.path()).collect();
    paths.sort_by(|a, b| fewest_files::natural_order(&a.to_string_lossy(), &b.to_string_lossy()));
    paths
}

fn has_settings(dir: &Path) -> bool {
    dir.join(DEFINITION_FILE).exists() || Package::is_marked(dir)
}

/// A folder, or an archive unpacked in the cache, without the folders that only wrap it.
pub fn open_folder(path: &Path) -> Result<PathBuf, ProblemError> {
    let mut dir = if path.is_file() { archive::unpack(path)? } else { path.to_owned() };
    for _ in 0..3 {
        let all = entries(&dir);
        let inner: Vec<_> = all.iter().filter(|it| it.is_dir()).collect();
        let is_test = |it: &PathBuf| it.extension().is_some_and(|it| it.eq_ignore_ascii_case("in"));
        match inner[..] {
            _ if has_settings(&dir) || all.iter().any(is_test) => break,
            [only] if all.len() == 1 || has_settings(only) => dir.clone_from(only),
            _ => break,
        }
    }
    Ok(dir)
}

/// The problems in a folder or an archive: each folder and archive in it, or else itself.
pub fn problems_in(path: &Path) -> Result<Vec<PathBuf>, ProblemError> {
    let dir = if path.is_file() { open_folder(path)? } else { path.to_owned() };
    let is_problem = |it: &PathBuf| {
        (it.is_dir() && !it.ends_with("testdata"))
            || it.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"))
    };
    let found: Vec<_> = entries(&dir).into_iter().filter(is_problem).collect();
    Ok(if has_settings(&dir) || found.is_empty() { vec![path.to_owned()] } else { found })
}

impl Package {
    /// Whether `dir` has the settings file of some other system.
    pub fn is_marked(dir: &Path) -> bool {
        let marks = ["problem.yaml", "problem.xml", "init.yml", "domjudge-problem.ini"];
        !dir.join(DEFINITION_FILE).exists()
            && (marks.iter().any(|mark| dir.join(mark).is_file())
                || [dir, &dir.join("testdata")]
                    .iter()
                    .any(|it| hydro::CONFIGS.iter().any(|name| it.join(name).is_file())))
    }

    /// Applies `change` to the limits of every test.
    pub fn change_limits(&mut self, change: impl Fn(&mut Limits)) {
        self.test_limits.values_mut().chain([&mut self.limits]).for_each(change);
    }

    /// Takes each test's input file, time and memory.
    fn set_limits(&mut self, tests: Vec<(PathBuf, Duration, u64)>) {
        self.limits.time = tests.iter().map(|it| it.1).max().unwrap_or(self.limits.time);
        self.limits.memory = tests.iter().map(|it| it.2).max().unwrap_or(self.limits.memory);
        let own = tests
            .into_iter()
            .map(|(input, time, memory)| (input, Limits { time, memory, ..self.limits }));
        self.test_limits = own.filter(|it| it.1 != self.limits).collect();
    }

    /// Reads the package in `dir`, which [`open_folder`] gave for `path`.
    pub fn read(path: &Path, dir: &Path) -> Result<Self, ProblemError> {
        let whole = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let id = if whole.is_file() { whole.file_stem() } else { whole.file_name() }
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let mut package = Self { title: id.clone(), id, dir: dir.to_owned(), ..Self::default() };
        let has = |name: &str| dir.join(name).exists();
        let inner: Vec<_> =
            entries(dir).into_iter().filter(|it| it.is_dir() && has_settings(it)).collect();
        if !Self::is_marked(dir) && !inner.is_empty() {
            let names = inner.iter().map(|it| it.file_name().unwrap_or_default().to_string_lossy());
            let names = fewest_files::excerpt(names.collect::<Vec<_>>().join(", "), 200);
            return refuse(path, format!("it holds several problems ({names}); name one of them"));
        }
        let read = match () {
            _ if has("problem.xml") => polygon::read,
            _ if has("domjudge-problem.ini") => kattis::read,
            _ if has("problem.yaml") && (has("data") || !has("testdata")) => kattis::read,
            _ if has("init.yml") => flat::read_dmoj,
            _ if has("config.yml") && flat::is_luogu(dir)? => flat::read_luogu,
            _ if Self::is_marked(dir) => hydro::read,
            _ => flat::read_plain,
        };
        read(&mut package)?;
        package.groups.retain(|group| !group.tests.is_empty());
        let mut tests = package.groups.iter().flat_map(|group| &group.tests).peekable();
        if tests.peek().is_none() {
            return refuse(
                path,
                format!(
                    "there is no {DEFINITION_FILE} here, and no tests: expected NAME.in with NAME.ans or NAME.out"
                ),
            );
        }
        if let Some((test, _)) =
            tests.find(|(test, _)| test.answer.is_none() && package.interactor.is_none())
        {
            return refuse(
                &test.input,
                "this test has no .ans or .out file; generate the package's answers first",
            );
        }
        let is_sound = |limits: &Limits| {
            (1..=3_600_000).contains(&limits.time.as_millis())
                && (1 << 20..=1 << 40).contains(&limits.memory)
                && limits.output <= 1 << 30
        };
        if !package.test_limits.values().chain([&package.limits]).all(is_sound) {
            return refuse(
                path,
                "its limits must be from 1 ms to an hour, from 1 MiB to 1024 GiB, and at most 1 GiB of output",
            );
        }
        if [&package.streams.input, &package.streams.output]
            .into_iter()
            .flatten()
            .any(|name| !Streams::is_plain_name(name))
        {
            return refuse(path, "its input and output files must have plain names");
        }
        Ok(package)
    }

    /// Reads a YAML file of the package. One that is not there is empty.
    fn settings(&mut self, path: &Path) -> Result<serde_json::Value, ProblemError> {
        let (value, text) = yaml::read(path)?;
        let function = text.lines().find_map(|line| line.strip_prefix(FUNCTION_COMMENT));
        self.function = self.function.take().or(function.map(str::to_owned));
        Ok(value)
    }
}

fn named_test(dir: &Path, input: &str, answer: Option<&str>) -> Result<TestFiles, ProblemError> {
    let name = input.strip_suffix(".in").unwrap_or(input).to_owned();
    Ok(TestFiles {
        name,
        input: member(dir, input)?,
        answer: answer.map(|it| member(dir, it)).transpose()?,
    })
}
