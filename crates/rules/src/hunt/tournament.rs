//! Sharing a budget among climbs: many begin, and the better half goes on each time.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use fewest_fields::Scale;
use fewest_task::OracleError;

use super::Hunt;
use super::aim::{Aim, Tier};
use super::climb::{Allowance, Climb};
use super::lineage::Root;
use super::specimen::{Finding, Specimen, fingerprint};
use crate::metered::Ticks;

/// How many cases are built in a round, and in how many rounds at most.
const SEEDS_PER_ROUND: usize = 8;
const MAX_SEED_ROUNDS: usize = 40;
/// One of them may take this share of the budget for them all.
const SEED_SHARE: u64 = 6;
/// The climbs in each round of a tournament. The last two are copied from the best each time.
const CLIMBS: [usize; 7] = [16, 8, 4, 2, 2, 2, 2];
/// The patience of the first round, which doubles with each of the next three.
const PATIENCE: u64 = 250;
/// There are fewer climbs where each could not afford this many steps.
const FEWEST_STEPS: u64 = 6;
/// At most this many climbs begin from one shape while others are left.
const MAX_OF_A_SHAPE: usize = 3;

impl Hunt<'_> {
    /// Cases of many shapes for climbs to begin from, most of them as large as can be solved.
    pub fn seeds(
        &self,
        inherited: &[Root],
        budget: Ticks,
    ) -> Result<Vec<Arc<Specimen>>, OracleError> {
        let max_ticks = (budget / SEED_SHARE).min(self.picker.case_ticks());
        let (mut seeds, mut seen) = (Vec::new(), HashSet::new());
        let (mut spent, mut halvings) = (0, 0);
        for round in 0..MAX_SEED_ROUNDS {
            let scale_of = |job: usize| match job {
                0 => [Scale::Small(4), Scale::Small(12), Scale::Mixed][round % 3],
                1 => Scale::Halved(halvings + 1 + round as u32 % 2),
                _ => Scale::Halved(halvings),
            };
            let first = round * SEEDS_PER_ROUND;
            let mut roots: Vec<_> = (0..SEEDS_PER_ROUND)
                .map(|job| Root::Built(scale_of(job), (first + job) as u64))
                .collect();
            roots.extend(inherited.iter().skip(2 * round).take(2).cloned());
            let (found, ticks) =
                self.round("cases to begin from", roots.len(), |job, memory, ticks| {
                    self.found(roots[job].clone(), max_ticks, memory, ticks)
                })?;
            let too_hard =
                found.iter().flatten().filter(|seed| matches!(seed.finding, Finding::TooHard));
            halvings += u32::from(2 * too_hard.count() >= SEEDS_PER_ROUND);
            let is_new =
                |seed: &Specimen| seed.distance.is_some() && seen.insert(fingerprint(&seed.case));
            seeds.extend(found.into_iter().flatten().filter(is_new).map(Arc::new));
            spent += ticks;
            if spent > budget {
                break;
            }
        }
        Ok(seeds)
    }

    /// Up to `room` of the best cases for `aim` that the group can use, the best first.
    pub fn tournament(
        &self,
        aim: Aim,
        seeds: &[Arc<Specimen>],
        room: usize,
        budget: Ticks,
    ) -> Result<Vec<Arc<Specimen>>, OracleError> {
        let mut climbs: Vec<_> = self
            .entrants(aim, seeds)
            .into_iter()
            .map(|seed| Climb::new(self, aim, seed, room))
            .collect();
        let Some(mut overall) = climbs.first().cloned() else { return Ok(Vec::new()) };
        seeds.iter().for_each(|seed| overall.keep(self, seed));
        let mut spent = 0;
        for (round, most) in CLIMBS.into_iter().enumerate() {
            let share = budget.saturating_sub(spent) / (CLIMBS.len() - round) as u64;
            if share == 0 || climbs[0].score(self).amount == u64::MAX {
                break;
            }
            let affordable = share / (FEWEST_STEPS * climbs[0].best.ticks).max(1);
            // An even number keeps two cores busy.
            let count = most.min(affordable.max(2) as usize / 2 * 2);
            if count == 2 && (round > 3 || climbs.len() < 2) {
                climbs = vec![climbs[0].clone(); 2];
            }
            climbs.truncate(count);
            let patience = (PATIENCE as f64 * self.picker.engine.problem.effort).ceil() as u64;
            let allowance = Allowance {
                ticks: share / climbs.len() as u64,
                patience: patience << round.min(3),
            };
            let stream = format!("{aim:?} round {round}");
            let (advanced, ticks) =
                self.round(aim.quarry(), climbs.len(), |job, memory, ticks| {
                    let mut climb = climbs[job].clone();
                    climb.advance(
                        self,
                        allowance,
                        &mut self.random(&stream, job as u64),
                        memory,
                        ticks,
                    )?;
                    Ok(climb)
                })?;
            (climbs, spent) = (advanced, spent + ticks);
            climbs.iter().flat_map(|climb| &climb.kept).for_each(|kept| overall.keep(self, kept));
            climbs.sort_by_key(|climb| Reverse(climb.score(self)));
        }
        Ok(overall.kept)
    }

    /// The seeds, the most promising first. A case that misses the aim only by where its ends are may
    /// become the best, so some of those come early, and so do some of every shape.
    fn entrants(&self, aim: Aim, seeds: &[Arc<Specimen>]) -> Vec<Arc<Specimen>> {
        let mut ranked: Vec<_> =
            seeds.iter().map(|seed| (aim.score(seed, self.picker), seed)).collect();
        ranked.retain(|(score, _)| score.tier > Tier::Useless);
        ranked.sort_by_key(|&(score, _)| Reverse(score));
        let mut kinds = Vec::new();
        ranked.sort_by_cached_key(|(score, seed)| {
            let kind = (score.tier == Tier::Wanted).then_some(seed.shape);
            kinds.push(kind);
            let earlier = kinds.iter().filter(|&&other| other == kind).count() - 1;
            earlier / MAX_OF_A_SHAPE
        });
        ranked.into_iter().take(CLIMBS[0]).map(|(_, seed)| seed.clone()).collect()
    }
}

impl Hunt<'_> {
    /// For each of the `wished` distances, the nearest case that one climb finds. It begins from
    /// `deepest` if an end of that can be moved, and otherwise from the nearest of the `seeds`.
    pub fn near_each(
        &self,
        wished: &[u64],
        deepest: &Arc<Specimen>,
        seeds: &[Arc<Specimen>],
        budget: Ticks,
    ) -> Result<Vec<Arc<Specimen>>, OracleError> {
        let (found, _) =
            self.round(Aim::Near(0).quarry(), wished.len(), |job, memory, ticks| {
                let aim = Aim::Near(wished[job]);
                let nearest = seeds.iter().max_by_key(|seed| aim.score(seed, self.picker));
                let start = nearest.filter(|_| !self.can_move_ends()).unwrap_or(deepest);
                let mut climb = Climb::new(self, aim, start.clone(), 1);
                let allowance =
                    Allowance { ticks: budget / wished.len() as u64, patience: PATIENCE };
                climb.advance(
                    self,
                    allowance,
                    &mut self.random("spread", job as u64),
                    memory,
                    ticks,
                )?;
                nearest.into_iter().for_each(|seed| climb.keep(self, seed));
                Ok(climb.kept)
            })?;
        Ok(found.concat())
    }
}
