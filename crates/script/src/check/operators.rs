//! Checking arithmetic, the operators of containers, `and`, `or` and conditionals.

use fewest_files::{Fault, Span};
use ruff_python_ast::{self as ast, BoolOp, Expr, ExprBoolOp, ExprIf, ExprUnaryOp, UnaryOp};

use super::conversions::{convert, into_integer, parts_of};
use super::{Checked, Checker};
use crate::parse::span_of;
use crate::tree::{Builtin, Connective, Kind, Node, Operator};
use crate::types::Type;

/// How an operand is checked: for its value, or only for its truth.
type Operand<'a> = fn(&mut Checker<'a>, &Expr) -> Node;

impl<'a> Checker<'a> {
    pub(super) fn unary(&mut self, unary: &ExprUnaryOp) -> Checked {
        let span = span_of(unary);
        let subtracted_from = match unary.op {
            UnaryOp::UAdd => return self.integer(&unary.operand),
            UnaryOp::Not => {
                let operand = self.condition(&unary.operand);
                return Ok(Node::call(Builtin::Not, vec![operand], Type::Bool, span));
            }
            UnaryOp::USub => 0,
            UnaryOp::Invert => -1,
        };
        let left = Node::number(subtracted_from, span.clone());
        arithmetic(Operator::Subtract, left, self.value(&unary.operand), span)
    }

    pub(super) fn binary(
        &mut self,
        sign: ast::Operator,
        left: Node,
        right: Node,
        span: Span,
    ) -> Checked {
        let operator = integer_operator(sign, span.clone())?;
        let builtin = match (operator, &left.ty) {
            (Operator::Add, ty) if can_be_joined(ty) => {
                return self.concat(vec![left, right], span);
            }
            (Operator::Multiply, ty) if can_be_joined(ty) => return self.repeat(left, right, span),
            (Operator::Multiply, _) if can_be_joined(&right.ty) => {
                return self.with_value(left, |inner, times| inner.repeat(right, times, span));
            }
            (Operator::Modulo, Type::Str) => {
                return Err(
                    Fault::new(span, "`%` does not format text here").help("use an f-string")
                );
            }
            (Operator::Or, Type::Set(..)) => Builtin::Union,
            (Operator::And, Type::Set(..)) => Builtin::Intersection,
            (Operator::Subtract, Type::Set(..)) => Builtin::Difference,
            (Operator::Xor, Type::Set(..)) => Builtin::SymmetricDifference,
            (Operator::And | Operator::Or | Operator::Xor, _) => {
                return bitwise(operator, left, right, span);
            }
            _ => return arithmetic(operator, left, right, span),
        };
        let (sets, ty) = self.unite(vec![left, right])?;
        Ok(Node::call(builtin, sets, ty, span))
    }

    /// Strings, tuples or lists, end to end.
    pub(super) fn concat(&mut self, pieces: Vec<Node>, span: Span) -> Checked {
        if pieces.iter().all(|piece| matches!(piece.ty, Type::Record(_))) {
            let record = |inner: &mut Self, pieces: Vec<Node>| {
                inner.tuple_display(pieces.into_iter().flat_map(parts_of).collect(), span)
            };
            let is_open = |piece: &Node| piece.is_plain() || matches!(piece.kind, Kind::Display(_));
            return if pieces.iter().all(is_open) {
                record(self, pieces)
            } else {
                self.with_values(pieces, record)
            };
        }
        let (pieces, ty) = self.unite(pieces)?;
        // A chain is joined in one go. That would be too late to copy a list that a later piece changes.
        let mut flat = Vec::new();
        for piece in pieces {
            match piece.kind {
                Kind::Call(Builtin::Concat, inner) if !ty.is_mutable() => flat.extend(inner),
                _ => flat.push(piece),
            }
        }
        Ok(Node::call(Builtin::Concat, flat, ty, span))
    }

    fn repeat(&mut self, whole: Node, times: Node, span: Span) -> Checked {
        let whole = self.without_record(whole)?;
        let ty = whole.ty.clone();
        Ok(Node::call(Builtin::Repeat, vec![whole, into_integer(times)?], ty, span))
    }

    pub(super) fn logic(&mut self, logic: &ExprBoolOp, check: Operand<'a>) -> Checked {
        let mut operands = Vec::new();
        for syntax in &logic.values {
            let operand = check(self, syntax);
            operands.push(self.without_record(operand)?);
        }
        let (operands, ty) = self.unite(operands).map_err(|fault| {
            fault
                .help("`and` and `or` give one of their operands; for its truth, write `bool(...)`")
        })?;
        let connective = if logic.op == BoolOp::And { Connective::And } else { Connective::Or };
        Ok(Node::new(Kind::Logic(connective, operands), ty, span_of(logic)))
    }

    pub(super) fn conditional(&mut self, conditional: &ExprIf, check: Operand<'a>) -> Checked {
        let test = self.condition(&conditional.test);
        let branches = vec![check(self, &conditional.body), check(self, &conditional.orelse)];
        let (mut branches, ty) = self.unite(branches)?;
        let kind = Kind::Conditional(Box::new([test, branches.remove(0), branches.remove(0)]));
        Ok(Node::new(kind, ty, span_of(conditional)))
    }
}

pub(super) fn arithmetic(operator: Operator, left: Node, right: Node, span: Span) -> Checked {
    let left = Box::new(into_integer(left)?);
    let right = Box::new(into_integer(right)?);
    Ok(Node::new(Kind::Arithmetic(operator, left, right), Type::Int, span))
}

/// `&`, `|` or `^`, which give a `bool` if both sides are one.
fn bitwise(operator: Operator, left: Node, right: Node, span: Span) -> Checked {
    let sides = [left.ty.clone(), right.ty.clone()];
    let number = arithmetic(operator, left, right, span)?;
    Ok(match sides {
        [Type::Bool, Type::Bool] => number.through(Builtin::Truth, Type::Bool),
        _ if sides.contains(&Type::Int) => number,
        _ => convert(number, &Type::IntOrBool),
    })
}

/// Whether it is a sequence that `+` and `*` work on.
pub(super) fn can_be_joined(ty: &Type) -> bool {
    matches!(ty, Type::Str | Type::Record(_) | Type::Tuple(_) | Type::List(..))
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
