//! The result of one group, and how groups are scored.

use std::collections::{HashMap, HashSet};

use fewest_task::{Escape, Fraction, Group, TestSet, Verdict, escaped_name};
use serde::{Deserialize, Serialize};

use super::points;
use super::test::{TestResult, decisive};

/// How a solution did on one group.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroupResult {
    /// The name of the group.
    pub name: String,
    /// The verdict of its first test that failed, or JE if any test has that.
    pub verdict: Verdict,
    /// The points earned, to two decimals.
    #[serde(serialize_with = "points::serialize")]
    pub score: f64,
    /// The points that the group is worth, to two decimals.
    #[serde(serialize_with = "points::serialize")]
    pub max_score: f64,
    /// A group that it needs and that was not passed, so that it earns nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blocked_by: Option<String>,
}

impl GroupResult {
    /// A group that earned nothing.
    pub(super) fn without_points(group: &Group, verdict: Verdict) -> Self {
        Self {
            name: group.name.clone(),
            verdict,
            score: 0.0,
            max_score: points::to_hundredths(group.score),
            blocked_by: None,
        }
    }
}

/// The results of all of a task's groups.
pub(super) struct Scores {
    pub groups: Vec<GroupResult>,
    /// The sum of their points. It is rounded once, at the end, so that three thirds make a whole.
    pub total: f64,
}

/// Scores each group of `tests`. A test that has no result earns nothing.
pub(super) fn score_groups(tests: &TestSet, results: &[TestResult]) -> Scores {
    let mut results_by_group: HashMap<&str, Vec<&TestResult>> = HashMap::new();
    let mut failed_groups = HashSet::new();
    for result in results {
        results_by_group.entry(&result.group).or_default().push(result);
        if result.verdict != Verdict::Accepted {
            failed_groups.insert(&result.group);
        }
    }
    let mut group_sizes = vec![0; tests.groups().len()];
    for test in tests.all() {
        group_sizes[test.group] += 1;
    }

    let mut groups = Vec::new();
    let mut total = 0.0;
    for (group, size) in tests.groups().iter().zip(group_sizes) {
        let own = results_by_group.get(group.name.as_str()).map_or(&[][..], Vec::as_slice);
        let verdict = decisive(own.iter().copied()).map_or(Verdict::Accepted, |test| test.verdict);
        let mut result = GroupResult::without_points(group, verdict);
        result.blocked_by = group.needs.iter().find(|name| failed_groups.contains(name)).cloned();
        if result.blocked_by.is_none() {
            let mut fractions: Vec<_> = own.iter().map(|test| test.fraction()).collect();
            fractions.resize(size, Fraction::ZERO);
            let earned = group.earned(&fractions);
            result.score = points::to_hundredths(earned);
            total += earned;
        }
        groups.push(result);
    }
    Scores { groups, total: points::to_hundredths(total) }
}

impl Escape for GroupResult {
    fn escaped(&self) -> Self {
        Self {
            name: escaped_name(&self.name),
            blocked_by: self.blocked_by.as_deref().map(escaped_name),
            ..*self
        }
    }
}

#[cfg(test)]
mod tests {
    use fewest_task::{Judgement, Scoring, Test, TestData};

    use super::*;

    /// Scores groups whose tests came out as the letters say: `A` for AC, `W` for WA, `h` for half
    /// of the points, `T` for TLE, `J` for JE, and `-` for a test that was not run.
    fn score(groups: &[(Group, &str)]) -> Scores {
        let mut tests = TestSet::default();
        let mut results = Vec::new();
        for (group, letters) in groups {
            let empty = || TestData::from_bytes(b"");
            let test = Test::new("", "".into(), empty(), empty(), Vec::new());
            tests.add_group(group.clone(), vec![test; letters.len()]);
            for letter in letters.chars().filter(|&letter| letter != '-') {
                let mut result = result_of(letter);
                result.group.clone_from(&group.name);
                results.push(result);
            }
        }
        score_groups(&tests, &results)
    }

    fn result_of(letter: char) -> TestResult {
        let verdict = match letter {
            'A' => Verdict::Accepted,
            'W' => Verdict::WrongAnswer,
            'T' => Verdict::TimeLimit,
            'J' => Verdict::JudgeError,
            _ => {
                let half = Judgement::partial(Fraction::new(0.5).unwrap(), "");
                return TestResult::from_judgement(half);
            }
        };
        TestResult::new(verdict, String::new())
    }

    fn sum(name: &str, score: f64) -> Group {
        Group::new(name, score, Scoring::Sum)
    }

    fn points_of(scores: &Scores) -> Vec<f64> {
        scores.groups.iter().map(|group| group.score).collect()
    }

    #[test]
    fn each_group_is_scored_by_its_own_rule() {
        let all = |name| Group::new(name, 20.0, Scoring::All);
        let scores = score(&[(sum("a", 40.0), "AWhA"), (all("b"), "AA"), (all("c"), "Ah")]);
        assert_eq!(points_of(&scores), [25.0, 20.0, 0.0]);
        assert_eq!(scores.total, 45.0);
    }

    #[test]
    fn a_test_that_was_not_run_earns_nothing() {
        let scores = score(&[(sum("a", 30.0), "A--"), (Group::new("b", 9.0, Scoring::All), "A-")]);
        assert_eq!(points_of(&scores), [10.0, 0.0]);
    }

    #[test]
    fn the_total_is_rounded_only_once() {
        let third = 100.0 / 3.0;
        let scores =
            score(&[(sum("a", third), "A"), (sum("b", third), "A"), (sum("c", third), "A")]);
        assert_eq!(points_of(&scores), [33.33; 3]);
        assert_eq!(scores.total, 100.0);
    }

    #[test]
    fn a_group_earns_nothing_unless_those_that_it_needs_are_passed_whole() {
        let needing = |name, needed: &str| sum(name, 10.0).with_needs(vec![needed.to_owned()]);
        let scores = score(&[
            (sum("partly", 10.0), "Ah"),
            (sum("wholly", 10.0), "A"),
            (needing("blocked", "partly"), "A"),
            (needing("free", "wholly"), "A"),
        ]);
        assert_eq!(points_of(&scores), [7.5, 10.0, 0.0, 10.0]);
        assert_eq!(scores.groups[2].blocked_by.as_deref(), Some("partly"));
        assert_eq!(scores.groups[2].verdict, Verdict::Accepted);
    }

    #[test]
    fn the_first_failure_gives_the_verdict_unless_the_judge_failed() {
        let scores = score(&[(sum("a", 1.0), "ATW"), (sum("b", 1.0), "WJ")]);
        assert_eq!(scores.groups[0].verdict, Verdict::TimeLimit);
        assert_eq!(scores.groups[1].verdict, Verdict::JudgeError);
    }
}
