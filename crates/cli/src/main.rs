//! The `fewest` command: arguments, progress, terminal output and exit codes.

mod args;
mod commands;
mod context;
mod exit;
mod pages;
mod shipped;
mod show;
mod subject;
mod tables;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    fewest_sandbox::serve_if_asked();
    let arguments = args::Arguments::parse();
    exit::clean_up_on_interrupt_and_panic();
    let json = arguments.common.json;
    let outcome = context::Context::new(arguments.common)
        .and_then(|context| commands::run(&context, arguments.command));
    terminal::clear_progress();
    ExitCode::from(outcome.unwrap_or_else(|error| exit::report(&error, json)) as u8)
}
