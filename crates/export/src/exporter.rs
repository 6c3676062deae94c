//! Laying out a problem for the contest system that was asked for.

use fewest_problem::{Problem, Statement, is_id};
use fewest_task::Task;

use crate::error::{ExportError, Refusal};
use crate::export::Export;
use crate::materials::{Materials, Submission};
use crate::standalone::StandalonePrograms;
use crate::targets::kattis::Dialect;
use crate::targets::{dmoj, hydro, kattis, lemon, luogu};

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
    /// Hydro: one folder, with the statements beside `testdata/`.
    Hydro,
    /// Luogu: a flat folder of tests, with no statement.
    Luogu,
    /// DMOJ: a flat folder of tests with an `init.yml`.
    Dmoj,
    /// LemonLime: a round of one task, as a `.cdf` file beside `data/`.
    Lemon,
}

/// Makes packages of one problem.
#[derive(Clone, Copy)]
pub struct Exporter<'a> {
    materials: Materials<'a>,
}

impl<'a> Exporter<'a> {
    /// Prepares to export `problem`. Its `task` must already hold the samples and the tests.
    pub fn new(problem: &'a Problem, task: &'a Task, programs: &'a dyn StandalonePrograms) -> Self {
        Self { materials: Materials { problem, task, programs, statements: &[], solutions: &[] } }
    }

    /// Adds the problem's statements, without which the Kattis formats refuse it.
    pub fn with_statements(mut self, statements: &'a [Statement]) -> Self {
        self.materials.statements = statements;
        self
    }

    /// Adds the problem's solutions, for the targets that have a place for them.
    pub fn with_solutions(mut self, solutions: &'a [Submission]) -> Self {
        self.materials.solutions = solutions;
        self
    }

    /// Lays out the package for `target`. Nothing is written yet.
    pub fn export(&self, target: Target) -> Result<Export, ExportError> {
        let materials = &self.materials;
        if !is_id(&materials.problem.id) {
            return Err(materials.refuse(Refusal::BadId));
        }
        let mut export = match target {
            Target::Kattis { scoring: true } => kattis::export(materials, Dialect::Scoring)?,
            Target::Kattis { scoring: false } => kattis::export(materials, Dialect::PassFail)?,
            Target::Domjudge => kattis::export(materials, Dialect::Legacy)?,
            Target::Hydro => hydro::export(materials)?,
            Target::Luogu => luogu::export(materials)?,
            Target::Dmoj => dmoj::export(materials)?,
            Target::Lemon => lemon::export(materials)?,
        };
        export.notes.extend(materials.programs.caveats());
        if materials.task.function.is_some() {
            export.note(
                "contestants there must write whole programs: the target has no driver for a bare \
                 function",
            );
        }
        Ok(export)
    }
}
