//! `fewest run`

use std::io::{self, IsTerminal};

use fewest_app::{App, Built, RunReport, RunRequest};
use fewest_files::printable;
use fewest_task::Verdict;

use crate::error::CliError;
use crate::exit::Exit;
use crate::output::Output;
use crate::show::results;
use crate::{args, convert, terminal};

pub fn run(app: &App, output: Output, arguments: args::Run) -> Result<Exit, CliError> {
    let input = convert::input(arguments.input.as_deref());
    let mut request = RunRequest::new(arguments.problem, arguments.solution, input);
    request.language = arguments.lang;
    request.overrides = convert::limit_overrides(&arguments.overrides);
    request.running = convert::run_options(&arguments.running);

    let outcome = fewest_app::run(app, request)?;
    output.print_with(&outcome, |outcome| match outcome {
        Built::Compiled(report) => print_run(report),
        Built::Rejected(failure) => terminal::eprint_line(&results::compile_failure(failure)),
    });
    match outcome {
        Built::Compiled(report) => Ok(Exit::of_verdict(report.result.verdict)),
        Built::Rejected(_) => Ok(Exit::Rejected),
    }
}

/// Passes the solution's output on, and puts all else on standard error so that it can be piped.
fn print_run(report: &RunReport) {
    if io::stdout().is_terminal() {
        terminal::print_raw(printable(&report.stdout).as_bytes());
    } else {
        terminal::print_raw(&report.stdout);
    }

    let result = &report.result;
    let headline = format!(
        "{}  {}  {}, {}  {}",
        results::verdict(result.verdict),
        report.solution,
        results::time(result.cpu_ms),
        results::memory(result.memory_kib),
        results::place(result)
    );
    let mut text = format!("{}\n{}", report.stderr, headline.trim_end());
    if result.verdict != Verdict::Accepted {
        text += &format!("\n\n{}", results::failure(result));
    }
    terminal::eprint_line(text.trim());
}
