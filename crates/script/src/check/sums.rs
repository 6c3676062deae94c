//! Checking `sum`, of numbers and of sequences.

use fewest_files::{Fault, Span};

use super::conversions::{convert, into_integer, wrong_type};
use super::loops::generator_node;
use super::{Checked, Checker};
use crate::tree::{Builtin, Generator, Kind, Node};
use crate::types::Type;

impl Checker<'_> {
    /// `sum(items)`.
    pub(super) fn sum(&mut self, items: Node) -> Checked {
        Ok(self.items_to_add(items)?.through(Builtin::Sum, Type::Int))
    }

    /// `sum(items, start)`.
    pub(super) fn sum_from(&mut self, items: Node, start: Node, span: Span) -> Checked {
        if matches!(&start.kind, Kind::Display(parts) if parts.is_empty()) {
            return self.flattened(items, &start.ty, span);
        }
        if !start.ty.is_number() {
            return Err(wrong_type(&start, "an integer, `[]` or `()`"));
        }
        let items = self.items_to_add(items)?;
        let ty = if start.ty == Type::Int { Type::Int } else { Type::IntOrBool };
        let operands = vec![items, into_integer(start)?];
        Ok(convert(Node::call(Builtin::Sum, operands, Type::Int, span), &ty))
    }

    /// What a sum of numbers goes through. Items of any other type are refused.
    fn items_to_add(&mut self, items: Node) -> Checked {
        let (items, item_type) = self.unordered_items(items)?;
        if item_type.is_number() {
            return Ok(items);
        }
        let fault = wrong_type(&items, "numbers");
        Err(match item_type {
            Type::List(..) => fault.help("to join lists, write `sum(lists, [])`"),
            Type::Record(_) | Type::Tuple(_) => {
                fault.help("to join tuples, write `sum(tuples, ())`")
            }
            _ => fault,
        })
    }

    /// `sum(pieces, [])` or `sum(pieces, ())`, as `item for piece in pieces for item in piece`.
    fn flattened(&mut self, pieces: Node, start: &Type, span: Span) -> Checked {
        let (over_pieces, piece) = self.loop_over(pieces)?;
        let makes_list = matches!(start, Type::List(..));
        let (is_of_that_kind, wanted) = if makes_list {
            (matches!(piece.ty, Type::List(..)), "lists to add to `[]`")
        } else {
            (matches!(piece.ty, Type::Record(_) | Type::Tuple(_)), "tuples to add to `()`")
        };
        if !is_of_that_kind {
            let message = format!("expected {wanted}, but each item is `{}`", piece.ty);
            return Err(Fault::new(piece.span, message));
        }
        let (over_items, element) = self.loop_over(piece)?;
        let loops = vec![over_pieces, over_items];
        let items = generator_node(Generator { element, loops }, span.clone());
        if makes_list { self.list_of(items, span) } else { self.tuple_of(items) }
    }
}
