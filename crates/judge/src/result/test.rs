//! The result of one test.

use fewest_task::{
    Counterexample, Escape, Fraction, Judgement, Mark, Test, TestSet, Verdict, escaped_name,
};
use serde::{Deserialize, Serialize};

use super::points;

/// How a solution did on one test.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestResult {
    /// The name of the test.
    pub name: String,
    /// The name of the test's group.
    pub group: String,
    /// What the test is for, if its manifest says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub purpose: Option<String>,
    /// The verdict.
    pub verdict: Verdict,
    /// The share of the score that was earned, unless that is all for AC or none for WA.
    /// The JSON calls this `fraction`.
    #[serde(rename = "fraction", default, skip_serializing_if = "Option::is_none")]
    partial: Option<Fraction>,
    /// The points that its checker gave outright, in place of a share.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<f64>,
    /// CPU time, over all threads.
    pub cpu_ms: u64,
    /// Real time.
    pub wall_ms: u64,
    /// Peak resident memory.
    pub memory_kib: u64,
    /// Whether it ran a second time, alone, because the first run was close to the time limit.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rerun: bool,
    /// Whether it was not run at all, since an earlier result still holds.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub recalled: bool,
    /// What went wrong, if anything did.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
    /// A few lines of standard error, after a failure.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stderr: String,
    /// The lines around the first difference from the answer, ready to show.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub diff: Vec<String>,
    /// The case that it got wrong.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Counterexample>,
    /// The file that it wrote in place of the problem's output, if it did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub misplaced_output: Option<String>,
    /// A hash of a wrong output that is not blank. It shows who else printed the same.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub output_hash: Option<String>,
    /// The whole of a wrong output, which is held only until it has been diagnosed.
    #[serde(skip)]
    pub(crate) wrong_output: Option<String>,
}

impl TestResult {
    /// A result with no measurements, and no name yet.
    pub fn new(verdict: Verdict, message: String) -> Self {
        Self {
            name: String::new(),
            group: String::new(),
            purpose: None,
            verdict,
            partial: None,
            points: None,
            cpu_ms: 0,
            wall_ms: 0,
            memory_kib: 0,
            rerun: false,
            recalled: false,
            message,
            stderr: String::new(),
            diff: Vec::new(),
            counterexample: None,
            misplaced_output: None,
            output_hash: None,
            wrong_output: None,
        }
    }

    /// The result that a checker's judgement gives, with no measurements and no name yet.
    pub fn from_judgement(judgement: Judgement) -> Self {
        let mut result = Self::new(Verdict::Accepted, String::new());
        result.set_judgement(judgement);
        result
    }

    /// Replaces the verdict and its explanation. The names and the measurements stay.
    pub(crate) fn set_judgement(&mut self, judgement: Judgement) {
        let usual = if judgement.is_accepted() { Fraction::FULL } else { Fraction::ZERO };
        self.partial = (judgement.fraction != usual).then_some(judgement.fraction);
        self.points = judgement.points;
        self.verdict = judgement.verdict;
        self.message = judgement.message;
        self.diff = judgement.diff;
        self.counterexample = judgement.counterexample;
    }

    /// Gives the result the names of `test`, which is one of `tests`, and of its group, and its purpose.
    pub fn named_for(self, test: &Test, tests: &TestSet) -> Self {
        let group = tests.group_of(test).name.clone();
        Self { name: test.name.clone(), group, purpose: test.purpose.clone(), ..self }
    }

    /// The share of the test's score that was earned.
    pub fn fraction(&self) -> Fraction {
        match self.verdict {
            Verdict::Accepted => self.partial.unwrap_or(Fraction::FULL),
            Verdict::WrongAnswer => self.partial.unwrap_or(Fraction::ZERO),
            _ => Fraction::ZERO,
        }
    }

    /// Whether its checker gave it some other score than its verdict alone would earn.
    pub fn is_partly_scored(&self) -> bool {
        self.partial.is_some() || self.points.is_some()
    }

    /// What a partly scored test earned, as in `25% of its points` or `7 points`.
    pub fn partial_score(&self) -> Option<String> {
        if let Some(given) = self.points {
            let unit = if given == 1.0 { "point" } else { "points" };
            return Some(format!("{} {unit}", points::to_hundredths(given)));
        }
        let per_cent = points::to_hundredths(100.0 * self.partial?.get());
        Some(format!("{per_cent}% of its points"))
    }

    /// One character for a grid of tests: `P` for part of the points, a tick for all of them, or
    /// else the first letter of the verdict.
    pub fn symbol(&self) -> &'static str {
        match self.verdict {
            _ if self.partial.is_some() => "P",
            Verdict::Accepted => "✓",
            failure => &failure.code()[..1],
        }
    }

    /// The result without anything that could quote the test. A solution may copy its input to
    /// standard error, and the message for a wrong output has the answer.
    pub fn without_test_data(&self) -> Self {
        let message = match self.verdict {
            // A program may name a file after its input.
            _ if self.misplaced_output.is_some() => "it wrote its output to the wrong file".into(),
            Verdict::Accepted | Verdict::JudgeError | Verdict::WrongAnswer => String::new(),
            _ => self.message.clone(),
        };
        Self {
            purpose: None,
            message,
            misplaced_output: None,
            stderr: String::new(),
            diff: Vec::new(),
            counterexample: None,
            ..self.clone()
        }
    }

    /// What scoring needs to know of it.
    pub(super) fn mark(&self) -> Mark {
        Mark::new(self.verdict, self.fraction(), self.points)
    }
}

/// The result that gives its verdict to several: the first JE, or else the first failure.
/// It is `None` if all were accepted.
pub(super) fn decisive<'a>(
    results: impl IntoIterator<Item = &'a TestResult>,
) -> Option<&'a TestResult> {
    let mut first_failure = None;
    for result in results {
        match result.verdict {
            Verdict::JudgeError => return Some(result),
            Verdict::Accepted => {}
            _ => first_failure = first_failure.or(Some(result)),
        }
    }
    first_failure
}

impl Escape for TestResult {
    fn escaped(&self) -> Self {
        Self {
            name: escaped_name(&self.name),
            group: escaped_name(&self.group),
            purpose: self.purpose.escaped(),
            message: self.message.escaped(),
            stderr: self.stderr.escaped(),
            diff: self.diff.escaped(),
            counterexample: self.counterexample.escaped(),
            misplaced_output: self.misplaced_output.escaped(),
            output_hash: self.output_hash.clone(),
            wrong_output: None,
            ..*self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn json(judgement: Judgement) -> String {
        serde_json::to_string(&TestResult::from_judgement(judgement)).unwrap()
    }

    #[test]
    fn the_json_has_a_fraction_only_where_the_verdict_does_not_say_it() {
        let rest = r#""cpu_ms":0,"wall_ms":0,"memory_kib":0}"#;
        let accepted = format!(r#"{{"name":"","group":"","verdict":"AC",{rest}"#);
        assert_eq!(json(Judgement::accepted()), accepted);
        let wrong = format!(r#"{{"name":"","group":"","verdict":"WA",{rest}"#);
        assert_eq!(json(Judgement::wrong("")), wrong);
        let partial = format!(r#"{{"name":"","group":"","verdict":"WA","fraction":0.5,{rest}"#);
        assert_eq!(json(Judgement::partial(Fraction::new(0.5).unwrap(), "")), partial);
    }

    #[test]
    fn every_text_is_escaped() {
        let hostile = || "\x1b".to_owned();
        let example = Counterexample {
            input: hostile(),
            expected: hostile(),
            got: hostile(),
            ..Counterexample::default()
        };
        let result = TestResult {
            name: hostile(),
            group: hostile(),
            stderr: hostile(),
            diff: vec![hostile()],
            counterexample: Some(example),
            ..TestResult::new(Verdict::WrongAnswer, hostile())
        };
        let count = |result: &TestResult, spelling| {
            serde_json::to_string(result).unwrap().matches(spelling).count()
        };
        assert_eq!(count(&result, r"\u001b"), 8);
        assert_eq!(count(&result.escaped(), r"\\x1b"), 8);
    }
}
