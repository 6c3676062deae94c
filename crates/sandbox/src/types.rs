//! What is asked of a sandbox, and what it reports.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// Protections beyond the limits, which always apply. It says both what to try and what holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layers {
    /// Started as root, programs run as a user of their own.
    pub other_user: bool,
    /// Landlock confines files, and on newer kernels TCP and signals.
    pub landlock: bool,
    /// Only listed system calls work.
    pub seccomp: bool,
    /// Programs get their own view of files, processes and the network.
    pub namespaces: bool,
}

impl Layers {
    /// Every protection.
    pub const ALL: Self =
        Self { other_user: true, landlock: true, seccomp: true, namespaces: true };

    /// Whether a program is kept from the user's files, processes and network.
    pub fn contains_programs(self) -> bool {
        self.namespaces || (self.landlock && self.seccomp)
    }

    /// The names of those that are on.
    pub fn names(self) -> Vec<&'static str> {
        let all = [
            (true, "limits"),
            (self.other_user, "user"),
            (self.landlock, "landlock"),
            (self.seccomp, "seccomp"),
            (self.namespaces, "namespaces"),
        ];
        all.into_iter().filter_map(|(on, name)| on.then_some(name)).collect()
    }
}

/// What the programs in one sandbox may see.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Policy {
    /// Where to make the private directory.
    pub base: PathBuf,
    /// A folder to copy to [`Sandbox::program_dir`](crate::Sandbox::program_dir).
    pub program: Option<PathBuf>,
    /// What may be read and run, beyond the system's own programs and libraries.
    pub readable: Vec<PathBuf>,
    /// What must stay unreadable even if it lies below those.
    pub hidden: Vec<PathBuf>,
    /// The protections to try.
    pub layers: Layers,
}

/// When a run is stopped. Each covers the program and all of its descendants.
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

/// One run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    /// The program's path, and its arguments.
    pub command: Vec<OsString>,
    /// Its environment, beyond `HOME` and `TMPDIR`.
    pub environment: Vec<(String, OsString)>,
    /// Its limits.
    pub limits: Limits,
    /// Whether writing to a closed pipe fails instead of killing it.
    pub ignores_broken_pipe: bool,
}

/// Why the sandbox stopped a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    /// [`Limits::cpu`].
    Cpu,
    /// [`Limits::wall`].
    Wall,
    /// [`Limits::memory`].
    Memory,
    /// [`Limits::output`], on standard output.
    Output,
    /// Its directory grew too large.
    Files,
    /// [`Limits::tasks`].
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
    /// How much was written to it in all.
    pub stderr_bytes: u64,
}

/// A fault of the sandbox. It is never the program's.
#[derive(Debug, thiserror::Error)]
#[error("the sandbox failed: {0}")]
pub struct SandboxError(pub(crate) String);

impl From<std::io::Error> for SandboxError {
    fn from(error: std::io::Error) -> Self {
        Self(error.to_string())
    }
}

/// A signal's name and its usual cause.
pub fn describe_signal(signal: i32) -> String {
    let known = match signal {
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
    known.to_owned()
}
