//! Judged solutions: a grid of their verdicts, and then a card for each.

use std::collections::BTreeMap;

use askama::Template;
use fewest_judge::{SolutionResult, TestResult};
use fewest_locale::Locale;
use fewest_task::{Escape, Fraction, Verdict, format_bytes};

use super::counterexample::CounterexampleView;
use super::purposes::PurposesSection;

/// Where the time limit stands in the chart of times, in per cent of its height. The line that
/// `page.css` draws is at the same height.
const LIMIT_HEIGHT: f64 = 66.7;
/// Even the quickest test gets a bar that can be seen.
const MIN_HEIGHT: f64 = 1.0;
const FULL_HEIGHT: f64 = 100.0;
/// So many bars fit on a phone. More tests than this share them.
const MAX_BARS: usize = 80;
/// Later failures have only their messages, which bounds the size of a page.
const MAX_DETAILED_FAILURES: usize = 50;

#[derive(Template)]
#[template(path = "solutions.html")]
pub(crate) struct SolutionsSection {
    locale: Locale,
    results: Vec<SolutionResult>,
    /// The grid's columns.
    groups: Vec<ColumnGroup>,
    has_scores: bool,
    /// Whether the failures after the first are listed too.
    shows_every_failure: bool,
    purposes: PurposesSection,
}

/// The columns under one group's name.
struct ColumnGroup {
    name: String,
    /// The name of each column's test.
    tests: Vec<String>,
}

impl SolutionsSection {
    pub fn with_scores(self) -> Self {
        Self { has_scores: true, ..self }
    }

    pub fn with_every_failure(self) -> Self {
        Self { shows_every_failure: true, ..self }
    }

    pub fn new<'a>(results: impl IntoIterator<Item = &'a SolutionResult>, locale: Locale) -> Self {
        let results: Vec<_> = results.into_iter().map(SolutionResult::escaped).collect();
        let fullest = results.iter().max_by_key(|result| result.tests.len());
        let tests = fullest.iter().flat_map(|result| &result.tests);
        let purposes = PurposesSection::new(
            tests.map(|test| (&*test.name, &*test.group, test.purpose.as_deref())),
            locale,
        );
        let groups = column_groups(&results);
        Self { locale, results, groups, has_scores: false, shows_every_failure: false, purposes }
    }

    /// A solution's row of the grid: each group's name, with the result in each of its columns, or
    /// `None` where it was not run.
    fn strips<'a>(&self, result: &'a SolutionResult) -> Vec<(&str, Vec<Option<&'a TestResult>>)> {
        // One test may be used in several groups, and under other limits in each.
        let mut by_names = BTreeMap::new();
        for test in &result.tests {
            by_names.insert((&test.group, &test.name), test);
        }
        let mut strips = Vec::new();
        for group in &self.groups {
            let cells = group.tests.iter().map(|name| by_names.get(&(&group.name, name)).copied());
            strips.push((group.name.as_str(), cells.collect()));
        }
        strips
    }

    /// The tests that lost points and are to be listed, apart from the one that is explained first.
    fn other_failures<'a>(&self, result: &'a SolutionResult) -> Vec<&'a TestResult> {
        let first = result.test_to_explain();
        let is_listed = |test: &&TestResult| {
            let has_failed = test.verdict != Verdict::Accepted || test.fraction() < Fraction::FULL;
            self.shows_every_failure
                && has_failed
                && !first.is_some_and(|first| std::ptr::eq(first, *test))
        };
        result.tests.iter().filter(is_listed).collect()
    }

    /// Where a test went wrong, as in `Test 07, case 2 of 100:`.
    fn heading(&self, test: &TestResult) -> String {
        self.locale.say(match test.counterexample.as_ref().and_then(|example| example.case) {
            Some((number, count)) => format!("Test {}, case {number} of {count}:", test.name),
            None => format!("Test {}:", test.name),
        })
    }

    /// What went wrong in a test, and what it earns if that is a part of its points.
    fn message(&self, test: &TestResult) -> String {
        let is_bare = test.message.is_empty() && test.verdict == Verdict::WrongAnswer;
        let message = self.locale.say(if is_bare { "the answer is wrong" } else { &test.message });
        match test.partial_score() {
            Some(earned) => format!("{message} ({})", self.locale.say(format!("earns {earned}"))),
            None => message,
        }
    }
}

fn has_details(test: &TestResult) -> bool {
    test.counterexample.is_some() || !test.stderr.is_empty() || !test.diff.is_empty()
}

/// The test that each bar stands for. Where several share one, that is a failure if they have any,
/// and otherwise the slowest.
fn bars(result: &SolutionResult) -> Vec<&TestResult> {
    let per_bar = result.tests.len().div_ceil(MAX_BARS).max(1);
    let weight = |test: &&TestResult| (test.verdict != Verdict::Accepted, test.cpu_ms);
    result.tests.chunks(per_bar).filter_map(|tests| tests.iter().max_by_key(weight)).collect()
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
        && result.tests_not_run == 0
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
        let section = SolutionsSection::new(&[full, short.clone()], Locale::English);
        let cells: Vec<_> =
            section.strips(&short).into_iter().flat_map(|(_, cells)| cells).collect();
        assert_eq!(cells, [None, Some(&short.tests[0])]);
    }
}
