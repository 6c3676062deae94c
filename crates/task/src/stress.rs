//! What a stress test needs from a kind of problem: new inputs, and smaller ones after a failure.

use std::time::Duration;

use crate::error::OracleError;
use crate::verdict::Verdict;

/// Makes valid inputs beyond the problem's tests.
pub trait Hunter {
    /// Starts a supply of inputs, which all belong to `group` if one is named. The same seed gives
    /// the same inputs in the same order, but for any that follow from the solution's times.
    fn inputs<'a>(
        &'a self,
        seed: u64,
        group: Option<&str>,
    ) -> Result<Box<dyn StressInputs + 'a>, OracleError>;
}

/// The inputs of one stress test, those most likely to show a mistake first.
pub trait StressInputs: Send {
    /// The next input, or `None` once every valid case has been given.
    fn next_probe(&mut self) -> Result<Option<Probe>, OracleError>;

    /// How many valid cases there are, if the supply goes through them all.
    fn total_cases(&self) -> Option<u64> {
        None
    }

    /// Learns how much CPU time the solution took on a probe that it answered rightly.
    fn note_time(&mut self, _probe: &Probe, _cpu: Duration) {}

    /// From now on it looks for the inputs on which the solution is slowest. It says whether it can.
    fn seek_slowness(&mut self) -> bool {
        false
    }

    /// What makes a failing input smaller, if anything can.
    fn shrinker(&mut self) -> Option<&mut dyn Shrinker> {
        None
    }
}

/// A valid input for a solution to be tried on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Probe {
    /// What to call it if the reference cannot answer it, such as `file 3 of group small`.
    pub name: String,
    /// The input.
    pub input: Vec<u8>,
    /// How many cases it holds.
    pub cases: usize,
}

impl Probe {
    /// Gathers an input with its name and its number of cases.
    pub fn new(name: impl Into<String>, input: Vec<u8>, cases: usize) -> Self {
        Self { name: name.into(), input, cases }
    }
}

/// How a solution failed on a [`Probe`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// Its verdict.
    pub verdict: Verdict,
    /// The number, from 1, of the first case that it got wrong, if the checker could tell.
    pub wrong_case: Option<usize>,
}

impl Failure {
    /// Gathers how a solution failed.
    pub fn new(verdict: Verdict, wrong_case: Option<usize>) -> Self {
        Self { verdict, wrong_case }
    }
}

/// Looks for a smaller input on which a solution fails in the same way.
pub trait Shrinker {
    /// Offers `retry` ever smaller inputs, starting from `probe`, on which the solution had
    /// `failure`. It returns when it has no smaller one to offer, or when time is up.
    fn shrink(
        &mut self,
        probe: &Probe,
        failure: Failure,
        retry: &mut dyn Retry,
    ) -> Result<(), OracleError>;
}

/// The judge's side of shrinking. Of the inputs that fail, it reports one with the fewest cases,
/// and of those the last.
pub trait Retry {
    /// Runs the solution on `probe`, and gives the failure if it has the same verdict as the first.
    /// Once time is up, it runs nothing and gives `None`.
    fn fails(&mut self, probe: Probe) -> Result<Option<Failure>, OracleError>;

    /// Whether there is time for another run.
    fn has_time(&self) -> bool;
}
