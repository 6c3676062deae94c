//! Giving a value the size that the fields before it now ask for, with as much of its shape as can be kept.

use foldhash::HashSet;

use super::edits::Changer;
use super::progression::{can_progress, continue_into};
use crate::draw::random::along;
use crate::graph::key_of;
use crate::types::{Graph, Size, Type};
use crate::value::{Edges, Value};

/// How often the ends of a new edge are drawn, until it is no loop and no repeat.
const TRIES_PER_EDGE: usize = 8;

/// Whether it is a list whose items hold words of a length that other fields give.
pub(super) fn is_table_of_words(ty: &Type) -> bool {
    let is_row = |part: &&Type| matches!(part, Type::Word { length, .. } if !length.is_open() && !length.slots().is_empty());
    matches!(ty, Type::List(list) if parts_of(&list.item).iter().any(is_row))
}

/// The parts of a record. Anything else is its own only part.
fn parts_of(item: &Type) -> Vec<&Type> {
    if let Type::Record(_) = item { item.children() } else { vec![item] }
}

impl Changer<'_, '_> {
    /// Adds a column and a row to a table of words, each of one letter but for where they cross. That is
    /// how a construction by induction grows, such as a counter by one more digit.
    pub(super) fn border(&mut self, ty: &Type, table: &mut Value) {
        let (Type::List(list), Value::Items(rows)) = (ty, table) else { return };
        let Some(last) = rows.last().cloned() else { return };
        let most = self.drawer.env.sizes(&list.size).map_or(0, |(_, most)| most);
        if rows.len() >= most {
            rows.remove(self.random().index(rows.len()));
        }
        rows.push(last);
        let count = rows.len();
        for (position, part) in parts_of(&list.item).into_iter().enumerate() {
            let Type::Word { letters, .. } = part else { continue };
            if letters.chars.is_empty() {
                continue;
            }
            let [in_column, in_row, at_crossing] =
                [(); 3].map(|()| self.random().choose(&letters.chars));
            for (number, row) in (1..).zip(rows.iter_mut()) {
                let word = if let Value::Items(parts) = row { &mut parts[position] } else { row };
                *word = Value::text(match number == count {
                    true => [vec![in_row; word.len()], vec![at_crossing]].concat(),
                    false => [word.bytes(), &[in_column]].concat(),
                });
            }
        }
    }

    /// Items are added or removed at the same relative place in every field, so that those which
    /// belong together stay together.
    pub(super) fn resize(&mut self, ty: &Type, value: &mut Value) {
        match (ty.layout(), value) {
            (Type::Graph(graph), Value::Edges(edges)) => self.resize_graph(graph, edges),
            (Type::Record(parts), Value::Items(items)) => {
                for (part, item) in parts.iter().zip(items) {
                    self.resize(&part.ty, item);
                    if let Some(slot) = part.slot {
                        self.drawer.env.bind(slot, &part.ty, item);
                    }
                }
            }
            (Type::List(list), Value::Items(lists))
                if let Some(mut graph) = self.adjacency_lists(list, lists)
                    && let Ok((least, most)) = self.drawer.env.sizes(&list.size) =>
            {
                graph.resize(lists.len().clamp(least, most), self.random());
                *lists = graph.write();
            }
            (Type::List(list), value) => {
                self.resize_along(&list.size, value, 0);
                for (position, item) in value.items_mut().iter_mut().enumerate() {
                    self.drawer.env.bind_index(list.index, position);
                    self.resize(&list.item, item);
                }
            }
            (ty, value) => {
                let sizes = ty.sizes();
                sizes.iter().take(1).for_each(|size| self.resize_along(size, value, 0));
                for row in value.items_mut() {
                    sizes.iter().skip(1).for_each(|size| self.resize_along(size, row, 1));
                }
            }
        }
    }

    fn resize_along(&mut self, size: &Size, value: &mut Value, axis: u32) {
        let Ok((least, most)) = self.drawer.env.sizes(size) else { return };
        let (count, fraction) =
            (value.len().clamp(least, most), self.drawer.salt.rotate_left(32 * axis));
        match value {
            Value::Text(bytes) if bytes.len() != count => {
                let mut letters = bytes.to_vec();
                stretch(&mut letters, count, fraction);
                *bytes = letters.into();
            }
            Value::Items(items) => {
                let copies = stretch(items, count, fraction);
                // Plain copies break any condition that items differ.
                let may_have_to_differ = axis == 0 && !copies.is_empty() && self.has_conditions();
                if may_have_to_differ && can_progress(&items[0]) && self.random().one_in(2) {
                    continue_into(items, copies, self.random());
                }
            }
            _ => {}
        }
    }

    fn resize_graph(&mut self, graph: &Graph, edges: &mut Edges) {
        let Ok((vertices, (fewest, most))) = self.drawer.env.graph_sizes(graph) else { return };
        let is_kept = |ends: &[u32; 2]| ends.iter().all(|&end| (end as usize) < vertices);
        let mut kept = edges.ends.iter().map(is_kept);
        edges.weights.retain(|_| kept.next() == Some(true));
        edges.ends.retain(is_kept);

        let count = edges.ends.len().clamp(fewest, most);
        if count < edges.ends.len() {
            stretch(&mut edges.ends, count, self.drawer.salt);
        }
        let is_directed = graph.structure.is_directed;
        let mut seen: HashSet<_> =
            edges.ends.iter().map(|&ends| key_of(ends, is_directed)).collect();
        // New vertices are joined first, as a tree or a connected graph needs.
        let mut unjoined = edges.ends.as_flattened().iter().max().map_or(1, |&last| last + 1);
        for _ in 0..(count - edges.ends.len()) * TRIES_PER_EDGE {
            if edges.ends.len() == count || vertices == 0 {
                break;
            }
            let random = self.random();
            let ends = if (unjoined as usize) < vertices {
                unjoined += 1;
                [random.index(unjoined as usize - 1) as u32, unjoined - 1]
            } else {
                [(); 2].map(|()| random.index(vertices) as u32)
            };
            let is_new = seen.insert(key_of(ends, is_directed)) || graph.structure.has_repeats;
            if is_new && (ends[0] != ends[1] || graph.structure.has_loops) {
                edges.ends.push(ends);
            }
        }
        if graph.weight.is_some() {
            stretch(&mut edges.weights, edges.ends.len(), self.drawer.salt);
            edges.weights.resize(edges.ends.len(), Value::NOTHING);
        }
    }
}

/// Removes a run of items, or repeats one, `fraction / 2^64` of the way along. With no items, it adds
/// none. It gives the positions of the copies.
fn stretch<T: Clone>(items: &mut Vec<T>, count: usize, fraction: u64) -> std::ops::Range<usize> {
    let length = items.len();
    if count < length {
        let start = along(fraction, 0, count as i64) as usize;
        items.drain(start..start + length - count);
    } else if count > length && length > 0 {
        let after = along(fraction, 0, length as i64 - 1) as usize + 1;
        let copies = vec![items[after - 1].clone(); count - length];
        items.splice(after..after, copies);
        return after..after + count - length;
    }
    0..0
}
