//! One submission on some of its tests, and the record of how that came out.

use fewest_judge::{Judge, SolutionResult, Source, Task, Thoroughness};
use fewest_problem::Verdict;
use serde::{Deserialize, Serialize};

/// A job's result, as the journal holds it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    /// Made from the source, the limits and the checker.
    pub submission: String,
    /// Who judged it.
    pub worker: String,
    /// The key of each test in `result`.
    pub tests: Vec<String>,
    /// It names the compiler and the protections too.
    pub result: SolutionResult,
}

impl Record {
    /// Judges `source` on the tests with these positions, one after the other.
    pub fn judge(
        judge: &Judge,
        worker: &str,
        submission: &str,
        source: &Source,
        task: &Task,
        tests: &[usize],
    ) -> Self {
        let part = Task {
            tests: tests.iter().filter_map(|&at| task.tests.get(at).cloned()).collect(),
            ..task.clone()
        };
        let mut result = judge.judge(
            source,
            &part,
            Thoroughness { is_sequential: true, ..Thoroughness::default() },
        );
        (result.failing_input, result.counterexample) = (None, None);
        let tests = part.tests.into_iter().map(|test| test.key).take(result.tests.len()).collect();
        Self { submission: submission.to_owned(), worker: worker.to_owned(), tests, result }
    }

    pub fn fault(worker: &str, submission: &str, message: String) -> Self {
        let result = SolutionResult::unjudged(
            "",
            &[],
            Verdict::JudgeError,
            fewest_files::printable(message),
        );
        Self {
            submission: submission.to_owned(),
            worker: worker.to_owned(),
            tests: Vec::new(),
            result,
        }
    }

    pub fn is_fault(&self) -> bool {
        self.result.verdict == Verdict::JudgeError
    }
}

/// The version of the messages between a coordinator and its workers.
pub(crate) const MESSAGE_FORMAT: u32 = 1;

/// A job on its way to a worker. The task and the source are objects, named by their hashes.
#[derive(Serialize, Deserialize)]
pub(crate) struct Ticket {
    pub format: u32,
    /// The contest that the result goes back to.
    pub contest: String,
    pub submission: String,
    pub task: String,
    pub source: String,
    pub tests: Vec<usize>,
}

/// A result on its way back.
#[derive(Serialize, Deserialize)]
pub(crate) enum Reply {
    Record(Box<Record>),
    /// The name of an object that holds a record too large for a message.
    Stored(String),
}
