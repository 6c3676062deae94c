//! Making a failing input small: first the fewest cases, and then the shallowest ones.

use fewest_check::Reference;
use fewest_problem::Rules;
use fewest_puzzle::Case;
use fewest_search::Query;
use fewest_task::{Failure, Objection, OracleError, Probe, Retry, Verdict};

use crate::hunt::Hunt;

/// How many cases are tried at each distance, where each takes a run of its own.
const TRIES_PER_DEPTH: usize = 24;
/// If an input needs more cases than this to fail, they are not made shallower.
const MAX_SIMPLIFIED_CASES: usize = 4;

/// The cases of an input, and how the solution fails on it.
pub(crate) struct FailingInput {
    pub cases: Vec<Case>,
    pub failure: Failure,
}

/// The input that holds `cases`.
pub(crate) fn probe_of(rules: &Rules, cases: &[Case]) -> Probe {
    Probe::new(Objection::UNNAMED, rules.write_input(cases).into_bytes(), cases.len())
}

/// Offers the judge ever smaller inputs. The judge keeps the smallest that fails.
pub(crate) struct Shrinking<'a, 'h> {
    pub reference: &'a Reference,
    /// Supplies shallower cases.
    pub hunt: &'a mut Hunt<'h>,
    pub retry: &'a mut dyn Retry,
    /// The most cases that an input may hold.
    pub max_cases: usize,
}

impl Shrinking<'_, '_> {
    pub fn shrink(&mut self, input: FailingInput) -> Result<(), OracleError> {
        let mut smallest = self.with_fewest_cases(input)?;
        if smallest.cases.len() > MAX_SIMPLIFIED_CASES {
            return Ok(());
        }
        for position in (0..smallest.cases.len()).rev() {
            if let Some(shallower) = self.with_shallower_case(&smallest, position)? {
                smallest = shallower;
            }
        }
        Ok(())
    }

    /// Runs the solution on `cases`. Gives `None` unless it fails in the same way as at first.
    fn try_cases(&mut self, cases: Vec<Case>) -> Result<Option<FailingInput>, OracleError> {
        if cases.is_empty() {
            return Ok(None);
        }
        let failure = self.retry.fails(probe_of(&self.reference.rules, &cases))?;
        Ok(failure.map(|failure| FailingInput { cases, failure }))
    }

    /// Drops runs of cases, in halving lengths, for as long as the input still fails.
    fn with_fewest_cases(&mut self, input: FailingInput) -> Result<FailingInput, OracleError> {
        let mut smallest = self.around_wrong_case(&input)?.unwrap_or(input);
        let mut length = smallest.cases.len().div_ceil(2);
        loop {
            let mut start = 0;
            while start < smallest.cases.len() && self.retry.has_time() {
                let mut rest = smallest.cases.clone();
                rest.drain(start..rest.len().min(start + length));
                match self.try_cases(rest)? {
                    Some(smaller) => smallest = smaller,
                    None => start += length,
                }
            }
            if length <= 1 {
                return Ok(smallest);
            }
            length = length.div_ceil(2);
        }
    }

    /// If the checker named the wrong case, tries it alone, then after the case before it, and then
    /// after all that come before it. Gives the first of these inputs that fails.
    fn around_wrong_case(
        &mut self,
        input: &FailingInput,
    ) -> Result<Option<FailingInput>, OracleError> {
        let Some(end) = input.failure.wrong_case else { return Ok(None) };
        for start in [end.saturating_sub(1), end.saturating_sub(2), 0] {
            if let Some(part) = input.cases.get(start..end)
                && part.len() < input.cases.len()
                && let Some(smaller) = self.try_cases(part.to_vec())?
            {
                return Ok(Some(smaller));
            }
        }
        Ok(None)
    }

    /// Looks for the shallowest case that can replace the one at `position`, with the input still
    /// failing.
    fn with_shallower_case(
        &mut self,
        input: &FailingInput,
        position: usize,
    ) -> Result<Option<FailingInput>, OracleError> {
        let rules = &self.reference.rules;
        let query = Query { horizon: rules.output.max_distance, moves: false };
        let Some(route) = self.reference.solver.solve_one(&input.cases[position], query)? else {
            // A case that is answered as unreachable has no shallower cases like it.
            return Ok(None);
        };
        // A full input would make any solution slow, so it says nothing about a time limit.
        let tries_full_inputs = input.cases.len() == 1
            && self.max_cases > 1
            && input.failure.verdict != Verdict::TimeLimit;
        for depth in 0..route.distance {
            if !self.retry.has_time() {
                break;
            }
            let shallower = if tries_full_inputs {
                self.single_case_from_full_input(depth)?
            } else {
                self.replace_one_at_a_time(input, position, depth)?
            };
            if shallower.is_some() {
                return Ok(shallower);
            }
        }
        Ok(None)
    }

    /// Tries a full input of cases at `depth`, and gives a case of it that fails alone.
    fn single_case_from_full_input(
        &mut self,
        depth: u32,
    ) -> Result<Option<FailingInput>, OracleError> {
        let cases = self.hunt.at_depth(depth, self.max_cases)?;
        let Some(full) = self.try_cases(cases)? else { return Ok(None) };
        let smallest = self.with_fewest_cases(full)?;
        Ok((smallest.cases.len() == 1).then_some(smallest))
    }

    /// Puts some cases of `depth` at `position` in turn, and gives the first input that fails.
    fn replace_one_at_a_time(
        &mut self,
        input: &FailingInput,
        position: usize,
        depth: u32,
    ) -> Result<Option<FailingInput>, OracleError> {
        for case in self.hunt.at_depth(depth, TRIES_PER_DEPTH)? {
            let mut cases = input.cases.clone();
            cases[position] = case;
            if let Some(shallower) = self.try_cases(cases)? {
                return Ok(Some(shallower));
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::testing::{ADJACENT_SWAPS, reference};

    /// A judge whose solution crashes on the inputs whose distances `crashes` picks.
    struct FakeJudge<'a> {
        reference: &'a Reference,
        crashes: fn(&[u32]) -> bool,
        last_crash: Vec<u32>,
    }

    impl Retry for FakeJudge<'_> {
        fn fails(&mut self, probe: Probe) -> Result<Option<Failure>, OracleError> {
            let solved = self.reference.solve(Path::new("probe"), &probe.input)?;
            let distances: Vec<u32> =
                solved.routes.iter().flatten().map(|route| route.distance).collect();
            if !(self.crashes)(&distances) {
                return Ok(None);
            }
            self.last_crash = distances;
            Ok(Some(Failure::new(Verdict::RunTimeError, None)))
        }

        fn has_time(&self) -> bool {
            true
        }
    }

    /// Shrinks an input with cases at distances 0, 6, 1, 5 and 2, and gives the distances left.
    fn shrunk(crashes: fn(&[u32]) -> bool) -> Vec<u32> {
        let reference = reference(ADJACENT_SWAPS);
        let input = b"5\n1 2 3 4\n4 3 2 1\n2 1 3 4\n4 3 1 2\n2 1 4 3\n";
        let cases = reference.solve(Path::new("first"), input).unwrap().cases;
        let mut judge = FakeJudge { reference: &reference, crashes, last_crash: Vec::new() };
        let mut hunt = Hunt::new(&reference, 0).unwrap();
        let max_cases = reference.rules.input.max_cases;
        let mut shrinking =
            Shrinking { reference: &reference, hunt: &mut hunt, retry: &mut judge, max_cases };
        let failure = Failure::new(Verdict::RunTimeError, None);
        shrinking.shrink(FailingInput { cases, failure }).unwrap();
        judge.last_crash
    }

    #[test]
    fn a_failure_on_deep_cases_shrinks_to_the_shallowest_of_them() {
        assert_eq!(shrunk(|distances| distances.iter().any(|&distance| distance >= 3)), [3]);
    }

    #[test]
    fn a_failure_on_the_second_case_keeps_two_solved_boards() {
        assert_eq!(shrunk(|distances| distances.len() >= 2), [0, 0]);
    }
}
