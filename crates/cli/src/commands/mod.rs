//! One module for each command.

mod analyze;
mod audit;
mod cache;
mod check;
mod contest;
mod doctor;
mod export;
mod generate;
mod judge;
mod new;
mod solve;
mod stress;
mod verify;

use anyhow::Result;
use clap::CommandFactory;

use crate::args::{Arguments, Command};
use crate::context::Context;
use crate::exit::Exit;
use crate::terminal;

pub fn run(context: &Context, command: Command) -> Result<Exit> {
    match command {
        Command::Judge(arguments) => judge::judge(context, &arguments),
        Command::Run(arguments) => judge::run(context, &arguments),
        Command::Solve(arguments) => solve::solve(context, &arguments),
        Command::Analyze(arguments) => analyze::analyze(context, &arguments),
        Command::Audit(arguments) => audit::audit(context, &arguments),
        Command::Stress(arguments) => stress::stress(context, &arguments),
        Command::Gen(arguments) => generate::generate(context, &arguments),
        Command::Validate { problem, files } => check::validate(context, &problem, &files),
        Command::Check { problem, input, output } => {
            check::check(context, &problem, &input, &output)
        }
        Command::Verify(arguments) => verify::verify(context, &arguments),
        Command::New { dir, from } => new::new(context, &dir, from.as_deref()),
        Command::Export(arguments) => export::export(context, &arguments),
        Command::Statement(arguments) => export::statement(context, &arguments),
        Command::Contest(arguments) => contest::contest(context, &arguments),
        Command::Worker(arguments) => contest::worker(context, &arguments),
        Command::List => new::list(context),
        Command::Doctor(running) => doctor::doctor(context, &running),
        Command::Cache { action } => cache::cache(context, action),
        Command::Schema => {
            terminal::print_raw(format!("{:#}\n", fewest_problem::json_schema()).as_bytes());
            Ok(Exit::Fine)
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "fewest", &mut script);
            terminal::print_raw(&script);
            Ok(Exit::Fine)
        }
    }
}
