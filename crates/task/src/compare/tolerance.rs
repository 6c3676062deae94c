//! How far two words may differ and still be the same answer.

use serde::{Deserialize, Serialize};

use super::words::{number, quoted};

/// The differences that a comparison overlooks. The default overlooks only white space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tolerance {
    /// Numbers may differ by this much.
    pub absolute: Option<f64>,
    /// Numbers may also differ by this share of the right one.
    pub relative: Option<f64>,
    /// Whether letter case is ignored.
    pub ignore_case: bool,
    /// Whether white space must be exactly the same.
    pub exact_spaces: bool,
}

/// A flag that the default comparison cannot follow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FlagError {
    /// There is no such flag.
    #[error("the default comparison has no flag {}", quoted(.0))]
    Unknown(String),
    /// This flag is not followed by a number.
    #[error("the flag {} needs a number", quoted(.0))]
    NeedsNumber(String),
}

impl Tolerance {
    /// Applies the flags of the Kattis format's default output validator.
    pub fn with_kattis_flags(mut self, flags: &[String]) -> Result<Self, FlagError> {
        let mut rest = flags.iter();
        while let Some(flag) = rest.next() {
            match flag.as_str() {
                "case_sensitive" => self.ignore_case = false,
                "space_change_sensitive" => self.exact_spaces = true,
                "float_absolute_tolerance" => self.absolute = Some(value_of(flag, rest.next())?),
                "float_relative_tolerance" => self.relative = Some(value_of(flag, rest.next())?),
                "float_tolerance" => {
                    self.absolute = Some(value_of(flag, rest.next())?);
                    self.relative = self.absolute;
                }
                _ => return Err(FlagError::Unknown(flag.clone())),
            }
        }
        Ok(self)
    }

    /// Whether the word `got` will do for the word `expected`.
    pub(super) fn allows(&self, got: &[u8], expected: &[u8]) -> bool {
        if got == expected || (self.ignore_case && got.eq_ignore_ascii_case(expected)) {
            return true;
        }
        let (Some(got), Some(expected)) = (number(got), number(expected)) else {
            return false;
        };
        // Reading each decimal as a float rounds it, and that must not count as an error.
        let rounding = f64::EPSILON * got.abs().max(expected.abs());
        let error = (got - expected).abs() - rounding;
        self.absolute.is_some_and(|allowed| error <= allowed)
            || self.relative.is_some_and(|share| error <= share * expected.abs())
    }
}

/// The number in the word that follows `flag`.
fn value_of(flag: &str, word: Option<&String>) -> Result<f64, FlagError> {
    word.and_then(|word| number(word.as_bytes()))
        .ok_or_else(|| FlagError::NeedsNumber(flag.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_flags(flags: &str) -> Result<Tolerance, FlagError> {
        let flags: Vec<_> = flags.split(' ').map(str::to_owned).collect();
        Tolerance { ignore_case: true, ..Tolerance::default() }.with_kattis_flags(&flags)
    }

    #[test]
    fn a_tolerance_takes_numbers_only() {
        let tolerance = Tolerance { absolute: Some(1e-2), ..Tolerance::default() };
        for (got, expected) in [("-0.00", "0.00"), ("1.01", "1"), ("1e0", "1.001")] {
            assert!(tolerance.allows(got.as_bytes(), expected.as_bytes()), "{got}");
        }
        for got in ["inf", "nan", "-inf", "1e999", "0x1", "1.02", ""] {
            assert!(!tolerance.allows(got.as_bytes(), b"1"), "{got}");
        }
    }

    #[test]
    fn a_relative_tolerance_is_a_share_of_the_right_answer() {
        let tolerance = Tolerance { relative: Some(0.5), ..Tolerance::default() };
        assert!(tolerance.allows(b"100", b"200"));
        assert!(!tolerance.allows(b"200", b"100"));
    }

    #[test]
    fn flags_are_followed_or_refused() {
        let expected = Tolerance {
            absolute: Some(0.5),
            relative: Some(0.5),
            ignore_case: false,
            exact_spaces: false,
        };
        assert_eq!(with_flags("float_tolerance 0.5 case_sensitive"), Ok(expected));
        assert_eq!(with_flags("fast"), Err(FlagError::Unknown("fast".into())));
        let needs_number = FlagError::NeedsNumber("float_tolerance".into());
        assert_eq!(with_flags("float_tolerance x"), Err(needs_number));
    }
}
