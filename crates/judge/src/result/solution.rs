//! The result of one solution on a whole task.

use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};

use fewest_files::printable_path;
use fewest_task::{Counterexample, Escape, Mark, Scoresheet, TestSet, Verdict};
use serde::{Deserialize, Serialize};

use super::debug::DebugRun;
use super::group::GroupResult;
use super::points;
use super::test::{TestResult, decisive};

/// How a solution did on a task.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SolutionResult {
    /// The solution's name, which is usually its path.
    pub solution: String,
    /// The verdict of its first test that failed, unless the problem has another rule.
    /// It is JE if any test has that.
    pub verdict: Verdict,
    /// The points earned, to two decimals.
    #[serde(serialize_with = "points::serialize")]
    pub score: f64,
    /// The points that could be earned.
    #[serde(serialize_with = "points::serialize")]
    pub max_score: f64,
    /// The name of its language.
    pub language: String,
    /// The version of the compiler or the interpreter.
    pub compiler: String,
    /// The names of the sandbox's protections that were in force.
    pub protection: Vec<String>,
    /// The CPU time allowed, after any scaling.
    pub time_limit_ms: u64,
    /// Why no test was run: the compiler's log, or the judge's fault.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
    /// A sentence on the known mistake that accounts for all of its answers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diagnosis: Option<String>,
    /// Likely causes of its failure, each a sentence without its full stop.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hints: Vec<String>,
    /// What a run with sanitizers showed, if one was asked for and a test failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub debug: Option<DebugRun>,
    /// How many tests were left out at the user's wish. If any were, the verdicts hold only for
    /// the others, and each score is only what those earn.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub tests_not_run: usize,
    /// The input file of the test that gave the verdict.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failing_input: Option<PathBuf>,
    /// The first case that it got wrong.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Counterexample>,
    /// A result for each of the task's groups, in order.
    pub groups: Vec<GroupResult>,
    /// A result for each test that was run, in order.
    pub tests: Vec<TestResult>,
}

impl SolutionResult {
    /// The result of a solution whose tests were not run, for the reason in `message`.
    pub fn not_run(solution: &str, tests: &TestSet, verdict: Verdict, message: &str) -> Self {
        Self {
            solution: solution.to_owned(),
            verdict,
            score: 0.0,
            max_score: points::to_hundredths(tests.whole().score),
            language: String::new(),
            compiler: String::new(),
            protection: Vec::new(),
            time_limit_ms: 0,
            message: message.to_owned(),
            diagnosis: None,
            hints: Vec::new(),
            debug: None,
            tests_not_run: 0,
            failing_input: None,
            counterexample: None,
            groups: tests
                .groups()
                .iter()
                .map(|group| GroupResult::without_points(group, tests, verdict))
                .collect(),
            tests: Vec::new(),
        }
    }

    /// Takes the `results` of some or all of `tests`, and works out the verdict and the scores.
    /// A test that has no result earns nothing.
    pub fn set_results(&mut self, tests: &TestSet, results: Vec<TestResult>) {
        self.set_marked_results(tests, &marks_in_order(tests, &results), results);
    }

    /// As [`set_results`](Self::set_results), where the user chose to run only some of `tests`.
    /// `results` has a place for each. Groups of which nothing was run are left out.
    pub(crate) fn set_chosen_results(&mut self, tests: &TestSet, results: Vec<Option<TestResult>>) {
        let marks: Vec<_> =
            results.iter().map(|test| test.as_ref().map(TestResult::mark)).collect();
        self.set_marked_results(tests, &marks, results.into_iter().flatten().collect());
        self.tests_not_run = marks.len() - self.tests.len();
        if self.tests_not_run == 0 {
            return;
        }
        let mut by_group = HashMap::<&str, Vec<_>>::new();
        for test in &self.tests {
            by_group.entry(&test.group).or_default().push(test);
        }
        self.verdict = verdict_of(&self.tests);
        self.groups.retain_mut(|group| {
            let Some(own) = by_group.remove(group.name.as_str()) else { return false };
            group.verdict = verdict_of(own);
            // A group that it needs may only have been left out.
            group.blocked_by = None;
            group.capped_by = None;
            true
        });
    }

    /// The result without anything that could quote a test.
    pub fn without_test_data(&self) -> Self {
        let mut hints = self.hints.clone();
        for name in self.tests.iter().filter_map(|test| test.misplaced_output.as_deref()) {
            hints.retain(|hint| !hint.contains(name));
        }
        Self {
            hints,
            diagnosis: None,
            debug: None,
            failing_input: None,
            counterexample: None,
            tests: self.tests.iter().map(TestResult::without_test_data).collect(),
            ..self.clone()
        }
    }

    fn set_marked_results(
        &mut self,
        tests: &TestSet,
        marks: &[Option<Mark>],
        results: Vec<TestResult>,
    ) {
        let sheet = Scoresheet::new(tests, marks);
        let groups = tests.groups().iter().zip(&sheet.groups);
        self.groups =
            groups.map(|(group, score)| GroupResult::scored(group, tests, score)).collect();
        // The total is rounded once, at the end, so that three thirds make a whole.
        self.score = points::to_hundredths(sheet.whole.points);
        self.verdict = sheet.whole.verdict;
        self.counterexample = results.iter().find_map(|test| test.counterexample.clone());
        self.tests = results;
    }

    /// The test that gave the verdict. It is `None` if that is AC, or if none ran.
    pub fn decisive_test(&self) -> Option<&TestResult> {
        if self.verdict == Verdict::Accepted {
            return None;
        }
        self.tests.iter().find(|test| test.verdict == self.verdict).or(decisive(&self.tests))
    }

    /// The test that a reader should look at first: the one that gave the verdict, or else the
    /// first that was accepted for only part of its points.
    pub fn test_to_explain(&self) -> Option<&TestResult> {
        let first_partial = || {
            let partial = self.tests.iter().find(|test| test.is_partly_scored());
            partial.filter(|test| self.score < self.max_score && !test.message.is_empty())
        };
        self.decisive_test().or_else(first_partial)
    }

    /// Each group's result, with the number of groups around it.
    pub fn groups_with_depths(&self) -> Vec<(&GroupResult, usize)> {
        let mut depths = HashMap::<&str, usize>::new();
        let mut listed = Vec::new();
        for group in &self.groups {
            let parent_depth = group.parent.as_deref().and_then(|parent| depths.get(parent));
            let depth = parent_depth.map_or(0, |depth| depth + 1);
            depths.insert(&group.name, depth);
            listed.push((group, depth));
        }
        listed
    }

    /// The most CPU time that any test took.
    pub fn max_cpu_ms(&self) -> u64 {
        self.tests.iter().map(|test| test.cpu_ms).max().unwrap_or(0)
    }

    /// The most memory that any test took.
    pub fn max_memory_kib(&self) -> u64 {
        self.tests.iter().map(|test| test.memory_kib).max().unwrap_or(0)
    }
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

fn verdict_of<'a>(results: impl IntoIterator<Item = &'a TestResult>) -> Verdict {
    decisive(results).map_or(Verdict::Accepted, |test| test.verdict)
}

/// The mark of each of `tests`. The results of a group go to its tests in turn, so where there are
/// too few, it is the last tests that have none.
fn marks_in_order(tests: &TestSet, results: &[TestResult]) -> Vec<Option<Mark>> {
    let mut marks_by_group = HashMap::<&str, VecDeque<Mark>>::new();
    for result in results {
        marks_by_group.entry(&result.group).or_default().push_back(result.mark());
    }
    let mut marks = Vec::new();
    for test in tests.all() {
        let waiting = marks_by_group.get_mut(tests.group_of(test).name.as_str());
        marks.push(waiting.and_then(VecDeque::pop_front));
    }
    marks
}

impl Escape for SolutionResult {
    /// The path of the failing input stays as it is, since programs open it.
    fn escaped(&self) -> Self {
        Self {
            solution: printable_path(Path::new(&self.solution)),
            language: self.language.escaped(),
            compiler: self.compiler.escaped(),
            protection: self.protection.escaped(),
            message: self.message.escaped(),
            diagnosis: self.diagnosis.escaped(),
            hints: self.hints.escaped(),
            debug: self.debug.escaped(),
            failing_input: self.failing_input.clone(),
            counterexample: self.counterexample.escaped(),
            groups: self.groups.escaped(),
            tests: self.tests.escaped(),
            ..*self
        }
    }
}

#[cfg(test)]
mod tests {
    use fewest_task::{Fraction, Group, Judgement, Scoring, Test, TestData};

    use super::*;

    /// The result of a solution that got these judgements in these groups.
    fn judged(groups: Vec<(Group, Vec<Judgement>)>) -> SolutionResult {
        let mut tests = TestSet::default();
        let mut results = Vec::new();
        for (group, judgements) in groups {
            let position = tests.push_group(group);
            for judgement in judgements {
                let empty = || TestData::from_bytes(b"");
                let name = (results.len() + 1).to_string();
                tests.push_test(position, Test::new(name, "".into(), empty(), empty(), Vec::new()));
                let test = tests.all().last().unwrap();
                results.push(TestResult::from_judgement(judgement).named_for(test, &tests));
            }
        }
        let mut result = SolutionResult::not_run("a.cpp", &tests, Verdict::JudgeError, "");
        result.set_results(&tests, results);
        result
    }

    fn sum(name: &str, score: f64) -> Group {
        Group::new(name, score, Scoring::Sum)
    }

    #[test]
    fn whole_scores_are_written_without_a_point() {
        let result = judged(vec![(sum("a", 12.345), vec![]), (sum("b", 7.655), vec![])]);
        let json = serde_json::to_value(&result).unwrap();
        assert_eq!(json["max_score"].to_string(), "20");
        assert_eq!(json["groups"][0]["max_score"].to_string(), "12.35");
    }

    #[test]
    fn a_task_with_no_groups_is_not_worth_minus_zero() {
        assert_eq!(judged(Vec::new()).max_score.to_string(), "0");
    }

    #[test]
    fn the_total_is_rounded_only_once() {
        let third = |name| (sum(name, 100.0 / 3.0), vec![Judgement::accepted()]);
        let result = judged(vec![third("a"), third("b"), third("c")]);
        assert_eq!([result.groups[0].score, result.score], [33.33, 100.0]);
    }

    #[test]
    fn a_group_says_why_it_earned_less() {
        let mut outer = sum("outer", 20.0);
        outer.stops_at_failure = true;
        let result = judged(vec![
            (outer, vec![]),
            (sum("a", 10.0).within(0), vec![Judgement::accepted(), Judgement::wrong("no")]),
            (sum("b", 10.0).within(0), vec![Judgement::accepted()]),
            (sum("c", 10.0).with_needs(vec!["a".into()]), vec![Judgement::accepted()]),
        ]);
        let expected = serde_json::json!([
            { "name": "outer", "verdict": "WA", "score": 5, "max_score": 20, "stopped_at": "2" },
            { "name": "a", "verdict": "WA", "score": 5, "max_score": 10, "parent": "outer" },
            { "name": "b", "verdict": "AC", "score": 0, "max_score": 10, "parent": "outer",
              "skipped": true },
            { "name": "c", "verdict": "AC", "score": 0, "max_score": 10, "blocked_by": "a" },
        ]);
        assert_eq!(serde_json::to_value(&result.groups).unwrap(), expected);
        assert_eq!([result.score, result.max_score], [5.0, 30.0]);
    }

    #[test]
    fn an_accepted_test_that_lost_points_is_explained() {
        let half = Judgement::accepted_for(Fraction::new(0.5).unwrap(), "too long");
        let result = judged(vec![(sum("a", 10.0), vec![Judgement::accepted(), half])]);
        assert_eq!((result.verdict, result.score), (Verdict::Accepted, 7.5));
        assert_eq!(result.decisive_test(), None);
        assert_eq!(result.test_to_explain().unwrap().message, "too long");
    }
}
