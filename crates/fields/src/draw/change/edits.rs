//! Random edits of one value. What they leave may be out of range, and is conformed afterwards.

use super::progression::{can_progress, continue_into};
use super::symmetry::AdjacencyLists;
use crate::declare::interval_of;
use crate::draw::random::Random;
use crate::draw::values::Drawer;
use crate::types::{Dependence, Graph, Letters, List, Range, Size, Type};
use crate::value::{Edges, Value};

/// One edit in this many of a list of numbers, or of rows of them, makes a progression.
const PROGRESSION_ONE_IN: usize = 6;
/// One copy in this many of a lone number is edited as well.
const EDITED_COPY_ONE_IN: usize = 3;

/// Makes the edits of one change. Each picks its kind by a random number, so the more numbers a kind
/// has in a `match`, the likelier it is.
pub(super) struct Changer<'a, 'b> {
    /// Its names are bound for the fields before the one that is being edited.
    pub drawer: Drawer<'a, 'b>,
    /// The case as it was, from which numbers and words may be borrowed.
    pub original: &'b [Value],
    pub clue: &'b [i64],
    /// The last shape that a grid was given.
    pub shape: Option<&'static str>,
}

impl<'b> Changer<'_, 'b> {
    pub fn random(&mut self) -> &mut Random {
        self.drawer.random
    }

    pub fn edit(&mut self, ty: &Type, value: &mut Value) {
        match (ty, value) {
            (Type::Integer(range) | Type::Real { range, .. }, Value::Number(number)) => {
                *number = self.other_number(range, *number);
            }
            (Type::Word { length, letters }, value) => {
                let mut word = value.bytes().to_vec();
                self.edit_word(length, letters, &mut word);
                *value = Value::text(word);
            }
            (Type::Grid(_), value) => self.edit_plane(ty, value),
            (Type::Matrix(matrix), value) => self.edit_matrix(ty, &matrix.item, value),
            (Type::Record(parts), Value::Items(items)) if !items.is_empty() => {
                let part = self.random().index(items.len().min(parts.len()));
                self.edit(&parts[part].ty, &mut items[part]);
            }
            (Type::List(list), Value::Items(items)) => self.edit_list(list, items),
            (Type::Graph(graph), Value::Edges(edges)) => self.edit_graph(graph, edges),
            (Type::Shuffle { like, .. }, value) => {
                let mut pieces = value.loose_pieces(like);
                rearrange(&mut pieces, self.random());
                *value = value.with_pieces(like, pieces);
            }
            (_, value) => self.redraw(ty, value),
        }
    }

    /// Draws a value again in a random style, if that can be done.
    pub fn redraw(&mut self, ty: &Type, value: &mut Value) {
        self.drawer.style = self.drawer.style.varied(self.drawer.random);
        self.drawer.salt = self.random().word();
        if let Ok(drawn) = self.drawer.value(ty, None) {
            *value = drawn;
        }
    }

    /// The ends of a range. For one that depends on the item that it is in, they are the widest.
    pub fn ends(&mut self, range: &Range) -> (i64, i64) {
        let widest = interval_of(range, &self.drawer.env.format.extents);
        let exact = (range.dependence <= Dependence::Fields).then(|| self.drawer.env.ends(range));
        exact.and_then(Result::ok).unwrap_or((widest.least, widest.greatest.max(widest.least)))
    }

    /// A number or a word from anywhere in the case.
    fn borrowed(&mut self) -> &'b Value {
        let mut choices = self.original;
        loop {
            let chosen = &choices[self.random().index(choices.len())];
            choices = chosen.items();
            if choices.is_empty() {
                return chosen;
            }
        }
    }

    fn other_number(&mut self, range: &Range, number: i64) -> i64 {
        let (low, high) = self.ends(range);
        let reach = high.saturating_sub(low);
        let nudge = self.random().between(-1, 1);
        let random = self.random();
        let other = match random.index(12) {
            0..=3 => number.saturating_add(random.choose(&[-2, -1, -1, 1, 1, 2])),
            4 | 5 => number.saturating_add(random.spread(-reach, reach)),
            6 | 7 => random.between(low, high),
            8 => random.choose(&[low, high, high]),
            9 => random.choose(&[number / 2, number.saturating_mul(2)]).saturating_add(nudge),
            10 => self.borrowed().number().saturating_add(nudge),
            _ => match self.clue {
                [] => self.random().spread(low, high),
                clue => self.random().choose(clue).saturating_add(nudge),
            },
        };
        other.clamp(low, high)
    }

    fn edit_word(&mut self, length: &Size, letters: &Letters, word: &mut Vec<u8>) {
        if letters.chars.is_empty() {
            return rearrange(word, self.random());
        }
        // Words that are to match each other need the same few letters.
        let lent = self.borrowed().bytes();
        let is_lent = !lent.is_empty() && letters.chars.len() > 3 && !self.random().one_in(4);
        let random = self.random();
        let letter = random.choose(if is_lent { lent } else { &letters.chars });
        let (run, place) = (run_in(word.len(), random), random.index(word.len() + 1));
        match random.index(if length.is_open() { 12 } else { 8 }) {
            0..=3 if !word.is_empty() => word[run.start] = letter,
            4 => word[run].fill(letter),
            5 if !lent.is_empty() => {
                let piece = &lent[run_in(lent.len(), random)];
                word.iter_mut().skip(run.start).zip(piece).for_each(|(old, new)| *old = *new);
            }
            6 if !word.is_empty() => {
                word.fill(letter);
                word[run.start] = random.choose(&letters.chars);
            }
            8 => word.insert(place, letter),
            9 => drop(word.drain(run)),
            10 => *word = lent[run_in(lent.len(), random)].to_vec(),
            11 => drop(word.splice(place..place, lent[run_in(lent.len(), random)].to_vec())),
            _ => rearrange(word, random),
        }
    }

    fn edit_list(&mut self, list: &List, items: &mut Vec<Value>) {
        let count = items.len();
        if count == 0 {
            return items.push(Value::NOTHING);
        }
        if let Some(mut graph) = self.adjacency_lists(list, items) {
            graph.edit(self.random());
            return *items = graph.write();
        }
        // A list of distinct numbers is mostly a permutation, which has no use for copies or progressions.
        let is_arrangement = list.is_distinct && list.item.range().is_some();
        if !is_arrangement && can_progress(&items[0]) && self.random().one_in(PROGRESSION_ONE_IN) {
            return continue_into(items, run_in(count, self.random()), self.random());
        }
        let (place, other) = (self.place_among(count), self.random().index(count));
        let kinds = if list.size.is_open() { 14 } else { 12 };
        match self.random().index(kinds) {
            0..=8 if list.is_distinct && !self.random().one_in(4) => {
                rearrange(items, self.random())
            }
            0..=5 => self.edit(&list.item, &mut items[place]),
            6 | 7 => {
                items[place] = items[other].clone();
                // Editing a lone number would undo the copy, and equal numbers are rare otherwise.
                let may_stay_equal = list.item.range().is_some() && !is_arrangement;
                if !may_stay_equal || self.random().one_in(EDITED_COPY_ONE_IN) {
                    self.edit(&list.item, &mut items[place]);
                }
            }
            8 => {
                self.drawer.env.bind_index(list.index, place);
                self.redraw(&list.item, &mut items[place]);
            }
            9 => self.level(&list.item, items),
            12 => items.insert(place, items[other].clone()),
            13 => drop(items.remove(place)),
            _ => rearrange(items, self.random()),
        }
    }

    /// The graph that these lists are, if they may have to stay one.
    pub fn adjacency_lists(&self, ty: &List, lists: &[Value]) -> Option<AdjacencyLists> {
        let has_open_lists = matches!(&*ty.item, Type::List(inner) if inner.size.is_open());
        (has_open_lists && self.has_conditions()).then(|| AdjacencyLists::read(lists)).flatten()
    }

    pub fn has_conditions(&self) -> bool {
        !self.drawer.env.format.conditions.is_empty()
    }

    /// A position among `count` items. A clue may name it.
    fn place_among(&mut self, count: usize) -> usize {
        let clue = Some(self.clue).filter(|clue| !clue.is_empty() && self.drawer.random.one_in(3));
        let named =
            clue.map(|clue| self.random().choose(clue).saturating_sub(self.random().between(0, 1)));
        let named = named.and_then(|number| usize::try_from(number).ok());
        named.filter(|&place| place < count).unwrap_or_else(|| self.random().index(count))
    }

    /// Puts one number of each of a run of items, or of all, at the same end of its range.
    fn level(&mut self, ty: &Type, items: &mut [Value]) {
        let (part, ty) = match ty {
            Type::Record(parts) => {
                let part = self.random().index(parts.len());
                (Some(part), &parts[part].ty)
            }
            _ => (None, ty),
        };
        let Some((low, high)) = ty.range().map(|range| self.ends(range)) else { return };
        let random = self.random();
        let end = Value::Number(random.choose(&[low, high, high]));
        let run = if random.one_in(2) { 0..items.len() } else { run_in(items.len(), random) };
        for item in &mut items[run] {
            match part {
                Some(part) => {
                    item.items_mut().get_mut(part).into_iter().for_each(|old| *old = end.clone())
                }
                None => *item = end.clone(),
            }
        }
    }

    fn edit_matrix(&mut self, ty: &Type, item: &Type, value: &mut Value) {
        let rows = value.items_mut();
        let width = rows.first().map_or(0, Value::len);
        if width == 0 {
            return;
        }
        let random = self.random();
        let (row, column) = (random.index(rows.len()), random.index(width));
        match random.index(8) {
            0 | 1 => self.edit(item, &mut rows[row].items_mut()[column]),
            2 if random.one_in(2) => rearrange(rows, random),
            2 => {
                let other = random.index(width);
                rows.iter_mut().for_each(|row| row.items_mut().swap(column, other));
            }
            _ if super::plane::is_plane(ty) => self.edit_plane(ty, value),
            3 | 4 => {
                let run = run_in(rows.len(), random);
                continue_into(rows, run, random);
            }
            _ => {
                let mut cells = value.loose_pieces(ty);
                rearrange(&mut cells, random);
                *value = value.with_pieces(ty, cells);
            }
        }
    }

    fn edit_graph(&mut self, graph: &Graph, edges: &mut Edges) {
        let vertices = self.drawer.env.number(&graph.vertices).unwrap_or(0).max(0) as usize;
        if edges.ends.is_empty() || vertices == 0 {
            return;
        }
        let vertex = self.place_among(vertices) as u32;
        let random = self.random();
        let (edge, other) = (random.index(edges.ends.len()), random.index(edges.ends.len()));
        match (random.index(10), &graph.weight) {
            (0..=3, Some(weight)) => self.edit(weight, &mut edges.weights[edge]),
            (4, Some(weight)) => self.level(weight, &mut edges.weights),
            (5, _) => edges.ends[edge].reverse(),
            (6, _) => {
                let (first, second) = (edges.ends[edge][1], edges.ends[other][1]);
                (edges.ends[edge][1], edges.ends[other][1]) = (second, first);
            }
            // Exchanging two vertices moves a start or a goal that is known by its number.
            (7, _) => {
                let last = vertices as u32 - 1;
                let any = random.index(vertices) as u32;
                let partner = random.choose(&[0, last, any]);
                for end in edges.ends.as_flattened_mut() {
                    if *end == vertex {
                        *end = partner;
                    } else if *end == partner {
                        *end = vertex;
                    }
                }
            }
            _ => edges.ends[edge][random.index(2)] = vertex,
        }
    }
}

/// A run of positions among `length`, mostly a short one. It is empty only if there are none.
pub(super) fn run_in(length: usize, random: &mut Random) -> std::ops::Range<usize> {
    if length == 0 {
        return 0..0;
    }
    let start = random.index(length);
    start..start + random.spread(1, (length - start) as i64) as usize
}

/// Exchanges two items, or reverses or turns a run of them.
fn rearrange<T>(items: &mut [T], random: &mut Random) {
    if items.len() < 2 {
        return;
    }
    let (first, second) = (random.index(items.len()), random.index(items.len()));
    let run = &mut items[first.min(second)..=first.max(second)];
    match random.index(4) {
        0 => run.reverse(),
        1 => run.rotate_left(random.index(run.len())),
        _ => run.swap(0, run.len() - 1),
    }
}
