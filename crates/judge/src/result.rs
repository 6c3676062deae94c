//! Results, as plain data. All text in them is safe to show.

use std::collections::HashSet;
use std::path::PathBuf;

use fewest_check::{Counterexample, Reference, Rejection};
use fewest_problem::{Scoring, Verdict};
use serde::{Deserialize, Serialize};

use crate::TaskGroup;

/// How one test came out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestResult {
    /// The test's name.
    pub name: String,
    /// Its group's name.
    pub group: String,
    /// The verdict.
    pub verdict: Verdict,
    /// CPU time.
    pub cpu_ms: u64,
    /// Real time.
    pub wall_ms: u64,
    /// Peak resident memory.
    pub memory_kib: u64,
    /// Whether it ran a second time, alone, because the first was close to the time limit.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rerun: bool,
    /// Whether it was recalled from an earlier run.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub recalled: bool,
    /// What went wrong.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
    /// The end of standard error, after a failure.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stderr: String,
    /// The lines around the first difference.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub diff: Vec<String>,
    /// The case that it got wrong.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Counterexample>,
    /// A wrong output, until it has been diagnosed.
    #[serde(skip)]
    pub(crate) output: Option<String>,
}

impl TestResult {
    /// A result with no measurements, and no name yet.
    pub fn new(verdict: Verdict, message: String) -> Self {
        Self {
            name: String::new(),
            group: String::new(),
            verdict,
            cpu_ms: 0,
            wall_ms: 0,
            memory_kib: 0,
            rerun: false,
            recalled: false,
            output: None,
            message,
            stderr: String::new(),
            diff: Vec::new(),
            counterexample: None,
        }
    }

    /// Makes this a wrong answer to a puzzle.
    pub fn reject(&mut self, reference: &Reference, rejection: Rejection) {
        self.counterexample = rejection.case.map(|wrong| reference.counterexample(&wrong));
        (self.verdict, self.message, self.diff) =
            (Verdict::WrongAnswer, rejection.message, rejection.diff);
    }
}

/// How one group came out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroupResult {
    /// Its name.
    pub name: String,
    /// The verdict of its first test that failed.
    pub verdict: Verdict,
    /// What was earned.
    #[serde(serialize_with = "whole_if_possible")]
    pub score: f64,
    /// What it is worth.
    #[serde(serialize_with = "whole_if_possible")]
    pub max_score: f64,
    /// A group that it needs and that was not passed, so that it earns nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blocked_by: Option<String>,
}

/// How one solution came out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SolutionResult {
    /// The solution's name.
    pub solution: String,
    /// The verdict of its first test that failed, or JE if any test has that.
    pub verdict: Verdict,
    /// What was earned.
    #[serde(serialize_with = "whole_if_possible")]
    pub score: f64,
    /// What could be earned.
    #[serde(serialize_with = "whole_if_possible")]
    pub max_score: f64,
    /// Its language.
    pub language: String,
    /// The compiler's version.
    pub compiler: String,
    /// The protections that were in force.
    pub protection: Vec<String>,
    /// The CPU time allowed, after any scaling.
    pub time_limit_ms: u64,
    /// The compiler's log, or the judge's fault.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
    /// The known mistake that accounts for all of its answers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diagnosis: Option<String>,
    /// The input of the test that gave the verdict.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failing_input: Option<PathBuf>,
    /// The first case that it got wrong.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Counterexample>,
    /// Its groups, in order.
    pub groups: Vec<GroupResult>,
    /// Its tests, in order.
    pub tests: Vec<TestResult>,
}

fn whole_if_possible<S: serde::Serializer>(score: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if score.fract() == 0.0 {
        serializer.serialize_i64(*score as i64)
    } else {
        serializer.serialize_f64(*score)
    }
}

fn hundredths(score: f64) -> f64 {
    (score * 100.0).round() / 100.0 + 0.0
}

fn decisive<'a>(mut tests: impl Iterator<Item = &'a TestResult> + Clone) -> Option<&'a TestResult> {
    let fault = tests.clone().find(|test| test.verdict == Verdict::JudgeError);
    fault.or_else(|| tests.find(|test| test.verdict != Verdict::Accepted))
}

impl SolutionResult {
    /// A solution whose tests were not run.
    pub fn unjudged(
        solution: &str,
        groups: &[TaskGroup],
        verdict: Verdict,
        message: String,
    ) -> Self {
        let group = |it: &TaskGroup| GroupResult {
            name: it.name.clone(),
            verdict,
            score: 0.0,
            max_score: hundredths(it.score),
            blocked_by: None,
        };
        Self {
            solution: solution.to_owned(),
            verdict,
            score: 0.0,
            max_score: hundredths(groups.iter().map(|it| it.score).sum()),
            language: String::new(),
            compiler: String::new(),
            protection: Vec::new(),
            time_limit_ms: 0,
            message,
            diagnosis: None,
            failing_input: None,
            counterexample: None,
            groups: groups.iter().map(group).collect(),
            tests: Vec::new(),
        }
    }

    /// Scores the results of the task's tests. Any that are missing earn nothing.
    pub fn record(&mut self, task: &crate::Task, tests: Vec<TestResult>) {
        let (groups, mut sizes) = (&task.groups, vec![0; task.groups.len()]);
        task.tests.iter().for_each(|test| sizes[test.group] += 1);
        let mut total = 0.0;
        let failed: HashSet<_> =
            tests.iter().filter(|it| it.verdict != Verdict::Accepted).map(|it| &it.group).collect();
        for ((result, group), size) in self.groups.iter_mut().zip(groups).zip(sizes) {
            let own = tests.iter().filter(|test| test.group == group.name);
            let passed = own.clone().filter(|test| test.verdict == Verdict::Accepted).count();
            result.blocked_by = group.needs.iter().find(|it| failed.contains(it)).cloned();
            let earned = match group.scoring {
                _ if result.blocked_by.is_some() => 0.0,
                _ if passed == size => group.score,
                Scoring::Sum => group.score * passed as f64 / size as f64,
                Scoring::All => 0.0,
            };
            total += earned;
            (result.score, result.verdict) =
                (hundredths(earned), decisive(own).map_or(Verdict::Accepted, |it| it.verdict));
        }
        self.score = hundredths(total);
        self.verdict = decisive(tests.iter()).map_or(Verdict::Accepted, |test| test.verdict);
        self.counterexample = tests.iter().find_map(|test| test.counterexample.clone());
        self.tests = tests;
    }

    /// The test that gave the verdict, unless all passed or none ran.
    pub fn decisive_test(&self) -> Option<&TestResult> {
        decisive(self.tests.iter())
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
