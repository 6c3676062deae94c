//! Reading a setter's programs, which often need `testlib.h` and seldom come with it.

use std::path::Path;

use fewest_files::{printable_path, read_text};
use fewest_task::ProblemError;

use crate::language::languages::Languages;
use crate::source::code::Source;

const TESTLIB: &str = "testlib.h";
/// Where compilers find a header by themselves.
const SYSTEM_INCLUDE_DIRS: [&str; 2] = ["/usr/include", "/usr/local/include"];

impl Source {
    /// Reads a checker, a generator or the like of the problem in `problem_dir`: a file or a
    /// folder. If it includes `testlib.h` and has none of its own, that is taken from the problem
    /// or from beside the user's settings file.
    pub fn read_setter_program(
        path: &Path,
        problem_dir: &Path,
        languages: &Languages,
    ) -> Result<Self, ProblemError> {
        read_with_testlib(path, problem_dir, languages, languages.settings_file())
    }
}

/// As [`Source::read_setter_program`], with the settings file given.
pub(crate) fn read_with_testlib(
    path: &Path,
    problem_dir: &Path,
    languages: &Languages,
    settings_file: &Path,
) -> Result<Source, ProblemError> {
    let Some(mut source) = Source::read_any(path, languages)? else {
        let reason = "fewest knows no language for this program";
        return Err(ProblemError::Whole(path.to_owned(), reason.to_owned()));
    };
    if !includes_testlib(&source.text) || source.headers.contains_key(TESTLIB) {
        return Ok(source);
    }
    let users_copy = settings_file.with_file_name(TESTLIB);
    let places = [
        path.with_file_name(TESTLIB),
        problem_dir.join(TESTLIB),
        problem_dir.join("files").join(TESTLIB),
        users_copy.clone(),
    ];
    if let Some(found) = places.iter().find(|place| place.is_file()) {
        source.headers.insert(TESTLIB.to_owned(), read_text(found)?);
    } else if !SYSTEM_INCLUDE_DIRS.iter().any(|dir| Path::new(dir).join(TESTLIB).is_file()) {
        let reason = format!(
            "it includes {TESTLIB}; put that beside it, or at {}",
            printable_path(&users_copy)
        );
        return Err(ProblemError::Whole(path.to_owned(), reason));
    }
    Ok(source)
}

fn includes_testlib(text: &str) -> bool {
    text.lines().any(|line| line.trim_start().starts_with('#') && line.contains(TESTLIB))
}

#[cfg(test)]
mod tests {
    use fewest_files::write_atomic;

    use super::*;

    #[test]
    fn the_nearest_copy_of_testlib_is_taken() {
        let dir = tempfile::tempdir().unwrap();
        let languages = Languages::load(&dir.path().join("user/settings.toml")).unwrap();
        let problem_dir = dir.path().join("problem");
        let checker = problem_dir.join("check/check.cpp");
        write_atomic(&checker, b"#include <testlib.h>").unwrap();
        for place in ["user", "problem/files", "problem", "problem/check"] {
            write_atomic(&dir.path().join(place).join(TESTLIB), place.as_bytes()).unwrap();
            let source = Source::read_setter_program(&checker, &problem_dir, &languages).unwrap();
            assert_eq!(source.headers[TESTLIB], place);
        }
    }
}
