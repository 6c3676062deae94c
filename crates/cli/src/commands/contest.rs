//! `fewest contest`

use fewest_app::{App, ContestReport, ContestRequest, RankedEntrant};
use fewest_files::{counted, excerpt};

use crate::error::CliError;
use crate::exit::Exit;
use crate::output::Output;
use crate::show::layout::{MARGIN, indent};
use crate::show::style::{DIM, paint};
use crate::show::table::Table;
use crate::{args, convert, events, terminal};

/// How many entrants are shown. The scoreboard's page has them all.
const MAX_ROWS: usize = 10;
/// Longer names of entrants and problems are cut in the table.
const MAX_NAME_CHARACTERS: usize = 40;
/// The position of the one column that is aligned to the left.
const NAME_COLUMN: usize = 1;

pub fn run(app: &App, output: Output, arguments: args::Contest) -> Result<Exit, CliError> {
    let mut request = ContestRequest::new(arguments.problems, arguments.submissions, arguments.out);
    request.server = arguments.nats.map(|url| convert::connection(url, arguments.server));
    request.overrides = convert::limit_overrides(&arguments.overrides);
    request.running = convert::run_options(&arguments.running);

    let report = fewest_app::contest(app, request, events::hide_steps)?;
    output.print(&report, to_text);
    if report.has_judge_error() {
        terminal::error(
            "the judge failed on some submissions, which have no score; \
             mend the cause and run this again",
        );
        return Ok(Exit::Fault);
    }
    Ok(Exit::Success)
}

fn to_text(report: &ContestReport) -> String {
    let mut text = standings(report);
    let unscored = unscored(report);
    if !unscored.is_empty() {
        text += &format!("\nNot scored:\n{}", indent(&unscored, MARGIN));
    }
    format!(
        "{text}\n{} judged now, on {}. The scoreboard is in {}.\n",
        counted(report.judged, "submission"),
        counted(report.tests_run, "test"),
        report.scoreboard
    )
}

/// The top of the scoreboard.
fn standings(report: &ContestReport) -> String {
    let mut headings = ["", "name", "total"].map(String::from).to_vec();
    headings.extend(report.problems.iter().map(|id| excerpt(id, MAX_NAME_CHARACTERS)));
    let number_columns = (0..headings.len()).filter(|&column| column != NAME_COLUMN);
    let mut table = Table::with_headings(&headings).align_right(number_columns);
    for entrant in report.entrants.iter().take(MAX_ROWS) {
        table.add_row(row_of(entrant));
    }
    let mut text = table.render();
    if report.entrants.len() > MAX_ROWS {
        text += &format!("and {} more\n", report.entrants.len() - MAX_ROWS);
    }
    text
}

fn row_of(entrant: &RankedEntrant) -> Vec<String> {
    let name = excerpt(&entrant.name, MAX_NAME_CHARACTERS);
    let mut row = vec![entrant.rank.to_string(), name, entrant.total.to_string()];
    for problem in &entrant.problems {
        row.push(match problem.score {
            Some(score) => score.to_string(),
            None => paint(DIM, problem.verdict),
        });
    }
    row
}

/// A line for each thing that the organiser should look at.
fn unscored(report: &ContestReport) -> String {
    let mut lines = String::new();
    for entrant in &report.entrants {
        for note in &entrant.notes {
            lines += &format!("{}: {note}\n", entrant.name);
        }
    }
    for name in &report.strays {
        lines += &format!("{name}: stray, in nobody's folder\n");
    }
    lines
}
