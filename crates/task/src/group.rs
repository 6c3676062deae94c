//! Groups of tests, and how their tests' results become points.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The name of the group that samples form.
pub const SAMPLE_GROUP: &str = "sample";

/// The share of a test's score that an output earned, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Fraction(f64);

impl Fraction {
    /// Nothing.
    pub const ZERO: Self = Self(0.0);
    /// All of the test's score.
    pub const FULL: Self = Self(1.0);

    /// Gives `None` for anything outside 0 to 1, and for NaN.
    pub fn new(share: f64) -> Option<Self> {
        // Adding zero turns -0.0 into 0.0.
        (0.0..=1.0).contains(&share).then_some(Self(share + 0.0))
    }

    /// The share as a number.
    pub fn get(self) -> f64 {
        self.0
    }
}

impl TryFrom<f64> for Fraction {
    type Error = &'static str;

    fn try_from(share: f64) -> Result<Self, Self::Error> {
        Self::new(share).ok_or("a fraction of a score must be from 0 to 1")
    }
}

// The comments of this enum are also the descriptions in the JSON Schema of `problem.toml`.
// The names of its variants are stored in manifests and sent to workers.
/// How a group's tests earn its score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Scoring {
    /// Each test earns its share.
    #[default]
    Sum,
    /// All or nothing.
    All,
}

/// Tests that are scored together: a subtask.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Group {
    /// A name that no other group of the task has.
    pub name: String,
    /// The points that it is worth.
    pub score: f64,
    /// How its tests earn those points.
    pub scoring: Scoring,
    /// The names of the groups in which every test must be passed, or this one earns nothing.
    pub needs: Vec<String>,
}

impl Group {
    /// A group that needs no other.
    pub fn new(name: impl Into<String>, score: f64, scoring: Scoring) -> Self {
        Self { name: name.into(), score, scoring, needs: Vec::new() }
    }

    /// Makes the group depend on those with these names.
    pub fn with_needs(self, needs: Vec<String>) -> Self {
        Self { needs, ..self }
    }

    /// The points for these fractions, one for each of the group's tests.
    /// The caller sees to [`needs`](Self::needs).
    pub fn earned(&self, fractions: &[Fraction]) -> f64 {
        // Full marks are given as they stand, free of any rounding in the division below.
        if fractions.iter().all(|&fraction| fraction == Fraction::FULL) {
            return self.score;
        }
        match self.scoring {
            Scoring::Sum => {
                let passed: f64 = fractions.iter().map(|fraction| fraction.get()).sum();
                self.score * passed / fractions.len() as f64
            }
            Scoring::All => 0.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn earned(scoring: Scoring, shares: &[f64]) -> f64 {
        let fractions: Vec<_> = shares.iter().map(|&share| Fraction::new(share).unwrap()).collect();
        Group::new("group", 30.0, scoring).earned(&fractions)
    }

    #[test]
    fn a_sum_gives_each_test_an_equal_share() {
        assert_eq!(earned(Scoring::Sum, &[1.0, 1.0, 1.0]), 30.0);
        assert_eq!(earned(Scoring::Sum, &[1.0, 0.0, 1.0]), 20.0);
        assert_eq!(earned(Scoring::Sum, &[1.0, 0.5, 0.0]), 15.0);
    }

    #[test]
    fn all_or_nothing_gives_nothing_for_part_of_a_test() {
        assert_eq!(earned(Scoring::All, &[1.0, 1.0]), 30.0);
        assert_eq!(earned(Scoring::All, &[1.0, 0.99]), 0.0);
    }

    #[test]
    fn a_fraction_is_from_zero_to_one() {
        for share in [-0.1, 1.1, f64::NAN, f64::INFINITY] {
            assert_eq!(Fraction::new(share), None, "{share}");
        }
        assert!(serde_json::from_str::<Fraction>("2").is_err());
        assert_eq!(serde_json::from_str::<Fraction>("0.25").unwrap().get(), 0.25);
    }
}
