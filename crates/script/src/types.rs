//! The types that expressions have.

use std::fmt;

/// What kind of value an expression gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Type {
    /// An integer of 64 bits.
    Int,
    /// `True` or `False`.
    Bool,
    /// ASCII text.
    Str,
    /// Any number of items of one type.
    Sequence(Flavour, Box<Type>),
    /// A tuple whose parts differ in type.
    Record(Vec<Type>),
    /// A set of items.
    Set(Box<Type>),
    /// A dictionary, with the types of its keys and of its values.
    Dict(Box<Type>, Box<Type>),
}

/// Which of Python's sequences it is. They hold the same values, but do not mix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flavour {
    /// A `tuple`.
    Tuple,
    /// A `list`.
    List,
    /// A `range`.
    Range,
    /// What can only be looped over, such as a generator or the result of `zip`.
    Iterator,
}

impl Type {
    /// A tuple of any number of these.
    pub fn tuple_of(item: Self) -> Self {
        Self::Sequence(Flavour::Tuple, Box::new(item))
    }

    /// A tuple with these parts. If they have one type it is a sequence, and can be looped over.
    pub fn tuple_with(parts: Vec<Self>) -> Self {
        match parts.first() {
            Some(first) if parts.iter().all(|part| part == first) => Self::tuple_of(first.clone()),
            _ => Self::Record(parts),
        }
    }

    pub(crate) fn list_of(item: Self) -> Self {
        Self::Sequence(Flavour::List, Box::new(item))
    }

    pub(crate) fn iterator_of(item: Self) -> Self {
        Self::Sequence(Flavour::Iterator, Box::new(item))
    }

    pub(crate) fn is_number(&self) -> bool {
        matches!(self, Self::Int | Self::Bool)
    }

    /// Whether `<` puts any two such values in order.
    pub(crate) fn is_ordered(&self) -> bool {
        match self {
            Self::Int | Self::Bool | Self::Str => true,
            Self::Sequence(Flavour::Tuple | Flavour::List, item) => item.is_ordered(),
            Self::Record(parts) => parts.iter().all(Self::is_ordered),
            Self::Sequence(..) | Self::Set(_) | Self::Dict(..) => false,
        }
    }

    /// Whether Python lets it be the member of a set or the key of a dictionary.
    pub(crate) fn is_hashable(&self) -> bool {
        match self {
            Self::Int | Self::Bool | Self::Str => true,
            Self::Sequence(Flavour::Tuple, item) => item.is_hashable(),
            Self::Record(parts) => parts.iter().all(Self::is_hashable),
            Self::Sequence(..) | Self::Set(_) | Self::Dict(..) => false,
        }
    }
}

impl fmt::Display for Type {
    /// The type as Python's annotations spell it.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int => out.write_str("int"),
            Self::Bool => out.write_str("bool"),
            Self::Str => out.write_str("str"),
            Self::Sequence(Flavour::Tuple, item) => write!(out, "tuple[{item}, ...]"),
            Self::Sequence(Flavour::List, item) => write!(out, "list[{item}]"),
            Self::Sequence(Flavour::Range, _) => out.write_str("range"),
            Self::Sequence(Flavour::Iterator, item) => write!(out, "Iterator[{item}]"),
            Self::Record(parts) => {
                let parts: Vec<_> = parts.iter().map(Self::to_string).collect();
                write!(out, "tuple[{}]", parts.join(", "))
            }
            Self::Set(item) => write!(out, "set[{item}]"),
            Self::Dict(key, value) => write!(out, "dict[{key}, {value}]"),
        }
    }
}
