//! The changes that repair tries on a value. They ignore its type, to which it is conformed
//! afterwards.

use crate::draw::random::Random;
use crate::value::Value;

/// What is done to an item.
#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
    /// Adds this to a number.
    Shift(i64),
    Set(i64),
    /// Multiplies a number by the first of these, and divides it by the second.
    Scale(u64, u64),
    /// Puts this character in text.
    Letter(u8),
    /// Takes this many characters or items off the end.
    Trim(usize),
    /// Exchanges its first two parts.
    Swap,
}

impl Action {
    pub const HALVE: Self = Self::Scale(1, 2);
}

/// Which of the things inside an item an action is done to.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reach {
    All,
    /// The one at this position, or the last if there are fewer.
    At(usize),
    Any,
}

impl Reach {
    pub const FIRST: Self = Self::At(0);
    pub const LAST: Self = Self::At(usize::MAX);

    /// The positions that it reaches among `length`.
    pub fn among(self, length: usize, random: &mut Random) -> std::ops::Range<usize> {
        let position = match self {
            _ if length == 0 => return 0..0,
            Self::All => return 0..length,
            Self::At(position) => position.min(length - 1),
            Self::Any => random.index(length),
        };
        position..position + 1
    }
}

/// Does `action` to the item or the character of `whole` at `position`, if it has one.
pub(super) fn edit_at(
    whole: &mut Value,
    position: usize,
    action: Action,
    reach: Reach,
    random: &mut Random,
) {
    match (whole, action) {
        (Value::Text(bytes), Action::Letter(letter)) if position < bytes.len() => {
            bytes[position] = letter
        }
        (Value::Edges(edges), Action::Swap) if position < edges.ends.len() => {
            edges.ends[position].reverse()
        }
        (whole, _) => {
            if let Some(item) = whole.items_mut().get_mut(position) {
                edit(item, action, reach, random);
            }
        }
    }
}

/// Does `action` to `value`, or to what `reach` picks inside it.
pub(super) fn edit(value: &mut Value, action: Action, reach: Reach, random: &mut Random) {
    let is_flat = !matches!(value.items().last(), Some(Value::Text(_) | Value::Items(_)));
    match (&mut *value, action) {
        (Value::Number(number), Action::Shift(change)) => *number = number.saturating_add(change),
        (Value::Number(number), Action::Set(new)) => *number = new,
        (Value::Number(number), Action::Scale(times, over)) => {
            *number = (i128::from(*number) * i128::from(times) / i128::from(over)) as i64;
        }
        (Value::Number(_), _) => {}
        (Value::Items(parts), Action::Swap) if parts.len() >= 2 => parts.swap(0, 1),
        (_, Action::Trim(count)) if is_flat => {
            value.remove(value.len().saturating_sub(count)..usize::MAX)
        }
        _ => {
            for position in reach.among(value.len(), random) {
                edit_at(value, position, action, reach, random);
            }
        }
    }
}

/// Puts the item or the character of `donor` at `from` in the place of that of `whole` at `to`.
/// Of a graph's edge, only the weight is taken.
pub(super) fn transplant(whole: &mut Value, to: usize, donor: &Value, from: usize) {
    if let (Value::Text(bytes), Some(&byte)) = (&mut *whole, donor.bytes().get(from))
        && to < bytes.len()
    {
        bytes[to] = byte;
    }
    if let (Some(item), Some(new)) = (whole.items_mut().get_mut(to), donor.items().get(from)) {
        item.clone_from(new);
    }
}

/// Makes a square matrix or grid symmetric, by copying the cells above its diagonal.
pub(super) fn mirror(square: &mut Value) {
    let rows = square.items_mut();
    for row in 1..rows.len() {
        let (above, below) = rows.split_at_mut(row);
        for (column, donor) in above.iter().enumerate() {
            transplant(&mut below[0], column, donor, row);
        }
    }
}

/// Does `action` to each cell on the diagonal of a matrix or a grid.
pub(super) fn edit_diagonal(square: &mut Value, action: Action, random: &mut Random) {
    for (position, row) in square.items_mut().iter_mut().enumerate() {
        edit_at(row, position, action, Reach::All, random);
    }
}

/// Undoes whatever was done to `whole` at `position`, given the `original`.
pub(super) fn restore(whole: &mut Value, position: usize, original: &Value) {
    transplant(whole, position, original, position);
    if let (Value::Edges(edges), Value::Edges(before)) = (whole, original)
        && position < edges.ends.len().min(before.ends.len())
    {
        edges.ends[position] = before.ends[position];
    }
}
