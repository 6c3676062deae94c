//! How well a set of tests would catch wrong solutions.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use fewest_files::{counted, grouped, printable};
use serde::Serialize;

use crate::counterexample::Counterexample;
use crate::error::OracleError;
use crate::escape::{Escape, escaped_name};
use crate::test::TestSet;

/// The boards that a plain search in C++ visits in a second, if it keeps strings in a hash set.
const CARELESS_SEARCH_SPEED: f64 = 1e6;
/// The same, if it uses arrays.
const CAREFUL_SEARCH_SPEED: f64 = 3e7;
/// In a chart, more distances than this share their rows.
const MAX_CHART_ROWS: usize = 1000;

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
    /// The mistakes that are wrong somewhere, and that no test notices.
    pub fn survivors(&self) -> Vec<&Mutant> {
        self.mutants.iter().filter(|mutant| mutant.survives()).collect()
    }

    /// A sentence or two on which cases the mistakes were tried on.
    pub fn scope(&self) -> String {
        if self.exhaustive {
            return format!(
                "Each mistake was tried on all {}.",
                counted(self.cases_compared, "case")
            );
        }
        format!(
            "The cases are too many to try all, so each mistake was tried on {} and on the tests. \
             Counts are lower bounds.",
            grouped(self.cases_compared)
        )
    }

    /// A sentence on whether any mistake would get through.
    pub fn conclusion(&self) -> String {
        match self.survivors().len() {
            0 => "No mistake survives.".to_owned(),
            count => format!("{} would get through.", counted(count, "mistake")),
        }
    }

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

impl SearchCost {
    /// How such a search would fare against the time limit.
    pub fn outlook(&self, time_limit: Duration) -> &'static str {
        let needed_speed = self.states as f64 / time_limit.as_secs_f64();
        if needed_speed < CARELESS_SEARCH_SPEED {
            "would slip through"
        } else if needed_speed < CAREFUL_SEARCH_SPEED {
            "would slip through if well written"
        } else {
            "would be too slow"
        }
    }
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

/// The rows of a chart of the distances below `count`, each with its label. Every distance has a
/// row of its own, unless there are very many: they then share about `shared_rows` rows.
pub fn distance_rows(count: usize, shared_rows: usize) -> Vec<(String, Range<usize>)> {
    let per_row = if count > MAX_CHART_ROWS { count.div_ceil(shared_rows) } else { 1 };
    let mut rows = Vec::new();
    for first in (0..count).step_by(per_row) {
        let last = (first + per_row).min(count) - 1;
        let label = if last == first { first.to_string() } else { format!("{first}-{last}") };
        rows.push((label, first..last + 1));
    }
    rows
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_outlook_depends_on_states_per_second() {
        let outlook = |states| {
            let cost = SearchCost { group: String::new(), test: String::new(), states };
            cost.outlook(Duration::from_secs(2))
        };
        assert_eq!(outlook(1_999_999), "would slip through");
        assert_eq!(outlook(2_000_000), "would slip through if well written");
        assert_eq!(outlook(60_000_000), "would be too slow");
    }
}
