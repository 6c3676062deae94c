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

/// How many cases are built in a round, how many valid ones are enough, and the most rounds.
const SEEDS_PER_ROUND: usize = 8;
const ENOUGH_SEEDS: usize = 300;
const MAX_SEED_ROUNDS: usize = 1000;
/// The building ends after this many rounds in a row have brought no new case.
const MAX_BARREN_ROUNDS: usize = 60;
/// The largest cases of this many rounds get the pure shapes in turn, since few more may be afforded.
const PURE_ROUNDS: usize = 2;
/// One of them may take this share of the budget for them all.
const SEED_SHARE: u64 = 6;
/// The climbs in each round of a tournament, and the round from which both are copies of the best.
const CLIMBS: [usize; 7] = [20, 10, 4, 2, 2, 2, 2];
const FIRST_COPIED_ROUND: usize = 4;
/// The patience of the first round, which doubles with each of the next three.
const PATIENCE: u64 = 250;
/// But for the best two, a climb is left out if it could not afford this many steps.
const FEWEST_STEPS: u64 = 6;
/// No more tournaments are held after this many in a row have found no greater answer.
const MAX_IDLE_TOURNAMENTS: u32 = 3;
/// This many of the best seeds always get a climb.
const LEADERS: usize = 4;
/// Seeds are of one kind only if the slower takes less than about 2 to this power times as long.
const COST_CLASS_BITS: u32 = 3;

impl Hunt<'_> {
    /// Cases of many shapes for climbs to begin from, most of them as large as can be solved.
    pub fn seeds(
        &self,
        inherited: &[Root],
        budget: Ticks,
    ) -> Result<Vec<Arc<Specimen>>, OracleError> {
        let max_ticks = (budget / SEED_SHARE).min(self.picker.case_ticks());
        let (mut seeds, mut seen) = (Vec::new(), HashSet::new());
        let (mut spent, mut halvings, mut last_fruitful) = (0, 0, 0);
        for round in 0..MAX_SEED_ROUNDS {
            let scale_of = |job: usize| match job {
                0 => [Scale::Small(4), Scale::Small(12), Scale::Mixed][round % 3],
                1 => Scale::Halved(halvings + 1 + round as u32 % 2),
                _ if round < PURE_ROUNDS => {
                    Scale::Pure(halvings, round * (SEEDS_PER_ROUND - 2) + job - 2)
                }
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
            let known = seeds.len();
            seeds.extend(found.into_iter().flatten().filter(is_new).map(Arc::new));
            last_fruitful = if seeds.len() > known { round } else { last_fruitful };
            spent += ticks;
            if spent > budget
                || seeds.len() >= ENOUGH_SEEDS
                || round > last_fruitful + MAX_BARREN_ROUNDS
            {
                break;
            }
        }
        Ok(seeds)
    }

    /// Up to `room` of the best cases for `aim` that the group can use, the best first. Where the
    /// climbs soon come to a stand, others are begun from other seeds.
    pub fn best_for(
        &self,
        aim: Aim,
        seeds: &[Arc<Specimen>],
        room: usize,
        budget: Ticks,
    ) -> Result<Vec<Arc<Specimen>>, OracleError> {
        let (spent_before, mut seeds) = (self.spent(), seeds.to_vec());
        let (mut best, mut idle) = (Vec::new(), 0);
        for number in 0.. {
            let left = budget.saturating_sub(self.spent() - spent_before);
            if number > 0
                && (left < budget / 3 || idle == MAX_IDLE_TOURNAMENTS || aim != Aim::Deepest)
            {
                break;
            }
            let top =
                |cases: &[Arc<Specimen>]| cases.first().map(|first| aim.score(first, self.picker));
            let entrants = self.entrants(aim, &seeds);
            let winners = self.tournament(aim, &entrants, room, left, number)?;
            idle = if top(&winners) > top(&best) { 0 } else { idle + 1 };
            best = self.ranked(aim, best.iter().chain(&winners).chain(&seeds), room);
            seeds.retain(|seed| entrants.iter().all(|entrant| !Arc::ptr_eq(entrant, seed)));
        }
        Ok(best)
    }

    /// The best cases of the tournament with this number.
    fn tournament(
        &self,
        aim: Aim,
        entrants: &[Arc<Specimen>],
        room: usize,
        budget: Ticks,
        number: u32,
    ) -> Result<Vec<Arc<Specimen>>, OracleError> {
        let mut climbs: Vec<_> =
            entrants.iter().map(|seed| Climb::new(self, aim, seed.clone(), room)).collect();
        let mut best = Vec::new();
        let mut spent = 0;
        for (round, most) in CLIMBS.into_iter().enumerate() {
            let share = budget.saturating_sub(spent) / (CLIMBS.len() - round) as u64;
            if share == 0 || climbs.is_empty() {
                break;
            }
            let mut place = 0;
            climbs.retain(|climb| {
                place += 1;
                place <= 2 || FEWEST_STEPS * climb.best.ticks <= share / most as u64
            });
            // An even number keeps two cores busy.
            climbs.truncate(most.min(climbs.len() / 2 * 2).max(1));
            if round >= FIRST_COPIED_ROUND || climbs.len() == 1 {
                climbs = vec![climbs[0].clone(); 2];
            }
            let patience = (PATIENCE as f64 * self.picker.engine.problem.effort).ceil() as u64;
            let allowance = Allowance {
                ticks: share / climbs.len() as u64,
                patience: patience << round.min(3),
            };
            let stream = format!("{} {number} round {round}", aim.quarry());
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
            best = self.ranked(
                aim,
                best.iter().chain(climbs.iter().flat_map(|climb| &climb.kept)),
                room,
            );
            climbs.sort_by_key(|climb| Reverse(climb.score(self)));
        }
        Ok(best)
    }

    /// The best seed of each kind, then the second of each, and so on. One that is quick to solve gets
    /// more steps, and one that misses the aim may do so only by where its ends are, so either may win.
    fn entrants(&self, aim: Aim, seeds: &[Arc<Specimen>]) -> Vec<Arc<Specimen>> {
        let mut ranked: Vec<_> =
            seeds.iter().map(|seed| (aim.score(seed, self.picker), seed)).collect();
        ranked.retain(|(score, _)| score.tier > Tier::Useless);
        ranked.sort_by_key(|&(score, _)| Reverse(score));
        let (mut kinds, mut with_turns) = (Vec::new(), Vec::new());
        for (place, (score, seed)) in ranked.into_iter().enumerate() {
            let shape = seed.shape.filter(|_| score.tier == Tier::Wanted);
            let kind = (score.tier, shape, seed.ticks.ilog2() / COST_CLASS_BITS);
            let earlier = kinds.iter().filter(|&&other| other == kind).count();
            kinds.push(kind);
            // The best few go first whatever their kind, and a few of those that miss the aim soon after.
            let missing = kinds.iter().filter(|(tier, ..)| *tier != Tier::Wanted).count();
            let goes_first =
                place < LEADERS || (earlier == 0 && (1..=LEADERS / 2).contains(&missing));
            with_turns.push((if goes_first { 0 } else { 1 + earlier }, seed));
        }
        with_turns.sort_by_key(|&(turn, _)| turn);
        with_turns.into_iter().take(CLIMBS[0]).map(|(_, seed)| seed.clone()).collect()
    }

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
