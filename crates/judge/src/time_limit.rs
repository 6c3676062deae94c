//! Deriving a time limit from a package's accepted solutions, as the Kattis format does.

use std::time::Duration;

use fewest_problem::Import;
use fewest_run::{Runner, Source};
use fewest_task::{Task, Verdict};

use crate::error::JudgingError;
use crate::memo::{CachedResults, Recall};
use crate::score::{Thoroughness, score};

/// How long an accepted solution may run on one test while it is being measured.
const MEASURING_TIME: Duration = Duration::from_secs(20);

/// Times the accepted solutions, and gives the limit that follows. It is `None` for a package that
/// sets its own limit.
pub(crate) fn measure(
    runner: &Runner,
    import: &Import,
    task: &Task,
) -> Result<Option<Duration>, JudgingError> {
    let Some(multiplier) = import.time_multiplier else {
        return Ok(None);
    };
    let mut generous_task = task.clone();
    generous_task.limits.time = MEASURING_TIME;
    // Reusing the times keeps the limit the same from one run to the next.
    let memo = CachedResults::new(runner.context().cache(), Recall::Everything);
    let thoroughness = Thoroughness { stops_early: true, is_sequential: false, memo: Some(&memo) };

    let mut slowest_ms = 0;
    for solution in &import.solutions {
        if solution.permitted != [Verdict::Accepted] {
            continue;
        }
        let language = solution.language.as_deref();
        let Some(source) = Source::read_as(&solution.path, language, runner.languages())? else {
            continue;
        };
        let result = score(runner, &source, &generous_task, thoroughness)?;
        if result.verdict == Verdict::Accepted {
            slowest_ms = slowest_ms.max(result.max_cpu_ms());
        }
    }
    Ok(Some(limit_for(slowest_ms, multiplier)))
}

/// The slowest time multiplied, and rounded up to a whole number of seconds, at least 1.
fn limit_for(slowest_ms: u64, multiplier: f64) -> Duration {
    let seconds = (slowest_ms as f64 * multiplier / 1000.0).ceil().max(1.0);
    Duration::from_secs(seconds as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_a_whole_number_of_seconds() {
        assert_eq!(limit_for(0, 5.0), Duration::from_secs(1));
        assert_eq!(limit_for(400, 5.0), Duration::from_secs(2));
        assert_eq!(limit_for(401, 5.0), Duration::from_secs(3));
    }
}
