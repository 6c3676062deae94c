//! What a climb wants of a case.

use super::picker::Picker;
use super::specimen::Specimen;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// The greatest distance that the group allows.
    Deepest,
    /// A solution that is found only after the most states.
    Busiest,
    /// No solution, after the most states.
    Unsolvable,
    /// This distance.
    Near(u64),
}

/// How good a case is for an aim. A greater one is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score {
    pub tier: Tier,
    pub amount: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tier {
    /// Nothing is known of it.
    Useless,
    /// It has no solution where one is wanted, or the other way round. A larger search is then nearer
    /// to what is wanted.
    OtherKind,
    /// Its distance is not one that the group allows.
    OutOfRange,
    Wanted,
}

impl Aim {
    /// What is being looked for, for the line of progress.
    pub fn quarry(self) -> &'static str {
        match self {
            Self::Deepest => "the greatest answer",
            Self::Busiest => "the longest search",
            Self::Unsolvable => "a long search with no solution",
            Self::Near(_) => "the answers between",
        }
    }

    pub fn score(self, specimen: &Specimen, picker: &Picker<'_>) -> Score {
        let (least, most) = (picker.allowed.least, picker.allowed.most);
        let (tier, amount) = match (self, specimen.distance) {
            (_, None) => (Tier::Useless, 0),
            (Self::Unsolvable, Some(None)) => (Tier::Wanted, specimen.states),
            (Self::Busiest, Some(None)) | (Self::Unsolvable, Some(Some(_))) => {
                (Tier::OtherKind, specimen.states)
            }
            (_, Some(None)) => (Tier::OtherKind, specimen.reach),
            (_, Some(Some(distance))) if !(least..=most).contains(&distance) => {
                (Tier::OutOfRange, u64::MAX - distance.abs_diff(distance.clamp(least, most)))
            }
            (Self::Deepest, Some(Some(distance))) => (Tier::Wanted, distance),
            (Self::Busiest, _) => (Tier::Wanted, specimen.states),
            (Self::Near(wished), Some(Some(distance))) => {
                (Tier::Wanted, u64::MAX - distance.abs_diff(wished))
            }
        };
        Score { tier, amount }
    }

    /// The distance at which a goal had best be put.
    pub fn wished_distance(self) -> u64 {
        if let Self::Near(distance) = self { distance } else { u64::MAX }
    }
}
