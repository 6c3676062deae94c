//! One module for each command. Each makes a request from its arguments, calls the library, prints
//! the report, and picks the exit code.

mod analyze;
mod analyze_case;
mod audit;
mod cache;
mod check;
mod contest;
mod doctor;
mod export;
mod generate;
mod judge;
mod list;
mod listen;
mod new;
mod run;
mod solve;
mod statement;
mod stress;
mod validate;
mod verify;
mod worker;

use clap::CommandFactory;
use clap_complete::Shell;
use fewest_app::App;

use crate::args::{Arguments, Command};
use crate::error::CliError;
use crate::exit::Exit;
use crate::output::{Output, print_enveloped, print_json};
use crate::terminal;

/// Carries out a command.
pub fn run(app: &App, output: Output, command: Command) -> Result<Exit, CliError> {
    match command {
        Command::Judge(arguments) => judge::run(app, output, &arguments),
        Command::Run(arguments) => run::run(app, output, arguments),
        Command::Solve(arguments) => solve::run(app, output, arguments),
        Command::Analyze(arguments) => analyze::run(app, output, arguments),
        Command::Gen(arguments) => generate::run(app, output, arguments),
        Command::Validate { problem, files, group } => {
            validate::run(app, output, &problem, &files, group)
        }
        Command::Check { problem, input, output: printed } => {
            check::run(app, output, &problem, &input, &printed)
        }
        Command::Verify(arguments) => verify::run(app, output, arguments),
        Command::Stress(arguments) => stress::run(app, output, arguments),
        Command::Audit(arguments) => audit::run(app, output, arguments),
        Command::Export(arguments) => export::run(app, output, arguments),
        Command::Statement(arguments) => statement::run(app, output, arguments),
        Command::Contest(arguments) => contest::run(app, output, arguments),
        Command::Worker(arguments) => worker::run(app, arguments),
        Command::Listen(arguments) => listen::run(app, output, arguments),
        Command::New { dir, from, kind } => new::run(app, output, &dir, from, kind),
        Command::List => list::run(app, output),
        Command::Doctor(running) => doctor::run(app, output, &running),
        Command::Cache { action } => cache::run(app, output, action),
        Command::Schema => {
            print_json(&fewest_app::schema());
            Ok(Exit::Success)
        }
        Command::Completions { shell } => {
            print_completions(output, shell);
            Ok(Exit::Success)
        }
    }
}

fn print_completions(output: Output, shell: Shell) {
    // clap_complete panics if it cannot write, so it is given memory and not standard output.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "fewest", &mut script);
    match output {
        Output::Text => terminal::print_raw(&script),
        Output::Json => {
            print_enveloped(&serde_json::json!({ "script": String::from_utf8_lossy(&script) }));
        }
    }
}
