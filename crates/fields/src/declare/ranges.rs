//! Reading ranges and sizes.

use fewest_files::Fault;

use super::names::Declarer;
use crate::types::{Dependence, Limit, Range, Size};
use crate::written::{Quoted, Written};

impl Declarer {
    /// Reads `LOW..HIGH`, or one expression that is both. For decimals, `digits` is their places.
    pub fn range(&mut self, text: &Quoted, digits: Option<u32>) -> Result<Range, Fault> {
        let (low, high) = match find_outside_brackets(&text.text, "..") {
            Some(dots) => (text.part(0..dots), text.part(dots + 2..text.text.len())),
            None => {
                check_is_no_other_notation(text)?;
                (text.clone(), text.clone())
            }
        };
        if low.text.is_empty() || high.text.is_empty() || high.text.starts_with(['=', '.', '<']) {
            return Err(text.fault("a range is written `1..n`, and includes both of its ends"));
        }
        let mut range = Range {
            lows: vec![self.limit(&low, digits)?],
            highs: vec![self.limit(&high, digits)?],
            span: text.span.clone(),
            dependence: Dependence::Nothing,
        };
        range.dependence =
            range.slots().map(|slot| self.dependence_on(slot)).fold(range.dependence, Ord::max);
        Ok(range)
    }

    fn dependence_on(&self, slot: usize) -> Dependence {
        if self.names.uses[slot].is_index {
            Dependence::Index
        } else if self.is_local(slot) {
            Dependence::Parts
        } else {
            Dependence::Fields
        }
    }

    /// Reads an expression, or a range where the input does not state the size.
    pub fn size(&mut self, written: &Written) -> Result<Size, Fault> {
        let text = written.expect_text("a size, such as \"n\" or \"1..20\"")?;
        if find_outside_brackets(&text.text, "..").is_some() {
            return self.range(&text, None).map(Size::Open);
        }
        self.formula(&text).map(Size::Exact)
    }

    fn limit(&mut self, text: &Quoted, digits: Option<u32>) -> Result<Limit, Fault> {
        let (formula, mathematics) = match digits {
            Some(digits) if is_decimal(&text.text) => {
                let units = in_units(&text.text, digits).ok_or_else(|| {
                    text.fault(format!("this has more places than `digits = {digits}`, or more than 18 digits in all"))
                })?;
                let formula = self.formula(&Quoted::new(units.to_string(), text.span.clone()))?;
                (formula, Some(text.text.clone()).filter(|plain| !plain.contains(['e', 'E'])))
            }
            Some(digits) => {
                let mathematics = self.formula(text)?.expression.to_mathematics();
                let scaled =
                    Quoted::new(format!("({}) * 10**{digits}", text.text), text.span.clone());
                let too_large =
                    |_| text.fault(format!("with {digits} places, this has more than 18 digits"));
                (self.formula(&scaled).map_err(too_large)?, mathematics)
            }
            None => {
                let formula = self.formula(text)?;
                let mathematics = formula.expression.to_mathematics();
                (formula, mathematics)
            }
        };
        Ok(Limit { formula, text: text.text.clone(), mathematics, is_of_group: self.is_group })
    }
}

/// Refuses `1 <= n <= 100` and `1-100`, which are expressions, but not the range that is meant.
fn check_is_no_other_notation(text: &Quoted) -> Result<(), Fault> {
    let is_number = |side: &str| side.trim().parse::<u64>().is_ok();
    let has_dash = text.text.split_once(['-', '~']).is_some_and(|(left, _)| is_number(left));
    let has_comparison =
        ["<=", ">=", ","].iter().any(|sign| find_outside_brackets(&text.text, sign).is_some());
    if has_dash || (has_comparison && !text.text.contains(" if ")) {
        return Err(text.fault("a range is written `1..100`"));
    }
    Ok(())
}

/// Where `wanted` first stands in `text`, other than inside brackets or quotes that begin there.
pub(super) fn find_outside_brackets(text: &str, wanted: &str) -> Option<usize> {
    let mut depth = 0_usize;
    let mut open_quote = None;
    for (position, character) in text.char_indices() {
        match (open_quote, character) {
            (Some(quote), _) if character == quote => open_quote = None,
            (Some(_), _) => {}
            _ if depth == 0 && text[position..].starts_with(wanted) => return Some(position),
            (None, '\'' | '"') => open_quote = Some(character),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    None
}

/// Whether `text` is a literal such as `-0.5` or `1e-3`.
fn is_decimal(text: &str) -> bool {
    text.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit())
        && text.parse::<f64>().is_ok()
}

/// A decimal literal in units of its last of `digits` places, if it is a whole number of those.
fn in_units(text: &str, digits: u32) -> Option<i64> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let shift =
        exponent.parse::<i64>().ok()?.checked_add(i64::from(digits) - fraction.len() as i64)?;
    let significand: i64 = format!("{whole}{fraction}").parse().ok()?;
    significand.checked_mul(10_i64.checked_pow(shift.try_into().ok()?)?)
}
