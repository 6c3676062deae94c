//! Exchanging a few of a group's cases, so that the group exposes every mistake that it can.

use std::collections::HashSet;

use fewest_puzzle::Case;
use fewest_search::SearchError;

use crate::case_list::cases_at_once;
use crate::sampler1::exposure::{Exposure, candidates, exposures, unexposed, unlisted_witnesses};
use crate::sampler1::mistakes::Mistake;
use crate::sampler1::plan::GroupPlan;
use crate::sampler1::population::Population;
use crate::sampler1::stratum::Stratum;
use crate::sampler1::stream::Stream;
use crate::sampler1::thresholds::is_small;

/// Only this many of a group's first cases are tried on the mistakes.
pub(super) const EXAMINED_CASES: usize = 1024;
/// Where sampler 2 draws by algebra, only this many are, and candidates come from only this many distances.
const EXAMINED_SUMMED_CASES: usize = 128;
const SUMMED_CANDIDATE_DEPTHS: usize = 12;
/// Only this many of the first may be exchanged.
const EXCHANGEABLE_CASES: usize = 128;
/// This many of the strata that are answered as unreachable must stay in the group: the depth just
/// past the limit, and the unsolvable cases. The others add little.
const ESSENTIAL_UNANSWERED: usize = 2;

/// Where a case lies in the group's files.
#[derive(Clone, Copy)]
struct Place {
    file: usize,
    position: usize,
}

/// What an exchange is worth. More mistakes come first, and then keeping the stratum.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    /// How many more mistakes the group exposes afterwards.
    gain: usize,
    keeps_stratum: bool,
}

/// Putting a candidate in the place of a case that the group holds.
struct Exchange {
    held_index: usize,
    candidate_index: usize,
    merit: Merit,
}

/// Improves the first files of one group.
pub(super) struct Placement<'a> {
    pub population: &'a Population<'a>,
    pub plan: &'a GroupPlan,
    pub mistakes: &'a [Mistake],
}

impl Placement<'_> {
    /// Makes the best exchange in `files` again and again, until none exposes more mistakes.
    /// `claim` is asked about each changed file, and refuses one that repeats another file.
    pub fn improve(
        &self,
        files: &mut [Vec<Case>],
        stream: &mut Stream,
        mut claim: impl FnMut(&[Case]) -> bool,
    ) -> Result<(), SearchError> {
        let mut places = examined_places(files);
        if self.population.is_summed() {
            places.truncate(EXAMINED_SUMMED_CASES);
        }
        let cases = places.iter().map(|place| files[place.file][place.position].clone());
        let mut held = exposures(self.population, self.mistakes, cases.collect())?;
        let mut candidates = self.find_candidates(&held, stream)?;
        while let Some(exchange) = self.best_exchange(&held, &candidates) {
            let candidate = candidates.remove(exchange.candidate_index);
            let Place { file, position } = places[exchange.held_index];
            let replaced = std::mem::replace(&mut files[file][position], candidate.case.clone());
            if claim(&files[file]) {
                held[exchange.held_index] = candidate;
            } else {
                files[file][position] = replaced;
            }
        }
        Ok(())
    }

    /// Cases that may expose the mistakes that the `held` ones miss. No two of them have the same
    /// stratum and expose the same mistakes.
    fn find_candidates(
        &self,
        held: &[Exposure],
        stream: &mut Stream,
    ) -> Result<Vec<Exposure>, SearchError> {
        let missed = unexposed(self.mistakes, held.iter());
        if missed.is_empty() {
            return Ok(Vec::new());
        }
        let mut strata = self.plan.strata();
        strata.retain(|&stratum| self.is_essential(stratum));
        if self.population.is_summed() {
            let spare = self.plan.answered.get(SUMMED_CANDIDATE_DEPTHS..).unwrap_or_default();
            strata.retain(|stratum| !spare.contains(stratum));
        }
        strata.sort();
        let sample = candidates(self.population, &strata, missed, stream)?;
        let mut seen = HashSet::new();
        let mut is_new =
            |candidate: &Exposure| seen.insert((candidate.stratum, candidate.exposes.clone()));
        // In a large puzzle the cases share budgets, so they must all be tried at once.
        let is_small = is_small(self.population.puzzle());
        let at_once = if is_small {
            cases_at_once(&self.population.reference.solver)
        } else {
            sample.len().max(1)
        };
        let mut found = Vec::new();
        for batch in sample.batches(0..sample.len(), at_once) {
            found.extend(
                exposures(self.population, self.mistakes, batch)?.into_iter().filter(&mut is_new),
            );
        }

        let still_missed = unexposed(self.mistakes, held.iter().chain(&found));
        let witnesses = unlisted_witnesses(self.population, self.plan, still_missed)?;
        found.extend(
            exposures(self.population, self.mistakes, witnesses)?.into_iter().filter(is_new),
        );
        Ok(found)
    }

    /// Whether the group must keep a case of `stratum`, which is one of its own.
    fn is_essential(&self, stratum: Stratum) -> bool {
        !self.plan.unanswered.iter().skip(ESSENTIAL_UNANSWERED).any(|&spare| spare == stratum)
    }

    /// The first of the exchanges with the greatest merit, if any exposes more mistakes.
    fn best_exchange(&self, held: &[Exposure], candidates: &[Exposure]) -> Option<Exchange> {
        if candidates.is_empty() {
            return None;
        }
        let exposer_counts = self.exposer_counts(held);
        let mut best: Option<Exchange> = None;
        for (held_index, old) in held.iter().enumerate().take(EXCHANGEABLE_CASES) {
            if self.plan.fixed.contains(&old.case) {
                continue;
            }
            let at_stake = unexposed_without(old, &exposer_counts);
            let loss = count_exposed(old, &at_stake);
            let peers = held.iter().filter(|other| other.stratum == old.stratum).count();
            let is_spare = peers > 1 || !self.is_essential(old.stratum);
            for (candidate_index, new) in candidates.iter().enumerate() {
                let keeps_stratum = new.stratum == old.stratum;
                let is_allowed = keeps_stratum || (is_spare && self.keeps_share(old, new));
                if !is_allowed {
                    continue;
                }
                let gain = count_exposed(new, &at_stake).saturating_sub(loss);
                let merit = Merit { gain, keeps_stratum };
                if gain > 0 && best.as_ref().is_none_or(|best| merit > best.merit) {
                    best = Some(Exchange { held_index, candidate_index, merit });
                }
            }
        }
        best
    }

    /// For each mistake, how many of the `held` cases expose it.
    fn exposer_counts(&self, held: &[Exposure]) -> Vec<usize> {
        let count = |mistake| held.iter().filter(|exposure| exposure.exposes[mistake]).count();
        (0..self.mistakes.len()).map(count).collect()
    }

    /// Whether exchanging `old` for `new` respects the group's `unreachable`, if it has one.
    fn keeps_share(&self, old: &Exposure, new: &Exposure) -> bool {
        let answered = &self.plan.answered;
        self.plan.group.unreachable.is_none()
            || answered.contains(&old.stratum) == answered.contains(&new.stratum)
    }
}

/// The places of the first [`EXAMINED_CASES`] cases.
fn examined_places(files: &[Vec<Case>]) -> Vec<Place> {
    let places = files
        .iter()
        .enumerate()
        .flat_map(|(file, cases)| (0..cases.len()).map(move |position| Place { file, position }));
    places.take(EXAMINED_CASES).collect()
}

/// The indices of the mistakes that no held case would expose if `removed` were taken away.
fn unexposed_without(removed: &Exposure, exposer_counts: &[usize]) -> Vec<usize> {
    let has_no_other_exposer =
        |&mistake: &usize| exposer_counts[mistake] == usize::from(removed.exposes[mistake]);
    (0..exposer_counts.len()).filter(has_no_other_exposer).collect()
}

/// How many of the mistakes with these indices the case exposes.
fn count_exposed(exposure: &Exposure, mistakes: &[usize]) -> usize {
    mistakes.iter().filter(|&&mistake| exposure.exposes[mistake]).count()
}
