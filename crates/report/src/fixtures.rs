//! Made-up results for unit tests. Each has `text` in every place where a user's text can be.

use fewest_judge::{Check, Outcome, SolutionResult, Status, TestResult, Verification};
use fewest_task::{Counterexample, Verdict};

/// A solution that got WA on its only test, which took 1.5 s.
pub(crate) fn wrong_solution(text: &str) -> SolutionResult {
    let mut test = TestResult::new(Verdict::WrongAnswer, text.to_owned());
    test.name = text.to_owned();
    test.group = text.to_owned();
    test.stderr = text.to_owned();
    test.cpu_ms = 1500;
    SolutionResult {
        solution: text.to_owned(),
        verdict: Verdict::WrongAnswer,
        score: 0.0,
        max_score: 100.0,
        language: "C++".to_owned(),
        compiler: String::new(),
        protection: Vec::new(),
        time_limit_ms: 2000,
        message: String::new(),
        hints: Vec::new(),
        debug: None,
        tests_not_run: 0,
        diagnosis: None,
        failing_input: None,
        counterexample: Some(Counterexample { got: text.to_owned(), ..Default::default() }),
        groups: Vec::new(),
        tests: vec![test],
    }
}

/// A problem with a check of each status, and a wrong solution that was meant to be accepted.
pub(crate) fn failed_verification(text: &str) -> Verification {
    let check = |name: &str, status, message: &str| Check {
        name: name.to_owned(),
        status,
        message: message.to_owned(),
    };
    Verification {
        has_exact_scores: false,
        problem: text.to_owned(),
        ok: false,
        checks: vec![
            check("statements", Status::Passed, "en"),
            check("samples", Status::Skipped, "there are none"),
            check("tests", Status::Failed, text),
        ],
        solutions: vec![Outcome {
            expected: Verdict::Accepted,
            surprises: vec![text.to_owned()],
            result: wrong_solution(text),
        }],
        advice: None,
    }
}
