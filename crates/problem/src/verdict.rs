//! The verdicts that a solution can get.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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

const NAMES: [(Verdict, &str, &str); 8] = [
    (Verdict::Accepted, "AC", "accepted"),
    (Verdict::WrongAnswer, "WA", "wrong_answer"),
    (Verdict::TimeLimit, "TLE", "time_limit_exceeded"),
    (Verdict::MemoryLimit, "MLE", "memory_limit_exceeded"),
    (Verdict::RunTimeError, "RE", "run_time_error"),
    (Verdict::OutputLimit, "OLE", "output_limit_exceeded"),
    (Verdict::CompileError, "CE", "compile_error"),
    (Verdict::JudgeError, "JE", "judge_error"),
];

impl Verdict {
    /// Its two or three letters.
    pub fn code(self) -> &'static str {
        NAMES[self as usize].1
    }

    /// The folder under `solutions/` that expects it.
    pub fn folder(self) -> &'static str {
        NAMES[self as usize].2
    }

    /// Every verdict that a solution can be expected to get.
    pub fn expectable() -> impl Iterator<Item = Self> {
        NAMES.iter().map(|names| names.0).filter(|&it| it != Self::JudgeError)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.code())
    }
}
