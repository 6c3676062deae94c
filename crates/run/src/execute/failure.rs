//! The ways in which a run can fail, whatever it printed.

use std::fmt;
use std::time::Duration;

use fewest_sandbox::{Exit, Stop, Usage, describe_signal};
use fewest_task::{Limits, Verdict, format_bytes, format_duration};

use crate::cut::unescaped_excerpt;
use crate::language::definition::Language;

/// The processes and threads that a program may have at once.
pub(crate) const MAX_TASKS: u64 = 256;
const FILE_NAME_CHARACTERS: usize = 60;

/// What a program did wrong. It displays as the message for its author, not yet escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RunFailure {
    /// It was stopped well past the time limit.
    StoppedAtCpuTime {
        /// The CPU time that it had used by then.
        used: Duration,
        /// The time limit.
        limit: Duration,
    },
    /// It used more CPU time than the limit, though not so much that it was stopped for that.
    CpuTime {
        /// The CPU time that it used.
        used: Duration,
        /// The time limit.
        limit: Duration,
    },
    /// It was stopped because real time ran out, while its CPU time was within the limit.
    Idle {
        /// The real time that had passed.
        wall: Duration,
        /// The CPU time that it had used.
        cpu: Duration,
        /// Whether an interactor was still waiting for it, as one does for output left in a buffer.
        kept_interactor_waiting: bool,
    },
    /// It was stopped when it passed the memory limit.
    StoppedAtMemory {
        /// The limit in bytes.
        limit: u64,
    },
    /// Its peak memory turned out to have been above the limit.
    Memory {
        /// The peak in bytes.
        used: u64,
        /// The limit in bytes.
        limit: u64,
    },
    /// It was not run, since its static arrays alone pass the memory limit.
    StaticSize {
        /// Their size in bytes.
        size: u64,
        /// The limit in bytes.
        limit: u64,
    },
    /// It died because an allocation was refused.
    RefusedMemory {
        /// The words on standard error that show this.
        sign: String,
        /// The limit in bytes.
        limit: u64,
    },
    /// It printed too much.
    Output {
        /// The limit in bytes.
        limit: u64,
    },
    /// It wrote too much to other files.
    Files,
    /// It started too many processes and threads.
    Tasks,
    /// It died of this signal.
    Signal(i32),
    /// It died of this signal, and has a function that should return a value but never does.
    SignalWithoutReturn(i32),
    /// It exited with this code, which is not 0.
    ExitCode(i32),
    /// It printed nothing and wrote a file, as if the problem had named one for the output.
    WroteFileInstead {
        /// The file's name.
        name: String,
    },
    /// It did not write the file that the problem names for the output.
    NoOutputFile {
        /// The file's name.
        name: String,
    },
    /// It wrote another file, and not the one that the problem names for the output.
    MisnamedOutputFile {
        /// The name that it used.
        written: String,
        /// The name that the problem gives.
        wanted: String,
    },
}

impl RunFailure {
    /// The failure that `usage` shows, if any. The first of these decides: the reason for which the
    /// sandbox stopped it, a limit that it was measured to have passed, and how it ended.
    pub(crate) fn of(usage: &Usage, limits: Limits, language: &Language) -> Option<Self> {
        Self::reason_for_stop(usage, limits)
            .or_else(|| Self::passed_limit(usage, limits))
            .or_else(|| Self::bad_ending(usage, limits, language))
    }

    fn reason_for_stop(usage: &Usage, limits: Limits) -> Option<Self> {
        Some(match usage.stop? {
            Stop::Cpu => Self::StoppedAtCpuTime { used: usage.cpu, limit: limits.time },
            // It was not idle, so its measurements say what was wrong.
            Stop::Wall if usage.cpu > limits.time => return None,
            Stop::Wall => {
                Self::Idle { wall: usage.wall, cpu: usage.cpu, kept_interactor_waiting: false }
            }
            Stop::Memory => Self::StoppedAtMemory { limit: limits.memory },
            Stop::Output => Self::Output { limit: limits.output },
            Stop::Files => Self::Files,
            Stop::Tasks => Self::Tasks,
        })
    }

    fn passed_limit(usage: &Usage, limits: Limits) -> Option<Self> {
        if usage.memory > limits.memory {
            Some(Self::Memory { used: usage.memory, limit: limits.memory })
        } else if usage.cpu > limits.time {
            Some(Self::CpuTime { used: usage.cpu, limit: limits.time })
        } else {
            None
        }
    }

    fn bad_ending(usage: &Usage, limits: Limits, language: &Language) -> Option<Self> {
        let crash = match usage.exit {
            Exit::Code(0) => return None,
            Exit::Code(code) => Self::ExitCode(code),
            Exit::Signal(signal) => Self::Signal(signal),
        };
        match language.out_of_memory_sign(&usage.stderr) {
            Some(sign) => Some(Self::RefusedMemory { sign: sign.to_owned(), limit: limits.memory }),
            None => Some(crash),
        }
    }

    /// The file that a program wrote, if all that is wrong is that it did so and printed nothing.
    /// That is no failure where nothing is to be printed.
    pub fn stray_file(&self) -> Option<&str> {
        match self {
            Self::WroteFileInstead { name } => Some(name),
            _ => None,
        }
    }

    /// The file that it wrote in place of the problem's output, if this failure is about one.
    pub(crate) fn misplaced_output(&self) -> Option<&str> {
        match self {
            Self::MisnamedOutputFile { written, .. } => Some(written),
            _ => self.stray_file(),
        }
    }

    /// The verdict that it earns.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::StoppedAtCpuTime { .. } | Self::CpuTime { .. } | Self::Idle { .. } => {
                Verdict::TimeLimit
            }
            Self::StoppedAtMemory { .. }
            | Self::Memory { .. }
            | Self::StaticSize { .. }
            | Self::RefusedMemory { .. } => Verdict::MemoryLimit,
            Self::Output { .. } | Self::Files => Verdict::OutputLimit,
            Self::Tasks | Self::Signal(_) | Self::SignalWithoutReturn(_) | Self::ExitCode(_) => {
                Verdict::RunTimeError
            }
            Self::WroteFileInstead { .. }
            | Self::NoOutputFile { .. }
            | Self::MisnamedOutputFile { .. } => Verdict::WrongAnswer,
        }
    }
}

impl fmt::Display for RunFailure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StoppedAtCpuTime { used, limit } => {
                let used = format_duration(*used);
                write!(
                    out,
                    "stopped after {used} of CPU time; the limit is {}",
                    format_duration(*limit)
                )
            }
            Self::CpuTime { used, limit } => {
                let used = format_duration(*used);
                write!(out, "used {used} of CPU time; the limit is {}. ", format_duration(*limit))?;
                write!(out, "On a slow machine, use --time-scale")
            }
            Self::Idle { wall, cpu, kept_interactor_waiting } => {
                write!(out, "idle: stopped after {}, ", format_duration(*wall))?;
                write!(out, "with only {} of CPU time; ", format_duration(*cpu))?;
                write!(out, "it sleeps, or waits for input that never comes")?;
                if *kept_interactor_waiting {
                    write!(out, ". Flush the output after each line")
                } else {
                    write!(out, ". In C or C++, a write outside an array can cause this too")
                }
            }
            Self::StoppedAtMemory { limit } => {
                write!(out, "stopped on passing the memory limit of {}", format_bytes(*limit))
            }
            Self::Memory { used, limit } => {
                write!(out, "used {}; the limit is {}", format_bytes(*used), format_bytes(*limit))
            }
            Self::StaticSize { size, limit } => {
                let (size, limit) = (format_bytes(*size), format_bytes(*limit));
                write!(out, "its static arrays take {size}, used or not; the limit is {limit}")
            }
            Self::MisnamedOutputFile { written, wanted } => {
                let written = unescaped_excerpt(written, FILE_NAME_CHARACTERS);
                write!(out, "it wrote the file {written}, but the output must be in {wanted}")
            }
            Self::RefusedMemory { sign, limit } => {
                let limit = format_bytes(*limit);
                write!(
                    out,
                    "asked for more memory than it could get ({sign}); the limit is {limit}"
                )
            }
            Self::Output { limit } => {
                write!(out, "printed more than the limit of {}", format_bytes(*limit))
            }
            Self::Files => write!(out, "wrote too much to files in its directory"),
            Self::Tasks => write!(out, "started more than {MAX_TASKS} processes and threads"),
            Self::Signal(signal) => write!(out, "killed by {}", describe_signal(*signal)),
            Self::SignalWithoutReturn(signal) => {
                let description = describe_signal(*signal);
                let name = description.split(',').next().unwrap_or_default();
                write!(out, "killed by {name}, probably because of a missing `return`")
            }
            Self::ExitCode(code) => write!(out, "exited with code {code}"),
            Self::WroteFileInstead { name } => {
                let name = unescaped_excerpt(name, FILE_NAME_CHARACTERS);
                write!(out, "it printed nothing, but wrote the file {name}; ")?;
                write!(out, "this problem reads standard output")
            }
            Self::NoOutputFile { name } => {
                write!(out, "it did not write the file {name}; ")?;
                write!(out, "in this problem, standard output is not read")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMITS: Limits =
        Limits { time: Duration::from_secs(1), memory: 64 << 20, output: 1 << 20 };

    /// A run that shows every kind of failure at once, apart from having been stopped.
    fn all_wrong() -> Usage {
        Usage {
            stop: None,
            exit: Exit::Signal(9),
            cpu: Duration::from_secs(2),
            wall: Duration::from_secs(3),
            memory: 65 << 20,
            stderr: "MemoryError".to_owned(),
            stderr_bytes: 11,
        }
    }

    fn decision(usage: &Usage) -> String {
        let language =
            Language { out_of_memory: vec!["MemoryError".into()], ..Language::default() };
        match RunFailure::of(usage, LIMITS, &language) {
            Some(failure) => format!("{}: {failure}", failure.verdict()),
            None => "none".to_owned(),
        }
    }

    #[test]
    fn the_reason_for_a_stop_comes_first() {
        for (stop, expected) in [
            (Stop::Cpu, "TLE: stopped after 2 s of CPU time; the limit is 1 s"),
            (Stop::Memory, "MLE: stopped on passing the memory limit of 64 MiB"),
            (Stop::Output, "OLE: printed more than the limit of 1 MiB"),
            (Stop::Files, "OLE: wrote too much to files in its directory"),
            (Stop::Tasks, "RE: started more than 256 processes and threads"),
        ] {
            assert_eq!(decision(&Usage { stop: Some(stop), ..all_wrong() }), expected);
        }
    }

    #[test]
    fn running_out_of_real_time_is_idleness_only_within_the_cpu_limit() {
        let busy = Usage { stop: Some(Stop::Wall), ..all_wrong() };
        assert_eq!(decision(&busy), "MLE: used 65 MiB; the limit is 64 MiB");
        assert_eq!(
            decision(&Usage { cpu: LIMITS.time, ..busy }),
            "TLE: idle: stopped after 3 s, with only 1 s of CPU time; \
             it sleeps, or waits for input that never comes. \
             In C or C++, a write outside an array can cause this too"
        );
    }

    #[test]
    fn then_come_memory_time_a_refused_allocation_the_signal_and_the_exit_code() {
        let mut usage = all_wrong();
        assert_eq!(decision(&usage), "MLE: used 65 MiB; the limit is 64 MiB");
        usage.memory = LIMITS.memory;
        assert_eq!(
            decision(&usage),
            "TLE: used 2 s of CPU time; the limit is 1 s. On a slow machine, use --time-scale"
        );
        usage.cpu = LIMITS.time;
        assert_eq!(
            decision(&usage),
            "MLE: asked for more memory than it could get (MemoryError); the limit is 64 MiB"
        );
        usage.stderr.clear();
        assert_eq!(decision(&usage), "RE: killed by SIGKILL, killed");
        usage.exit = Exit::Code(3);
        assert_eq!(decision(&usage), "RE: exited with code 3");
    }

    #[test]
    fn a_program_that_ends_well_may_mention_a_refused_allocation() {
        let usage = Usage { exit: Exit::Code(0), cpu: LIMITS.time, memory: 0, ..all_wrong() };
        assert_eq!(decision(&usage), "none");
    }
}
