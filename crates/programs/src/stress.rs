//! Inputs for a stress test, from the generators of a problem's groups.

use fewest_task::{Hunter, OracleError, Probe, ProblemError, StressInputs};

use crate::setter::{Draw, SetterPrograms};

impl Hunter for SetterPrograms {
    fn inputs<'a>(&'a self, seed: u64) -> Result<Box<dyn StressInputs + 'a>, OracleError> {
        let problem = self.problem();
        if problem.plan.groups.is_empty() {
            let reason = "`stress` needs a group with a `generator`".to_owned();
            return Err(ProblemError::Whole(problem.source.path.clone(), reason).into());
        }
        // The seed is often the problem's own, whose inputs the tests already hold.
        Ok(Box::new(GeneratedInputs { setter: self, seed: !seed, given: 0 }))
    }
}

/// An endless supply of inputs, for which the groups' generators take turns.
struct GeneratedInputs<'a> {
    setter: &'a SetterPrograms,
    seed: u64,
    /// How many inputs have been asked for so far.
    given: usize,
}

impl StressInputs for GeneratedInputs<'_> {
    fn next_probe(&mut self) -> Result<Option<Probe>, OracleError> {
        let groups = &self.setter.problem().plan.groups;
        let draw = Draw {
            group: &groups[self.given % groups.len()],
            seed: self.seed,
            index: (self.given / groups.len()) as u64,
        };
        self.given += 1;
        let input = self.setter.valid_input(draw)?;
        Ok(Some(Probe::new(draw.name(), input, 1)))
    }
}
