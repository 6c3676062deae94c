//! Exchanging a few of a group's cases so that it catches every mistake that it can.

use std::collections::{BTreeMap, HashSet};

use fewest_check::Reference;
use fewest_puzzle::Case;
use fewest_search::SearchError;

use crate::mistakes::MAX_TABLED_BOARDS;
use crate::plan::Recipe;
use crate::population::{Population, Stratum};
use crate::{Mistake, Stream};

/// Cases judged at a time, which bounds the memory for their paths.
pub(crate) const BATCH: usize = 1 << 16;
/// Cases of a group that are looked at, and of those, how many may be exchanged.
pub(crate) const EXAMINED: usize = 1024;
const EXCHANGEABLE: usize = 128;
/// Candidates of each kind, besides the first that exposes each mistake.
const SPREAD: usize = 256;

/// A case, its kind, and which mistakes it exposes.
#[derive(Clone)]
pub(crate) struct Probe {
    pub case: Case,
    pub kind: Stratum,
    pub exposes: Vec<bool>,
}

pub(crate) fn probe(
    population: &Population,
    mistakes: &[Mistake],
    cases: Vec<Case>,
) -> Result<Vec<Probe>, SearchError> {
    let (reference, kinds) = (population.reference, population.kinds_of(&cases)?);
    let solved = reference.solve_cases(cases)?;
    let columns: Vec<_> =
        mistakes.iter().map(|it| it.differs(reference, &solved)).collect::<Result<_, _>>()?;
    let probe = |(at, (case, kind))| Probe {
        case,
        kind,
        exposes: columns.iter().map(|column: &Vec<bool>| column[at]).collect(),
    };
    Ok(solved.cases.into_iter().zip(kinds).enumerate().map(probe).collect())
}

/// Cases of these kinds, among which each of `wanted` is exposed if a listed case exposes it.
pub(crate) fn candidates(
    population: &Population,
    kinds: &[Stratum],
    wanted: &[&Mistake],
    stream: &mut Stream,
) -> Result<Vec<Case>, SearchError> {
    let (reference, mut found) = (population.reference, Vec::new());
    let is_small = reference.rules.puzzle.boards() <= MAX_TABLED_BOARDS.into();
    let mut wanted = wanted.to_vec();
    for &kind in kinds {
        let listed = if let (Stratum::Depth(depth), true) = (kind, is_small) {
            population.listed(depth)
        } else {
            None
        };
        let layer: Vec<_> = listed.into_iter().flatten().collect();
        found.extend(population.draw(kind, if layer.is_empty() { 8 } else { 4 }, false, stream)?);
        found.extend(layer.iter().step_by(layer.len().div_ceil(SPREAD).max(1)).cloned());
        take_witnesses(reference, layer, &mut wanted, &mut found)?;
    }
    Ok(found)
}

/// The first case of the group's kinds that exposes each of `wanted`, among those that no layer
/// lists: the ones answered as unreachable, and pairs with other goals.
fn rare_witnesses(
    population: &Population,
    recipe: &Recipe,
    mut wanted: Vec<&Mistake>,
) -> Result<Vec<Case>, SearchError> {
    let (reference, mut found) = (population.reference, Vec::new());
    if wanted.is_empty() || (recipe.unanswered.is_empty() && !population.is_open()) {
        return Ok(found);
    }
    let is_unlisted = |kind: Stratum| {
        recipe.unanswered.contains(&kind)
            || (population.is_open() && recipe.answered.contains(&kind))
    };
    let cases = population.cases_where(MAX_TABLED_BOARDS, is_unlisted)?;
    for batch in cases.unwrap_or_default().chunks(BATCH) {
        take_witnesses(reference, batch.to_vec(), &mut wanted, &mut found)?;
    }
    Ok(found)
}

/// Moves each of `wanted` that these cases expose to `found`, as the first case that does.
fn take_witnesses(
    reference: &Reference,
    cases: Vec<Case>,
    wanted: &mut Vec<&Mistake>,
    found: &mut Vec<Case>,
) -> Result<(), SearchError> {
    if wanted.is_empty() {
        return Ok(());
    }
    let solved = reference.solve_cases(cases)?;
    for mistake in std::mem::take(wanted) {
        match mistake.differs(reference, &solved)?.iter().position(|&it| it) {
            Some(at) => found.push(solved.cases[at].clone()),
            None => wanted.push(mistake),
        }
    }
    Ok(())
}

/// Improves the first files of a group. A case gives way only to one of its own kind, or to any
/// if its kind can be spared, so that every distance stays. `is_new` says whether a changed file
/// would differ from all others.
pub(crate) fn place(
    population: &Population,
    recipe: &Recipe,
    mistakes: &[Mistake],
    files: &mut [Vec<Case>],
    stream: &mut Stream,
    is_new: &mut dyn FnMut(&[Case]) -> bool,
) -> Result<(), SearchError> {
    let places = files
        .iter()
        .enumerate()
        .flat_map(|(file, cases)| (0..cases.len()).map(move |at| (file, at)));
    let places: Vec<_> = places.take(EXAMINED).collect();
    let mut held = probe(
        population,
        mistakes,
        places.iter().map(|&(file, at)| files[file][at].clone()).collect(),
    )?;
    let count = |held: &[Probe]| {
        (0..mistakes.len())
            .map(|at| held.iter().filter(|it| it.exposes[at]).count())
            .collect::<Vec<_>>()
    };
    let mut catchers = count(&held);
    let missed: Vec<_> = mistakes
        .iter()
        .zip(&catchers)
        .filter(|(it, count)| **count == 0 && !it.is_harmless())
        .map(|it| it.0)
        .collect();
    if missed.is_empty() {
        return Ok(());
    }
    let mut kinds = recipe.kinds();
    kinds.sort();
    kinds.retain(|kind| {
        recipe.answered.contains(kind) || recipe.unanswered.iter().take(2).any(|it| it == kind)
    });
    let mut pool = probe(population, mistakes, candidates(population, &kinds, &missed, stream)?)?;
    let unexposed = mistakes.iter().enumerate().filter(|(at, mistake)| {
        catchers[*at] == 0 && !mistake.is_harmless() && !pool.iter().any(|it| it.exposes[*at])
    });
    let rare = rare_witnesses(population, recipe, unexposed.map(|it| it.1).collect())?;
    pool.extend(probe(population, mistakes, rare)?);
    let mut alike = HashSet::new();
    pool.retain(|it| alike.insert((it.kind, it.exposes.clone())));
    loop {
        let mut of_kind = BTreeMap::<_, usize>::new();
        held.iter().for_each(|it| *of_kind.entry(it.kind).or_default() += 1);
        let mut best = None;
        for (slot, old) in held
            .iter()
            .enumerate()
            .take(EXCHANGEABLE)
            .filter(|(_, it)| !recipe.fixed.contains(&it.case))
        {
            let lost: Vec<_> = catchers
                .iter()
                .zip(&old.exposes)
                .map(|(&count, &own)| count == usize::from(own))
                .collect();
            let covered = |probe: &Probe| {
                lost.iter().zip(&probe.exposes).filter(|(lost, own)| **lost && **own).count()
            };
            let is_spare = of_kind[&old.kind] > 1
                || recipe.unanswered.iter().skip(2).any(|it| *it == old.kind);
            let keeps_share = |new: &Probe| {
                !recipe.is_share_given
                    || recipe.answered.contains(&new.kind) == recipe.answered.contains(&old.kind)
            };
            let fits = |new: &Probe| new.kind == old.kind || (is_spare && keeps_share(new));
            for (choice, new) in pool.iter().enumerate().filter(|(_, new)| fits(new)) {
                let merit = (covered(new).saturating_sub(covered(old)), new.kind == old.kind);
                if merit.0 > 0 && best.is_none_or(|(known, _, _)| merit > known) {
                    best = Some((merit, slot, choice));
                }
            }
        }
        let Some((_, slot, choice)) = best else { break };
        let ((file, at), new) = (places[slot], pool.remove(choice));
        let old = std::mem::replace(&mut files[file][at], new.case.clone());
        if is_new(&files[file]) {
            held[slot] = new;
            catchers = count(&held);
        } else {
            files[file][at] = old;
        }
    }
    Ok(())
}
