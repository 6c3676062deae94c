//! The errors that cross from one crate to another, and whose fault each is.

use std::error::Error;
use std::fmt;
use std::path::{Path, PathBuf};

use fewest_files::{Diagnostic, FileError, printable, printable_path};

use crate::context::Cancelled;

/// Whose fault an error is. A front end picks its exit code by this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blame {
    /// The call, the problem or an input is wrong, and the user can mend it.
    User,
    /// The judge or its machine failed. That is never held against a solution.
    Judge,
    /// Nothing is wrong: the work was asked to stop.
    Cancelled,
}

/// Why a problem's files, or the user's settings, cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum ProblemError {
    /// Something is wrong at a place in a file.
    #[error(transparent)]
    At(#[from] Diagnostic),
    /// A file cannot be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// Something is wrong with this file or folder as a whole, for the reason given.
    #[error("{}: {}", printable_path(.0), printable(.1))]
    Whole(PathBuf, String),
}

impl ProblemError {
    /// Whose fault it is. A full disk is the judge's.
    pub fn blame(&self) -> Blame {
        match self {
            Self::File(error) if error.is_machine_fault() => Blame::Judge,
            _ => Blame::User,
        }
    }
}

/// What is wrong with an input. An oracle sees only bytes, so its caller adds the file's name.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Objection {
    /// Something is wrong at a line and column.
    At(Diagnostic),
    /// Something is wrong with the input as a whole, for the reason given.
    Whole(String),
}

impl Objection {
    /// What an input is called until its caller names it.
    pub const UNNAMED: &str = "the input";

    /// The error to report, now that the input is known to come from `path`.
    pub fn in_file(self, path: &Path) -> ProblemError {
        match self {
            Self::At(diagnostic) => ProblemError::At(diagnostic.in_file(path)),
            Self::Whole(reason) => ProblemError::Whole(path.to_owned(), reason),
        }
    }
}

impl fmt::Display for Objection {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.clone().in_file(Path::new(Self::UNNAMED)).fmt(out)
    }
}

impl Error for Objection {}

/// An error of a type that only one kind of oracle knows. It can be downcast.
type Cause = Box<dyn Error + Send + Sync>;

/// Why an [`Oracle`](crate::Oracle) could not do what it was asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OracleError {
    /// The input that it was given has no answer. [`in_file`](Self::in_file) names the input.
    #[error(transparent)]
    Input(#[from] Objection),
    /// A file of the problem is missing or wrong.
    #[error(transparent)]
    Problem(#[from] ProblemError),
    /// One of the setter's own programs does not do its job, and the setter must mend it.
    #[error("{0}")]
    SetterProgram(#[source] Cause),
    /// The answer is beyond the search, with the memory that it may use.
    #[error("{0}")]
    BeyondSearch(#[source] Cause),
    /// The machine failed, or a checker did while it was judging an output.
    #[error("{0}")]
    Fault(#[source] Cause),
    /// This oracle cannot do that at all, as a package of tests cannot answer a new input.
    #[error("this problem cannot {action}")]
    Unsupported {
        /// What was asked, such as `generate tests`.
        action: &'static str,
    },
    /// The work was asked to stop.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl OracleError {
    /// Wraps the reason for [`Self::SetterProgram`].
    pub fn setter_program(cause: impl Error + Send + Sync + 'static) -> Self {
        Self::SetterProgram(Box::new(cause))
    }

    /// Wraps the reason for [`Self::BeyondSearch`].
    pub fn beyond_search(cause: impl Error + Send + Sync + 'static) -> Self {
        Self::BeyondSearch(Box::new(cause))
    }

    /// Wraps the reason for [`Self::Fault`].
    pub fn fault(cause: impl Error + Send + Sync + 'static) -> Self {
        Self::Fault(Box::new(cause))
    }

    /// Names the input, if the error is about the input. Other errors stay as they are.
    pub fn in_file(self, path: &Path) -> Self {
        match self {
            Self::Input(objection) => Self::Problem(objection.in_file(path)),
            other => other,
        }
    }

    /// Adds a short `input` to an error about it, for an input that the user has never seen.
    pub fn quoting(self, input: &[u8]) -> Self {
        const MAX_QUOTED_BYTES: usize = 400;
        match self {
            Self::Input(Objection::Whole(reason)) if input.len() <= MAX_QUOTED_BYTES => {
                let input = String::from_utf8_lossy(input);
                Objection::Whole(format!("{reason}\nthe input is:\n{}", input.trim_end())).into()
            }
            other => other,
        }
    }

    /// Whose fault it is.
    pub fn blame(&self) -> Blame {
        match self {
            Self::Problem(error) => error.blame(),
            Self::Input(_)
            | Self::SetterProgram(_)
            | Self::BeyondSearch(_)
            | Self::Unsupported { .. } => Blame::User,
            Self::Fault(_) => Blame::Judge,
            Self::Cancelled(_) => Blame::Cancelled,
        }
    }
}

impl From<FileError> for OracleError {
    fn from(error: FileError) -> Self {
        Self::Problem(error.into())
    }
}

impl From<Diagnostic> for OracleError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Problem(diagnostic.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_error_about_the_input_takes_its_name() {
        let about_input = OracleError::Input(Objection::Whole("it is empty".into()));
        assert_eq!(about_input.to_string(), "the input: it is empty");
        assert_eq!(about_input.in_file(Path::new("1.in")).to_string(), "1.in: it is empty");

        let other = OracleError::Problem(ProblemError::Whole("gen.py".into(), "it hangs".into()));
        assert_eq!(other.in_file(Path::new("1.in")).to_string(), "gen.py: it hangs");
    }

    #[test]
    fn a_fault_keeps_its_cause() {
        let error = OracleError::fault(std::io::Error::other("no disk"));
        assert_eq!(error.blame(), Blame::Judge);
        assert!(error.source().is_some_and(|cause| cause.is::<std::io::Error>()));
    }
}
