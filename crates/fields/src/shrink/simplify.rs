//! Moving single values towards zero, alone and together.

use std::collections::BTreeMap;

use super::leaves::{Leaf, change_leaves, leaves_of};
use super::{Shrinker, Step};

/// Every number up to this far from zero is tried, since a failure need not last all the way there.
const TINY: i64 = 3;

impl Shrinker<'_> {
    pub(super) fn simplify_values(&mut self, case: usize) -> Step<()> {
        let sizes = self.size_leaves(case);
        let is_free = |position: usize| !sizes.contains(&position);
        while self.change(case, |position, leaf| {
            if is_free(position) && leaf.is_number { leaf.rank / 2 } else { leaf.rank }
        })? {}
        self.rank_numbers(case, &sizes)?;
        let count = self.leaves(case).len();
        self.in_chunks(
            |_| count,
            |shrinker, chunk| {
                // Trying the same chunk again would change nothing, so success counts as moving on.
                shrinker
                    .change(case, |position, leaf| {
                        if chunk.contains(&position) && is_free(position) { 0 } else { leaf.rank }
                    })
                    .map(|_| false)
            },
        )?;

        let mut counts: BTreeMap<Leaf, usize> = BTreeMap::new();
        for leaf in self.leaves(case) {
            *counts.entry(leaf).or_default() += 1;
        }
        for (repeated, _) in counts.into_iter().filter(|(_, count)| *count > 1) {
            let leaves = self.leaves(case);
            let equal: Vec<_> = (0..leaves.len())
                .filter(|&position| leaves[position] == repeated && is_free(position))
                .collect();
            self.lower(case, &equal, repeated.rank)?;
        }
        for position in 0..count {
            if let Some(leaf) = self.leaves(case).get(position) {
                self.lower(case, &[position], leaf.rank)?;
            }
        }
        Ok(())
    }

    fn leaves(&self, case: usize) -> Vec<Leaf> {
        leaves_of(self.format, &self.cases[case])
    }

    /// The positions among the leaves of the fields that are sizes. Changing all values at once
    /// must leave those alone.
    fn size_leaves(&self, case: usize) -> Vec<usize> {
        let values = &self.cases[case];
        let sizes = (0..values.len()).filter(|&field| {
            self.format.names.uses[field].is_size && self.format.fields[field].ty.range().is_some()
        });
        sizes.map(|field| leaves_of(self.format, &values[..field].to_vec()).len()).collect()
    }

    fn change(&mut self, case: usize, change: impl FnMut(usize, Leaf) -> i64) -> Step {
        let format = self.format;
        self.offer_edited(case, |values| change_leaves(format, values, change))
    }

    /// Replaces the numbers by 1, 2, 3 and so on, keeping their signs and their order.
    fn rank_numbers(&mut self, case: usize, sizes: &[usize]) -> Step {
        let is_ranked = |position: usize, leaf: &Leaf| leaf.is_number && !sizes.contains(&position);
        let leaves = self
            .leaves(case)
            .into_iter()
            .enumerate()
            .filter(|(position, leaf)| is_ranked(*position, leaf));
        let mut magnitudes: Vec<u64> =
            leaves.map(|(_, leaf)| leaf.rank.unsigned_abs()).chain([0]).collect();
        magnitudes.sort_unstable();
        magnitudes.dedup();
        self.change(case, |position, leaf| {
            let rank =
                magnitudes.partition_point(|&magnitude| magnitude < leaf.rank.unsigned_abs());
            if is_ranked(position, &leaf) { leaf.rank.signum() * rank as i64 } else { leaf.rank }
        })
    }

    /// Lowers the leaves at `positions`, which are in order and all have this `rank`, together.
    fn lower(&mut self, case: usize, positions: &[usize], rank: i64) -> Step<()> {
        let mut set_to = |new: i64| {
            self.change(case, |position, leaf| {
                if positions.binary_search(&position).is_ok() { new } else { leaf.rank }
            })
        };
        let tiny = (0..=TINY).flat_map(|number| [number, -number]).skip(1);
        for number in tiny.take_while(|&number| number != rank) {
            if set_to(number)? {
                return Ok(());
            }
        }
        if rank.unsigned_abs() <= TINY as u64 {
            return Ok(());
        }
        let mut failing =
            if rank < 0 && set_to(rank.saturating_neg())? { rank.saturating_neg() } else { rank };
        let mut passing = TINY * failing.signum();
        while failing.abs_diff(passing) > 1 {
            let middle = failing.midpoint(passing);
            if set_to(middle)? { failing = middle } else { passing = middle }
        }
        Ok(())
    }
}
