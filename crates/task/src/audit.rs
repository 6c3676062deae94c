//! How well a set of tests would catch wrong solutions.

use std::collections::BTreeMap;

use fewest_files::printable;
use serde::Serialize;

use crate::counterexample::Counterexample;
use crate::error::OracleError;
use crate::escape::{Escape, escaped_name};
use crate::test::TestSet;

/// Knows the mistakes that solutions to a problem make, and so can say how strong its tests are.
pub trait Auditor {
    /// Tries every known mistake on `tests`.
    fn audit(&self, tests: &TestSet) -> Result<Audit, OracleError>;

    /// Counts the cases of `tests` by their answer, beside all the states of the problem.
    fn distance_chart(&self, tests: &TestSet) -> Result<DistanceChart, OracleError>;
}

/// What an audit found.
#[derive(Clone, Debug, Serialize)]
pub struct Audit {
    /// How many cases each mistake was tried on, besides the tests.
    pub cases_compared: u64,
    /// Whether those are all the valid cases. If not, [`Mutant::differs_on`] is a lower bound.
    pub exhaustive: bool,
    /// The mistakes, in the order in which they were tried.
    pub mutants: Vec<Mutant>,
    /// What a plain search for each case would cost in each group, where that is known.
    pub plain_search: Vec<SearchCost>,
}

/// A solution with one deliberate mistake, and how the tests fare against it.
#[derive(Clone, Debug, Serialize)]
pub struct Mutant {
    /// The mistake, in a few words.
    pub name: String,
    /// On how many of the compared cases it is wrong.
    pub differs_on: u64,
    /// Whether some test holds such a case.
    pub caught: bool,
    /// For tiles, whether it was right on every case compared. That is a proof only if the audit is
    /// exhaustive. For rules nothing is proved, and so it is never set.
    pub equivalent: bool,
    /// The names of the tests that catch it.
    pub caught_by: Vec<String>,
    /// The shallowest compared case on which it is wrong.
    pub witness: Option<Counterexample>,
    /// What it does on that case, if that is not to print a wrong answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub consequence: Option<String>,
    /// If no test was found to catch it, how many of their cases it could not be run on in good time.
    #[serde(skip_serializing_if = "is_zero")]
    pub cases_untried: u64,
}

impl Mutant {
    /// Whether it is wrong somewhere, and no test notices.
    pub fn survives(&self) -> bool {
        !self.caught && self.differs_on > 0
    }
}

impl Audit {
    /// How the tests fare against one of its mistakes.
    pub fn standing(&self, mutant: &Mutant) -> Standing {
        match (mutant.caught, mutant.survives()) {
            (true, _) => Standing::Caught,
            (_, true) => Standing::Survives,
            _ if self.exhaustive => Standing::Equivalent,
            _ => Standing::NoDifferenceFound,
        }
    }
}

/// How tests fare against a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Some test catches it.
    Caught,
    /// It is wrong on some case, and no test was found to hold one.
    Survives,
    /// It is right on every valid case.
    Equivalent,
    /// It is right on every case that was tried, and those were not all.
    NoDifferenceFound,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

/// The states that a breadth-first search for each case would visit in a group's hardest test.
#[derive(Clone, Debug, Serialize)]
pub struct SearchCost {
    /// The name of the group.
    pub group: String,
    /// The name of its hardest test.
    pub test: String,
    /// Each case counts the states that lie no further from the goal than it does.
    #[serde(serialize_with = "as_string")]
    pub states: u128,
}

/// Many readers of JSON round numbers above 2^53.
fn as_string<S: serde::Serializer>(count: &u128, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(count)
}

/// A problem's states and some tests' cases, counted by their distance from the goal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DistanceChart {
    /// The states at each distance from 0. It is empty if counting them would take too long.
    pub states: Vec<u64>,
    /// The cases at each distance. `None` counts those answered as unreachable.
    pub cases: BTreeMap<Option<u32>, u64>,
}

impl DistanceChart {
    /// A chart of these counts.
    pub fn new(states: Vec<u64>, cases: BTreeMap<Option<u32>, u64>) -> Self {
        Self { states, cases }
    }
}

impl Escape for Audit {
    fn escaped(&self) -> Self {
        Self { mutants: self.mutants.escaped(), plain_search: self.plain_search.escaped(), ..*self }
    }
}

impl Escape for Mutant {
    fn escaped(&self) -> Self {
        Self {
            name: printable(&self.name),
            caught_by: self.caught_by.iter().map(|test| escaped_name(test)).collect(),
            witness: self.witness.escaped(),
            consequence: self.consequence.escaped(),
            ..*self
        }
    }
}

impl Escape for SearchCost {
    fn escaped(&self) -> Self {
        Self { group: escaped_name(&self.group), test: escaped_name(&self.test), ..*self }
    }
}
