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

/// Where a search is cut off if no distance is greater than `deepest`: at a round number of no more
/// than three quarters of that, since a hunt does not come to the same depth each time.
fn cut_off(deepest: u64) -> Option<u64> {
    if deepest <= SHALLOW {
        return deepest.checked_sub(1);
    }
    let most = deepest - deepest / 4;
    let power = 10_u64.pow(most.ilog10());
    [5, 2, 1].into_iter().map(|digit| power.saturating_mul(digit)).find(|&round| round <= most)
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
        // Each is wrong on the distances above a limit, or where there is no solution.
        let mut limits = Vec::new();
        if let Some(limit) = deepest.and_then(cut_off) {
            limits.push((format!("the search is cut off at {}", grouped(limit)), Some(limit)));
        }
        if puzzle.rules.costs() == Costs::Any {
            limits.push(("the total overflows 32 bits".to_owned(), Some(i32::MAX as u64)));
        }
        if puzzle.answers.unreachable.is_some() {
            limits.push(("a case with no solution is mishandled".to_owned(), None));
        }
        let mutant_of = |(name, limit): (String, Option<u64>)| {
            let is_wrong = |specimen: &Specimen| match limit {
                Some(_) => specimen.distance.flatten() > limit,
                None => specimen.distance == Some(None),
            };
            let catches = self.cases.gather(|specimen| Ok(Some(is_wrong(specimen))))?;
            let smallest = usable
                .clone()
                .filter(|specimen| is_wrong(specimen))
                .min_by_key(|specimen| specimen.case.weight());
            let exposes = |specimen: &Specimen, _: &mut Ticks| Ok(is_wrong(specimen));
            let witness = self.witness(&catches, smallest.map(Arc::as_ref), &exposes, memory)?;
            self.mutant_named(&name, catches, witness.as_ref(), memory)
        };
        limits.into_iter().map(mutant_of).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_is_cut_off_well_short_of_a_great_distance() {
        let limits = [0, 1, 5, 10, 11, 14, 196, 266, 267, 666_000, u64::MAX].map(cut_off);
        let expected = [0, 4, 9, 5, 10, 100, 200, 200, 200_000, 10_u64.pow(19)].map(Some);
        assert_eq!((limits[0], &limits[1..]), (None, &expected[..]));
    }
}
