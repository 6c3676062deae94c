//! `fewest contest`

use fewest_app::{App, ContestReport, ContestRequest, NamedFiles, RankedEntrant, ScoreChange};
use fewest_files::{counted, excerpt};

use crate::error::CliError;
use crate::exit::Exit;
use crate::output::Output;
use crate::show::layout::{MARGIN, indent};
use crate::show::style::{BOLD, DIM, paint};
use crate::show::table::Table;
use crate::wording::say;
use crate::{args, convert, events, terminal};

/// How many entrants are shown. The scoreboard's page has them all.
const MAX_ROWS: usize = 10;
/// How many lines of each list are shown.
const MAX_LISTED_LINES: usize = 16;
const MAX_LIST_CHARACTERS: usize = 100;
/// Longer names of entrants and problems are cut in the table.
const MAX_NAME_CHARACTERS: usize = 40;
/// The position of the one column that is aligned to the left.
const NAME_COLUMN: usize = 1;

pub fn run(app: &App, output: Output, arguments: args::Contest) -> Result<Exit, CliError> {
    let mut request = ContestRequest::new(arguments.problems, arguments.submissions, arguments.out);
    request.server = arguments.nats.map(|url| convert::connection(url, arguments.server));
    request.overrides = convert::limit_overrides(&arguments.overrides);
    request.rules = convert::rule_overrides(
        &arguments.rules,
        arguments.io.as_ref().map(|_| NamedFiles::OwnName),
    );
    request.languages = arguments.lang;
    request.is_lenient = arguments.lenient;
    request.hides_tests = arguments.hide_tests;
    request.title = arguments.title;
    request.running = convert::run_options(&arguments.running);

    let report = fewest_app::contest(app, request, events::hide_steps)?;
    if let Some(name) =
        arguments.io.filter(|name| name != "NAME" && !report.problems.contains(name))
    {
        terminal::warn(&format!(
            "each problem's files have its own name, so --io does not use `{name}`"
        ));
    }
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
    let identical = report.identical.iter().map(|group| say(group.describe(MAX_LIST_CHARACTERS)));
    let attention = report.attention.iter().map(say).chain(identical).collect();
    let changes = report.changes.iter().map(ScoreChange::describe).collect();
    let summary = format!(
        "{} judged now, on {}. The scoreboard is in {}.",
        counted(report.judged, "submission"),
        counted(report.tests_run, "test"),
        report.scoreboard
    );
    let mut paragraphs = Vec::from_iter(listing(&say("To look into"), attention));
    paragraphs.push(standings(report));
    paragraphs.extend(listing(&say("Changed by this run"), changes));
    paragraphs.push(say(summary) + "\n");
    paragraphs.join("\n")
}

/// The first few of `lines` under a heading, if there are any. The scoreboard's page has them all.
fn listing(heading: &str, mut lines: Vec<String>) -> Option<String> {
    if lines.len() > MAX_LISTED_LINES {
        let more = lines.drain(MAX_LISTED_LINES - 1..).count();
        lines.push(say(format!("and {more} more")));
    }
    (!lines.is_empty())
        .then(|| format!("{}:\n{}", paint(BOLD, heading), indent(&lines.join("\n"), MARGIN)))
}

/// The top of the scoreboard.
fn standings(report: &ContestReport) -> String {
    let mut headings = vec![String::new(), say("name"), say("total")];
    headings.extend(report.problems.iter().map(|id| excerpt(id, MAX_NAME_CHARACTERS)));
    let number_columns = (0..headings.len()).filter(|&column| column != NAME_COLUMN);
    let mut table = Table::with_headings(&headings).align_right(number_columns);
    for entrant in report.entrants.iter().take(MAX_ROWS) {
        table.add_row(row_of(entrant));
    }
    let mut text = table.render();
    if report.entrants.len() > MAX_ROWS {
        let others = counted(report.entrants.len() - MAX_ROWS, "more entrant");
        text += &say(format!("and {others}"));
        text.push('\n');
    }
    text
}

fn row_of(entrant: &RankedEntrant) -> Vec<String> {
    let name = excerpt(&entrant.name, MAX_NAME_CHARACTERS);
    let mut row = vec![entrant.rank.to_string(), name, entrant.total.to_string()];
    for problem in &entrant.problems {
        row.push(match problem.score {
            Some(score) => score.to_string(),
            None => paint(DIM, say(problem.verdict)),
        });
    }
    row
}
