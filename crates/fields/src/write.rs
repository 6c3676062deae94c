//! Writing cases as the text that the validator accepts.

use crate::format::{Counting, Format, Line, Piece};
use crate::types::{Part, Type};
use crate::value::Value;

/// A number in units of the last of its `places`, with all of those written.
pub(crate) fn decimal(units: i64, places: u32) -> String {
    if places == 0 {
        return units.to_string();
    }
    let sign = if units < 0 { "-" } else { "" };
    let (magnitude, one) = (units.unsigned_abs(), 10_u64.pow(places));
    format!("{sign}{}.{:0width$}", magnitude / one, magnitude % one, width = places as usize)
}

/// A file that is being written, one case at a time.
pub(crate) struct Writer<'a> {
    format: &'a Format,
    text: Vec<u8>,
    pub cases: usize,
    /// Whether a space must come before the next value. It is dropped if none comes on this line.
    is_gap_due: bool,
    is_line_begun: bool,
}

impl<'a> Writer<'a> {
    pub fn new(format: &'a Format) -> Self {
        Self { format, text: Vec::new(), cases: 0, is_gap_due: false, is_line_begun: false }
    }

    /// How many bytes the cases so far take.
    pub fn len(&self) -> usize {
        self.text.len()
    }

    pub fn add_case(&mut self, case: &[Value]) {
        let format = self.format;
        if self.cases > 0 {
            self.text.extend(format.framing.between.as_bytes());
        }
        self.cases += 1;
        for line in &format.lines {
            match line {
                Line::Block(field) => self.value(&format.fields[*field].ty, &case[*field]),
                Line::Pieces(pieces) => {
                    for piece in pieces {
                        match piece {
                            Piece::Text(text) => self.put(text.as_bytes()),
                            Piece::Gap => self.gap(),
                            Piece::Field(field) => {
                                self.value(&format.fields[*field].ty, &case[*field])
                            }
                        }
                    }
                    self.end_line();
                }
            }
        }
    }

    /// The whole file.
    pub fn finish(mut self) -> Vec<u8> {
        match &self.format.framing.counting {
            Counting::Count => {
                drop(self.text.splice(..0, format!("{}\n", self.cases).into_bytes()))
            }
            Counting::UntilEnd(end) => self.text.extend(format!("{end}\n").into_bytes()),
            Counting::One | Counting::UntilEof => {}
        }
        self.text
    }

    #[inline]
    fn gap(&mut self) {
        self.is_gap_due = self.is_line_begun;
    }

    #[inline]
    fn put(&mut self, bytes: &[u8]) {
        if bytes.is_empty() {
            return;
        }
        if self.is_gap_due {
            self.text.push(b' ');
        }
        self.text.extend_from_slice(bytes);
        self.is_gap_due = false;
        self.is_line_begun = true;
    }

    #[inline]
    fn put_integer(&mut self, number: i64) {
        self.put(itoa::Buffer::new().format(number).as_bytes());
    }

    #[inline]
    fn end_line(&mut self) {
        self.text.push(b'\n');
        self.is_gap_due = false;
        self.is_line_begun = false;
    }

    fn value(&mut self, ty: &Type, value: &Value) {
        match (ty, value) {
            (Type::Integer(_), _) => self.put_integer(value.number()),
            (Type::Real { digits, .. }, _) => self.put(decimal(value.number(), *digits).as_bytes()),
            (Type::Choice(_) | Type::Word { .. }, _) => self.put(value.bytes()),
            (Type::Grid(_), _) => {
                for row in value.items() {
                    self.put(row.bytes());
                    self.end_line();
                }
            }
            (Type::Record(parts), _) => self.parts(parts, value.items()),
            (Type::Either(alternatives), _) => {
                let alternative = &alternatives[value.items()[0].number() as usize];
                self.put(alternative.tag.as_bytes());
                self.gap();
                self.parts(&alternative.parts, &value.items()[1..]);
            }
            (Type::List(list), _) if list.is_lines => {
                let is_block = list.item.is_block();
                for item in value.items() {
                    self.value(&list.item, item);
                    if !is_block {
                        self.end_line();
                    }
                }
            }
            (Type::List(list), _) => self.row(&list.item, value.items()),
            (Type::Matrix(matrix), _) => {
                for row in value.items() {
                    self.row(&matrix.item, row.items());
                    self.end_line();
                }
            }
            (Type::Graph(graph), Value::Edges(edges)) => {
                for (position, &[from, to]) in edges.ends.iter().enumerate() {
                    self.put_integer(graph.first + i64::from(from));
                    self.gap();
                    self.put_integer(graph.first + i64::from(to));
                    if let Some(weight) = &graph.weight {
                        self.gap();
                        self.value(weight, &edges.weights[position]);
                    }
                    self.end_line();
                }
            }
            (Type::Graph(_), _) => {}
            (Type::Shuffle { like, .. }, _) => self.value(like, value),
        }
    }

    fn parts(&mut self, parts: &[Part], values: &[Value]) {
        for (position, (part, value)) in parts.iter().zip(values).enumerate() {
            if position > 0 {
                self.gap();
            }
            self.value(&part.ty, value);
        }
    }

    fn row(&mut self, ty: &Type, items: &[Value]) {
        for (position, item) in items.iter().enumerate() {
            if position > 0 {
                self.gap();
            }
            match ty {
                // Most of a large file is written here, so this saves a call for each item.
                Type::Integer(_) => self.put_integer(item.number()),
                _ => self.value(ty, item),
            }
        }
    }
}
