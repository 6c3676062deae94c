//! Why tests could not be made.

use fewest_check::CheckError;
use fewest_files::{Diagnostic, FileError};
use fewest_search::SearchError;
use fewest_task::{Cancelled, OracleError, ProblemError};

/// Why tests could not be made.
#[derive(Debug, thiserror::Error)]
pub enum GenerateError {
    /// A group asks for what the puzzle does not have, a saved test is invalid, or a file cannot
    /// be read or written.
    #[error(transparent)]
    Problem(#[from] ProblemError),
    /// The puzzle is beyond the search, or the work was cancelled.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// One of the setter's own inputs or generators cannot be used.
    #[error(transparent)]
    OwnTest(#[from] OracleError),
}

impl From<Diagnostic> for GenerateError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Problem(diagnostic.into())
    }
}

impl From<FileError> for GenerateError {
    fn from(error: FileError) -> Self {
        Self::Problem(error.into())
    }
}

impl From<Cancelled> for GenerateError {
    fn from(cancelled: Cancelled) -> Self {
        Self::Search(cancelled.into())
    }
}

impl From<CheckError> for GenerateError {
    fn from(error: CheckError) -> Self {
        match error {
            CheckError::Invalid(diagnostic) => diagnostic.into(),
            CheckError::Search(error) => error.into(),
        }
    }
}

impl From<GenerateError> for OracleError {
    fn from(error: GenerateError) -> Self {
        match error {
            GenerateError::Problem(error) => error.into(),
            GenerateError::Search(error) => error.into(),
            GenerateError::OwnTest(error) => error,
        }
    }
}
