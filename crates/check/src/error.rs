//! Why an input has no answer.

use fewest_files::Diagnostic;
use fewest_search::SearchError;
use fewest_task::{Objection, OracleError};

/// Why an input could not be solved.
#[derive(Debug, thiserror::Error)]
pub enum CheckError {
    /// It is not a valid input.
    #[error(transparent)]
    Invalid(#[from] Diagnostic),
    /// It is beyond the search, or the search was cancelled.
    #[error(transparent)]
    Search(#[from] SearchError),
}

impl From<CheckError> for OracleError {
    fn from(error: CheckError) -> Self {
        match error {
            CheckError::Invalid(diagnostic) => Objection::At(diagnostic).into(),
            CheckError::Search(error) => error.into(),
        }
    }
}
