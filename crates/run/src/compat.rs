//! Methods that version 0.1.0 offered on types that live in this crate.

use std::path::Path;

use fewest_files::{Cache, FileError};
use fewest_problem::Solution;
use fewest_task::ProblemError;

use crate::language::definition::Language;
use crate::language::languages::Languages;
use crate::language::settings_file::settings_path;
use crate::language::toolchain::Toolchain;
use crate::source::code::Source;
use crate::source::testlib::read_with_testlib;

impl Languages {
    /// The language with this id. `c++17` will do for `cpp17`.
    #[deprecated(note = "use `Languages::find`")]
    pub fn named(&self, id: &str) -> Result<&Language, String> {
        self.find(id).map_err(|error| error.to_string())
    }
}

impl Toolchain {
    /// Looks for the language's tools in turn. The error says what to install.
    #[deprecated(note = "use `Toolchain::locate` or `Runner::toolchain`")]
    pub fn find(language: &Language) -> Result<Self, String> {
        Self::locate(language, &Cache::from_environment()).map_err(|error| error.to_string())
    }
}

impl Source {
    /// Reads a solution in the language that its package names, or that its extension gives.
    #[deprecated(note = "use `Source::read_as`")]
    pub fn of_solution(
        solution: &Solution,
        languages: &Languages,
    ) -> Result<Option<Self>, FileError> {
        Self::read_as(&solution.path, solution.language.as_deref(), languages)
    }

    /// Reads a program of the problem in `dir`. A missing `testlib.h` is taken from the problem,
    /// or from beside the settings file that the environment names.
    #[deprecated(note = "use `Source::read_setter_program`")]
    pub fn read_helper(
        path: &Path,
        dir: &Path,
        languages: &Languages,
    ) -> Result<Self, ProblemError> {
        read_with_testlib(path, dir, languages, &settings_path())
    }
}
