//! The files of one group that are hunted for, and not only drawn.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use fewest_fields::Format;
use fewest_problem::{Group, Pick};
use fewest_task::OracleError;

use super::IsValid;
use super::filing::{Filing, Hunted, SPARE_CASES};
use crate::hunt::{Aim, Covering, Hunt, Root, Specimen};
use crate::metered::Ticks;
use crate::mistakes::Mistake;

/// The shares of a group's budget, in the order in which they are spent. What one leaves goes to the rest.
const SEEDS_SHARE: u64 = 14;
const BUSIEST_SHARE: u64 = 12;
const UNSOLVABLE_SHARE: u64 = 8;
const DEEPEST_SHARE: u64 = 38;
const SPREAD_SHARE: u64 = 6;
const WITNESS_SHARE: u64 = 20;
const COVER_SHARE: u64 = 2;
/// The answers between the least and the greatest, in sixteenths of the way.
const SPREAD: [u64; 4] = [8, 1, 12, 4];
/// Moving the end of a case costs about as much as solving it this many times.
const SEARCHES_PER_END: u64 = 3;
/// The most cases that are kept for an aim.
const MAX_KEPT_CASES: usize = 200;
/// A case with no more values than this is handed on to later groups.
const MAX_INHERITED_WEIGHT: u64 = 2000;
/// How many small cases with long paths get a file each, where a file holds one case.
const SMALL_DEEP_FILES: usize = 6;
/// How many files the greatest answers get, in a group that is not of those alone.
const DEEP_FILES: usize = 2;

/// What earlier groups have found that a later one may use.
#[derive(Default)]
pub(super) struct Inheritance {
    seeds: Vec<Root>,
    witnesses: Vec<Root>,
}

/// A budget that is spent share by share.
struct Purse<'p> {
    hunt: &'p Hunt<'p>,
    budget: Ticks,
    shares_left: u64,
}

impl Purse<'_> {
    fn take(&mut self, share: u64) -> Ticks {
        let ticks = self.budget.saturating_sub(self.hunt.spent()) / self.shares_left * share;
        self.shares_left -= share;
        // An earlier aim that has overspent must not leave a later one with nothing.
        ticks.max(self.budget / 200 * share)
    }
}

type Cases = Vec<Arc<Specimen>>;

pub(super) struct Hunter<'h> {
    pub hunt: &'h Hunt<'h>,
    pub group: &'h Group,
    pub is_valid: IsValid<'h>,
    pub mistakes: &'h [Mistake],
}

/// The cases that the climbs of a group have found for each aim, the best first.
struct Climbed {
    deepest: Cases,
    busiest: Cases,
    unsolvable: Cases,
    spread: Cases,
}

impl Hunter<'_> {
    pub fn run(&self, budget: Ticks, inheritance: &mut Inheritance) -> Result<Hunted, OracleError> {
        let hunt = self.hunt;
        let mut purse = Purse { hunt, budget, shares_left: 100 };
        let climbed = self.climb(&inheritance.seeds, &mut purse)?;
        let large: Cases = [&climbed.deepest, &climbed.unsolvable, &climbed.busiest]
            .iter()
            .filter_map(|best| best.first().cloned())
            .collect();

        // A group of the deepest cases alone cannot hold the small ones that expose mistakes.
        let known = if self.is_mixed() { self.mistakes } else { &[] };
        let reversed: Vec<_> = known
            .iter()
            .filter(|mistake| mistake.depends_on_order())
            .map(|mistake| mistake.in_opposite_order())
            .collect();
        let mistakes: Vec<&Mistake> = known.iter().chain(&reversed).collect();
        // What the climbs have left is of little use here, since most of it would go to harmless mistakes.
        let ticks = purse.take(WITNESS_SHARE).min(budget / 100 * WITNESS_SHARE);
        let witnesses = hunt.witnesses(&mistakes, &inheritance.witnesses, &large, ticks)?;
        let cover = hunt.cover(&mistakes, &witnesses, purse.take(COVER_SHARE))?;
        inheritance.seeds.splice(..0, self.roots_of(large.iter()));
        inheritance.witnesses.splice(..0, self.roots_of(cover.iter().map(|(witness, _)| witness)));

        let mut pool = witnesses.pool;
        let mut seen = HashSet::new();
        pool.retain(|specimen| seen.insert(specimen.case.clone()));
        self.files_of(&self.ranked_again(climbed, &pool), &pool, &cover, &mistakes)
    }

    /// Whether the group takes cases of every kind, and not only the deepest.
    fn is_mixed(&self) -> bool {
        self.group.pick != Pick::Deepest
    }

    fn deep_files(&self) -> usize {
        if self.is_mixed() { DEEP_FILES } else { self.group.files.unwrap_or(SMALL_DEEP_FILES) }
    }

    /// Climbs for each aim that the group has a use for. The best of each is a seed for the later ones.
    fn climb(&self, inherited: &[Root], purse: &mut Purse<'_>) -> Result<Climbed, OracleError> {
        let (hunt, picker) = (self.hunt, self.hunt.picker);
        let mut seeds = hunt.seeds(inherited, purse.take(SEEDS_SHARE))?;
        let mut climb = |aim, is_wanted: bool, files: usize, share| {
            let room = picker.format.max_cases().saturating_mul(files) + SPARE_CASES;
            let ticks = purse.take(share);
            let best = match is_wanted {
                true => hunt.best_for(aim, &seeds, room.min(MAX_KEPT_CASES), ticks)?,
                false => Vec::new(),
            };
            seeds.extend(best.first().cloned());
            Ok::<_, OracleError>(best)
        };
        let takes_solvable = picker.unsolvable_share < 1.0;
        let busiest = climb(Aim::Busiest, takes_solvable && self.is_mixed(), 1, BUSIEST_SHARE)?;
        let unsolvable =
            climb(Aim::Unsolvable, picker.unsolvable_share > 0.0, 1, UNSOLVABLE_SHARE)?;
        let deepest = climb(Aim::Deepest, takes_solvable, self.deep_files(), DEEPEST_SHARE)?;
        let greatest = deepest.first().filter(|_| self.is_mixed());
        let spread = self.spread(greatest, &seeds, purse.take(SPREAD_SHARE))?;
        Ok(Climbed { deepest, busiest, unsolvable, spread })
    }

    /// A climb for one aim may have passed the best of another, so each chooses again from all cases.
    fn ranked_again(&self, climbed: Climbed, pool: &Cases) -> Climbed {
        let Climbed { deepest, busiest, unsolvable, spread } = &climbed;
        let best_for = |aim, own: &Cases| {
            let all = [deepest, busiest, unsolvable, spread, pool].into_iter().flatten();
            if own.is_empty() { Vec::new() } else { self.hunt.ranked(aim, all, own.len()) }
        };
        Climbed {
            deepest: best_for(Aim::Deepest, deepest),
            busiest: best_for(Aim::Busiest, busiest),
            unsolvable: best_for(Aim::Unsolvable, unsolvable),
            spread: climbed.spread,
        }
    }

    /// The files of all that has been found. `pool` holds the small cases that were met on the way.
    fn files_of(
        &self,
        climbed: &Climbed,
        pool: &[Arc<Specimen>],
        cover: &[Covering],
        mistakes: &[&Mistake],
    ) -> Result<Hunted, OracleError> {
        let picker = self.hunt.picker;
        let mut filing = Filing {
            picker,
            group: self.group,
            is_valid: self.is_valid,
            fillers: if self.is_mixed() { pool } else { &climbed.deepest },
            hunted: Hunted::default(),
        };
        let mut deep = &climbed.deepest[..];
        // Its purpose is completed once it has been compared with the drawn files.
        filing.hunted.deepest = filing.of_best(&mut deep, "")?;
        filing.add_witnesses(cover, mistakes)?;
        for (best, purpose) in [
            (&climbed.busiest, "the longest search found"),
            (&climbed.unsolvable, "the longest search found that ends with no solution"),
        ] {
            let file = filing.of_best(&mut &best[..], purpose)?;
            filing.hunted.essential.extend(file);
        }
        for _ in 1..self.deep_files() {
            let file = filing.of_best(&mut deep, "one of the greatest answers found")?;
            match self.is_mixed() {
                true => filing.hunted.further.extend(file),
                false => filing.hunted.essential.extend(file),
            }
        }
        if self.is_mixed() {
            filing.add_each(
                &smallest(pool, picker.format),
                ["a small edge case", "small edge cases, such as the least answers"],
            )?;
            filing.add_each(
                &climbed.spread,
                [
                    "an answer between the least and the greatest",
                    "answers between the least and the greatest",
                ],
            )?;
            filing.add_each(
                &small_and_deep(pool, picker.format.max_cases().max(SMALL_DEEP_FILES)),
                ["a great answer for its size", "great answers for their sizes"],
            )?;
        }
        Ok(filing.hunted)
    }

    /// Cases whose answers lie between the least and that of the `deepest`.
    fn spread(
        &self,
        deepest: Option<&Arc<Specimen>>,
        seeds: &[Arc<Specimen>],
        budget: Ticks,
    ) -> Result<Cases, OracleError> {
        let Some(deepest) = deepest else { return Ok(Vec::new()) };
        let (least, greatest) =
            (self.hunt.picker.allowed.least, deepest.distance.flatten().unwrap_or(0));
        let mut wished: Vec<_> = SPREAD
            .iter()
            .map(|&part| least + (u128::from(greatest - least) * u128::from(part) / 16) as u64)
            .collect();
        let mut seen = HashSet::from([0, greatest]);
        wished.retain(|&distance| seen.insert(distance));
        wished.truncate((budget / (SEARCHES_PER_END * deepest.ticks)).max(2) as usize);
        self.hunt.near_each(&wished, deepest, seeds, budget)
    }

    fn roots_of<'s>(&self, cases: impl Iterator<Item = &'s Arc<Specimen>>) -> Vec<Root> {
        let small = cases.filter(|specimen| specimen.case.weight() <= MAX_INHERITED_WEIGHT);
        let texts = small.map(|specimen| {
            String::from_utf8_lossy(&self.hunt.picker.format.write([&specimen.case])).into_owned()
        });
        texts.zip(0..).map(|(text, number)| Root::Adopted(text, number)).collect()
    }
}

/// The smallest case with no solution, and with each of the distances 0, 1 and 2.
fn smallest(pool: &[Arc<Specimen>], format: &Format) -> Cases {
    let size = |specimen: &&Arc<Specimen>| (format.write([&specimen.case]).len(), specimen.states);
    let with = |distance| pool.iter().filter(move |specimen| specimen.distance == Some(distance));
    let kinds = [Some(0), None, Some(1), Some(2)].into_iter();
    kinds.filter_map(|distance| with(distance).min_by_key(size).cloned()).collect()
}

/// Cuts the cases into `count` runs by their size, and takes the deepest of each.
fn small_and_deep(pool: &[Arc<Specimen>], count: usize) -> Cases {
    let mut solved: Vec<_> =
        pool.iter().filter(|specimen| specimen.distance.flatten() > Some(0)).collect();
    solved.sort_by_key(|specimen| specimen.case.weight());
    let runs = solved.chunks(solved.len().div_ceil(count).max(1));
    let mut deepest: Cases = runs
        .filter_map(|run| {
            run.iter().max_by_key(|specimen| specimen.distance).map(|&best| best.clone())
        })
        .collect();
    deepest.sort_by_key(|specimen| Reverse(specimen.distance));
    deepest
}
