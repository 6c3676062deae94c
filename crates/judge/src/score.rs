//! Judging a solution on every test of a task.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fewest_files::hash_parts;
use fewest_problem::{Limits, Verdict};

use crate::{
    BuildError, Event, Judge, JudgeFault, Program, Session, SolutionResult, Source, Task, Test,
    TestResult, Trial,
};

/// Results from before. A key changes whenever the program, test, limits or checker does.
pub trait Memo: Sync {
    /// The result under `key`.
    fn recall(&self, key: &str) -> Option<TestResult>;
    /// Keeps a result. It is never JE.
    fn keep(&self, key: &str, result: &TestResult);
}

/// How much of a solution is run.
#[derive(Clone, Copy, Default)]
pub struct Thoroughness<'a> {
    /// Whether a group ends at its first failure. Its verdict is the same, but not its score.
    pub stops_early: bool,
    /// Whether tests run one after the other, as they should where solutions run side by side.
    pub is_sequential: bool,
    /// Where results are recalled from and kept.
    pub memo: Option<&'a dyn Memo>,
}

impl Judge {
    /// Builds `source` for `task`.
    pub fn build_for(&self, source: &Source, task: &Task) -> Result<Program, BuildError> {
        self.build(source, task.function.as_ref(), &task.hidden)
    }

    /// Builds several sources side by side, so that judging them finds each in the cache.
    pub fn build_ahead(&self, sources: &[Source], task: &Task) {
        let next = AtomicUsize::new(0);
        self.in_parallel(sources.len(), || {
            while let Some(source) = sources.get(next.fetch_add(1, Relaxed)) {
                self.tell(Event::Step(&format!("building {}", source.name)));
                let _ = self.build_for(source, task);
            }
        });
    }

    /// Builds, runs and scores one solution.
    pub fn judge(
        &self,
        source: &Source,
        task: &Task,
        thoroughness: Thoroughness,
    ) -> SolutionResult {
        self.tell(Event::Step(&format!("building {}", source.name)));
        let unjudged = |verdict, message| {
            SolutionResult::unjudged(&source.name, &task.groups, verdict, message)
        };
        let built = self.build_for(source, task);
        let mut result = match (&built, self.protection()) {
            (Err(BuildError::Fault(fault)), _) => {
                return unjudged(Verdict::JudgeError, fault.to_string());
            }
            (_, Err(fault)) => return unjudged(Verdict::JudgeError, fault.to_string()),
            (built, Ok(layers)) => {
                let log = if let Err(BuildError::Rejected(log)) = built {
                    log.clone()
                } else {
                    String::new()
                };
                let protection = layers.names().into_iter().map(str::to_owned).collect();
                SolutionResult { protection, ..unjudged(Verdict::CompileError, log) }
            }
        };
        if let Ok(language) = self.languages().named(&source.language) {
            result.language.clone_from(&language.name);
            result.compiler =
                self.toolchain(language).map(|it| it.version.clone()).unwrap_or_default();
        }
        if let Ok(program) = &built {
            result.language += if program.is_function { ", as a function" } else { "" };
            result.time_limit_ms = self.limits_for(program, task.limits).time.as_millis() as u64;

            let mut tests = self.run_tests(&source.name, program, task, thoroughness);
            result.diagnosis = task.diagnose(&mut tests, thoroughness.stops_early);
            result.record(task, tests);
            let failed = result
                .decisive_test()
                .and_then(|it| task.tests.iter().find(|test| test.name == it.name));
            result.failing_input =
                failed.map(|test| test.path.clone()).filter(|path| path.to_str().is_some());
        }
        result
    }

    fn run_tests(
        &self,
        solution: &str,
        program: &Program,
        task: &Task,
        thoroughness: Thoroughness,
    ) -> Vec<TestResult> {
        let setting = format!(
            "{:?}",
            (
                &program.key,
                self.limits_for(program, task.limits),
                &task.streams,
                task.checker.key(),
                crate::task::own_identity()
            )
        );
        let (next, done, results) =
            (AtomicUsize::new(0), AtomicUsize::new(0), Mutex::new(Vec::new()));
        let first_failures: Vec<_> =
            task.groups.iter().map(|_| AtomicUsize::new(usize::MAX)).collect();
        let is_needless = |index: usize| {
            thoroughness.stops_early
                && first_failures[task.tests[index].group].load(Relaxed) < index
        };
        self.in_parallel(if thoroughness.is_sequential { 1 } else { task.tests.len() }, || {
            let mut runner = None;
            let turns = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&it| it < task.tests.len());
            for index in turns.filter(|&index| !is_needless(index)) {
                let test = &task.tests[index];
                let key = hash_parts([&setting, &test.key]);
                let mut result = thoroughness
                    .memo
                    .and_then(|memo| Some(TestResult { recalled: true, ..memo.recall(&key)? }))
                    .unwrap_or_else(|| {
                        let result = self.run_test(&mut runner, program, task, test);
                        if let Some(memo) =
                            thoroughness.memo.filter(|_| result.verdict != Verdict::JudgeError)
                        {
                            memo.keep(&key, &result);
                        }
                        result
                    });
                (result.name, result.group) =
                    (test.name.clone(), task.groups[test.group].name.clone());
                if result.verdict != Verdict::Accepted {
                    first_failures[test.group].fetch_min(index, Relaxed);
                }
                self.tell(Event::Judged {
                    solution,
                    verdict: result.verdict,
                    done: done.fetch_add(1, Relaxed) + 1,
                    total: task.tests.len(),
                });
                results
                    .lock()
                    .expect("no thread panics while it holds the lock")
                    .push((index, result));
            }
        });
        let mut results = results.into_inner().expect("no thread panics while it holds the lock");
        results.sort_by_key(|(index, _)| *index);
        // Tests that were already running are dropped too, so threads make no difference.
        results
            .into_iter()
            .filter(|(index, _)| !is_needless(*index))
            .map(|(_, result)| result)
            .collect()
    }

    /// Opens a sandbox if there is none yet for these limits, or if the last one failed.
    fn run_test<'a>(
        &'a self,
        runner: &mut Option<(Limits, Session<'a>)>,
        program: &Program,
        task: &Task,
        test: &Test,
    ) -> TestResult {
        let mut attempt = || -> Result<TestResult, JudgeFault> {
            let limits = test.limits.unwrap_or(task.limits);
            let kept = runner.take().filter(|it| it.0 == limits).map(|it| it.1);
            let mut open = kept.map_or_else(|| self.session(program, task, limits), Ok)?;
            let (input, answer) = (test.input.read()?, test.answer.read()?);
            let result = open
                .try_input(Trial { input: &input, answer: &answer, arguments: &test.arguments })?
                .into_result();
            *runner = Some((limits, open));
            Ok(result)
        };
        attempt().unwrap_or_else(|fault| TestResult::new(Verdict::JudgeError, fault.to_string()))
    }
}

impl Task {
    /// The mistake that accounts for every answer. It frees the outputs that were kept for this.
    pub(crate) fn diagnose(&self, results: &mut [TestResult], is_partial: bool) -> Option<String> {
        let mut outputs: Vec<_> =
            results.iter_mut().map(|it| (it.verdict, it.output.take())).collect();
        if is_partial || outputs.iter().all(|(_, output)| output.is_none()) {
            return None;
        }
        let reference = self.checker.reference()?;
        // Wrong outputs come first, since they rule out the most.
        let mut runs: Vec<_> = self.tests.iter().zip(&mut outputs).collect();
        runs.retain(|(_, (verdict, _))| {
            [Verdict::Accepted, Verdict::WrongAnswer].contains(verdict)
        });
        runs.sort_by_key(|(_, (verdict, _))| *verdict == Verdict::Accepted);
        let run = |(test, (verdict, output)): (&Test, &mut (Verdict, Option<String>))| {
            let solved = reference.solve(&test.path, &test.input.read().ok()?).ok()?;
            (output.is_some() || *verdict == Verdict::Accepted).then(|| (solved, output.take()))
        };
        fewest_generate::Diagnosis::new(reference.clone()).explain(runs.into_iter().map(run))
    }
}
