//! `check`: judging one output, with no solution to run.

use std::path::PathBuf;

use fewest_judge::TestResult;
use fewest_task::{Escape, Trial};
use serde::Serialize;
use serde::ser::SerializeStruct;

use crate::app::App;
use crate::error::AppError;
use crate::input::Input;
use crate::kinds;
use crate::options::RunOptions;
use crate::problems::resolve;
use crate::text::{escaped_path, path_text};

/// What [`check`] is to look at.
#[non_exhaustive]
pub struct CheckRequest {
    /// A problem's directory, or a shipped problem's id.
    pub problem: PathBuf,
    /// An input of the problem.
    pub input: Input,
    /// What some solution printed for it.
    pub output: Input,
}

impl CheckRequest {
    /// Asks whether `output` is right for `input`.
    pub fn new(problem: impl Into<PathBuf>, input: Input, output: Input) -> Self {
        Self { problem: problem.into(), input, output }
    }
}

/// Whether an output is right.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckReport {
    /// The name of the output.
    pub file: String,
    /// The verdict and its grounds. Nothing was run, so it has no measurements.
    pub result: TestResult,
}

/// The JSON has only those fields of the result that mean something without a run.
impl Serialize for CheckReport {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("CheckReport", 3)?;
        object.serialize_field("verdict", &self.result.verdict)?;
        object.serialize_field("message", &self.result.message)?;
        object.serialize_field("counterexample", &self.result.counterexample)?;
        object.end()
    }
}

impl Escape for CheckReport {
    fn escaped(&self) -> Self {
        Self { file: escaped_path(&self.file), result: self.result.escaped() }
    }
}

/// Answers the input with the reference, and checks the output as the judge would.
pub fn check(app: &App, request: CheckRequest) -> Result<CheckReport, AppError> {
    app.check_cancel()?;
    let runner = app.runner(&RunOptions::default())?;
    let problem = resolve::definition(app.cache(), &request.problem)?;
    let oracle = kinds::oracle(app, &runner, &problem, &[])?;
    if oracle.interactor().is_some() {
        return Err(AppError::Interactive);
    }

    let input = request.input.read()?;
    let answered = oracle.answer(&input.bytes).map_err(|error| error.in_file(&input.name))?;
    let output = request.output.read()?;
    let judgement = oracle.check(Trial::new(&answered.input, &answered.answer), &output.bytes)?;
    Ok(CheckReport { file: path_text(&output.name), result: TestResult::from_judgement(judgement) })
}

#[cfg(test)]
mod tests {
    use fewest_task::Verdict;

    use super::*;
    use crate::testing::{Fixture, json};

    fn check_solved_ring(output: &str) -> CheckReport {
        let fixture = Fixture::new();
        let input = Input::bytes("input", "1\n1 2 3\n");
        let request = CheckRequest::new(fixture.ring(), input, Input::bytes("output", output));
        check(&fixture.app, request).unwrap()
    }

    #[test]
    fn a_right_output_has_every_field_all_the_same() {
        let report = check_solved_ring("0\n");
        assert_eq!(json(&report), r#"{"verdict":"AC","message":"","counterexample":null}"#);
    }

    #[test]
    fn a_wrong_output_is_kept_as_it_was_printed_until_it_is_escaped() {
        let report = check_solved_ring("\x1b\n");
        assert_eq!(report.result.verdict, Verdict::WrongAnswer);
        assert_eq!(report.escaped().result.counterexample.unwrap().got, "\\x1b\n");
        assert_eq!(report.result.counterexample.unwrap().got, "\x1b\n");
    }
}
