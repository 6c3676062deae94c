//! Refusing a declaration that allows inputs past the limit of a test file.

use fewest_files::Fault;
use fewest_script::{Extent, Interval};
use fewest_task::format_bytes;

use super::extents::{counts_of, extent_of, interval_of};
use crate::draw::{Outline, largest_scalars};
use crate::env::MAX_SIZE;
use crate::format::Format;
use crate::types::{Part, Size, Type};

/// The most vertices in a graph, each of which takes memory though it may take no text.
const MAX_VERTICES: i64 = 100_000_000;

pub(super) fn check(format: &Format) -> Result<(), Fault> {
    // Bounds that ignore all conditions are enough for most problems.
    if check_with(format, &format.extents, false).is_ok() {
        return Ok(());
    }
    let outline = Outline::new(format);
    for scalars in largest_scalars(&outline) {
        let mut extents = format.extents.clone();
        for (position, field) in format.fields.iter().enumerate() {
            extents[position] = match scalars[position] {
                Some(number) => Extent::of_number(Interval::point(number)),
                None => extent_of(&field.ty, &mut extents),
            };
        }
        check_with(format, &extents, true)?;
    }
    Ok(())
}

/// Checks the largest file whose values lie within `extents`.
fn check_with(format: &Format, extents: &[Extent], are_scalars_known: bool) -> Result<(), Fault> {
    let mut case_bytes: i64 = 0;
    for (position, field) in format.fields.iter().enumerate() {
        for ty in field.ty.descendants() {
            if let Type::Graph(graph) = ty
                && graph.vertices.expression.interval(extents).greatest > MAX_VERTICES
            {
                let message = format!("a graph can have at most {MAX_VERTICES} vertices");
                return Err(Fault::new(graph.vertices.span.clone(), message));
            }
        }
        // A condition on the field itself, or on a list that gives its size, may limit it in ways
        // that only drawing shows.
        let mut deciding = field.ty.sizing_slots();
        deciding.retain(|&slot| format.names.uses[slot].is_compound);
        deciding.push(position);
        let is_limited = format
            .conditions
            .iter()
            .map(|condition| &condition.expression)
            .chain(format.totals.iter().map(|total| &total.formula.expression))
            .any(|expression| expression.slots().iter().any(|slot| deciding.contains(slot)));
        let sizes = Sizes { extents, takes_least: is_limited && are_scalars_known };
        case_bytes = case_bytes.saturating_add(sizes.bytes(&field.ty));
        if case_bytes > MAX_SIZE {
            let message =
                format!("with `{}`, {}", field.name, past_the_limit("a case", case_bytes));
            let help = "lower its size, or limit that with `require`, as in [\"n * m <= 10**6\"]";
            return Err(Fault::new(field.span.clone(), message).help(help));
        }
    }
    let mut cases = format.max_cases() as i64;
    for total in &format.totals {
        let each = total.formula.expression.interval(extents);
        if are_scalars_known && each.least < each.greatest {
            cases = 1;
        }
        cases = cases.min(total.most / each.least.max(1));
    }
    let file_bytes = case_bytes.saturating_mul(cases);
    if file_bytes > MAX_SIZE {
        let message = past_the_limit(&format!("a file of {cases} cases"), file_bytes);
        let help =
            "lower `max-cases`, or add a total to [input], as in `total = { n = \"2 * 10**5\" }`";
        return Err(Fault::new(format.framing.span.clone(), message).help(help));
    }
    Ok(())
}

fn past_the_limit(what: &str, bytes: i64) -> String {
    let (size, limit) = (format_bytes(bytes as u64), format_bytes(MAX_SIZE as u64));
    let size = if bytes == i64::MAX { "far more".to_owned() } else { size };
    format!("{what} may take {size}, and the limit of a test file is {limit}")
}

struct Sizes<'a> {
    extents: &'a [Extent],
    /// Whether a size that may vary counts as its least.
    takes_least: bool,
}

impl Sizes<'_> {
    /// The most bytes that a value of `ty` takes, with the space or line break after it.
    fn bytes(&self, ty: &Type) -> i64 {
        let of_parts = |parts: &[Part]| {
            parts.iter().map(|part| self.bytes(&part.ty)).fold(0, i64::saturating_add)
        };
        match ty.layout() {
            Type::Integer(range) | Type::Real { range, .. } => {
                width(interval_of(range, self.extents))
            }
            Type::Choice(words) => words.iter().map(|word| word.len() as i64 + 1).fold(0, i64::max),
            Type::Word { length, .. } => self.count(length).saturating_add(1),
            Type::Grid(grid) => {
                self.count(&grid.rows).saturating_mul(self.count(&grid.columns).saturating_add(1))
            }
            Type::Record(parts) => of_parts(parts),
            Type::Either(alternatives) => {
                let each = alternatives
                    .iter()
                    .map(|one| of_parts(&one.parts).saturating_add(one.tag.len() as i64 + 1));
                each.fold(0, i64::max)
            }
            Type::List(list) => {
                self.count(&list.size).saturating_mul(self.bytes(&list.item).max(1))
            }
            Type::Matrix(matrix) => {
                let row = self.count(&matrix.columns).saturating_mul(self.bytes(&matrix.item));
                self.count(&matrix.rows).saturating_mul(row.max(1))
            }
            Type::Graph(graph) => {
                let vertices = graph.vertices.expression.interval(self.extents);
                let (_, most_edges) = graph.structure.edge_counts(vertices.greatest.max(0));
                let edges = graph
                    .edges
                    .as_ref()
                    .map_or(vertices.greatest, |edges| self.count(edges).min(most_edges));
                let weight = graph.weight.as_ref().map_or(0, |weight| self.bytes(weight));
                edges.saturating_mul(weight.saturating_add(2 * width(vertices)))
            }
            Type::Shuffle { .. } => 0,
        }
    }

    fn count(&self, size: &Size) -> i64 {
        let counts = counts_of(size, self.extents);
        // A size that looks into a list may have no bound that can be seen here.
        let is_unknown =
            matches!(size, Size::Exact(formula) if formula.memo.is_some() && !counts.is_bounded());
        if is_unknown || self.takes_least { counts.least } else { counts.greatest }
    }
}

/// The bytes of the longest of these numbers, and one more.
fn width(numbers: Interval) -> i64 {
    numbers.least.to_string().len().max(numbers.greatest.to_string().len()) as i64 + 1
}
