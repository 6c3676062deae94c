//! Reading integers and decimals, and holding them to their ranges.

use fewest_files::{Span, excerpt};

use super::flaw::{Flaw, Read};
use super::{Neighbour, Reader};
use crate::types::{Limit, Range};
use crate::write::decimal;

/// Any number of this many digits fits in 64 bits without a sign.
const SAFE_DIGITS: usize = 19;
const SHOWN_CHARACTERS: usize = 30;

/// The digits at the start of some text, with any sign before them.
struct Digits {
    is_negative: bool,
    /// Where they end.
    end: usize,
    /// Their value without the sign. It is meaningless if they are too many.
    magnitude: u64,
    /// Whether there are some, with no needless 0 before them, and few enough.
    is_plain: bool,
}

#[inline]
fn digits_in(text: &[u8]) -> Digits {
    let is_negative = text.first() == Some(&b'-');
    let start = usize::from(is_negative);
    let mut end = start;
    let mut magnitude = 0_u64;
    while let Some(digit @ 0..=9) = text.get(end).map(|byte| byte.wrapping_sub(b'0')) {
        magnitude = magnitude.wrapping_mul(10).wrapping_add(digit.into());
        end += 1;
    }
    let count = end - start;
    let is_plain = count == 1 || ((2..=SAFE_DIGITS).contains(&count) && text[start] != b'0');
    Digits { is_negative, end, magnitude, is_plain }
}

/// The number with this sign, unless it is too large or is `-0`.
#[inline]
fn signed(is_negative: bool, magnitude: u64) -> Option<i64> {
    if is_negative {
        0_i64.checked_sub_unsigned(magnitude).filter(|&number| number != 0)
    } else {
        magnitude.try_into().ok()
    }
}

impl Reader<'_> {
    #[inline]
    pub(super) fn integer(&mut self, range: &Range) -> Read<i64> {
        let (number, span) = self.plain_integer()?;
        self.check_range(number, range, span, 0)?;
        Ok(number)
    }

    /// Reads an integer of 64 bits, and gives it with its place.
    #[inline]
    pub(super) fn plain_integer(&mut self) -> Read<(i64, Span)> {
        self.cursor.begin_value()?;
        let mut text = self.cursor.rest();
        if let Neighbour::Touching { width: Some(width) } = self.neighbour {
            text = &text[..width.min(text.len())];
        }
        let digits = digits_in(text);
        match signed(digits.is_negative, digits.magnitude) {
            Some(number) if digits.is_plain && self.may_end_at(text, digits.end) => {
                let start = self.cursor.position;
                self.cursor.take(digits.end);
                Ok((number, start..start + digits.end))
            }
            _ => Err(self.bad_number("an integer")),
        }
    }

    /// Whether a value could end after `length` bytes of `text`. If not, the text is some other word.
    #[inline]
    pub(super) fn may_end_at(&self, text: &[u8], length: usize) -> bool {
        !text.get(length).is_some_and(u8::is_ascii_graphic) || self.neighbour != Neighbour::Blank
    }

    /// Reads a decimal, in units of the last of its `places`.
    pub(super) fn real(&mut self, range: &Range, places: u32) -> Read<i64> {
        self.cursor.begin_value()?;
        let text = self.cursor.rest();
        let whole = digits_in(text);
        let after_point = text[whole.end..].strip_prefix(b".").unwrap_or_default();
        let fraction =
            &after_point[..after_point.iter().take_while(|byte| byte.is_ascii_digit()).count()];
        let end = whole.end + if fraction.is_empty() { 0 } else { 1 + fraction.len() };
        let span = self.cursor.position..self.cursor.position + end;
        if whole.is_plain && fraction.len() > places as usize {
            return Err(Flaw::of_value(
                span,
                format!("has {} places, but can have at most {places}", fraction.len()),
            ));
        }
        let units =
            whole.magnitude.checked_mul(10_u64.pow(places)).filter(|_| whole.is_plain).and_then(
                |units| {
                    units.checked_add(
                        digits_in(fraction).magnitude * 10_u64.pow(places - fraction.len() as u32),
                    )
                },
            );
        let number = units.and_then(|units| signed(whole.is_negative, units));
        let Some(number) = number.filter(|_| self.may_end_at(text, end)) else {
            return Err(self.bad_number("a decimal"));
        };
        self.cursor.take(end);
        self.check_range(number, range, span, places)?;
        Ok(number)
    }

    /// Explains why the text here is not a number of this `kind`.
    #[cold]
    fn bad_number(&self, kind: &str) -> Flaw {
        let word = self.cursor.word();
        let shown = excerpt(word, SHOWN_CHARACTERS);
        let unsigned = word.strip_prefix(b"-").or(word.strip_prefix(b"+")).unwrap_or(word);
        let span = self.cursor.position..self.cursor.position + word.len();
        if unsigned.is_empty() || !unsigned.iter().all(u8::is_ascii_digit) {
            self.cursor.unexpected(&format!("{kind} as {}", Flaw::SUBJECT))
        } else if unsigned[0] == b'0' || word[0] == b'+' {
            Flaw::of_value(span, format!("is written `{shown}`, with a needless sign or 0"))
        } else {
            Flaw::of_value(span, format!("is {shown}, which is far outside its range"))
        }
    }

    #[inline]
    fn check_range(&mut self, number: i64, range: &Range, span: Span, places: u32) -> Read<()> {
        match self.broken_limit(number, range, places)? {
            None => Ok(()),
            Some(demand) => {
                Err(Flaw::of_value(span, format!("is {}, but{demand}", decimal(number, places))))
            }
        }
    }

    /// The words for the first limit of `range` that `number` breaks, as in ` must be at most 5`.
    #[inline]
    pub(super) fn broken_limit(
        &mut self,
        number: i64,
        range: &Range,
        places: u32,
    ) -> Read<Option<String>> {
        for limit in &range.lows {
            let low = self.number_of(|env| env.number(&limit.formula))?;
            if number < low {
                return Ok(Some(self.demand("least", limit, low, places)));
            }
        }
        for limit in &range.highs {
            let high = self.number_of(|env| env.number(&limit.formula))?;
            if number > high {
                return Ok(Some(self.demand("most", limit, high, places)));
            }
        }
        Ok(None)
    }

    #[cold]
    fn demand(&self, side: &str, limit: &Limit, value: i64, places: u32) -> String {
        let value = decimal(value, places);
        let is_plain = limit.text.parse::<f64>().is_ok();
        let bound =
            if is_plain { limit.text.clone() } else { format!("{}, which is {value}", limit.text) };
        format!("{} must be at {side} {bound}", self.whose(limit.is_of_group))
    }
}
