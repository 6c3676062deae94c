//! Running a solution on the smaller inputs that a shrinker offers.

use std::time::Instant;

use fewest_task::{Cancel, Failure, Oracle, OracleError, Probe, Retry};

use super::finding::{Finding, Tried, try_probe};
use crate::contestant::Contestant;

/// The judge's side of shrinking. It remembers the smallest failure that it has seen.
pub(super) struct Retrier<'a> {
    pub contestant: Contestant,
    pub oracle: &'a dyn Oracle,
    pub cancel: &'a Cancel,
    pub deadline: Instant,
    /// It starts as the failure that the hunt found.
    pub smallest: Finding,
}

impl Retry for Retrier<'_> {
    fn fails(&mut self, probe: Probe) -> Result<Option<Failure>, OracleError> {
        self.cancel.check()?;
        if !self.has_time() {
            return Ok(None);
        }
        let Tried::Failed(finding) = try_probe(&mut self.contestant, self.oracle, &probe)? else {
            return Ok(None);
        };
        // Another verdict means another bug, which would lead the shrinking astray.
        if finding.result.verdict != self.smallest.result.verdict {
            return Ok(None);
        }
        let failure = finding.failure();
        if finding.cases <= self.smallest.cases {
            self.smallest = *finding;
        }
        Ok(Some(failure))
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }
}
