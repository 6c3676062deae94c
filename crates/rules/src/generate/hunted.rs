//! The files of one group that are hunted for, and not only drawn.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use fewest_fields::Format;
use fewest_files::{counted, grouped};
use fewest_problem::{Group, Pick};
use fewest_task::OracleError;

use super::IsValid;
use super::sketch::Sketch;
use crate::hunt::{Aim, Covering, Finding, Hunt, Root, Specimen};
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
/// How many cases are kept for an aim beyond those that its files hold, in case a validator rejects some.
const SPARE_CASES: usize = 4;
const MAX_KEPT_CASES: usize = 200;
/// A file gets no more cases past this many values.
const COMFORTABLE_WEIGHT: u64 = 600_000;
/// A case with no more values than this is handed on to later groups.
const MAX_INHERITED_WEIGHT: u64 = 2000;
/// How many small cases with long paths get a file each, where a file holds one case.
const SMALL_DEEP_FILES: usize = 6;
/// A climb leaves nothing of the shape of a case with no more values than this.
const MAX_SHAPELESS_WEIGHT: u64 = 300;
/// How many of the mistakes that a test exposes its purpose names.
const NAMED_MISTAKES: usize = 3;

/// How the purpose of the test with the greatest answer begins.
pub(super) const GREATEST: &str = "the greatest answer found";

/// What earlier groups have found that a later one may use.
#[derive(Default)]
pub(super) struct Inheritance {
    seeds: Vec<Root>,
    witnesses: Vec<Root>,
}

/// The hunted files of a group.
#[derive(Default)]
pub(super) struct Hunted {
    /// Those that come before all drawn files where there is not room for all, the most important
    /// first. Each has the number of mistakes that it is there for.
    pub essential: Vec<(Sketch, usize)>,
    /// Those that share the room with the drawn files.
    pub further: Vec<Sketch>,
    /// How many the setter's validator has rejected.
    pub rejected: usize,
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

impl Hunter<'_> {
    pub fn run(&self, budget: Ticks, inheritance: &mut Inheritance) -> Result<Hunted, OracleError> {
        let (hunt, picker) = (self.hunt, self.hunt.picker);
        let mut purse = Purse { hunt, budget, shares_left: 100 };
        let per_file = picker.format.max_cases();
        let deep_files = if self.group.pick == Pick::Deepest {
            self.group.files.unwrap_or(SMALL_DEEP_FILES)
        } else {
            2
        };
        let mut seeds = hunt.seeds(&inheritance.seeds, purse.take(SEEDS_SHARE))?;
        let mut climb = |aim, is_wanted: bool, files: usize, share, seeds: &mut Cases| {
            let (room, ticks) = (
                (per_file.saturating_mul(files) + SPARE_CASES).min(MAX_KEPT_CASES),
                purse.take(share),
            );
            let best = if is_wanted { hunt.best_for(aim, seeds, room, ticks)? } else { Vec::new() };
            seeds.extend(best.first().cloned());
            Ok::<_, OracleError>(best)
        };
        let (takes_solvable, is_mixed) =
            (picker.unsolvable_share < 1.0, self.group.pick != Pick::Deepest);
        let busiest =
            climb(Aim::Busiest, takes_solvable && is_mixed, 1, BUSIEST_SHARE, &mut seeds)?;
        let unsolvable =
            climb(Aim::Unsolvable, picker.unsolvable_share > 0.0, 1, UNSOLVABLE_SHARE, &mut seeds)?;
        let deepest = climb(Aim::Deepest, takes_solvable, deep_files, DEEPEST_SHARE, &mut seeds)?;
        let spread =
            self.spread(deepest.first().filter(|_| is_mixed), &seeds, purse.take(SPREAD_SHARE))?;

        let large: Cases = [&deepest, &unsolvable, &busiest]
            .iter()
            .filter_map(|best| best.first().cloned())
            .collect();
        // A group of the deepest cases alone cannot hold the small ones that expose mistakes.
        let known = if is_mixed { self.mistakes } else { &[] };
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
        // A climb for one aim may have passed the best of another.
        let all = || [&deepest, &busiest, &unsolvable, &spread, &pool].into_iter().flatten();
        let [deepest, busiest, unsolvable] =
            [(Aim::Deepest, &deepest), (Aim::Busiest, &busiest), (Aim::Unsolvable, &unsolvable)]
                .map(|(aim, best)| {
                    if best.is_empty() { Vec::new() } else { hunt.ranked(aim, all(), best.len()) }
                });
        let mut files = Files {
            hunter: self,
            fillers: if is_mixed { &pool } else { &deepest },
            hunted: Hunted::default(),
        };
        let mut deep = &deepest[..];
        files.add_best(&mut deep, GREATEST, true)?;
        files.add_witnesses(&cover, &mistakes)?;
        files.add_best(&mut &busiest[..], "the longest search found", true)?;
        files.add_best(
            &mut &unsolvable[..],
            "the longest search found that ends with no solution",
            true,
        )?;
        for _ in 1..deep_files {
            files.add_best(&mut deep, "one of the greatest answers found", !is_mixed)?;
        }
        if is_mixed {
            files.add_each(
                &smallest(&pool, picker.format),
                [
                    "a small case with no solution or a least answer",
                    "small cases with no solution and the least answers",
                ],
            )?;
            files.add_each(
                &spread,
                [
                    "an answer between the least and the greatest",
                    "answers between the least and the greatest",
                ],
            )?;
            files.add_each(
                &small_and_deep(&pool, per_file.max(SMALL_DEEP_FILES)),
                ["a great answer for its size", "great answers for their sizes"],
            )?;
        }
        Ok(files.hunted)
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

/// Hunted cases on their way into files.
struct Files<'f> {
    hunter: &'f Hunter<'f>,
    /// The cases that make up the number, where a group states how many each file has.
    fillers: &'f [Arc<Specimen>],
    hunted: Hunted,
}

impl Files<'_> {
    /// The file of the first of `cases`, as many as it can hold and as can be solved in good time,
    /// and how many those are. There is none if the validator rejects it.
    fn file_of(
        &mut self,
        cases: &[Arc<Specimen>],
        purpose: impl Fn(usize) -> String,
    ) -> Result<(Option<Sketch>, usize), OracleError> {
        let picker = self.hunter.hunt.picker;
        let (mut weight, mut ticks) = (0, 0);
        let has_room = |specimen: &&Arc<Specimen>| {
            let has_room = weight < COMFORTABLE_WEIGHT && ticks < picker.case_ticks();
            (weight, ticks) = (weight + specimen.case.weight(), ticks + specimen.ticks);
            has_room
        };
        let mut chosen: Vec<&Specimen> = cases
            .iter()
            .take(picker.format.max_cases())
            .take_while(has_room)
            .map(|specimen| &**specimen)
            .collect();
        let own = chosen.len();
        let skipped = self.hunted.essential.len() + self.hunted.further.len();
        let fillers = self.fillers.iter().chain(cases).cycle().skip(skipped * own);
        chosen.extend(
            fillers
                .take(self.hunter.group.cases.unwrap_or(0).saturating_sub(own))
                .map(|specimen| &**specimen),
        );
        let (mut sketch, input) = Sketch::new(picker.format, &chosen, String::new());
        let count = sketch.findings.len().min(own);
        if count == 0 || !(self.hunter.is_valid)(&input)? {
            self.hunted.rejected += 1;
            return Ok((None, 1));
        }
        sketch.purpose = purpose(count);
        Ok((Some(sketch), count))
    }

    /// Adds a file of the best of `ranked`, and takes those from it.
    fn add_best(
        &mut self,
        ranked: &mut &[Arc<Specimen>],
        purpose: &str,
        is_essential: bool,
    ) -> Result<(), OracleError> {
        for _ in 0..=SPARE_CASES {
            let Some(best) = ranked.first() else { break };
            let (sketch, count) =
                self.file_of(ranked, |_| format!("{purpose}{}", details(best)))?;
            *ranked = &ranked[count..];
            match sketch {
                Some(sketch) if is_essential => self.hunted.essential.push((sketch, 0)),
                Some(sketch) => self.hunted.further.push(sketch),
                None => continue,
            }
            break;
        }
        Ok(())
    }

    /// Adds all of `cases`, in as few files as hold them. A file of one and of several has its own words.
    fn add_each(
        &mut self,
        mut cases: &[Arc<Specimen>],
        [purpose, of_several]: [&str; 2],
    ) -> Result<(), OracleError> {
        while let Some(first) = cases.first() {
            let (sketch, count) = self.file_of(cases, |count| match count {
                1 => format!("{purpose}{}", details(first)),
                _ => of_several.to_owned(),
            })?;
            self.hunted.further.extend(sketch);
            cases = &cases[count..];
        }
        Ok(())
    }

    fn add_witnesses(
        &mut self,
        mut cover: &[Covering],
        mistakes: &[&Mistake],
    ) -> Result<(), OracleError> {
        while !cover.is_empty() {
            let names_in = |count: usize| {
                let mut seen = HashSet::new();
                // The later cases of a file are there for the mistakes that are hardest to expose.
                let exposed = cover[..count].iter().rev().flat_map(|(_, exposed)| exposed);
                exposed
                    .map(|&position| mistakes[position].name.as_str())
                    .filter(|name| seen.insert(*name))
                    .collect::<Vec<_>>()
            };
            let cases: Cases = cover.iter().map(|(witness, _)| witness.clone()).collect();
            let (sketch, count) = self.file_of(&cases, |count| exposing(&names_in(count)))?;
            self.hunted.essential.extend(sketch.map(|sketch| (sketch, names_in(count).len())));
            cover = &cover[count..];
        }
        Ok(())
    }
}

/// The purpose of a test that is there for the mistakes with these names.
fn exposing(names: &[&str]) -> String {
    let (named, others) = names.split_at(names.len().min(NAMED_MISTAKES));
    let more = if others.is_empty() {
        String::new()
    } else {
        format!("; and {}", counted(others.len(), "more mistake"))
    };
    format!("to catch: {}{more}", named.join("; "))
}

/// What the purpose of a test says of its first case.
fn details(specimen: &Specimen) -> String {
    let shape = specimen.shape.filter(|_| specimen.case.weight() > MAX_SHAPELESS_WEIGHT);
    let shape = shape.map(|shape| format!(", made from {shape}")).unwrap_or_default();
    let states = counted(specimen.states, "state");
    match specimen.finding {
        Finding::Solved(distance) => format!("{shape} (distance {}, {states})", grouped(distance)),
        _ => format!("{shape} (no solution, {states})"),
    }
}
