//! Seeded test data, drawn from the reachable boards.
//!
//! The bytes of a set depend only on the definition and the seed. They rest on raw ChaCha words,
//! on distances, and on the order of boards, and never on how the engine stores or searches.

mod draw;
mod manifest;
mod plan;
mod population;
mod quota;
mod set;
mod store;
mod stream;

pub use manifest::{MANIFEST_FILE, Manifest, ManifestFile, ManifestGroup, ManifestTest};
pub use set::{Coverage, Sink, generate};
pub use store::{Staging, altered_files};
pub use stream::Stream;

use fewest_files::FileError;
use fewest_problem::{Diagnostic, ProblemError};
use fewest_search::SearchError;

/// Why tests could not be made.
#[derive(Debug, thiserror::Error)]
pub enum GenerateError {
    /// The plan cannot be met, or a file is in the way.
    #[error(transparent)]
    Problem(#[from] ProblemError),
    /// The puzzle is beyond the search.
    #[error(transparent)]
    Search(#[from] SearchError),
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
