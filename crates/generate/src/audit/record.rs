//! Trying one mistake on cases, and keeping what that shows.

use std::collections::BTreeMap;

use fewest_check::{Reference, Solved};
use fewest_puzzle::{Case, Ends};
use fewest_search::SearchError;
use fewest_task::{Counterexample, Mutant};

use crate::sampler1::mistakes::Mistake;

/// What has been found out about one mistake.
pub(super) struct Record<'a> {
    pub mistake: &'a Mistake,
    /// On how many of the compared cases it is wrong. Those of the tests are not counted.
    pub wrong_cases: u64,
    /// The first of the shallowest cases on which it is wrong.
    witness: Option<Witness>,
    /// The names of the tests in which it is wrong on some case.
    pub caught_by: Vec<String>,
    /// How many cases of the tests were too hard for it.
    pub test_cases_untried: u64,
    /// Whether a search that fails leaves its cases untried, and does not end the audit.
    may_give_up: bool,
    /// The least distance at which a search has failed. No case so deep is tried again.
    too_deep: Option<u32>,
}

/// How many of some cases a mistake is wrong on, and how many were too hard to tell.
#[derive(Default)]
pub(super) struct Tried {
    pub wrong: u64,
    pub given_up: u64,
}

struct Witness {
    case: Case,
    /// The case's distance, or `u32::MAX` if it is answered as unreachable.
    depth: u32,
}

impl<'a> Record<'a> {
    pub fn new(mistake: &'a Mistake, may_give_up: bool) -> Self {
        Self {
            mistake,
            wrong_cases: 0,
            witness: None,
            caught_by: Vec::new(),
            test_cases_untried: 0,
            may_give_up,
            too_deep: None,
        }
    }

    /// Tries the mistake on some cases, and keeps a shallower witness if they hold one.
    pub fn try_on(&mut self, reference: &Reference, solved: &Solved) -> Result<Tried, SearchError> {
        if !self.may_give_up {
            return Ok(Tried { wrong: self.count_wrong(reference, solved)?, given_up: 0 });
        }
        let mut tried = Tried::default();
        for (distance, layer) in split_by_distance(solved) {
            let cases = layer.cases.len() as u64;
            if let (Some(distance), Some(too_deep)) = (distance, self.too_deep)
                && distance >= too_deep
            {
                tried.given_up += cases;
                continue;
            }
            match self.count_wrong(reference, &layer) {
                Ok(wrong) => tried.wrong += wrong,
                Err(SearchError::Cancelled) => return Err(SearchError::Cancelled),
                Err(_) => {
                    tried.given_up += cases;
                    self.too_deep = distance.or(self.too_deep);
                }
            }
        }
        Ok(tried)
    }

    fn count_wrong(&mut self, reference: &Reference, solved: &Solved) -> Result<u64, SearchError> {
        let is_wrong = self.mistake.is_known_wrong_on(reference, solved)?;
        let mut wrong_cases = 0;
        for index in (0..is_wrong.len()).filter(|&index| is_wrong[index]) {
            wrong_cases += 1;
            // A case with no solution counts as deeper than any other.
            let depth = solved.routes[index].as_ref().map_or(u32::MAX, |route| route.distance);
            if self.witness.as_ref().is_none_or(|witness| depth < witness.depth) {
                self.witness = Some(Witness { case: solved.cases[index].clone(), depth });
            }
        }
        Ok(wrong_cases)
    }

    pub fn into_mutant(self, reference: &Reference) -> Mutant {
        let caught = !self.caught_by.is_empty();
        Mutant {
            name: self.mistake.name.clone(),
            // A test may hold a wrong case that the sample lacks.
            differs_on: self.wrong_cases.max(u64::from(self.witness.is_some())),
            caught,
            equivalent: self.witness.is_none(),
            caught_by: self.caught_by,
            witness: self.witness.map(|witness| example_with_goal(reference, &witness.case)),
            consequence: None,
            cases_untried: if caught { 0 } else { self.test_cases_untried },
        }
    }
}

/// The cases at each distance, and under `None` those that are answered as unreachable.
fn split_by_distance(solved: &Solved) -> BTreeMap<Option<u32>, Solved> {
    let mut layers = BTreeMap::new();
    for (case, route) in solved.cases.iter().zip(&solved.routes) {
        let layer = layers
            .entry(route.as_ref().map(|route| route.distance))
            .or_insert_with(|| Solved { cases: Vec::new(), routes: Vec::new() });
        layer.cases.push(case.clone());
        layer.routes.push(route.clone());
    }
    layers
}

/// A case with its proof. Where cases give their own goal, the proof shows that beside the start.
fn example_with_goal(reference: &Reference, case: &Case) -> Counterexample {
    let (mut example, puzzle) = (reference.example(case), &reference.rules.puzzle);
    if let Some(proof) = example.proof.as_mut().filter(|_| !matches!(puzzle.ends, Ends::Goals(_))) {
        proof.goal = Some(reference.goal_frame(case));
    }
    example
}
