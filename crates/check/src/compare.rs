//! Comparing an output with the one right answer, word by word.

use crate::Rejection;
use crate::tokens::{number, offset_in, quoted, spelled_differently, words};

/// How far words may differ and still be the same answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Tolerance {
    /// Numbers may differ by this much.
    pub absolute: Option<f64>,
    /// Or by this share of the right one.
    pub relative: Option<f64>,
    /// Letter case does not matter.
    pub ignore_case: bool,
    /// White space must be exactly the same.
    pub exact_spaces: bool,
}

impl Tolerance {
    /// Applies the flags of the Kattis format's default validator.
    pub fn with_flags(mut self, flags: &[String]) -> Result<Self, String> {
        let mut flags = flags.iter();
        while let Some(flag) = flags.next() {
            let mut value = || {
                flags
                    .next()
                    .and_then(|it| number(it.as_bytes()))
                    .map(Some)
                    .ok_or(format!("the flag {} needs a number", quoted(flag)))
            };
            match flag.as_str() {
                "case_sensitive" => self.ignore_case = false,
                "space_change_sensitive" => self.exact_spaces = true,
                "float_absolute_tolerance" => self.absolute = value()?,
                "float_relative_tolerance" => self.relative = value()?,
                "float_tolerance" => [self.absolute, self.relative] = [value()?; 2],
                _ => return Err(format!("the default comparison has no flag {}", quoted(flag))),
            }
        }
        Ok(self)
    }

    fn allows(&self, got: &[u8], expected: &[u8]) -> bool {
        if got == expected || (self.ignore_case && got.eq_ignore_ascii_case(expected)) {
            return true;
        }
        let (Some(got), Some(expected)) = (number(got), number(expected)) else { return false };
        // The slack covers the rounding of the two decimal numbers themselves.
        let error = (got - expected).abs() - f64::EPSILON * got.abs().max(expected.abs());
        self.absolute.is_some_and(|most| error <= most)
            || self.relative.is_some_and(|most| error <= most * expected.abs())
    }
}

/// The first words that differ. One side has none where its text has ended.
pub(crate) struct Mismatch<'a> {
    pub got: Option<&'a [u8]>,
    pub expected: Option<&'a [u8]>,
    /// How many words matched before.
    pub matched: usize,
}

pub(crate) fn first_mismatch<'a>(
    output: &'a [u8],
    answer: &'a [u8],
    tolerance: Tolerance,
) -> Option<Mismatch<'a>> {
    let (mut printed, mut right, mut matched) = (words(output), words(answer), 0);
    loop {
        match (printed.next(), right.next()) {
            (None, None) => return None,
            (Some(got), Some(expected)) if tolerance.allows(got, expected) => matched += 1,
            (got, expected) => return Some(Mismatch { got, expected, matched }),
        }
    }
}

impl Mismatch<'_> {
    /// What kind of slip this is, where that can be told.
    pub fn remark(&self, answer: &[u8]) -> &'static str {
        let (Some(got), Some(expected)) = (self.got, self.expected) else { return "" };
        let mut rest = got;
        for word in words(&answer[offset_in(answer, expected)..]) {
            match rest.strip_prefix(word) {
                Some([]) => {
                    return "; the answers run together, with no space or line break between them";
                }
                Some(shorter) => rest = shorter,
                None => break,
            }
        }
        if spelled_differently(got, expected) { "; only the spelling differs" } else { "" }
    }
}

/// Checks `output` against `answer`. By default, white space may differ in any way.
pub fn compare_tokens(output: &[u8], answer: &[u8], tolerance: Tolerance) -> Result<(), Rejection> {
    let (output, mut answer) =
        (fewest_files::decode_unicode(output), fewest_files::decode_unicode(answer));
    // Sources are built as UTF-8, so that is what they print, even for an answer saved as GBK.
    if str::from_utf8(&answer).is_err() && str::from_utf8(&output).is_ok() {
        answer = fewest_files::decode(&answer).into_owned().into_bytes().into();
    }
    let Some(mismatch) = first_mismatch(&output, &answer, tolerance) else {
        fn spaces(text: &[u8]) -> impl Iterator<Item = &[u8]> {
            let runs = text.chunk_by(|a, b| a.is_ascii_whitespace() == b.is_ascii_whitespace());
            runs.map(|run| if run[0].is_ascii_whitespace() { run } else { &[] })
        }
        if tolerance.exact_spaces && !spaces(&output).eq(spaces(&answer)) {
            return Err(Rejection {
                message: "only the white space differs, which this problem does not allow".into(),
                case: None,
                diff: Vec::new(),
            });
        }
        return Ok(());
    };
    let line =
        |word| 1 + output[..offset_in(&output, word)].iter().filter(|&&it| it == b'\n').count();
    let message = match (mismatch.got, mismatch.expected) {
        (Some(got), Some(expected)) => {
            let (line, remark) = (line(got), mismatch.remark(&answer));
            format!(
                "line {line}: you printed {}, the answer is {}{remark}",
                quoted(got),
                quoted(expected)
            )
        }
        (Some(got), None) => {
            format!("line {}: extra output after the last answer: {}", line(got), quoted(got))
        }
        _ => format!(
            "too few answers: the output ends after {} of {} words",
            mismatch.matched,
            words(&answer).count()
        ),
    };
    Err(Rejection { message, case: None, diff: crate::short_diff(&answer, &output) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tolerance_takes_numbers_only() {
        let tolerance = Tolerance { absolute: Some(1e-2), ..Tolerance::default() };
        let accepts = |got: &str, right: &str| {
            compare_tokens(got.as_bytes(), right.as_bytes(), tolerance).is_ok()
        };
        assert!(accepts("-0.00", "0.00") && accepts("1.01", "1") && accepts("1e0", "1.001"));
        for got in ["inf", "nan", "-inf", "1e999", "0x1", "1.02", ""] {
            assert!(!accepts(got, "1"), "{got}");
        }
    }
}
