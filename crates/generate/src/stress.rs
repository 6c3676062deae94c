//! A tile puzzle's side of a stress test: cases go to the judge as inputs, and come back as such.

use std::path::Path;

use fewest_check::Reference;
use fewest_problem::Strictness;
use fewest_task::{Failure, Objection, OracleError, Probe, Retry, Shrinker, StressInputs};

use crate::hunt::Hunt;
use crate::shrink::{FailingInput, Shrinking, probe_of};

/// The inputs of one stress test, each with as many cases as an input may hold.
pub(crate) struct TileInputs<'a> {
    reference: &'a Reference,
    hunt: Hunt<'a>,
}

impl<'a> TileInputs<'a> {
    pub fn new(reference: &'a Reference, seed: u64) -> Result<Self, OracleError> {
        Ok(Self { reference, hunt: Hunt::new(reference, seed)? })
    }
}

impl StressInputs for TileInputs<'_> {
    fn next_probe(&mut self) -> Result<Option<Probe>, OracleError> {
        let rules = &self.reference.rules;
        let cases = self.hunt.next_batch(rules.input.max_cases)?;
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
        let mut shrinking = Shrinking { reference: self.reference, hunt: &mut self.hunt, retry };
        shrinking.shrink(FailingInput { cases: input.cases, failure })
    }
}
