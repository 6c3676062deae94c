//! The value of a field in one case.

use fewest_script as script;

use crate::types::Type;

/// A value for each field of a format.
pub(crate) type Case = Vec<Value>;

/// Values of one type are in the order that Python gives them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Value {
    /// An integer, or a decimal in units of its last place.
    Number(i64),
    /// A word, a choice or a row of a grid.
    Text(Box<[u8]>),
    /// The items, rows or parts. For an `either`, the number of its alternative comes first.
    Items(Vec<Value>),
    Edges(Box<Edges>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Edges {
    /// Vertices count from 0 here, whichever the text calls the first.
    pub ends: Vec<[u32; 2]>,
    /// It is empty if edges have no weights.
    pub weights: Vec<Value>,
}

impl Value {
    /// Stands in for a value that is not kept, or has not been made yet.
    pub const NOTHING: Self = Self::Number(0);

    pub fn text(bytes: impl Into<Box<[u8]>>) -> Self {
        Self::Text(bytes.into())
    }

    /// The number that it is. Any other value counts as 0.
    pub fn number(&self) -> i64 {
        if let Self::Number(number) = self { *number } else { 0 }
    }

    /// The text that it is. Any other value counts as empty.
    pub fn bytes(&self) -> &[u8] {
        if let Self::Text(bytes) = self { bytes } else { &[] }
    }

    /// Its items, or a graph's weights. Any other value has none.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::Items(items) => items,
            Self::Edges(edges) => &edges.weights,
            _ => &[],
        }
    }

    pub fn items_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Items(items) => items,
            Self::Edges(edges) => &mut edges.weights,
            _ => &mut [],
        }
    }

    /// Takes its items, and leaves it with none.
    pub fn take_items(&mut self) -> Vec<Self> {
        if let Self::Items(items) = self { std::mem::take(items) } else { Vec::new() }
    }

    /// How many characters, items or edges it has.
    pub fn len(&self) -> usize {
        match self {
            Self::Number(_) => 0,
            Self::Text(bytes) => bytes.len(),
            Self::Items(items) => items.len(),
            Self::Edges(edges) => edges.ends.len(),
        }
    }

    /// Removes those of its characters, items or edges that lie at these positions.
    pub fn remove(&mut self, positions: std::ops::Range<usize>) {
        let within = |length: usize| positions.start.min(length)..positions.end.min(length);
        match self {
            Self::Number(_) => {}
            Self::Text(bytes) => {
                let removed = within(bytes.len());
                *bytes = [&bytes[..removed.start], &bytes[removed.end..]].concat().into();
            }
            Self::Items(items) => drop(items.drain(within(items.len()))),
            Self::Edges(edges) => {
                edges.ends.drain(within(edges.ends.len()));
                edges.weights.drain(within(edges.weights.len()));
            }
        }
    }

    /// About how much work it is to go through it.
    pub fn weight(&self) -> usize {
        match self {
            Self::Number(_) => 1,
            Self::Text(bytes) => 1 + bytes.len() / 4,
            Self::Items(items) => 1 + items.iter().map(Self::weight).sum::<usize>(),
            Self::Edges(edges) => 1 + 3 * edges.ends.len(),
        }
    }

    /// The same value for expressions. `ty` must be its type, and have a value there.
    pub fn to_script(&self, ty: &Type) -> script::Value {
        match (self, ty.layout()) {
            (Self::Number(number), _) => script::Value::Int(*number),
            (Self::Text(bytes), _) => script::Value::text(&String::from_utf8_lossy(bytes)),
            (Self::Items(items), Type::Record(parts)) => script::Value::sequence(
                items.iter().zip(parts).map(|(item, part)| item.to_script(&part.ty)),
            ),
            (Self::Items(items), Type::List(list)) => all_to_script(items, &list.item),
            (Self::Items(rows), Type::Matrix(matrix)) => script::Value::sequence(
                rows.iter().map(|row| all_to_script(row.items(), &matrix.item)),
            ),
            (Self::Edges(edges), Type::Graph(graph)) => {
                script::Value::sequence(edges.ends.iter().enumerate().map(|(position, ends)| {
                    let ends = ends.map(|end| script::Value::Int(graph.first + i64::from(end)));
                    let weight =
                        graph.weight.as_ref().map(|ty| edges.weights[position].to_script(ty));
                    script::Value::sequence(ends.into_iter().chain(weight))
                }))
            }
            _ => all_to_script(self.items(), ty),
        }
    }

    /// What a shuffle rearranges, in order: the characters of a word, the cells of a grid or a
    /// matrix, or the items of a list. A border stays where it is, and is left out.
    pub fn loose_pieces(&self, ty: &Type) -> Vec<Self> {
        let letter = |&byte: &u8| Self::Number(byte.into());
        match ty {
            Type::Word { .. } => self.bytes().iter().map(letter).collect(),
            Type::Grid(grid) => {
                let mut cells = Vec::new();
                for (row, text) in self.items().iter().enumerate() {
                    let is_free = |&(column, _): &(usize, &u8)| {
                        !grid.is_border((row, column), (self.len(), text.len()))
                    };
                    cells.extend(
                        text.bytes()
                            .iter()
                            .enumerate()
                            .filter(is_free)
                            .map(|(_, byte)| letter(byte)),
                    );
                }
                cells
            }
            Type::Matrix(_) => self.items().iter().flat_map(Self::items).cloned().collect(),
            _ => self.items().to_vec(),
        }
    }

    /// A copy in which `pieces` take the places of its own [`loose_pieces`](Self::loose_pieces).
    pub fn with_pieces(&self, ty: &Type, pieces: Vec<Self>) -> Self {
        let mut pieces = pieces.into_iter();
        let mut next = || pieces.next().unwrap_or(Self::NOTHING);
        let mut copy = self.clone();
        let height = copy.len();
        if let Self::Text(bytes) = &mut copy {
            bytes.fill_with(|| next().number() as u8);
        }
        for (row, item) in copy.items_mut().iter_mut().enumerate() {
            match (ty, item) {
                (Type::Grid(grid), Self::Text(bytes)) => {
                    let width = bytes.len();
                    for column in
                        (0..width).filter(|&column| !grid.is_border((row, column), (height, width)))
                    {
                        bytes[column] = next().number() as u8;
                    }
                }
                (Type::Matrix(_), cells) => cells.items_mut().fill_with(&mut next),
                (_, item) => *item = next(),
            }
        }
        copy
    }
}

fn all_to_script(items: &[Value], ty: &Type) -> script::Value {
    script::Value::sequence(items.iter().map(|item| item.to_script(ty)))
}
