//! `stress`: hunting for an input that a solution gets wrong.

mod reference;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use fewest_files::{hash, write_own};
use fewest_judge::{Finding, Judge, SlowestRun, StressPlan, load};
use fewest_problem::{Note, Problem};
use fewest_programs::BorrowedPrograms;
use fewest_run::Source;
use fewest_task::{Answered, Escape, Event, Oracle, Task, TestSet, Verdict};
use serde::Serialize;
use serde::ser::SerializeStruct;
use serde_json::json;

use crate::app::App;
use crate::error::AppError;
use crate::kinds;
use crate::options::{LimitOverrides, RunOptions};
use crate::overriding::RuleOverrides;
use crate::problems::subject::{Subject, TaskOptions};
use crate::problems::{own, resolve, shipped};
use crate::solution::{Built, build, for_task, read_source};
use crate::text::{escaped_path, path_text};

const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// How many digits of its hash name a saved input.
const SAVED_NAME_DIGITS: usize = 8;

/// What [`stress`] is to test.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StressRequest {
    /// A problem's directory or a shipped problem's id. With a reference and a generator, it may
    /// also be a package or any folder.
    pub problem: PathBuf,
    /// The source file.
    pub solution: PathBuf,
    /// About how long to hunt. Shrinking a failure takes extra time.
    pub time: Duration,
    /// Whether to keep a counterexample in the problem's `saved` folder, as a permanent test.
    pub save: bool,
    /// Whether to look only for the input on which the solution is slowest. If nothing fails, that is
    /// the one to be saved.
    pub slowest: bool,
    /// Another seed tries cases in another order.
    pub seed: u64,
    /// A group whose bounds every input must keep.
    pub group: Option<String>,
    /// The id of the solution's language. Without one, its extension decides.
    pub language: Option<String>,
    /// A right solution, in place of the problem's own.
    pub reference: Option<PathBuf>,
    /// A program that prints an input for the number in its argument, in place of the problem's
    /// own way of making them.
    pub generator: Option<PathBuf>,
    /// Limits in place of the problem's own.
    pub overrides: LimitOverrides,
    /// Rules in place of the problem's own.
    pub rules: RuleOverrides,
    /// How programs are run.
    pub running: RunOptions,
}

impl StressRequest {
    /// Asks for a hunt of ten seconds that saves nothing.
    pub fn new(problem: impl Into<PathBuf>, solution: impl Into<PathBuf>) -> Self {
        Self {
            problem: problem.into(),
            solution: solution.into(),
            time: DEFAULT_TIME,
            save: false,
            slowest: false,
            seed: 0,
            group: None,
            language: None,
            reference: None,
            generator: None,
            overrides: LimitOverrides::default(),
            rules: RuleOverrides::default(),
            running: RunOptions::default(),
        }
    }
}

/// What a stress test did and found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StressReport {
    /// The solution's path.
    pub solution: String,
    /// The cases that it was given, not counting those for shrinking.
    pub cases_tried: u64,
    /// How often it was run for them.
    pub runs: u64,
    /// Whether those were all the valid cases.
    pub exhaustive: bool,
    /// Whether each case is a single board, so that people would speak of boards.
    pub cases_are_boards: bool,
    /// The smallest failure that was found. Its `input` and `expected` are data for other
    /// programs, so escaping leaves them as they are.
    pub finding: Option<Finding>,
    /// The slowest run that was accepted, if that was asked for and nothing failed.
    pub slowest: Option<SlowestRun>,
    /// The path at which the failing input was saved, or else the slowest.
    pub saved: Option<String>,
}

/// The JSON has the parts of the finding at its top level, as nulls if nothing was found.
impl Serialize for StressReport {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let finding = self.finding.as_ref();
        let verdict = finding.map_or(Verdict::Accepted, |finding| finding.result.verdict);
        let counterexample = finding.map(|finding| &finding.counterexample);
        let message = finding.map(|finding| &finding.result.message);
        let diagnosis = finding.and_then(|finding| finding.diagnosis.as_ref());

        let mut object = serializer.serialize_struct("StressReport", 8)?;
        object.serialize_field("cases_tried", &self.cases_tried)?;
        object.serialize_field("runs", &self.runs)?;
        object.serialize_field("exhaustive", &self.exhaustive)?;
        object.serialize_field("verdict", &verdict)?;
        object.serialize_field("counterexample", &counterexample)?;
        object.serialize_field("message", &message)?;
        object.serialize_field("diagnosis", &diagnosis)?;
        object.serialize_field("saved", &self.saved)?;
        if let Some(slowest) = &self.slowest {
            let (cpu_ms, input) =
                (slowest.cpu.as_millis(), String::from_utf8_lossy(&slowest.input));
            object.serialize_field("slowest", &json!({ "cpu_ms": cpu_ms, "input": input }))?;
        }
        object.end()
    }
}

impl Escape for StressReport {
    fn escaped(&self) -> Self {
        Self {
            solution: escaped_path(&self.solution),
            finding: self.finding.as_ref().map(escaped_but_for_its_data),
            slowest: self.slowest.clone(),
            saved: self.saved.as_deref().map(escaped_path),
            ..*self
        }
    }
}

/// Escapes a finding, apart from the input and the right output, which programs may want to use.
fn escaped_but_for_its_data(finding: &Finding) -> Finding {
    let mut escaped = finding.escaped();
    escaped.counterexample.input = finding.counterexample.input.clone();
    escaped.counterexample.expected = finding.counterexample.expected.clone();
    escaped
}

/// Runs a solution on new inputs until it fails or time is up, and shrinks the failure.
pub fn stress(app: &App, request: StressRequest) -> Result<Built<StressReport>, AppError> {
    let started = Instant::now();
    let judge = app.judge(&request.running)?;
    let subject = open_subject(app, &request)?;
    let problem = match &subject {
        Subject::Own(problem) => Some(&**problem),
        Subject::Imported(_) => None,
    };
    let saved_dir = request.save.then(|| saved_dir(app, &subject, &request.problem)).transpose()?;
    let brute = problem.and_then(|problem| brute_in_place_of(problem, &request.solution));
    let brute = brute.filter(|_| request.reference.is_none());
    let source = match brute {
        Some(brute) if !is_same_file(brute, &request.solution) => {
            let notice = format!(
                "this is the reference, so the brute force {} is tried against it",
                path_text(brute)
            );
            app.context().emit(Event::Warning(&notice));
            read_source(judge.languages(), brute, None)?
        }
        _ => read_source(judge.languages(), &request.solution, request.language.as_deref())?,
    };
    let task = stress_task(app, &judge, &subject, &request)?;
    let source = for_task(&judge, source, &task, request.language.as_deref());
    let program = match build(&judge, &source, &task)? {
        Built::Compiled(program) => program,
        Built::Rejected(failure) => return Ok(Built::Rejected(failure)),
    };

    let mut plan = StressPlan::new(request.time, request.seed);
    plan.time_used = started.elapsed();
    plan.group = request.group;
    plan.minds_only_answers = brute.is_some();
    plan.seeks_slowness = request.slowest;
    let stressed = judge.stress_test(&program, &task, &plan)?;
    let slowest = stressed.slowest.filter(|_| request.slowest && stressed.finding.is_none());
    let failing = stressed.finding.as_ref().map(|finding| &finding.input);
    let has_empty_answer = |finding: &Finding| finding.counterexample.expected.trim().is_empty();
    if request.reference.is_some() && stressed.finding.as_ref().is_some_and(has_empty_answer) {
        app.context().emit(Event::Warning("the reference prints nothing for this input"));
    }
    let mut saved = None;
    if let Some(dir) = &saved_dir
        && let Some(input) = failing.or(slowest.as_ref().map(|slowest| &slowest.input))
    {
        // The problem may have no reference of its own to answer the input later.
        let answered = request.reference.as_ref().map(|_| task.oracle.answer(input)).transpose()?;
        saved = Some(path_text(&save(dir, input, answered)?));
    }
    Ok(Built::Compiled(StressReport {
        solution: source.name,
        cases_tried: stressed.cases_tried,
        runs: stressed.runs,
        exhaustive: stressed.exhaustive,
        cases_are_boards: problem.is_some_and(kinds::cases_are_boards)
            && request.generator.is_none(),
        finding: stressed.finding,
        slowest,
        saved,
    }))
}

/// The problem of a request. Only one that can make and answer inputs needs no programs from the user.
fn open_subject(app: &App, request: &StressRequest) -> Result<Subject, AppError> {
    if request.reference.is_some() && request.generator.is_some() {
        return Subject::open_for_settings(app.cache(), &request.problem);
    }
    let problem =
        resolve::with_files(app.cache(), &request.problem).map_err(|error| match error {
            AppError::NotOwnProblem(path) | AppError::NoDefinition(path) => {
                AppError::NothingToStressWith(path)
            }
            other => other,
        })?;
    own::check_group(&problem, request.group.as_deref())?;
    Ok(Subject::Own(Box::new(problem)))
}

/// The task to try the solution on, with the request's programs, limits and rules.
fn stress_task(
    app: &App,
    judge: &Judge,
    subject: &Subject,
    request: &StressRequest,
) -> Result<Task, AppError> {
    let mut task = match subject {
        Subject::Own(problem) => own::empty_task(app, judge.runner(), problem, &[])?,
        Subject::Imported(_) => {
            subject.warn_of_unread_parts(app.context(), request.overrides);
            let options = TaskOptions { overrides: request.overrides, ..TaskOptions::default() };
            subject.task(app, judge, options)?
        }
    };
    request.overrides.apply(&mut task.limits);
    let own_oracle = task.oracle.clone();
    request.rules.apply(judge.runner(), subject, &mut task)?;
    if request.reference.is_none()
        && request.generator.is_none()
        && Arc::ptr_eq(&own_oracle, &task.oracle)
    {
        return Ok(task);
    }
    let read = |path: &PathBuf| {
        Source::read_setter_program(path, path.parent().unwrap_or(path), judge.languages())
    };
    let reference = request.reference.as_ref().map(read).transpose()?;
    let generator = request.generator.as_ref().map(read).transpose()?;
    task.oracle = Arc::new(BorrowedPrograms::new(
        judge.runner(),
        &task,
        own_oracle.clone(),
        reference,
        generator,
    )?);
    if let Some(path) = &request.reference {
        let tests = match subject {
            Subject::Own(problem) => written_tests(problem, &*own_oracle)?,
            Subject::Imported(_) => task.tests.clone(),
        };
        reference::check_reference(&task, &tests, path)?;
    }
    Ok(task)
}

/// The tests of `problem` that need not be generated.
fn written_tests(problem: &Problem, oracle: &dyn Oracle) -> Result<TestSet, AppError> {
    if own::is_folder_with_tests(problem)? {
        return Ok(load::folder(&problem.dir, oracle)?);
    }
    Ok(load::samples(problem, oracle)?)
}

/// Where a counterexample becomes one of the tests of `subject`, which the user called `name`.
fn saved_dir(app: &App, subject: &Subject, name: &Path) -> Result<PathBuf, AppError> {
    match subject {
        Subject::Own(problem) if shipped::is_shipped(app.cache(), problem) => {
            Err(AppError::SaveInShippedProblem(problem.id.clone()))
        }
        Subject::Own(problem) => Ok(problem.saved_dir()),
        Subject::Imported(import)
            if name.is_dir() && import.notes.contains(&Note::PlainFolderLimits) =>
        {
            Ok(import.dir.clone())
        }
        Subject::Imported(_) => Err(AppError::SaveInPackage),
    }
}

/// The problem's brute force, if `solution` is that or the reference. The reference cannot differ
/// from itself, so what is wanted of either is a comparison of the two.
fn brute_in_place_of<'a>(problem: &'a Problem, solution: &Path) -> Option<&'a Path> {
    let brute = problem.brute.as_deref()?;
    let mut both = [brute].into_iter().chain(kinds::reference_path(problem));
    both.any(|path| is_same_file(path, solution)).then_some(brute)
}

fn is_same_file(left: &Path, right: &Path) -> bool {
    left.canonicalize().is_ok_and(|left| right.canonicalize().is_ok_and(|right| left == right))
}

/// Keeps an input as a permanent test. It is named by its hash, so saving twice keeps one copy.
fn save(dir: &Path, input: &[u8], answered: Option<Answered>) -> Result<PathBuf, AppError> {
    let path = dir.join(format!("{}.in", &hash(input)[..SAVED_NAME_DIGITS]));
    if let Some(Answered { answer, .. }) = answered {
        write_own(&path.with_extension("ans"), &answer, |found| found == answer)?;
    }
    write_own(&path, input, |found| found == input)?;
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Fixture, json};

    #[test]
    fn finding_nothing_is_accepted_with_nulls() {
        let report = StressReport {
            solution: "a.c".into(),
            cases_tried: 6,
            runs: 3,
            exhaustive: true,
            cases_are_boards: true,
            finding: None,
            slowest: None,
            saved: None,
        };
        assert_eq!(
            json(&report),
            concat!(
                r#"{"cases_tried":6,"runs":3,"exhaustive":true,"verdict":"AC","#,
                r#""counterexample":null,"message":null,"diagnosis":null,"saved":null}"#
            )
        );
    }

    #[test]
    fn saving_an_input_twice_keeps_one_copy_of_its_bytes() {
        let fixture = Fixture::new();
        let problem = Problem::load(&fixture.ring()).unwrap();
        let path = save(&problem.saved_dir(), b"\xff\n", None).unwrap();
        assert_eq!(save(&problem.saved_dir(), b"\xff\n", None).unwrap(), path);
        assert_eq!(problem.saved_tests().unwrap().len(), 1);
        assert_eq!(std::fs::read(path).unwrap(), b"\xff\n");
    }
}
