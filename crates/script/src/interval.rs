//! Bounding an expression's value from bounds on its variables.

use crate::eval::arithmetic;
use crate::tree::{Builtin, Kind, Node, Operator};
use crate::types::Type;

/// The integers from `least` to `greatest`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    /// No value is less.
    pub least: i64,
    /// No value is greater.
    pub greatest: i64,
}

impl Interval {
    /// What is known of a number of which nothing is known.
    pub const ANY: Self = Self::new(i64::MIN, i64::MAX);

    /// The interval with these ends.
    pub const fn new(least: i64, greatest: i64) -> Self {
        Self { least, greatest }
    }

    /// The interval that holds only `number`.
    pub const fn point(number: i64) -> Self {
        Self::new(number, number)
    }

    /// The smallest interval that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self::new(self.least.min(other.least), self.greatest.max(other.greatest))
    }

    /// Whether neither end is at the limit of 64 bits, which is where an unknown end lies.
    pub fn is_bounded(self) -> bool {
        self.least > i64::MIN && self.greatest < i64::MAX
    }

    fn magnitude(self) -> i64 {
        self.least.saturating_abs().max(self.greatest.saturating_abs())
    }

    /// The hull of `combine` at the four corners. That is exact where it is monotone in each side.
    fn at_corners(self, other: Self, combine: impl Fn(i64, i64) -> i64) -> Self {
        let at = |left| {
            Self::point(combine(left, other.least)).hull(Self::point(combine(left, other.greatest)))
        };
        at(self.least).hull(at(self.greatest))
    }
}

/// What is known of a value of any type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Extent {
    /// Holds the value itself if it is a number, and otherwise every number inside it.
    pub numbers: Interval,
    /// Holds its length, if it has one.
    pub length: Interval,
}

impl Extent {
    /// What is known of a value of which nothing is known.
    pub const ANY: Self = Self::new(Interval::ANY, Interval::new(0, i64::MAX));

    /// Gathers the two bounds.
    pub const fn new(numbers: Interval, length: Interval) -> Self {
        Self { numbers, length }
    }

    /// The extent of a number.
    pub const fn of_number(numbers: Interval) -> Self {
        Self { numbers, ..Self::ANY }
    }
}

/// What is known of `node`, where `variables` has an extent for each slot.
pub(crate) fn extent_of(node: &Node, variables: &[Extent]) -> Extent {
    let numbers = |node: &Node| extent_of(node, variables).numbers;
    match &node.kind {
        Kind::Number(number) => Extent::of_number(Interval::point(*number)),
        _ if node.ty == Type::Bool => Extent::of_number(Interval::new(0, 1)),
        Kind::Variable(slot) => variables.get(*slot).copied().unwrap_or(Extent::ANY),
        Kind::Arithmetic(operator, left, right) => {
            Extent::of_number(combine(*operator, numbers(left), numbers(right)))
        }
        Kind::Conditional(parts) => Extent::of_number(numbers(&parts[1]).hull(numbers(&parts[2]))),
        Kind::Part(record, _) => Extent::of_number(numbers(record)),
        Kind::Call(Builtin::Sum, arguments) if let [items, start] = &arguments[..] => {
            let of_items = of_call(Builtin::Sum, extent_of(items, variables), 1);
            Extent::of_number(combine(Operator::Add, of_items, numbers(start)))
        }
        Kind::Call(builtin, arguments) => {
            let first = extent_of(&arguments[0], variables);
            Extent::of_number(of_call(*builtin, first, arguments.len()))
        }
        _ => Extent::ANY,
    }
}

/// Bounds the numbers in the result of a call from its `first` of `count` arguments.
fn of_call(builtin: Builtin, first: Extent, count: usize) -> Interval {
    match builtin {
        Builtin::Len => first.length,
        Builtin::Index | Builtin::Convert | Builtin::Slice | Builtin::Sorted => first.numbers,
        Builtin::Max | Builtin::Min if count == 1 => first.numbers,
        Builtin::Abs => Interval::new(0, first.numbers.magnitude()),
        Builtin::BitCount | Builtin::BitLength => Interval::new(0, 64),
        Builtin::Count => Interval::new(0, first.length.greatest),
        Builtin::Sum => combine(Operator::Multiply, first.numbers, first.length),
        _ => Interval::ANY,
    }
}

/// An end that would overflow is put at the limit, so a bounded result shows that none can.
fn combine(operator: Operator, left: Interval, right: Interval) -> Interval {
    let or_greatest = |left, right| arithmetic::apply(operator, left, right).unwrap_or(i64::MAX);
    match operator {
        Operator::Least => left.at_corners(right, i64::min),
        Operator::Greatest => left.at_corners(right, i64::max),
        Operator::Modulo if right.least > 0 => Interval::new(0, right.greatest - 1),
        _ if !left.is_bounded() || !right.is_bounded() => Interval::ANY,
        Operator::Add => left.at_corners(right, i64::saturating_add),
        Operator::Subtract => left.at_corners(right, i64::saturating_sub),
        Operator::Multiply => left.at_corners(right, i64::saturating_mul),
        Operator::FloorDivide if right.least > 0 => left.at_corners(right, or_greatest),
        Operator::FloorDivide => Interval::new(-left.magnitude(), left.magnitude()),
        Operator::Power | Operator::ShiftLeft | Operator::ShiftRight
            if left.least >= 0 && right.least >= 0 =>
        {
            left.at_corners(right, or_greatest)
        }
        Operator::And if left.least >= 0 => Interval::new(0, left.greatest),
        _ => Interval::ANY,
    }
}
