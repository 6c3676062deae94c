//! The problems of a contest, in a folder, an archive or a LemonLime file.

use std::path::{Path, PathBuf};

use fewest_files::Cache;
use fewest_task::ProblemError;

use crate::folder::has_extension;
use crate::layout::{is_marking_folder, listed, looks_like_a_test};
use crate::package::lemon::LemonContest;
use crate::package::locate::{entries, file_name, has_settings, open_package_folder, subfolders};

/// The extensions of the archives that are opened.
const ZIP_EXTENSIONS: [&str; 2] = ["zip", "kpp"];
/// Those of other files that may hold a problem.
const UNOPENED_EXTENSIONS: [&str; 10] =
    ["rar", "7z", "tar", "gz", "tgz", "xz", "bz2", "zst", "xml", "cdf"];
/// Beside problems, this folder holds the manifests of their tests.
const RECORDS_FOLDER: &str = "testdata";

/// Something that looks like a problem and is not taken for one.
#[derive(Debug, thiserror::Error)]
enum Omission {
    #[error("left out of the contest, since only folders and zip archives are opened: {}", listed(.0))]
    Unopened(Vec<String>),
    #[error("left out of the contest, since these tests are in no problem's folder: {}", listed(.0))]
    LooseTests(Vec<String>),
    #[error("left out of the contest, since {contest} has no task there: {}", listed(.folders))]
    NotInContest { folders: Vec<String>, contest: String },
}

/// The problems of a contest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProblemList {
    /// The path of each, as `judge` would take it.
    pub problems: Vec<PathBuf>,
    /// The contest's title, if a file gives one.
    pub title: Option<String>,
    /// Sentences that name whatever looks like a problem but is left out.
    pub warnings: Vec<String>,
}

impl ProblemList {
    /// The problems in a folder or an archive: the tasks of its LemonLime file, or each folder and
    /// archive in it, or else itself.
    pub fn read(path: &Path, cache: &Cache) -> Result<Self, ProblemError> {
        let dir = if path.is_file() { open_package_folder(path, cache)? } else { path.to_owned() };
        let only_itself =
            Self { problems: vec![path.to_owned()], title: None, warnings: Vec::new() };
        if dir.is_dir() && has_settings(&dir) {
            return Ok(only_itself);
        }
        match LemonContest::around(&dir)? {
            Some(contest) if !contest.task_names().is_empty() => {
                return Ok(Self::of_lemon(&contest, &dir));
            }
            // A new round has its data before it has any tasks. Each folder then warns of that.
            Some(contest) if contest.path.starts_with(&dir) && contest.data_dir.is_dir() => {
                return Ok(Self {
                    title: contest.title(),
                    ..Self::read(&contest.data_dir, cache)?
                });
            }
            _ => {}
        }
        let (problems, others): (Vec<_>, Vec<_>) =
            entries(&dir).into_iter().partition(|entry| is_problem(entry));
        // `input` and `output` are the two halves of one problem.
        if problems.iter().all(|problem| is_marking_folder(&file_name(problem))) {
            return Ok(Self { warnings: unopened(&others).into_iter().collect(), ..only_itself });
        }
        let warnings = unopened(&others).into_iter().chain(loose_tests(&others)).collect();
        Ok(Self { problems, title: None, warnings })
    }

    fn of_lemon(contest: &LemonContest, dir: &Path) -> Self {
        let problems = contest.task_names().iter().map(|name| contest.path.join(name)).collect();
        let resolved = |path: &Path| path.canonicalize().unwrap_or_default();
        let is_one_task = resolved(dir).parent() == Some(&resolved(&contest.data_dir));
        let mut unused = subfolders(&contest.data_dir);
        unused.retain(|folder| !is_one_task && !contest.uses(folder));
        let folders: Vec<_> = unused.iter().map(|folder| file_name(folder)).collect();
        let title = contest.title();
        let contest = file_name(&contest.path);
        let warning = (!folders.is_empty()).then_some(Omission::NotInContest { folders, contest });
        Self { problems, title, warnings: warning.iter().map(ToString::to_string).collect() }
    }
}

/// The [`problems`](ProblemList::problems) in a folder or an archive.
pub fn list_problems(path: &Path, cache: &Cache) -> Result<Vec<PathBuf>, ProblemError> {
    Ok(ProblemList::read(path, cache)?.problems)
}

fn has_any_extension(path: &Path, extensions: &[&str]) -> bool {
    extensions.iter().any(|extension| has_extension(path, extension))
}

fn is_problem(entry: &Path) -> bool {
    (entry.is_dir() && !entry.ends_with(RECORDS_FOLDER))
        || has_any_extension(entry, &ZIP_EXTENSIONS)
}

fn is_test(path: &Path) -> bool {
    path.is_file() && looks_like_a_test(&file_name(path))
}

fn unopened(others: &[PathBuf]) -> Option<String> {
    let is_unopened =
        |path: &&PathBuf| has_any_extension(path, &UNOPENED_EXTENSIONS) && !is_test(path);
    let names: Vec<_> = others.iter().filter(is_unopened).map(|path| file_name(path)).collect();
    (!names.is_empty()).then(|| Omission::Unopened(names).to_string())
}

fn loose_tests(others: &[PathBuf]) -> Option<String> {
    let holds_tests =
        |path: &&PathBuf| is_test(path) || entries(path).iter().any(|inner| is_test(inner));
    let names: Vec<_> = others.iter().filter(holds_tests).map(|path| file_name(path)).collect();
    (!names.is_empty()).then(|| Omission::LooseTests(names).to_string())
}
