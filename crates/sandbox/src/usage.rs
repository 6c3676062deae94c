//! What a sandbox reports about a run.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// Why the sandbox stopped a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    /// It used too much CPU time.
    Cpu,
    /// It took too much real time.
    Wall,
    /// It had too much memory resident.
    Memory,
    /// It wrote too much to standard output.
    Output,
    /// Its files grew too large or too many.
    Files,
    /// It started too many processes or threads.
    Tasks,
}

/// How a program ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    /// It exited with this code.
    Code(i32),
    /// It died of this signal.
    Signal(i32),
}

/// What a run used.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Usage {
    /// Why it was stopped, if it was.
    pub stop: Option<Stop>,
    /// How the first process ended.
    pub exit: Exit,
    /// CPU time, over all threads and descendants.
    pub cpu: Duration,
    /// Real time.
    pub wall: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    /// The start and the end of standard error.
    pub stderr: String,
    /// How many bytes were written to standard error in all.
    pub stderr_bytes: u64,
}

/// What the running processes of a job are using at one moment.
#[derive(Default)]
pub(crate) struct Sample {
    /// CPU time so far.
    pub cpu: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Processes and threads.
    pub tasks: u64,
}

/// A signal's name and its usual cause.
pub fn describe_signal(signal: i32) -> String {
    let description = match signal {
        libc::SIGSEGV => "SIGSEGV, segmentation fault: an index out of range or a bad pointer",
        libc::SIGABRT => "SIGABRT, aborted: a failed assertion or an uncaught exception",
        libc::SIGFPE => "SIGFPE, arithmetic error: a division by zero, or an overflow in one",
        libc::SIGILL => "SIGILL, illegal instruction: often a missing return or a division by zero",
        libc::SIGTRAP => "SIGTRAP, trap: often a missing return",
        libc::SIGBUS => "SIGBUS, bus error: a bad memory access",
        libc::SIGKILL => "SIGKILL, killed",
        libc::SIGTERM => "SIGTERM, terminated",
        libc::SIGPIPE => "SIGPIPE, broken pipe: it wrote after the reader had gone",
        libc::SIGALRM => "SIGALRM, its own alarm",
        libc::SIGSYS => "SIGSYS, a forbidden system call",
        _ => return format!("signal {signal}"),
    };
    description.to_owned()
}
