//! `fewest doctor`

use fewest_app::{App, DoctorReport, DoctorRequest, LanguageStatus, LayerState, LayerStatus};

use crate::args::Running;
use crate::convert;
use crate::error::CliError;
use crate::exit::Exit;
use crate::output::Output;
use crate::show::layout::{MARGIN, indent, wrap};
use crate::show::style::{BOLD, mark, neutral_mark, paint};
use crate::show::table::Table;

pub fn run(app: &App, output: Output, running: &Running) -> Result<Exit, CliError> {
    let mut request = DoctorRequest::default();
    request.running = convert::run_options(running);
    let report = fewest_app::doctor(app, request)?;
    output.print(&report, to_text);
    Ok(Exit::success_if(report.contained || !running.require_sandbox))
}

fn to_text(report: &DoctorReport) -> String {
    let conclusion = if report.contained {
        "Programs are kept from your files, your processes and the network.\n"
    } else {
        "Programs are NOT contained: judge only code that you trust.\n"
    };
    let mut paragraphs = vec![
        section("Languages", &language_table(&report.languages)),
        section("Protection", &protection_table(&report.layers)),
        conclusion.to_owned(),
    ];
    paragraphs.extend(report.advice.iter().map(|advice| wrap(advice, 0)));
    paragraphs.push(format!("cache:    {}\nsettings: {}\n", report.cache, report.settings));
    paragraphs.join("\n")
}

fn section(heading: &str, table: &Table) -> String {
    format!("{}\n{}", paint(BOLD, heading), indent(&table.render(), MARGIN))
}

fn language_table(languages: &[LanguageStatus]) -> Table {
    let mut table = Table::default();
    for language in languages {
        table.add_row([
            format!("{} {}", mark(language.found), language.id),
            language.name.clone(),
            language.version.as_deref().unwrap_or("not found").to_owned(),
        ]);
    }
    table
}

fn protection_table(layers: &[LayerStatus]) -> Table {
    let mut table = Table::default();
    for layer in layers {
        let (mark, description) = match layer.state {
            LayerState::InForce => (mark(true), layer.effect),
            LayerState::OnlyForRoot => (neutral_mark(), "only needed as root"),
            LayerState::SwitchedOff => (mark(false), "switched off"),
            LayerState::Refused => (mark(false), "refused"),
        };
        table.add_row([format!("{mark} {}", layer.name), description.to_owned()]);
    }
    table
}
