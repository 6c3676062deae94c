//! What version 0.1.0 offered here, and other crates now hold.

use std::time::Duration;

pub use fewest_files::{
    Diagnostic, Fault, Span, TextFile as Source, explain_toml, nearest, with_plain_spaces,
};
pub use fewest_task::{
    Convention, Limits, ProblemError, SAMPLE_GROUP, Scoring, Streams, Verdict, format_bytes,
    format_duration,
};

/// Reads `3s`, `500ms`, `1.5 s` or `2m`.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    fewest_task::parse_duration(text).map_err(|error| error.to_string())
}

/// Reads `256MiB`, `256MB`, `256m` or `1GiB`.
pub fn parse_bytes(text: &str) -> Result<u64, String> {
    fewest_task::parse_bytes(text).map_err(|error| error.to_string())
}
