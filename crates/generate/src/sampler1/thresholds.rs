//! The sizes at which the sampler changes from one method to another.
//!
//! Different methods give different bytes, so these are the sampler's own numbers. Some equal the
//! search engine's limits of the first release, but they do not follow those.

use fewest_puzzle::{Board, Puzzle, TileSet};
use num_bigint::BigUint;

/// A puzzle with at most this many legal boards is always drawn from a table.
const MAX_TABLED_LEGAL: u64 = 1 << 32;
/// A larger puzzle is walked if more than this many boards are known to be reachable.
const MAX_TABLED_REACHABLE: u64 = 1 << 24;

/// Up to this many candidate boards, a table is used however many of them are reachable.
const MAX_DENSE_BOARDS: u64 = 1 << 37;
/// Past that, a table is used if algebra counts at most this many reachable boards.
const MAX_COUNTED_BOARDS: u64 = 1 << 28;
/// Where algebra cannot count them, a table is used if a search finds at most this many.
pub(crate) const MAX_EXPLORED_BOARDS: u64 = 1 << 22;

/// A layer of at most this many boards is always drawn from a list.
const MIN_LIST_LIMIT: u64 = 1 << 17;
/// So is a layer that a random board would hit no more than once in this many draws.
const MAX_DRAWS_PER_HIT: u32 = 1 << 16;

/// Up to this many legal boards or cases, mistakes are tried on all of them.
pub(crate) const MAX_SMALL_BOARDS: u64 = 1 << 22;

/// The greatest distance at which cases are looked for without a table.
pub(crate) const MAX_WALK: u32 = 2000;

/// Whether the puzzle is small enough for mistakes to be tried on whole layers, and for each
/// mistaken puzzle to be solved with no bound on the distance.
pub(crate) fn is_small(puzzle: &Puzzle) -> bool {
    puzzle.boards() <= MAX_SMALL_BOARDS.into()
}

/// Whether a puzzle with this many legal boards is tabled without counting the reachable ones.
pub(crate) fn is_always_tabled(legal_boards: &BigUint) -> bool {
    *legal_boards <= MAX_TABLED_LEGAL.into()
}

/// Whether a puzzle that is not [always tabled](is_always_tabled) is walked, when this many
/// boards are known to be reachable.
pub(crate) fn has_too_many_reachable(reachable: &BigUint) -> bool {
    *reachable > MAX_TABLED_REACHABLE.into()
}

/// Whether the sampler uses a complete table of distances to some boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableUse {
    /// It does. If the engine cannot build the table, that is an error.
    Always,
    /// It does if no more than [`MAX_EXPLORED_BOARDS`] boards turn out to be reachable.
    IfFewAreFound,
    /// It does not.
    Never,
}

impl TableUse {
    /// Decides for a table over `candidate_boards` boards. `count_reachable` gives the number of
    /// reachable ones if algebra knows it, and is called only if that matters.
    pub fn decide<E>(
        candidate_boards: &BigUint,
        count_reachable: impl FnOnce() -> Result<Option<BigUint>, E>,
    ) -> Result<Self, E> {
        if *candidate_boards <= MAX_DENSE_BOARDS.into() {
            return Ok(Self::Always);
        }
        Ok(match count_reachable()? {
            Some(reachable) if reachable <= MAX_COUNTED_BOARDS.into() => Self::Always,
            Some(_) => Self::Never,
            None => Self::IfFewAreFound,
        })
    }
}

/// The tiles of the candidate boards: those that are drawn in search of one that reaches `origins`.
///
/// Moves that only rearrange keep a board's tiles. So if all the origins hold the same tiles, only
/// their rearrangements are candidates. Otherwise every legal board is.
pub(crate) fn candidate_tiles(puzzle: &Puzzle, origins: &[Board]) -> TileSet {
    let first_tiles = TileSet::of(&origins[0], puzzle.stock.kinds());
    let changes_tiles = puzzle.moves.iter().any(|each_move| each_move.action.is_advance());
    let origins_agree = origins.iter().all(|origin| first_tiles.surplus(origin).is_none());
    if origins_agree && !changes_tiles { first_tiles } else { puzzle.stock.clone() }
}

/// The size of the largest layer that is drawn from a list. A larger layer is drawn by rejection:
/// candidate boards are drawn until one lies in it.
pub(crate) fn list_limit(candidate_boards: &BigUint) -> u64 {
    let rarely_hit = u64::try_from(candidate_boards / MAX_DRAWS_PER_HIT).unwrap_or(u64::MAX);
    rarely_hit.max(MIN_LIST_LIMIT)
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use super::*;

    fn table_use(candidate_boards: u64, reachable: Option<u64>) -> TableUse {
        let count_reachable = || Ok::<_, Infallible>(reachable.map(BigUint::from));
        TableUse::decide(&candidate_boards.into(), count_reachable).unwrap()
    }

    #[test]
    fn puzzles_are_walked_past_2_to_the_32_legal_and_2_to_the_24_reachable_boards() {
        assert!(is_always_tabled(&4_294_967_296u64.into()));
        assert!(!is_always_tabled(&4_294_967_297u64.into()));
        assert!(!has_too_many_reachable(&16_777_216u64.into()));
        assert!(has_too_many_reachable(&16_777_217u64.into()));
    }

    /// No test can build a table just under either of these limits.
    #[test]
    fn tables_end_at_2_to_the_37_candidate_and_2_to_the_28_reachable_boards() {
        assert_eq!(table_use(1 << 37, None), TableUse::Always);
        assert_eq!(table_use(1 << 37, Some(1 << 37)), TableUse::Always);
        assert_eq!(table_use((1 << 37) + 1, None), TableUse::IfFewAreFound);
        assert_eq!(table_use((1 << 37) + 1, Some(1 << 28)), TableUse::Always);
        assert_eq!(table_use((1 << 37) + 1, Some((1 << 28) + 1)), TableUse::Never);
    }

    #[test]
    fn the_list_limit_grows_with_the_candidate_boards() {
        assert_eq!(list_limit(&720u64.into()), 131_072);
        assert_eq!(list_limit(&((1u64 << 33) + 65_535).into()), 131_072);
        assert_eq!(list_limit(&((1u64 << 33) + 65_536).into()), 131_073);
        assert_eq!(list_limit(&(1u128 << 100).into()), u64::MAX);
    }
}
