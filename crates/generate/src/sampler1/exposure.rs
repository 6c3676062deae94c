//! Finding cases that expose mistakes. A case exposes a mistake if that gives a wrong answer on it.

use std::ops::Range;

use fewest_check::{Reference, Solved};
use fewest_puzzle::Case;
use fewest_search::SearchError;

use crate::case_list::{CaseList, cases_at_once};
use crate::sampler1::mistakes::{Mistake, solve_for_mistakes};
use crate::sampler1::plan::GroupPlan;
use crate::sampler1::population::{Population, Spread};
use crate::sampler1::stratum::Stratum;
use crate::sampler1::stream::Stream;
use crate::sampler1::thresholds::{MAX_SMALL_BOARDS, is_small};

/// Witnesses are taken from this many cases at a time, which decides their order.
const BATCH_CASES: usize = 1 << 16;
/// The most candidates that are taken at even steps from a listed layer.
const SPACED_CANDIDATES: usize = 256;
/// The candidates that are drawn at random from a listed layer, and from any other stratum.
const DRAWN_FROM_LISTED: usize = 4;
const DRAWN_FROM_UNLISTED: usize = 8;

/// A case with its stratum and the mistakes that it exposes.
pub(crate) struct Exposure {
    pub case: Case,
    pub stratum: Stratum,
    /// For each mistake, whether the case exposes it.
    pub exposes: Vec<bool>,
}

/// Tries every mistake on each of `cases`.
pub(crate) fn exposures(
    population: &Population,
    mistakes: &[Mistake],
    cases: Vec<Case>,
) -> Result<Vec<Exposure>, SearchError> {
    let strata = population.strata_of(&cases)?;
    let solved = solve_for_mistakes(population.reference, cases)?;
    let mut wrong_by_mistake = Vec::with_capacity(mistakes.len());
    for mistake in mistakes {
        wrong_by_mistake.push(mistake.is_wrong_on(population.reference, &solved)?);
    }
    let mut exposures = Vec::with_capacity(strata.len());
    for (index, (case, stratum)) in solved.cases.into_iter().zip(strata).enumerate() {
        let exposes = wrong_by_mistake.iter().map(|is_wrong| is_wrong[index]).collect();
        exposures.push(Exposure { case, stratum, exposes });
    }
    Ok(exposures)
}

/// The first of the solved cases that exposes `mistake`.
fn first_exposing(
    reference: &Reference,
    solved: &Solved,
    mistake: &Mistake,
) -> Result<Option<Case>, SearchError> {
    let is_wrong = mistake.is_wrong_on(reference, solved)?;
    Ok(is_wrong.iter().position(|&wrong| wrong).map(|index| solved.cases[index].clone()))
}

/// A sample of each of `strata`. In a small puzzle it includes, for each of the `unexposed`
/// mistakes, the first case in a listed layer that exposes it.
pub(crate) fn candidates(
    population: &Population,
    strata: &[Stratum],
    mut unexposed: Vec<&Mistake>,
    stream: &mut Stream,
) -> Result<CaseList, SearchError> {
    let lists_layers = is_small(population.puzzle());
    let mut found = CaseList::default();
    for &stratum in strata {
        let listed = if lists_layers { population.listed_cases(stratum)? } else { None };
        let Some(layer) = listed else {
            found.extend(population.draw(stratum, DRAWN_FROM_UNLISTED, Spread::Rough, stream)?);
            continue;
        };
        found.extend(population.draw(stratum, DRAWN_FROM_LISTED, Spread::Rough, stream)?);
        found.extend(layer.iter().step_by(layer.len().div_ceil(SPACED_CANDIDATES)));
        found.extend(take_witnesses(population.reference, &layer, 0..layer.len(), &mut unexposed)?);
    }
    Ok(found)
}

/// For each of the `unexposed` mistakes, the first case that exposes it among those of the group
/// that [`candidates`] does not go through: the cases that are answered as unreachable, and those
/// with a goal of their own. There are none if the legal cases are too many.
pub(crate) fn unlisted_witnesses(
    population: &Population,
    plan: &GroupPlan,
    mut unexposed: Vec<&Mistake>,
) -> Result<Vec<Case>, SearchError> {
    let strata =
        if population.cases_give_goals() { plan.strata() } else { plan.unanswered.clone() };
    let mut witnesses = Vec::new();
    if unexposed.is_empty() || strata.is_empty() {
        return Ok(witnesses);
    }
    let cases = population.cases_where(MAX_SMALL_BOARDS, |stratum| strata.contains(&stratum))?;
    let cases = cases.unwrap_or_default();
    for start in (0..cases.len()).step_by(BATCH_CASES) {
        witnesses.extend(take_witnesses(
            population.reference,
            &cases,
            start..start + BATCH_CASES,
            &mut unexposed,
        )?);
    }
    Ok(witnesses)
}

/// Takes out of `unexposed` each mistake that one of the `cases` at `indices` exposes, and returns the
/// first case that does so for each. The puzzle must be small, so that no case's fate rests on others.
pub(crate) fn take_witnesses(
    reference: &Reference,
    cases: &CaseList,
    indices: Range<usize>,
    unexposed: &mut Vec<&Mistake>,
) -> Result<Vec<Case>, SearchError> {
    let mut witnesses: Vec<Option<Case>> = vec![None; unexposed.len()];
    let mut batches = cases.batches(indices, cases_at_once(&reference.solver));
    while witnesses.contains(&None)
        && let Some(batch) = batches.next()
    {
        let solved = reference.solve_cases(batch)?;
        for (mistake, witness) in
            unexposed.iter().zip(&mut witnesses).filter(|(_, witness)| witness.is_none())
        {
            *witness = first_exposing(reference, &solved, mistake)?;
        }
    }
    let without_witness = unexposed.iter().zip(&witnesses).filter(|(_, witness)| witness.is_none());
    *unexposed = without_witness.map(|(&mistake, _)| mistake).collect();
    Ok(witnesses.into_iter().flatten().collect())
}

/// The mistakes that can give a wrong answer, and that none of `exposures` exposes.
pub(crate) fn unexposed<'m, 'e>(
    mistakes: &'m [Mistake],
    exposures: impl Iterator<Item = &'e Exposure> + Clone,
) -> Vec<&'m Mistake> {
    let mut unexposed = Vec::new();
    for (index, mistake) in mistakes.iter().enumerate() {
        let is_exposed = exposures.clone().any(|exposure| exposure.exposes[index]);
        if !is_exposed && !mistake.is_harmless() {
            unexposed.push(mistake);
        }
    }
    unexposed
}
