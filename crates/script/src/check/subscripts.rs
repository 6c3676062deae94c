//! Checking indices and slices.

use fewest_files::{Fault, Span};
use ruff_python_ast::{Expr, ExprSlice, ExprSubscript};

use super::conversions::{into_integer, parts_of, wrong_type};
use super::operators::can_be_joined;
use super::{Checked, Checker};
use crate::parse::span_of;
use crate::slices::Positions;
use crate::tree::{Builtin, Kind, Node, OMITTED};
use crate::types::Type;

impl Checker<'_> {
    pub(super) fn subscript(&mut self, subscript: &ExprSubscript) -> Checked {
        let span = span_of(subscript);
        let whole = self.value(&subscript.value);
        if let Expr::Slice(slice) = &*subscript.slice {
            let bounds = self.bounds(slice)?;
            return self.slice(whole, bounds, span);
        }
        let index = self.value(&subscript.slice);
        self.index(whole, index, span)
    }

    pub(super) fn index(&mut self, whole: Node, index: Node, span: Span) -> Checked {
        if let Type::Record(parts) = &whole.ty
            && let Some(written) = index.as_number()
            && let Ok(position) =
                usize::try_from(if written < 0 { written + parts.len() as i64 } else { written })
            && let Some(ty) = parts.get(position).cloned()
        {
            return Ok(Node::new(Kind::Part(Box::new(whole), position), ty, span));
        }
        let count = whole.ty.children().len();
        let whole = self.without_record(whole).map_err(|_| {
            let message = match index.as_number() {
                Some(_) => format!("the tuple has {count} parts"),
                None => {
                    "this tuple's parts differ in type, so its index must be a literal".to_owned()
                }
            };
            Fault::new(index.span.clone(), message)
        })?;
        match (&whole.ty, whole.ty.item()) {
            (Type::Str | Type::Tuple(_) | Type::List(..) | Type::Range, Some(item)) => {
                let is_pair = matches!(index.ty, Type::Record(_));
                let index = into_integer(index).map_err(|fault| match is_pair {
                    true => fault.help("index one level at a time, as in `grid[r][c]`"),
                    false => fault,
                })?;
                Ok(Node::call(Builtin::Index, vec![whole, index], item, span))
            }
            (Type::Dict(_, _, value), _) => {
                let value = (**value).clone();
                let (whole, key) = self.searched(whole, index)?;
                Ok(Node::call(Builtin::Lookup, vec![whole, key], value, span))
            }
            _ => Err(wrong_type(&whole, "a sequence or a dictionary")),
        }
    }

    /// The start, the stop and the step of a slice.
    pub(super) fn bounds(&mut self, slice: &ExprSlice) -> Result<Vec<Node>, Fault> {
        let bound = |written: &Option<Box<Expr>>| match written {
            Some(syntax) => self.integer(syntax).map(unlike_omitted),
            None => Ok(Node::number(OMITTED, span_of(slice))),
        };
        [&slice.lower, &slice.upper, &slice.step].into_iter().map(bound).collect()
    }

    pub(super) fn slice(&mut self, whole: Node, mut bounds: Vec<Node>, span: Span) -> Checked {
        if let Type::Record(parts) = &whole.ty
            && let [Some(start), Some(stop), Some(step)] =
                [0, 1, 2].map(|part| bounds[part].as_number())
            && let Some(positions) = Positions::of_slice(parts.len(), start, stop, step)
        {
            let picked = |inner: &mut Self, record: Node| {
                let parts = parts_of(record);
                let picked = positions.numbers().map(|position| parts[position as usize].clone());
                inner.tuple_display(picked.collect(), span)
            };
            return if whole.is_constant() {
                picked(self, whole)
            } else {
                self.with_value(whole, picked)
            };
        }
        if !can_be_joined(&whole.ty) && whole.ty != Type::Range {
            return Err(wrong_type(&whole, "a string, a tuple, a list or a range"));
        }
        let whole = self.without_record(whole)?;
        let ty = whole.ty.clone();
        bounds.insert(0, whole);
        Ok(Node::call(Builtin::Slice, bounds, ty, span))
    }
}

/// A bound that is written. The least integer works as the next one does, and so is told apart.
fn unlike_omitted(bound: Node) -> Node {
    if bound.as_number() == Some(OMITTED) { Node::number(OMITTED + 1, bound.span) } else { bound }
}

/// The bounds of the whole of a sequence, with this step.
pub(super) fn whole_slice(step: i64, span: &Span) -> Vec<Node> {
    [OMITTED, OMITTED, step].map(|bound| Node::number(bound, span.clone())).into()
}
