//! Values at run time. Types were checked beforehand, so a value does not say all of its own.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

/// Each ASCII character as a string, so that going through text allocates nothing.
static CHARACTERS: LazyLock<Vec<Arc<str>>> =
    LazyLock::new(|| (0..128).map(|code| char::from(code).to_string().into()).collect());

/// The value of a variable or of an expression. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Value {
    /// An `int`, or a `bool` as 0 or 1.
    Int(i64),
    /// A `str`, which must be ASCII.
    Str(Arc<str>),
    /// A tuple, a list, or what an iterator gives.
    Sequence(Arc<[Value]>),
    /// A `set`.
    Set(Arc<BTreeSet<Value>>),
    /// A `dict`.
    Dict(Arc<Dict>),
}

/// A dictionary, which keeps its keys in the order in which they were first given.
#[derive(Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Dict {
    pub(crate) keys: Vec<Value>,
    pub(crate) values: BTreeMap<Value, Value>,
}

impl Value {
    /// A tuple or a list of these items.
    pub fn sequence(items: impl IntoIterator<Item = Self>) -> Self {
        Self::Sequence(items.into_iter().collect())
    }

    /// A string.
    pub fn text(text: &str) -> Self {
        Self::Str(text.into())
    }

    pub(crate) fn character(code: u8) -> Self {
        Self::Str(CHARACTERS[usize::from(code & 0x7f)].clone())
    }

    pub(crate) fn of_bool(is_true: bool) -> Self {
        Self::Int(is_true.into())
    }

    /// The number that it is. Any other value counts as 0.
    pub(crate) fn as_int(&self) -> i64 {
        if let Self::Int(number) = self { *number } else { 0 }
    }

    /// The text that it is. Any other value counts as empty.
    pub(crate) fn as_str(&self) -> &str {
        if let Self::Str(text) = self { text } else { "" }
    }

    /// The items of a sequence. Any other value has none.
    pub(crate) fn as_items(&self) -> &[Self] {
        if let Self::Sequence(items) = self { items } else { &[] }
    }

    /// What `len` gives.
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Int(_) => 0,
            Self::Str(text) => text.len(),
            Self::Sequence(items) => items.len(),
            Self::Set(items) => items.len(),
            Self::Dict(dict) => dict.keys.len(),
        }
    }

    /// Whether it counts as true in a condition.
    pub(crate) fn is_true(&self) -> bool {
        match self {
            Self::Int(number) => *number != 0,
            other => other.len() > 0,
        }
    }
}
