//! Why there is no package.

use std::path::PathBuf;

use fewest_files::{FileError, printable_path};
use fewest_task::ProblemError;

use crate::standalone::Role;

/// The reason that [`ExportError::Occupied`] gives.
pub(crate) const OCCUPIED: &str =
    "it holds something that fewest did not write; remove it, or choose another path";

/// Why a package could not be laid out or saved. The user can mend each of these.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    /// The target cannot take this problem.
    #[error("{}: {refusal}", printable_path(dir))]
    Refused {
        /// The problem's directory.
        dir: PathBuf,
        /// What stands in the way.
        refusal: Refusal,
    },
    /// Saving would replace something that is not an untouched export.
    #[error("{}: {OCCUPIED}", printable_path(path))]
    Occupied {
        /// Where the package was to go.
        path: PathBuf,
    },
    /// A file cannot be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// The problem's own files are wrong. The deprecated functions also give refusals as this.
    #[error(transparent)]
    Problem(#[from] ProblemError),
}

/// What a target cannot take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The name of the problem's directory cannot serve as its id.
    #[error("contest systems want a directory named with a-z and 0-9 only; rename it")]
    BadId,
    /// The Kattis formats require a statement.
    #[error("this target needs a statement; write statement.en.md")]
    NoStatement,
    /// A Kattis package has no way to build this program.
    #[error("for this target the {0} must be in C, C++ or Python")]
    KattisLanguage(Role),
    /// A group is scored by its best test.
    #[error("the Kattis format has no `scoring = \"max\"`; change that, or leave out --scoring")]
    KattisMaximum,
    /// The problem has both an interactor and a checker.
    #[error("Hydro runs no checker after an interactor; let the interactor decide alone")]
    HydroCheckerAfterInteractor,
    /// This program includes a header from a subfolder.
    #[error("Hydro keeps no folders; put the {0}'s headers beside it")]
    HydroHeaderInFolder(Role),
    /// The problem has both an interactor and a checker.
    #[error("Luogu runs no checker after an interactor; let the interactor decide alone")]
    LuoguInteractor,
    /// The checker or the interactor is in another language, or has headers other than testlib's.
    #[error("Luogu takes only a checker or an interactor that is one .cpp file")]
    LuoguChecker,
    /// The problem has an interactor, and also a checker or a tolerance.
    #[error("DMOJ runs no checker after an interactor; let the interactor decide alone")]
    DmojCheckerAfterInteractor,
    /// DMOJ has no way to build the checker or the interactor.
    #[error("for this target a checker or interactor must be in C, C++ or Python")]
    DmojLanguage,
    /// The problem has an interactor.
    #[error("LemonLime runs no interactor; choose another target")]
    LemonInteractor,
    /// The checker is not one that can be built into a program of its own.
    #[error("LemonLime runs a checker that has been built; write it in C or C++")]
    LemonChecker,
    /// A group is scored by its best test.
    #[error("LemonLime has no `scoring = \"max\"`; change that, or choose another target")]
    LemonMaximum,
}
