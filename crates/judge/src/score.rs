//! Judging a solution on every test of a task.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use fewest_files::{counted, hash_parts};
use fewest_run::{BuildError, Program, Runner, Source, Symptoms, missing_library};
use fewest_task::{Blame, Cancelled, Event, Limits, Observation, Task, Test, TestSet, Verdict};

use crate::contestant::Contestant;
use crate::error::JudgingError;
use crate::executable::executable_identity;
use crate::feedback::{Feedback, FirstFailure};
use crate::memo::Memo;
use crate::parallel::map_positions;
use crate::result::{SolutionResult, TestResult};

/// In place of the position of a failed test, this lies after every test.
const NO_FAILURE: usize = usize::MAX;

/// How much of a solution is run, and how. By default every test is run, side by side.
#[derive(Clone, Copy, Default)]
pub struct Thoroughness<'a> {
    /// Whether a group ends at its first failure. Its verdict is the same, but not its score.
    pub stops_early: bool,
    /// Whether tests run one after the other, as they should where solutions run side by side.
    pub is_sequential: bool,
    /// Where earlier results are looked up, and new ones are kept.
    pub memo: Option<&'a dyn Memo>,
}

/// Builds a solution to `task`, and tells the listener so.
pub(crate) fn build(runner: &Runner, source: &Source, task: &Task) -> Result<Program, BuildError> {
    let size = source.text.len() + source.headers.values().map(String::len).sum::<usize>();
    if let Some(most) = task.max_source_bytes.filter(|&most| size as u64 > most) {
        let reason = format!("the source has {size} bytes, but this problem allows only {most}");
        return Err(BuildError::Rejected(reason));
    }
    runner.context().emit(Event::Building { source: &source.name });
    runner.build_solution(source, task)
}

/// Fills the build cache with several solutions at once.
pub(crate) fn build_all(runner: &Runner, sources: &[Source], task: &Task) {
    // Judging each solution meets any failure again, and any cancellation, and reports it then.
    let _ = map_positions(runner.settings().jobs, sources.len(), |(), position| {
        runner.context().cancel().check()?;
        let _ = build(runner, &sources[position], task);
        Ok::<(), Cancelled>(())
    });
}

/// Builds a solution, runs it on the task's tests, and scores it.
pub(crate) fn score(
    runner: &Runner,
    source: &Source,
    task: &Task,
    thoroughness: Thoroughness,
) -> Result<SolutionResult, Cancelled> {
    score_with(runner, source, task, thoroughness, Feedback::default())
}

/// As [`score`], with `feedback` for the solution's author.
pub(crate) fn score_with(
    runner: &Runner,
    source: &Source,
    task: &Task,
    thoroughness: Thoroughness,
    feedback: Feedback,
) -> Result<SolutionResult, Cancelled> {
    runner.context().cancel().check()?;
    let task = &*task.for_language(&source.language);
    let not_run = |verdict, message: &str| {
        SolutionResult::not_run(&source.name, &task.tests, verdict, message)
    };
    let built = match build(runner, source, task) {
        Ok(program) => Ok(program),
        Err(BuildError::Rejected(log)) => Err(log),
        Err(fault) => return Ok(not_run(Verdict::JudgeError, &fault.to_string())),
    };
    // A build that came from the cache opened no sandbox, so this may be the first look at it.
    let layers = match runner.protection() {
        Ok(layers) => layers,
        Err(fault) => return Ok(not_run(Verdict::JudgeError, &fault.to_string())),
    };

    let mut result = not_run(Verdict::CompileError, "");
    result.protection = layers.names().into_iter().map(str::to_owned).collect();
    if let Ok(language) = runner.languages().find(&source.language) {
        result.language.clone_from(&language.name);
        if let Ok(toolchain) = runner.toolchain(language) {
            result.compiler.clone_from(&toolchain.version);
        }
    }
    match built {
        Ok(program) => {
            Grader::new(runner, source, &program, task, thoroughness, feedback)
                .fill_in(&mut result)?;
        }
        Err(log) => {
            if feedback.gives_hints {
                result.hints = runner.hints_on_rejection(source, task, &log);
            }
            result.message = log;
        }
    }
    Ok(result)
}

/// Runs one built solution on a task's tests. Its threads share it.
struct Grader<'a> {
    runner: &'a Runner,
    source: &'a Source,
    program: &'a Program,
    task: &'a Task,
    thoroughness: Thoroughness<'a>,
    feedback: Feedback<'a>,
    /// Everything but the test that a result depends on, for the memo's keys.
    memo_prefix: String,
    /// For each group, the position of the earliest test known to fail, or [`NO_FAILURE`].
    first_failures: Vec<AtomicUsize>,
    /// The earliest of those.
    earliest_failure: AtomicUsize,
    /// The failure that has yet to be announced.
    announcement: Mutex<FirstFailure>,
    has_passed_any: AtomicBool,
    tests_done: AtomicUsize,
    tests_chosen: usize,
}

/// The sandbox that one thread keeps from test to test, while the limits stay the same.
struct OpenSandbox {
    limits: Limits,
    contestant: Contestant,
}

impl<'a> Grader<'a> {
    fn new(
        runner: &'a Runner,
        source: &'a Source,
        program: &'a Program,
        task: &'a Task,
        thoroughness: Thoroughness<'a>,
        feedback: Feedback<'a>,
    ) -> Self {
        let mut memo_prefix = String::new();
        if thoroughness.memo.is_some() {
            memo_prefix = hash_parts([
                program.key.clone(),
                format!("{:?} {:?}", runner.limits_for(program, task.limits), task.streams),
                runner.settings().layers.names().join(" "),
                format!("{:?}", task.house_rules),
                task.oracle.identity().checking,
                executable_identity(),
            ]);
        }
        let groups = task.tests.groups();
        Self {
            runner,
            source,
            program,
            task,
            thoroughness,
            feedback,
            memo_prefix,
            first_failures: groups.iter().map(|_| AtomicUsize::new(NO_FAILURE)).collect(),
            earliest_failure: AtomicUsize::new(NO_FAILURE),
            announcement: Mutex::default(),
            has_passed_any: AtomicBool::new(false),
            tests_done: AtomicUsize::new(0),
            tests_chosen: match feedback.chosen {
                Some(chosen) => chosen.iter().filter(|&&is_chosen| is_chosen).count(),
                None => task.tests.all().len(),
            },
        }
    }

    /// Runs the tests, and puts their results and all that follows from them in `result`.
    fn fill_in(&self, result: &mut SolutionResult) -> Result<(), Cancelled> {
        if self.program.is_function() {
            result.language += ", as a function";
        }
        let limits = self.runner.limits_for(self.program, self.task.limits);
        result.time_limit_ms = limits.time.as_millis() as u64;

        let results = self.run_all();
        self.task.oracle.release();
        let mut results = results?;
        // A diagnosis speaks of every case, so it needs every test to have been run.
        if !self.thoroughness.stops_early && results.iter().all(Option::is_some) {
            let all: Vec<_> = results.drain(..).flatten().collect();
            result.diagnosis = diagnose(self.task, &all);
            self.runner.context().cancel().check()?;
            results.extend(all.into_iter().map(Some));
        }
        for test in results.iter_mut().flatten() {
            test.wrong_output = None;
        }
        if self.thoroughness.stops_early {
            result.set_results(&self.task.tests, results.into_iter().flatten().collect());
        } else {
            result.set_chosen_results(&self.task.tests, results);
        }
        result.hints = result.decisive_test().map(|failed| self.hints(failed)).unwrap_or_default();

        if let Some(failed) = result.decisive_test()
            && let Some(test) = self.task.tests.all().iter().find(|test| test.name == failed.name)
            // JSON cannot hold any other path.
            && test.path.to_str().is_some()
        {
            result.failing_input = Some(test.path.clone());
        }
        Ok(())
    }

    /// Likely causes of a failure, if those are wanted.
    fn hints(&self, failed: &TestResult) -> Vec<String> {
        if !self.feedback.gives_hints || failed.verdict == Verdict::JudgeError {
            return Vec::new();
        }
        let symptoms = Symptoms {
            verdict: failed.verdict,
            misplaced_output: failed.misplaced_output.as_deref(),
            has_passed_any: self.has_passed_any.load(Ordering::Relaxed),
        };
        self.program.hints(self.source, self.task, symptoms)
    }

    /// The result of each test in the task's order, or `None` for one that is not needed.
    fn run_all(&self) -> Result<Vec<Option<TestResult>>, Cancelled> {
        let threads = if self.thoroughness.is_sequential { 1 } else { self.runner.settings().jobs };
        let count = self.task.tests.all().len();
        let mut results = map_positions(threads, count, |sandbox, position| {
            let mut result = None;
            if !self.is_needless(position) {
                result = Some(self.judge_test(sandbox, position)?);
            }
            self.announce_if_first_failure(position, result.as_ref());
            Ok(result)
        })?;
        // A test may have been running already when an earlier one failed. Dropping it makes the
        // result the same on any number of threads.
        for (position, result) in results.iter_mut().enumerate() {
            result.take_if(|_| self.is_needless(position));
        }
        Ok(results)
    }

    /// Whether the test at `position` is not chosen, or comes after a failure that ends its group
    /// or the whole run.
    fn is_needless(&self, position: usize) -> bool {
        let group = self.task.tests.all()[position].group;
        let has_group_ended = self.thoroughness.stops_early
            && self.task.tests.groups()[group].is_decided_by_first_failure()
            && self.first_failures[group].load(Ordering::Relaxed) < position;
        let has_run_ended =
            self.feedback.fails_fast && self.earliest_failure.load(Ordering::Relaxed) < position;
        let is_left_out =
            self.feedback.chosen.is_some_and(|chosen| chosen.get(position) != Some(&true));
        has_group_ended || has_run_ended || is_left_out
    }

    fn announce_if_first_failure(&self, position: usize, result: Option<&TestResult>) {
        let Some(listener) = self.feedback.on_first_failure else { return };
        let failure = result.filter(|result| result.verdict != Verdict::Accepted);
        let first = self
            .announcement
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .note(position, failure);
        if let Some(first) = first {
            let mut news =
                SolutionResult::not_run(&self.source.name, &TestSet::default(), first.verdict, "");
            news.hints = self.hints(&first);
            news.tests = vec![first];
            listener(news);
        }
    }

    /// Gets the result of the test at `position`, and reports it.
    fn judge_test(
        &self,
        sandbox: &mut Option<OpenSandbox>,
        position: usize,
    ) -> Result<TestResult, Cancelled> {
        self.runner.context().cancel().check()?;
        let test = &self.task.tests.all()[position];
        let result = self.recall_or_run(sandbox, test)?.named_for(test, &self.task.tests);
        if result.verdict != Verdict::Accepted {
            self.first_failures[test.group].fetch_min(position, Ordering::Relaxed);
            self.earliest_failure.fetch_min(position, Ordering::Relaxed);
        } else {
            self.has_passed_any.store(true, Ordering::Relaxed);
        }
        self.runner.context().emit(Event::Judged {
            solution: &self.source.name,
            verdict: result.verdict,
            done: 1 + self.tests_done.fetch_add(1, Ordering::Relaxed),
            total: self.tests_chosen,
        });
        Ok(result)
    }

    /// Takes a test's result from the memo if it is there, and otherwise runs the test.
    fn recall_or_run(
        &self,
        sandbox: &mut Option<OpenSandbox>,
        test: &Test,
    ) -> Result<TestResult, Cancelled> {
        let Some(memo) = self.thoroughness.memo else {
            return self.run(sandbox, test);
        };
        let key = hash_parts([&self.memo_prefix, &test.key()]);
        if let Some(mut earlier) = memo.recall(&key) {
            earlier.recalled = true;
            return Ok(earlier);
        }
        let result = self.run(sandbox, test)?;
        if result.verdict != Verdict::JudgeError && missing_library(&result.stderr).is_none() {
            memo.keep(&key, &result);
        }
        Ok(result)
    }

    /// Runs a test. A fault of the judge or of the problem becomes the verdict JE.
    fn run(&self, sandbox: &mut Option<OpenSandbox>, test: &Test) -> Result<TestResult, Cancelled> {
        match self.try_to_run(sandbox, test) {
            Ok(result) => Ok(result),
            Err(error) if error.blame() == Blame::Cancelled => Err(Cancelled),
            Err(error) => Ok(TestResult::new(Verdict::JudgeError, error.to_string())),
        }
    }

    /// Runs a test in this thread's sandbox. After an error the sandbox is not put back, so the
    /// next test opens a new one.
    fn try_to_run(
        &self,
        sandbox: &mut Option<OpenSandbox>,
        test: &Test,
    ) -> Result<TestResult, JudgingError> {
        let limits = self.task.limits_of(test);
        let mut contestant = match sandbox.take().filter(|open| open.limits == limits) {
            Some(open) => open.contestant,
            None => Contestant::open(self.runner, self.program, self.task, limits)?,
        };
        let input = test.input.read()?;
        let answer = test.answer.read()?;
        let trial = test.trial(&input, &answer).with_code(&self.source.text);
        let result = contestant.try_input(trial)?.into_result();
        *sandbox = Some(OpenSandbox { limits, contestant });
        Ok(result)
    }
}

/// Asks the oracle which mistake accounts for the answers. `results` has one for every test.
fn diagnose(task: &Task, results: &[TestResult]) -> Option<String> {
    let diagnoser = task.oracle.diagnoser()?;
    let observed = observations(task.tests.all(), results)?;
    let diagnosis = diagnoser.diagnose(&observed)?;
    Some(match results.len() - observed.len() {
        0 => diagnosis,
        unanswered => format!(
            "{diagnosis} This leaves out {} that your program did not finish.",
            counted(unanswered, "test")
        ),
    })
}

/// The answers that a solution gave. It is `None` if there is nothing to diagnose, or if a wrong
/// output was not kept, since a diagnosis must hold for them all.
fn observations<'a>(tests: &'a [Test], results: &'a [TestResult]) -> Option<Vec<Observation<'a>>> {
    let mut wrong = Vec::new();
    let mut right = Vec::new();
    for (test, result) in tests.iter().zip(results) {
        match result.verdict {
            Verdict::Accepted => right.push(Observation::right(&test.input)),
            Verdict::WrongAnswer => {
                wrong.push(Observation::wrong(&test.input, result.wrong_output.as_deref()?));
            }
            // A run that crashed or was stopped gave no answer.
            _ => {}
        }
    }
    if wrong.is_empty() {
        return None;
    }
    // Wrong outputs come first, since they rule out the most mistakes.
    wrong.append(&mut right);
    Some(wrong)
}

#[cfg(test)]
mod tests {
    use fewest_task::TestData;

    use super::*;

    /// The input and the wrong output of each observation. The tests' inputs are `0`, `1`, and so on.
    fn observed(outcomes: &[(Verdict, Option<&str>)]) -> Option<Vec<String>> {
        let mut tests = Vec::new();
        let mut results = Vec::new();
        for (position, &(verdict, output)) in outcomes.iter().enumerate() {
            let input = TestData::from_bytes(position.to_string().as_bytes());
            tests.push(Test::new("", "".into(), input, TestData::from_bytes(b""), Vec::new()));
            let mut result = TestResult::new(verdict, String::new());
            result.wrong_output = output.map(str::to_owned);
            results.push(result);
        }
        let describe = |observation: Observation| {
            let input = String::from_utf8(observation.input.read().unwrap().to_vec()).unwrap();
            format!("{input}:{}", observation.wrong_output.unwrap_or("right"))
        };
        Some(observations(&tests, &results)?.into_iter().map(describe).collect())
    }

    #[test]
    fn wrong_answers_are_observed_first_and_crashes_not_at_all() {
        let outcomes = [
            (Verdict::Accepted, None),
            (Verdict::RunTimeError, None),
            (Verdict::WrongAnswer, Some("7")),
        ];
        assert_eq!(observed(&outcomes).unwrap(), ["2:7", "0:right"]);
    }

    #[test]
    fn a_diagnosis_needs_every_wrong_output_and_at_least_one() {
        assert_eq!(observed(&[(Verdict::Accepted, None), (Verdict::TimeLimit, None)]), None);
        let one_lost = [(Verdict::WrongAnswer, Some("7")), (Verdict::WrongAnswer, None)];
        assert_eq!(observed(&one_lost), None);
    }
}
