//! Seeded test data, drawn from the reachable boards, and the wrong rules that it must expose.
//!
//! The bytes of a set depend only on the definition and the seed. They rest on raw ChaCha words,
//! on distances, and on the order of boards, and never on how the engine stores or searches.

mod audit;
mod draw;
mod hunt;
mod mistakes;
mod placement;
mod plan;
mod population;
mod quota;
mod set;
mod stream;

pub use audit::{AuditedTest, audit, count_distances};
pub use fewest_problem::{
    MANIFEST_FILE, Manifest, ManifestFile, ManifestGroup, ManifestTest, Staging, altered_files,
};
pub use fewest_task::{Audit, Coverage, Mutant, SearchCost};
pub use hunt::Hunt;
pub use mistakes::Diagnosis;
use mistakes::Mistake;
pub use set::{Sink, generate};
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

impl From<fewest_check::CheckError> for GenerateError {
    fn from(error: fewest_check::CheckError) -> Self {
        match error {
            fewest_check::CheckError::Invalid(diagnostic) => diagnostic.into(),
            fewest_check::CheckError::Search(error) => error.into(),
        }
    }
}

pub mod sampler1;
