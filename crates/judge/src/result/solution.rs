//! The result of one solution on a whole task.

use std::path::{Path, PathBuf};

use fewest_files::printable_path;
use fewest_task::{Counterexample, Escape, Group, TestSet, Verdict};
use serde::{Deserialize, Serialize};

use super::group::{GroupResult, score_groups};
use super::points;
use super::test::{TestResult, decisive};

/// How a solution did on a task.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SolutionResult {
    /// The solution's name, which is usually its path.
    pub solution: String,
    /// The verdict of its first test that failed, or JE if any test has that.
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
    pub fn not_run(solution: &str, groups: &[Group], verdict: Verdict, message: &str) -> Self {
        Self {
            solution: solution.to_owned(),
            verdict,
            score: 0.0,
            max_score: points::to_hundredths(groups.iter().map(|group| group.score).sum()),
            language: String::new(),
            compiler: String::new(),
            protection: Vec::new(),
            time_limit_ms: 0,
            message: message.to_owned(),
            diagnosis: None,
            failing_input: None,
            counterexample: None,
            groups: groups
                .iter()
                .map(|group| GroupResult::without_points(group, verdict))
                .collect(),
            tests: Vec::new(),
        }
    }

    /// Takes the `results` of some or all of `tests`, and works out the verdict and the scores.
    /// A test that has no result earns nothing.
    pub fn set_results(&mut self, tests: &TestSet, results: Vec<TestResult>) {
        let scores = score_groups(tests, &results);
        self.groups = scores.groups;
        self.score = scores.total;
        self.verdict = decisive(&results).map_or(Verdict::Accepted, |test| test.verdict);
        self.counterexample = results.iter().find_map(|test| test.counterexample.clone());
        self.tests = results;
    }

    /// The test that gave the verdict. It is `None` if all passed or none ran.
    pub fn decisive_test(&self) -> Option<&TestResult> {
        decisive(&self.tests)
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
    use fewest_task::Scoring;

    use super::*;

    #[test]
    fn whole_scores_are_written_without_a_point() {
        let groups = [Group::new("a", 12.345, Scoring::Sum), Group::new("b", 7.655, Scoring::All)];
        let result = SolutionResult::not_run("a.cpp", &groups, Verdict::CompileError, "log");
        let json = serde_json::to_value(&result).unwrap();
        assert_eq!(json["max_score"].to_string(), "20");
        assert_eq!(json["groups"][0]["max_score"].to_string(), "12.35");
        assert_eq!(json["groups"][1]["verdict"], "CE");
    }

    #[test]
    fn a_task_with_no_groups_is_not_worth_minus_zero() {
        let result = SolutionResult::not_run("", &[], Verdict::JudgeError, "");
        assert_eq!(result.max_score.to_string(), "0");
    }
}
