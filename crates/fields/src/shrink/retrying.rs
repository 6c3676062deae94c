//! Shrinking the input that a stress test has found, by running the solution again.

use fewest_task::{OracleError, Probe, Retry};

use super::Failing;
use crate::format::Format;

/// Whether an input that keeps to the fields is valid in all other ways too.
type IsValid<'a> = &'a dyn Fn(&[u8]) -> Result<bool, OracleError>;

impl Format {
    /// Offers `retry` ever smaller inputs that `is_valid` accepts. The first error ends that.
    pub fn shrink_probe(
        &self,
        probe: &Probe,
        is_valid: IsValid<'_>,
        retry: &mut dyn Retry,
    ) -> Result<(), OracleError> {
        let mut retrying = Retrying { is_valid, retry, error: None };
        self.shrink(&probe.input, &mut retrying);
        retrying.error.map_or(Ok(()), Err)
    }
}

struct Retrying<'a> {
    is_valid: IsValid<'a>,
    retry: &'a mut dyn Retry,
    /// What has ended the shrinking, if anything has gone wrong.
    error: Option<OracleError>,
}

impl Retrying<'_> {
    fn try_input(&mut self, input: &[u8], cases: usize) -> Result<bool, OracleError> {
        if !(self.is_valid)(input)? {
            return Ok(false);
        }
        Ok(self.retry.fails(Probe::new("a smaller input", input.to_vec(), cases))?.is_some())
    }
}

impl Failing for Retrying<'_> {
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
