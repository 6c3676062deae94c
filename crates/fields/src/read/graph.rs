//! Reading graphs and trees.

use super::Reader;
use super::flaw::{Flaw, Read};
use crate::env::MAX_SIZE;
use crate::graph::{Defect, first_defect};
use crate::types::Graph;
use crate::value::{Edges, Value};

impl<'a> Reader<'a> {
    pub(super) fn graph(&mut self, graph: &'a Graph) -> Read<Value> {
        let vertices = self.number_of(|env| env.number(&graph.vertices))?;
        let start = self.cursor.position;
        let before = start.saturating_sub(1)..start;
        if !(i64::from(graph.edges.is_none())..=MAX_SIZE).contains(&vertices) {
            return Err(Flaw::of_value(before, format!("cannot have {vertices} vertices")));
        }
        let most = match &graph.edges {
            Some(size) => self.number_of(|env| env.sizes(size))?.1,
            None => vertices as usize - 1,
        };
        let mut edges = Edges::default();
        // An edge takes at least four bytes.
        edges.ends.reserve(most.min(self.cursor.rest().len() / 4));
        while graph.edges.as_ref().map_or(edges.ends.len() < most, |size| {
            self.has_another_line(size, edges.ends.len(), most)
        }) {
            let number = edges.ends.len() + 1;
            self.edge(graph, vertices, &mut edges)
                .map_err(|flaw| flaw.within(format!("edge {number}")))?;
        }
        if let Some(size) = &graph.edges {
            self.check_size(edges.ends.len(), size, "edge", before.clone())?;
        }
        match first_defect(graph, vertices as usize, &edges.ends) {
            None => Ok(Value::Edges(Box::new(edges))),
            Some(Defect::Apart { vertex }) => {
                let (first, vertex) = (graph.first, graph.first + i64::from(vertex));
                Err(Flaw::of_value(
                    before,
                    format!(
                        "must be connected, but no edges lead from vertex {first} to vertex {vertex}"
                    ),
                ))
            }
            Some(Defect::Cycle { edge }) => {
                let whole = if graph.edges.is_none() { "a tree" } else { "this graph" };
                Err(self.flaw_of_edge(
                    start,
                    edge,
                    format!("is on a cycle, which {whole} cannot have"),
                ))
            }
            Some(Defect::Crowded { edge, vertex }) => {
                let vertex = graph.first + i64::from(vertex);
                let most = graph.structure.max_degree.unwrap_or_default();
                let predicate =
                    format!("is one too many at vertex {vertex}, since `max-degree` is {most}");
                Err(self.flaw_of_edge(start, edge, predicate))
            }
            Some(Defect::Repeat { edge, earlier }) => Err(self.flaw_of_edge(
                start,
                edge,
                format!("repeats edge {}, which needs `repeats = true`", earlier + 1),
            )),
        }
    }

    #[inline]
    fn edge(&mut self, graph: &'a Graph, vertices: i64, edges: &mut Edges) -> Read<()> {
        let line_start = self.cursor.position;
        let from = self.vertex(graph, vertices)?;
        self.cursor.gap();
        let to = self.vertex(graph, vertices)?;
        if from == to && !graph.structure.has_loops {
            let start =
                self.cursor.position - self.cursor.since(line_start).trim_ascii_start().len();
            return Err(Flaw::of_value(
                start..self.cursor.position,
                "is a loop, and there can be none",
            ));
        }
        edges.ends.push([from, to]);
        if let Some(ty) = &graph.weight {
            self.cursor.gap();
            let weight = self.value(ty).map_err(|flaw| flaw.within("the weight".into()))?;
            if self.keeps {
                edges.weights.push(weight);
            }
        }
        self.cursor.end_line()
    }

    /// Reads a vertex, and gives its number from 0.
    #[inline]
    fn vertex(&mut self, graph: &Graph, vertices: i64) -> Read<u32> {
        let (number, span) = self.plain_integer().map_err(|flaw| flaw.within("an end".into()))?;
        let last = graph.first + vertices - 1;
        if !(graph.first..=last).contains(&number) {
            let predicate = format!(
                "has the vertex {number}, but the vertices are from {} to {last}",
                graph.first
            );
            return Err(Flaw::of_value(span, predicate));
        }
        Ok((number - graph.first) as u32)
    }

    /// A flaw at the line of an edge of the graph that began at `start`.
    fn flaw_of_edge(&self, start: usize, edge: usize, predicate: String) -> Flaw {
        let mut span = start..start;
        let mut lines_seen = 0;
        for line in self.cursor.since(start).split_inclusive(|&byte| byte == b'\n') {
            span = span.end..span.end + line.len();
            lines_seen += usize::from(!line.trim_ascii().is_empty());
            if lines_seen > edge {
                break;
            }
        }
        Flaw::of_value(span, predicate).within(format!("edge {}", edge + 1))
    }
}
