//! Why a search gives no answer.

use fewest_task::{Cancelled, OracleError};
use num_bigint::BigUint;

const MEBIBYTE: u64 = 1 << 20;

/// Why a search was refused or stopped. A case that has no solution is not an error.
#[derive(Clone, Debug, thiserror::Error)]
pub enum SearchError {
    /// No table of this many boards can be built.
    #[error("the puzzle has {0} boards, too many for a complete table")]
    TooLarge(BigUint),
    /// The work would need more than [`Options::max_memory`](crate::Options::max_memory).
    #[error(
        "searching {boards} boards needs {} MiB or more, but only {} MiB may be used; raise --max-memory",
        needed.div_ceil(MEBIBYTE), allowed / MEBIBYTE
    )]
    Memory {
        /// How many legal boards the puzzle has.
        boards: BigUint,
        /// The bytes needed.
        needed: u64,
        /// The bytes allowed.
        allowed: u64,
    },
    /// A case lies deeper than any method can look.
    #[error(
        "the puzzle has {boards} boards, too many to search: this case needs more than {searched} moves; \
         limit the answers with `max-distance` in [output], or pass `--method ida` to search on for as long as it takes"
    )]
    TooHard {
        /// How many legal boards the puzzle has.
        boards: BigUint,
        /// No solution has this many moves or fewer.
        searched: u32,
    },
    /// Some board is further away than this, which is the most that a table can record.
    #[error("some boards need more than {0} moves, which is the limit")]
    TooDeep(u32),
    /// The solver's [`Cancel`](fewest_task::Cancel) was raised. Nothing partial was kept.
    #[error("{}", Cancelled)]
    Cancelled,
}

impl From<Cancelled> for SearchError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl From<SearchError> for OracleError {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::Cancelled => Self::from(Cancelled),
            refusal => Self::beyond_search(refusal),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_reaches_the_oracle_word_for_word() {
        let boards = 24u8.into();
        let error = SearchError::Memory { boards, needed: MEBIBYTE + 1, allowed: MEBIBYTE };
        let error = OracleError::from(error);
        assert!(matches!(error, OracleError::BeyondSearch(_)));
        assert_eq!(
            error.to_string(),
            "searching 24 boards needs 2 MiB or more, but only 1 MiB may be used; raise --max-memory"
        );
    }

    #[test]
    fn a_cancelled_search_is_a_cancelled_oracle() {
        assert!(matches!(OracleError::from(SearchError::Cancelled), OracleError::Cancelled(_)));
    }
}
