//! `fewest verify`

use fewest_app::{App, Outcome, Status, Verification, VerifyProgress, VerifyReport, VerifyRequest};
use fewest_task::Verdict;

use crate::error::CliError;
use crate::exit::Exit;
use crate::output::Output;
use crate::show::layout::{MARGIN, indent, wrap};
use crate::show::results;
use crate::show::style::{BAD, BOLD, GOOD, mark, neutral_mark, paint};
use crate::show::table::Table;
use crate::wording::say;
use crate::{args, convert, terminal};

pub fn run(app: &App, output: Output, arguments: args::Verify) -> Result<Exit, CliError> {
    let mut request = VerifyRequest::default();
    request.problems = arguments.problems;
    request.fresh = arguments.fresh;
    request.baseline = arguments.baseline;
    request.charts = arguments.html.is_some();
    request.running = convert::run_options(&arguments.running);

    let report = fewest_app::verify(app, request, |progress| match progress {
        VerifyProgress::Verified(verification) => output.print_part(verification, problem_text),
        VerifyProgress::Broken(broken) => terminal::error(&broken.error),
    })?;
    output.print_and_save(&report, summary, || {
        arguments.junit.iter().try_for_each(|path| report.write_junit(path))?;
        arguments.html.iter().try_for_each(|path| report.write_page(path))
    })?;
    Ok(exit_of(&report))
}

fn exit_of(report: &VerifyReport) -> Exit {
    if report.has_judge_error() {
        Exit::Fault
    } else if !report.broken.is_empty() {
        Exit::Misuse
    } else {
        Exit::success_if(report.ok)
    }
}

/// The last line, which follows the text of every problem.
fn summary(report: &VerifyReport) -> String {
    let style = if report.ok { GOOD } else { BAD };
    paint(style, say(report.summary())) + "\n"
}

/// One problem's checks and solutions, with an empty line after them.
fn problem_text(verification: &Verification) -> String {
    let mut text = paint(BOLD, &verification.problem) + "\n";
    for check in &verification.checks {
        let line =
            format!("{} {}: {}", status_mark(check.status), say(&check.name), say(&check.message));
        text += &indent(&line, MARGIN);
    }
    text += &indent(&solution_table(verification), MARGIN);
    if let Some(advice) = &verification.advice {
        text += &wrap(&say(format!("Timing: {advice}.")), MARGIN);
    }
    for outcome in verification.solutions.iter().filter(|outcome| !outcome.surprises.is_empty()) {
        text += &format!("\n{}", surprises(outcome));
    }
    text + "\n"
}

fn status_mark(status: Status) -> String {
    match status {
        Status::Passed => mark(true),
        Status::Skipped => neutral_mark(),
        Status::Failed => mark(false),
    }
}

/// Each solution's verdict in each group. It is empty if there are no solutions.
fn solution_table(verification: &Verification) -> String {
    let outcomes = &verification.solutions;
    let shows_scores = verification.has_informative_scores();
    let Some(first) = outcomes.first() else { return String::new() };
    let mut headings = vec![""];
    headings.extend(first.result.groups.iter().map(|group| group.name.as_str()));
    let first_number = headings.len();
    if shows_scores {
        headings.push("score");
    }
    headings.extend(["time", "memory"]);

    let number_columns = first_number..headings.len();
    let mut table = Table::with_headings(headings).align_right(number_columns);
    for outcome in outcomes {
        let result = &outcome.result;
        let mut row = vec![format!("{} {}", mark(outcome.surprises.is_empty()), result.solution)];
        row.extend(result.groups.iter().map(|group| results::verdict(group.verdict)));
        if shows_scores {
            row.push(format!("{}/{}", result.score, result.max_score));
        }
        row.push(results::time(result.max_cpu_ms()));
        row.push(results::memory(result.max_memory_kib()));
        table.add_row(row);
    }
    table.render()
}

/// How a solution differs from what was expected, with the test that shows it best.
fn surprises(outcome: &Outcome) -> String {
    let result = &outcome.result;
    let name = paint(BOLD, &result.solution);
    let surprises: Vec<_> = outcome.surprises.iter().map(say).collect();
    let mut text = format!("  {} {name}: {}\n", mark(false), surprises.join("; "));
    text += &indent(&result.message, 2 * MARGIN);

    let unsurprising = [Verdict::Accepted, outcome.expected];
    let surprising_test = result.tests.iter().find(|test| !unsurprising.contains(&test.verdict));
    if let Some(test) = surprising_test.or(result.decisive_test()) {
        text +=
            &format!("    {}:\n{}", results::place(test), indent(&results::failure(test), MARGIN));
    }
    text
}
