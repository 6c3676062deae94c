//! The interface of version 0.1.0, as thin wrappers over the present one.

#![allow(deprecated)]

use std::path::Path;

use fewest_files::Cache;
use fewest_judge::{Judge, SearchOptions, Task};
use fewest_run::Languages;
use fewest_task::{Context, Escape, Event, OracleError, PortableOracle, ProblemError};

use crate::contest::{Contest, Tally};
use crate::error::{ContestError, FOREIGN_JOURNAL, JOURNAL_IN_USE, SUBMISSION_CHANGED};
use crate::nats::{Connection, Queue};
use crate::roster::Roster;
pub use crate::roster::Submission as Handed;
use crate::worker::{WorkerEvent, serve};

/// Is told how many jobs are done, and how many there are.
#[deprecated(note = "listen for `fewest_task::Event::SubmissionsJudged`")]
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// The same error in one of the three variants that version 0.1.0 had.
fn in_old_variants(error: ContestError) -> ContestError {
    let about_file = |path, reason: &str| ProblemError::Whole(path, reason.to_owned()).into();
    match error {
        ContestError::JournalInUse(path) => about_file(path, JOURNAL_IN_USE),
        ContestError::ForeignJournal(path) => about_file(path, FOREIGN_JOURNAL),
        ContestError::SubmissionChanged(path) => about_file(path, SUBMISSION_CHANGED),
        ContestError::Connect { host, source } => ContestError::Refused(host, source.to_string()),
        ContestError::ServerLost(source) => ContestError::Server(source.to_string()),
        ContestError::ServerRefuses(refusal) => ContestError::Server(refusal.to_string()),
        other => other,
    }
}

impl<'a> Contest<'a> {
    /// Opens the journal in `out`. The roster's problems are `tasks`, in order.
    #[deprecated(note = "use `resume`")]
    pub fn open(
        judge: &'a Judge,
        tasks: &'a [Task],
        roster: &'a Roster,
        out: &Path,
    ) -> Result<Self, ContestError> {
        let tasks: Vec<_> = tasks.iter().map(|task| task.upgrade_for(judge)).collect();
        Self::resume(judge, &tasks, roster, out).map_err(in_old_variants)
    }

    /// Judges all that the journal lacks, on this machine.
    #[deprecated(note = "use `run_here`")]
    pub fn judge_here(&self, progress: Progress) -> Result<Tally, ContestError> {
        self.run_here_reporting(progress).map_err(in_old_variants)
    }

    /// Has workers judge all that the journal lacks.
    #[deprecated(note = "use `run_remotely`")]
    pub fn judge_remotely(&self, queue: &Queue, progress: Progress) -> Result<Tally, ContestError> {
        self.run_remotely_reporting(queue, progress).map_err(in_old_variants)
    }
}

impl Roster {
    /// Finds the submissions below `dir`, and escapes all names.
    #[deprecated(note = "use `scan`")]
    pub fn read(
        dir: &Path,
        problems: &[&str],
        languages: &Languages,
    ) -> Result<Self, ProblemError> {
        let mut roster = Self::scan(dir, problems, languages)?;
        for entrant in &mut roster.entrants {
            for handed in &mut entrant.handed {
                if let Handed::NearMiss(near_miss) = handed {
                    entrant.strays.append(&mut near_miss.names);
                    *handed = Handed::Missing;
                }
            }
            entrant.strays.sort();
        }
        Ok(roster.escaped())
    }
}

impl Queue {
    /// Connects. `on_trouble` is told, in a sentence, whenever nothing is happening.
    #[deprecated(note = "use `open`")]
    pub fn connect(
        connection: &Connection,
        on_trouble: Box<dyn Fn(&str) + Send + Sync>,
    ) -> Result<Self, ContestError> {
        let context = Context::new(Cache::from_environment()).with_listener(move |event| {
            if let Event::Warning(warning) = event {
                on_trouble(warning);
            }
        });
        Self::open(connection, &context).map_err(in_old_variants)
    }
}

/// Judges jobs until the process ends.
#[deprecated(note = "use `serve`")]
pub struct Worker<'a> {
    /// The name that its results carry.
    pub name: String,
    /// What builds and runs the submissions.
    pub judge: &'a Judge,
    /// Where jobs come from.
    pub queue: &'a Queue,
    /// How puzzles are searched when an answer must be checked.
    pub options: SearchOptions,
    /// Is told of each job.
    pub listener: &'a (dyn Fn(WorkerEvent) + Sync),
}

impl Worker<'_> {
    /// Takes one job at a time on each of the judge's threads. It returns only if the server
    /// stays away.
    pub fn serve(&self) -> Result<(), ContestError> {
        let open_oracle = |portable: &PortableOracle| {
            let task =
                Task::checking_as(portable, self.options.clone()).map_err(OracleError::fault)?;
            Ok(task.upgrade_for(self.judge).oracle)
        };
        serve(&self.name, self.judge, self.queue, &open_oracle, self.listener)
            .map_err(in_old_variants)
    }
}
