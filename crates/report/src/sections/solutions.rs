//! Judged solutions: a grid of their verdicts, and then a card for each.

use std::collections::BTreeMap;

use askama::Template;
use fewest_judge::{SolutionResult, TestResult};
use fewest_task::{Escape, format_bytes};

use super::counterexample::CounterexampleView;
use super::purposes::PurposesSection;

/// Where the time limit stands in the chart of times, in per cent of its height. The line that
/// `page.css` draws is at the same height.
const LIMIT_HEIGHT: f64 = 66.7;
/// Even the quickest test gets a bar that can be seen.
const MIN_HEIGHT: f64 = 1.0;
const FULL_HEIGHT: f64 = 100.0;

#[derive(Template)]
#[template(path = "solutions.html")]
pub(crate) struct SolutionsSection {
    results: Vec<SolutionResult>,
    /// The grid's columns.
    groups: Vec<ColumnGroup>,
    has_scores: bool,
    purposes: PurposesSection,
}

/// The columns under one group's name.
struct ColumnGroup {
    name: String,
    /// The name of each column's test.
    tests: Vec<String>,
}

impl SolutionsSection {
    pub fn with_scores<'a>(results: impl IntoIterator<Item = &'a SolutionResult>) -> Self {
        Self { has_scores: true, ..Self::without_scores(results) }
    }

    pub fn without_scores<'a>(results: impl IntoIterator<Item = &'a SolutionResult>) -> Self {
        let results: Vec<_> = results.into_iter().map(SolutionResult::escaped).collect();
        let fullest = results.iter().max_by_key(|result| result.tests.len());
        let tests = fullest.iter().flat_map(|result| &result.tests);
        let purposes = PurposesSection::new(
            tests.map(|test| (&*test.name, &*test.group, test.purpose.as_deref())),
        );
        Self { groups: column_groups(&results), results, has_scores: false, purposes }
    }

    /// A solution's row of the grid: its result in each column, or `None` where it was not run.
    fn cells<'a>(&self, result: &'a SolutionResult) -> Vec<Option<&'a TestResult>> {
        // One test may be used in several groups, and under other limits in each.
        let mut by_names = BTreeMap::new();
        for test in &result.tests {
            by_names.insert((&test.group, &test.name), test);
        }
        let mut cells = Vec::new();
        for group in &self.groups {
            cells
                .extend(group.tests.iter().map(|name| by_names.get(&(&group.name, name)).copied()));
        }
        cells
    }
}

/// The grid's columns, which are the tests of the solution that ran the most.
fn column_groups(results: &[SolutionResult]) -> Vec<ColumnGroup> {
    let Some(fullest) = results.iter().max_by_key(|result| result.tests.len()) else {
        return Vec::new();
    };
    let mut groups = Vec::new();
    for tests in fullest.tests.chunk_by(|left, right| left.group == right.group) {
        groups.push(ColumnGroup {
            name: tests[0].group.clone(),
            tests: tests.iter().map(|test| test.name.clone()).collect(),
        });
    }
    groups
}

/// The height of a test's bar in the chart of times, in per cent.
fn bar_height(result: &SolutionResult, test: &TestResult) -> String {
    let share_of_limit = test.cpu_ms as f64 / result.time_limit_ms.max(1) as f64;
    format!("{:.1}", (share_of_limit * LIMIT_HEIGHT).clamp(MIN_HEIGHT, FULL_HEIGHT))
}

/// Whether the score needs explaining: tests were run, points were lost, and there are several
/// groups or one with a remark.
fn has_subtasks(result: &SolutionResult) -> bool {
    let scored_groups = result.groups.iter().filter(|group| group.max_score != 0.0).count();
    let has_remark = result.groups.iter().any(|group| group.remark().is_some());
    !result.tests.is_empty()
        && result.score != result.max_score
        && (scored_groups > 1 || has_remark)
}

fn peak_memory(result: &SolutionResult) -> String {
    format_bytes(result.max_memory_kib() * 1024)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::wrong_solution;

    #[test]
    fn a_bar_is_scaled_to_the_limit_and_stays_in_the_chart() {
        let result = wrong_solution("a");
        let height = |cpu_ms| {
            let mut test = result.tests[0].clone();
            test.cpu_ms = cpu_ms;
            bar_height(&result, &test)
        };
        assert_eq!([0, 2000, 9000].map(height), ["1.0", "66.7", "100.0"]);
    }

    #[test]
    fn a_test_that_a_solution_skipped_leaves_a_gap_in_its_row() {
        let short = wrong_solution("second");
        let mut full = wrong_solution("first");
        full.tests.extend(short.tests.clone());
        let section = SolutionsSection::with_scores(&[full, short.clone()]);
        assert_eq!(section.cells(&short), [None, Some(&short.tests[0])]);
    }
}
