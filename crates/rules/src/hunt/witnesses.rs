//! Looking for a small case that exposes each mistake, which is then its *witness*.
//!
//! Cases are built at growing sizes, and a short climb is made from each, since the mistakes that are
//! hard to expose need a long path. Every case on the way is tried on the mistakes that are left.

use std::collections::HashSet;
use std::sync::Arc;

use fewest_fields::Scale;
use fewest_task::OracleError;

use super::Hunt;
use super::aim::Aim;
use super::climb::{Allowance, Climb};
use super::lineage::Root;
use super::specimen::{Specimen, fingerprint};
use crate::failure::Failure;
use crate::metered::{MILLISECOND, Ticks};
use crate::mistakes::{Effect, Mistake};

pub(super) const QUARRY: &str = "cases that expose mistakes";
const JOBS_PER_ROUND: usize = 4;
/// The budget is cut into about this many rounds.
const ROUNDS: u64 = 24;
/// How far above their least the sizes are in the first rounds, and then in turn in the later ones.
const FIRST_REACHES: [u64; 3] = [2, 3, 5];
const LATER_SCALES: [Scale; 8] = [
    Scale::Small(3),
    Scale::Small(6),
    Scale::Small(8),
    Scale::Small(12),
    Scale::Small(4),
    Scale::Small(6),
    Scale::Small(20),
    Scale::Mixed,
];
/// How many steps a climb goes without gain in the first rounds, and then in turn in the later ones.
const FIRST_PATIENCE: u64 = 4;
const LATER_PATIENCES: [u64; 3] = [20, 40, 80];
/// The aims of the climbs. The last is left out where every case must have a solution.
const AIMS: [Aim; 5] = [Aim::Deepest, Aim::Deepest, Aim::Deepest, Aim::Busiest, Aim::Unsolvable];
/// The streams of the cases that are built here begin at this number, well past those of the seeds.
const FIRST_STREAM: u64 = 1 << 16;
const MAX_WALKS_PER_JOB: u64 = 256;
/// A case may take this long to solve at first. That grows while too few can be solved.
const FIRST_CASE_TICKS: Ticks = MILLISECOND / 2;
/// A mistake may take this many times as long as the right search.
const SLOWDOWN: u64 = 30;
/// The search ends after this share of the budget has brought no witness, or this many rounds no new case.
const IDLE_SHARE: u64 = 2;
const MAX_BARREN_ROUNDS: u32 = 3;
/// A witness with more values than this is too large for a person to read.
pub(crate) const MAX_READABLE_WEIGHT: u64 = 2000;
/// The most cases that are kept for other uses.
const MAX_POOL: usize = 4000;

/// What a search for witnesses has found.
pub(crate) struct Witnesses {
    /// For each mistake, the smallest case that was found to expose it.
    pub cases: Vec<Option<Arc<Specimen>>>,
    /// How many different cases were tried.
    pub tried: u64,
    /// The cases that climbs began and ended on. They are small, and of every kind.
    pub pool: Vec<Arc<Specimen>>,
}

/// The part of one job in that search.
struct Job<'j> {
    hunt: &'j Hunt<'j>,
    mistakes: &'j [&'j Mistake],
    /// The positions of those that have no readable witness yet.
    open: Vec<usize>,
    /// For each mistake, the smallest witness that earlier rounds have found.
    known: &'j [Option<Arc<Specimen>>],
    earlier: &'j HashSet<u64>,
    memory: u64,
    outcome: Outcome,
}

#[derive(Default)]
struct Outcome {
    found: Vec<(usize, Arc<Specimen>)>,
    seen: HashSet<u64>,
    pool: Vec<Arc<Specimen>>,
}

impl Job<'_> {
    /// Tries a new case on the mistakes that are left, until `ticks` pass `stop_at`.
    fn try_case(
        &mut self,
        specimen: &Arc<Specimen>,
        stop_at: Ticks,
        ticks: &mut Ticks,
    ) -> Result<(), Failure> {
        let mark = fingerprint(&specimen.case);
        if self.earlier.contains(&mark) || !self.outcome.seen.insert(mark) {
            return Ok(());
        }
        // A mistake that has a large witness is tried only on cases of at most half that size.
        let weight = specimen.case.weight();
        let would_be_better = |&&open: &&usize| {
            self.known[open].as_ref().is_none_or(|known| 2 * weight <= known.case.weight())
        };
        let (exposed, unfinished) = self.hunt.exposed_by(
            specimen,
            self.open.iter().filter(would_be_better).map(|&open| (open, self.mistakes[open])),
            stop_at,
            self.memory,
            ticks,
        )?;
        // One that could not be finished would take the rest of this job from the others.
        self.open.retain(|open| !exposed.contains(open) && !unfinished.contains(open));
        self.outcome.found.extend(exposed.into_iter().map(|position| (position, specimen.clone())));
        Ok(())
    }

    /// Builds cases and climbs from them, until the allowance is used up.
    fn walk(
        &mut self,
        number: u64,
        scale: Scale,
        case_ticks: Ticks,
        allowance: Allowance,
        ticks: &mut Ticks,
    ) -> Result<(), Failure> {
        let (hunt, memory) = (self.hunt, self.memory);
        let random = &mut hunt.random("witnesses", number);
        // One case is always tried on every mistake, if that takes no more than a few allowances.
        let stop_at = 4 * allowance.ticks;
        for walk in 0..MAX_WALKS_PER_JOB {
            if *ticks >= allowance.ticks {
                break;
            }
            let root = Root::Built(scale, FIRST_STREAM + number * MAX_WALKS_PER_JOB + walk);
            let Some(start) = hunt
                .found(root, case_ticks, memory, ticks)?
                .filter(|start| start.distance.is_some())
            else {
                continue;
            };
            let start = Arc::new(start);
            if start.is_usable {
                self.try_case(&start, stop_at, ticks)?;
                self.outcome.pool.push(start.clone());
            }
            let usable_aims = AIMS.len() - usize::from(hunt.picker.unsolvable_share == 0.0);
            let aim = AIMS[random.index(usable_aims)];
            let left = Allowance {
                ticks: (allowance.ticks / 4).min(allowance.ticks.saturating_sub(*ticks)),
                ..allowance
            };
            let mut climb = Climb::new(hunt, aim, start, 1);
            // Every case that the climb goes on from is tried, and half of the others.
            let mut passed_over = 0;
            climb.advance_visiting(
                hunt,
                left,
                (random, memory, ticks),
                &mut |specimen, is_taken, ticks| {
                    passed_over += usize::from(!is_taken);
                    if is_taken || passed_over % 2 == 0 {
                        self.try_case(specimen, stop_at, ticks)
                    } else {
                        Ok(())
                    }
                },
            )?;
            self.outcome.pool.extend(climb.kept);
        }
        Ok(())
    }
}

impl Hunt<'_> {
    /// The numbers of those of `mistakes` that a case exposes, and of those that could not be finished.
    /// It tries no more once `ticks` pass `stop_at`.
    pub(super) fn exposed_by<'m>(
        &self,
        specimen: &Specimen,
        mistakes: impl Iterator<Item = (usize, &'m Mistake)>,
        stop_at: Ticks,
        memory: u64,
        ticks: &mut Ticks,
    ) -> Result<(Vec<usize>, Vec<usize>), Failure> {
        let in_case = |failure: Failure| failure.in_drawn(specimen.case.clone());
        let mut trial = specimen.trial(self.picker.engine, memory).map_err(in_case)?;
        let max_ticks = (SLOWDOWN * specimen.ticks).min(self.picker.case_ticks());
        let (mut exposed, mut unfinished) = (Vec::new(), Vec::new());
        for (number, mistake) in mistakes {
            if *ticks > stop_at {
                break;
            }
            match trial.effect(mistake, max_ticks).map_err(in_case)? {
                Effect::Harmless => {}
                Effect::Unknown => unfinished.push(number),
                // This is shown once for each mistake, and would leave a small budget nothing for the others.
                Effect::NeverEnds => {
                    exposed.push(number);
                    trial.take_ticks();
                }
                _ => exposed.push(number),
            }
            *ticks += trial.take_ticks();
        }
        Ok((exposed, unfinished))
    }

    /// Looks for a witness of each mistake: among `inherited`, among small cases, and then among `large` ones.
    pub fn witnesses(
        &self,
        mistakes: &[&Mistake],
        inherited: &[Root],
        large: &[Arc<Specimen>],
        budget: Ticks,
    ) -> Result<Witnesses, OracleError> {
        let mut witnesses =
            Witnesses { cases: vec![None; mistakes.len()], tried: 0, pool: Vec::new() };
        let mut seen = HashSet::new();
        let round_ticks = budget / ROUNDS;
        let mut spent = self.witness_round(
            mistakes,
            &mut witnesses,
            &mut seen,
            usize::from(!inherited.is_empty()),
            |job, _, ticks| {
                for root in inherited {
                    let adopted =
                        self.found(root.clone(), self.picker.case_ticks(), job.memory, ticks)?;
                    if let Some(adopted) = adopted.filter(|adopted| adopted.is_usable) {
                        job.try_case(&Arc::new(adopted), budget / 3, ticks)?;
                    }
                    if *ticks > budget / 3 {
                        break;
                    }
                }
                Ok(())
            },
        )?;

        let (mut case_ticks, mut spent_at_last_find, mut barren_rounds) = (FIRST_CASE_TICKS, 0, 0);
        for round in 0..4 * ROUNDS as usize {
            let (tried, lacking) = (seen.len(), witnesses.lacking());
            let patience = if round < FIRST_REACHES.len() {
                FIRST_PATIENCE
            } else {
                LATER_PATIENCES[round % LATER_PATIENCES.len()]
            };
            let allowance = Allowance { ticks: round_ticks / JOBS_PER_ROUND as u64 + 1, patience };
            // Most mistakes that never end show it on the first case, and one job is enough to see that.
            let jobs = if round == 0 { 1 } else { JOBS_PER_ROUND };
            spent += self.witness_round(
                mistakes,
                &mut witnesses,
                &mut seen,
                jobs,
                |job, position, ticks| {
                    let number = round * JOBS_PER_ROUND + position;
                    let scale = FIRST_REACHES
                        .get(round)
                        .map_or(LATER_SCALES[number % LATER_SCALES.len()], |&reach| {
                            Scale::Small(reach)
                        });
                    job.walk(number as u64, scale, case_ticks, allowance, ticks)
                },
            )?;
            let can_grow = case_ticks < self.picker.case_ticks();
            if seen.len() < tried + jobs {
                case_ticks = (8 * case_ticks).min(self.picker.case_ticks());
            }
            barren_rounds = if seen.len() == tried && !can_grow { barren_rounds + 1 } else { 0 };
            if witnesses.lacking() < lacking {
                spent_at_last_find = spent;
            }
            let is_done = witnesses.open().is_empty() && round >= 2 * FIRST_REACHES.len();
            let is_idle = spent - spent_at_last_find > budget / IDLE_SHARE;
            if is_done || is_idle || spent > budget || barren_rounds == MAX_BARREN_ROUNDS {
                break;
            }
        }

        self.witness_round(
            mistakes,
            &mut witnesses,
            &mut seen,
            large.len(),
            |job, position, ticks| {
                job.try_case(&large[position], budget / 4 / large.len() as u64, ticks)
            },
        )?;
        witnesses.tried = seen.len() as u64;
        Ok(witnesses)
    }

    /// Does some jobs side by side, gathers what they find, and gives their ticks.
    fn witness_round(
        &self,
        mistakes: &[&Mistake],
        witnesses: &mut Witnesses,
        seen: &mut HashSet<u64>,
        jobs: usize,
        work: impl Fn(&mut Job<'_>, usize, &mut Ticks) -> Result<(), Failure> + Sync,
    ) -> Result<Ticks, OracleError> {
        let open = witnesses.open();
        let (outcomes, ticks) = self.round(QUARRY, jobs, |position, memory, ticks| {
            // Each job begins with another mistake, in case it cannot afford them all.
            let mut open = open.clone();
            let first = open.len() * position / jobs;
            open.rotate_left(first);
            let mut job = Job {
                hunt: self,
                mistakes,
                open,
                known: &witnesses.cases,
                earlier: seen,
                memory,
                outcome: Outcome::default(),
            };
            work(&mut job, position, ticks)?;
            Ok(job.outcome)
        })?;
        for outcome in outcomes {
            for (position, specimen) in outcome.found {
                let known = &mut witnesses.cases[position];
                if known.as_ref().is_none_or(|known| specimen.case.weight() < known.case.weight()) {
                    *known = Some(specimen);
                }
            }
            seen.extend(outcome.seen);
            witnesses
                .pool
                .extend(outcome.pool.into_iter().take(MAX_POOL / ROUNDS as usize / JOBS_PER_ROUND));
        }
        Ok(ticks)
    }
}

impl Witnesses {
    /// The positions of the mistakes that have no witness that is small enough to read.
    fn open(&self) -> Vec<usize> {
        let is_open = |&position: &usize| {
            let known = self.cases[position].as_ref();
            known.is_none_or(|known| known.case.weight() > MAX_READABLE_WEIGHT)
        };
        (0..self.cases.len()).filter(is_open).collect()
    }

    /// How many mistakes have no witness at all, and how many have no readable one. The pair gets
    /// less whenever a mistake gets its first witness, or its first readable one.
    fn lacking(&self) -> (usize, usize) {
        (self.cases.iter().filter(|known| known.is_none()).count(), self.open().len())
    }
}
