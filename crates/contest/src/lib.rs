//! Judging many submissions: who handed in what, a journal of results, and workers.
//!
//! A [`Roster`] lists each [`Entrant`] with a [`Submission`] for every problem. A [`Contest`] joins
//! it with the problems' tasks and a journal on disk. A *job* is one submission with the tests that
//! the journal has no result for. [`Contest::run_here`] judges the jobs on this machine, and
//! [`Contest::run_remotely`] sends them through a NATS [`Queue`] to workers that [`serve`] it.
//! [`Contest::entry`] then puts together an entrant's result from the journal.
//!
//! Results are kept under keys made from all that they depend on. So a result that arrives twice,
//! or late, does no harm, and a changed source or test is judged again without being asked for.
//!
//! ```
//! use fewest_contest::{Roster, Submission};
//! use fewest_run::Languages;
//!
//! let class = tempfile::tempdir()?;
//! fewest_files::write_atomic(&class.path().join("ada/Maze.cpp"), b"int main() {}")?;
//! fewest_files::write_atomic(&class.path().join("ada/notes.txt"), b"")?;
//!
//! let languages = Languages::load(&class.path().join("no-settings.toml"))?;
//! let roster = Roster::scan(class.path(), &["maze", "jugs"], &languages)?;
//! let ada = &roster.entrants[0];
//! assert!(matches!(ada.handed[..], [Submission::File(_), Submission::Missing]));
//! assert_eq!(ada.strays, ["notes.txt"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod census;
mod compat;
mod contest;
mod coordinator;
mod error;
mod format;
mod history;
mod journal;
mod messages;
mod nats;
mod record;
mod roster;
mod worker;

pub use compat::*;
pub use contest::{Contest, Tally};
pub use error::{ConnectError, ContestError, ServerRefusal};
pub use history::Entry;
pub use nats::{Connection, Queue};
pub use roster::{Collection, Entrant, NearMiss, Roster, Submission, Wanted};
pub use worker::{OpenOracle, WorkerEvent, serve};
