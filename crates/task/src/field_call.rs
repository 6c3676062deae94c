//! How a bare function's driver finds its arguments in an input with declared fields.
//!
//! An input is always valid, so a driver need not understand it. It only cuts each case into the
//! text of its fields, and splits that text into each argument.
//!
//! The JSON of these types is stored in exported packages and sent to workers, so it must not change.

use serde::{Deserialize, Serialize};

/// The arguments of a function, and the steps that lead to them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FieldCall {
    /// The lines before the first case.
    pub header_lines: usize,
    /// The lines between two cases.
    pub between_lines: usize,
    /// The bytes after the last case.
    pub closing_bytes: usize,
    /// What passes over one case.
    pub steps: Vec<Step>,
    /// The arguments, in order.
    pub arguments: Vec<Argument>,
}

/// Passes over `count` units of text, which become the text of a field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// The field's position, or `None` for text that is thrown away.
    pub field: Option<u8>,
    /// What is counted.
    pub unit: Unit,
    /// How many of those it passes.
    pub count: Count,
}

impl Step {
    /// Gathers a step.
    pub fn new(field: Option<u8>, unit: Unit, count: Count) -> Self {
        Self { field, unit, count }
    }
}

/// What a [`Step`] counts. It never goes past the end of the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Unit {
    /// Single bytes.
    Byte,
    /// Whole lines, with their line breaks.
    Line,
    /// All up to the next line break, which is not passed.
    RestOfLine,
    /// Text up to this printable byte, within the line. The last such byte is passed, but not kept.
    Until(u8),
}

/// A number that may depend on integer fields which have been read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Count {
    /// This number.
    Number(i32),
    /// The value of the field at this position.
    Field(u8),
    /// The sum of two.
    Sum(Box<[Count; 2]>),
    /// The first of two, less the second.
    Difference(Box<[Count; 2]>),
    /// The product of two.
    Product(Box<[Count; 2]>),
}

/// One argument of the function.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Argument {
    /// The position of the field whose text it is made from.
    pub field: u8,
    /// How that is split for each level of arrays, the outermost first.
    pub splits: Vec<Split>,
    /// What each of the last pieces becomes.
    pub element: Element,
    /// Whether it may hold an integer that a floating-point number would round.
    pub is_wide: bool,
}

impl Argument {
    /// Gathers an argument.
    pub fn new(field: u8, splits: Vec<Split>, element: Element) -> Self {
        Self { field, splits, element, is_wide: false }
    }
}

/// What text is split into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Split {
    /// Its lines, each of which ends with a line break.
    Lines,
    /// What its spaces part.
    Words,
    /// Its bytes.
    Characters,
}

/// A type that is not an array, by LeetCode's name for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Element {
    /// An integer of 32 bits.
    Integer,
    /// An integer of 64 bits.
    Long,
    /// Text.
    String,
    /// One character.
    Character,
}
