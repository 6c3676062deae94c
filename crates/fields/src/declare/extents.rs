//! Bounding every number and length of a format, and refusing ranges that are always empty.

use fewest_files::Fault;
use fewest_script::{Extent, Interval};

use crate::env::Reason;
use crate::format::Format;
use crate::types::{Part, Range, Size, Type};

/// What is known of the value in each slot of `format`, whatever the input.
pub(super) fn measure(format: &Format) -> Result<Vec<Extent>, Fault> {
    let mut extents = vec![Extent::ANY; format.names.uses.len()];
    for (position, field) in format.fields.iter().enumerate() {
        extents[position] = extent_of(&field.ty, &mut extents);
        if let Some(unfit) = first_impossibility(&field.ty, &extents, format.group.is_some()) {
            return Err(unfit.explained(&format.lacks_cases()));
        }
    }
    Ok(extents)
}

/// Finds a range or a size in `ty` that nothing can meet. A group may leave a list no items, and
/// then it does not matter what those would be.
fn first_impossibility(ty: &Type, extents: &[Extent], is_group: bool) -> Option<crate::env::Unfit> {
    let is_empty = |interval: Interval| interval.least > interval.greatest;
    if let Some(range) = ty.range().filter(|range| is_empty(interval_of(range, extents))) {
        return Some(Reason::EmptyRange.at(&range.span));
    }
    for size in ty.sizes() {
        let counts = counts_of(size, extents);
        if is_empty(counts) {
            let reason =
                if counts.greatest < 0 { Reason::NegativeSize } else { Reason::EmptyRange };
            return Some(reason.at(&size.span()));
        }
        if is_group && counts.least == 0 {
            return None;
        }
    }
    if is_group && matches!(ty, Type::Either(_) | Type::Graph(_)) {
        return None;
    }
    ty.children().into_iter().find_map(|child| first_impossibility(child, extents, is_group))
}

/// Holds every number of `range`. Its ends are the wrong way round if there is none.
pub(crate) fn interval_of(range: &Range, extents: &[Extent]) -> Interval {
    let lows = range.lows.iter().map(|limit| limit.formula.expression.interval(extents).least);
    let highs = range.highs.iter().map(|limit| limit.formula.expression.interval(extents).greatest);
    Interval::new(lows.fold(i64::MIN, i64::max), highs.fold(i64::MAX, i64::min))
}

/// Holds every number of items that `size` allows.
pub(super) fn counts_of(size: &Size, extents: &[Extent]) -> Interval {
    let counts = match size {
        Size::Exact(formula) => formula.expression.interval(extents),
        Size::Open(range) => interval_of(range, extents),
    };
    Interval::new(counts.least.max(0), counts.greatest)
}

/// What is known of a value of `ty`. The slots of the names inside it get their extents too.
pub(super) fn extent_of(ty: &Type, extents: &mut [Extent]) -> Extent {
    match ty {
        Type::Integer(range) | Type::Real { range, .. } => {
            Extent::of_number(interval_of(range, extents))
        }
        Type::Choice(words) => {
            let lengths = words.iter().map(|word| Interval::point(word.len() as i64));
            Extent::new(Interval::ANY, lengths.reduce(Interval::hull).unwrap_or(Interval::ANY))
        }
        Type::Word { length, .. } => Extent::new(Interval::ANY, counts_of(length, extents)),
        Type::Grid(grid) => Extent::new(Interval::ANY, counts_of(&grid.rows, extents)),
        Type::Record(parts) => {
            Extent::new(numbers_in(parts, extents), Interval::point(parts.len() as i64))
        }
        Type::Either(alternatives) => {
            for alternative in alternatives {
                numbers_in(&alternative.parts, extents);
            }
            Extent::ANY
        }
        Type::List(list) => {
            let counts = counts_of(&list.size, extents);
            if let Some(index) = list.index {
                extents[index] = Extent::of_number(Interval::new(1, counts.greatest.max(1)));
            }
            Extent::new(extent_of(&list.item, extents).numbers, counts)
        }
        Type::Matrix(matrix) => {
            Extent::new(extent_of(&matrix.item, extents).numbers, counts_of(&matrix.rows, extents))
        }
        Type::Graph(graph) => {
            let vertices = graph.vertices.expression.interval(extents).greatest.max(1);
            let mut numbers = Interval::new(graph.first, graph.first.saturating_add(vertices - 1));
            if let Some(weight) = &graph.weight {
                numbers = numbers.hull(extent_of(weight, extents).numbers);
            }
            let edges = graph.edges.as_ref().map(|edges| counts_of(edges, extents));
            Extent::new(numbers, edges.unwrap_or(Interval::new(0, vertices - 1)))
        }
        Type::Shuffle { like, .. } => extent_of(like, extents),
    }
}

fn numbers_in(parts: &[Part], extents: &mut [Extent]) -> Interval {
    let mut numbers = None;
    for part in parts {
        let extent = extent_of(&part.ty, extents);
        if let Some(slot) = part.slot {
            extents[slot] = extent;
        }
        numbers = Some(numbers.map_or(extent.numbers, |earlier| extent.numbers.hull(earlier)));
    }
    numbers.unwrap_or(Interval::ANY)
}
