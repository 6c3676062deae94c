//! The first place where an output and an answer differ.

use super::tolerance::Tolerance;
use super::words::{offset_in, spelled_differently, words};

/// The first words that differ. They are slices of the compared texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch<'a> {
    /// The output's word, or `None` if the output ends too early.
    pub got: Option<&'a [u8]>,
    /// The answer's word, or `None` if the output goes on past the answer.
    pub expected: Option<&'a [u8]>,
    /// How many words matched before these.
    pub matched: usize,
}

/// Compares word by word, and gives `None` if all of them match.
pub fn first_mismatch<'a>(
    output: &'a [u8],
    answer: &'a [u8],
    tolerance: Tolerance,
) -> Option<Mismatch<'a>> {
    let mut output_words = words(output);
    let mut answer_words = words(answer);
    let mut matched = 0;
    loop {
        match (output_words.next(), answer_words.next()) {
            (None, None) => return None,
            (Some(got), Some(expected)) if tolerance.allows(got, expected) => matched += 1,
            (got, expected) => return Some(Mismatch { got, expected, matched }),
        }
    }
}

impl Mismatch<'_> {
    /// A clause to append to the message if this is a well-known slip, and otherwise nothing.
    /// `answer` must be the very text that was compared.
    pub fn remark(&self, answer: &[u8]) -> &'static str {
        let (Some(got), Some(expected)) = (self.got, self.expected) else {
            return "";
        };
        if runs_together(got, &answer[offset_in(answer, expected)..]) {
            "; the answers run together, with no space or line break between them"
        } else if spelled_differently(got, expected) {
            "; only the spelling differs"
        } else {
            ""
        }
    }
}

/// Whether the word `got` is the first few words of `answer` with nothing between them.
fn runs_together(got: &[u8], answer: &[u8]) -> bool {
    let mut rest = got;
    for word in words(answer) {
        match rest.strip_prefix(word) {
            Some([]) => return true,
            Some(shorter) => rest = shorter,
            None => return false,
        }
    }
    false
}
