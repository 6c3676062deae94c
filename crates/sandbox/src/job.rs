//! What a sandbox is asked to run.

use std::ffi::OsString;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// However long a program was kept from a processor, it is stopped at this many wall limits.
const MAX_WALL_FACTOR: u32 = 10;

/// One run of a program.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    /// The program's path, and its arguments.
    pub command: Vec<OsString>,
    /// Its environment, beyond `HOME` and `TMPDIR`, which name the work directory.
    pub environment: Vec<(String, OsString)>,
    /// What it may use before it is stopped.
    pub limits: Limits,
    /// Whether writing to a closed pipe fails instead of killing it.
    pub ignores_broken_pipe: bool,
}

/// When a run is stopped. Each limit covers the program and all of its descendants.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time.
    pub cpu: Duration,
    /// Real time, less any spent waiting for a processor.
    pub wall: Duration,
    /// Resident bytes. The stack may use all of them.
    pub memory: u64,
    /// Bytes in standard output, and in any one file.
    pub output: u64,
    /// Processes and threads.
    pub tasks: u64,
}

impl Limits {
    /// The real time after which a run is stopped even on an overloaded machine.
    pub(crate) fn longest_wall(&self) -> Duration {
        self.wall * MAX_WALL_FACTOR
    }
}
