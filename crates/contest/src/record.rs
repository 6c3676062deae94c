//! The result of one job, as the journal holds it and as workers send it.

use fewest_judge::{Feedback, Judge, SolutionResult, Thoroughness};
use fewest_run::{Source, missing_library};
use fewest_task::{Cancelled, Escape, Task, Test, TestSet, Verdict};
use serde::{Deserialize, Serialize};

/// How one submission did on some of its tests. Its JSON is format 1, and must not change.
/// Control characters in its strings are already escaped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    /// The submission's key: a hash of its source and of everything else, apart from the tests,
    /// that its verdict depends on.
    pub submission: String,
    /// The name of the machine or the worker that judged it.
    pub worker: String,
    /// The key of each test in `result`, in the same order.
    pub tests: Vec<String>,
    /// The tests' results, with the compiler and the protections that were used.
    pub result: SolutionResult,
}

/// One submission, and the positions of the tests that it is to be judged on.
pub(crate) struct Job<'a> {
    /// The submission's key.
    pub submission: &'a str,
    pub source: &'a Source,
    pub task: &'a Task,
    pub tests: &'a [usize],
}

impl Record {
    /// Judges `job`. Its tests run one after the other, since other jobs run beside it.
    pub fn judge(judge: &Judge, worker: &str, job: Job) -> Result<Self, Cancelled> {
        let mut partial_task = job.task.clone();
        partial_task.tests = job.task.tests.select(job.tests);
        let thoroughness = Thoroughness { is_sequential: true, ..Thoroughness::default() };
        let mut feedback = Feedback::default();
        feedback.gives_hints = true;
        let mut result =
            judge.score_with(job.source, &partial_task, thoroughness, feedback)?.escaped();
        // The path means nothing on another machine, and each test has its own counterexample.
        result.failing_input = None;
        result.counterexample = None;
        // After a compile error no test was run, so none is listed.
        let tests_run = partial_task.tests.all().iter().take(result.tests.len());
        Ok(Self {
            submission: job.submission.to_owned(),
            worker: worker.to_owned(),
            tests: tests_run.map(Test::key).collect(),
            result,
        })
    }

    /// The record of a job that could not be judged at all, for the reason in `message`.
    pub fn fault(worker: &str, submission: &str, message: &str) -> Self {
        // The coordinator fills in the solution's name and the groups when it shows the result.
        let result = SolutionResult::not_run("", &TestSet::default(), Verdict::JudgeError, message);
        Self {
            submission: submission.to_owned(),
            worker: worker.to_owned(),
            tests: Vec::new(),
            result: result.escaped(),
        }
    }

    /// The line which shows that the build or a test failed for want of a header, a library or a
    /// module, if there is one.
    pub fn missing_library(&self) -> Option<&str> {
        missing_library(&self.result.message)
            .or_else(|| self.result.tests.iter().find_map(|test| missing_library(&test.stderr)))
    }

    /// Whether the judge failed, on the whole job or on one of its tests.
    pub fn is_fault(&self) -> bool {
        self.result.verdict == Verdict::JudgeError
    }

    /// What went wrong: the message of the test that decided the verdict, or of the whole job.
    pub fn reason(&self) -> &str {
        self.result.decisive_test().map_or(&self.result.message, |test| &test.message)
    }
}

#[cfg(test)]
impl Record {
    /// A record in which the tests with these keys got these verdicts.
    pub fn example(submission: &str, worker: &str, tests: &[(&str, Verdict)]) -> Self {
        let mut record = Self::fault(worker, submission, "");
        let mut results = Vec::new();
        for &(key, verdict) in tests {
            record.tests.push(key.to_owned());
            results.push(fewest_judge::TestResult::new(verdict, String::new()));
        }
        let failures = results.iter().map(|test| test.verdict);
        record.result.verdict = failures.max().unwrap_or(Verdict::Accepted);
        record.result.tests = results;
        record
    }
}
