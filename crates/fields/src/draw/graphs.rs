//! Drawing the edges of trees and graphs.
//!
//! A graph is built around a tree in which each vertex hangs from an earlier one. Further edges are
//! added so as to keep that shape, and the vertices are then given other numbers.

use foldhash::HashSet;

use super::random::Random;
use super::style::{GraphShape, Style};
use crate::graph::key_of;
use crate::types::Structure;

/// Where at least one in this many possible edges is wanted, all of them are listed to choose from.
const DENSE_SHARE: u64 = 8;
/// How far back the parent of a vertex in a deep tree may be.
const DEEP_REACH: usize = 4;
/// Where loops or repeats are allowed, about one random edge in this many is made one on purpose.
const ODDITY_SHARE: usize = 12;

/// The earlier vertex that `vertex` hangs from, in a tree of `vertices` that count from 0.
/// The first vertex of the second half of a split graph has none.
pub(super) fn parent(
    shape: GraphShape,
    vertex: usize,
    vertices: usize,
    random: &mut Random,
) -> Option<usize> {
    let half = vertices.div_ceil(2);
    Some(match shape {
        GraphShape::Path | GraphShape::Ring => vertex - 1,
        GraphShape::Star => 0,
        GraphShape::Balanced => (vertex - 1) / 2,
        GraphShape::Deep | GraphShape::Layered => vertex - 1 - random.index(vertex.min(DEEP_REACH)),
        GraphShape::Caterpillar | GraphShape::Broom if vertex < half => vertex - 1,
        GraphShape::Caterpillar => random.index(half),
        GraphShape::Broom => half - 1,
        GraphShape::Split if vertex == half => return None,
        GraphShape::Split if vertex > half => half + random.index(vertex - half),
        GraphShape::Split | GraphShape::Random => random.index(vertex),
    })
}

/// The ends of `count` edges on `vertices`, which must be possible for such a graph.
pub(super) fn draw(
    structure: Structure,
    vertices: usize,
    count: usize,
    style: &Style,
    random: &mut Random,
) -> Vec<[u32; 2]> {
    let mut builder = Builder {
        structure,
        vertices,
        count,
        ends: Vec::with_capacity(count),
        seen: HashSet::default(),
        random,
    };
    let shape = style.graph;
    let is_forest = structure.is_acyclic && !structure.is_directed;
    if shape != GraphShape::Random || structure.is_connected || is_forest {
        builder.add_tree(shape, is_forest);
    }
    if builder.ends.len() < count {
        builder.seen =
            builder.ends.iter().map(|&edge| key_of(edge, structure.is_directed)).collect();
        builder.add_shaped(shape);
        builder.add_random(shape);
    }
    let ends = builder.ends;
    if style.is_in_order { ends } else { disguised(ends, structure, vertices, shape, random) }
}

/// Gives the vertices other numbers, and the edges another order.
fn disguised(
    mut ends: Vec<[u32; 2]>,
    structure: Structure,
    vertices: usize,
    shape: GraphShape,
    random: &mut Random,
) -> Vec<[u32; 2]> {
    // Solutions start from the first vertex and often look for the last, so a shape keeps those.
    let is_rooted = structure.is_directed && structure.is_connected;
    let (head, tail) = match shape {
        _ if vertices < 2 => (0, 0),
        GraphShape::Random | GraphShape::Star => (u32::from(is_rooted), 0),
        _ => (1, 1),
    };
    let last = vertices as u32 - tail;
    let mut labels: Vec<u32> = (0..head).collect();
    labels.extend(random.shuffled((head..last).collect()));
    labels.extend(last..vertices as u32);
    // Looking labels up in a loop of its own lets many of those loads wait for memory at once.
    ends.as_flattened_mut().iter_mut().for_each(|end| *end = labels[*end as usize]);
    if !structure.is_directed {
        for batch in ends.chunks_mut(64) {
            let flips = random.word();
            for (position, edge) in batch.iter_mut().enumerate() {
                let first = (flips >> position & 1) as usize;
                *edge = [edge[first], edge[1 - first]];
            }
        }
    }
    random.shuffled(ends)
}

struct Builder<'r> {
    structure: Structure,
    vertices: usize,
    /// How many edges are wanted.
    count: usize,
    ends: Vec<[u32; 2]>,
    /// The keys of the edges, once there are more than the tree's.
    seen: HashSet<u64>,
    random: &'r mut Random,
}

impl Builder<'_> {
    /// How many vertices a layer has, so that edges between neighbouring layers are enough.
    fn layer_width(&self) -> usize {
        let is_enough = |width: usize| width * (self.vertices - width) >= self.count;
        let widest = (self.vertices / 2).max(2);
        (2..widest).find(|&width| is_enough(width)).unwrap_or(widest)
    }

    fn add_tree(&mut self, shape: GraphShape, is_forest: bool) {
        let must_span =
            self.structure.is_connected || (is_forest && self.count + 1 == self.vertices);
        let width = self.layer_width();
        for vertex in 1..self.vertices {
            let parent = match shape {
                GraphShape::Layered => Some(vertex.saturating_sub(width)),
                _ => parent(shape, vertex, self.vertices, self.random),
            };
            if let Some(parent) = parent.or(must_span.then_some(vertex - 1)) {
                self.ends.push([parent as u32, vertex as u32]);
            }
        }
        if let Some(max_degree) = self.structure.max_degree {
            self.relieve_crowded_vertices(max_degree);
        }
        if self.ends.len() > self.count && shape == GraphShape::Random {
            self.random.shuffle(&mut self.ends);
        }
        self.ends.truncate(self.count);
    }

    /// Hangs each vertex whose parent has no room for it from the vertex before it, which has.
    fn relieve_crowded_vertices(&mut self, max_degree: u32) {
        let mut degrees = vec![0; self.vertices];
        for [parent, vertex] in &mut self.ends {
            if degrees[*parent as usize] == max_degree {
                *parent = *vertex - 1;
            }
            degrees[*parent as usize] += 1;
            degrees[*vertex as usize] += 1;
        }
    }

    /// Adds edges that leave a long graph long.
    fn add_shaped(&mut self, shape: GraphShape) {
        let vertices = self.vertices;
        match shape {
            GraphShape::Layered => {
                let width = self.layer_width();
                for shift in 1..width.min(vertices) {
                    for to in width + 1..vertices {
                        let (layer, place) = ((to - 1) / width, (to - 1) % width);
                        self.add(1 + (layer - 1) * width + (place + shift) % width, to);
                    }
                }
            }
            GraphShape::Path | GraphShape::Ring | GraphShape::Deep => {
                if shape == GraphShape::Ring && vertices > 1 {
                    self.add(vertices - 1, 0);
                }
                for length in 2..vertices {
                    if self.ends.len() == self.count {
                        break;
                    }
                    (length..vertices).for_each(|to| self.add(to - length, to));
                }
            }
            _ => {}
        }
    }

    /// Adds whatever edges are still wanted.
    fn add_random(&mut self, shape: GraphShape) {
        let (vertices, structure) = (self.vertices, self.structure);
        let half = vertices.div_ceil(2);
        let joins_halves =
            |from: usize, to: usize| shape == GraphShape::Split && (from < half) != (to < half);
        let (_, different) =
            Structure { has_repeats: false, ..structure }.edge_counts(vertices as i64);
        let is_dense = self.count as u64 * DENSE_SHARE >= different as u64;
        if is_dense && self.ends.len() < self.count {
            let pairs = (0..vertices as u32)
                .flat_map(|from| (0..vertices as u32).map(move |to| [from, to]));
            let mut pairs = self.random.shuffled(pairs.collect());
            pairs.sort_by_key(|&[from, to]| joins_halves(from as usize, to as usize));
            for [from, to] in pairs {
                self.add(from as usize, to as usize);
                self.maybe_repeat(ODDITY_SHARE);
            }
        }
        while self.ends.len() < self.count {
            let from = self.random.index(vertices);
            let to = if structure.has_loops && self.random.one_in(ODDITY_SHARE) {
                from
            } else {
                self.random.index(vertices)
            };
            if !joins_halves(from, to) {
                self.add(from, to);
            }
            // A dense graph that still lacks edges has every different one already.
            self.maybe_repeat(if is_dense { 1 } else { ODDITY_SHARE });
        }
    }

    /// Repeats an edge once in `share` times, if repeats are allowed.
    fn maybe_repeat(&mut self, share: usize) {
        if self.structure.has_repeats
            && (1..self.count).contains(&self.ends.len())
            && self.random.one_in(share)
        {
            let edge = self.random.choose(&self.ends);
            self.ends.push(edge);
        }
    }

    /// Adds an edge if more are wanted, and this one is new and allowed.
    fn add(&mut self, from: usize, to: usize) {
        let goes_any_way = self.structure.is_directed && !self.structure.is_acyclic;
        let edge = if goes_any_way {
            [from as u32, to as u32]
        } else {
            [from.min(to) as u32, from.max(to) as u32]
        };
        if self.ends.len() < self.count
            && (from != to || self.structure.has_loops)
            && self.seen.insert(key_of(edge, self.structure.is_directed))
        {
            self.ends.push(edge);
        }
    }
}
