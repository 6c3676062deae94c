//! `run`: one solution on one input, with all that it prints.

use std::path::PathBuf;
use std::sync::Arc;

use fewest_files::{printable, printable_path, read};
use fewest_judge::{Judge, TestResult};
use fewest_problem::Problem;
use fewest_task::{
    Answered, Escape, Event, Objection, OracleError, Task, Test, Trial, Verdict, clean_test_file,
};
use serde::Serialize;

use crate::app::App;
use crate::error::AppError;
use crate::input::{Input, NamedBytes};
use crate::options::{LimitOverrides, RunOptions};
use crate::overriding::RuleOverrides;
use crate::problems::own;
use crate::problems::subject::{Subject, TaskOptions};
use crate::solution::{Built, build, for_task, read_source};
use crate::text::escaped_path;

/// What [`run`] is to run.
#[non_exhaustive]
pub struct RunRequest {
    /// A problem's directory, a shipped problem's id, or another system's package.
    pub problem: PathBuf,
    /// The source file.
    pub solution: PathBuf,
    /// The input. If nothing can answer it, the solution is run but its output is not checked.
    pub input: Input,
    /// The id of the solution's language. Without one, its extension decides.
    pub language: Option<String>,
    /// Limits in place of the problem's own.
    pub overrides: LimitOverrides,
    /// Rules in place of the problem's own.
    pub rules: RuleOverrides,
    /// How programs are run.
    pub running: RunOptions,
}

impl RunRequest {
    /// Asks for one run within the problem's own limits.
    pub fn new(problem: impl Into<PathBuf>, solution: impl Into<PathBuf>, input: Input) -> Self {
        Self {
            problem: problem.into(),
            solution: solution.into(),
            input,
            language: None,
            overrides: LimitOverrides::default(),
            rules: RuleOverrides::default(),
            running: RunOptions::default(),
        }
    }
}

/// How one run came out.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RunReport {
    /// The verdict and the measurements. Its own excerpt of standard error is empty.
    #[serde(flatten)]
    pub result: RunResult,
    /// What the solution printed. Escaping leaves these bytes as they are, so that they can be
    /// passed to another program. They need not be text, so the JSON always has them escaped.
    #[serde(serialize_with = "as_escaped_text")]
    pub stdout: Arc<[u8]>,
    /// Its standard error.
    pub stderr: String,
    /// The solution's path.
    #[serde(skip)]
    pub solution: String,
}

/// The verdict on one run, if there can be one.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum RunResult {
    /// The output was checked, or the run itself failed.
    Judged(Box<TestResult>),
    /// The run ended well, but the input has no answer to hold the output to.
    Unchecked(UncheckedRun),
}

/// The measurements of a run that has no verdict. Its JSON has `"verdict": null`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct UncheckedRun {
    /// It is always `None`.
    pub verdict: Option<Verdict>,
    /// CPU time, over all threads.
    pub cpu_ms: u64,
    /// Real time.
    pub wall_ms: u64,
    /// Peak resident memory.
    pub memory_kib: u64,
    /// What an interactor objected to, though it had no answer to go by.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub message: String,
}

impl RunResult {
    fn without_answer(result: TestResult) -> Self {
        if result.verdict != Verdict::Accepted {
            return Self::Judged(Box::new(result));
        }
        let TestResult { cpu_ms, wall_ms, memory_kib, message, .. } = result;
        Self::Unchecked(UncheckedRun { verdict: None, cpu_ms, wall_ms, memory_kib, message })
    }
}

impl Escape for RunResult {
    fn escaped(&self) -> Self {
        match self {
            Self::Judged(result) => Self::Judged(Box::new(result.escaped())),
            Self::Unchecked(run) => {
                Self::Unchecked(UncheckedRun { message: run.message.escaped(), ..*run })
            }
        }
    }
}

fn as_escaped_text<S: serde::Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&printable(bytes))
}

impl Escape for RunReport {
    fn escaped(&self) -> Self {
        Self {
            result: self.result.escaped(),
            stdout: self.stdout.clone(),
            stderr: self.stderr.escaped(),
            solution: escaped_path(&self.solution),
        }
    }
}

/// The one test that the solution is run on, and a task with the limits that hold for it.
struct SingleTest {
    task: Task,
    /// It is `None` if the input has no answer.
    answered: Option<Answered>,
    checker_arguments: Vec<String>,
    worth: Option<f64>,
}

impl SingleTest {
    fn new(task: Task, answered: Option<Answered>) -> Self {
        Self { task, answered, checker_arguments: Vec::new(), worth: None }
    }
}

/// Builds a solution, runs it on one input exactly as the judge would, and checks its output if
/// the input has an answer.
pub fn run(app: &App, request: RunRequest) -> Result<Built<RunReport>, AppError> {
    let judge = app.judge(&request.running)?;
    let subject = Subject::open_answered(app.cache(), &request.problem)?;
    let source = read_source(judge.languages(), &request.solution, request.language.as_deref())?;
    let input = request.input.read()?;
    let SingleTest { task, answered, checker_arguments, worth } = match &subject {
        Subject::Own(problem) if !own::is_folder_with_tests(problem)? => {
            let mut single = answer_input(app, &judge, problem, &input, request.overrides)?;
            request.rules.apply(judge.runner(), &subject, &mut single.task)?;
            single
        }
        // A package or a folder of tests has answers only for its own inputs.
        _ => {
            let options = TaskOptions { overrides: request.overrides, ..TaskOptions::default() };
            let mut task = subject.task(app, &judge, options)?;
            request.rules.apply(judge.runner(), &subject, &mut task)?;
            find_test(app, task, &input)?
        }
    };

    app.check_cancel()?;
    let source = for_task(&judge, source, &task, request.language.as_deref());
    let program = match build(&judge, &source, &task)? {
        Built::Compiled(program) => program,
        Built::Rejected(failure) => return Ok(Built::Rejected(failure)),
    };
    let limits = task.for_language(&source.language).limits;
    let mut contestant = judge.open(&program, &task, limits)?;
    let execution = match &answered {
        Some(Answered { input, answer, .. }) => {
            let trial = Trial::new(input, answer).with_arguments(&checker_arguments);
            contestant.try_input(trial.with_worth(worth))?
        }
        None => contestant.try_without_answer(&clean_test_file(&input.bytes))?,
    };
    let result = match answered {
        Some(_) => RunResult::Judged(Box::new(execution.result)),
        None => RunResult::without_answer(execution.result),
    };
    Ok(Built::Compiled(RunReport {
        result,
        stdout: execution.output.into(),
        stderr: execution.stderr,
        solution: source.name,
    }))
}

/// Makes a test of any input, by having the problem's reference answer it. An input that breaks
/// the format is an error, but one that is only too much for the reference has no answer.
fn answer_input(
    app: &App,
    judge: &Judge,
    problem: &Problem,
    input: &NamedBytes,
    overrides: LimitOverrides,
) -> Result<SingleTest, AppError> {
    let mut task = own::empty_task(app, judge.runner(), problem, &[])?;
    overrides.apply(&mut task.limits);
    let reason = match task.oracle.answer(&input.bytes) {
        Ok(answered) => return Ok(SingleTest::new(task, Some(answered))),
        Err(OracleError::Input(Objection::Whole(reason))) => reason,
        Err(error @ OracleError::Unsupported { .. }) => error.to_string(),
        Err(OracleError::BeyondSearch(cause)) => cause.to_string(),
        Err(error) => return Err(error.in_file(&input.name).into()),
    };
    warn_of_no_answer(app, input, &reason);
    Ok(SingleTest::new(task, None))
}

/// Finds the test of a package that has this input, however its lines end.
fn find_test(app: &App, mut task: Task, input: &NamedBytes) -> Result<SingleTest, AppError> {
    let clean_input = clean_test_file(&input.bytes);
    let is_its_file = |test: &&Test| read(&test.path).is_ok_and(|bytes| bytes == input.bytes);
    let has_its_text = |test: &&Test| test.input.read().is_ok_and(|bytes| *bytes == *clean_input);
    let tests = task.tests.all();
    let found = tests.iter().find(is_its_file).or_else(|| tests.iter().find(has_its_text));
    let Some(test) = found.cloned() else {
        warn_of_no_answer(app, input, "none of the package's answered tests has this input");
        return Ok(SingleTest::new(task, None));
    };
    task.limits = task.limits_of(&test);
    let answered = Answered::new(test.input.read()?.into_owned(), test.answer.read()?.into_owned());
    let checker_arguments = test.arguments;
    Ok(SingleTest { task, answered: Some(answered), checker_arguments, worth: test.worth })
}

fn warn_of_no_answer(app: &App, input: &NamedBytes, reason: &str) {
    let name = printable_path(&input.name);
    let warning = format!("{name} has no answer, so the output is not checked: {reason}");
    app.context().emit(Event::Warning(&warning));
}

#[cfg(test)]
mod tests {
    use fewest_task::Judgement;

    use super::*;
    use crate::testing::json;

    #[test]
    fn the_streams_follow_the_result_and_standard_output_stays_raw() {
        let report = RunReport {
            result: RunResult::Judged(Box::new(TestResult::from_judgement(Judgement::wrong("no")))),
            stdout: b"\xff\x07".as_slice().into(),
            stderr: "\x1b".into(),
            solution: "a.c".into(),
        };
        let escaped = report.escaped();
        assert_eq!(*escaped.stdout, *b"\xff\x07");
        assert_eq!(
            json(&escaped),
            concat!(
                r#"{"name":"","group":"","verdict":"WA","cpu_ms":0,"wall_ms":0,"memory_kib":0,"#,
                r#""message":"no","stdout":"\\xff\\x07","stderr":"\\x1b"}"#
            )
        );
    }
}
