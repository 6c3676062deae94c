//! What someone who is waiting for a result may want: less work, earlier news, and hints.

use std::collections::BTreeMap;

use crate::result::{SolutionResult, TestResult};

/// How [`Judge::score_with`](crate::Judge::score_with) serves the solution's author. The default
/// adds nothing to a plain score.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Feedback<'a> {
    /// Whether a failure gets hints. After a compile error, they may take further builds.
    pub gives_hints: bool,
    /// Whether no test is started after the first that fails.
    pub fails_fast: bool,
    /// For each test in order, whether it is to be run. By default all are.
    pub chosen: Option<&'a [bool]>,
    /// Is told, from any thread, of the first failure once every earlier test has passed. The
    /// result has only that test, with its verdict and its hints.
    pub on_first_failure: Option<&'a (dyn Fn(SolutionResult) + Sync)>,
}

/// Finds the first failure in the tests' order, among results that arrive in any order.
#[derive(Default)]
pub(crate) struct FirstFailure {
    /// The position of the earliest test that has not been seen to pass.
    next: usize,
    /// The tests beyond that which have ended, each with its result if it failed.
    ahead: BTreeMap<usize, Option<TestResult>>,
}

impl FirstFailure {
    /// Notes that the test at `position` has ended or is left out, and its result if it failed.
    /// Gives the first failure, once, at the moment when it is known to be the first.
    pub fn note(&mut self, position: usize, failure: Option<&TestResult>) -> Option<TestResult> {
        if position < self.next {
            return None;
        }
        self.ahead.insert(position, failure.cloned());
        while let Some(ended) = self.ahead.remove(&self.next) {
            self.next += 1;
            if ended.is_some() {
                *self = Self { next: usize::MAX, ahead: BTreeMap::new() };
                return ended;
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use fewest_task::Verdict;

    use super::*;

    #[test]
    fn a_failure_is_told_once_and_only_when_all_before_it_have_passed() {
        let wrong = TestResult::new(Verdict::WrongAnswer, String::new());
        let slow = TestResult::new(Verdict::TimeLimit, String::new());
        let mut first = FirstFailure::default();
        assert_eq!(first.note(2, Some(&slow)), None);
        assert_eq!(first.note(1, Some(&wrong)), None);
        assert_eq!(first.note(0, None), Some(wrong));
        assert_eq!(first.note(3, Some(&slow)), None);
    }
}
