//! The settings of a solver, and the ways in which it reaches the world outside.

use std::io::{self, Read, Write};
use std::sync::Arc;

const DEFAULT_MAX_MEMORY: u64 = 2 << 30;

/// How cases are answered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Whichever is expected to be quickest: one of the others, or algebra where moves only add. It
    /// refuses a case that would take very long, which the others never do.
    #[default]
    Auto,
    /// A complete table.
    Table,
    /// Breadth-first search from both ends.
    Bidirectional,
    /// IDA* with lower bounds and pattern databases. It gives way to a table where nothing proves a
    /// case solvable.
    Deepening,
}

/// A report on long work.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// A table has gained a layer.
    Layer {
        /// The layer's distance.
        depth: u32,
        /// How many boards have been found so far.
        found: u64,
        /// How many boards the table will hold, if that is known.
        expected: Option<u64>,
    },
    /// Pattern databases are being built.
    Patterns,
    /// Cases are being searched one by one.
    Cases {
        /// How many have been answered.
        done: usize,
        /// How many there are in all.
        total: usize,
    },
    /// A hard case is still being searched.
    Bound {
        /// It has been proved to need this many moves or more.
        at_least: u32,
        /// How many other cases have been answered.
        done: usize,
        /// How many cases there are in all.
        total: usize,
    },
}

/// Somewhere to keep tables that took long to build. What is loaded is checked before use.
pub trait TableStore: Send + Sync {
    /// Opens what was saved under `key`, if anything was.
    fn load(&self, key: &str) -> Option<Box<dyn Read>>;

    /// Saves what `write` writes under `key`, and nothing at all if `write` fails.
    ///
    /// A failure is not returned, because it only means that the table is built again next time.
    fn save(&self, key: &str, write: &dyn Fn(&mut dyn Write) -> io::Result<()>);
}

/// Settings for a [`Solver`](crate::Solver).
#[derive(Clone)]
pub struct Options {
    /// The most bytes that tables and searches may hold.
    pub max_memory: u64,
    /// How cases are answered.
    pub method: Method,
    /// Where large tables are kept between runs, if anywhere.
    pub store: Option<Arc<dyn TableStore>>,
    /// Called with reports on long work, from any thread.
    pub progress: Arc<dyn Fn(Progress) + Send + Sync>,
}

impl Default for Options {
    /// 2 GiB of memory, the automatic method, no store and no reports.
    fn default() -> Self {
        Self {
            max_memory: DEFAULT_MAX_MEMORY,
            method: Method::Auto,
            store: None,
            progress: Arc::new(|_| ()),
        }
    }
}
