//! `validate`: holding input files to a problem's format.

use std::path::{Path, PathBuf};

use fewest_task::{Escape, Objection, Validity};
use serde::Serialize;

use crate::app::App;
use crate::error::AppError;
use crate::input::Input;
use crate::kinds;
use crate::options::RunOptions;
use crate::problems::{own, resolve};
use crate::text::{escaped_path, path_text};

/// What [`validate`] is to look at.
#[non_exhaustive]
pub struct ValidateRequest {
    /// A problem's directory, or a shipped problem's id.
    pub problem: PathBuf,
    /// The inputs, which are read one at a time.
    pub files: Vec<Input>,
    /// A group whose bounds they must keep too.
    pub group: Option<String>,
}

impl ValidateRequest {
    /// Asks whether these are valid inputs of the problem.
    pub fn new(problem: impl Into<PathBuf>, files: Vec<Input>) -> Self {
        Self { problem: problem.into(), files, group: None }
    }
}

/// Which inputs are valid.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ValidateReport {
    /// Whether all of them are.
    pub valid: bool,
    /// The inputs, in the order of the request.
    pub files: Vec<FileValidity>,
}

/// Whether one input is valid, and if not, where and why.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FileValidity {
    /// The input's name.
    pub file: String,
    /// Whether it keeps to the format.
    pub valid: bool,
    /// What is wrong with it.
    pub message: Option<String>,
    /// The line of the first fault, from 1, if the validator can tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The column of the first fault, from 1, if the validator can tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
    /// The whole complaint for people, with the file's name and the faulty line quoted.
    #[serde(skip)]
    pub explanation: Option<String>,
}

impl FileValidity {
    fn valid(name: &Path) -> Self {
        Self {
            file: path_text(name),
            valid: true,
            message: None,
            line: None,
            column: None,
            explanation: None,
        }
    }

    fn invalid(name: &Path, objection: Objection) -> Self {
        let explanation = objection.clone().in_file(name).to_string();
        let mut validity = Self {
            valid: false,
            message: Some(explanation.clone()),
            explanation: Some(explanation),
            ..Self::valid(name)
        };
        if let Objection::At(diagnostic) = objection {
            let (line, column) = diagnostic.place();
            validity.message = Some(diagnostic.message().to_owned());
            validity.line = Some(line);
            validity.column = Some(column);
        }
        validity
    }
}

impl Escape for ValidateReport {
    fn escaped(&self) -> Self {
        Self { valid: self.valid, files: self.files.escaped() }
    }
}

impl Escape for FileValidity {
    fn escaped(&self) -> Self {
        Self {
            file: escaped_path(&self.file),
            message: self.message.escaped(),
            explanation: self.explanation.escaped(),
            ..*self
        }
    }
}

/// Validates each input byte for byte, and tells `on_file` the finding before reading the next.
pub fn validate(
    app: &App,
    request: ValidateRequest,
    mut on_file: impl FnMut(&FileValidity),
) -> Result<ValidateReport, AppError> {
    let runner = app.runner(&RunOptions::default())?;
    let problem = resolve::definition(app.cache(), &request.problem)?;
    let group = request.group.as_deref();
    own::check_group(&problem, group)?;
    let oracle = kinds::oracle(app, &runner, &problem, &[])?;
    if !kinds::has_validator(&problem) {
        return Err(AppError::NoValidator(request.problem));
    }

    let mut files = Vec::new();
    for input in request.files {
        app.check_cancel()?;
        let input = input.read()?;
        let validity =
            oracle.validate(&input.bytes, group).map_err(|error| error.in_file(&input.name))?;
        let file = match validity {
            Validity::Valid => FileValidity::valid(&input.name),
            Validity::Invalid(objection) => FileValidity::invalid(&input.name, objection),
            Validity::Unchecked => return Err(AppError::NoValidator(request.problem)),
        };
        on_file(&file);
        files.push(file);
    }
    Ok(ValidateReport { valid: files.iter().all(|file| file.valid), files })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Fixture, json};

    #[test]
    fn an_invalid_file_has_the_place_of_its_fault() {
        let fixture = Fixture::new();
        let files = vec![Input::bytes("good", "1\n1 2 3\n"), Input::bytes("bad", "1\n1 2 4\n")];
        let request = ValidateRequest::new(fixture.ring(), files);
        let mut report = validate(&fixture.app, request, |_| ()).unwrap();
        report.files[1].message.as_mut().unwrap().clear();
        assert_eq!(
            json(&report),
            concat!(
                r#"{"valid":false,"files":[{"file":"good","valid":true,"message":null},"#,
                r#"{"file":"bad","valid":false,"message":"","line":2,"column":5}]}"#
            )
        );
    }

    #[test]
    fn findings_arrive_before_a_later_file_fails_to_open() {
        let fixture = Fixture::new();
        let files = vec![Input::bytes("good", "1\n1 2 3\n"), Input::file(fixture.path("missing"))];
        let mut seen = Vec::new();
        let request = ValidateRequest::new(fixture.ring(), files);
        let outcome = validate(&fixture.app, request, |file| seen.push(file.file.clone()));
        assert!(matches!(outcome, Err(AppError::Problem(_))));
        assert_eq!(seen, ["good"]);
    }
}
