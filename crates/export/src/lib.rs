//! Packages for contest systems, with standalone C++.
//!
//! The same problem gives the same bytes. What a target cannot express goes into
//! [`Export::notes`], and is never dropped silently.

pub mod cpp;
mod latex;
mod targets;
mod write;

use std::collections::BTreeMap;

use fewest_files::FileError;
use fewest_judge::{Contents, Source, Task};
use fewest_problem::{Problem, ProblemError, Statement, Verdict};
use fewest_search::Solver;

/// A contest system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The Kattis format of 2025-09, with or without scores.
    Kattis {
        /// Whether it is a scoring problem, which BAPCtools does not read.
        scoring: bool,
    },
    /// The legacy Kattis format, as DOMjudge and problemtools read it.
    Domjudge,
    /// Hydro.
    Hydro,
    /// Luogu.
    Luogu,
    /// DMOJ.
    Dmoj,
}

/// A problem with everything that a package may need.
pub struct Bundle<'a> {
    /// The problem.
    pub problem: &'a Problem,
    /// Its samples and tests, and its checker.
    pub task: &'a Task,
    /// Its statements.
    pub statements: &'a [Statement],
    /// Its own validator, if it is not a puzzle.
    pub validator: Option<&'a Source>,
    /// Its solutions.
    pub solutions: &'a [Submission],
}

/// A solution as a whole program.
pub struct Submission {
    /// Its path below `solutions/`.
    pub name: String,
    /// The verdict that it is meant to get.
    pub expected: Verdict,
    /// Its files, the main one first. `None` if it cannot be made a whole program.
    pub files: Option<Vec<(String, String)>>,
}

/// A package, not yet written.
#[derive(Default)]
pub struct Export {
    /// Each file's path, its contents, and whether it can be run.
    files: BTreeMap<String, (Contents, bool)>,
    /// The folder that a zip wraps the files in, if the target wants one.
    zip_prefix: String,
    /// The most bytes that the target takes in a zip.
    max_zip_bytes: Option<u64>,
    /// What the target cannot express, and the caps that the package passes.
    pub notes: Vec<String>,
}

/// Why there is no package.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    /// The problem cannot go to this target, or something is in the way.
    #[error(transparent)]
    Problem(#[from] ProblemError),
    /// A file cannot be read or written.
    #[error(transparent)]
    File(#[from] FileError),
}

/// Whether a search in plain C++ can be expected to answer the puzzle's cases.
fn fits_table(solver: &Solver) -> bool {
    let puzzle = solver.puzzle();
    solver.reach().count(puzzle.origins()).unwrap_or_else(|| puzzle.boards()) <= (1u64 << 32).into()
}

impl Export {
    /// Lays out the package.
    pub fn new(bundle: &Bundle, target: Target) -> Result<Self, ExportError> {
        let mut export = Self::default();
        if !fewest_problem::is_id(&bundle.problem.id) {
            return Err(bundle.refuse(
                "contest systems want a directory named with a-z and 0-9 only; rename it",
            ));
        }
        match target {
            Target::Kattis { scoring } => {
                targets::kattis::export(bundle, &mut export, false, scoring)?
            }
            Target::Domjudge => targets::kattis::export(bundle, &mut export, true, false)?,
            Target::Hydro => targets::hydro::export(bundle, &mut export)?,
            Target::Luogu => targets::flat::luogu(bundle, &mut export)?,
            Target::Dmoj => targets::flat::dmoj(bundle, &mut export)?,
        }
        if bundle.task.function.is_some() {
            export.note("contestants there must write whole programs: the target has no driver for a bare function");
        }
        Ok(export)
    }

    /// How many files it has.
    pub fn file_count(&self) -> usize {
        self.files.len()
    }

    fn add(&mut self, path: impl Into<String>, text: impl AsRef<[u8]>) {
        self.files.insert(path.into(), (Contents::Bytes(text.as_ref().into()), false));
    }

    fn add_script(&mut self, path: String, text: &str) {
        self.files.insert(path, (Contents::Bytes(text.as_bytes().into()), true));
    }

    fn add_test(&mut self, test: &fewest_judge::Test, input: String, answer: String) {
        self.files
            .extend([(input, (test.input.clone(), false)), (answer, (test.answer.clone(), false))]);
    }

    fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }
}

impl Bundle<'_> {
    /// A statement as the LaTeX that the Kattis tools need.
    pub fn latex(&self, statement: &Statement) -> String {
        latex::statement(self.problem.title.get(&statement.language), &statement.markdown).0
    }

    /// A statement as plain Markdown with its samples, for pasting on a site.
    pub fn plain_markdown(&self, statement: &Statement) -> Result<String, ExportError> {
        self.markdown(statement, |_| Default::default())
    }
}
