//! A tile puzzle's side of a stress test: cases go to the judge as inputs, and come back as such.

use std::path::Path;

use fewest_check::Reference;
use fewest_problem::{Group, Strictness};
use fewest_task::{Failure, Objection, OracleError, Probe, Retry, Shrinker, StressInputs};

use crate::hunt::Hunt;
use crate::shrink::{FailingInput, Shrinking, probe_of};

/// The inputs of one stress test, each with as many cases as an input may hold.
pub(crate) struct TileInputs<'a> {
    reference: &'a Reference,
    hunt: Hunt<'a>,
    cases_per_input: usize,
}

impl<'a> TileInputs<'a> {
    /// With a `group`, the inputs keep its `depth` and its `cases`.
    pub fn new(
        reference: &'a Reference,
        seed: u64,
        group: Option<&Group>,
    ) -> Result<Self, OracleError> {
        let cases_per_input =
            group.and_then(|group| group.cases).unwrap_or(reference.rules.input.max_cases);
        let depths =
            group.and_then(|group| group.depth.as_ref()).map(|(least, most, _)| *least..=*most);
        Ok(Self { reference, hunt: Hunt::within(reference, seed, depths)?, cases_per_input })
    }
}

impl StressInputs for TileInputs<'_> {
    fn next_probe(&mut self) -> Result<Option<Probe>, OracleError> {
        let rules = &self.reference.rules;
        let cases = self.hunt.next_batch(self.cases_per_input)?;
        Ok((!cases.is_empty()).then(|| probe_of(rules, &cases)))
    }

    fn total_cases(&self) -> Option<u64> {
        self.hunt.total().map(|total| total as u64)
    }

    fn shrinker(&mut self) -> Option<&mut dyn Shrinker> {
        Some(self)
    }
}

impl Shrinker for TileInputs<'_> {
    fn shrink(
        &mut self,
        probe: &Probe,
        failure: Failure,
        retry: &mut dyn Retry,
    ) -> Result<(), OracleError> {
        let input = self.reference.rules.read_input(&probe.input, Strictness::Exact);
        let input = input
            .map_err(|fault| Objection::At(fault.locate(Path::new(&probe.name), &probe.input)))?;
        let mut shrinking = Shrinking {
            reference: self.reference,
            hunt: &mut self.hunt,
            retry,
            max_cases: self.cases_per_input,
        };
        shrinking.shrink(FailingInput { cases: input.cases, failure })
    }
}
