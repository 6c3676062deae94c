//! The inputs of a stress test that come from the same hunt as generated tests do.

use std::sync::Arc;

use fewest_fields::{Case, Scale};
use fewest_task::OracleError;

use crate::hunt::{Aim, Allowance, Climb, Hunt, Root, Specimen};
use crate::metered::{MILLISECOND, Ticks};
use crate::mistakes::Mistake;

/// What the search for witnesses may take, which is done once.
const WITNESS_TICKS: Ticks = 400 * MILLISECOND;
/// A climb from a small case, and how far above their least its sizes may be.
const SMALL_CLIMB: Allowance = Allowance { ticks: 3 * MILLISECOND, patience: 60 };
const SMALL_REACHES: [u64; 6] = [3, 5, 6, 8, 12, 20];
const SMALL_CASES_KEPT: usize = 6;
/// What the first hunt for a large case may take. That doubles with each, so many times.
const FIRST_LARGE_TICKS: Ticks = 100 * MILLISECOND;
const DOUBLINGS: u32 = 3;
const MAX_LARGE_CASES: usize = 100;
const AIMS: [Aim; 5] = [Aim::Deepest, Aim::Busiest, Aim::Deepest, Aim::Unsolvable, Aim::Deepest];

#[derive(Default)]
pub(super) struct HuntedInputs {
    has_witnesses: bool,
    large_hunts: u32,
    /// The best case of each earlier hunt, from which later ones may go on.
    champions: Vec<Arc<Specimen>>,
}

/// Inputs that hold all these cases between them.
fn inputs_of(hunt: &Hunt<'_>, cases: &[Arc<Specimen>]) -> Vec<Vec<Case>> {
    let files = cases.chunks(hunt.picker.format.max_cases());
    files.map(|file| file.iter().map(|specimen| specimen.case.clone()).collect()).collect()
}

impl HuntedInputs {
    /// The first time, the witnesses of the known mistakes. After that, the best of one short climb.
    pub fn small(
        &mut self,
        hunt: &Hunt<'_>,
        known: &[Mistake],
        ticks: &mut Ticks,
    ) -> Result<Vec<Vec<Case>>, OracleError> {
        let engine = hunt.picker.engine;
        if !std::mem::replace(&mut self.has_witnesses, true) {
            let mistakes: Vec<_> = known.iter().collect();
            let witnesses = hunt.witnesses(&mistakes, &[], &[], WITNESS_TICKS)?;
            let cover = hunt.cover(&mistakes, &witnesses, WITNESS_TICKS / 4)?;
            return Ok(inputs_of(
                hunt,
                &cover.into_iter().map(|(witness, _)| witness).collect::<Vec<_>>(),
            ));
        }
        let kept = engine.alone(|memory| {
            let random = &mut hunt.random("small", 0);
            let root =
                Root::Built(Scale::Small(SMALL_REACHES[random.index(SMALL_REACHES.len())]), 0);
            let Some(start) = hunt.found(root, SMALL_CLIMB.ticks, memory, ticks)? else {
                return Ok(Vec::new());
            };
            let room = SMALL_CASES_KEPT.min(hunt.picker.format.max_cases());
            let mut climb = Climb::new(hunt, AIMS[random.index(AIMS.len())], Arc::new(start), room);
            climb.advance(hunt, SMALL_CLIMB, random, memory, ticks)?;
            Ok(climb.kept)
        });
        Ok(inputs_of(hunt, &kept.map_err(|failure| engine.explain(failure))?))
    }

    /// The best cases for the next aim in turn.
    pub fn large(&mut self, hunt: &Hunt<'_>) -> Result<Vec<Vec<Case>>, OracleError> {
        let budget = FIRST_LARGE_TICKS << self.large_hunts.min(DOUBLINGS);
        let aim = AIMS[self.large_hunts as usize % AIMS.len()];
        self.large_hunts += 1;
        let mut seeds = hunt.seeds(&[], budget)?;
        seeds.extend(self.champions.iter().rev().take(AIMS.len()).cloned());
        let mut best = hunt.best_for(
            aim,
            &seeds,
            hunt.picker.format.max_cases().min(MAX_LARGE_CASES),
            budget,
        )?;
        best.truncate(hunt.picker.count_in_good_time(&best));
        self.champions.extend(best.first().cloned());
        self.champions.drain(..self.champions.len().saturating_sub(AIMS.len()));
        Ok(inputs_of(hunt, &best))
    }
}
