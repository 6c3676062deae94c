//! The problems that ship inside the binary.

use std::path::{Path, PathBuf};

use fewest_files::{FileError, cache_dir, hash_parts, read, write_atomic};
use fewest_problem::{DEFINITION_FILE, Problem, ProblemError};

/// Each file's path in the repository, and its contents.
static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/shipped.rs"));

pub fn ids() -> impl Iterator<Item = &'static str> {
    FILES
        .iter()
        .filter_map(|(path, _)| path.strip_prefix("problems/")?.strip_suffix("/problem.toml"))
}

/// The files of `problems/ID` or `testdata/ID`, by their paths below it.
pub fn files(top: &str, id: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> + use<> {
    let prefix = format!("{top}/{id}/");
    FILES.iter().filter_map(move |(path, contents)| Some((path.strip_prefix(&prefix)?, *contents)))
}

/// Where a problem's files are unpacked, laid out as in the repository.
fn home(id: &str) -> PathBuf {
    let all = files("problems", id).chain(files("testdata", id));
    cache_dir()
        .join("shipped")
        .join(&hash_parts(all.flat_map(|(path, contents)| [path.as_bytes(), contents]))[..12])
}

/// The problem with this id. Its other files are there only after [`unpack`].
pub fn definition(id: &str) -> Option<Result<Problem, ProblemError>> {
    let (_, text) = files("problems", id).find(|(path, _)| *path == DEFINITION_FILE)?;
    Some(Problem::parse(
        id,
        &home(id).join("problems").join(id),
        String::from_utf8_lossy(text).into_owned(),
    ))
}

pub fn is_unpacked_in(dir: &Path) -> bool {
    dir.starts_with(cache_dir().join("shipped"))
}

pub fn unpack(id: &str) -> Result<(), FileError> {
    let home = home(id);
    for top in ["problems", "testdata"] {
        for (name, contents) in files(top, id) {
            let path = home.join(top).join(id).join(name);
            if !read(&path).is_ok_and(|found| found == contents) {
                write_atomic(&path, contents)?;
            }
        }
    }
    Ok(())
}
