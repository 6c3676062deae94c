//! `fewest worker`

use fewest_app::{App, WorkerEvent, WorkerNews, WorkerRequest};
use fewest_files::excerpt;

use crate::error::CliError;
use crate::exit::Exit;
use crate::{args, convert, events, terminal};

const MAX_NAME_CHARACTERS: usize = 100;
/// The length of a job's key. The server could send a longer one.
const KEY_CHARACTERS: usize = 32;

pub fn run(app: &App, arguments: args::Worker) -> Result<Exit, CliError> {
    let mut request = WorkerRequest::new(convert::connection(arguments.nats, arguments.server));
    request.name = arguments.name;
    request.running = convert::run_options(&arguments.running);
    // Unlike other commands, a worker requires the sandbox unless it is told otherwise.
    request.running.require_sandbox = !arguments.allow_unsandboxed && !arguments.running.no_sandbox;
    fewest_app::worker(app, request, log)?;
    Ok(Exit::Success)
}

fn log(news: WorkerNews<'_>) {
    match news {
        WorkerNews::Ready { name, protection } => {
            events::hide_steps();
            let name = excerpt(name, MAX_NAME_CHARACTERS);
            let protection = protection.join(", ");
            terminal::eprint_line(&format!("worker {name} is ready, with {protection}"));
        }
        WorkerNews::Job(event) => log_job(event),
    }
}

fn log_job(event: WorkerEvent<'_>) {
    let shown = |key: &str| excerpt(key, KEY_CHARACTERS);
    match event {
        WorkerEvent::Took(key) => terminal::eprint_line(&format!("{}: taken", shown(key))),
        WorkerEvent::Sent(key, verdict) => {
            terminal::eprint_line(&format!("{}: {verdict}", shown(key)));
        }
        WorkerEvent::GaveBack(key, reason) => {
            terminal::warn(&format!("{}: given back: {reason}", shown(key)));
        }
    }
}
