//! Every public item of `fewest_export`.

use std::error::Error;
use std::fmt::Debug;
use std::path::Path;

use fewest_export::{Bundle, Export, ExportError, Submission, Target, cpp};
use fewest_files::FileError;
use fewest_judge::{Source, Task};
use fewest_problem::{Convention, Problem, ProblemError, Rules, Statement, Verdict};
use fewest_search::Solver;

use super::any;

fn functions_and_constants() {
    let _: fn(&Rules) -> String = cpp::model_solution;
    let _: fn(&Rules, Convention) -> String = cpp::checker;
    let _: fn(&Rules, &Solver) -> (String, Option<&'static str>) = cpp::input_validator;
}

fn target_type() {
    implements!(Target: Clone + Copy + Debug + PartialEq + Eq + Send + Sync);
    let _: [Target; 4] = [Target::Domjudge, Target::Hydro, Target::Luogu, Target::Dmoj];
    let _ = Target::Kattis { scoring: any::<bool>() };
}

fn bundle_type() {
    implements!(Bundle<'static>: Send + Sync);
    let _ = Bundle {
        problem: any::<&Problem>(),
        task: any::<&Task>(),
        statements: any::<&[Statement]>(),
        validator: any::<Option<&Source>>(),
        solutions: any::<&[Submission]>(),
    };
    let _: fn(&Bundle<'static>, &Statement) -> String = Bundle::latex;
    let _: fn(&Bundle<'static>, &Statement) -> Result<String, ExportError> = Bundle::plain_markdown;
}

fn submission_type() {
    implements!(Submission: Send + Sync);
    let _ = Submission {
        name: any::<String>(),
        expected: any::<Verdict>(),
        files: any::<Option<Vec<(String, String)>>>(),
    };
}

fn export_type(export: Export) {
    implements!(Export: Default + Send + Sync);
    let _: Vec<String> = export.notes;
    let _: fn(&Bundle, Target) -> Result<Export, ExportError> = Export::new;
    let _: fn(&Export) -> usize = Export::file_count;
    let _: fn(&mut Export, &Path) -> Result<(), ExportError> = Export::write;
}

fn export_error_type() {
    implements!(ExportError: Debug + Error + From<ProblemError> + From<FileError> + Send + Sync);
    let _: fn(ProblemError) -> ExportError = ExportError::Problem;
    let _: fn(FileError) -> ExportError = ExportError::File;
}
