//! Holding the reference that a user names for `stress` to the tests that the problem has.

use std::path::Path;

use fewest_task::{Task, TestSet, Verdict};

use crate::error::AppError;

/// A brute force is tried only on the first few tests, and only on ones this short.
const MAX_TESTS: usize = 3;
const MAX_INPUT_BYTES: usize = 1000;

/// Refuses a reference that gets one of `tests` wrong, as it would blame right solutions.
/// It is what answers inputs in `task`.
pub(super) fn check_reference(task: &Task, tests: &TestSet, path: &Path) -> Result<(), AppError> {
    if task.oracle.interactor().is_some() {
        return Ok(());
    }
    for test in tests.all().iter().take(MAX_TESTS) {
        let (input, answer) = (test.input.read()?, test.answer.read()?);
        if input.len() > MAX_INPUT_BYTES {
            continue;
        }
        // A real test may be too much for a brute force, which does not make that wrong.
        let Ok(own) = task.oracle.answer(&input) else { break };
        let trial = test.trial(&input, &answer);
        let judgement = task.oracle.check(trial, &own.answer)?;
        if judgement.verdict != Verdict::Accepted {
            return Err(AppError::WrongReference {
                reference: path.to_owned(),
                test: test.name.clone(),
                message: judgement.message,
            });
        }
    }
    Ok(())
}
