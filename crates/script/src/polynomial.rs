//! Integer expressions that are simple enough for any language to spell alike.

use crate::tree::{Kind, Node, Operator};

/// An expression with only `+`, `-` and `*`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Polynomial {
    /// This number.
    Number(i64),
    /// The integer in this slot.
    Variable(usize),
    /// The sum of two.
    Sum(Box<[Polynomial; 2]>),
    /// The first of two, less the second.
    Difference(Box<[Polynomial; 2]>),
    /// The product of two.
    Product(Box<[Polynomial; 2]>),
}

impl Polynomial {
    pub(crate) fn of(node: &Node) -> Option<Self> {
        let (operator, left, right) = match &node.kind {
            Kind::Number(number) => return Some(Self::Number(*number)),
            Kind::Variable(slot) => return Some(Self::Variable(*slot)),
            Kind::Arithmetic(operator, left, right) => (operator, left, right),
            _ => return None,
        };
        let sides = Box::new([Self::of(left)?, Self::of(right)?]);
        match operator {
            Operator::Add => Some(Self::Sum(sides)),
            Operator::Subtract => Some(Self::Difference(sides)),
            Operator::Multiply => Some(Self::Product(sides)),
            _ => None,
        }
    }
}
