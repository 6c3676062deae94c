//! Removing items, together with the size that counts them and all else that has that size.

use std::ops::Range;

use super::{Shrinker, Step};
use crate::graph::Components;
use crate::types::{Graph, Part, Size, Type};
use crate::value::{Case, Edges, Value};

impl Shrinker<'_> {
    pub(super) fn remove_items(&mut self, case: usize) -> Step<()> {
        let format = self.format;
        // The last size often counts queries, all but one of which can go at once.
        for (field, declared) in format.fields.iter().enumerate().rev() {
            if format.names.uses[field].is_size && matches!(declared.ty, Type::Integer(_)) {
                self.remove_along(case, field)?;
            }
        }
        // Removing an item may take away later places, so they are listed again each time.
        let mut next = 0;
        while let Some(place) = self.open_places(case).into_iter().nth(next) {
            next += 1;
            let length = |shrinker: &Self| place.length_in(&shrinker.cases[case]);
            self.in_chunks(length, |shrinker, chunk| {
                shrinker.offer_edited(case, |values| {
                    place.remove_in(values, chunk);
                    restate_sizes(&format.fields[place.path[0]].ty, &mut values[place.path[0]]);
                })
            })?;
        }
        Ok(())
    }

    /// Removes runs of what the field `size` counts.
    fn remove_along(&mut self, case: usize, size: usize) -> Step<()> {
        let format = self.format;
        let length = |shrinker: &Self| {
            shrinker.cases[case][size].number().clamp(0, crate::env::MAX_SIZE) as usize
        };
        self.in_chunks(length, |shrinker, chunk| {
            let count = length(shrinker);
            for is_thorough in [true, false] {
                let cut = Cut { size, count, chunk: chunk.clone(), is_thorough };
                let is_smaller = shrinker.offer_edited(case, |values| {
                    values[size] = Value::Number((count - cut.chunk.len()) as i64);
                    for (position, field) in format.fields.iter().enumerate().skip(size + 1) {
                        cut.apply(&field.ty, &mut values[position]);
                        // Edges go with their vertices, so their number follows.
                        if let Type::Graph(Graph { edges: Some(edges), .. }) = &field.ty
                            && let Some(edge_count) =
                                edges.as_variable().filter(|&slot| slot != size)
                        {
                            values[edge_count] = Value::Number(values[position].len() as i64);
                        }
                    }
                })?;
                if is_smaller {
                    return Ok(true);
                }
            }
            Ok(false)
        })
    }

    /// Everything in a case whose size no field gives, the outer ones first.
    fn open_places(&self, case: usize) -> Vec<Place> {
        let mut places = Vec::new();
        let fields = self.format.fields.len();
        for (position, field) in self.format.fields.iter().enumerate() {
            let is_open =
                |size: &Size| size.is_open() || size.slots().iter().any(|&slot| slot >= fields);
            if field.ty.descendants().iter().any(|ty| ty.sizes().into_iter().any(is_open)) {
                gather_places(
                    &field.ty,
                    &self.cases[case][position],
                    vec![position],
                    &is_open,
                    &mut places,
                );
            }
        }
        places
    }
}

/// The removal of a `chunk` of the `count` things that the field `size` counts.
struct Cut {
    size: usize,
    count: usize,
    chunk: Range<usize>,
    /// Whether numbers that the size bounds are taken for positions, and move down, and whether a
    /// vertex's edges go to a neighbour. Otherwise they stay as they are, or go with it.
    is_thorough: bool,
}

impl Cut {
    fn apply(&self, ty: &Type, value: &mut Value) {
        let ty = ty.layout();
        match ty {
            Type::Integer(range) if self.is_thorough => {
                let is_position = range.dependence > crate::types::Dependence::Fields
                    || range.slots().any(|slot| slot == self.size);
                let (start, end) = (self.chunk.start as i64, self.chunk.end as i64);
                if is_position && value.number() > start {
                    *value = Value::Number(start.max(value.number() - (end - start)));
                }
            }
            Type::Record(parts) => self.apply_to_parts(parts, value.items_mut()),
            Type::Either(alternatives) => {
                let parts = &alternatives[value.items()[0].number() as usize].parts;
                self.apply_to_parts(parts, &mut value.items_mut()[1..]);
            }
            Type::Graph(graph) if graph.vertices.expression.slots().contains(&self.size) => {
                if let Value::Edges(edges) = value {
                    **edges = self.without_vertices(graph, edges);
                }
            }
            _ => {
                let sizes = ty.sizes();
                if let Some(size) = sizes.first() {
                    self.remove_from(size, value);
                }
                for item in value.items_mut() {
                    match (sizes.get(1), ty.children().first()) {
                        (Some(columns), _) => self.remove_from(columns, item),
                        (None, Some(inner)) => self.apply(inner, item),
                        (None, None) => {}
                    }
                }
            }
        }
    }

    fn apply_to_parts(&self, parts: &[Part], values: &mut [Value]) {
        parts.iter().zip(values).for_each(|(part, value)| self.apply(&part.ty, value));
    }

    /// Removes the chunk from `value`, if its `size` uses the field.
    fn remove_from(&self, size: &Size, value: &mut Value) {
        let length = value.len();
        if size.is_open() || !size.slots().contains(&self.size) {
            return;
        }
        let Range { start, end } = self.chunk;
        if length > 0 && length.is_multiple_of(self.count) {
            let each = length / self.count;
            value.remove(start * each..end * each);
        } else {
            // A list of `n - 1` items, such as one of parents, usually leaves out the first.
            let missing = self.count.saturating_sub(length);
            let start = start.saturating_sub(missing);
            value.remove(start..start + self.chunk.len());
        }
    }

    fn without_vertices(&self, graph: &Graph, edges: &Edges) -> Edges {
        let vertices = edges
            .ends
            .as_flattened()
            .iter()
            .max()
            .map_or(0, |&last| last as usize + 1)
            .max(self.count);
        let is_removed = |vertex: u32| self.chunk.contains(&(vertex as usize));
        // Each removed vertex is merged into a piece that has at most one vertex that stays.
        let mut pieces = Components::new(vertices);
        let mut survivors: Vec<Option<u32>> =
            (0..vertices as u32).map(|vertex| (!is_removed(vertex)).then_some(vertex)).collect();
        for &[from, to] in edges.ends.iter().filter(|_| self.is_thorough) {
            let (left, right) =
                (survivors[pieces.find(from) as usize], survivors[pieces.find(to) as usize]);
            if left.is_none() || right.is_none() {
                pieces.join(from, to);
                survivors[pieces.find(from) as usize] = left.or(right);
            }
        }
        let mut renumbered = |vertex: u32| {
            let survivor = survivors[pieces.find(vertex) as usize]?;
            Some(if survivor as usize >= self.chunk.end {
                survivor - self.chunk.len() as u32
            } else {
                survivor
            })
        };
        let structure = graph.structure;
        let mut kept = Edges::default();
        let mut seen = foldhash::HashSet::default();
        for (position, &[old_from, old_to]) in edges.ends.iter().enumerate() {
            let Some((from, to)) = renumbered(old_from).zip(renumbered(old_to)) else { continue };
            let is_new = seen.insert(crate::graph::key_of([from, to], structure.is_directed));
            if (from != to || old_from == old_to) && (is_new || structure.has_repeats) {
                kept.ends.push([from, to]);
                kept.weights.extend(edges.weights.get(position).cloned());
            }
        }
        kept
    }
}

/// Something in a case that items can be removed from.
struct Place {
    /// The field, and then the position inside each value on the way.
    path: Vec<usize>,
    /// Whether it is the columns of a grid or a matrix, and not its rows.
    is_columns: bool,
}

impl Place {
    fn length_in(&self, case: &Case) -> usize {
        let found = self.path[1..]
            .iter()
            .try_fold(&case[self.path[0]], |value, &position| value.items().get(position));
        let counted =
            if self.is_columns { found.and_then(|rows| rows.items().first()) } else { found };
        counted.map_or(0, Value::len)
    }

    fn remove_in(&self, case: &mut Case, chunk: Range<usize>) {
        let found = self.path[1..].iter().try_fold(&mut case[self.path[0]], |value, &position| {
            value.items_mut().get_mut(position)
        });
        match found {
            Some(rows) if self.is_columns => {
                rows.items_mut().iter_mut().for_each(|row| row.remove(chunk.clone()))
            }
            Some(value) => value.remove(chunk),
            None => {}
        }
    }
}

fn gather_places(
    ty: &Type,
    value: &Value,
    path: Vec<usize>,
    is_open: &dyn Fn(&Size) -> bool,
    places: &mut Vec<Place>,
) {
    for (dimension, size) in ty.sizes().into_iter().enumerate() {
        if is_open(size) {
            places.push(Place { path: path.clone(), is_columns: dimension == 1 });
        }
    }
    for (position, inner) in inner_types(ty, value) {
        if inner.range().is_none() {
            gather_places(
                inner,
                &value.items()[position],
                [&path[..], &[position]].concat(),
                is_open,
                places,
            );
        }
    }
}

/// The items of a list or the parts of a record, each as its position in `value` and its type.
fn inner_types<'t>(ty: &'t Type, value: &Value) -> Vec<(usize, &'t Type)> {
    match ty {
        Type::List(list) => (0..value.len()).map(|position| (position, &*list.item)).collect(),
        _ => parts_of(ty, value).map(|(position, part)| (position, &part.ty)).collect(),
    }
}

/// The parts of a record or of the chosen alternative, each with its position in `value`.
fn parts_of<'t>(ty: &'t Type, value: &Value) -> impl Iterator<Item = (usize, &'t Part)> + use<'t> {
    let (first, parts) = match ty {
        Type::Record(parts) => (0, &parts[..]),
        Type::Either(alternatives) => {
            (1, &alternatives[value.items()[0].number() as usize].parts[..])
        }
        _ => (0, &[][..]),
    };
    (first..).zip(parts)
}

/// Makes each part that states the size of a later one say what that size now is.
fn restate_sizes(ty: &Type, value: &mut Value) {
    let parts: Vec<_> = parts_of(ty, value).collect();
    for &(position, part) in &parts {
        let stated_by = part.ty.sizes().first().and_then(|size| size.as_variable());
        if let Some((stating, _)) =
            parts.iter().find(|(_, other)| other.slot.is_some() && other.slot == stated_by)
        {
            value.items_mut()[*stating] = Value::Number(value.items()[position].len() as i64);
        }
    }
    for (position, inner) in inner_types(ty, value) {
        restate_sizes(inner, &mut value.items_mut()[position]);
    }
}
