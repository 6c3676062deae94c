//! The variants of the Kattis format, and the folders that they name differently.

/// A variant of the Kattis format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// The legacy format, as DOMjudge reads it. A solution passes or fails.
    Legacy,
    /// The format of 2025-09, for a problem in which a solution passes or fails.
    PassFail,
    /// The format of 2025-09, for a problem in which groups have scores.
    Scoring,
}

impl Dialect {
    pub(super) fn statement_dir(self) -> &'static str {
        match self {
            Self::Legacy => "problem_statement",
            Self::PassFail | Self::Scoring => "statement",
        }
    }

    /// The folder of the checker or the interactor, with its last slash.
    pub(super) fn output_validator_dir(self) -> &'static str {
        match self {
            Self::Legacy => "output_validators/checker/",
            Self::PassFail | Self::Scoring => "output_validator/",
        }
    }
}
