//! The cases of the tests that are audited, and which of them catch a mistake.

use std::collections::BTreeSet;

use fewest_task::{OracleError, SearchCost, TestSet};

use crate::failure::{CaseFailure, Failure};
use crate::hunt::{Finding, Picker, Specimen};
use crate::metered::{MILLISECOND, SECOND, Ticks};
use crate::mistakes::{Effect, Mistake};

/// The most that solving one case may take.
const SOLVING_TICKS: Ticks = 20 * SECOND;
/// What trying one mistake may take: until a test catches it if it is known to be wrong somewhere,
/// the same if it is not, and once it has been caught. A greater `effort` raises the first two.
const WITNESSED_TICKS: Ticks = 20 * SECOND;
const UNWITNESSED_TICKS: Ticks = SECOND;
const CAUGHT_TICKS: Ticks = 40 * MILLISECOND;

pub(super) struct TestCases<'a> {
    picker: &'a Picker<'a>,
    tests: &'a TestSet,
    /// Each with the position of its test, the quickest to solve first.
    cases: Vec<(usize, Specimen)>,
}

/// How the tests fare against one mistake.
#[derive(Default)]
pub(super) struct Catches<'c> {
    /// The tests that were found to catch it. Once one has, the slow cases are not tried.
    pub tests: Vec<String>,
    pub wrong_cases: u64,
    /// The first of those cases.
    pub first: Option<&'c Specimen>,
    /// The cases on which it was not tried, or could not be finished.
    pub untried: u64,
}

impl<'a> TestCases<'a> {
    pub fn solve(picker: &'a Picker<'a>, tests: &'a TestSet) -> Result<Self, OracleError> {
        let engine = picker.engine;
        let mut unsolved = Vec::new();
        for (position, test) in tests.all().iter().enumerate() {
            let (_, cases) = engine
                .typed_cases(&test.input.read()?)
                .map_err(|error| error.in_file(&test.path))?;
            unsolved
                .extend(cases.into_iter().zip(1..).map(|(case, number)| (position, number, case)));
        }
        let max_ticks = if engine.has_reference() { picker.case_ticks() } else { SOLVING_TICKS };
        let solved = engine.each_of_input(unsolved.len(), |position, memory| {
            let specimen =
                picker.solve(unsolved[position].2.clone(), None, max_ticks, memory, &mut 0)?;
            match specimen.finding {
                Finding::Invalid(failure) => Err(failure),
                _ => Ok((unsolved[position].0, specimen)),
            }
        });
        let mut cases = solved.map_err(|CaseFailure(position, failure)| {
            let (test, number, _) = unsolved[position];
            failure.in_case(number).in_file(&tests.all()[test].path)
        })?;
        cases.sort_by_key(|(_, specimen)| specimen.ticks);
        Ok(Self { picker, tests, cases })
    }

    pub fn distances(&self) -> impl Iterator<Item = u64> {
        self.cases.iter().filter_map(|(_, specimen)| specimen.distance?)
    }

    /// Runs a mistake on the cases, the quickest first, for as long as that is worth while.
    pub fn catches(
        &self,
        mistake: &Mistake,
        has_witness: bool,
        memory: u64,
    ) -> Result<Catches<'_>, Failure> {
        let usual = if has_witness { WITNESSED_TICKS } else { UNWITNESSED_TICKS };
        let mut budget = self.picker.engine.by_effort(usual).max(usual);
        let mut ticks = 0;
        self.gather(|specimen| {
            if ticks + specimen.ticks > budget {
                return Ok(None);
            }
            let mut trial = specimen.trial(self.picker.engine, memory)?;
            let effect = trial.effect(mistake, (budget - ticks).min(SOLVING_TICKS / 4))?;
            ticks += trial.take_ticks();
            if effect.is_caught() {
                budget = budget.min(ticks + CAUGHT_TICKS);
            }
            Ok((effect != Effect::Unknown).then(|| effect.is_caught()))
        })
    }

    /// Gathers what `is_wrong` says of each case that has been solved. It gives `None` if it cannot tell.
    pub fn gather(
        &self,
        mut is_wrong: impl FnMut(&Specimen) -> Result<Option<bool>, Failure>,
    ) -> Result<Catches<'_>, Failure> {
        let (mut catches, mut tests) = (Catches::default(), BTreeSet::new());
        for (test, specimen) in &self.cases {
            match specimen.distance.map(|_| is_wrong(specimen)).transpose()?.flatten() {
                Some(true) => {
                    tests.insert(*test);
                    catches.wrong_cases += 1;
                    catches.first.get_or_insert(specimen);
                }
                Some(false) => {}
                None => catches.untried += 1,
            }
        }
        catches.tests = tests.into_iter().map(|test| self.tests.all()[test].name.clone()).collect();
        Ok(catches)
    }

    /// The states of a plain search in each group's hardest test. It is empty unless the cases were
    /// solved by such a search.
    pub fn plain_search(&self) -> Vec<SearchCost> {
        let rules = &self.picker.engine.puzzle.rules;
        if rules.has_estimate() || rules.may_be_reversible() {
            return Vec::new();
        }
        let mut states = vec![0; self.tests.all().len()];
        self.cases.iter().for_each(|(test, specimen)| states[*test] += u128::from(specimen.states));
        let mut hardest: Vec<SearchCost> = Vec::new();
        for (test, states) in self.tests.all().iter().zip(states) {
            let cost = SearchCost {
                group: self.tests.group_of(test).name.clone(),
                test: test.name.clone(),
                states,
            };
            match hardest.iter_mut().find(|known| known.group == cost.group) {
                Some(known) if known.states < states => *known = cost,
                Some(_) => {}
                None => hardest.push(cost),
            }
        }
        hardest
    }
}
