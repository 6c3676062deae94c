//! Every public item of `fewest_contest`.

use std::error::Error;
use std::fmt::Debug;
use std::path::{Path, PathBuf};

use fewest_contest::{
    Connection, Contest, ContestError, Entrant, Entry, Handed, Progress, Queue, Roster, Tally,
    Worker, WorkerEvent,
};
use fewest_files::FileError;
use fewest_judge::{Judge, Languages, SearchOptions, SolutionResult, Task};
use fewest_problem::{ProblemError, Verdict};

use super::any;

fn functions_and_constants() {
    let _: &(dyn Fn(usize, usize) + Sync) = any::<Progress>();
}

fn contest_type() {
    implements!(Contest<'static>: Send + Sync);
    let _: fn(
        &'static Judge,
        &'static [Task],
        &'static Roster,
        &Path,
    ) -> Result<Contest<'static>, ContestError> = Contest::open;
    let _: fn(&Contest<'static>, Progress) -> Result<Tally, ContestError> = Contest::judge_here;
    let _: fn(&Contest<'static>, &Entrant, usize) -> Result<Option<Entry>, ContestError> =
        Contest::entry;
    let _: fn(&Contest<'static>, &Queue, Progress) -> Result<Tally, ContestError> =
        Contest::judge_remotely;
}

fn tally_type(tally: Tally) {
    implements!(Tally: Clone + Copy + Debug + Default + Send + Sync);
    let _: usize = tally.submissions;
    let _: usize = tally.tests;
}

fn entry_type(entry: Entry) {
    implements!(Entry: Send + Sync);
    let _: SolutionResult = entry.result;
    let _: Vec<String> = entry.judged_by;
}

fn contest_error_type() {
    implements!(ContestError: Debug + Error + From<ProblemError> + From<FileError> + Send + Sync);
    let _: fn(ProblemError) -> ContestError = ContestError::Problem;
    let _: fn(String, String) -> ContestError = ContestError::Refused;
    let _: fn(String) -> ContestError = ContestError::Server;
}

fn connection_type() {
    implements!(Connection: Clone + Debug + Default + Send + Sync);
    let _ = Connection {
        url: any::<String>(),
        credentials: any::<Option<PathBuf>>(),
        authority: any::<Option<PathBuf>>(),
        identity: any::<Option<(PathBuf, PathBuf)>>(),
    };
}

fn queue_type() {
    implements!(Queue: Send + Sync);
    let _: fn(&Connection, Box<dyn Fn(&str) + Send + Sync>) -> Result<Queue, ContestError> =
        Queue::connect;
}

fn roster_type() {
    implements!(Roster: Send + Sync);
    let _ = Roster { entrants: any::<Vec<Entrant>>(), strays: any::<Vec<String>>() };
    let _: fn(&Path, &[&str], &Languages) -> Result<Roster, ProblemError> = Roster::read;
}

fn entrant_type() {
    implements!(Entrant: Send + Sync);
    let _ = Entrant {
        name: any::<String>(),
        handed: any::<Vec<Handed>>(),
        strays: any::<Vec<String>>(),
    };
}

fn handed_type() {
    implements!(Handed: Clone + Debug + Send + Sync);
    let _: [Handed; 1] = [Handed::Missing];
    let _: fn(PathBuf) -> Handed = Handed::File;
    let _: fn(&'static str, String) -> Handed = Handed::Unclear;
}

fn worker_event_type() {
    implements!(WorkerEvent<'static>: Send + Sync);
    let _: fn(&'static str) -> WorkerEvent<'static> = WorkerEvent::Took;
    let _: fn(&'static str, Verdict) -> WorkerEvent<'static> = WorkerEvent::Sent;
    let _: fn(&'static str, &'static str) -> WorkerEvent<'static> = WorkerEvent::GaveBack;
}

fn worker_type() {
    implements!(Worker<'static>: Send + Sync);
    let _ = Worker {
        name: any::<String>(),
        judge: any::<&Judge>(),
        queue: any::<&Queue>(),
        options: any::<SearchOptions>(),
        listener: any::<&(dyn Fn(WorkerEvent) + Sync)>(),
    };
    let _: fn(&Worker<'static>) -> Result<(), ContestError> = Worker::serve;
}
