//! The order in which people expect numbered files.
//!
//! It decides the order of tests, which manifests record, so it is written here and must not change.

use std::cmp::Ordering;

/// Compares names with each run of digits taken as a number, so that `2` comes before `10`.
/// Names that differ only in leading zeros are compared as plain text.
pub fn natural_order(left: &str, right: &str) -> Ordering {
    segments(left).cmp(segments(right)).then_with(|| left.cmp(right))
}

/// A run of digits, or a run of other bytes. The derived order puts numbers before text.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Segment<'a> {
    /// Digits without leading zeros. Comparing the length first orders numbers of any size.
    Number {
        length: usize,
        digits: &'a [u8],
    },
    Text(&'a [u8]),
}

/// Splits a name wherever digits meet other bytes.
fn segments(name: &str) -> impl Iterator<Item = Segment<'_>> {
    let runs =
        name.as_bytes().chunk_by(|byte, next| byte.is_ascii_digit() == next.is_ascii_digit());
    runs.map(|run| {
        if !run[0].is_ascii_digit() {
            return Segment::Text(run);
        }
        let leading_zeros = run.iter().take_while(|&&digit| digit == b'0').count();
        let digits = &run[leading_zeros..];
        Segment::Number { length: digits.len(), digits }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value() {
        let mut names = ["a10", "10", "a2", "2", "01", "99999999999999999999999"];
        names.sort_by(|left, right| natural_order(left, right));
        assert_eq!(names, ["01", "2", "10", "99999999999999999999999", "a2", "a10"]);
    }

    #[test]
    fn zeros_case_and_punctuation_have_a_fixed_order() {
        let mut names = ["a-1", "1", "a1", "-1", "01b", "B", "01", "1a"];
        names.sort_by(|left, right| natural_order(left, right));
        assert_eq!(names, ["01", "1", "1a", "01b", "-1", "B", "a1", "a-1"]);
    }
}
