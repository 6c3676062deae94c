//! `fewest export`

use fewest_app::{App, ExportReport, ExportRequest, Target};
use fewest_files::counted;

use crate::args::{self, System};
use crate::convert;
use crate::error::CliError;
use crate::exit::Exit;
use crate::output::Output;
use crate::show::layout::wrap;

pub fn run(app: &App, output: Output, arguments: args::Export) -> Result<Exit, CliError> {
    let target = match arguments.to {
        System::Kattis => Target::Kattis { scoring: arguments.scoring },
        _ if arguments.scoring => return Err(CliError::ScoringWithoutKattis),
        System::Domjudge => Target::Domjudge,
        System::Hydro => Target::Hydro,
        System::Luogu => Target::Luogu,
        System::Dmoj => Target::Dmoj,
        System::Lemon => Target::Lemon,
    };
    let mut request = ExportRequest::new(arguments.problem, target, arguments.out);
    request.running = convert::run_options(&arguments.running);
    output.print(&fewest_app::export(app, request)?, to_text);
    Ok(Exit::Success)
}

fn to_text(report: &ExportReport) -> String {
    let mut text = format!("Wrote {} to {}.\n", counted(report.files, "file"), report.out);
    for note in &report.notes {
        text += &wrap(&format!("Note: {note}."), 0);
    }
    text
}
