//! Drawing valid inputs: the edges and the shapes that setters make by hand.
//!
//! A format and a seed must give the same files on every machine, so all work here is counted in
//! steps and never in time. Once released, no choice or number in this module may change.
//!
//! 1. `plan` lists a group's files, each as a [`Style`](style::Style) with its purpose.
//! 2. `file` decides how many cases a file has, and what each may add to the totals.
//! 3. `scalars` chooses a case's sizes and other lone integers, with `search` and `pinning` where conditions bind.
//! 4. `values` draws the other fields, through `lists`, `text` and `graphs`.
//! 5. `repair` changes those until the remaining conditions hold. If it cannot, `case` starts over
//!    with a style that is a little further from the one that was asked for.
//!
//! `change` is for a caller that searches for hard cases, and not only draws them.

mod case;
mod change;
mod feasibility;
mod file;
mod graphs;
mod lists;
mod outline;
mod pattern;
mod pinning;
mod plan;
mod probes;
mod random;
mod repair;
mod scalars;
mod search;
mod style;
mod tests_of_group;
mod text;
mod values;

use fewest_files::Fault;
use fewest_task::Cancelled;

pub(crate) use self::case::mended;
pub use self::change::{Made, Scale};
pub use self::file::Sampler;
pub(crate) use self::outline::Outline;
pub use self::random::Random;
pub(crate) use self::scalars::largest_scalars;
pub use self::tests_of_group::{GroupTests, Ticket};

/// A valid input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drawn {
    /// Its bytes.
    pub input: Vec<u8>,
    /// How many cases it holds.
    pub cases: usize,
    /// What it is for, such as `greatest sizes, a path (n = 200,000)`.
    pub purpose: String,
    /// About how many values its conditions went through before they were met. It is the same on
    /// every machine.
    pub repair_work: u64,
    /// What draws it again, if it is one of a group's tests.
    pub ticket: Ticket,
    /// Whether it was meant to have the greatest sizes, and the conditions were met only far below.
    pub(crate) was_lowered: bool,
}

/// Why nothing could be drawn.
#[derive(Clone, Debug)]
pub enum DrawError {
    /// No valid case was found. The fault points into the definition.
    Impossible(Fault),
    /// The work was asked to stop.
    Cancelled(Cancelled),
}

impl From<Cancelled> for DrawError {
    fn from(cancelled: Cancelled) -> Self {
        Self::Cancelled(cancelled)
    }
}
