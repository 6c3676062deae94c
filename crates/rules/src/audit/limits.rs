//! The mistakes that the right answer alone tells: a search that is cut off, a total that overflows,
//! and a case with no solution that is mishandled.

use std::sync::Arc;

use fewest_files::grouped;
use fewest_search::general::Costs;
use fewest_task::Mutant;

use super::Auditing;
use crate::failure::Failure;
use crate::hunt::Specimen;
use crate::metered::Ticks;

/// Up to this distance, a search is cut off just short of the greatest.
const SHALLOW: u64 = 10;

/// Where a search is cut off if no distance is greater than `deepest`: at three quarters of that, since
/// a hunt does not come to the same depth each time. It is rounded down to two significant digits.
fn cut_off(deepest: u64) -> Option<u64> {
    if deepest <= SHALLOW {
        return deepest.checked_sub(1);
    }
    let most = deepest - deepest.div_ceil(4);
    let unit = 10_u64.pow(most.ilog10().saturating_sub(1));
    Some(most - most % unit)
}

/// The cases on which one of these mistakes is wrong.
#[derive(Clone, Copy)]
enum WrongOn {
    DistancesAbove(u64),
    NoSolution,
}

impl WrongOn {
    fn includes(self, specimen: &Specimen) -> bool {
        match self {
            Self::DistancesAbove(limit) => specimen.distance.flatten() > Some(limit),
            Self::NoSolution => specimen.distance == Some(None),
        }
    }
}

impl Auditing<'_> {
    /// `found` are the cases that the hunt has met.
    pub(super) fn mutants_of_limits(
        &self,
        found: &[Arc<Specimen>],
        memory: u64,
    ) -> Result<Vec<Mutant>, Failure> {
        let puzzle = &self.picker.engine.puzzle;
        let usable = found.iter().filter(|specimen| specimen.is_usable);
        let deepest = usable
            .clone()
            .filter_map(|specimen| specimen.distance?)
            .chain(self.cases.distances())
            .max();
        let mut mistakes = Vec::new();
        if let Some(limit) = deepest.and_then(cut_off) {
            let name = format!("the search is cut off at {}", grouped(limit));
            mistakes.push((name, WrongOn::DistancesAbove(limit)));
        }
        if puzzle.rules.costs() == Costs::Any {
            let name = "the total overflows 32 bits".to_owned();
            mistakes.push((name, WrongOn::DistancesAbove(i32::MAX as u64)));
        }
        if puzzle.answers.unreachable.is_some() {
            let name = "a case with no solution is mishandled".to_owned();
            mistakes.push((name, WrongOn::NoSolution));
        }
        let mutant_of = |(name, wrong_on): (String, WrongOn)| {
            let is_wrong = |specimen: &Specimen| wrong_on.includes(specimen);
            let catches = self.cases.gather(|specimen| Ok(Some(is_wrong(specimen))))?;
            let smallest = usable
                .clone()
                .filter(|specimen| is_wrong(specimen))
                .min_by_key(|specimen| specimen.case.weight());
            let exposes = |specimen: &Specimen, _: &mut Ticks| Ok(is_wrong(specimen));
            let witness = self.witness(&catches, smallest.map(Arc::as_ref), &exposes, memory)?;
            self.mutant_named(&name, catches, witness.as_ref(), memory)
        };
        mistakes.into_iter().map(mutant_of).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_is_cut_off_well_short_of_a_great_distance() {
        let limits = [0, 1, 5, 10, 11, 14, 196, 266, 267, 666_000, u64::MAX].map(cut_off);
        let expected = [0, 4, 9, 8, 10, 140, 190, 200, 490_000, 13 * 10_u64.pow(18)].map(Some);
        assert_eq!((limits[0], &limits[1..]), (None, &expected[..]));
    }
}
