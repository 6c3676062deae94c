//! Evaluating calls on sequences.

use super::{Evaluated, Evaluator, ITEMS_PER_PAIR};
use crate::error::EvalError;
use crate::slices::{Positions, window};
use crate::tree::Builtin;
use crate::value::Value;

/// The item of a string or a sequence at `written`, which counts from the end if it is negative.
pub(super) fn index(whole: &Value, written: i64) -> Evaluated {
    let position = if written < 0 { written + whole.len() as i64 } else { written };
    let position = usize::try_from(position).map_err(|_| EvalError::Missing)?;
    let item = match whole {
        Value::Str(text) => text.as_bytes().get(position).copied().map(Value::character),
        _ => whole.as_items().get(position).cloned(),
    };
    item.ok_or(EvalError::Missing)
}

/// A call whose first argument, `whole`, is a sequence.
pub(super) fn call(
    evaluator: &mut Evaluator<'_>,
    builtin: Builtin,
    whole: &Value,
    rest: &[Value],
) -> Evaluated {
    let items = whole.as_items();
    let length = items.len() as u64;
    match builtin {
        Builtin::Slice => {
            let [start, stop, step] = [0, 1, 2].map(|bound| rest[bound].as_int());
            let positions =
                Positions::of_slice(items.len(), start, stop, step).ok_or(EvalError::BadValue)?;
            evaluator.spend_on_items(positions.len())?;
            Ok(Value::sequence(
                positions.numbers().map(|position| items[position as usize].clone()),
            ))
        }
        Builtin::Concat => {
            evaluator.spend_on_items(
                length + rest.iter().map(|piece| piece.len() as u64).sum::<u64>(),
            )?;
            Ok(Value::sequence(items.iter().chain(rest.iter().flat_map(Value::as_items)).cloned()))
        }
        Builtin::Transpose => {
            let columns = items.iter().map(Value::len).min().unwrap_or(0);
            evaluator.spend_on_items(columns as u64 * (length + 1))?;
            let column = |column: usize| {
                Value::sequence(items.iter().map(|row| row.as_items()[column].clone()))
            };
            Ok(Value::sequence((0..columns).map(column)))
        }
        Builtin::Repeat => {
            let total = length.saturating_mul(rest[0].as_int().max(0) as u64);
            evaluator.spend_on_items(total)?;
            Ok(Value::sequence(items.iter().cycle().take(total as usize).cloned()))
        }
        Builtin::Reversed => {
            evaluator.spend_on_items(length)?;
            Ok(Value::sequence(items.iter().rev().cloned()))
        }
        Builtin::Enumerate => {
            evaluator.spend_on_items(ITEMS_PER_PAIR * length)?;
            let start = rest[0].as_int();
            start.checked_add(length.saturating_sub(1) as i64).ok_or(EvalError::Overflow)?;
            let pair = |(offset, item): (usize, &Value)| {
                Value::sequence([Value::Int(start + offset as i64), item.clone()])
            };
            Ok(Value::sequence(items.iter().enumerate().map(pair)))
        }
        Builtin::Zip => {
            let rows = rest.iter().map(Value::len).fold(items.len(), usize::min);
            evaluator.spend_on_items((rows * (rest.len() + 2)) as u64)?;
            let columns = || std::iter::once(whole).chain(rest);
            let row =
                |row: usize| Value::sequence(columns().map(|one| one.as_items()[row].clone()));
            Ok(Value::sequence((0..rows).map(row)))
        }
        Builtin::Sorted | Builtin::SortedByKey => {
            evaluator.spend_on_ordering(whole)?;
            Ok(sorted(items, builtin == Builtin::SortedByKey, rest[0].is_true()))
        }
        _ => {
            evaluator.spend_on_contents(whole)?;
            summary(builtin, items, rest)
        }
    }
}

/// A call that goes through the items once, and makes nothing new.
fn summary(builtin: Builtin, items: &[Value], rest: &[Value]) -> Evaluated {
    let key = |pair: &&Value| pair.as_items()[0].clone();
    let item_of = |pair: &Value| pair.as_items()[1].clone();
    // Of several greatest items Python gives the first, and Rust the last.
    let found = match builtin {
        Builtin::Count => {
            Some(Value::Int(items.iter().filter(|&item| *item == rest[0]).count() as i64))
        }
        Builtin::Position => {
            let mut searched =
                window(items.len(), rest[1].as_int(), rest[2].as_int()).unwrap_or(0..0);
            let position = searched.find(|&position| items[position] == rest[0]);
            return position.map(|position| Value::Int(position as i64)).ok_or(EvalError::Missing);
        }
        Builtin::Sum => {
            let sum: i128 = items.iter().chain(rest).map(|item| i128::from(item.as_int())).sum();
            return sum.try_into().map(Value::Int).map_err(|_| EvalError::Overflow);
        }
        Builtin::Min => items.iter().min().cloned(),
        Builtin::Max => items.iter().max().cloned(),
        Builtin::MinByKey => items.iter().min_by_key(key).map(item_of),
        _ => items.iter().rev().max_by_key(key).map(item_of),
    };
    found.or(rest.first().cloned()).ok_or(EvalError::Missing)
}

/// Equal items keep their order, also in a reversed sort. `has_keys` says that each is a pair of
/// its key and itself.
fn sorted(items: &[Value], has_keys: bool, is_reversed: bool) -> Value {
    let mut items = items.to_vec();
    items.sort_by(|left, right| {
        let order =
            if has_keys { left.as_items()[0].cmp(&right.as_items()[0]) } else { left.cmp(right) };
        if is_reversed { order.reverse() } else { order }
    });
    if has_keys {
        return Value::sequence(items.iter().map(|pair| pair.as_items()[1].clone()));
    }
    Value::sequence(items)
}
