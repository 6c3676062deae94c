//! Which mistakes a set of tests would let through.

use std::collections::BTreeMap;

use fewest_check::{Reference, Solved};
use fewest_puzzle::Case;
use fewest_search::SearchError;
use fewest_task::{Audit, Mutant, SearchCost};

use crate::placement::{BATCH, candidates};
use crate::population::{Population, Stratum};
use crate::{Mistake, Stream};

/// How deep cases are drawn where nothing bounds the distance.
const DEFAULT_DEPTH: u32 = 12;

/// For one mistake: the cases that it is wrong on, the shallowest of them, and the tests with one.
type Tally = (u64, Option<(u32, Case)>, Vec<String>);

/// One test to be audited.
pub struct AuditedTest {
    /// Its name.
    pub name: String,
    /// Its group's name.
    pub group: String,
    /// Its cases.
    pub solved: Solved,
}

/// Tries every mistake on every case that can be enumerated, or else on a sample, and on `tests`.
pub fn audit<E: From<SearchError>>(
    reference: &Reference,
    tests: impl Iterator<Item = Result<AuditedTest, E>>,
    progress: &dyn Fn(&str),
) -> Result<Audit, E> {
    let population = Population::new(reference)?;
    let mistakes = Mistake::all(reference, population.deepest_answer());
    let mut tallies = vec![Tally::default(); mistakes.len()];
    let mut tally = |solved: &Solved, test: Option<&str>| {
        for (mistake, (count, witness, catchers)) in mistakes.iter().zip(&mut tallies) {
            progress(&mistake.name);
            let differs = mistake.differs(reference, solved)?;
            let wrong = || (0..differs.len()).filter(|&at| differs[at]);
            let depth = |at: usize| solved.routes[at].as_ref().map_or(u32::MAX, |it| it.distance);
            if let Some(at) = wrong().min_by_key(|&at| depth(at)) {
                if witness.as_ref().is_none_or(|(known, _)| depth(at) < *known) {
                    *witness = Some((depth(at), solved.cases[at].clone()));
                }
                catchers.extend(test.map(str::to_owned));
                *count += if test.is_none() { wrong().count() as u64 } else { 0 };
            }
        }
        Ok::<_, SearchError>(())
    };

    let (compared, exhaustive) = compared_cases(&population)?;
    for batch in compared.chunks(BATCH) {
        tally(&reference.solve_cases(batch.to_vec())?, None)?;
    }
    let within = population.cumulative_layers();
    let mut plain_search = Vec::<SearchCost>::new();
    for test in tests {
        let AuditedTest { name, group, solved } = test?;
        tally(&solved, Some(&name))?;
        let Some(last) = within.len().checked_sub(1) else { continue };
        let reach = |route: &Option<fewest_search::Route>| {
            route.as_ref().map(|it| it.distance).or(reference.want().horizon)
        };
        let states = solved
            .routes
            .iter()
            .map(|it| u128::from(within[reach(it).map_or(last, |it| last.min(it as usize))]))
            .sum();
        match plain_search.iter_mut().find(|cost| cost.group == group) {
            Some(cost) if cost.states >= states => {}
            Some(cost) => (cost.test, cost.states) = (name, states),
            None => plain_search.push(SearchCost { group, test: name, states }),
        }
    }
    let mutant = |(mistake, (count, witness, caught_by)): (&Mistake, Tally)| Mutant {
        name: mistake.name.clone(),
        differs_on: count.max(witness.is_some().into()),
        caught: !caught_by.is_empty(),
        equivalent: witness.is_none(),
        caught_by,
        witness: witness.map(|(_, case)| reference.example(&case)),
    };
    let mutants = mistakes.iter().zip(tallies).map(mutant).collect();
    Ok(Audit { cases_compared: compared.len() as u64, exhaustive, mutants, plain_search })
}

/// Every valid case if they are few enough. Otherwise every start for the definition's own goal,
/// if those are, and a sample at each distance.
fn compared_cases(population: &Population) -> Result<(Vec<Case>, bool), SearchError> {
    if let Some(cases) = population.valid_cases()? {
        return Ok((cases, true));
    }
    let kinds = population.valid_kinds(DEFAULT_DEPTH);
    let mut cases = candidates(population, &kinds, &[], &mut Stream::new(0, "audit", 0))?;
    if population.reference.rules.puzzle.boards() <= crate::mistakes::MAX_TABLED_BOARDS.into() {
        let depths = kinds
            .iter()
            .filter_map(|kind| if let Stratum::Depth(depth) = kind { Some(*depth) } else { None });
        cases.extend(depths.filter_map(|depth| population.listed(depth)).flatten());
    }
    cases.sort();
    cases.dedup();
    Ok((cases, false))
}

/// How many of some tests' cases lie at each distance. `None` counts the unreachable ones.
pub fn count_distances(counts: &mut BTreeMap<Option<u32>, u64>, solved: &Solved) {
    solved
        .routes
        .iter()
        .for_each(|route| *counts.entry(route.as_ref().map(|it| it.distance)).or_default() += 1);
}
