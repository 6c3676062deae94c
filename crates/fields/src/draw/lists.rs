//! Drawing the items of lists, which may have to be distinct or sorted.

use fewest_files::Span;
use foldhash::{HashSet, HashSetExt};

use super::feasibility::Feasibility;
use super::outline::Outline;
use super::pattern::Spot;
use super::style::{GraphShape, Pattern, Pick, Positions, Style};
use super::values::{Drawer, Drawn};
use crate::env::{MAX_SIZE, Reason};
use crate::types::{Dependence, List, Type};
use crate::value::Value;

/// How many draws each item may take on average, where repeats are thrown back.
const TRIES_PER_DISTINCT_ITEM: usize = 32;

pub(super) fn draw(drawer: &mut Drawer<'_, '_>, list: &List, spot: Option<Spot>) -> Drawn {
    let (least, mut most) = drawer.env.sizes(&list.size)?;
    if list.is_distinct && least < most {
        let outline = Outline::new(drawer.env.format);
        let different =
            Feasibility { outline: &outline, env: drawer.env }.values(&list.item).unwrap_or(0);
        most = (different.min(most as u64) as usize).max(least);
    }
    let count = drawer.count((least, most), spot);
    let mut items =
        items(drawer, &list.item, list.index, count, list.is_distinct.then_some(&list.span), spot)?;
    if list.is_sorted {
        items.sort_unstable();
        if list.index.is_some() {
            items = drawer.env.conformed_list(list, items)?;
        }
    }
    Ok(Value::Items(items))
}

/// The product of two sizes, unless no file could hold so many of anything.
pub(super) fn within_limit(rows: usize, columns: usize, span: &Span) -> Drawn<usize> {
    rows.checked_mul(columns)
        .filter(|&cells| cells as i64 <= MAX_SIZE)
        .ok_or_else(|| Reason::HugeSize.at(span))
}

/// Draws `count` items of a list that is at `outer`. If they must be distinct, `distinct_at` is
/// where that is declared.
pub(super) fn items(
    drawer: &mut Drawer<'_, '_>,
    ty: &Type,
    index: Option<usize>,
    count: usize,
    distinct_at: Option<&Span>,
    outer: Option<Spot>,
) -> Drawn<Vec<Value>> {
    let room = drawer.room;
    drawer.room /= outer.map_or(1, |outer| outer.count);
    let items = match (distinct_at, ty.range()) {
        _ if count == 0 => Ok(Vec::new()),
        (Some(span), Some(range)) if range.dependence != Dependence::Index => {
            drawer.env.ends(range).and_then(|ends| {
                let numbers = ascending_numbers(drawer, ends, count);
                Ok(in_style(drawer, numbers.ok_or_else(|| Reason::TooFewValues.at(span))?))
            })
        }
        (Some(span), _) => distinct_items(drawer, ty, index, count, span),
        (None, Some(range)) if range.dependence != Dependence::Index => {
            drawer.env.ends(range).map(|ends| any_numbers(drawer, ends, count))
        }
        (None, _) => any_items(drawer, ty, index, count),
    };
    drawer.room = room;
    items
}

fn any_items(
    drawer: &mut Drawer<'_, '_>,
    ty: &Type,
    index: Option<usize>,
    count: usize,
) -> Drawn<Vec<Value>> {
    let mut items = Vec::with_capacity(count);
    for position in 0..count {
        drawer.env.bind_index(index, position);
        items.push(drawer.value(ty, Some(Spot { index: position, count }))?);
    }
    Ok(items)
}

fn any_numbers(drawer: &mut Drawer<'_, '_>, ends: (i64, i64), count: usize) -> Vec<Value> {
    let (pattern, salt) = (drawer.style.values, drawer.salt);
    let number = |index| pattern.at(Spot { index, count }, ends, salt, drawer.random);
    (0..count).map(number).map(Value::Number).collect()
}

/// Draws `count` different numbers, which must be at least one. It gives `None` if the range has fewer.
pub(super) fn ascending_numbers(
    drawer: &mut Drawer<'_, '_>,
    ends: (i64, i64),
    count: usize,
) -> Option<Vec<i64>> {
    if ends.1.abs_diff(ends.0) < count as u64 - 1 {
        return None;
    }
    let (low, high) = drawer.window(ends, count);
    // Sorted numbers with repeats become distinct when each is raised by its position.
    let last_start = high.saturating_sub_unsigned(count as u64 - 1);
    let mut numbers: Vec<i64> =
        (0..count).map(|_| drawer.random.between(low, last_start)).collect();
    numbers.sort_unstable();
    numbers.iter_mut().zip(0..).for_each(|(number, position)| *number += position);
    Some(numbers)
}

/// Puts ascending numbers in the order that the pattern of values asks for.
fn in_style(drawer: &mut Drawer<'_, '_>, mut numbers: Vec<i64>) -> Vec<Value> {
    match drawer.style.values {
        Pattern::Ascending | Pattern::Equal => {}
        Pattern::Descending => numbers.reverse(),
        Pattern::Periodic => numbers.rotate_left(1),
        _ => numbers = drawer.random.shuffled(numbers),
    }
    numbers.into_iter().map(Value::Number).collect()
}

/// Draws in the style, and draws at random in place of each repeat.
fn distinct_items(
    drawer: &mut Drawer<'_, '_>,
    ty: &Type,
    index: Option<usize>,
    count: usize,
    span: &Span,
) -> Drawn<Vec<Value>> {
    let style = drawer.style;
    let at_random = Style {
        values: Pattern::Uniform,
        positions: Positions::Uniform,
        graph: GraphShape::Random,
        without: None,
        ..style
    };
    let mut taken = HashSet::with_capacity(count);
    let mut items = Vec::with_capacity(count);
    let mut repeats_in_a_row = 0;
    for _ in 0..TRIES_PER_DISTINCT_ITEM * (count + 8) {
        drawer.env.bind_index(index, items.len());
        let item = drawer.value(ty, Some(Spot { index: items.len(), count }));
        drawer.style = style;
        let item = item?;
        if taken.insert(item.clone()) {
            items.push(item);
            repeats_in_a_row = 0;
        } else {
            repeats_in_a_row += 1;
            let inner_sizes = if repeats_in_a_row > 2 { Pick::Uniform } else { style.inner_sizes };
            drawer.style = Style { inner_sizes, ..at_random };
        }
        if items.len() == count {
            return Ok(items);
        }
    }
    drawer.style = style;
    Err(Reason::TooFewValues.at(span))
}
