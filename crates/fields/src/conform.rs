//! Changing a value as little as it takes for it to be of its type again.
//!
//! Repairing and shrinking edit values with no regard for their types, and then call this.

use foldhash::{HashMap, HashSet};

use crate::env::{Env, Reason, Unfit};
use crate::letters::Alphabet;
use crate::types::{Graph, Grid, Letters, List, Matrix, Part, Size, Type};
use crate::value::Value;

type Fitted<T = ()> = Result<T, Unfit>;

impl Env<'_> {
    /// Makes `value` fit the field at `position`, and gives the field's name that value.
    pub fn conform_field(&mut self, position: usize, value: &mut Value) -> Fitted {
        let ty = &self.format.fields[position].ty;
        self.conform(ty, value)?;
        self.bind(position, ty, value);
        Ok(())
    }

    /// Makes `value` fit `ty`. Which vertices a graph's edges join is taken on trust.
    pub fn conform(&mut self, ty: &Type, value: &mut Value) -> Fitted {
        *value = match ty {
            Type::Integer(range) | Type::Real { range, .. } => {
                let (low, high) = self.ends(range)?;
                Value::Number(value.number().clamp(low, high))
            }
            Type::Choice(words) if words.iter().any(|word| word.as_bytes() == value.bytes()) => {
                return Ok(());
            }
            Type::Choice(words) => Value::text(words[0].as_bytes()),
            Type::Word { length, letters } => {
                self.conformed_word(length, letters, value.bytes().to_vec())?
            }
            Type::Grid(grid) => self.conformed_grid(grid, value.items())?,
            Type::Record(parts) => Value::Items(self.conformed_parts(parts, value.take_items())?),
            Type::Either(alternatives) => {
                let mut items = value.take_items().into_iter();
                let chosen = items
                    .next()
                    .map_or(0, |tag| tag.number())
                    .clamp(0, alternatives.len() as i64 - 1);
                let mut parts =
                    self.conformed_parts(&alternatives[chosen as usize].parts, items.collect())?;
                parts.insert(0, Value::Number(chosen));
                Value::Items(parts)
            }
            Type::List(list) => Value::Items(self.conformed_list(list, value.take_items())?),
            Type::Matrix(matrix) => self.conformed_matrix(matrix, value.take_items())?,
            Type::Graph(graph) => return self.conform_graph(graph, value),
            Type::Shuffle { source, like } => {
                let original = self.original(*source);
                original.with_pieces(
                    like,
                    rearranged_like(original.loose_pieces(like), value.loose_pieces(like)),
                )
            }
        };
        Ok(())
    }

    /// The size nearest to `count` that `size` allows.
    fn nearest_size(&mut self, size: &Size, count: usize) -> Fitted<usize> {
        let (least, most) = self.sizes(size)?;
        Ok(count.clamp(least, most))
    }

    fn conformed_word(
        &mut self,
        length: &Size,
        letters: &Letters,
        mut word: Vec<u8>,
    ) -> Fitted<Value> {
        let alphabet = Alphabet::new(letters, self.marks(letters)?);
        let count = self.nearest_size(length, word.len().max(alphabet.marks.len()))?;
        word.resize(count, 0);
        mend(&alphabet, letters, &mut word)?;
        Ok(Value::text(word))
    }

    fn conformed_grid(&mut self, grid: &Grid, rows: &[Value]) -> Fitted<Value> {
        let height = self.nearest_size(&grid.rows, rows.len())?;
        let width =
            self.nearest_size(&grid.columns, rows.iter().map(Value::len).min().unwrap_or(0))?;
        let places = (0..height).flat_map(|row| (0..width).map(move |column| (row, column)));
        let free_places = places.filter(|&place| !grid.is_border(place, (height, width)));
        let cell_at =
            |(row, column): (usize, usize)| rows.get(row).and_then(|text| text.bytes().get(column));
        let mut cells: Vec<u8> =
            free_places.map(|place| cell_at(place).copied().unwrap_or(0)).collect();
        mend(&Alphabet::new(&grid.letters, self.marks(&grid.letters)?), &grid.letters, &mut cells)?;
        Ok(framed(grid, &cells, height, width))
    }

    fn conformed_parts(&mut self, parts: &[Part], mut values: Vec<Value>) -> Fitted<Vec<Value>> {
        values.resize(parts.len(), Value::NOTHING);
        for (part, value) in parts.iter().zip(&mut values) {
            self.conform(&part.ty, value)?;
            if let Some(slot) = part.slot {
                self.bind(slot, &part.ty, value);
            }
        }
        Ok(values)
    }

    pub fn conformed_list(&mut self, list: &List, mut items: Vec<Value>) -> Fitted<Vec<Value>> {
        let count = self.nearest_size(&list.size, items.len())?;
        items.resize(count, Value::NOTHING);
        // Sorting may move an item to where its index does not allow it, so it takes a second round.
        for _ in 0..2 {
            self.conform_items(&list.item, list.index, list.is_distinct, &mut items)
                .map_err(|unfit| unfit.or_at(&list.span))?;
            if !list.is_sorted || items.is_sorted() {
                return Ok(items);
            }
            items.sort_unstable();
        }
        Err(Reason::TooFewValues.at(&list.span))
    }

    fn conformed_matrix(&mut self, matrix: &Matrix, mut rows: Vec<Value>) -> Fitted<Value> {
        let height = self.nearest_size(&matrix.rows, rows.len())?;
        let width =
            self.nearest_size(&matrix.columns, rows.iter().map(Value::len).min().unwrap_or(0))?;
        rows.resize(height, Value::NOTHING);
        let mut cells = Vec::new();
        for row in &mut rows {
            cells.extend(
                row.take_items().into_iter().chain(std::iter::repeat(Value::NOTHING)).take(width),
            );
        }
        self.conform_items(&matrix.item, None, matrix.is_distinct, &mut cells)
            .map_err(|unfit| unfit.or_at(&matrix.span))?;
        Ok(in_rows(cells, height, width))
    }

    /// Conforms each item. A number that must be distinct and is not becomes the least free one.
    fn conform_items(
        &mut self,
        ty: &Type,
        index: Option<usize>,
        is_distinct: bool,
        items: &mut [Value],
    ) -> Fitted {
        for (position, item) in items.iter_mut().enumerate() {
            self.bind_index(index, position);
            self.conform(ty, item)?;
        }
        if !is_distinct {
            return Ok(());
        }
        let mut taken = HashSet::default();
        let repeats: Vec<_> =
            (0..items.len()).filter(|&position| !taken.insert(items[position].clone())).collect();
        let mut free = i64::MIN;
        for position in repeats {
            let too_few = Reason::TooFewValues.at(&(0..0));
            self.bind_index(index, position);
            let (low, high) = self.ends(ty.range().ok_or(too_few.clone())?)?;
            free = (free.max(low)..=high)
                .find(|&number| taken.insert(Value::Number(number)))
                .ok_or(too_few)?;
            items[position] = Value::Number(free);
        }
        Ok(())
    }

    fn conform_graph(&mut self, graph: &Graph, value: &mut Value) -> Fitted {
        let vertices = self.number(&graph.vertices)?;
        let count = match &graph.edges {
            Some(size) => self.nearest_size(size, value.len())?,
            None => (vertices - 1).max(0) as usize,
        };
        value.remove(count..usize::MAX);
        let is_vertex = |&end: &u32| i64::from(end) < vertices;
        let is_whole = match value {
            Value::Edges(edges) => {
                edges.ends.len() == count && edges.ends.as_flattened().iter().all(is_vertex)
            }
            _ => false,
        };
        if !is_whole {
            return Err(Reason::NoSuchGraph.at(&graph.span));
        }
        match &graph.weight {
            Some(ty) => self.conform_items(ty, None, false, value.items_mut()),
            None => Ok(()),
        }
    }
}

impl Unfit {
    /// Gives it a place, if it has none yet.
    fn or_at(self, span: &fewest_files::Span) -> Self {
        if self.span.is_empty() { self.reason.at(span) } else { self }
    }
}

fn mend(alphabet: &Alphabet, letters: &Letters, cells: &mut [u8]) -> Fitted {
    if !alphabet.fits(cells.len()) {
        return Err(Reason::NoRoomForMarks.at(&letters.span));
    }
    alphabet.mend(cells, letters.chars.first().copied().unwrap_or(0));
    Ok(())
}

/// The grid of this size that has `free_cells` inside any border.
pub(crate) fn framed(grid: &Grid, free_cells: &[u8], height: usize, width: usize) -> Value {
    let mut free_cells = free_cells.iter().copied();
    let mut cell_at = |row, column| {
        let is_border = grid.is_border((row, column), (height, width));
        (if is_border { grid.border } else { free_cells.next() }).unwrap_or(0)
    };
    Value::Items(
        (0..height)
            .map(|row| Value::Text((0..width).map(|column| cell_at(row, column)).collect()))
            .collect(),
    )
}

/// The matrix of this size that has `cells`.
pub(crate) fn in_rows(cells: Vec<Value>, height: usize, width: usize) -> Value {
    let mut cells = cells.into_iter();
    Value::Items((0..height).map(|_| Value::Items(cells.by_ref().take(width).collect())).collect())
}

/// `pieces` in an order that agrees with `wanted` in as many places as it can.
fn rearranged_like(pieces: Vec<Value>, wanted: Vec<Value>) -> Vec<Value> {
    let mut unused: HashMap<&Value, usize> = HashMap::default();
    for piece in &pieces {
        *unused.entry(piece).or_default() += 1;
    }
    let mut take = |piece: &Value| {
        unused.get_mut(piece).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
    };
    let mut placed: Vec<_> =
        wanted.into_iter().take(pieces.len()).map(|piece| take(&piece).then_some(piece)).collect();
    placed.resize(pieces.len(), None);
    let mut leftovers = pieces.iter().filter(|piece| take(piece)).cloned();
    placed.into_iter().filter_map(|piece| piece.or_else(|| leftovers.next())).collect()
}
