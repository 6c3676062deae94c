//! The number that a pattern puts at one place of a list.

use super::random::{Random, along, mix, near_zero};
use super::style::Pattern;

/// A place in a list, a word or a matrix.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub index: usize,
    pub count: usize,
}

impl Pattern {
    /// The number from `low` to `high` at `spot`. Whatever must be the same throughout a case, such
    /// as the value that all are equal to, follows from `salt`.
    #[inline]
    pub(super) fn at(
        self,
        spot: Spot,
        (low, high): (i64, i64),
        salt: u64,
        random: &mut Random,
    ) -> i64 {
        let Spot { index, count } = spot;
        let fixed = |key: usize| along(mix(salt, key as u64), low, high);
        match self {
            Self::Least => low,
            Self::Greatest => high,
            Self::Ends => random.choose(&[low, high]),
            Self::Small(reach) => {
                let (low, high) = near_zero(low, high, reach);
                random.between(low, high)
            }
            Self::Negative if low < 0 => random.between(low, high.min(-1)),
            Self::Uniform | Self::Negative => random.between(low, high),
            Self::Large => {
                random.between(high.saturating_sub_unsigned(high.abs_diff(low) / 100), high)
            }
            Self::Spread => random.spread(low, high),
            Self::Equal => fixed(0),
            Self::Few => fixed(random.index(3)),
            Self::Ascending => in_share(index, count, low, high, random),
            Self::Descending => in_share(count - 1 - index, count, low, high, random),
            Self::Alternating => [low, high][index % 2],
            Self::Periodic => fixed(index % (2 + (salt % 6) as usize)),
            Self::Palindrome => fixed(index.min(count - 1 - index)),
            Self::AllButLast => low + i64::from(index + 1 == count && low < high),
            Self::ThueMorse => low + i64::from(index.count_ones() % 2 == 1 && low < high),
            // Each further value is half as common as the one before.
            Self::Skewed => fixed(random.word().trailing_zeros().min(9) as usize),
        }
    }
}

/// A number in share `index` of `count` equal shares of a range. Shares overlap only where the
/// range has too few numbers.
fn in_share(index: usize, count: usize, low: i64, high: i64, random: &mut Random) -> i64 {
    let numbers = u128::from(high.abs_diff(low)) + 1;
    let start_of =
        |share: usize| i128::from(low) + (numbers * share as u128 / count as u128) as i128;
    let start = start_of(index);
    let next = start_of(index + 1);
    random.between(start as i64, (next - 1).max(start) as i64)
}
