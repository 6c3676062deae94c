//! Making a failing input small: first the fewest cases, then the shallowest boards.

use std::time::Instant;

use fewest_check::Reference;
use fewest_generate::Hunt;
use fewest_problem::Verdict;
use fewest_puzzle::Case;
use fewest_search::Want;

use crate::{Finding, TaskError};

/// Boards tried at each distance where each takes a run of its own.
const TRIES_PER_DEPTH: usize = 24;
/// The boards of a failure with more cases than this are left as they are.
const MAX_SIMPLIFIED: usize = 4;

type Attempt = Result<Option<Finding>, TaskError>;
type Failure = (Vec<Case>, Finding);

pub(super) struct Shrinker<'a> {
    pub attempt: &'a mut dyn FnMut(&[Case]) -> Attempt,
    pub deadline: Instant,
    /// A smaller input counts only if it fails in the same way.
    pub verdict: Verdict,
}

impl Shrinker<'_> {
    fn fails(&mut self, cases: Vec<Case>) -> Result<Option<Failure>, TaskError> {
        if cases.is_empty() || Instant::now() > self.deadline {
            return Ok(None);
        }
        Ok((self.attempt)(&cases)?
            .filter(|it| it.result.verdict == self.verdict)
            .map(|finding| (cases, finding)))
    }

    pub fn shrink(
        &mut self,
        reference: &Reference,
        hunt: &mut Hunt,
        failure: Failure,
    ) -> Result<Finding, TaskError> {
        let mut failure = self.fewest_cases(failure)?;
        let most = reference.rules.input.max_cases;
        for position in (0..failure.0.len()).rev() {
            if failure.0.len() > MAX_SIMPLIFIED {
                break;
            }
            // A case with no solution has no shallower kin.
            let want = Want { moves: false, ..reference.want() };
            let own =
                reference.solver.solve_one(&failure.0[position], want)?.map_or(0, |it| it.distance);
            // Many cases at once would make any solution slow.
            let in_bulk = failure.0.len() == 1 && most > 1 && self.verdict != Verdict::TimeLimit;
            'depths: for depth in 0..own {
                if Instant::now() > self.deadline {
                    break;
                }
                if in_bulk && let Some(bulk) = self.fails(hunt.at_depth(depth, most)?)? {
                    let smaller = self.fewest_cases(bulk)?;
                    if smaller.0.len() == 1 {
                        failure = smaller;
                        break;
                    }
                }
                for case in hunt.at_depth(depth, if in_bulk { 0 } else { TRIES_PER_DEPTH })? {
                    let mut cases = failure.0.clone();
                    cases[position] = case;
                    if let Some(shallower) = self.fails(cases)? {
                        failure = shallower;
                        break 'depths;
                    }
                }
            }
        }
        Ok(failure.1)
    }

    fn fewest_cases(&mut self, mut failure: Failure) -> Result<Failure, TaskError> {
        // A wrong answer says where it is: try that case alone, after its neighbour, and last.
        if let Some((number, _)) = failure.1.counterexample.case {
            for first in [number - 1, number.saturating_sub(2), 0] {
                if number - first < failure.0.len()
                    && let Some(smaller) = self.fails(failure.0[first..number].to_vec())?
                {
                    failure = smaller;
                    break;
                }
            }
        }
        // Then drop runs of cases, in halving lengths, until no single case can go.
        let mut length = failure.0.len().div_ceil(2);
        while length > 0 && Instant::now() < self.deadline {
            let mut start = 0;
            while start < failure.0.len() && Instant::now() < self.deadline {
                let rest = [&failure.0[..start], &failure.0[failure.0.len().min(start + length)..]]
                    .concat();
                match self.fails(rest)? {
                    Some(smaller) => failure = smaller,
                    None => start += length,
                }
            }
            length = if length == 1 { 0 } else { length.div_ceil(2) };
        }
        Ok(failure)
    }
}
