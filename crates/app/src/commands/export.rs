//! `export`: writing a problem as a package for a contest system.

use std::path::PathBuf;

use fewest_export::{Exporter, Submission, Target};
use fewest_problem::Problem;
use fewest_run::{Languages, Source};
use fewest_task::{Escape, Task};
use serde::Serialize;

use crate::app::App;
use crate::error::AppError;
use crate::kinds;
use crate::options::RunOptions;
use crate::problems::{own, resolve};
use crate::text::{escaped_path, path_text};

/// What [`export`] is to write.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExportRequest {
    /// A problem's directory, or a shipped problem's id.
    pub problem: PathBuf,
    /// The contest system.
    pub target: Target,
    /// A path that ends in `.zip`, or else a folder.
    pub out: PathBuf,
    /// How the problem's own programs are run, if its tests must first be made.
    pub running: RunOptions,
}

impl ExportRequest {
    /// Asks for a package for `target` at `out`.
    pub fn new(problem: impl Into<PathBuf>, target: Target, out: impl Into<PathBuf>) -> Self {
        Self { problem: problem.into(), target, out: out.into(), running: RunOptions::default() }
    }
}

/// The package that was written.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ExportReport {
    /// Where it is.
    pub out: String,
    /// How many files it has.
    pub files: usize,
    /// What the target cannot express, and which of its size caps the package passes.
    pub notes: Vec<String>,
}

impl Escape for ExportReport {
    fn escaped(&self) -> Self {
        Self { out: escaped_path(&self.out), files: self.files, notes: self.notes.escaped() }
    }
}

/// Writes the package whole or not at all. It replaces only an earlier export.
pub fn export(app: &App, request: ExportRequest) -> Result<ExportReport, AppError> {
    let runner = app.runner(&request.running)?;
    let problem = resolve::with_files(app.cache(), &request.problem)?;
    let task = own::full_task(app, &runner, &problem, None, &[])?;
    let statements = problem.statements()?;
    let solutions = standalone_solutions(runner.languages(), &problem, &task)?;

    let mut package = kinds::with_standalone_programs(app, &runner, &problem, |programs| {
        Exporter::new(&problem, &task, programs)
            .with_statements(&statements)
            .with_solutions(&solutions)
            .export(request.target)
    })?;
    app.check_cancel()?;
    package.save(&request.out)?;
    Ok(ExportReport {
        out: path_text(&request.out),
        files: package.file_count(),
        notes: package.notes,
    })
}

/// The problem's solutions as whole programs, since other systems cannot run a bare function.
fn standalone_solutions(
    languages: &Languages,
    problem: &Problem,
    task: &Task,
) -> Result<Vec<Submission>, AppError> {
    let mut submissions = Vec::new();
    for solution in problem.all_solutions(|path| languages.of(path).is_some())? {
        let Some(language) = languages.of(&solution.path) else { continue };
        let source = Source::read(&solution.path, language)?;
        submissions.push(Submission {
            name: solution.name,
            // A solution's folder requires exactly one verdict.
            expected: solution.required[0],
            files: source.standalone(language, task.function.as_ref()),
        });
    }
    Ok(submissions)
}

#[cfg(test)]
mod tests {
    use fewest_task::{Blame, Event};

    use super::*;
    use crate::testing::Fixture;

    fn export_ring(fixture: &Fixture) -> Result<ExportReport, AppError> {
        export(&fixture.app, ExportRequest::new(fixture.ring(), Target::Hydro, fixture.path("out")))
    }

    #[test]
    fn the_report_counts_the_files_of_the_package() {
        let fixture = Fixture::new();
        let report = export_ring(&fixture).unwrap();
        let written = fewest_files::files_under(&fixture.path("out"), usize::MAX).unwrap();
        // A folder also gets a listing, by which a later export knows that it may replace it.
        assert_eq!(report.files + 1, written.len());
    }

    #[test]
    fn a_cancelled_export_writes_no_package() {
        let fixture = Fixture::cancelling_at(|event| matches!(event, Event::MakingTests { .. }));
        assert_eq!(export_ring(&fixture).unwrap_err().blame(), Blame::Cancelled);
        assert!(!fixture.path("out").exists());
    }
}
