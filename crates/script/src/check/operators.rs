//! Checking operators, conditionals and subscripts.

use fewest_files::{Fault, Span};
use ruff_python_ast::{
    self as ast, BoolOp, CmpOp, Expr, ExprBinOp, ExprBoolOp, ExprCompare, ExprIf, ExprSlice,
    ExprSubscript, ExprUnaryOp, UnaryOp,
};

use super::{Checked, Checker, expect_type, into_integer, into_truth, wrong_type};
use crate::parse::span_of;
use crate::tree::{Builtin, Comparison, Connective, Kind, Node, OMITTED, Operator};
use crate::types::{Flavour, Type};

impl Checker<'_> {
    pub(super) fn unary(&mut self, unary: &ExprUnaryOp) -> Checked {
        let span = span_of(unary);
        let subtracted_from = match unary.op {
            UnaryOp::UAdd => return self.integer(&unary.operand),
            UnaryOp::Not => {
                let operand = self.condition(&unary.operand)?;
                return Ok(Node::call(Builtin::Not, vec![operand], Type::Bool, span));
            }
            UnaryOp::USub => 0,
            UnaryOp::Invert => -1,
        };
        let left = Node::number(subtracted_from, span.clone());
        arithmetic(Operator::Subtract, left, self.value(&unary.operand)?, span)
    }

    pub(super) fn binary(&mut self, binary: &ExprBinOp) -> Checked {
        let span = span_of(binary);
        let left = self.value(&binary.left)?;
        let right = self.value_beside(&binary.right, &left.ty)?;
        let operator = integer_operator(binary.op, span.clone())?;
        let builtin = match (operator, &left.ty) {
            (Operator::Add, ty) if can_be_joined(ty) => Builtin::Concat,
            (Operator::Multiply, ty) if can_be_joined(ty) => return repeat(left, right, span),
            (Operator::Multiply, _) if can_be_joined(&right.ty) => {
                return repeat(right, left, span);
            }
            (Operator::Or, Type::Set(_)) => Builtin::Union,
            (Operator::And, Type::Set(_)) => Builtin::Intersection,
            (Operator::Subtract, Type::Set(_)) => Builtin::Difference,
            (Operator::Xor, Type::Set(_)) => Builtin::SymmetricDifference,
            (Operator::And | Operator::Or | Operator::Xor, Type::Bool)
                if right.ty == Type::Bool =>
            {
                return into_truth(arithmetic(operator, left, right, span)?);
            }
            _ => return arithmetic(operator, left, right, span),
        };
        expect_type(&right, &left.ty)?;
        let ty = left.ty.clone();
        Ok(Node::call(builtin, vec![left, right], ty, span))
    }

    /// Checks an operand. An empty tuple or list takes its type from the `other` operand.
    fn value_beside(&mut self, syntax: &Expr, other: &Type) -> Checked {
        let is_empty_like_other = match (syntax, other) {
            (Expr::Tuple(tuple), Type::Sequence(Flavour::Tuple, _)) => tuple.is_empty(),
            (Expr::List(list), Type::Sequence(Flavour::List, _)) => list.is_empty(),
            _ => false,
        };
        if is_empty_like_other {
            return Ok(Node::new(Kind::Display(Vec::new()), other.clone(), span_of(syntax)));
        }
        self.value(syntax)
    }

    pub(super) fn compare(&mut self, chain: &ExprCompare) -> Checked {
        let first = self.value(&chain.left)?;
        let mut links: Vec<(Comparison, Node)> = Vec::new();
        for (operator, syntax) in chain.ops.iter().zip(&chain.comparators) {
            let left = links.last().map_or(&first, |(_, node)| node);
            let right = self.value_beside(syntax, &left.ty)?;
            let comparison = comparison_of(*operator, span_of(chain))?;
            check_comparable(left, comparison, &right)?;
            links.push((comparison, right));
        }
        Ok(Node::new(Kind::Compare(Box::new(first), links), Type::Bool, span_of(chain)))
    }

    /// Checks `and` or `or`, with `check` for each operand.
    pub(super) fn logic(
        &mut self,
        logic: &ExprBoolOp,
        check: fn(&mut Self, &Expr) -> Checked,
    ) -> Checked {
        let mut operands: Vec<Node> = Vec::new();
        for syntax in &logic.values {
            let operand = check(self, syntax)?;
            into_truth(operand.clone())?;
            if let Some(first) = operands.first() {
                expect_type(&operand, &first.ty)?;
            }
            operands.push(operand);
        }
        let connective = if logic.op == BoolOp::And { Connective::And } else { Connective::Or };
        let ty = operands[0].ty.clone();
        Ok(Node::new(Kind::Logic(connective, operands), ty, span_of(logic)))
    }

    pub(super) fn conditional(&mut self, conditional: &ExprIf) -> Checked {
        let test = self.condition(&conditional.test)?;
        let then = self.value(&conditional.body)?;
        let otherwise = self.value_beside(&conditional.orelse, &then.ty)?;
        expect_type(&otherwise, &then.ty)?;
        let ty = then.ty.clone();
        let kind = Kind::Conditional(Box::new([test, then, otherwise]));
        Ok(Node::new(kind, ty, span_of(conditional)))
    }

    pub(super) fn subscript(&mut self, subscript: &ExprSubscript) -> Checked {
        let span = span_of(subscript);
        let whole = self.value(&subscript.value)?;
        if let Expr::Slice(slice) = &*subscript.slice {
            return self.slice(whole, slice, span);
        }
        let index = self.value(&subscript.slice)?;
        match whole.ty.clone() {
            Type::Str => {
                Ok(Node::call(Builtin::Index, vec![whole, into_integer(index)?], Type::Str, span))
            }
            Type::Sequence(flavour, item) if flavour != Flavour::Iterator => {
                Ok(Node::call(Builtin::Index, vec![whole, into_integer(index)?], *item, span))
            }
            Type::Dict(key, value) => {
                expect_type(&index, &key)?;
                Ok(Node::call(Builtin::Lookup, vec![whole, index], *value, span))
            }
            Type::Record(parts) => {
                let position = part_position(&index, parts.len())?;
                Ok(Node::new(Kind::Part(Box::new(whole), position), parts[position].clone(), span))
            }
            _ => Err(wrong_type(&whole, "a sequence or a dictionary")),
        }
    }

    fn slice(&mut self, whole: Node, slice: &ExprSlice, span: Span) -> Checked {
        if !can_be_joined(&whole.ty) {
            return Err(wrong_type(&whole, "a string, or a tuple or list of one type"));
        }
        let ty = whole.ty.clone();
        let mut arguments = vec![whole];
        for bound in [&slice.lower, &slice.upper, &slice.step] {
            arguments.push(match bound {
                Some(syntax) => self.integer(syntax)?,
                None => Node::number(OMITTED, span.clone()),
            });
        }
        Ok(Node::call(Builtin::Slice, arguments, ty, span))
    }
}

pub(super) fn arithmetic(operator: Operator, left: Node, right: Node, span: Span) -> Checked {
    let left = Box::new(into_integer(left)?);
    let right = Box::new(into_integer(right)?);
    Ok(Node::new(Kind::Arithmetic(operator, left, right), Type::Int, span))
}

fn repeat(whole: Node, times: Node, span: Span) -> Checked {
    let ty = whole.ty.clone();
    Ok(Node::call(Builtin::Repeat, vec![whole, into_integer(times)?], ty, span))
}

/// Whether `+`, `*` and slices work on it.
fn can_be_joined(ty: &Type) -> bool {
    matches!(ty, Type::Str | Type::Sequence(Flavour::Tuple | Flavour::List, _))
}

fn integer_operator(operator: ast::Operator, span: Span) -> Result<Operator, Fault> {
    Ok(match operator {
        ast::Operator::Add => Operator::Add,
        ast::Operator::Sub => Operator::Subtract,
        ast::Operator::Mult => Operator::Multiply,
        ast::Operator::FloorDiv => Operator::FloorDivide,
        ast::Operator::Mod => Operator::Modulo,
        ast::Operator::Pow => Operator::Power,
        ast::Operator::LShift => Operator::ShiftLeft,
        ast::Operator::RShift => Operator::ShiftRight,
        ast::Operator::BitAnd => Operator::And,
        ast::Operator::BitOr => Operator::Or,
        ast::Operator::BitXor => Operator::Xor,
        ast::Operator::Div => {
            return Err(Fault::new(span, "`/` gives a float, and there are none").help("use `//`"));
        }
        ast::Operator::MatMult => return Err(Fault::new(span, "there is no `@` here")),
    })
}

fn comparison_of(operator: CmpOp, span: Span) -> Result<Comparison, Fault> {
    Ok(match operator {
        CmpOp::Eq => Comparison::Equal,
        CmpOp::NotEq => Comparison::Unequal,
        CmpOp::Lt => Comparison::Less,
        CmpOp::LtE => Comparison::AtMost,
        CmpOp::Gt => Comparison::Greater,
        CmpOp::GtE => Comparison::AtLeast,
        CmpOp::In => Comparison::In,
        CmpOp::NotIn => Comparison::NotIn,
        CmpOp::Is | CmpOp::IsNot => {
            return Err(Fault::new(span, "there is no `is` here").help("use `==` or `!=`"));
        }
    })
}

fn check_comparable(left: &Node, comparison: Comparison, right: &Node) -> Result<(), Fault> {
    if !matches!(comparison, Comparison::In | Comparison::NotIn) {
        if left.ty.is_number() && right.ty.is_number() {
            return Ok(());
        }
        if !left.ty.is_ordered() && !matches!(left.ty, Type::Set(_)) {
            return Err(wrong_type(left, "a value that can be compared"));
        }
        let is_sequence = |node: &Node| matches!(node.ty, Type::Sequence(..));
        return expect_type(right, &left.ty).map_err(|fault| {
            if is_sequence(left) == is_sequence(right) {
                return fault;
            }
            fault.help("to compare each item, write as in `all(x > 0 for x in a)`")
        });
    }
    match &right.ty {
        Type::Str => expect_type(left, &Type::Str),
        Type::Sequence(_, item) | Type::Set(item) | Type::Dict(item, _) if item.is_ordered() => {
            expect_type(left, item)
        }
        _ => Err(wrong_type(right, "a string or a container of one type")),
    }
}

/// The part of a record that `index` picks. It must be a literal, since the parts differ in type.
fn part_position(index: &Node, count: usize) -> Result<usize, Fault> {
    let Kind::Number(written) = index.kind else {
        let message = "this tuple's parts differ in type, so its index must be a literal";
        return Err(Fault::new(index.span.clone(), message));
    };
    let position = if written < 0 { written + count as i64 } else { written };
    usize::try_from(position)
        .ok()
        .filter(|&position| position < count)
        .ok_or_else(|| Fault::new(index.span.clone(), format!("the tuple has {count} parts")))
}
