//! What `fewest_judge` does.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use fewest_files::{FileError, hash, write_atomic};
use fewest_judge::{
    BuildError, Checker, Contents, Event, General, JudgeFault, Memo, PortableTask, SearchOptions,
    Task, TaskGroup, Test, TestResult, Thoroughness, Trial,
};
use fewest_problem::{Limits, Package, Scoring, Streams, Verdict};

use super::fixtures::{
    PANCAKES, RIGHT_DOUBLING, folder, judge, judge_with, python, reference, wrong_pancakes,
};

fn test(name: &str, input: &str, answer: &str) -> Test {
    Test {
        name: name.to_owned(),
        group: 0,
        path: format!("{name}.in").into(),
        input: Contents::Bytes(input.as_bytes().into()),
        answer: Contents::Bytes(answer.as_bytes().into()),
        arguments: Vec::new(),
        limits: None,
        key: format!("{input}/{answer}"),
    }
}

/// A task of one group, in which each test earns an equal share of 100 points.
fn task(checker: Checker, tests: Vec<Test>) -> Task {
    let group =
        TaskGroup { name: "all".into(), score: 100.0, scoring: Scoring::Sum, needs: Vec::new() };
    Task {
        limits: Limits { time: Duration::from_secs(5), ..Limits::default() },
        streams: Streams::default(),
        function: None,
        groups: vec![group],
        tests,
        checker,
        definition: None,
        hidden: Vec::new(),
    }
}

fn pancakes_task() -> Task {
    let tests = vec![test("easy", "1\n2 1 3\n", "1\n"), test("hard", "1\n1 3 2\n", "3\n")];
    let task = task(Checker::Puzzle(Arc::new(reference())), tests);
    Task { definition: Some(PANCAKES.to_owned()), ..task }
}

pub fn doubling_task(general: General) -> Task {
    let tests = vec![test("two", "2\n", "4\n"), test("three", "3\n", "6\n")];
    task(Checker::General(Arc::new(general)), tests)
}

pub fn a_puzzle_task_is_judged_with_events() {
    let events = Arc::new(Mutex::new(Vec::new()));
    let heard = events.clone();
    let judge = judge_with(Box::new(move |event| {
        if let Event::Judged { solution, verdict, done, total, .. } = event {
            heard.lock().unwrap().push(format!("{solution} {verdict} {done}/{total}"));
        }
    }));
    let source = python(&judge, &wrong_pancakes());
    let result = judge.judge(&source, &pancakes_task(), Thoroughness::default());
    assert_eq!(result.verdict, Verdict::WrongAnswer);
    assert_eq!(result.score, 50.0);
    assert_eq!(result.groups[0].max_score, 100.0);
    assert_eq!(result.decisive_test().unwrap().name, "hard");
    assert_eq!(result.counterexample.unwrap().input, "1\n1 3 2\n");
    assert_eq!(*events.lock().unwrap(), ["solution.py AC 1/2", "solution.py WA 2/2"]);
}

#[derive(Default)]
struct MemoInMemory(Mutex<BTreeMap<String, TestResult>>);

impl Memo for MemoInMemory {
    fn recall(&self, key: &str) -> Option<TestResult> {
        self.0.lock().unwrap().get(key).cloned()
    }

    fn keep(&self, key: &str, result: &TestResult) {
        self.0.lock().unwrap().insert(key.to_owned(), result.clone());
    }
}

pub fn a_general_task_is_judged_and_recalled() {
    let judge = judge();
    let task = doubling_task(General::default());
    let source = python(&judge, RIGHT_DOUBLING);
    assert_eq!(source.key(), "285f9c9ecb86fe4c1f5f38fc89620fa8");
    assert_eq!(task.checker.key(), "0e52a1b440ce9a4781b571a64aebb40f");

    let memo = MemoInMemory::default();
    let thoroughness = Thoroughness { stops_early: false, is_sequential: true, memo: Some(&memo) };
    for is_recalled in [false, true] {
        let result = judge.judge(&source, &task, thoroughness);
        assert_eq!(result.verdict, Verdict::Accepted);
        assert_eq!(result.score, 100.0);
        assert_eq!(result.tests[0].recalled, is_recalled);
    }
}

pub fn a_session_tries_single_inputs() {
    let judge = judge();
    let task = doubling_task(General::default());
    let program = judge.build(&python(&judge, RIGHT_DOUBLING), None, &[]).unwrap();
    let mut session = judge.session(&program, &task, task.limits).unwrap();
    let execution =
        session.try_input(Trial { input: b"5\n", answer: b"11\n", arguments: &[] }).unwrap();
    assert_eq!(execution.output, b"10\n");
    assert_eq!(execution.result.verdict, Verdict::WrongAnswer);
    assert_eq!(execution.result.message, "line 1: you printed 10, the answer is 11");

    let crash = session.try_input(Trial { input: b"x\n", answer: b"", arguments: &[] }).unwrap();
    assert_eq!(crash.result.verdict, Verdict::RunTimeError);
}

pub fn a_referee_runs_the_checker() {
    let judge = judge();
    let code = "import sys\nif open(sys.argv[2]).read() != 'yes':\n    sys.exit('say yes')\n";
    let task = doubling_task(General { checker: Some(python(&judge, code)), ..General::default() });
    let mut referee = judge.referee(&task).unwrap();
    let trial = Trial { input: b"2\n", answer: b"4\n", arguments: &[] };
    let mut result = TestResult::new(Verdict::Accepted, String::new());
    referee.check(trial, b"yes", &mut result).unwrap();
    assert_eq!(result.verdict, Verdict::Accepted);
    referee.check(trial, b"4\n", &mut result).unwrap();
    assert_eq!(result.verdict, Verdict::WrongAnswer);
    assert_eq!(result.message, "say yes");
}

pub fn a_rejection_is_recorded() {
    let reference = reference();
    let solved = reference.solve(Path::new("1.in"), b"1\n1 3 2\n").unwrap();
    let mut result = TestResult::new(Verdict::Accepted, String::new());
    result.reject(&reference, reference.check(&solved, b"2\n").unwrap_err());
    assert_eq!(result.verdict, Verdict::WrongAnswer);
    assert_eq!(result.counterexample.unwrap().proof.unwrap().distance, Some(3));
}

pub fn bad_sources_give_their_variants() {
    let judge = judge();
    let mut source = python(&judge, "print(\n");
    assert!(matches!(judge.build(&source, None, &[]), Err(BuildError::Rejected(_))));
    let result = judge.judge(&source, &pancakes_task(), Thoroughness::default());
    assert_eq!(result.verdict, Verdict::CompileError);

    source.language = "cobol".into();
    let built = judge.build(&source, None, &[]);
    let Err(BuildError::Fault(JudgeFault(message))) = built else { panic!("{built:?}") };
    assert_eq!(Err(message), judge.languages().named("cobol").map(drop));
}

pub fn a_package_becomes_a_task() {
    let judge = judge();
    let folder = folder(&[("1.in", "2\n"), ("1.out", "4\n"), ("2.in", "3\n"), ("2.out", "7\n")]);
    let mut package = Package::read(folder.path(), folder.path()).unwrap();
    package.change_limits(|limits| limits.time = Duration::from_secs(5));
    assert_eq!(package.groups[0].tests.len(), 2);
    let task = judge.package_task(&package).unwrap();
    assert_eq!(judge.derived_time_limit(&package, &task).unwrap(), None);
    let result = judge.judge(&python(&judge, RIGHT_DOUBLING), &task, Thoroughness::default());
    assert_eq!(result.score, 50.0);
    assert_eq!(result.time_limit_ms, 5000);
}

pub fn a_task_travels_as_json() {
    let store = folder(&[]);
    for task in [pancakes_task(), doubling_task(General::default())] {
        let portable = PortableTask::new::<FileError>(&task, |contents| {
            let name = hash(contents);
            write_atomic(&store.path().join(&name), contents)?;
            Ok(name)
        });
        let json = serde_json::to_string(&portable.unwrap()).unwrap();
        let portable: PortableTask = serde_json::from_str(&json).unwrap();
        let arrived = portable
            .into_task(SearchOptions::default(), |name| Ok(store.path().join(name)))
            .unwrap();
        assert_eq!(arrived.checker.key(), task.checker.key());
        assert_eq!(arrived.checker.reference().is_some(), task.checker.reference().is_some());
        assert_eq!(arrived.groups, task.groups);
        assert_eq!(arrived.limits, task.limits);
        assert_eq!(arrived.tests[1].input.read().unwrap(), task.tests[1].input.read().unwrap());
    }
}
