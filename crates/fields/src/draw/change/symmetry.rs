//! Edits of a graph that is written as its adjacency matrix or its adjacency lists. A condition mostly
//! makes those symmetric, and no edit of one place alone would keep that.

use std::collections::BTreeSet;

use crate::draw::random::Random;
use crate::value::Value;

/// The edges of an undirected graph, each with its lesser end first.
pub(super) struct AdjacencyLists {
    vertices: usize,
    /// The number of the first vertex.
    first: i64,
    edges: BTreeSet<(usize, usize)>,
}

impl AdjacencyLists {
    /// The graph of these lists, if each edge is in the lists of both its ends.
    pub fn read(lists: &[Value]) -> Option<Self> {
        [0, 1].into_iter().find_map(|first| {
            let mut arcs = BTreeSet::new();
            for (from, list) in lists.iter().enumerate() {
                let Value::Items(neighbours) = list else { return None };
                for neighbour in neighbours {
                    let Value::Number(number) = neighbour else { return None };
                    arcs.insert((from, usize::try_from(number.checked_sub(first)?).ok()?));
                }
            }
            let is_symmetric = arcs.iter().all(|&(from, to)| arcs.contains(&(to, from)));
            arcs.retain(|(from, to)| from < to);
            is_symmetric.then_some(Self { vertices: lists.len(), first, edges: arcs })
        })
    }

    pub fn write(&self) -> Vec<Value> {
        let mut lists = vec![Vec::new(); self.vertices];
        for &(from, to) in &self.edges {
            lists[from].push(Value::Number(self.first + to as i64));
            lists[to].push(Value::Number(self.first + from as i64));
        }
        lists.into_iter().map(Value::Items).collect()
    }

    /// Adds an edge, removes one, or moves one of its ends.
    pub fn edit(&mut self, random: &mut Random) {
        let (mut from, to) = (random.index(self.vertices), random.index(self.vertices));
        let kind = random.index(4);
        let old = self.edges.iter().nth(random.index(self.edges.len().max(1))).copied();
        if let Some(old) = old.filter(|_| kind > 0) {
            self.edges.remove(&old);
            from = random.choose(&[old.0, old.1]);
        }
        if kind != 1 && from != to {
            self.edges.insert((from.min(to), from.max(to)));
        }
    }

    /// Drops the last vertices, or adds leaves.
    pub fn resize(&mut self, vertices: usize, random: &mut Random) {
        self.edges.retain(|&(_, to)| to < vertices);
        self.edges.extend((self.vertices.max(1)..vertices).map(|leaf| (random.index(leaf), leaf)));
        self.vertices = vertices;
    }
}

/// If the square `before` was symmetric, gives each cell that has changed in `after` its twin's value too.
pub(super) fn keep_symmetric(before: &[i64], after: &mut [i64], side: usize) {
    let twin = |cell: usize| cell % side * side + cell / side;
    if (0..before.len()).all(|cell| before[cell] == before[twin(cell)]) {
        for cell in 0..before.len() {
            if after[cell] != before[cell] {
                after[twin(cell)] = after[cell];
            }
        }
    }
}
