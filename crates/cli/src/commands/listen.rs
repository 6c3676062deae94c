//! `fewest listen`

use fewest_app::{App, COMPANION_PORTS, ListenNews, ListenRequest, ReceivedProblem};
use fewest_files::{counted, shell_quote};

use crate::error::CliError;
use crate::exit::Exit;
use crate::output::Output;
use crate::show::style::{BOLD, paint};
use crate::wording::say;
use crate::{args, terminal};

pub fn run(app: &App, output: Output, arguments: args::Listen) -> Result<Exit, CliError> {
    let mut request = ListenRequest::new(arguments.dir);
    request.port = arguments.port;
    request.once = arguments.once;
    fewest_app::listen(app, request, |news| match news {
        ListenNews::Listening(port) => terminal::eprint_line(&greeting(port)),
        ListenNews::Received(problem) => output.print(&problem, to_text),
        ListenNews::Refused(reason) => terminal::warn(&format!("a request was refused: {reason}")),
    })?;
    Ok(Exit::Success)
}

fn greeting(port: u16) -> String {
    let mut text = say(format!(
        "listening on 127.0.0.1:{port}; press Competitive Companion's button on a problem"
    ));
    if !COMPANION_PORTS.contains(&port) {
        text +=
            &format!("\n{}", say("add this port to the custom ports in the extension's options"));
    }
    text
}

fn to_text(problem: &ReceivedProblem) -> String {
    let ReceivedProblem { dir, time_limit_ms, memory_limit_mib, .. } = problem;
    let samples = say(counted(problem.samples, "sample"));
    let mut text =
        format!("{}  {samples}, {time_limit_ms} ms, {memory_limit_mib} MiB", paint(BOLD, dir));
    if problem.already_there {
        text += &format!("  ({})", say("already there"));
    }
    let next = if problem.interactive {
        say("it is interactive, so judging it needs an interactor of your own")
    } else if problem.samples == 0 {
        say("add tests there as 1.in and 1.ans")
    } else {
        format!("fewest judge {} SOLUTION", shell_quote(dir))
    };
    format!("{text}\n  {next}\n")
}
