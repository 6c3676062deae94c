//! What version 0.1.0 offered, as thin wrappers over [`Exporter`].

#![allow(deprecated)]

use std::path::Path;

use fewest_judge::{Checker, General, Source, Task};
use fewest_problem::{Problem, Statement};
use fewest_task::{Convention, ProblemError};

use crate::cpp::TilePrograms;
use crate::error::{ExportError, OCCUPIED};
use crate::export::Export;
use crate::exporter::{Exporter, Target};
use crate::latex::statement_as_latex;
use crate::markdown::statement_as_markdown;
use crate::materials::Submission;
use crate::standalone::{StandaloneProgram, StandalonePrograms};

/// A problem with everything that a package may need.
#[deprecated(note = "use `Exporter`")]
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

impl Bundle<'_> {
    /// A statement as the LaTeX that the Kattis tools need.
    #[deprecated(note = "use `statement_as_latex`")]
    pub fn latex(&self, statement: &Statement) -> String {
        statement_as_latex(self.problem, statement)
    }

    /// A statement as plain Markdown with its samples, for pasting on a site.
    #[deprecated(note = "use `statement_as_markdown`")]
    pub fn plain_markdown(&self, statement: &Statement) -> Result<String, ExportError> {
        Ok(statement_as_markdown(statement, &self.task.upgrade())?)
    }

    fn programs(&self) -> Box<dyn StandalonePrograms + '_> {
        match &self.task.checker {
            Checker::Puzzle(reference) => Box::new(TilePrograms::new(reference)),
            Checker::General(general) => {
                Box::new(BundledPrograms { general, validator: self.validator })
            }
        }
    }
}

/// The setter's programs, from the two places where a [`Bundle`] holds them.
struct BundledPrograms<'a> {
    general: &'a General,
    validator: Option<&'a Source>,
}

impl StandalonePrograms for BundledPrograms<'_> {
    fn input_validator(&self, _notes: &mut Vec<String>) -> Option<StandaloneProgram<'_>> {
        self.validator.map(StandaloneProgram::Testlib)
    }

    fn checker(&self, _convention: Convention) -> Option<StandaloneProgram<'_>> {
        self.general.checker.as_ref().map(StandaloneProgram::Testlib)
    }

    fn interactor(&self) -> Option<&Source> {
        self.general.interactor.as_ref()
    }

    fn tolerance(&self) -> Option<f64> {
        self.general.tolerance.absolute
    }
}

impl Export {
    /// Lays out the package.
    #[deprecated(note = "use `Exporter::export`")]
    pub fn new(bundle: &Bundle, target: Target) -> Result<Self, ExportError> {
        let task = bundle.task.upgrade();
        let programs = bundle.programs();
        Exporter::new(bundle.problem, &task, &*programs)
            .with_statements(bundle.statements)
            .with_solutions(bundle.solutions)
            .export(target)
            .map_err(as_released_error)
    }

    /// Writes a zip if `path` ends in `.zip`, and otherwise a folder.
    #[deprecated(note = "use `save`")]
    pub fn write(&mut self, path: &Path) -> Result<(), ExportError> {
        self.save(path).map_err(as_released_error)
    }
}

/// Version 0.1.0 gave every refusal as a [`ProblemError::Whole`].
fn as_released_error(error: ExportError) -> ExportError {
    match error {
        ExportError::Refused { dir, refusal } => {
            ProblemError::Whole(dir, refusal.to_string()).into()
        }
        ExportError::Occupied { path } => ProblemError::Whole(path, OCCUPIED.to_owned()).into(),
        ExportError::File(_) | ExportError::Problem(_) => error,
    }
}
