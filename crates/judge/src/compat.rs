//! The interface of version 0.1.0, as thin wrappers over the present one.
//!
//! That version's judge knew tile puzzles, so this file alone imports their crates. It also read
//! the cache's place from the environment, and gave results whose text was already escaped.

#![allow(deprecated)]

use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use fewest_check::{CheckError, Reference, Rejection};
use fewest_files::{Cache, FileError, on_one_line};
use fewest_generate::{AuditedTest, GenerateError, Sink, TileOracle};
use fewest_problem::{Import, Kind, Manifest, ManifestBuilder, Package, Problem};
use fewest_programs::{ProgramsOracle, SetterProgramError};
use fewest_run::{Language, Languages, Program, Runner, Settings, Source, Toolchain};
use fewest_sandbox::{Layers, SandboxError};
use fewest_search::SearchError;
use fewest_task::{
    Blame, Context, Coverage, Escape, Group, Judgement, Limits, Objection, Oracle, OracleError,
    ProblemError, Scoring, Streams, TestSet, UngroupedTest, Validity, Verdict, escaped_name,
};
use serde::{Deserialize, Serialize};

pub use fewest_programs::Checking as General;
pub use fewest_sandbox::host_name;
pub use fewest_search::Options as SearchOptions;
pub use fewest_task::{Contents, Signature};

use crate::contestant::{Contestant, Execution};
use crate::judge::Judge;
use crate::load::{self, Reuse};
use crate::portable::PortableTask;
use crate::result::{SolutionResult, TestResult};
use crate::score::Thoroughness;
use crate::stress::{StressPlan, Stressed};
use crate::verify::Verification;

// Errors.

/// A failure of the judge itself, as its message.
#[deprecated(note = "use `JudgingError` or `fewest_run::RunError`")]
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct JudgeFault(pub String);

impl JudgeFault {
    /// Takes any error's message.
    pub fn new(error: impl std::fmt::Display) -> Self {
        Self(error.to_string())
    }
}

macro_rules! fault_from {
    ($($error:ty),*) => {$(
        impl From<$error> for JudgeFault {
            fn from(error: $error) -> Self {
                Self::new(error)
            }
        }
    )*};
}
fault_from!(FileError, SandboxError, std::io::Error, UngroupedTest);

/// Why there is no program.
#[deprecated(note = "use `fewest_run::BuildError`")]
#[derive(Debug)]
pub enum BuildError {
    /// The source does not compile. The log is safe to show.
    Rejected(String),
    /// The judge could not try.
    Fault(JudgeFault),
}

impl<E: Into<JudgeFault>> From<E> for BuildError {
    fn from(error: E) -> Self {
        Self::Fault(error.into())
    }
}

/// Why there is nothing to judge on.
#[deprecated(note = "use `JudgingError`")]
#[derive(Debug, thiserror::Error)]
pub enum TaskError {
    /// A file is missing or wrong.
    #[error(transparent)]
    Problem(#[from] ProblemError),
    /// A test's input is not valid, or is beyond the search.
    #[error(transparent)]
    Input(#[from] CheckError),
    /// The judge itself failed.
    #[error(transparent)]
    Fault(#[from] JudgeFault),
    /// Tests could not be made.
    #[error(transparent)]
    Generate(#[from] GenerateError),
}

impl From<SearchError> for TaskError {
    fn from(error: SearchError) -> Self {
        Self::Input(error.into())
    }
}

impl From<FileError> for TaskError {
    fn from(error: FileError) -> Self {
        Self::Problem(error.into())
    }
}

impl TaskError {
    /// Turns an error that came up while the file at `path` was in use into the old variants.
    fn of(error: impl Into<OracleError>, path: &Path) -> Self {
        let error = error.into();
        if error.blame() != Blame::User {
            return JudgeFault::new(error).into();
        }
        match error {
            OracleError::Input(Objection::At(place)) => {
                CheckError::from(place.in_file(path)).into()
            }
            OracleError::Input(objection) => objection.in_file(path).into(),
            OracleError::Problem(error) => error.into(),
            OracleError::SetterProgram(cause) => match cause.downcast::<SetterProgramError>() {
                Ok(error) => ProblemError::Whole(error.subject().into(), error.reason()).into(),
                Err(other) => ProblemError::Whole(path.to_owned(), other.to_string()).into(),
            },
            OracleError::BeyondSearch(cause) => match cause.downcast::<SearchError>() {
                Ok(error) => (*error).into(),
                Err(other) => ProblemError::Whole(path.to_owned(), other.to_string()).into(),
            },
            other => ProblemError::Whole(path.to_owned(), other.to_string()).into(),
        }
    }
}

// Events.

/// News of work in progress.
#[deprecated(note = "use `fewest_task::Event`")]
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// Something other than running tests has begun.
    Step(&'a str),
    /// A test of this solution has its verdict.
    Judged {
        /// The solution's name.
        solution: &'a str,
        /// The test's verdict.
        verdict: Verdict,
        /// The tests judged so far.
        done: usize,
        /// The tests in all.
        total: usize,
    },
    /// The first sandbox is open with these protections.
    Protected(Layers),
}

/// Is told of [`Event`]s, from any thread.
#[deprecated(note = "use `fewest_task::Context::with_listener`")]
pub type Listener = Box<dyn Fn(Event) + Send + Sync>;

/// Passes a typed event on to an old listener.
fn forward(event: fewest_task::Event, listener: &Listener) {
    match event {
        fewest_task::Event::Judged { solution, verdict, done, total } => {
            let solution = &fewest_files::printable_path(Path::new(solution));
            listener(Event::Judged { solution, verdict, done, total });
        }
        fewest_task::Event::Protected { in_force, .. } => listener(Event::Protected(Layers {
            other_user: in_force.contains(&"user"),
            landlock: in_force.contains(&"landlock"),
            seccomp: in_force.contains(&"seccomp"),
            namespaces: in_force.contains(&"namespaces"),
        })),
        fewest_task::Event::Step(step) => listener(Event::Step(step)),
        other => listener(Event::Step(&other.to_string())),
    }
}

// Tasks.

/// Everything needed to judge solutions to one problem.
#[deprecated(note = "use `fewest_task::Task`")]
#[derive(Clone)]
pub struct Task {
    /// What a solution may use on one test.
    pub limits: Limits,
    /// The files that replace standard input and output.
    pub streams: Streams,
    /// The function that a solution may define in place of a main program.
    pub function: Option<Signature>,
    /// The groups, in order.
    pub groups: Vec<TaskGroup>,
    /// The tests, in order. Each must name one of the groups.
    pub tests: Vec<Test>,
    /// What outputs are held to.
    pub checker: Checker,
    /// The text of its `problem.toml`, if it has one.
    pub definition: Option<String>,
    /// Folders that no program may read.
    pub hidden: Vec<PathBuf>,
}

/// Tests that are scored together.
#[deprecated(note = "use `fewest_task::Group`")]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaskGroup {
    /// A name that no other group of the task has.
    pub name: String,
    /// The points that it is worth.
    pub score: f64,
    /// How its tests earn those points.
    pub scoring: Scoring,
    /// The groups that must be passed whole, or this one earns nothing.
    pub needs: Vec<String>,
}

/// One test.
#[deprecated(note = "use `fewest_task::Test`")]
#[derive(Clone, Debug)]
pub struct Test {
    /// A name that no other test of the task has.
    pub name: String,
    /// Its group's position in [`Task::groups`].
    pub group: usize,
    /// Where a person can find its input.
    pub path: PathBuf,
    /// What the solution is given.
    pub input: Contents,
    /// A right output.
    pub answer: Contents,
    /// Arguments for the checker or the comparison.
    pub arguments: Vec<String>,
    /// Its own limits, where they are not the task's.
    pub limits: Option<Limits>,
    /// Changes whenever its input, answer, arguments or limits do.
    pub key: String,
}

/// What outputs are held to.
#[deprecated(note = "use `fewest_task::Oracle`")]
#[derive(Clone)]
pub enum Checker {
    /// A tile puzzle's own rules.
    Puzzle(Arc<Reference>),
    /// The answer file, or the problem's own programs.
    General(Arc<General>),
}

/// One test's contents.
#[deprecated(note = "use `fewest_task::Trial`")]
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    /// The input.
    pub input: &'a [u8],
    /// A right output.
    pub answer: &'a [u8],
    /// Arguments for the checker or the comparison.
    pub arguments: &'a [String],
}

impl<'a> Trial<'a> {
    fn upgrade(self) -> fewest_task::Trial<'a> {
        fewest_task::Trial::new(self.input, self.answer).with_arguments(self.arguments)
    }
}

impl Checker {
    /// The puzzle's solver, if the problem is a puzzle.
    pub fn reference(&self) -> Option<&Arc<Reference>> {
        match self {
            Self::Puzzle(reference) => Some(reference),
            Self::General(_) => None,
        }
    }

    /// The programs and the tolerance, if the problem is not a puzzle.
    pub fn general(&self) -> Option<&General> {
        match self {
            Self::Puzzle(_) => None,
            Self::General(general) => Some(general),
        }
    }

    /// Changes whenever a verdict might, and never between releases.
    pub fn key(&self) -> String {
        match self {
            Self::Puzzle(reference) => {
                let context = Context::new(Cache::from_environment());
                TileOracle::for_checking(reference.clone(), context).identity().checking
            }
            Self::General(general) => general.key(),
        }
    }
}

impl TaskGroup {
    fn upgrade(&self) -> Group {
        Group::new(&self.name, self.score, self.scoring).with_needs(self.needs.clone())
    }
}

impl Test {
    fn upgrade(&self) -> fewest_task::Test {
        let Self { name, group, path, input, answer, arguments, limits, key } = self.clone();
        let mut test = fewest_task::Test::restore(name, path, input, answer, key);
        test.group = group;
        test.arguments = arguments;
        test.limits = limits;
        test
    }
}

impl Task {
    /// Each test's cases, solved, if the problem is a puzzle.
    pub fn solved_tests(&self) -> impl Iterator<Item = Result<AuditedTest, TaskError>> {
        let solve = |reference: &Reference, test: &Test| {
            let solved = reference.solve(&test.path, &test.input.read()?)?;
            let group = self.groups[test.group].name.clone();
            Ok(AuditedTest { name: test.name.clone(), group, solved })
        };
        self.tests.iter().filter_map(move |test| Some(solve(self.checker.reference()?, test)))
    }

    /// The same task in its present form, whose checker is run by `judge`.
    pub fn upgrade_for(&self, judge: &Judge) -> fewest_task::Task {
        self.with_oracle(self.oracle(judge.runner()))
    }

    /// The same task in its present form, for callers that have no judge and only read it.
    pub fn upgrade(&self) -> fewest_task::Task {
        self.with_oracle(self.oracle(&default_runner()))
    }

    fn oracle(&self, runner: &Runner) -> Arc<dyn Oracle> {
        let reference = match &self.checker {
            Checker::Puzzle(reference) => reference.clone(),
            Checker::General(general) => {
                let checking = General::clone(general);
                return Arc::new(ProgramsOracle::for_checking(
                    runner,
                    checking,
                    self.hidden.clone(),
                ));
            }
        };
        // With its definition, the oracle can also be sent to a worker.
        let context = runner.context().clone();
        Arc::new(match self.definition.as_deref().map(parse_definition) {
            Some(Ok(problem)) => TileOracle::new(problem, reference, context),
            _ => TileOracle::for_checking(reference, context),
        })
    }

    fn with_oracle(&self, oracle: Arc<dyn Oracle>) -> fewest_task::Task {
        let mut task = fewest_task::Task::new(oracle, self.limits);
        task.streams = self.streams.clone();
        task.function = self.function.clone();
        task.tests = self.test_set();
        task.hidden = self.hidden.clone();
        task
    }

    fn test_set(&self) -> TestSet {
        let groups = self.groups.iter().map(TaskGroup::upgrade).collect();
        let tests = self.tests.iter().map(Test::upgrade).collect();
        TestSet::from_parts(groups, tests).expect("the caller puts every test in a group")
    }

    /// The old form of `task`.
    fn downgrade(task: fewest_task::Task, checker: Checker, definition: Option<String>) -> Self {
        let mut old = Self {
            limits: task.limits,
            streams: task.streams,
            function: task.function,
            groups: Vec::new(),
            tests: Vec::new(),
            checker,
            definition,
            hidden: task.hidden,
        };
        old.append(&task.tests);
        old
    }

    /// Adds groups and tests, with their names escaped.
    fn append(&mut self, tests: &TestSet) {
        for test in tests.all() {
            self.tests.push(Test {
                name: escaped_name(&test.name),
                group: self.groups.len() + test.group,
                path: test.path.clone(),
                input: test.input.clone(),
                answer: test.answer.clone(),
                arguments: test.arguments.clone(),
                limits: test.limits,
                key: test.key(),
            });
        }
        // Results find their groups by name, so these names are not cut, which could merge two.
        for group in tests.groups() {
            self.groups.push(TaskGroup {
                name: on_one_line(&group.name),
                score: group.score,
                scoring: group.scoring,
                needs: group.needs.iter().map(on_one_line).collect(),
            });
        }
    }
}

fn parse_definition(text: &str) -> Result<Problem, ProblemError> {
    Problem::parse("contest", Path::new(""), text.to_owned())
}

/// A runner with the built-in languages and every protection, for oracles that are only read.
fn default_runner() -> Runner {
    let languages = Languages::load(Path::new("")).expect("the built-in languages are valid");
    let settings =
        Settings { jobs: 1, time_scale: 1.0, layers: Layers::ALL, require_sandbox: false };
    Runner::new(languages, settings, Context::new(Cache::from_environment()))
}

impl PortableTask {
    /// Packs a task. `store` keeps a file somewhere, and gives the name to fetch it by.
    #[deprecated(note = "use `pack`")]
    pub fn new<E: From<FileError>>(
        task: &Task,
        store: impl FnMut(&[u8]) -> Result<String, E>,
    ) -> Result<Self, E> {
        let mut portable = Self::pack(&task.upgrade(), 1.0, store)?;
        portable.definition = task.definition.clone();
        Ok(portable)
    }

    /// Makes the task again. `fetch` puts the file of that name on this machine.
    #[deprecated(note = "use `unpack`")]
    pub fn into_task(
        self,
        options: SearchOptions,
        fetch: impl Fn(&str) -> Result<PathBuf, JudgeFault>,
    ) -> Result<Task, JudgeFault> {
        let portable = self.oracle();
        let carrier = Task::checking_as(&portable, options)?;
        let task = self.unpack(carrier.upgrade().oracle, fetch)?;
        Ok(Task::downgrade(task, carrier.checker, portable.definition))
    }
}

impl Task {
    /// A task with no tests, which checks outputs as `oracle` says.
    pub fn checking_as(
        oracle: &fewest_task::PortableOracle,
        options: SearchOptions,
    ) -> Result<Self, JudgeFault> {
        let checker = match &oracle.programs {
            Some(programs) => {
                Checker::General(Arc::new(General::deserialize(programs).map_err(JudgeFault::new)?))
            }
            None => {
                let definition = oracle.definition.as_deref().unwrap_or_default();
                let problem = parse_definition(definition).map_err(JudgeFault::new)?;
                let rules = problem.rules().map_err(JudgeFault::new)?.clone();
                Checker::Puzzle(Arc::new(Reference::new(rules, options)))
            }
        };
        Ok(Self {
            limits: Limits::default(),
            streams: Streams::default(),
            function: None,
            groups: Vec::new(),
            tests: Vec::new(),
            checker,
            definition: oracle.definition.clone(),
            hidden: Vec::new(),
        })
    }
}

// Results.

impl TestResult {
    /// Makes this a wrong answer to a puzzle.
    #[deprecated(note = "use `Reference::judge` and `TestResult::from_judgement`")]
    pub fn reject(&mut self, reference: &Reference, rejection: Rejection) {
        let mut judgement = Judgement::wrong(rejection.message).with_diff(rejection.diff);
        judgement.counterexample = rejection.case.map(|case| reference.counterexample(&case));
        self.set_judgement(judgement);
        *self = self.escaped();
    }
}

impl SolutionResult {
    /// The result of a solution whose tests were not run.
    #[deprecated(note = "use `not_run`")]
    pub fn unjudged(
        solution: &str,
        groups: &[TaskGroup],
        verdict: Verdict,
        message: String,
    ) -> Self {
        let mut tests = TestSet::default();
        for group in groups {
            tests.push_group(group.upgrade());
        }
        Self::not_run(solution, &tests, verdict, &message)
    }

    /// Scores the results of the task's tests. Any that are missing earn nothing.
    #[deprecated(note = "use `set_results`")]
    pub fn record(&mut self, task: &Task, tests: Vec<TestResult>) {
        self.set_results(&task.test_set(), tests);
    }
}

// Checking and running single inputs.

/// A task's checker, with its programs ready to run.
#[deprecated(note = "use `fewest_task::Oracle::check`")]
pub struct Referee<'a> {
    oracle: Arc<dyn Oracle>,
    judge: PhantomData<&'a Judge>,
}

impl Referee<'_> {
    /// Turns `result` into WA if `output` is wrong.
    pub fn check(
        &mut self,
        trial: Trial,
        output: &[u8],
        result: &mut TestResult,
    ) -> Result<(), JudgeFault> {
        let judgement = self.oracle.check(trial.upgrade(), output).map_err(JudgeFault::new)?;
        if !judgement.is_accepted() {
            result.set_judgement(judgement);
            *result = result.escaped();
        }
        Ok(())
    }
}

/// A solution and its checker.
#[deprecated(note = "use `Contestant`")]
pub struct Session<'a> {
    contestant: Contestant,
    judge: PhantomData<&'a Judge>,
}

impl Session<'_> {
    /// Runs the solution on one test, and checks what it prints.
    pub fn try_input(&mut self, trial: Trial) -> Result<Execution, JudgeFault> {
        let mut execution = self.contestant.try_input(trial.upgrade()).map_err(JudgeFault::new)?;
        execution.result = execution.result.escaped();
        Ok(execution)
    }
}

// The setter's side.

/// A problem of fewest's own, with what makes and answers its tests.
#[deprecated(note = "use `fewest_task::Oracle` and the functions in `load`")]
pub struct Setter<'a> {
    /// The problem.
    pub problem: Problem,
    /// Its task. Tests are added as they are needed.
    pub task: Task,
    /// The reference solution, if the problem is not a puzzle.
    pub reference: Option<Source>,
    /// Its validator, if it has one of its own.
    pub validator: Option<Source>,
    judge: &'a Judge,
}

impl<'a> Setter<'a> {
    /// Reads the problem's programs. Nothing is built or searched yet.
    pub fn new(
        judge: &'a Judge,
        problem: Problem,
        options: SearchOptions,
    ) -> Result<Self, TaskError> {
        let mut reference = None;
        let mut validator = None;
        let (checker, oracle): (_, Arc<dyn Oracle>) = match &problem.kind {
            Kind::Programs(programs) => {
                let oracle = ProgramsOracle::for_problem(judge.runner(), &problem, programs)?;
                reference = oracle.reference().cloned();
                validator = oracle.validator().cloned();
                (Checker::General(Arc::new(oracle.checking().clone())), Arc::new(oracle))
            }
            // Version 0.1.0 knew two kinds, so `rules` refuses any later one.
            _ => {
                let solver = Arc::new(Reference::new(problem.rules()?.clone(), options));
                let context = judge.context().clone();
                let oracle = TileOracle::new(problem.clone(), solver.clone(), context);
                (Checker::Puzzle(solver), Arc::new(oracle))
            }
        };
        let definition = Some(problem.source.text.clone());
        let task = Task::downgrade(problem.task(oracle.clone()), checker, definition);
        Ok(Self { problem, task, reference, validator, judge })
    }

    /// The oracle for the fields as they stand, since callers may change them between calls.
    fn oracle(&self) -> Result<Arc<dyn Oracle>, TaskError> {
        let mut problem = self.problem.clone();
        problem.limits = self.task.limits;
        problem.streams = self.task.streams.clone();
        let runner = self.judge.runner();
        match (&self.task.checker, self.reference.clone()) {
            (Checker::Puzzle(solver), _) => {
                Ok(Arc::new(TileOracle::new(problem, solver.clone(), runner.context().clone())))
            }
            (Checker::General(general), Some(reference)) => {
                let validator = self.validator.clone();
                let checking = General::clone(general);
                let mut oracle = ProgramsOracle::from_sources(
                    runner,
                    &problem,
                    Some(reference),
                    validator,
                    checking,
                )?;
                for path in &self.task.hidden {
                    oracle.hide(path.clone());
                }
                Ok(Arc::new(oracle))
            }
            (Checker::General(_), None) => Ok(self.task.oracle(runner)),
        }
    }

    /// Holds an input to the format. The inner error says where and why it fails, if it does.
    pub fn validate(
        &mut self,
        path: &Path,
        input: &[u8],
    ) -> Result<Result<(), TaskError>, TaskError> {
        match self.oracle()?.validate(input, None) {
            Ok(Validity::Invalid(objection)) => Ok(Err(TaskError::of(objection, path))),
            Ok(_) => Ok(Ok(())),
            Err(error) => Err(TaskError::of(error, path)),
        }
    }

    /// The clean form of an input that someone wrote, and the reference's answer to it.
    pub fn answer(&mut self, path: &Path, written: &[u8]) -> Result<(Vec<u8>, Vec<u8>), TaskError> {
        let answered =
            self.oracle()?.answer(written).map_err(|error| TaskError::of(error, path))?;
        Ok((answered.input, answered.answer))
    }

    /// Makes the problem's tests for `seed`, and passes each to `sink`.
    pub fn generate(&mut self, seed: u64, sink: Sink) -> Result<(Manifest, Coverage), TaskError> {
        if let Some(reference) = self.task.checker.reference() {
            return Ok(fewest_generate::generate(&self.problem, reference, seed, sink)?);
        }
        let mut builder = ManifestBuilder::new(&self.problem, seed, sink);
        let coverage =
            self.oracle()?.generate(seed, &mut builder).map_err(|error| self.error(error))?;
        Ok((builder.finish().manifest, coverage))
    }

    /// Adds the generated tests to the task, from the cache unless they are missing or damaged,
    /// or `fresh`.
    pub fn add_generated(&mut self, seed: u64, fresh: bool) -> Result<Manifest, TaskError> {
        let reuse = reuse_unless(fresh);
        let context = self.judge.context();
        let generated =
            load::generated(&self.problem, self.oracle()?.as_ref(), seed, None, reuse, context);
        let is_puzzle = self.task.checker.reference().is_some();
        let (tests, manifest) = generated.map_err(|error| match self.error(error) {
            TaskError::Problem(error) if is_puzzle => GenerateError::from(error).into(),
            TaskError::Input(error) if is_puzzle => GenerateError::from(error).into(),
            other => other,
        })?;
        self.task.append(&tests);
        Ok(manifest.manifest)
    }

    /// Adds the problem's samples, which are worth nothing.
    pub fn add_samples(&mut self) -> Result<(), TaskError> {
        let samples = load::samples(&self.problem, self.oracle()?.as_ref());
        self.add_written(samples)
    }

    /// Adds the tests in a folder, as [`load::folder`] reads them.
    pub fn add_folder(&mut self, dir: &Path) -> Result<(), TaskError> {
        self.task.hidden.push(dir.to_owned());
        self.add_written(load::folder(dir, self.oracle()?.as_ref()))
    }

    fn add_written(
        &mut self,
        tests: Result<TestSet, impl Into<OracleError>>,
    ) -> Result<(), TaskError> {
        match tests.map_err(|error| self.error(error)) {
            Ok(tests) => {
                self.task.append(&tests);
                Ok(())
            }
            // Here only an input can have a fault at a line and column.
            Err(TaskError::Problem(ProblemError::At(place))) => Err(CheckError::from(place).into()),
            Err(error) => Err(error),
        }
    }

    fn error(&self, error: impl Into<OracleError>) -> TaskError {
        TaskError::of(error, &self.problem.source.path)
    }
}

// The judge's own methods.

impl Judge {
    /// Makes a judge that uses the cache which the environment names.
    #[deprecated(note = "use `with_runner`")]
    pub fn new(languages: Languages, settings: Settings, listener: Listener) -> Self {
        let context = Context::new(Cache::from_environment())
            .with_listener(move |event| forward(event, &listener));
        Self::with_runner(Runner::new(languages, settings, context))
    }

    /// Passes an event to the listener.
    #[deprecated(note = "use `context().emit`")]
    pub fn tell(&self, event: Event) {
        match event {
            Event::Step(step) => self.context().emit(fewest_task::Event::Step(step)),
            Event::Judged { solution, verdict, done, total } => {
                self.context().emit(fewest_task::Event::Judged { solution, verdict, done, total });
            }
            Event::Protected(layers) => self.context().emit(fewest_task::Event::Protected {
                in_force: &layers.names(),
                refused: &[],
                contains_programs: layers.contains_programs(),
            }),
        }
    }

    /// The language's toolchain, looked for once.
    #[deprecated(note = "use `runner().toolchain`")]
    pub fn toolchain(&self, language: &Language) -> Result<Arc<Toolchain>, JudgeFault> {
        self.runner().toolchain(language).map_err(JudgeFault::new)
    }

    /// The protections that this machine allows, and why any are missing.
    #[deprecated(note = "use `runner().probe`")]
    pub fn probe(&self) -> Result<(Layers, Vec<String>), JudgeFault> {
        let (layers, refusals) = self.runner().probe().map_err(JudgeFault::new)?;
        Ok((layers, refusals.iter().map(ToString::to_string).collect()))
    }

    /// The protections in force. It is an error if they are required and do not contain programs.
    #[deprecated(note = "use `runner().protection`")]
    pub fn protection(&self) -> Result<Layers, JudgeFault> {
        self.runner().protection().map_err(JudgeFault::new)
    }

    /// The task's limits for this program, with the time scaled.
    #[deprecated(note = "use `runner().limits_for`")]
    pub fn limits_for(&self, program: &Program, limits: Limits) -> Limits {
        self.runner().limits_for(program, limits)
    }

    /// Builds `source`, or finds it in the cache. With a `signature`, a bare function is wrapped
    /// in a driver. The compiler cannot read `hidden`.
    #[deprecated(note = "use `runner().build`")]
    pub fn build(
        &self,
        source: &Source,
        signature: Option<&Signature>,
        hidden: &[PathBuf],
    ) -> Result<Program, BuildError> {
        self.runner().build(source, signature, hidden).map_err(|error| match error {
            fewest_run::BuildError::Rejected(log) => BuildError::Rejected(log.escaped()),
            fault => BuildError::Fault(JudgeFault::new(fault)),
        })
    }

    /// Builds `source` for `task`.
    #[deprecated(note = "use `build_solution`")]
    pub fn build_for(&self, source: &Source, task: &Task) -> Result<Program, BuildError> {
        self.build(source, task.function.as_ref(), &task.hidden)
    }

    /// Builds several sources side by side, so that judging them finds each in the cache.
    #[deprecated(note = "use `build_all`")]
    pub fn build_ahead(&self, sources: &[Source], task: &Task) {
        self.build_all(sources, &task.upgrade_for(self));
    }

    /// Builds, runs and scores one solution.
    #[deprecated(note = "use `score`")]
    pub fn judge(
        &self,
        source: &Source,
        task: &Task,
        thoroughness: Thoroughness,
    ) -> SolutionResult {
        let task = task.upgrade_for(self);
        let result = self.score(source, &task, thoroughness).unwrap_or_else(|cancelled| {
            SolutionResult::not_run(
                &source.name,
                &task.tests,
                Verdict::JudgeError,
                &cancelled.to_string(),
            )
        });
        result.escaped()
    }

    /// Prepares to check outputs of `task`.
    #[deprecated(note = "use `fewest_task::Oracle::check`")]
    pub fn referee(&self, task: &Task) -> Result<Referee<'_>, JudgeFault> {
        let oracle = task.oracle(self.runner());
        oracle.prepare().map_err(JudgeFault::new)?;
        Ok(Referee { oracle, judge: PhantomData })
    }

    /// Prepares to run `program` within `limits` on inputs of `task`, and to check it.
    #[deprecated(note = "use `open`")]
    pub fn session(
        &self,
        program: &Program,
        task: &Task,
        limits: Limits,
    ) -> Result<Session<'_>, JudgeFault> {
        let contestant = self.open(program, &task.upgrade_for(self), limits);
        Ok(Session { contestant: contestant.map_err(JudgeFault::new)?, judge: PhantomData })
    }

    /// Hunts for about `time` for an input that `program` gets wrong.
    #[deprecated(note = "use `stress_test`")]
    pub fn stress(
        &self,
        program: &Program,
        setter: &mut Setter,
        time: Duration,
        seed: u64,
    ) -> Result<Stressed, TaskError> {
        let task = setter.task.with_oracle(setter.oracle()?);
        let stressed = self.stress_test(program, &task, &StressPlan::new(time, seed));
        let mut stressed = stressed.map_err(|error| setter.error(error))?;
        if let Some(finding) = &mut stressed.finding {
            // The input and the answer stay as they are, since callers save them as a test.
            finding.result = finding.result.escaped();
            finding.counterexample.got = finding.counterexample.got.escaped();
        }
        Ok(stressed)
    }

    /// Verifies a problem whose manifest and test files, if it has any, are in `recorded`.
    #[deprecated(note = "use `verify_problem`")]
    pub fn verify(
        &self,
        setter: &mut Setter,
        recorded: &Path,
        fresh: bool,
    ) -> Result<Verification, TaskError> {
        setter.task.hidden.push(recorded.to_owned());
        let mut task = setter.task.with_oracle(setter.oracle()?);
        let verification =
            self.verify_problem(&setter.problem, &mut task, recorded, reuse_unless(fresh));
        setter.task =
            Task::downgrade(task, setter.task.checker.clone(), setter.task.definition.clone());
        Ok(verification.map_err(|error| setter.error(error))?.escaped())
    }

    /// The task of another system's package.
    #[deprecated(note = "use `fewest_problem::Import::task`")]
    pub fn package_task(&self, package: &Package) -> Result<Task, TaskError> {
        let import = Import::try_from(package)?;
        let oracle = ProgramsOracle::for_import(self.runner(), &import)
            .map_err(|error| TaskError::of(error, &package.dir))?;
        let checker = Checker::General(Arc::new(oracle.checking().clone()));
        Ok(Task::downgrade(import.task(Arc::new(oracle)), checker, None))
    }

    /// The time limit that the package's accepted solutions give, where it sets none itself.
    #[deprecated(note = "use `measure_time_limit`")]
    pub fn derived_time_limit(
        &self,
        package: &Package,
        task: &Task,
    ) -> Result<Option<Duration>, TaskError> {
        if package.time_multiplier.is_none() {
            return Ok(None);
        }
        let limit = self.measure_time_limit(&Import::try_from(package)?, &task.upgrade_for(self));
        limit.map_err(|error| TaskError::of(error, &package.dir))
    }

    /// Holds each solution of another system's package to what the package expects of it.
    #[deprecated(note = "use `verify_import`")]
    pub fn verify_package(
        &self,
        package: &Package,
        task: &Task,
        fresh: bool,
    ) -> Result<Verification, TaskError> {
        let import = Import::try_from(package)?;
        let verification =
            self.verify_import(&import, &task.upgrade_for(self), reuse_unless(fresh));
        Ok(verification.map_err(|error| TaskError::of(error, &package.dir))?.escaped())
    }
}

fn reuse_unless(fresh: bool) -> Reuse {
    if fresh { Reuse::Fresh } else { Reuse::Cached }
}
