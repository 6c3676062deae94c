//! The `fewest` command: it parses arguments, calls `fewest_app`, and prints what comes back.
//!
//! `args` declares the command line, and `convert` turns its options into the library's. Each
//! module of `commands` makes one request and words its report, with the drawings and tables in
//! `show`. Everything is written through `terminal`, `wording` translates it, and `progress` draws the line that shows
//! long work. `memory_guard` enforces `--max-memory`. A command ends with an `Exit` code or a `CliError`.

#![forbid(unsafe_code)]

mod args;
mod commands;
mod convert;
mod error;
mod events;
mod exit;
mod memory_guard;
mod output;
mod progress;
mod show;
mod stdin;
mod terminal;
mod wording;

use std::num::NonZero;
use std::process::ExitCode;

use clap::Parser;
use fewest_app::{App, Cache, Context, process, settings_path};

use crate::args::{Arguments, Command, Common};
use crate::error::CliError;
use crate::exit::Exit;
use crate::output::Output;

fn main() -> ExitCode {
    process::serve_sandbox_if_asked();
    process::survive_file_size_limit();
    let arguments = Arguments::parse();
    let output = if arguments.common.json { Output::Json } else { Output::Text };
    exit::clean_up_on_interrupt_and_panic(move |reason| output.cut_short(reason));

    let outcome = run(arguments, output);
    progress::end();
    let exit = outcome.unwrap_or_else(|error| {
        output.error(&error);
        Exit::of_blame(error.blame())
    });
    ExitCode::from(exit as u8)
}

fn run(arguments: Arguments, output: Output) -> Result<Exit, CliError> {
    let app = start_app(&arguments.common)?;
    if let Some(limit) = arguments.common.max_memory {
        memory_guard::start(limit, output);
    }
    // These wait for others, for as long as those like.
    if !matches!(arguments.command, Command::Worker(_) | Command::Listen(_) | Command::Run(_)) {
        progress::never_fall_silent();
    }
    commands::run(&app, output, arguments.command)
}

/// Sets up the library with the user's cache and settings, and with its events on the terminal.
fn start_app(common: &Common) -> Result<App, CliError> {
    let jobs = match common.jobs {
        Some(jobs) => usize::from(jobs),
        None => std::thread::available_parallelism().map_or(1, NonZero::get),
    };
    process::set_search_threads(jobs)?;
    let context = Context::new(Cache::from_environment()).with_listener(events::show);
    let app = App::new(context, settings_path()).with_locale(wording::settle(common.locale));
    Ok(app.with_jobs(jobs).with_search(convert::search_settings(common)))
}
