//! What `fewest_judge` does for a setter: tests, stress and verification.

use std::path::Path;
use std::time::Duration;

use fewest_check::CheckError;
use fewest_judge::{Status, Task, TaskError};
use fewest_problem::{ProblemError, Verdict};

use super::fixtures::{
    RIGHT_DOUBLING, RIGHT_PANCAKES, doubling_folder, folder, judge, pancakes_folder, python,
    setter, wrong_pancakes,
};

fn test_names(task: &Task) -> Vec<&str> {
    task.tests.iter().map(|test| test.name.as_str()).collect()
}

pub fn a_puzzle_gets_its_tests() {
    let judge = judge();
    let problem = pancakes_folder();
    let mut setter = setter(&judge, &problem, "pancakes");
    assert!(setter.task.checker.reference().is_some());
    assert_eq!(setter.reference, None);
    setter.add_samples().unwrap();
    assert_eq!(setter.add_generated(7, false).unwrap().seed, 7);
    setter.add_folder(folder(&[("own.in", "1\n1 3 2\n")]).path()).unwrap();
    assert_eq!(test_names(&setter.task), ["sample/1", "01", "own"]);
    assert_eq!(*setter.task.tests[2].answer.read().unwrap(), *b"3\n");
    assert_eq!(setter.task.solved_tests().nth(1).unwrap().unwrap().solved.cases.len(), 6);
    assert_eq!(setter.task.checker.key(), "707471318d7de20f53c1222815455e67");

    let path = Path::new("1.in");
    let (input, answer) = setter.answer(path, b"1\r\n3  2 1").unwrap();
    assert_eq!(input, b"1\n3 2 1\n");
    assert_eq!(answer, b"1\n");
    setter.validate(path, &input).unwrap().unwrap();
    let invalid = setter.validate(path, b"1\n3 3 1\n");
    assert!(matches!(invalid, Ok(Err(TaskError::Input(CheckError::Invalid(_))))), "{invalid:?}");
    let unanswered = setter.answer(path, b"x");
    assert!(matches!(unanswered, Err(TaskError::Input(CheckError::Invalid(_)))), "{unanswered:?}");
}

pub fn programs_make_their_tests() {
    let judge = judge();
    let problem = doubling_folder();
    let mut setter = setter(&judge, &problem, "doubling");
    assert!(setter.task.checker.general().is_some());
    assert_eq!(setter.reference.as_ref().unwrap().text, RIGHT_DOUBLING);

    let mut contents = Vec::new();
    let (manifest, _) = setter
        .generate(1, &mut |_, input, answer| {
            contents.extend([input.to_vec(), answer.to_vec()]);
            Ok(())
        })
        .unwrap();
    assert_eq!(manifest.tests.len(), 1);
    assert_eq!(contents, [b"21\n", b"42\n"]);

    let path = Path::new("1.in");
    assert_eq!(setter.answer(path, b"4\r\n").unwrap(), (b"4\n".to_vec(), b"8\n".to_vec()));
    let invalid = setter.validate(path, b"x\n");
    let Ok(Err(TaskError::Problem(ProblemError::Whole(blamed, cause)))) = invalid else {
        panic!("{invalid:?}")
    };
    assert_eq!(blamed, path);
    assert_eq!(cause, "the validator rejects it: AssertionError: not a number");
    let unanswered = setter.answer(path, b"x\n");
    assert!(
        matches!(unanswered, Err(TaskError::Problem(ProblemError::Whole(..)))),
        "{unanswered:?}"
    );
}

pub fn stress_finds_the_one_wrong_case() {
    let judge = judge();
    let problem = pancakes_folder();
    let mut setter = setter(&judge, &problem, "pancakes");
    let time = Duration::from_secs(60);

    let right = judge.build_for(&python(&judge, RIGHT_PANCAKES), &setter.task).unwrap();
    let stressed = judge.stress(&right, &mut setter, time, 1).unwrap();
    assert!(stressed.exhaustive);
    assert!(stressed.finding.is_none());
    assert_eq!(stressed.cases_tried, 6);

    let wrong = judge.build_for(&python(&judge, &wrong_pancakes()), &setter.task).unwrap();
    let finding = judge.stress(&wrong, &mut setter, time, 1).unwrap().finding.unwrap();
    assert_eq!(finding.result.verdict, Verdict::WrongAnswer);
    assert_eq!(finding.counterexample.input, "1\n1 3 2\n");
    assert_eq!(finding.cases, 1);
}

pub fn a_problem_is_verified() {
    let judge = judge();
    let problem = pancakes_folder();
    let mut setter = setter(&judge, &problem, "pancakes");
    let verification = judge.verify(&mut setter, &problem.path().join("testdata"), true).unwrap();
    assert_eq!(verification.problem, "pancakes");
    assert!(verification.ok, "{verification:?}");
    let checks: Vec<_> =
        verification.checks.iter().map(|check| (check.name.as_str(), check.status)).collect();
    assert_eq!(
        checks,
        [("statements", Status::Passed), ("samples", Status::Passed), ("tests", Status::Skipped)]
    );
    let verdicts: Vec<_> =
        verification.solutions.iter().map(|outcome| outcome.result.verdict).collect();
    assert_eq!(verdicts, [Verdict::Accepted, Verdict::WrongAnswer]);
}
