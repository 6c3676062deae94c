//! `fewest validate`

use std::path::{Path, PathBuf};

use fewest_app::{App, FileValidity, ValidateRequest};

use crate::convert;
use crate::error::CliError;
use crate::exit::Exit;
use crate::output::Output;
use crate::show::style::{BAD, GOOD, paint};

pub fn run(
    app: &App,
    output: Output,
    problem: &Path,
    files: &[PathBuf],
    group: Option<String>,
) -> Result<Exit, CliError> {
    let inputs = files.iter().map(|path| convert::input(Some(path))).collect();
    let mut request = ValidateRequest::new(problem, inputs);
    request.group = group;
    let report = fewest_app::validate(app, request, |file| output.print_part(file, to_text))?;
    output.print_if_json(&report);
    Ok(Exit::success_if(report.valid))
}

fn to_text(file: &FileValidity) -> String {
    match &file.explanation {
        Some(explanation) => format!("{} {explanation}\n", paint(BAD, "invalid")),
        None => format!("{} {}\n", paint(GOOD, "valid"), file.file),
    }
}
