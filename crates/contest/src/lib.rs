//! Many submissions: who handed in what, a journal of results, and workers.
//!
//! A *job* is one submission with the tests that the journal has no result for. Results are kept
//! under keys made from what they depend on, so a result that arrives twice, or late, does no harm.

mod contest;
mod job;
mod journal;
mod nats;
mod remote;
mod roster;
mod worker;

pub use contest::{Contest, Entry, Progress, Tally};
pub use nats::{Connection, Queue};
pub use roster::{Entrant, Handed, Roster};
pub use worker::{Worker, WorkerEvent};

use fewest_files::FileError;
use fewest_problem::ProblemError;

/// Why a contest could not go on. What has been journalled is safe.
#[derive(Debug, thiserror::Error)]
pub enum ContestError {
    /// A folder or a file is missing, wrong or in the way.
    #[error(transparent)]
    Problem(#[from] ProblemError),
    /// The server would not take the connection.
    #[error("cannot connect to NATS at {0}: {1}")]
    Refused(String, String),
    /// The server stopped answering.
    #[error("NATS failed: {0}")]
    Server(String),
}

impl From<FileError> for ContestError {
    fn from(error: FileError) -> Self {
        Self::Problem(error.into())
    }
}
