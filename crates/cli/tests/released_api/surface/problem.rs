//! Every public item of `fewest_problem`.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use fewest_files::FileError;
use fewest_problem::{
    Answer, BoardForm, Cases, Convention, DEFINITION_FILE, Diagnostic, FUNCTION_COMMENT, Fault,
    Group, Input, InputFormat, Kind, Limits, OutputFormat, Package, PackageGroup, Pick, Piece,
    Plan, Problem, ProblemError, Programs, Rules, SAMPLE_GROUP, Scoring, Sequences, Solution,
    Source, Span, Statement, Streams, Strictness, Template, TestFiles, Title, Verdict,
    explain_toml, find_problems, format_bytes, format_duration, is_id, json_schema, nearest,
    open_folder, parse_bytes, parse_duration, parse_typed, problems_in, test_files,
    with_plain_spaces,
};
use fewest_puzzle::{Board, Case, MoveId, Puzzle};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::any;

fn functions_and_constants() {
    let _: fn() -> serde_json::Value = json_schema;
    let _: &str = DEFINITION_FILE;
    let _: fn(String) -> String = with_plain_spaces;
    let _: fn(&toml::de::Error, &str) -> Fault = explain_toml;
    let _: std::ops::Range<usize> = any::<Span>();
    let _: fn(&str) -> bool = is_id;
    let _: fn(&Path) -> Result<Vec<TestFiles>, ProblemError> = test_files;
    let _: fn(&Path) -> Vec<PathBuf> = find_problems;
    let _: &str = SAMPLE_GROUP;
    let _: fn(&Path) -> Result<PathBuf, ProblemError> = open_folder;
    let _: fn(&Path) -> Result<Vec<PathBuf>, ProblemError> = problems_in;
    let _: &str = FUNCTION_COMMENT;
    let _: Option<(u32, &[MoveId])> = any::<Answer>();
    let _: fn(&Puzzle, &str, usize) -> Result<Vec<Board>, Fault> = parse_typed;
    let _: fn(&str) -> Result<Duration, String> = parse_duration;
    let _: fn(&str) -> Result<u64, String> = parse_bytes;
    let _: fn(Duration) -> String = format_duration;
    let _: fn(u64) -> String = format_bytes;
}

fn fault_type() {
    implements!(Fault: Clone + Debug + PartialEq + Eq + Send + Sync);
    let _ = Fault { span: any::<Span>(), message: any::<String>(), help: any::<Option<String>>() };
}

fn diagnostic_type() {
    implements!(Diagnostic: Clone + Debug + Error + Send + Sync);
    let _: fn(&Diagnostic) -> (usize, usize) = Diagnostic::place;
    let _: fn(&Diagnostic) -> &str = Diagnostic::message;
}

fn source_type() {
    implements!(Source: Clone + Debug + Send + Sync);
    let _ = Source { path: any::<PathBuf>(), text: any::<String>() };
    let _: fn(&Source, Fault) -> Diagnostic = Source::locate;
}

fn problem_error_type() {
    implements!(ProblemError: Debug + Error + From<Diagnostic> + From<FileError> + Send + Sync);
    let _: fn(Diagnostic) -> ProblemError = ProblemError::At;
    let _: fn(FileError) -> ProblemError = ProblemError::File;
    let _: fn(PathBuf, String) -> ProblemError = ProblemError::Whole;
}

fn test_files_type() {
    implements!(TestFiles: Clone + Debug + Send + Sync);
    let _ = TestFiles {
        name: any::<String>(),
        input: any::<PathBuf>(),
        answer: any::<Option<PathBuf>>(),
    };
}

fn solution_type() {
    implements!(Solution: Clone + Debug + Send + Sync);
    let _ = Solution {
        name: any::<String>(),
        path: any::<PathBuf>(),
        language: any::<Option<String>>(),
        permitted: any::<Vec<Verdict>>(),
        required: any::<Vec<Verdict>>(),
    };
}

fn problem_type(problem: Problem) {
    implements!(Problem: Clone + Debug + Send + Sync);
    let _: String = problem.id;
    let _: PathBuf = problem.dir;
    let _: Source = problem.source;
    let _: Title = problem.title;
    let _: Limits = problem.limits;
    let _: Kind = problem.kind;
    let _: Streams = problem.streams;
    let _: Option<String> = problem.function;
    let _: Plan = problem.plan;
    let _: BTreeMap<String, (Span, BTreeMap<String, Vec<Verdict>>)> = problem.expect;
    let _: fn(&Path) -> Result<Problem, ProblemError> = Problem::load;
    let _: fn(&str, &Path, String) -> Result<Problem, ProblemError> = Problem::parse;
    let _: fn(&Problem) -> Result<Vec<TestFiles>, ProblemError> = Problem::samples;
    let _: fn(&Problem) -> PathBuf = Problem::saved_dir;
    let _: fn(&Problem) -> Result<Vec<TestFiles>, ProblemError> = Problem::saved_tests;
    let _: fn(&Problem) -> Result<&Arc<Rules>, ProblemError> = Problem::rules;
    let _: fn(&Problem) -> Result<Vec<Statement>, ProblemError> = Problem::statements;
}

fn kind_type() {
    implements!(Kind: Clone + Debug + Send + Sync);
    let _: fn(Arc<Rules>) -> Kind = Kind::Puzzle;
    let _: fn(Programs) -> Kind = Kind::Programs;
}

fn programs_type() {
    implements!(Programs: Clone + Debug + Send + Sync);
    let _ = Programs {
        reference: any::<PathBuf>(),
        validator: any::<Option<PathBuf>>(),
        checker: any::<Option<PathBuf>>(),
        interactor: any::<Option<PathBuf>>(),
        tolerance: any::<Option<f64>>(),
    };
}

fn title_type() {
    implements!(Title: Clone + Debug + Send + Sync);
    let _: fn(BTreeMap<String, String>) -> Title = Title;
    let _: for<'a> fn(&'a Title, &str) -> &'a str = Title::get;
}

fn limits_type() {
    implements!(Limits: Clone + Copy + Debug + PartialEq + Eq + Serialize + DeserializeOwned + Default + Send + Sync);
    let _ = Limits { time: any::<Duration>(), memory: any::<u64>(), output: any::<u64>() };
}

fn streams_type() {
    implements!(Streams: Clone + Debug + Default + PartialEq + Eq + Serialize + DeserializeOwned + Send + Sync);
    let _ = Streams { input: any::<Option<String>>(), output: any::<Option<String>>() };
    let _: fn(&str) -> bool = Streams::is_plain_name;
}

fn rules_type() {
    implements!(Rules: Clone + Debug + Send + Sync);
    let _ = Rules {
        puzzle: any::<Arc<Puzzle>>(),
        input: any::<InputFormat>(),
        output: any::<OutputFormat>(),
    };
    let _: fn(&Rules) -> String = Rules::identity;
    let _: fn(&Rules, &[u8], Strictness) -> Result<Input, Fault> = Rules::read_input;
    let _: fn(&Rules, &[Case]) -> String = Rules::write_input;
    let _: fn(&Rules, &mut String, usize, Answer) = Rules::write_answer;
    let _: fn(&Rules, &[MoveId]) -> String = Rules::write_moves;
    let _: fn(&Rules, &str) -> Result<Case, Fault> = Rules::read_typed;
    let _: fn(&Rules, &Case) -> String = Rules::write_typed;
}

fn plan_type() {
    implements!(Plan: Clone + Debug + Send + Sync);
    let _ = Plan { seed: any::<u64>(), groups: any::<Vec<Group>>() };
}

fn group_type() {
    implements!(Group: Clone + Debug + Default + Send + Sync);
    let _ = Group {
        name: any::<String>(),
        span: any::<Span>(),
        score: any::<f64>(),
        scoring: any::<Scoring>(),
        files: any::<Option<usize>>(),
        cases: any::<Option<usize>>(),
        pick: any::<Pick>(),
        depth: any::<Option<(u32, u32, Span)>>(),
        unreachable: any::<Option<(f64, Span)>>(),
        boards: any::<Vec<(Case, Span)>>(),
        generator: any::<Vec<String>>(),
    };
}

fn scoring_type() {
    implements!(Scoring: Clone + Copy + Debug + Default + PartialEq + Eq + Serialize + DeserializeOwned + schemars::JsonSchema + Send + Sync);
    let _: [Scoring; 2] = [Scoring::Sum, Scoring::All];
}

fn pick_type() {
    implements!(Pick: Clone + Copy + Debug + Default + PartialEq + Eq + DeserializeOwned + schemars::JsonSchema + Send + Sync);
    let _: [Pick; 4] = [Pick::ByDepth, Pick::Uniform, Pick::Deepest, Pick::All];
}

fn package_group_type(package_group: PackageGroup) {
    implements!(PackageGroup: Clone + Debug + Send + Sync);
    let _: String = package_group.name;
    let _: f64 = package_group.score;
    let _: Scoring = package_group.scoring;
    let _: Vec<(TestFiles, Vec<String>)> = package_group.tests;
    let _: Vec<String> = package_group.needs;
}

fn package_type(package: Package) {
    implements!(Package: Clone + Debug + Default + Send + Sync);
    let _: String = package.id;
    let _: PathBuf = package.dir;
    let _: String = package.title;
    let _: Limits = package.limits;
    let _: BTreeMap<PathBuf, Limits> = package.test_limits;
    let _: Option<f64> = package.time_multiplier;
    let _: Streams = package.streams;
    let _: Option<String> = package.function;
    let _: Vec<PackageGroup> = package.groups;
    let _: bool = package.ignores_case;
    let _: Option<PathBuf> = package.checker;
    let _: Option<PathBuf> = package.interactor;
    let _: Convention = package.convention;
    let _: Vec<Solution> = package.solutions;
    let _: Vec<String> = package.notes;
    let _: fn(&Path) -> bool = Package::is_marked;
    let _: fn(&Path, &Path) -> Result<Package, ProblemError> = Package::read;
}

fn convention_type() {
    implements!(Convention: Clone + Copy + Debug + Default + PartialEq + Eq + Serialize + DeserializeOwned + Send + Sync);
    let _: [Convention; 2] = [Convention::Testlib, Convention::Kattis];
}

fn statement_type() {
    implements!(Statement: Clone + Debug + Send + Sync);
    let _ =
        Statement { language: any::<String>(), path: any::<PathBuf>(), markdown: any::<String>() };
}

fn cases_type() {
    implements!(Cases: Clone + Copy + Debug + Default + PartialEq + Eq + DeserializeOwned + schemars::JsonSchema + Send + Sync);
    let _: [Cases; 3] = [Cases::One, Cases::Count, Cases::UntilEof];
}

fn board_form_type() {
    implements!(BoardForm: Clone + Copy + Debug + Default + PartialEq + Eq + DeserializeOwned + schemars::JsonSchema + Send + Sync);
    let _: [BoardForm; 4] =
        [BoardForm::Grid, BoardForm::Line, BoardForm::PackedGrid, BoardForm::PackedLine];
    let _: fn(BoardForm) -> bool = BoardForm::is_packed;
    let _: fn(BoardForm, &Puzzle) -> Vec<Option<u8>> = BoardForm::gaps;
}

fn input_format_type() {
    implements!(InputFormat: Clone + Debug + Send + Sync);
    let _ = InputFormat {
        cases: any::<Cases>(),
        max_cases: any::<usize>(),
        case: any::<Template>(),
        board: any::<BoardForm>(),
        max_distance: any::<Option<u32>>(),
    };
}

fn strictness_type() {
    implements!(Strictness: Clone + Copy + Debug + PartialEq + Eq + Send + Sync);
    let _: [Strictness; 2] = [Strictness::Exact, Strictness::Lenient];
}

fn input_type(input: Input) {
    implements!(Input: Clone + Debug + Default + Send + Sync);
    let _: Vec<Case> = input.cases;
    let _: Vec<usize> = input.offsets;
}

fn sequences_type() {
    implements!(Sequences: Clone + Copy + Debug + Default + PartialEq + Eq + DeserializeOwned + schemars::JsonSchema + Send + Sync);
    let _: [Sequences; 3] = [Sequences::First, Sequences::Shortest, Sequences::Any];
}

fn output_format_type() {
    implements!(OutputFormat: Clone + Debug + Send + Sync);
    let _ = OutputFormat {
        case: any::<Template>(),
        unreachable: any::<Option<Template>>(),
        max_distance: any::<Option<u32>>(),
        moves: any::<Sequences>(),
        separator: any::<String>(),
    };
    let _: fn(&OutputFormat) -> bool = OutputFormat::has_moves;
    let _: fn(&OutputFormat) -> bool = OutputFormat::is_unique;
}

fn piece_type() {
    implements!(Piece: Clone + Debug + PartialEq + Eq + Send + Sync);
    let _: [Piece; 5] = [Piece::Start, Piece::Goal, Piece::Distance, Piece::Moves, Piece::Number];
    let _: fn(String) -> Piece = Piece::Text;
}

fn template_type() {
    implements!(Template: Clone + Debug + PartialEq + Eq + Send + Sync);
    let _: fn(Vec<Piece>) -> Template = Template;
    let _: fn(&Template, &Piece) -> usize = Template::count;
    let _: fn(&Template) -> String = Template::literal;
}

fn verdict_type() {
    implements!(Verdict: Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Serialize + DeserializeOwned + schemars::JsonSchema + Display + Send + Sync);
    let _: [Verdict; 8] = [
        Verdict::Accepted,
        Verdict::WrongAnswer,
        Verdict::TimeLimit,
        Verdict::MemoryLimit,
        Verdict::RunTimeError,
        Verdict::OutputLimit,
        Verdict::CompileError,
        Verdict::JudgeError,
    ];
    let _: fn(Verdict) -> &'static str = Verdict::code;
    let _: fn(Verdict) -> &'static str = Verdict::folder;
}

fn generic_functions<'a>(
    known: impl IntoIterator<Item = &'a str>,
    is_source: impl Fn(&Path) -> bool,
    change: impl Fn(&mut Limits),
) {
    let _: Option<&'a str> = nearest(any::<&str>(), known);
    let _: Result<Vec<Solution>, ProblemError> = any::<&Problem>().solutions(is_source);
    let (): () = any::<&mut Package>().change_limits(change);
    let _: Option<Verdict> = Verdict::expectable().next();
    let _: Option<Result<Input, Fault>> =
        any::<&Rules>().read_batches(any::<&[u8]>(), any::<usize>()).next();
}

fn generic_fault_methods<M: Into<String>, T: AsRef<[u8]>>() {
    let _: fn(Span, M) -> Fault = Fault::new;
    let _: fn(Fault, M) -> Fault = Fault::help;
    let _: fn(Fault, &Path, T) -> Diagnostic = Fault::locate;
}
