//! The typed tree that every pass after checking works on. It has far fewer forms than Python's
//! syntax, since checking spells out each conversion and picks each overload.

use std::sync::Arc;

use fewest_files::Span;

use crate::types::Type;

/// Stands for a bound that a slice leaves out.
pub(crate) const OMITTED: i64 = i64::MIN;

/// An expression with its type and its place.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub kind: Kind,
    pub ty: Type,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    /// An `int` or a `bool`.
    Number(i64),
    Text(Arc<str>),
    /// A name of the scope, by its slot.
    Variable(usize),
    /// A name that a comprehension or a `lambda` binds.
    Local(usize),
    Arithmetic(Operator, Box<Node>, Box<Node>),
    /// A chain such as `a < b <= c`.
    Compare(Box<Node>, Vec<(Comparison, Node)>),
    /// Operands that all have the node's type.
    Logic(Connective, Vec<Node>),
    /// The test, the value if it holds, and the value if it does not.
    Conditional(Box<[Node; 3]>),
    /// A tuple or a list that is written out.
    Display(Vec<Node>),
    /// One part of a record.
    Part(Box<Node>, usize),
    Generator(Box<Generator>),
    Call(Builtin, Vec<Node>),
}

/// An operation on two integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    FloorDivide,
    Modulo,
    Power,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
    Least,
    Greatest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Connective {
    And,
    Or,
}

/// `element for ... if ...`, with any number of loops.
#[derive(Clone, Debug)]
pub(crate) struct Generator {
    pub element: Node,
    pub loops: Vec<Loop>,
}

#[derive(Clone, Debug)]
pub(crate) struct Loop {
    pub target: Target,
    /// A sequence.
    pub items: Node,
    pub filters: Vec<Node>,
}

/// What a loop assigns each item to.
#[derive(Clone, Debug)]
pub(crate) enum Target {
    Local(usize),
    /// Unpacks an item of this type.
    Parts(Vec<Target>, Type),
}

/// A function, a method or an operator that is not arithmetic. A method's object comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Builtin {
    // Of one number or one value.
    Abs,
    BitCount,
    BitLength,
    Chr,
    DivMod,
    IntOfBool,
    IntOfText,
    Len,
    Not,
    Ord,
    TextOfInt,
    Truth,
    // Of a generator, which they stop as soon as they can. `Next` may have a default.
    All,
    Any,
    Next,
    // Of sequences. `Max` and `Min` may have a default. Those by key take pairs of key and item.
    Concat,
    Count,
    Enumerate,
    Index,
    /// The items of a string, a set or a dictionary, or a sequence as it is.
    Items,
    Max,
    MaxByKey,
    Min,
    MinByKey,
    Position,
    Range,
    Repeat,
    Reversed,
    Slice,
    Sorted,
    SortedByKey,
    Sum,
    Zip,
    // Of sets and dictionaries.
    Difference,
    Entries,
    Get,
    Intersection,
    Lookup,
    SymmetricDifference,
    ToDict,
    ToSet,
    Union,
    Values,
    // Of strings.
    CountText,
    EndsWith,
    Find,
    FindLast,
    FindOrFail,
    IsAlpha,
    IsDigit,
    IsLower,
    IsUpper,
    Join,
    Lower,
    Replace,
    Split,
    SplitAtBlanks,
    StartsWith,
    Strip,
    Upper,
}

impl Node {
    pub fn new(kind: Kind, ty: Type, span: Span) -> Self {
        Self { kind, ty, span }
    }

    pub fn number(number: i64, span: Span) -> Self {
        Self::new(Kind::Number(number), Type::Int, span)
    }

    pub fn text(text: &str, span: Span) -> Self {
        Self::new(Kind::Text(text.into()), Type::Str, span)
    }

    pub fn call(builtin: Builtin, arguments: Vec<Self>, ty: Type, span: Span) -> Self {
        Self::new(Kind::Call(builtin, arguments), ty, span)
    }

    /// `builtin` applied to this node alone.
    pub fn through(self, builtin: Builtin, ty: Type) -> Self {
        let span = self.span.clone();
        Self::call(builtin, vec![self], ty, span)
    }
}
