//! Climbing on a solution's CPU time: the input on which it was slowest is changed, and tried again.

use std::collections::HashSet;
use std::time::Duration;

use fewest_fields::Case;
use fewest_task::{OracleError, Probe};

use crate::failure::Failure;
use crate::hunt::Hunt;
use crate::metered::Ticks;

/// A run is costly and its time is noisy, so up to this many changes are made at once.
const MAX_CHANGES: usize = 8;
/// With each attempt the time to beat falls by this part, so that one run which was slow by chance
/// does not hold the climb up for good.
const DECAY: u32 = 200;
/// Where a file has several cases, one attempt in this many repeats a case, and does not change it.
const REPEATS_ONE_IN: usize = 3;
/// One change in this many is kept though it makes the search far shorter, which is seldom worth a run.
const UNPROMISING_ONE_IN: usize = 4;

#[derive(Default)]
pub(super) struct Slowest {
    input: Vec<u8>,
    cpu: Duration,
}

impl Slowest {
    pub fn is_known(&self) -> bool {
        !self.input.is_empty()
    }

    pub fn note(&mut self, probe: &Probe, cpu: Duration) {
        if cpu >= self.cpu {
            (self.input, self.cpu) = (probe.input.clone(), cpu);
        }
    }

    /// The cases of an input that is like the slowest. There are none if no change was usable.
    pub fn changed(
        &mut self,
        hunt: &Hunt<'_>,
        ticks: &mut Ticks,
    ) -> Result<Vec<Case>, OracleError> {
        let picker = hunt.picker;
        self.cpu -= self.cpu / DECAY;
        *ticks += self.cpu.as_nanos() as Ticks;
        let mut cases = picker.engine.cases(&self.input)?;
        let random = &mut hunt.random("slowest", 0);
        let place = random.index(cases.len());
        if picker.format.max_cases() > 1 && random.index(REPEATS_ONE_IN) == 0 {
            let copies = vec![cases[place].clone(); cases.len().div_ceil(2)];
            cases.splice(..0, copies);
            return Ok(cases);
        }
        let changed =
            picker.engine.alone(|memory| changed_case(hunt, &cases[place], memory, ticks));
        let case = changed.map_err(|failure| picker.engine.explain(failure))?;
        if std::mem::replace(&mut cases[place], case) == cases[place] {
            cases.clear();
        }
        Ok(cases)
    }
}

/// A case after a few changes that the group allows. It may be the same as before.
fn changed_case(
    hunt: &Hunt<'_>,
    case: &Case,
    memory: u64,
    ticks: &mut Ticks,
) -> Result<Case, Failure> {
    let (picker, random) = (hunt.picker, &mut hunt.random("slowest", 1));
    let mut specimen = picker.solve(case.clone(), None, picker.case_ticks(), memory, ticks)?;
    let is_solvable = specimen.distance.flatten().is_some();
    for _ in 0..=random.index(MAX_CHANGES).min(random.index(MAX_CHANGES)) {
        let Some((case, _)) = hunt.changed(&specimen, &mut HashSet::new(), random, ticks) else {
            continue;
        };
        let child = picker.solve(case, None, picker.case_ticks(), memory, ticks)?;
        let loses_solution = is_solvable && child.distance.flatten().is_none();
        let is_promising = 2 * child.states >= specimen.states && !loses_solution;
        if child.is_usable && (is_promising || random.index(UNPROMISING_ONE_IN) == 0) {
            specimen = child;
        }
    }
    Ok(specimen.case)
}
