//! `worker`: judging a contest's submissions for a NATS server.

use fewest_contest::{Connection, Queue, WorkerEvent, serve};
use fewest_sandbox::host_name;
use fewest_task::PortableOracle;

use crate::app::App;
use crate::error::AppError;
use crate::kinds;
use crate::options::RunOptions;

/// Whom a [`worker`] is to work for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WorkerRequest {
    /// The server, and how to be let in.
    pub server: Connection,
    /// The name that its results carry. The default is this machine's.
    pub name: Option<String>,
    /// How programs are run.
    pub running: RunOptions,
}

impl WorkerRequest {
    /// Asks for a worker that insists on a sandbox, since it will run strangers' programs.
    pub fn new(server: Connection) -> Self {
        let running = RunOptions { require_sandbox: true, ..RunOptions::default() };
        Self { server, name: None, running }
    }
}

/// What a worker is doing. Its text comes from other machines, and is not escaped.
pub enum WorkerNews<'a> {
    /// It is connected, and waits for jobs.
    Ready {
        /// The name that its results carry.
        name: &'a str,
        /// The names of the protections in force.
        protection: &'a [&'static str],
    },
    /// It has taken, finished or given back a job.
    Job(WorkerEvent<'a>),
}

/// Judges jobs until it is cancelled or the server stays away. It has no report: its results go to
/// the server, and `on_news` hears of each from the thread that made it.
pub fn worker(
    app: &App,
    request: WorkerRequest,
    on_news: impl Fn(WorkerNews<'_>) + Sync,
) -> Result<(), AppError> {
    let judge = app.judge(&request.running)?;
    let in_force = judge.runner().protection().map_err(AppError::UnprotectedWorker)?;
    let queue = Queue::open(&request.server, app.context())?;
    let name = request.name.unwrap_or_else(host_name);
    on_news(WorkerNews::Ready { name: &name, protection: &in_force.names() });

    let open_oracle =
        |portable: &PortableOracle| kinds::worker_oracle(app, judge.runner(), portable);
    Ok(serve(&name, &judge, &queue, &open_oracle, &|event| on_news(WorkerNews::Job(event)))?)
}
