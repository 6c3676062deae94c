//! `fewest cache`

use fewest_app::{App, CacheReport, CacheRequest};
use fewest_task::format_bytes;

use crate::args::CacheAction;
use crate::error::CliError;
use crate::exit::Exit;
use crate::output::Output;
use crate::show::layout::{MARGIN, indent};
use crate::show::table::Table;

pub fn run(app: &App, output: Output, action: CacheAction) -> Result<Exit, CliError> {
    let request = match action {
        CacheAction::Show => CacheRequest::Show,
        CacheAction::Clear => CacheRequest::Clear,
    };
    output.print(&fewest_app::cache(app, request)?, to_text);
    Ok(Exit::Success)
}

fn to_text(report: &CacheReport) -> String {
    let size = format_bytes(report.bytes);
    if report.cleared {
        return format!("Removed {size} from {}.\n", report.path);
    }
    let mut table = Table::default().align_right([1, 2]);
    for part in &report.parts {
        table.add_row([part.name.to_owned(), part.entries.to_string(), format_bytes(part.bytes)]);
    }
    format!("{}: {size}\n\n{}", report.path, indent(&table.render(), MARGIN))
}
