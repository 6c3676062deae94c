//! Whether a field can have a value, as far as the scalars alone show. Nothing is drawn.

use super::outline::Outline;
use crate::env::{Env, Reason, Unfit};
use crate::letters::Alphabet;
use crate::types::{Graph, Letters, Range, Size, Type};

pub(super) struct Feasibility<'a, 'b> {
    pub outline: &'b Outline<'a>,
    pub env: &'b mut Env<'a>,
}

impl Feasibility<'_, '_> {
    /// Gives at least as many as the different values that `ty` has, or the reason that it has none.
    pub fn values(&mut self, ty: &Type) -> Result<u64, Unfit> {
        match ty {
            Type::Integer(range) | Type::Real { range, .. } if self.knows_range(range) => {
                self.env.ends(range).map(|(low, high)| high.abs_diff(low).saturating_add(1))
            }
            Type::Choice(words) => Ok(words.len() as u64),
            Type::Word { length, letters } => {
                let Some((least, most)) = self.sizes(length)? else { return Ok(u64::MAX) };
                self.check_marks(letters, least, most)?;
                let letters =
                    if letters.marks.is_empty() { letters.chars.len() as u64 } else { 128 };
                let words_of = |length: usize| letters.saturating_pow(length.min(64) as u32);
                Ok((least..=most.min(least + 64))
                    .map(words_of)
                    .fold((most - least).saturating_sub(64) as u64, u64::saturating_add))
            }
            Type::Grid(grid) => {
                if let (Some(rows), Some(columns)) =
                    (self.sizes(&grid.rows)?, self.sizes(&grid.columns)?)
                {
                    self.check_marks(
                        &grid.letters,
                        grid.free_cells(rows.0, columns.0),
                        grid.free_cells(rows.1, columns.1),
                    )?;
                }
                Ok(u64::MAX)
            }
            Type::Record(parts) => parts.iter().try_fold(1_u64, |product, part| {
                Ok(product.saturating_mul(self.values(&part.ty)?))
            }),
            Type::List(list) => {
                let count = self.sizes(&list.size)?.map_or(0, |(least, _)| least);
                self.items(&list.item, count, list.is_distinct.then_some(&list.span))
            }
            Type::Matrix(matrix) => {
                let sizes = self.sizes(&matrix.rows)?.zip(self.sizes(&matrix.columns)?);
                let count = sizes.map_or(0, |(rows, columns)| rows.0.saturating_mul(columns.0));
                self.items(&matrix.item, count, matrix.is_distinct.then_some(&matrix.span))
            }
            Type::Graph(graph) => self.graph(graph).map(|()| u64::MAX),
            _ => Ok(u64::MAX),
        }
    }

    /// Checks `count` items. If they must be distinct, `distinct_at` is where that is declared.
    fn items(
        &mut self,
        item: &Type,
        count: usize,
        distinct_at: Option<&fewest_files::Span>,
    ) -> Result<u64, Unfit> {
        let different = if count > 0 { self.values(item)? } else { 0 };
        match distinct_at {
            Some(span) if different < count as u64 => Err(Reason::TooFewValues.at(span)),
            _ => Ok(u64::MAX),
        }
    }

    fn graph(&mut self, graph: &Graph) -> Result<(), Unfit> {
        if !self.knows(graph.vertices.expression.slots().iter().copied()) {
            return Ok(());
        }
        if graph.edges.as_ref().is_some_and(|edges| !self.knows(edges.slots())) {
            return Ok(());
        }
        let (_, (least, _)) = self.env.graph_sizes(graph)?;
        graph.weight.as_ref().map_or(Ok(0), |weight| self.items(weight, least, None)).map(drop)
    }

    /// Checks that some number of cells from `least` to `most` can hold the marks.
    fn check_marks(&mut self, letters: &Letters, least: usize, most: usize) -> Result<(), Unfit> {
        if letters.marks.is_empty() || !self.knows(letters.slots()) {
            return Ok(());
        }
        let alphabet = Alphabet::new(letters, self.env.marks(letters)?);
        if alphabet.fits(alphabet.marks.len().clamp(least, most)) {
            return Ok(());
        }
        Err(Reason::NoRoomForMarks.at(&letters.span))
    }

    fn sizes(&mut self, size: &Size) -> Result<Option<(usize, usize)>, Unfit> {
        let is_known = match size {
            Size::Exact(formula) => self.knows(formula.expression.slots().iter().copied()),
            Size::Open(range) => self.knows_range(range),
        };
        is_known.then(|| self.env.sizes(size)).transpose()
    }

    fn knows_range(&self, range: &Range) -> bool {
        self.knows(range.slots())
    }

    fn knows(&self, slots: impl IntoIterator<Item = usize>) -> bool {
        slots.into_iter().all(|slot| self.outline.is_scalar(slot))
    }
}

impl Env<'_> {
    /// A graph's number of vertices, and the fewest and the most edges that it can then have.
    pub(super) fn graph_sizes(&mut self, graph: &Graph) -> Result<(usize, (usize, usize)), Unfit> {
        let vertices = self.number(&graph.vertices)?;
        if !(i64::from(graph.edges.is_none())..=crate::env::MAX_SIZE).contains(&vertices) {
            return Err(Reason::NoSuchGraph.at(&graph.span));
        }
        let (fewest, most) = graph.structure.edge_counts(vertices);
        let (stated_fewest, stated_most) = match &graph.edges {
            Some(edges) => self.sizes(edges)?,
            None => (0, vertices as usize - 1),
        };
        let edges = (stated_fewest.max(fewest as usize), stated_most.min(most as usize));
        if edges.0 > edges.1 {
            return Err(Reason::NoSuchGraph.at(&graph.span));
        }
        Ok((vertices as usize, edges))
    }
}
