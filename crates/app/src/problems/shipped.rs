//! The problems that ship inside the binary.

use std::path::{Path, PathBuf};

use fewest_files::{Cache, CachePart, hash_parts, nearest, read, write_atomic};
use fewest_problem::{DEFINITION_FILE, Problem};
use fewest_task::ProblemError;

use crate::error::AppError;

/// Each file's path in the repository, and its contents. `build.rs` writes the table.
static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/shipped.rs"));

/// The repository's folder of problems.
const PROBLEMS: &str = "problems";
/// The repository's folder of the problems' manifests.
const TESTDATA: &str = "testdata";
/// How many digits of a hash name the folder of an unpacked problem.
const HASH_DIGITS: usize = 12;

/// A file that is part of the binary.
#[derive(Clone, Copy)]
pub(crate) struct EmbeddedFile {
    /// Its path below the problem's folder.
    pub name: &'static str,
    pub contents: &'static [u8],
}

/// The ids of the shipped problems, in alphabetical order.
pub(crate) fn ids() -> impl Iterator<Item = &'static str> {
    FILES
        .iter()
        .filter_map(|(path, _)| path.strip_prefix("problems/")?.strip_suffix("/problem.toml"))
}

/// The id that `name` is most likely a slip for.
pub(crate) fn similar_id(name: &str) -> Option<&'static str> {
    nearest(name, ids())
}

/// The files in the directory of the problem with this id.
pub(crate) fn problem_files(id: &str) -> Vec<EmbeddedFile> {
    files_in(PROBLEMS, id)
}

/// The files below `folder/id` in the repository.
fn files_in(folder: &str, id: &str) -> Vec<EmbeddedFile> {
    let prefix = format!("{folder}/{id}/");
    let mut files = Vec::new();
    for (path, contents) in FILES {
        if let Some(name) = path.strip_prefix(&prefix) {
            files.push(EmbeddedFile { name, contents });
        }
    }
    files
}

/// Where a problem is unpacked, laid out as in the repository. The folder is named after the
/// contents, so that different releases can share a cache.
fn unpacked_root(cache: &Cache, id: &str) -> PathBuf {
    let files = files_in(PROBLEMS, id).into_iter().chain(files_in(TESTDATA, id));
    let hash = hash_parts(files.flat_map(|file| [file.name.as_bytes(), file.contents]));
    cache.dir(CachePart::Shipped).join(&hash[..HASH_DIGITS])
}

/// The problem with this id, if one is shipped. This touches no file, and the problem's directory
/// is filled only by [`unpack_if_shipped`].
pub(crate) fn definition(cache: &Cache, id: &str) -> Result<Option<Problem>, ProblemError> {
    let files = problem_files(id);
    let Some(definition) = files.iter().find(|file| file.name == DEFINITION_FILE) else {
        return Ok(None);
    };
    let dir = unpacked_root(cache, id).join(PROBLEMS).join(id);
    let text = String::from_utf8_lossy(definition.contents).into_owned();
    let read_rules = |path: &Path| {
        let file = files.iter().find(|file| dir.join(file.name) == path);
        let missing = || ProblemError::Whole(path.to_owned(), "it is not shipped".into());
        Ok(String::from_utf8_lossy(file.ok_or_else(missing)?.contents).into_owned())
    };
    Problem::parse_with(id, &dir, text, &read_rules).map(Some)
}

/// Whether the problem is a shipped one, whose directory lies in the cache.
pub(crate) fn is_shipped(cache: &Cache, problem: &Problem) -> bool {
    problem.dir.starts_with(cache.dir(CachePart::Shipped))
}

/// Writes those of a shipped problem's files that are missing or damaged.
pub(crate) fn unpack_if_shipped(cache: &Cache, problem: &Problem) -> Result<(), AppError> {
    if !is_shipped(cache, problem) {
        return Ok(());
    }
    let root = unpacked_root(cache, &problem.id);
    for folder in [PROBLEMS, TESTDATA] {
        for file in files_in(folder, &problem.id) {
            let path = root.join(folder).join(&problem.id).join(file.name);
            if !read(&path).is_ok_and(|found| found == file.contents) {
                write_atomic(&path, file.contents).map_err(AppError::Unpack)?;
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Fixture;

    #[test]
    fn files_are_written_only_on_unpacking_and_mended_by_the_next() {
        let fixture = Fixture::new();
        let cache = fixture.app.cache();
        let problem = definition(cache, "slide2x3").unwrap().unwrap();
        assert_eq!(fixture.entries(), [""; 0]);

        unpack_if_shipped(cache, &problem).unwrap();
        let path = problem.dir.join(DEFINITION_FILE);
        assert!(path.starts_with(fixture.path("cache/shipped")));
        std::fs::write(&path, "damaged").unwrap();
        unpack_if_shipped(cache, &problem).unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), problem.source.text);
    }
}
