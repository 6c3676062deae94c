//! What version 0.1.0 offered, as thin wrappers.

use fewest_search::Query;
use fewest_task::{Tolerance, Trial, compare};

use crate::reference::Reference;
use crate::rejection::Rejection;

/// Checks `output` against `answer`. By default, white space may differ in any way.
#[deprecated(note = "use `fewest_task::compare::by_words`")]
pub fn compare_tokens(output: &[u8], answer: &[u8], tolerance: Tolerance) -> Result<(), Rejection> {
    let judgement = compare::by_words(Trial::new(b"", answer), output, tolerance);
    if judgement.is_accepted() {
        return Ok(());
    }
    Err(Rejection { message: judgement.message, case: None, diff: judgement.diff })
}

impl Reference {
    /// What the problem's answers need from the search.
    #[deprecated(note = "use `query`")]
    pub fn want(&self) -> Query {
        self.query()
    }
}
