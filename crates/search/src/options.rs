//! What a caller can set, hear and be refused.

use std::io::{self, Read, Write};
use std::sync::Arc;

use fewest_task::{Cancelled, OracleError};
use num_bigint::BigUint;

/// How cases are answered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Whichever of the others is expected to be quickest.
    #[default]
    Auto,
    /// A complete table.
    Table,
    /// Breadth-first search from both ends.
    Bidirectional,
    /// IDA* with pattern databases.
    Deepening,
}

/// News of long work.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// A table has gained a layer.
    Layer {
        /// The layer's distance.
        depth: u32,
        /// Boards found so far.
        found: u64,
        /// Boards that the table will hold, if that is known.
        expected: Option<u64>,
    },
    /// Pattern databases are being built.
    Patterns,
    /// Cases are being searched one by one.
    Cases {
        /// How many are answered.
        done: usize,
        /// How many there are.
        total: usize,
    },
}

/// Somewhere to keep tables that took long to build. What is loaded is checked before use.
pub trait TableStore: Send + Sync {
    /// What was saved under `key`, if anything.
    fn load(&self, key: &str) -> Option<Box<dyn Read>>;
    /// Saves what `write` writes, whole or not at all. Failure only costs a later rebuild.
    fn save(&self, key: &str, write: &dyn Fn(&mut dyn Write) -> io::Result<()>);
}

/// Settings for a [`Solver`](crate::Solver).
#[derive(Clone)]
pub struct Options {
    /// The most bytes that tables and searches may hold.
    pub max_memory: u64,
    /// The method to use.
    pub method: Method,
    /// Where large tables are kept.
    pub store: Option<Arc<dyn TableStore>>,
    /// Told of long work, from any thread.
    pub progress: Arc<dyn Fn(Progress) + Send + Sync>,
}

impl Default for Options {
    fn default() -> Self {
        Self { max_memory: 2 << 30, method: Method::Auto, store: None, progress: Arc::new(|_| ()) }
    }
}

/// Why a search was not done.
#[derive(Clone, Debug, thiserror::Error)]
pub enum SearchError {
    /// No table of this many boards can be built.
    #[error("the puzzle has {0} boards, too many for a complete table")]
    TooLarge(BigUint),
    /// The work would pass [`Options::max_memory`].
    #[error(
        "searching {boards} boards needs {} MiB or more, but only {} MiB may be used; raise --max-memory",
        needed.div_ceil(1 << 20), allowed >> 20
    )]
    Memory {
        /// The size of the puzzle.
        boards: BigUint,
        /// The bytes needed.
        needed: u64,
        /// The bytes allowed.
        allowed: u64,
    },
    /// The case lies deeper than any method can look.
    #[error(
        "the puzzle has {boards} boards, too many to search: this case needs more than {searched} moves"
    )]
    TooHard {
        /// The size of the puzzle.
        boards: BigUint,
        /// No solution has this many moves or fewer.
        searched: u32,
    },
    /// Some board is further away than a table can record.
    #[error("some boards need more than {0} moves, which is the limit")]
    TooDeep(u32),
    /// The solver's [`Cancel`](fewest_task::Cancel) was raised. Nothing partial was kept.
    #[error("{}", Cancelled)]
    Cancelled,
}

impl From<Cancelled> for SearchError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl From<SearchError> for OracleError {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::Cancelled => Self::from(Cancelled),
            refusal => Self::beyond_search(refusal),
        }
    }
}
