//! Making an input on which a solution fails smaller, among those that the rules allow.

use fewest_fields::Failing;
use fewest_task::{Failure, OracleError, Probe, Retry, Shrinker};

use super::{NewInputs, can_be_answered};

impl Shrinker for NewInputs<'_> {
    fn shrink(
        &mut self,
        probe: &Probe,
        _: Failure,
        retry: &mut dyn Retry,
    ) -> Result<(), OracleError> {
        let mut trials = Trials { inputs: self, retry, error: None };
        self.picker.format.shrink(&probe.input, &mut trials);
        trials.error.map_or(Ok(()), Err)
    }
}

/// Runs the solution on those of the smaller inputs that the rules allow.
struct Trials<'a> {
    inputs: &'a NewInputs<'a>,
    retry: &'a mut dyn Retry,
    /// What has ended the shrinking, if anything has gone wrong.
    error: Option<OracleError>,
}

impl Trials<'_> {
    fn try_input(&mut self, input: &[u8], count: usize) -> Result<bool, OracleError> {
        let NewInputs { oracle, picker, group, .. } = self.inputs;
        let cases = picker.engine.cases(input)?;
        let usable = picker.engine.each_job(cases.len(), |position, memory| {
            let specimen =
                picker.solve(cases[position].clone(), None, picker.case_ticks(), memory, &mut 0)?;
            Ok(can_be_answered(&specimen.finding, picker))
        })?;
        Ok(!usable.contains(&false)
            && oracle.passes_validator(input, group.as_deref())?
            && self.retry.fails(Probe::new("a smaller input", input.to_vec(), count))?.is_some())
    }
}

impl Failing for Trials<'_> {
    fn fails(&mut self, input: &[u8], cases: usize) -> bool {
        self.try_input(input, cases).unwrap_or_else(|error| {
            self.error = Some(error);
            false
        })
    }

    fn has_time(&self) -> bool {
        self.error.is_none() && self.retry.has_time()
    }
}
