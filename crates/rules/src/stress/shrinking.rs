//! Making an input on which a solution fails smaller, among those that the rules allow.

use fewest_task::{Failure, OracleError, Probe, Retry, Shrinker};

use super::{NewInputs, can_be_answered};

impl Shrinker for NewInputs<'_> {
    fn shrink(
        &mut self,
        probe: &Probe,
        _: Failure,
        retry: &mut dyn Retry,
    ) -> Result<(), OracleError> {
        self.picker.format.shrink_probe(probe, &|input| self.allows(input), retry)
    }
}

impl NewInputs<'_> {
    /// Whether the rules and the setter's validator allow an input, and it can be answered.
    fn allows(&self, input: &[u8]) -> Result<bool, OracleError> {
        let picker = &self.picker;
        let cases = picker.engine.cases(input)?;
        let usable = picker.engine.each_job(cases.len(), |position, memory| {
            let specimen =
                picker.solve(cases[position].clone(), None, picker.case_ticks(), memory, &mut 0)?;
            Ok(can_be_answered(&specimen.finding, picker))
        })?;
        Ok(!usable.contains(&false)
            && self.oracle.passes_validator(input, self.group.as_deref())?)
    }
}
