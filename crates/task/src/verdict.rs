//! The verdicts that a solution can get.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

// The comments of this enum are also the descriptions in the JSON Schema of `problem.toml`.
/// How a test, a group or a solution came out.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub enum Verdict {
    /// Accepted.
    #[serde(rename = "AC")]
    Accepted,
    /// Wrong answer.
    #[serde(rename = "WA")]
    WrongAnswer,
    /// Time limit exceeded.
    #[serde(rename = "TLE")]
    TimeLimit,
    /// Memory limit exceeded.
    #[serde(rename = "MLE")]
    MemoryLimit,
    /// Run-time error.
    #[serde(rename = "RE")]
    RunTimeError,
    /// Output limit exceeded.
    #[serde(rename = "OLE")]
    OutputLimit,
    /// Compile error.
    #[serde(rename = "CE")]
    CompileError,
    /// Judge error: never the contestant's fault.
    #[serde(rename = "JE")]
    JudgeError,
}

impl Verdict {
    /// The usual abbreviation, such as `AC`.
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::RunTimeError => "RE",
            Self::OutputLimit => "OLE",
            Self::CompileError => "CE",
            Self::JudgeError => "JE",
        }
    }

    /// The folder under `solutions/` whose programs are expected to get this verdict.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong_answer",
            Self::TimeLimit => "time_limit_exceeded",
            Self::MemoryLimit => "memory_limit_exceeded",
            Self::RunTimeError => "run_time_error",
            Self::OutputLimit => "output_limit_exceeded",
            Self::CompileError => "compile_error",
            Self::JudgeError => "judge_error",
        }
    }

    /// Every verdict that a solution can be expected to get, which is all but JE.
    pub fn expectable() -> impl Iterator<Item = Self> {
        [
            Self::Accepted,
            Self::WrongAnswer,
            Self::TimeLimit,
            Self::MemoryLimit,
            Self::RunTimeError,
            Self::OutputLimit,
            Self::CompileError,
        ]
        .into_iter()
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.code())
    }
}
