//! Why a command failed.

use fewest_app::AppError;
use fewest_task::Blame;

/// An error of the library, or a mistake in the arguments that clap cannot see.
#[derive(Debug, thiserror::Error)]
pub enum CliError {
    #[error(transparent)]
    App(#[from] AppError),
    #[error("--scoring is for --to kattis")]
    ScoringWithoutKattis,
}

impl CliError {
    /// Whose fault it is, which decides the exit code.
    pub fn blame(&self) -> Blame {
        match self {
            Self::App(error) => error.blame(),
            Self::ScoringWithoutKattis => Blame::User,
        }
    }
}
