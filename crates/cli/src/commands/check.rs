//! `fewest check`

use std::path::Path;

use fewest_app::{App, CheckReport, CheckRequest};
use fewest_task::Verdict;

use crate::convert;
use crate::error::CliError;
use crate::exit::Exit;
use crate::output::Output;
use crate::show::results;

/// Checks the file `printed`, which is some solution's output for `input`.
pub fn run(
    app: &App,
    output: Output,
    problem: &Path,
    input: &Path,
    printed: &Path,
) -> Result<Exit, CliError> {
    let input = convert::input(Some(input));
    let printed = convert::input(Some(printed));
    let report = fewest_app::check(app, CheckRequest::new(problem, input, printed))?;
    output.print(&report, to_text);
    Ok(Exit::of_verdict(report.result.verdict))
}

fn to_text(report: &CheckReport) -> String {
    let result = &report.result;
    let verdict = results::verdict(result.verdict);
    let headline = format!("{verdict}  {}  {}", report.file, results::place(result));
    let mut text = format!("{}\n", headline.trim_end());
    if result.verdict != Verdict::Accepted {
        text += &format!("\n{}", results::failure(result));
    }
    text
}
