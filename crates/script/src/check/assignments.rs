//! Checking assignments, and what they assign to.

use fewest_files::{Fault, Span};
use ruff_python_ast::{Expr, StmtAugAssign};

use super::conversions::{convert, keepable, wrong_type};
use super::statements::Block;
use super::{Checked, Checker};
use crate::parse::span_of;
use crate::program::Statement;
use crate::tree::{Builtin, Kind, Node, OMITTED, Place, Target};
use crate::types::Type;

/// Whose names a target has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Binding {
    /// Variables of the file.
    Statement,
    /// New ones, which only the rest of the comprehension sees.
    Comprehension,
}

impl Checker<'_> {
    /// Checks what a value of type `ty` is assigned to.
    pub(super) fn target(
        &mut self,
        syntax: &Expr,
        ty: Type,
        binding: Binding,
    ) -> Result<Target, Fault> {
        let span = span_of(syntax);
        let place = match (syntax, binding) {
            (Expr::Name(name), Binding::Comprehension) => {
                Place::Local(self.bind(name.id.as_str(), ty.clone()))
            }
            (Expr::Name(_), _) if let Some(&variable) = self.resolved.writes.get(&span.start) => {
                return self.variable_target(variable, ty, span);
            }
            (Expr::Subscript(item), Binding::Statement) if !item.slice.is_slice_expr() => {
                let (whole, index) = (self.value(&item.value), self.value(&item.slice));
                return self.item_target(whole, index, ty, span);
            }
            _ if let Some(names) = unpacked_names(syntax) => {
                let part_types = match (&ty, ty.item()) {
                    (Type::Record(parts), _) if parts.len() == names.len() => parts.clone(),
                    (Type::Tuple(_) | Type::List(..) | Type::Str, Some(item)) => {
                        vec![item; names.len()]
                    }
                    _ => {
                        let message =
                            format!("`{ty}` cannot be unpacked into {} names", names.len());
                        return Err(Fault::new(span, message));
                    }
                };
                let parts =
                    names.iter().zip(part_types).map(|(name, ty)| self.target(name, ty, binding));
                Place::Parts(parts.collect::<Result<_, _>>()?)
            }
            (Expr::Starred(_) | Expr::Subscript(_), _) => {
                return Err(Fault::new(span, "this can be assigned to only on a line of its own"));
            }
            _ => return Err(Fault::new(span, "expected a name, or several")),
        };
        Ok(Target { place, ty, span })
    }

    pub(super) fn variable_target(
        &mut self,
        variable: usize,
        ty: Type,
        span: Span,
    ) -> Result<Target, Fault> {
        let cell = self.cell_of(variable);
        if self.cells.widen(cell, &ty).is_none() {
            let (name, other) = (self.resolved.variables[variable].name, self.cells.read(cell));
            let message =
                format!("`{name}` is `{ty}` here, but a use of it may also see `{other}`");
            return Err(Fault::new(span, message).help("give both the same type, or use two names"));
        }
        Ok(Target { place: self.place_of(variable), ty, span })
    }

    /// A new local that the user did not write, as a target and as a value.
    pub(super) fn temporary(&mut self, ty: Type, span: &Span) -> (Target, Node) {
        let local = self.add_local("", ty.clone(), false);
        (
            Target { place: Place::Local(local), ty, span: span.clone() },
            self.local(local, span.clone()),
        )
    }

    /// A plain expression for the value that `node` has now.
    pub(super) fn kept(&mut self, node: Node, out: &mut Block) -> Checked {
        if node.is_plain() { Ok(node) } else { self.copied(node, out) }
    }

    /// As [`kept`](Self::kept), for a value that must outlast assignments to variables.
    fn copied(&mut self, node: Node, out: &mut Block) -> Checked {
        let node = keepable(node)?;
        let (target, copy) = self.temporary(node.ty.clone(), &node.span);
        out.push(Statement::Assign(target, node));
        Ok(copy)
    }

    pub(super) fn assign_all(
        &mut self,
        targets: &[Expr],
        value: &Expr,
        out: &mut Block,
    ) -> Result<(), Fault> {
        let value = self.value(value);
        if let [only] = targets {
            return self.assign(only, value, out);
        }
        let value = if value.is_constant() { value } else { self.copied(value, out)? };
        targets.iter().try_for_each(|target| self.assign(target, value.clone(), out))
    }

    fn assign(&mut self, syntax: &Expr, mut value: Node, out: &mut Block) -> Result<(), Fault> {
        if let Expr::Subscript(slice) = syntax
            && slice.slice.is_slice_expr()
        {
            // A list is read last, since the slice's own expressions may change it.
            let is_list = matches!(value.ty, Type::List(..));
            let items = if is_list { value } else { self.tuple_of(value)? };
            let items = self.kept(items, out)?;
            out.push(self.assign_slice(slice, Some(items))?);
            return Ok(());
        }
        let names = unpacked_names(syntax);
        let is_lazy = matches!(value.ty, Type::Iterator(_));
        if names.is_some() && (is_lazy || matches!(value.ty, Type::Range | Type::Dict(..))) {
            value = self.tuple_of(value)?;
        } else if is_lazy && self.is_unread_starts(syntax) {
            self.round.lazy_starts.push(value.clone());
            value = self.tuple_of(value)?;
        }
        if let Some(names) = names.filter(|names| names.iter().any(Expr::is_starred_expr)) {
            return self.assign_with_rest(names, value, out);
        }
        let mut value = keepable(value)?;
        let mut target = self.target(syntax, value.ty.clone(), Binding::Statement)?;
        let variable = match target.place {
            Place::Variable(global) => Some(&mut self.round.globals[global]),
            Place::Local(local) => Some(&mut self.frame.locals[local]),
            _ => None,
        };
        if let Some(variable) = variable {
            value = convert(value, &variable.ty);
            target.ty = value.ty.clone();
            if variable.is_fixed
                && value.is_constant()
                && matches!(target.place, Place::Variable(_))
            {
                variable.constant = Some(value.clone());
            }
        }
        out.push(Statement::Assign(target, value));
        Ok(())
    }

    /// Whether it is the variable `starts`, and nothing but the search reads that.
    fn is_unread_starts(&self, syntax: &Expr) -> bool {
        let starts = self.resolved.exports.get("starts").map(|export| export.variable);
        self.resolved
            .writes
            .get(&span_of(syntax).start)
            .is_some_and(|&variable| Some(variable) == starts && !self.resolved.is_read(variable))
    }

    /// `first, *rest = value`, and the like.
    fn assign_with_rest(
        &mut self,
        names: &[Expr],
        value: Node,
        out: &mut Block,
    ) -> Result<(), Fault> {
        let span = value.span.clone();
        let before = names.iter().take_while(|name| !name.is_starred_expr()).count() as i64;
        let after = names.len() as i64 - before - 1;
        let value = self.tuple_of(value)?;
        let value = self.copied(value, out)?;
        let number = |number| Node::number(number, span.clone());
        match &value.ty {
            Type::Record(parts) if parts.len() + 1 < names.len() => {
                return Err(wrong_type(&value, &format!("at least {} parts", names.len() - 1)));
            }
            Type::Record(_) => {}
            // Unpacking a slice of the least length faults as Python does if there are fewer items.
            ty => {
                let least = Type::Record(vec![ty.item().unwrap_or(Type::Unknown); names.len() - 1]);
                let bounds = vec![number(OMITTED), number(before + after), number(OMITTED)];
                let first_items = self.slice(value.clone(), bounds, span.clone())?;
                out.push(Statement::Evaluate(first_items.through(Builtin::ToRecord, least)));
            }
        }
        for (position, name) in (0..).zip(names) {
            match name {
                Expr::Starred(rest) if position == before => {
                    let stop = if after == 0 { OMITTED } else { -after };
                    let bounds = vec![number(before), number(stop), number(OMITTED)];
                    let items = self.slice(value.clone(), bounds, span.clone())?;
                    let list = self.list_of(items, span_of(name))?;
                    self.assign(&rest.value, list, out)?;
                }
                _ => {
                    let index =
                        if position < before { position } else { position - names.len() as i64 };
                    let item = self.index(value.clone(), number(index), span.clone())?;
                    self.assign(name, item, out)?;
                }
            }
        }
        Ok(())
    }

    /// `target += value`, and the like.
    pub(super) fn augment(&mut self, assign: &StmtAugAssign, out: &mut Block) -> Result<(), Fault> {
        let (span, place) = (span_of(assign), span_of(&*assign.target));
        let (old, item) = match &*assign.target {
            Expr::Subscript(subscript) if !subscript.slice.is_slice_expr() => {
                let (mut whole, mut index) =
                    (self.value(&subscript.value), self.value(&subscript.slice));
                // These are used twice, which is harmless unless something on the line may change them.
                let operand = self.value(&assign.value);
                if [&whole, &index, &operand].iter().any(|node| node.has(&may_change_something)) {
                    whole = self.kept(whole, out)?;
                    index = self.kept(index, out)?;
                }
                (
                    self.index(whole.clone(), index.clone(), place.clone())?,
                    Some((whole, index, operand)),
                )
            }
            Expr::Name(_) => (self.value(&assign.target), None),
            _ => return Err(Fault::new(place, "expected a name or an item")),
        };
        let (operand, item) = match item {
            Some((whole, index, operand)) => (operand, Some((whole, index))),
            None => (self.value(&assign.value), None),
        };
        let new = if old.ty.is_mutable() {
            let object = self.kept(old, out)?;
            out.push(self.change_in_place(assign.op, object.clone(), operand, &span)?);
            object
        } else {
            self.binary(assign.op, old, operand, span)?
        };
        let Some((whole, index)) = item else { return self.assign(&assign.target, new, out) };
        out.push(Statement::Assign(self.item_target(whole, index, new.ty.clone(), place)?, new));
        Ok(())
    }
}

fn may_change_something(node: &Node) -> bool {
    matches!(node.kind, Kind::Invoke(..))
        || matches!(node.kind, Kind::Call(builtin, _) if builtin.changes_object())
}

fn unpacked_names(syntax: &Expr) -> Option<&[Expr]> {
    match syntax {
        Expr::Tuple(tuple) => Some(&tuple.elts),
        Expr::List(list) => Some(&list.elts),
        _ => None,
    }
}
