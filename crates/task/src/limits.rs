//! What a solution may use, and where it reads and writes.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The longest name of an input or output file, in bytes.
const MAX_NAME_BYTES: usize = 200;

/// What a solution may use on one test. Its JSON is sent to workers, so its keys must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time, over all of its threads.
    pub time: Duration,
    /// Bytes of resident memory.
    pub memory: u64,
    /// Bytes of output.
    pub output: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(1), memory: 256 << 20, output: 64 << 20 }
    }
}

/// How many times a problem's limits the solutions in one language may use.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LimitFactors {
    /// What the time limit is multiplied by. It must be positive and finite.
    pub time: f64,
    /// What the memory limit is multiplied by. It must be positive and finite.
    pub memory: f64,
}

impl Default for LimitFactors {
    fn default() -> Self {
        Self { time: 1.0, memory: 1.0 }
    }
}

impl LimitFactors {
    /// Multiplies `limits` by these factors.
    pub fn apply(self, limits: &mut Limits) {
        limits.time = limits.time.mul_f64(self.time);
        limits.memory = (limits.memory as f64 * self.memory) as u64;
    }
}

/// The named files that a solution uses in place of standard input and output.
/// Its JSON is sent to workers, so its keys must not change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Streams {
    /// The file that it reads, or `None` for standard input.
    pub input: Option<String>,
    /// The file that it writes, or `None` for standard output.
    pub output: Option<String>,
}

impl Streams {
    /// The files `NAME.in` and `NAME.out`.
    pub fn named(name: &str) -> Self {
        Self { input: Some(format!("{name}.in")), output: Some(format!("{name}.out")) }
    }

    /// Whether `name` names a visible file in the solution's own directory.
    pub fn is_plain_name(name: &str) -> bool {
        let is_forbidden = |character: char| character.is_control() || "/\\".contains(character);
        (1..=MAX_NAME_BYTES).contains(&name.len())
            && !name.starts_with('.')
            && !name.contains(is_forbidden)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_name_stays_in_its_directory() {
        assert!(Streams::is_plain_name("数独.in"));
        for name in ["", "..", ".hidden", "a/b", "a\\b", "a\nb", &"x".repeat(201)] {
            assert!(!Streams::is_plain_name(name), "{name:?}");
        }
    }
}
