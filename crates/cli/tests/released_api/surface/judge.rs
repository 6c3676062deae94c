//! Every public item of `fewest_judge`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use fewest_check::{CheckError, Counterexample, Reference, Rejection, Tolerance};
use fewest_files::FileError;
use fewest_generate::{AuditedTest, Coverage, GenerateError, Manifest, Sink};
use fewest_judge::{
    BuildError, Check, Checker, Contents, Event, Execution, Finding, General, GroupResult, Judge,
    JudgeFault, Language, Languages, Listener, Memo, Outcome, PortableTask, Program, Referee,
    SearchOptions, Session, Setter, Settings, Signature, SolutionResult, Source, Status, Stressed,
    Task, TaskError, TaskGroup, Test, TestResult, Thoroughness, Toolchain, Trial, Verification,
    host_name, settings_path,
};
use fewest_problem::{
    Convention, Limits, Package, Problem, ProblemError, Scoring, Solution, Streams, Verdict,
};
use fewest_sandbox::{Layers, SandboxError};
use fewest_search::{Options, SearchError};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::any;

fn functions_and_constants() {
    let _: Box<dyn Fn(Event) + Send + Sync> = any::<Listener>();
    let _: fn() -> PathBuf = settings_path;
}

fn program_type(program: Program) {
    implements!(Program: Clone + Debug + Send + Sync);
    let _: String = program.key;
}

fn build_error_type() {
    implements!(BuildError: Debug + From<JudgeFault> + From<FileError> + From<SandboxError> + From<io::Error> + Send + Sync);
    let _: fn(String) -> BuildError = BuildError::Rejected;
    let _: fn(JudgeFault) -> BuildError = BuildError::Fault;
}

fn source_type() {
    implements!(Source: Clone + Debug + PartialEq + Eq + Serialize + DeserializeOwned + Send + Sync);
    let _ = Source {
        name: any::<String>(),
        language: any::<String>(),
        text: any::<String>(),
        headers: any::<BTreeMap<String, String>>(),
    };
    let _: fn(&Path, &Language) -> Result<Source, FileError> = Source::read;
    let _: fn(&Path, &Languages) -> Result<Option<Source>, FileError> = Source::read_any;
    let _: fn(&Solution, &Languages) -> Result<Option<Source>, FileError> = Source::of_solution;
    let _: fn(&Source, &Language, Option<&Signature>) -> Option<Vec<(String, String)>> =
        Source::standalone;
    let _: fn(&str, &Language, &[u8]) -> Source = Source::from_bytes;
    let _: fn(&Source) -> String = Source::key;
    let _: fn(&Path, &Path, &Languages) -> Result<Source, ProblemError> = Source::read_helper;
}

fn signature_type() {
    implements!(Signature: Clone + Debug + PartialEq + Eq + Serialize + DeserializeOwned + Send + Sync);
    let _: fn(&Signature) -> &str = Signature::name;
}

fn judge_fault_type() {
    implements!(JudgeFault: Clone + Debug + Error + From<FileError> + From<SandboxError> + From<io::Error> + Send + Sync);
    let _: fn(String) -> JudgeFault = JudgeFault;
}

fn settings_type() {
    implements!(Settings: Clone + Copy + Debug + Send + Sync);
    let _ = Settings {
        jobs: any::<usize>(),
        time_scale: any::<f64>(),
        layers: any::<Layers>(),
        require_sandbox: any::<bool>(),
    };
}

fn event_type() {
    implements!(Event<'static>: Clone + Copy + Debug + Send + Sync);
    let _: fn(&'static str) -> Event<'static> = Event::Step;
    if let Event::Judged { solution, verdict, done, total, .. } = any() {
        let _: &str = solution;
        let _: Verdict = verdict;
        let _: usize = done;
        let _: usize = total;
    }
    let _: fn(Layers) -> Event<'static> = Event::Protected;
}

fn judge_type() {
    implements!(Judge: Send + Sync);
    let _: fn(&Judge, &Source, Option<&Signature>, &[PathBuf]) -> Result<Program, BuildError> =
        Judge::build;
    let _: fn(Languages, Settings, Listener) -> Judge = Judge::new;
    let _: fn(&Judge) -> &Languages = Judge::languages;
    let _: fn(&Judge) -> &Settings = Judge::settings;
    let _: fn(&Judge, Event) = Judge::tell;
    let _: fn(&Judge, &Language) -> Result<Arc<Toolchain>, JudgeFault> = Judge::toolchain;
    let _: fn(&Judge) -> Result<(Layers, Vec<String>), JudgeFault> = Judge::probe;
    let _: fn(&Judge) -> Result<Layers, JudgeFault> = Judge::protection;
    let _: fn(&Judge, &Program, Limits) -> Limits = Judge::limits_for;
    let _: fn(&Judge, &Source, &Task) -> Result<Program, BuildError> = Judge::build_for;
    let _: fn(&Judge, &[Source], &Task) = Judge::build_ahead;
    let _: fn(&Judge, &Source, &Task, Thoroughness) -> SolutionResult = Judge::judge;
    let _: fn(&Judge, &Program, &mut Setter, Duration, u64) -> Result<Stressed, TaskError> =
        Judge::stress;
    let _: for<'a> fn(&'a Judge, &Task) -> Result<Referee<'a>, JudgeFault> = Judge::referee;
    let _: for<'a> fn(&'a Judge, &Program, &Task, Limits) -> Result<Session<'a>, JudgeFault> =
        Judge::session;
    let _: fn(&Judge, &Package) -> Result<Task, TaskError> = Judge::package_task;
    let _: fn(&Judge, &Package, &Task) -> Result<Option<Duration>, TaskError> =
        Judge::derived_time_limit;
    let _: fn(&Judge, &mut Setter, &Path, bool) -> Result<Verification, TaskError> = Judge::verify;
    let _: fn(&Judge, &Problem) -> Result<Vec<Solution>, ProblemError> = Judge::solutions_of;
    let _: fn(&Judge, &Package, &Task, bool) -> Result<Verification, TaskError> =
        Judge::verify_package;
}

fn language_type(language: Language) {
    implements!(Language: Clone + Debug + Default + Serialize + DeserializeOwned + Send + Sync);
    let _: String = language.id;
    let _: String = language.name;
    let _: Vec<String> = language.extensions;
    let _: String = language.install;
    let _: Option<String> = language.like;
    let _: String = language.changes;
}

fn languages_type() {
    implements!(Languages: Clone + Debug + Send + Sync);
    let _: fn(&Path) -> Result<Languages, ProblemError> = Languages::load;
    let _: fn(&Languages) -> &[Language] = Languages::all;
    let _: for<'a> fn(&'a Languages, &str) -> Result<&'a Language, String> = Languages::named;
    let _: for<'a> fn(&'a Languages, &Path) -> Option<&'a Language> = Languages::of;
}

fn toolchain_type(toolchain: Toolchain) {
    implements!(Toolchain: Clone + Debug + Send + Sync);
    let _: PathBuf = toolchain.tool;
    let _: String = toolchain.version;
    let _: fn(&Language) -> Result<Toolchain, String> = Toolchain::find;
}

fn test_result_type(test_result: TestResult) {
    implements!(TestResult: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync);
    let _: String = test_result.name;
    let _: String = test_result.group;
    let _: Verdict = test_result.verdict;
    let _: u64 = test_result.cpu_ms;
    let _: u64 = test_result.wall_ms;
    let _: u64 = test_result.memory_kib;
    let _: bool = test_result.rerun;
    let _: bool = test_result.recalled;
    let _: String = test_result.message;
    let _: String = test_result.stderr;
    let _: Vec<String> = test_result.diff;
    let _: Option<Counterexample> = test_result.counterexample;
    let _: fn(Verdict, String) -> TestResult = TestResult::new;
    let _: fn(&mut TestResult, &Reference, Rejection) = TestResult::reject;
}

fn group_result_type(group_result: GroupResult) {
    implements!(GroupResult: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync);
    let _: String = group_result.name;
    let _: Verdict = group_result.verdict;
    let _: f64 = group_result.score;
    let _: f64 = group_result.max_score;
    let _: Option<String> = group_result.blocked_by;
}

fn solution_result_type(solution_result: SolutionResult) {
    implements!(SolutionResult: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync);
    let _: String = solution_result.solution;
    let _: Verdict = solution_result.verdict;
    let _: f64 = solution_result.score;
    let _: f64 = solution_result.max_score;
    let _: String = solution_result.language;
    let _: String = solution_result.compiler;
    let _: Vec<String> = solution_result.protection;
    let _: u64 = solution_result.time_limit_ms;
    let _: String = solution_result.message;
    let _: Option<String> = solution_result.diagnosis;
    let _: Option<PathBuf> = solution_result.failing_input;
    let _: Option<Counterexample> = solution_result.counterexample;
    let _: Vec<GroupResult> = solution_result.groups;
    let _: Vec<TestResult> = solution_result.tests;
    let _: fn(&str, &[TaskGroup], Verdict, String) -> SolutionResult = SolutionResult::unjudged;
    let _: fn(&mut SolutionResult, &Task, Vec<TestResult>) = SolutionResult::record;
    let _: fn(&SolutionResult) -> Option<&TestResult> = SolutionResult::decisive_test;
    let _: fn(&SolutionResult) -> u64 = SolutionResult::max_cpu_ms;
    let _: fn(&SolutionResult) -> u64 = SolutionResult::max_memory_kib;
}

fn execution_type(execution: Execution) {
    implements!(Execution: Send + Sync);
    let _: TestResult = execution.result;
    let _: Vec<u8> = execution.output;
    let _: String = execution.stderr;
}

fn thoroughness_type() {
    implements!(Thoroughness<'static>: Clone + Copy + Default + Send + Sync);
    let _ = Thoroughness {
        stops_early: any::<bool>(),
        is_sequential: any::<bool>(),
        memo: any::<Option<&dyn Memo>>(),
    };
}

fn setter_type(setter: Setter) {
    implements!(Setter<'static>: Send + Sync);
    let _: Problem = setter.problem;
    let _: Task = setter.task;
    let _: Option<Source> = setter.reference;
    let _: Option<Source> = setter.validator;
    let _: fn(&'static Judge, Problem, Options) -> Result<Setter<'static>, TaskError> = Setter::new;
    let _: fn(&mut Setter<'static>, &Path, &[u8]) -> Result<Result<(), TaskError>, TaskError> =
        Setter::validate;
    let _: fn(&mut Setter<'static>, &Path, &[u8]) -> Result<(Vec<u8>, Vec<u8>), TaskError> =
        Setter::answer;
    let _: fn(&mut Setter<'static>, u64, Sink) -> Result<(Manifest, Coverage), TaskError> =
        Setter::generate;
    let _: fn(&mut Setter<'static>, u64, bool) -> Result<Manifest, TaskError> =
        Setter::add_generated;
    let _: fn(&mut Setter<'static>) -> Result<(), TaskError> = Setter::add_samples;
    let _: fn(&mut Setter<'static>, &Path) -> Result<(), TaskError> = Setter::add_folder;
}

fn stressed_type(stressed: Stressed) {
    implements!(Stressed: Clone + Debug + Default + Serialize + Send + Sync);
    let _: u64 = stressed.cases_tried;
    let _: u64 = stressed.runs;
    let _: bool = stressed.exhaustive;
    let _: Option<Finding> = stressed.finding;
}

fn finding_type(finding: Finding) {
    implements!(Finding: Clone + Debug + Send + Sync);
    let _: TestResult = finding.result;
    let _: Counterexample = finding.counterexample;
    let _: usize = finding.cases;
    let _: Option<String> = finding.diagnosis;
}

fn checker_type() {
    implements!(Checker: Clone + Send + Sync);
    let _: fn(Arc<Reference>) -> Checker = Checker::Puzzle;
    let _: fn(Arc<General>) -> Checker = Checker::General;
    let _: fn(&Checker) -> Option<&Arc<Reference>> = Checker::reference;
    let _: fn(&Checker) -> Option<&General> = Checker::general;
    let _: fn(&Checker) -> String = Checker::key;
}

fn general_type() {
    implements!(General: Clone + Debug + Default + Serialize + DeserializeOwned + Send + Sync);
    let _ = General {
        tolerance: any::<Tolerance>(),
        checker: any::<Option<Source>>(),
        interactor: any::<Option<Source>>(),
        convention: any::<Convention>(),
    };
}

fn trial_type() {
    implements!(Trial<'static>: Clone + Copy + Send + Sync);
    let _ = Trial { input: any::<&[u8]>(), answer: any::<&[u8]>(), arguments: any::<&[String]>() };
}

fn referee_type() {
    implements!(Referee<'static>: Send + Sync);
    let _: fn(&mut Referee<'static>, Trial, &[u8], &mut TestResult) -> Result<(), JudgeFault> =
        Referee::check;
}

fn session_type() {
    implements!(Session<'static>: Send + Sync);
    let _: fn(&mut Session<'static>, Trial) -> Result<Execution, JudgeFault> = Session::try_input;
}

fn task_type() {
    implements!(Task: Clone + Send + Sync);
    let _ = Task {
        limits: any::<Limits>(),
        streams: any::<Streams>(),
        function: any::<Option<Signature>>(),
        groups: any::<Vec<TaskGroup>>(),
        tests: any::<Vec<Test>>(),
        checker: any::<Checker>(),
        definition: any::<Option<String>>(),
        hidden: any::<Vec<PathBuf>>(),
    };
}

fn task_group_type() {
    implements!(TaskGroup: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync);
    let _ = TaskGroup {
        name: any::<String>(),
        score: any::<f64>(),
        scoring: any::<Scoring>(),
        needs: any::<Vec<String>>(),
    };
}

fn test_type() {
    implements!(Test: Clone + Debug + Send + Sync);
    let _ = Test {
        name: any::<String>(),
        group: any::<usize>(),
        path: any::<PathBuf>(),
        input: any::<Contents>(),
        answer: any::<Contents>(),
        arguments: any::<Vec<String>>(),
        limits: any::<Option<Limits>>(),
        key: any::<String>(),
    };
}

fn contents_type() {
    implements!(Contents: Clone + Debug + Send + Sync);
    let _: fn(PathBuf) -> Contents = Contents::File;
    let _: fn(Arc<[u8]>) -> Contents = Contents::Bytes;
    let _: fn(&Contents) -> Result<Cow<'_, [u8]>, FileError> = Contents::read;
}

fn task_error_type() {
    implements!(TaskError: Debug + Error + From<ProblemError> + From<CheckError> + From<JudgeFault> + From<GenerateError> + From<SearchError> + From<FileError> + Send + Sync);
    let _: fn(ProblemError) -> TaskError = TaskError::Problem;
    let _: fn(CheckError) -> TaskError = TaskError::Input;
    let _: fn(JudgeFault) -> TaskError = TaskError::Fault;
    let _: fn(GenerateError) -> TaskError = TaskError::Generate;
}

fn portable_task_type() {
    implements!(PortableTask: Serialize + DeserializeOwned + Send + Sync);
}

fn status_type() {
    implements!(Status: Clone + Copy + Debug + PartialEq + Eq + Serialize + DeserializeOwned + Send + Sync);
    let _: [Status; 3] = [Status::Passed, Status::Skipped, Status::Failed];
}

fn check_type(check: Check) {
    implements!(Check: Clone + Debug + Serialize + DeserializeOwned + Send + Sync);
    let _: String = check.name;
    let _: Status = check.status;
    let _: String = check.message;
}

fn outcome_type(outcome: Outcome) {
    implements!(Outcome: Clone + Debug + Serialize + DeserializeOwned + Send + Sync);
    let _: Verdict = outcome.expected;
    let _: Vec<String> = outcome.surprises;
    let _: SolutionResult = outcome.result;
}

fn verification_type(verification: Verification) {
    implements!(Verification: Clone + Debug + Serialize + DeserializeOwned + Send + Sync);
    let _: String = verification.problem;
    let _: bool = verification.ok;
    let _: Vec<Check> = verification.checks;
    let _: Vec<Outcome> = verification.solutions;
    let _: Option<String> = verification.advice;
    let _: fn(&mut Verification, Option<&Verification>) = Verification::compare_with;
}

fn generic_functions<E: From<FileError>>(
    error: impl Display,
    work: impl Fn() + Sync,
    store: impl FnMut(&[u8]) -> Result<String, E>,
    fetch: impl Fn(&str) -> Result<PathBuf, JudgeFault>,
) {
    let _: JudgeFault = JudgeFault::new(error);
    let (): () = any::<&Judge>().in_parallel(any::<usize>(), work);
    let _: Option<Result<AuditedTest, TaskError>> = any::<&Task>().solved_tests().next();
    let _: Result<PortableTask, E> = PortableTask::new::<E>(any::<&Task>(), store);
    let _: Result<Task, JudgeFault> =
        any::<PortableTask>().into_task(any::<SearchOptions>(), fetch);
}

fn whatever_becomes_a_fault_becomes_a_build_error(error: impl Into<JudgeFault>) -> BuildError {
    BuildError::from(error)
}

fn reexports() {
    let _: fn() -> String = host_name;
    let _: Options = any::<SearchOptions>();
}

struct OutsideMemo;

impl Memo for OutsideMemo {
    fn recall(&self, _key: &str) -> Option<TestResult> {
        any()
    }

    fn keep(&self, _key: &str, _result: &TestResult) {}
}
