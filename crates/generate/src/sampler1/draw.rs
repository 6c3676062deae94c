//! Choosing the cases of each file of a group.

use std::collections::BTreeMap;

use fewest_problem::{Pick, Problem};
use fewest_puzzle::Case;

use crate::error::GenerateError;
use crate::sampler1::plan::GroupPlan;
use crate::sampler1::population::{Population, Spread};
use crate::sampler1::quota::{share_front_first, share_turns};
use crate::sampler1::refusal;
use crate::sampler1::stratum::Stratum;
use crate::sampler1::stream::Stream;

/// The attempts at a file that keep to its quotas. Later ones take any stratum, so long as the file
/// is new: at first one of the first two, and after as many attempts again, of one more.
const STRICT_ATTEMPTS: usize = 24;
/// From this many cases on, at least one is answered as unreachable if the group has any such.
const CASES_FOR_ONE_UNANSWERED: usize = 3;

/// How many cases to draw from one stratum.
#[derive(Clone, Copy)]
struct Quota {
    stratum: Stratum,
    count: usize,
}

/// Draws the files of one group.
pub(super) struct FileDrawer<'a> {
    problem: &'a Problem,
    population: &'a Population<'a>,
    plan: &'a GroupPlan,
    /// Where each file holds one case, the stratum of each file that is not fixed.
    single_case_strata: Vec<Stratum>,
}

impl<'a> FileDrawer<'a> {
    pub fn new(problem: &'a Problem, population: &'a Population<'a>, plan: &'a GroupPlan) -> Self {
        let mut drawer = Self { problem, population, plan, single_case_strata: Vec::new() };
        if plan.cases_per_file == 1 {
            // Such files share out the strata among them as the cases of one larger file would.
            let quotas = drawer.quotas(0, plan.files - plan.fixed.len());
            drawer.single_case_strata = in_turns(quotas);
        }
        drawer
    }

    /// Draws the cases of file `index`. `attempt` counts the earlier draws of this file, each of
    /// which repeated another file.
    pub fn draw_file(
        &self,
        index: usize,
        attempt: usize,
        stream: &mut Stream,
    ) -> Result<Vec<Case>, GenerateError> {
        let plan = self.plan;
        // Fixed cases are dealt round the files like cards.
        let mut cases: Vec<Case> =
            plan.fixed.iter().skip(index).step_by(plan.files).cloned().collect();
        let missing = if plan.holds_only_fixed { 0 } else { plan.cases_per_file - cases.len() };
        let spread = if plan.group.pick == Pick::Uniform { Spread::Uniform } else { Spread::Rough };
        for Quota { stratum, count } in self.file_quotas(index, missing, attempt, stream) {
            if count == 0 {
                continue;
            }
            let drawn = self.population.draw(stratum, count, spread, stream)?;
            if drawn.len() < count {
                return Err(refusal::no_case(self.problem, plan, stratum));
            }
            cases.extend(drawn);
        }
        stream.shuffle(&mut cases);
        Ok(cases)
    }

    /// The quotas for the `count` cases of file `index` that are not fixed.
    fn file_quotas(
        &self,
        index: usize,
        count: usize,
        attempt: usize,
        stream: &mut Stream,
    ) -> Vec<Quota> {
        let plan = self.plan;
        if count == 0 {
            return Vec::new();
        }
        if attempt >= STRICT_ATTEMPTS {
            return self.relaxed_quotas(count, attempt, stream);
        }
        let quotas = if plan.cases_per_file == 1 {
            vec![Quota { stratum: self.single_case_strata[index - plan.fixed.len()], count: 1 }]
        } else {
            self.quotas(index * plan.cases_per_file, count)
        };
        if plan.group.pick == Pick::Uniform && !self.population.is_walked() {
            self.weight_by_frequency(quotas, stream)
        } else {
            quotas
        }
    }

    /// A random stratum for each of `count` cases. The choice starts at the front of the group's
    /// order and widens slowly, so that a group of the deepest cases stays as deep as it can.
    fn relaxed_quotas(&self, count: usize, attempt: usize, stream: &mut Stream) -> Vec<Quota> {
        let strata = self.plan.strata();
        let choices = strata.len().min(1 + attempt / STRICT_ATTEMPTS);
        (0..count).map(|_| Quota { stratum: strata[stream.index(choices)], count: 1 }).collect()
    }

    /// Shares `count` cases among the strata, when `earlier` cases of the group come before them.
    fn quotas(&self, earlier: usize, count: usize) -> Vec<Quota> {
        let plan = self.plan;
        let earlier_unanswered = self.unanswered_among(earlier);
        let mut unanswered = count.min(self.unanswered_among(earlier + count) - earlier_unanswered);
        if plan.cases_per_file == 1 {
            // Files of one case cannot repeat a case, so the share gives way to what there is.
            let room = |strata| self.population.total_capacity(strata).min(count as u64) as usize;
            unanswered = unanswered.max(count - room(&plan.answered)).min(room(&plan.unanswered));
        }
        let answered = count - unanswered;

        let answered_capacities = self.capacities(&plan.answered);
        let mut shares = if plan.group.pick == Pick::Deepest {
            share_front_first(&answered_capacities, answered)
        } else {
            share_turns(&answered_capacities, earlier - earlier_unanswered, answered)
        };
        let unanswered_capacities = self.capacities(&plan.unanswered);
        shares.extend(share_turns(&unanswered_capacities, earlier_unanswered, unanswered));
        let strata = plan.strata().into_iter();
        strata.zip(shares).map(|(stratum, count)| Quota { stratum, count }).collect()
    }

    fn capacities(&self, strata: &[Stratum]) -> Vec<u64> {
        strata.iter().map(|&stratum| self.population.capacity(stratum)).collect()
    }

    /// How many of the group's first `cases` cases should be answered as unreachable.
    fn unanswered_among(&self, cases: usize) -> usize {
        let share = (cases as f64 * self.plan.unanswered_share).round() as usize;
        let needs_one = !self.plan.unanswered.is_empty() && cases >= CASES_FOR_ONE_UNANSWERED;
        if needs_one { share.max(1) } else { share }
    }

    /// Deals the answered cases out again, with each depth as likely as its share of the boards.
    /// The new quotas come in the order of their strata.
    fn weight_by_frequency(&self, quotas: Vec<Quota>, stream: &mut Stream) -> Vec<Quota> {
        let answered = &self.plan.answered;
        let mut total_boards = 0;
        let mut running_totals = Vec::with_capacity(answered.len());
        for stratum in answered {
            total_boards += stratum.depth().map_or(0, |depth| self.population.frequency(depth));
            running_totals.push(total_boards);
        }
        // Without a table, depths that random cases do not reach cannot be weighed.
        if total_boards == 0 {
            return quotas;
        }
        let mut counts = BTreeMap::new();
        for quota in quotas {
            if self.plan.unanswered.contains(&quota.stratum) {
                counts.insert(quota.stratum, quota.count);
                continue;
            }
            for _ in 0..quota.count {
                let board = stream.below(total_boards);
                let stratum = answered[running_totals.partition_point(|&total| total <= board)];
                *counts.entry(stratum).or_default() += 1;
            }
        }
        counts.into_iter().map(|(stratum, count)| Quota { stratum, count }).collect()
    }
}

/// Lists each stratum as often as its quota says, going round them in order.
fn in_turns(mut quotas: Vec<Quota>) -> Vec<Stratum> {
    let mut turns = Vec::new();
    for round in 0.. {
        quotas.retain(|quota| quota.count > round);
        if quotas.is_empty() {
            break;
        }
        turns.extend(quotas.iter().map(|quota| quota.stratum));
    }
    turns
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strata_take_turns_until_their_quotas_are_spent() {
        let quotas = [(5, 3), (0, 1), (4, 0), (1, 2)]
            .map(|(depth, count)| Quota { stratum: Stratum::Depth(depth), count });
        assert_eq!(in_turns(quotas.to_vec()), [5, 0, 1, 5, 1, 5].map(Stratum::Depth));
    }
}
