//! The types of `[fields]`, as the JSON Schema describes them. Nothing is read into these.

#![expect(dead_code, reason = "only their schemas are used")]

use schemars::JsonSchema;

/// An integer's range such as "1..n", a list of a record's parts, or a table that names a type.
#[derive(JsonSchema)]
#[serde(untagged)]
pub(super) enum FieldType {
    Range(Expression),
    Record(Vec<FieldType>),
    Table(Box<TypeTable>),
}

/// An integer, or a Python expression over earlier fields. Two of them around `..` are a range.
#[derive(JsonSchema)]
#[serde(untagged)]
pub(super) enum Expression {
    Text(String),
    Number(i64),
}

#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct TypeTable {
    /// A decimal in this range.
    real: Option<Expression>,
    /// For `real`: the most places.
    digits: Option<u32>,
    /// One of these words.
    choice: Option<Vec<Expression>>,
    /// This many characters.
    word: Option<Expression>,
    /// This many lines of this many characters.
    grid: Option<[Expression; 2]>,
    /// For `word` and `grid`: the characters, such as "a-z".
    chars: Option<Expression>,
    /// For `word` and `grid`: characters that each stand as often as they are listed.
    marks: Option<Expression>,
    /// For `grid`: the character all round its edge.
    border: Option<Expression>,
    /// One of these records, each of which begins with a constant.
    either: Option<Vec<Vec<FieldType>>>,
    /// This many items on one line.
    list: Option<Expression>,
    /// This many items, one a line.
    lines: Option<Expression>,
    /// This many lines of this many items.
    matrix: Option<[Expression; 2]>,
    /// The type of each item.
    of: Option<FieldType>,
    /// For `list` and `lines`: a name for the item's number, from 1.
    index: Option<String>,
    /// Whether no two items are the same.
    distinct: Option<bool>,
    /// Whether no item is less than the one before it.
    sorted: Option<bool>,
    /// A graph on this many vertices, with a line for each edge.
    graph: Option<Expression>,
    /// For `graph`: how many edges.
    edges: Option<Expression>,
    /// A tree on this many vertices, with a line for each edge.
    tree: Option<Expression>,
    /// The type of what follows the ends of each edge.
    weight: Option<FieldType>,
    /// The number of the first vertex. Default 1.
    first: Option<i64>,
    /// Whether each edge goes from its first vertex to its second.
    directed: Option<bool>,
    /// Whether the graph is in one piece, when directions are ignored.
    connected: Option<bool>,
    /// Whether it has no cycle.
    acyclic: Option<bool>,
    /// Whether an edge may join a vertex to itself.
    loops: Option<bool>,
    /// Whether an edge may stand more than once.
    repeats: Option<bool>,
    /// For `tree`: the most edges at one vertex. With 2 it is a path.
    #[serde(rename = "max-degree")]
    max_degree: Option<u32>,
    /// A rearrangement of this earlier field.
    shuffle: Option<String>,
}
