//! Options that several commands take.

use std::time::Duration;

use fewest_sandbox::Layers;
use fewest_task::Limits;

/// A lower memory limit is raised to this many bytes, the least that a definition may set.
const MIN_MEMORY_LIMIT: u64 = 1 << 20;

/// How programs are run. The default is the problem's own time limit, and every protection that
/// the machine allows.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RunOptions {
    /// What every time limit is multiplied by.
    pub time_scale: f64,
    /// The protections to try.
    pub layers: Layers,
    /// Whether to refuse to run programs that the protections do not contain.
    pub require_sandbox: bool,
}

impl Default for RunOptions {
    fn default() -> Self {
        Self { time_scale: 1.0, layers: Layers::ALL, require_sandbox: false }
    }
}

/// Limits to use in place of a problem's own. The default replaces none.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct LimitOverrides {
    /// CPU time for one test.
    pub time: Option<Duration>,
    /// Bytes of memory.
    pub memory: Option<u64>,
}

impl LimitOverrides {
    /// Replaces those of `limits` that are overridden.
    pub(crate) fn apply(&self, limits: &mut Limits) {
        limits.time = self.time.unwrap_or(limits.time);
        limits.memory = self.memory.unwrap_or(limits.memory).max(MIN_MEMORY_LIMIT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_given_limits_change_and_memory_has_a_floor() {
        let mut limits = Limits::default();
        LimitOverrides { time: None, memory: Some(5) }.apply(&mut limits);
        assert_eq!(limits, Limits { memory: 1 << 20, ..Limits::default() });

        let time = Duration::from_secs(7);
        LimitOverrides { time: Some(time), memory: None }.apply(&mut limits);
        assert_eq!(limits, Limits { time, memory: 1 << 20, ..Limits::default() });
    }
}
