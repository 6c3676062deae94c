//! Python's functions and methods of strings.

use std::num::IntErrorKind;

use super::sequences::Range;
use super::{EvalError, Evaluated, Evaluator};
use crate::tree::Builtin;
use crate::value::Value;

/// A call whose first argument is `text`.
pub(super) fn call(
    evaluator: &mut Evaluator<'_>,
    builtin: Builtin,
    text: &str,
    rest: &[Value],
) -> Evaluated {
    if builtin == Builtin::Slice {
        let positions = Range::of_slice(text.len(), rest)?;
        evaluator.spend(positions.len())?;
        let byte_at = |position: i64| char::from(text.as_bytes()[position as usize]);
        return Ok(Value::text(&positions.numbers().map(byte_at).collect::<String>()));
    }
    evaluator.spend(most_bytes(builtin, text, rest))?;
    let other = rest.first().map_or("", Value::as_str);
    let position = |found: Option<usize>| Value::Int(found.map_or(-1, |index| index as i64));
    let has = |test: fn(&u8) -> bool| text.as_bytes().iter().any(test);
    let is_all = |test: fn(&u8) -> bool| !text.is_empty() && text.as_bytes().iter().all(test);
    Ok(match builtin {
        Builtin::Items => Value::sequence(text.bytes().map(Value::character)),
        Builtin::Concat => Value::text(&[text, other].concat()),
        Builtin::Repeat if text.is_empty() => Value::text(""),
        Builtin::Repeat => Value::text(&text.repeat(rest[0].as_int().max(0) as usize)),
        Builtin::Ord if text.len() == 1 => Value::Int(text.as_bytes()[0].into()),
        Builtin::IntOfText => Value::Int(integer_in(text)?),
        Builtin::CountText => Value::Int(text.matches(other).count() as i64),
        Builtin::Find => position(text.find(other)),
        Builtin::FindLast => position(text.rfind(other)),
        Builtin::FindOrFail => position(Some(text.find(other).ok_or(EvalError::Missing)?)),
        Builtin::StartsWith => Value::of_bool(text.starts_with(other)),
        Builtin::EndsWith => Value::of_bool(text.ends_with(other)),
        Builtin::IsAlpha => Value::of_bool(is_all(u8::is_ascii_alphabetic)),
        Builtin::IsDigit => Value::of_bool(is_all(u8::is_ascii_digit)),
        Builtin::IsLower => {
            Value::of_bool(has(u8::is_ascii_lowercase) && !has(u8::is_ascii_uppercase))
        }
        Builtin::IsUpper => {
            Value::of_bool(has(u8::is_ascii_uppercase) && !has(u8::is_ascii_lowercase))
        }
        Builtin::Lower => Value::text(&text.to_ascii_lowercase()),
        Builtin::Upper => Value::text(&text.to_ascii_uppercase()),
        Builtin::Strip => Value::text(text.trim_matches(|character| other.contains(character))),
        Builtin::Replace => Value::text(&text.replace(other, rest[1].as_str())),
        Builtin::Split if !other.is_empty() => Value::sequence(text.split(other).map(Value::text)),
        Builtin::SplitAtBlanks => {
            Value::sequence(text.split(is_blank).filter(|word| !word.is_empty()).map(Value::text))
        }
        Builtin::Join => {
            let pieces: Vec<_> = rest[0].as_items().iter().map(Value::as_str).collect();
            Value::text(&pieces.join(text))
        }
        _ => return Err(EvalError::BadValue),
    })
}

/// About how many bytes the call reads and makes, at most.
fn most_bytes(builtin: Builtin, text: &str, rest: &[Value]) -> u64 {
    let length = text.len() as u64;
    let length_of = |value: &Value| value.len() as u64;
    match builtin {
        Builtin::Repeat => length.saturating_mul(rest[0].as_int().max(0) as u64),
        Builtin::Replace | Builtin::Strip => (length + 1) * (1 + length_of(&rest[rest.len() - 1])),
        Builtin::Join => rest[0].as_items().iter().map(|piece| 1 + length + length_of(piece)).sum(),
        Builtin::Items | Builtin::Split | Builtin::SplitAtBlanks => super::STEPS_PER_ITEM * length,
        _ => length + rest.iter().map(length_of).sum::<u64>(),
    }
}

fn is_blank(character: char) -> bool {
    matches!(character, ' ' | '\t'..='\r' | '\x1c'..='\x1f')
}

/// What `int` makes of text, which may have white space, a sign, and underscores between digits.
fn integer_in(text: &str) -> Evaluated<i64> {
    let signed = text.trim_matches(is_blank);
    let digits = signed.strip_prefix(['+', '-']).unwrap_or(signed);
    let is_run = |run: &str| !run.is_empty() && run.bytes().all(|byte| byte.is_ascii_digit());
    if !digits.split('_').all(is_run) {
        return Err(EvalError::BadValue);
    }
    signed.replace('_', "").parse().map_err(|error: std::num::ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => EvalError::Overflow,
        _ => EvalError::BadValue,
    })
}
