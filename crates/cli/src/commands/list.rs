//! `fewest list`

use fewest_app::{App, ListReport};
use fewest_files::grouped;

use crate::error::CliError;
use crate::exit::Exit;
use crate::output::Output;
use crate::show::table::Table;

pub fn run(app: &App, output: Output) -> Result<Exit, CliError> {
    output.print(&fewest_app::list(app)?, to_text);
    Ok(Exit::Success)
}

fn to_text(report: &ListReport) -> String {
    let mut table = Table::with_headings(["id", "title", "", "boards"]).align_right([3]);
    for problem in &report.problems {
        let otherwise = if problem.has_rules { "by its rules" } else { "not a puzzle" };
        table.add_row([
            problem.id.clone(),
            problem.title.get("en").to_owned(),
            problem.title.get("zh").to_owned(),
            problem.boards.as_ref().map_or(otherwise.to_owned(), grouped),
        ]);
    }
    table.render()
}
