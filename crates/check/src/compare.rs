//! Comparing an output with the one right answer, word by word.

use fewest_task::{Tolerance, Trial, compare};

use crate::Rejection;

/// Checks `output` against `answer`. By default, white space may differ in any way.
pub fn compare_tokens(output: &[u8], answer: &[u8], tolerance: Tolerance) -> Result<(), Rejection> {
    let judgement = compare::by_words(Trial::new(b"", answer), output, tolerance);
    if judgement.is_accepted() {
        return Ok(());
    }
    Err(Rejection { message: judgement.message, case: None, diff: judgement.diff })
}
