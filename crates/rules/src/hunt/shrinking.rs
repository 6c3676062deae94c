//! Making a witness as small as a person can take in.

use fewest_fields::{Case, Failing};

use super::MAKING_TICKS;
use super::picker::Picker;
use super::specimen::Specimen;
use crate::failure::Failure;
use crate::metered::Ticks;

/// Whether a case that the group can use still shows what is to be shown. It adds its own ticks.
type Shows<'s> = &'s dyn Fn(&Specimen, &mut Ticks) -> Result<bool, Failure>;

struct Trials<'t> {
    picker: &'t Picker<'t>,
    shows: Shows<'t>,
    memory: u64,
    ticks: Ticks,
    budget: Ticks,
    smallest: Result<Specimen, Failure>,
}

impl Picker<'_> {
    /// The smallest case that `shows` accepts and that shrinking `specimen` leads to within `budget`.
    pub fn shrunk(
        &self,
        specimen: &Specimen,
        shows: Shows<'_>,
        budget: Ticks,
        memory: u64,
    ) -> Result<Specimen, Failure> {
        let mut trials = Trials {
            picker: self,
            shows,
            memory,
            ticks: 0,
            budget,
            smallest: Ok(specimen.clone()),
        };
        self.format.shrink(&self.format.write([&specimen.case]), &mut trials);
        trials.smallest
    }
}

impl Trials<'_> {
    fn try_case(&mut self, case: Case) -> Result<Option<Specimen>, Failure> {
        self.ticks += MAKING_TICKS * case.weight();
        let specimen =
            self.picker.solve(case, None, self.budget / 4, self.memory, &mut self.ticks)?;
        Ok((specimen.is_usable && (self.shows)(&specimen, &mut self.ticks)?).then_some(specimen))
    }
}

impl Failing for Trials<'_> {
    fn fails(&mut self, input: &[u8], _cases: usize) -> bool {
        let Some(case) = self.picker.format.cases(input).ok().and_then(|mut cases| cases.pop())
        else {
            return false;
        };
        let Some(outcome) = self.try_case(case).transpose() else { return false };
        self.smallest = outcome;
        self.smallest.is_ok()
    }

    fn has_time(&self) -> bool {
        self.smallest.is_ok() && self.ticks < self.budget
    }
}
