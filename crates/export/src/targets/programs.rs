//! Putting checkers, interactors and validators into a package.

use fewest_run::Source;
use fewest_task::Convention;

use crate::cpp::general::tolerance_checker;
use crate::export::Export;
use crate::standalone::{Role, StandaloneProgram, StandalonePrograms};

/// Goes before a C or C++ program that answers by its exit code, for a judge that reads testlib's words.
pub(super) const VERDICT_IN_WORDS: &str = include_str!("verdict_in_words.c");

/// The names that a program's files have in a package, within their folder.
pub(super) struct ProgramFiles {
    pub main: String,
    pub headers: Vec<String>,
}

/// The languages that contest systems can build a setter's program in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    C,
    Cpp,
    Python,
}

impl ProgramFiles {
    /// The language of the main file, by its extension. It is `None` for any other language.
    pub fn language(&self) -> Option<Language> {
        match extension(&self.main) {
            "c" => Some(Language::C),
            "cpp" | "cc" | "cxx" => Some(Language::Cpp),
            "py" => Some(Language::Python),
            _ => None,
        }
    }
}

/// What follows the last dot of a file's name, or nothing if it has no dot.
fn extension(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// Adds one of the setter's programs, named for its `role`, with its headers beside it.
/// `dir` is empty or ends with a slash.
pub(super) fn add_source(
    export: &mut Export,
    dir: &str,
    role: Role,
    source: &Source,
) -> ProgramFiles {
    let main = format!("{role}.{}", extension(&source.name).to_lowercase());
    export.add(format!("{dir}{main}"), &source.text);
    for (name, text) in &source.headers {
        export.add(format!("{dir}{name}"), text);
    }
    ProgramFiles { main, headers: source.headers.keys().cloned().collect() }
}

/// Adds a checker in testlib's convention, unless comparing words exactly will do.
/// `dir` is empty or ends with a slash.
pub(super) fn add_testlib_checker(
    export: &mut Export,
    dir: &str,
    programs: &dyn StandalonePrograms,
) -> Option<ProgramFiles> {
    let text = match programs.checker(Convention::Testlib) {
        Some(StandaloneProgram::Testlib(source)) => {
            return Some(add_source(export, dir, Role::Checker, source));
        }
        Some(StandaloneProgram::Generated(text)) => text,
        None => tolerance_checker(programs.tolerance()?),
    };
    let main = "checker.cpp".to_owned();
    export.add(format!("{dir}{main}"), text);
    Some(ProgramFiles { main, headers: Vec::new() })
}
