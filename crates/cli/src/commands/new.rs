//! `fewest new`

use std::path::Path;

use fewest_app::{App, NewReport, NewRequest};
use fewest_files::shell_quote;

use crate::error::CliError;
use crate::exit::Exit;
use crate::output::Output;

/// The commands that are suggested for a new problem.
const NEXT_STEPS: [&str; 3] = ["analyze", "verify", "gen"];

pub fn run(app: &App, output: Output, dir: &Path, from: Option<String>) -> Result<Exit, CliError> {
    let mut request = NewRequest::new(dir);
    request.from = from;
    output.print(&fewest_app::new_problem(app, request)?, |report| to_text(report, dir));
    Ok(Exit::Success)
}

fn to_text(report: &NewReport, dir: &Path) -> String {
    let shown = &report.dir;
    let mut text = format!("Made {shown}. Describe your puzzle in {shown}/problem.toml, then:\n\n");
    for command in NEXT_STEPS {
        text += &format!("  fewest {command} {}\n", shell_quote(dir));
    }
    text
}
