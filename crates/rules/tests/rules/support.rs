//! Problems, oracles and tests, without a disk.

use std::path::{Path, PathBuf};

use fewest_files::{Cache, FileError};
use fewest_problem::Problem;
use fewest_rules::RulesOracle;
use fewest_search::Options;
use fewest_task::{
    Context, Coverage, GeneratedTest, Group, Judgement, Oracle, OracleError, RecordedTest, Scoring,
    TestData, TestSet, TestSink, Trial,
};

/// The effort with which tests are made, unless a test is about what the default one finds.
const LOW_EFFORT: f64 = 0.01;

/// The folder of each problem with rules, shipped or not.
fn problem_dirs() -> Vec<PathBuf> {
    let folders = ["tests/problems", "../../problems"]
        .map(|folder| Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
    let entries = folders.iter().flat_map(|folder| folder.read_dir().unwrap());
    let mut dirs: Vec<_> = entries
        .map(|entry| entry.unwrap().path())
        .filter(|dir| dir.join("rules.py").exists())
        .collect();
    dirs.sort();
    dirs
}

/// A problem as it stands, with its own groups.
pub fn whole_problem(id: &str) -> Problem {
    Problem::load(problem_dirs().iter().find(|dir| dir.ends_with(id)).unwrap()).unwrap()
}

/// A problem with a low effort. A shipped one has the default plan in place of its own.
pub fn real_problem(id: &str) -> Problem {
    real_problem_with(id, "")
}

pub fn real_problems() -> Vec<Problem> {
    problem_dirs()
        .iter()
        .map(|dir| real_problem(dir.file_name().unwrap().to_str().unwrap()))
        .collect()
}

pub fn with_effort(problem: Problem, effort: f64) -> Problem {
    Problem { effort, ..problem }
}

/// A real problem with more text at the end of its definition.
pub fn real_problem_with(id: &str, more: &str) -> Problem {
    let problem = whole_problem(id);
    let without_plan = problem.source.text.split("[tests]").next().unwrap();
    with_effort(
        Problem::parse(id, &problem.dir, format!("{without_plan}\n{more}")).unwrap(),
        LOW_EFFORT,
    )
}

/// A problem with these tables besides `[puzzle]`.
pub fn problem(tables: &str, rules: &str) -> Problem {
    let definition = format!("format = 1\ntitle = 'P'\npuzzle.rules = 'rules.py'\n{tables}");
    with_effort(
        Problem::parse_with("p", "p".as_ref(), definition, &|_| Ok(rules.into())).unwrap(),
        LOW_EFFORT,
    )
}

pub fn context() -> Context {
    Context::new(Cache::at("unused"))
}

pub fn oracle(problem: &Problem) -> RulesOracle {
    oracle_with(problem, Options::default())
}

pub fn oracle_with(problem: &Problem, options: Options) -> RulesOracle {
    RulesOracle::new(problem, options, context()).unwrap()
}

pub fn answer(oracle: &RulesOracle, input: &str) -> String {
    String::from_utf8(oracle.answer(input.as_bytes()).unwrap().answer).unwrap()
}

pub fn judge(oracle: &RulesOracle, input: &str, output: &str) -> Judgement {
    let answered = oracle.answer(input.as_bytes()).unwrap();
    oracle.check(Trial::new(&answered.input, &answered.answer), output.as_bytes()).unwrap()
}

#[derive(Clone, Debug, PartialEq)]
pub struct Test {
    pub group: String,
    pub input: String,
    pub answer: String,
    pub purpose: String,
    pub recipe: String,
}

struct Collector(Vec<Test>);

impl TestSink for Collector {
    fn begin_group(&mut self, _: &Group) {}

    fn add_test(&mut self, test: GeneratedTest<'_>) -> Result<(), FileError> {
        let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
        self.0.push(Test {
            group: test.group.into(),
            input: text(test.input),
            answer: text(test.answer),
            purpose: test.purpose.unwrap_or_default().into(),
            recipe: test.recipe.unwrap_or_default().into(),
        });
        Ok(())
    }
}

pub fn generate(oracle: &RulesOracle, seed: u64) -> Result<(Vec<Test>, Coverage), OracleError> {
    let mut collector = Collector(Vec::new());
    let coverage = oracle.generate(seed, &mut collector)?;
    Ok((collector.0, coverage))
}

/// The tests that the recipes of these make, if they can be read.
pub fn generate_again(
    oracle: &RulesOracle,
    seed: u64,
    tests: &[Test],
) -> Result<Option<Vec<Test>>, OracleError> {
    let recorded: Vec<_> = tests
        .iter()
        .map(|test| RecordedTest::new(&test.group, &test.purpose, &test.recipe))
        .collect();
    let mut collector = Collector(Vec::new());
    Ok(oracle.generate_again(seed, &recorded, &mut collector)?.then_some(collector.0))
}

/// One group with a test for each input, named by its position. They have no answers.
pub fn test_set<'a>(inputs: impl IntoIterator<Item = &'a String>) -> TestSet {
    let tests = inputs.into_iter().enumerate().map(|(position, input)| {
        let (input, answer) = (TestData::from_bytes(input.as_bytes()), TestData::from_bytes(b""));
        fewest_task::Test::new(
            position.to_string(),
            format!("{position}.in").into(),
            input,
            answer,
            Vec::new(),
        )
    });
    let mut set = TestSet::default();
    set.add_group(Group::new("main", 100.0, Scoring::Sum), tests);
    set
}
