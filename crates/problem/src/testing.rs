//! Problems and folders for this crate's tests.

use std::fs;
use std::path::Path;

use fewest_task::ProblemError;
use tempfile::TempDir;

use crate::model::Problem;

/// The table of a small sliding puzzle.
pub(crate) const SLIDING: &str = "[puzzle]\ngoal = '1 2 / 3 0'\nmoves = [{ slide = 0 }]\n";

/// Parses a definition whose first two lines, the format and the title, `tables` follows.
pub(crate) fn parse(tables: &str) -> Result<Problem, ProblemError> {
    Problem::parse("demo", Path::new("demo"), format!("format = 1\ntitle = 'Demo'\n{tables}"))
}

/// A temporary folder that holds these files, each given as its path and its contents.
pub(crate) fn folder(files: &[(&str, &str)]) -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        write(dir.path(), name, contents);
    }
    dir
}

/// Writes a file below `dir`, making its folders.
pub(crate) fn write(dir: &Path, name: &str, contents: &str) {
    let path = dir.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}

/// What an error about a whole file says, as `FILE: REASON`, with the file's path below `dir`.
#[track_caller]
pub(crate) fn reason_below(dir: &Path, error: ProblemError) -> String {
    let ProblemError::Whole(path, reason) = error else { panic!("{error}") };
    format!("{}: {reason}", path.strip_prefix(dir).unwrap().display())
}
