//! `fewest run`

use std::io::{self, IsTerminal};

use fewest_app::{App, Built, RunReport, RunRequest, RunResult, TestResult, UncheckedRun};
use fewest_files::printable;
use fewest_task::Verdict;

use crate::error::CliError;
use crate::exit::Exit;
use crate::output::Output;
use crate::show::results;
use crate::show::style::{DIM, paint};
use crate::wording::say;
use crate::{args, convert, terminal};

pub fn run(app: &App, output: Output, arguments: args::Run) -> Result<Exit, CliError> {
    let input = convert::input(arguments.input.as_deref());
    let mut request = RunRequest::new(arguments.problem, arguments.solution, input);
    request.language = arguments.conditions.lang;
    request.overrides = convert::limit_overrides(&arguments.conditions.overrides);
    request.rules = convert::problem_rules(&arguments.conditions.rules);
    request.running = convert::run_options(&arguments.conditions.running);

    let outcome = fewest_app::run(app, request)?;
    output.print_with(&outcome, |outcome| match outcome {
        Built::Compiled(report) => print_run(report),
        Built::Rejected(failure) => terminal::eprint_line(&results::compile_failure(failure)),
    });
    match outcome {
        Built::Compiled(report) => match report.result {
            RunResult::Judged(result) => Ok(Exit::of_verdict(result.verdict)),
            RunResult::Unchecked(_) => Ok(Exit::Success),
        },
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

    let summary = match &report.result {
        RunResult::Judged(result) => judged_text(&report.solution, result),
        RunResult::Unchecked(run) => unchecked_text(&report.solution, run),
    };
    terminal::eprint_line(format!("{}\n{summary}", report.stderr).trim());
}

fn judged_text(solution: &str, result: &TestResult) -> String {
    let headline = format!(
        "{}  {solution}  {}, {}  {}",
        results::verdict(result.verdict),
        results::time(result.cpu_ms),
        results::memory(result.memory_kib),
        results::place(result)
    );
    let mut text = headline.trim_end().to_owned();
    if result.verdict != Verdict::Accepted {
        text += &format!("\n\n{}", results::failure(result));
    }
    text
}

fn unchecked_text(solution: &str, run: &UncheckedRun) -> String {
    let time = results::time(run.cpu_ms);
    let memory = results::memory(run.memory_kib);
    let mut text = format!("{}  {solution}  {time}, {memory}", paint(DIM, say("not checked")));
    if !run.message.is_empty() {
        text += &format!("\n\n  Without an answer to go by, the interactor says: {}", run.message);
    }
    text
}
