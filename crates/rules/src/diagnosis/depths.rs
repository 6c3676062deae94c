//! Telling a mistake by which cases are wrong, whatever was printed for them.

use std::collections::BTreeSet;

use fewest_files::grouped;

use super::{DIAGNOSIS_TICKS, Diagnosis};

/// The distances of the cases that were answered rightly and wrongly. `None` is no solution.
#[derive(Default)]
struct Depths {
    right: BTreeSet<Option<u64>>,
    wrong: BTreeSet<Option<u64>>,
}

impl Depths {
    /// What the wrong cases have in common, if no right one has it too.
    fn pattern(&self) -> Option<String> {
        let (&shallowest, &deepest) = self.wrong.first().zip(self.wrong.last())?;
        let deepest_right = self.right.last().copied().flatten();
        let rest = match (shallowest, deepest) {
            _ if !self.right.is_disjoint(&self.wrong) => return None,
            (None, None) => "you are wrong exactly where there is no solution".to_owned(),
            (Some(0), Some(0)) => "you are wrong exactly where the answer needs no move, as a search that never tests the start would be".to_owned(),
            (None, _) => return None,
            _ if shallowest < deepest_right => return None,
            (Some(shallowest), _) if shallowest > i32::MAX as u64 && deepest_right <= Some(i32::MAX as u64) => {
                "you are wrong exactly where the total does not fit in 32 bits".to_owned()
            }
            _ => format!(
                "you are right up to a distance of {} and wrong beyond it, as a search that is cut off would be",
                grouped(deepest_right.unwrap_or(0))
            ),
        };
        Some(rest)
    }
}

impl Diagnosis<'_> {
    pub(super) fn by_depths(&mut self) -> Option<String> {
        let (mut depths, mut ticks) = (Depths::default(), 0);
        for test in self.tests {
            let verdicts = self.engine.alone(|memory| test.verdicts(memory, &mut ticks));
            for (distance, is_wrong) in verdicts.ok().flatten()? {
                if is_wrong { &mut depths.wrong } else { &mut depths.right }.insert(distance);
            }
            depths.pattern().filter(|_| ticks < DIAGNOSIS_TICKS)?;
        }
        // To be right on no more than the trivial cases is no sign of a search.
        let has_searched = depths.right.last().copied().flatten() > Some(1);
        depths.pattern().filter(|_| has_searched).map(|rest| format!("Of all these cases, {rest}."))
    }
}
