//! The single values of a case, each seen as a number that is simplest at zero.

use crate::format::Format;
use crate::types::{Letters, Type};
use crate::value::{Case, Value};

/// How large an input is: its cases, its single values, and how far those are from the simplest.
pub(super) type Size = (usize, usize, u128);

/// A number as it is, or a character or a choice as its position among those that are allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Leaf {
    pub is_number: bool,
    pub rank: i64,
}

pub(super) fn size_of(format: &Format, cases: &[Case]) -> Size {
    let mut size = (cases.len(), 0, 0);
    for case in cases {
        let leaves = leaves_of(format, case);
        // Of two numbers that are equally far from zero, the positive one is simpler.
        let distance =
            |leaf: &Leaf| 2 * u128::from(leaf.rank.unsigned_abs()) + u128::from(leaf.rank < 0);
        size.1 += leaves.len() + case.iter().map(containers_in).sum::<usize>();
        size.2 += leaves.iter().map(distance).sum::<u128>();
    }
    size
}

/// How many edges, lists and words a value holds. They count even where they hold no leaf.
fn containers_in(value: &Value) -> usize {
    match value {
        Value::Number(_) => 0,
        Value::Edges(edges) => edges.ends.len(),
        _ => 1 + value.items().iter().map(containers_in).sum::<usize>(),
    }
}

pub(super) fn leaves_of(format: &Format, case: &Case) -> Vec<Leaf> {
    let mut leaves = Vec::new();
    change_leaves(format, &mut case.clone(), |_, leaf| {
        leaves.push(leaf);
        leaf.rank
    });
    leaves
}

/// Gives each leaf the rank that `change` returns for its position and itself.
pub(super) fn change_leaves(
    format: &Format,
    case: &mut Case,
    mut change: impl FnMut(usize, Leaf) -> i64,
) {
    let mut position = 0;
    let mut numbered = |leaf: Leaf| {
        position += 1;
        change(position - 1, leaf)
    };
    for (field, value) in format.fields.iter().zip(case) {
        walk(&field.ty, value, &mut numbered);
    }
}

fn walk(ty: &Type, value: &mut Value, change: &mut dyn FnMut(Leaf) -> i64) {
    match (ty.layout(), value) {
        (_, Value::Number(number)) => *number = change(Leaf { is_number: true, rank: *number }),
        (Type::Choice(words), value) => {
            let rank = words.iter().position(|word| word.as_bytes() == value.bytes()).unwrap_or(0);
            if let Some(word) =
                words.get(change(Leaf { is_number: false, rank: rank as i64 }) as usize)
            {
                *value = Value::text(word.as_bytes());
            }
        }
        (ty, Value::Text(bytes)) => {
            if let Some(letters) = ty.letters() {
                walk_text(letters, bytes, change);
            }
        }
        (Type::Record(parts), value) => {
            parts
                .iter()
                .zip(value.items_mut())
                .for_each(|(part, item)| walk(&part.ty, item, change));
        }
        (Type::Either(alternatives), value) => {
            let parts = &alternatives[value.items()[0].number() as usize].parts;
            parts
                .iter()
                .zip(&mut value.items_mut()[1..])
                .for_each(|(part, item)| walk(&part.ty, item, change));
        }
        (Type::Matrix(matrix), value) => {
            value
                .items_mut()
                .iter_mut()
                .flat_map(Value::items_mut)
                .for_each(|cell| walk(&matrix.item, cell, change));
        }
        // A list's items, a graph's weights, or a grid's rows, which have no type of their own.
        (ty, value) => {
            let inner = ty.children().first().copied().unwrap_or(ty);
            value.items_mut().iter_mut().for_each(|item| walk(inner, item, change));
        }
    }
}

/// A mark or a border ranks after every free character.
fn walk_text(letters: &Letters, bytes: &mut [u8], change: &mut dyn FnMut(Leaf) -> i64) {
    for byte in bytes {
        let rank =
            letters.chars.iter().position(|free| free == byte).unwrap_or(letters.chars.len());
        if let Some(&new) =
            letters.chars.get(change(Leaf { is_number: false, rank: rank as i64 }) as usize)
        {
            *byte = new;
        }
    }
}
