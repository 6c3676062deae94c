//! `fewest stress`

use std::path::Path;

use fewest_app::{App, Built, Finding, StressReport, StressRequest};
use fewest_files::{counted, grouped, shell_quote};

use crate::error::CliError;
use crate::exit::Exit;
use crate::output::Output;
use crate::show::layout::{MARGIN, wrap};
use crate::show::results;
use crate::show::style::{BOLD, GOOD, paint};
use crate::wording::say;
use crate::{args, convert, terminal};

pub fn run(app: &App, output: Output, arguments: args::Stress) -> Result<Exit, CliError> {
    let mut request = StressRequest::new(&arguments.problem, arguments.solution);
    request.time = arguments.time;
    request.save = arguments.save;
    request.slowest = arguments.slowest;
    request.group = arguments.group;
    request.seed = arguments.seed;
    request.language = arguments.conditions.lang;
    let has_own_reference = arguments.reference.is_none();
    request.reference = arguments.reference;
    request.generator = arguments.generator;
    request.overrides = convert::limit_overrides(&arguments.conditions.overrides);
    request.rules = convert::problem_rules(&arguments.conditions.rules);
    request.running = convert::run_options(&arguments.conditions.running);

    let outcome = fewest_app::stress(app, request)?;
    output.print_with(&outcome, |outcome| match outcome {
        Built::Compiled(report) => {
            terminal::print(&to_text(report, has_own_reference.then_some(&arguments.problem)));
        }
        Built::Rejected(failure) => terminal::eprint_line(&results::compile_failure(failure)),
    });
    match outcome {
        Built::Compiled(report) => Ok(Exit::success_if(report.finding.is_none())),
        Built::Rejected(_) => Ok(Exit::Rejected),
    }
}

/// `to_generate` is the problem whose test data must be made again to hold a saved input, if any.
fn to_text(report: &StressReport, to_generate: Option<&Path>) -> String {
    let mut paragraphs = Vec::new();
    if let Some(finding) = &report.finding {
        paragraphs
            .extend([headline(report, finding), results::failure_without_input(&finding.result)]);
        paragraphs.extend(finding.diagnosis.iter().map(|diagnosis| wrap(&say(diagnosis), MARGIN)));
        paragraphs.push(quoted_input(&finding.counterexample.input));
    } else {
        paragraphs.push(nothing_found(report));
    }
    if let Some(slowest) = &report.slowest {
        paragraphs
            .push(format!("  Its slowest run took {} ms.\n", grouped(slowest.cpu.as_millis())));
        paragraphs.push(quoted_input(&String::from_utf8_lossy(&slowest.input)));
    }
    if let Some(path) = &report.saved {
        let sentence =
            match to_generate.map(|problem| format!("fewest gen {}", shell_quote(problem))) {
                Some(command) => format!("Saved as {path}. `{command}` adds it to the test data."),
                None => format!("Saved as {path}, with its answer."),
            };
        paragraphs.push(say(sentence) + "\n");
    }
    paragraphs.join("\n")
}

fn nothing_found(report: &StressReport) -> String {
    let name = paint(BOLD, &report.solution);
    let runs = counted(report.runs, "run");
    let cases = counted(report.cases_tried, if report.cases_are_boards { "board" } else { "case" });
    if report.exhaustive {
        format!("{name}: {} ({})\n", paint(GOOD, say(format!("right on all {cases}"))), say(runs))
    } else {
        let sentence = format!(
            "nothing found in {cases} ({runs}). There are more to try; give a longer --time."
        );
        format!("{name}: {}\n", say(sentence))
    }
}

fn headline(report: &StressReport, finding: &Finding) -> String {
    let verdict = results::verdict(finding.result.verdict);
    let name = paint(BOLD, &report.solution);
    let mut headline = format!("found in {}", counted(report.runs, "run"));
    if finding.cases > 1 {
        headline += &format!(", and it takes {} cases", grouped(finding.cases));
    }
    let mut headline = format!("{verdict}  {name}  {}", say(headline));
    if finding.cases > 1 {
        let place = results::place(&finding.result);
        if !place.is_empty() {
            headline += &format!(": {place}");
        }
    }
    headline + "\n"
}

/// Quotes the input if it is short.
fn quoted_input(input: &str) -> String {
    match results::short_input(input) {
        Some(quoted) => quoted,
        None if input.is_empty() => wrap(&say("The input is empty."), MARGIN),
        None => wrap(&say("The input is long; --save keeps it, and --json prints it."), MARGIN),
    }
}

#[cfg(test)]
mod tests {
    use console::strip_ansi_codes;

    use super::*;

    #[test]
    fn a_short_input_is_quoted_safely_and_a_long_one_is_not_quoted() {
        assert_eq!(strip_ansi_codes(&quoted_input("1\n\x07\n")), "  input:\n    1\n    \\x07\n");
        assert_eq!(
            quoted_input(&"1\n".repeat(results::MAX_INPUT_LINES + 1)),
            "  The input is long; --save keeps it, and --json prints it.\n"
        );
    }
}
