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
    /// A name of the scope by its slot, or in a rules file a global variable.
    Variable(usize),
    /// A variable of a function, or a name that a comprehension or a `lambda` binds.
    Local(usize),
    /// Gives a local the first value, and is then the second.
    Let(usize, Box<[Node; 2]>),
    Arithmetic(Operator, Box<Node>, Box<Node>),
    /// A chain such as `a < b <= c`.
    Compare(Box<Node>, Vec<(Comparison, Node)>),
    /// Operands that all have the node's type.
    Logic(Connective, Vec<Node>),
    /// The test, the value if it holds, and the value if it does not.
    Conditional(Box<[Node; 3]>),
    /// A record, a tuple or a list that is written out.
    Display(Vec<Node>),
    /// One part of a record.
    Part(Box<Node>, usize),
    Generator(Box<Generator>),
    Call(Builtin, Vec<Node>),
    /// A call of one of the file's own functions, by its position among them.
    Invoke(usize, Vec<Node>),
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
    /// A tuple, a list, a range or an iterator.
    pub items: Node,
    pub filters: Vec<Node>,
}

/// What a value is assigned to.
#[derive(Clone, Debug)]
pub(crate) struct Target {
    pub place: Place,
    /// The type of the value. A variable or a container may have a wider one.
    pub ty: Type,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Place {
    Variable(usize),
    Local(usize),
    /// Unpacks a record, a tuple, a list or a string.
    Parts(Vec<Target>),
    /// A list and an index, or a dictionary and a key.
    Item(Box<[Node; 2]>),
}

/// A function, a method or an operator that is not arithmetic. A method's object comes first.
///
/// One that goes through items takes a tuple, a list, a range or an iterator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Builtin {
    // Of one number or one value.
    Abs,
    /// The variable that it is given, which may not have been assigned yet.
    Assigned,
    BitCount,
    BitLength,
    Chr,
    /// The same value, as the node's wider type. A record may become a tuple.
    Convert,
    DivMod,
    Len,
    Not,
    Ord,
    Repr,
    /// A number and a base.
    TextOfInt,
    /// A tuple, a list or a string as the node's record, if it has that length.
    ToRecord,
    Truth,
    // Of a generator, which they stop as soon as they can. `Next` may have a default.
    All,
    Any,
    Next,
    // Of sequences. `Max` and `Min` may have a default. Those by key take pairs of key and item.
    /// The items, as the node's tuple or list.
    Collect,
    /// Two or more strings, tuples or lists, end to end.
    Concat,
    Count,
    Enumerate,
    Index,
    /// An iterator over a string, a set or a dictionary's keys.
    Items,
    Max,
    MaxByKey,
    Min,
    MinByKey,
    /// A sequence, an item, and the bounds of the slice that is searched.
    Position,
    Range,
    Repeat,
    Reversed,
    Slice,
    Sorted,
    SortedByKey,
    /// It takes numbers, and perhaps a second argument that the total starts from.
    Sum,
    /// `zip(*rows)` for a tuple of tuples, as a tuple of tuples.
    Transpose,
    Zip,
    // Of sets and dictionaries.
    Copy,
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
    // Those that change their object.
    Add,
    Append,
    Discard,
    /// Gives a container the contents of another, which is new.
    Overwrite,
    /// A list and an index.
    Pop,
    /// A set or a dictionary, a key, and perhaps a default.
    PopKey,
    SetDefault,
    /// A list, the start, the stop and the step of a slice, and a tuple to take its place. Unless
    /// the step is 1, the tuple must be as long as the slice.
    Splice,
    // Of strings.
    Join,
    Text(TextFunction),
}

/// A function of a string and of further strings and numbers.
///
/// Those that search take a part, and the bounds of the slice that is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextFunction {
    CountText,
    EndsWith,
    Find,
    FindLast,
    FindOrFail,
    /// It takes a base.
    IntOfText,
    IsAlpha,
    IsDigit,
    IsLower,
    IsUpper,
    Lower,
    /// It takes a width, a filling character, and one of the alignments `<`, `>`, `^` and `=`.
    Pad,
    /// It takes the old part, the new one, and the most to replace.
    Replace,
    /// It takes a separator, and the most splits.
    Split,
    SplitAtBlanks,
    StartsWith,
    Strip,
    StripLeft,
    StripRight,
    Upper,
}

impl Builtin {
    /// Whether it changes its first argument.
    pub fn changes_object(self) -> bool {
        use Builtin::*;
        matches!(self, Add | Append | Discard | Overwrite | Pop | PopKey | SetDefault | Splice)
    }
}

impl Target {
    /// The expressions that say where it is.
    pub fn operands(&self) -> Vec<&Node> {
        match &self.place {
            Place::Variable(_) | Place::Local(_) => Vec::new(),
            Place::Parts(parts) => parts.iter().flat_map(Self::operands).collect(),
            Place::Item(operands) => operands.iter().collect(),
        }
    }

    /// Whether it is the variable that `node` is.
    pub fn is_variable(&self, node: &Node) -> bool {
        match (&self.place, &node.kind) {
            (Place::Local(assigned), Kind::Local(read))
            | (Place::Variable(assigned), Kind::Variable(read)) => assigned == read,
            _ => false,
        }
    }

    /// The targets in it that unpack nothing.
    pub fn leaves(&self) -> Vec<&Self> {
        match &self.place {
            Place::Parts(parts) => parts.iter().flat_map(Self::leaves).collect(),
            _ => vec![self],
        }
    }
}

impl Node {
    pub fn new(kind: Kind, ty: Type, span: Span) -> Self {
        Self { kind, ty, span }
    }

    pub fn number(number: i64, span: Span) -> Self {
        Self::new(Kind::Number(number), Type::Int, span)
    }

    pub fn truth(is_true: bool, span: Span) -> Self {
        Self::new(Kind::Number(is_true.into()), Type::Bool, span)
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

    /// The expressions directly inside it, in the order in which Python first reaches them.
    pub fn children(&self) -> Vec<&Self> {
        match &self.kind {
            Kind::Number(_) | Kind::Text(_) | Kind::Variable(_) | Kind::Local(_) => Vec::new(),
            Kind::Let(_, parts) => parts.iter().collect(),
            Kind::Arithmetic(_, left, right) => vec![left, right],
            Kind::Compare(first, links) => {
                std::iter::once(&**first).chain(links.iter().map(|(_, side)| side)).collect()
            }
            Kind::Conditional(parts) => parts.iter().collect(),
            Kind::Part(record, _) => vec![record],
            Kind::Generator(generator) => {
                let loops = generator.loops.iter();
                let heads = loops.flat_map(|one| std::iter::once(&one.items).chain(&one.filters));
                heads.chain([&generator.element]).collect()
            }
            Kind::Logic(_, nodes)
            | Kind::Display(nodes)
            | Kind::Call(_, nodes)
            | Kind::Invoke(_, nodes) => nodes.iter().collect(),
        }
    }

    /// Whether it, or any expression inside it, passes `test`.
    pub fn has(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children().into_iter().any(|child| child.has(test))
    }

    /// Whether it can be worked out at any time and any number of times, with the same value.
    pub fn is_plain(&self) -> bool {
        match &self.kind {
            Kind::Number(_) | Kind::Text(_) | Kind::Variable(_) | Kind::Local(_) => true,
            Kind::Part(record, _) => record.is_plain(),
            _ => false,
        }
    }

    /// Whether it is made of literals alone, and cannot be changed.
    pub fn is_constant(&self) -> bool {
        match &self.kind {
            Kind::Number(_) | Kind::Text(_) => true,
            Kind::Display(parts) => !self.ty.is_mutable() && parts.iter().all(Self::is_constant),
            _ => false,
        }
    }

    /// Whether it is an iterator that runs code of its own between its items.
    pub fn is_generated(&self) -> bool {
        match &self.kind {
            Kind::Generator(_) | Kind::Invoke(..) | Kind::Let(..) => {
                matches!(self.ty, Type::Iterator(_))
            }
            Kind::Call(Builtin::Enumerate | Builtin::Zip, inner) => inner[0].is_generated(),
            _ => false,
        }
    }

    /// The number that it is, if it is a literal.
    pub fn as_number(&self) -> Option<i64> {
        if let Kind::Number(number) = self.kind { Some(number) } else { None }
    }
}
