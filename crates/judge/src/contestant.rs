//! Running one solution on one input, and deciding its verdict.

use std::sync::Arc;
use std::time::Duration;

use fewest_files::hash_parts;
use fewest_run::{Attempt, Executor, Program, Run, Runner, ThreadCrash, unescaped_excerpt};
use fewest_task::{
    Counterexample, Judgement, Limits, Oracle, OracleError, Streams, Task, Trial, Verdict, text_of,
};

use crate::error::JudgingError;
use crate::result::TestResult;

/// Where the checker names no wrong case, the whole test is the counterexample, up to this size.
const MAX_EXAMPLE_BYTES: usize = 64 << 10;
/// A longer wrong output is not kept for a diagnosis.
const MAX_DIAGNOSED_BYTES: usize = 4 << 20;
const FILE_NAME_CHARACTERS: usize = 60;

/// A solution in its open sandbox, with the oracle that checks it.
pub struct Contestant {
    executor: Executor,
    oracle: Arc<dyn Oracle>,
}

/// One run of a solution, with all that it printed.
pub struct Execution {
    /// Its verdict and its measurements.
    pub result: TestResult,
    /// What it printed, or in an interactive problem what the interactor wrote down.
    pub output: Vec<u8>,
    /// What it wrote to standard error.
    pub stderr: String,
    /// Its CPU time, more exactly than the result has it.
    pub(crate) cpu: Duration,
    /// The few lines of standard error which a failed test's result shows.
    stderr_excerpt: String,
}

impl Contestant {
    /// Opens a sandbox for `program`, and gets the task's checker ready.
    pub(crate) fn open(
        runner: &Runner,
        program: &Program,
        task: &Task,
        limits: Limits,
    ) -> Result<Self, JudgingError> {
        // A function's driver is ours, and always uses the standard streams.
        let streams = if program.is_function() { Streams::default() } else { task.streams.clone() };
        let executor = runner.open(program, limits, streams, &task.hidden)?;
        task.oracle.prepare()?;
        Ok(Self { executor, oracle: task.oracle.clone() })
    }

    /// Runs the solution on one input, and checks what it prints.
    pub fn try_input(&mut self, trial: Trial) -> Result<Execution, JudgingError> {
        let attempt = self.executor.attempt(trial, self.oracle.interactor())?;
        let mut result = self.decide(trial, &attempt)?;
        if result.verdict == Verdict::WrongAnswer {
            self.explain_wrong_answer(&mut result, trial, &attempt.run);
        }
        Ok(Execution::new(result, attempt.run))
    }

    /// Runs the solution on an input that has no answer. The verdict is AC unless the run itself
    /// fails, and says nothing about the output. An interactor's objection is only the message,
    /// since it may rest on the missing answer.
    pub fn try_without_answer(&mut self, input: &[u8]) -> Result<Execution, JudgingError> {
        let attempt = self.executor.attempt(Trial::new(input, b""), self.oracle.interactor())?;
        let result = match (attempt.rejection, &attempt.run.failure) {
            (Some(rejection), _) => TestResult::new(Verdict::Accepted, rejection.message),
            (None, Some(failure)) => TestResult::new(failure.verdict(), attempt.run.message()),
            (None, None) => TestResult::new(Verdict::Accepted, String::new()),
        };
        Ok(Execution::new(result, attempt.run))
    }

    /// Takes the first of these that there is: an interactor's decisive judgement, a failure of the
    /// run itself, or the checker's judgement.
    fn decide(&self, trial: Trial, attempt: &Attempt) -> Result<TestResult, OracleError> {
        if let Some(judgement) = attempt.decisive_judgement() {
            return Ok(TestResult::from_judgement(judgement.clone()));
        }
        if let Some(failure) = &attempt.run.failure {
            // Where it is right to print nothing, a file that was written is only a scratch file.
            if failure.stray_file().is_some()
                && let Ok(judgement) = self.oracle.check(trial, b"")
                && judgement.is_accepted()
            {
                return Ok(TestResult::from_judgement(judgement));
            }
            return Ok(TestResult::new(failure.verdict(), attempt.run.message()));
        }
        let judgement = match self.oracle.interactor() {
            Some(interactor) if !interactor.output_needs_check() => Judgement::accepted(),
            _ => self.oracle.check(trial, &attempt.run.output)?,
        };
        Ok(TestResult::from_judgement(judgement))
    }

    /// Adds what else is known about a wrong answer, which may turn out to be an MLE.
    fn explain_wrong_answer(&self, result: &mut TestResult, trial: Trial, run: &Run) {
        // Solutions often run in a second thread to get a larger stack. If that thread dies, the
        // process still exits 0, and only its standard error shows what happened.
        match self.executor.thread_crash(run) {
            Some(ThreadCrash::OutOfMemory(failure)) => {
                *result = TestResult::new(failure.verdict(), failure.to_string());
            }
            Some(_) => result.message += ". Standard error shows an uncaught exception",
            None => {}
        }
        if str::from_utf8(trial.input).is_err() {
            result.message += ". The input is not UTF-8, though a source's strings are";
        }
        if result.verdict == Verdict::WrongAnswer && result.counterexample.is_none() {
            result.counterexample = whole_test_as_counterexample(trial, &run.output);
        }
    }
}

/// The test itself as a counterexample, unless it is too large to be of use.
fn whole_test_as_counterexample(trial: Trial, output: &[u8]) -> Option<Counterexample> {
    if trial.input.len().max(trial.answer.len()) > MAX_EXAMPLE_BYTES {
        return None;
    }
    let start_of = |bytes: &[u8]| text_of(&bytes[..bytes.len().min(MAX_EXAMPLE_BYTES)]);
    Some(Counterexample {
        input: text_of(trial.input),
        expected: text_of(trial.answer),
        got: start_of(output),
        ..Counterexample::default()
    })
}

impl Execution {
    /// Adds the measurements and the streams of `run` to its result.
    fn new(mut result: TestResult, run: Run) -> Self {
        result.cpu_ms = run.cpu.as_millis() as u64;
        result.wall_ms = run.wall.as_millis() as u64;
        result.memory_kib = run.memory >> 10;
        result.rerun = run.was_rerun;
        if result.verdict != Verdict::Accepted {
            let name = run.misplaced_output();
            result.misplaced_output =
                name.map(|name| unescaped_excerpt(name, FILE_NAME_CHARACTERS));
        }
        let stderr_excerpt = run.stderr_excerpt();
        Self { result, cpu: run.cpu, output: run.output, stderr: run.stderr, stderr_excerpt }
    }

    /// The result alone. A failure keeps some of standard error, and a wrong answer keeps the
    /// output until it has been diagnosed.
    pub(crate) fn into_result(self) -> TestResult {
        let mut result = self.result;
        if result.verdict != Verdict::Accepted {
            result.stderr = self.stderr_excerpt;
        }
        if result.verdict == Verdict::WrongAnswer && self.output.len() <= MAX_DIAGNOSED_BYTES {
            let printed = self.output.trim_ascii();
            result.output_hash = (!printed.is_empty()).then(|| hash_parts([printed]));
            result.wrong_output = String::from_utf8(self.output).ok();
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_test_is_its_own_counterexample_with_its_real_text() {
        let example = whole_test_as_counterexample(Trial::new(b"1\n", b"2\n"), b"\x1b[2J").unwrap();
        assert_eq!([example.input, example.expected, example.got], ["1\n", "2\n", "\x1b[2J"]);
    }

    #[test]
    fn a_large_input_is_no_counterexample_and_a_large_output_is_cut() {
        let large = vec![b'1'; MAX_EXAMPLE_BYTES + 1];
        assert_eq!(whole_test_as_counterexample(Trial::new(&large, b""), b""), None);
        let example = whole_test_as_counterexample(Trial::new(b"", b""), &large).unwrap();
        assert_eq!(example.got.len(), MAX_EXAMPLE_BYTES);
    }
}
