//! Making a value of one type serve as another, and the faults for when it cannot.

use fewest_files::{Fault, Span};

use super::cells::{Purpose, is_too_large};
use super::functions::viewed_dict;
use super::{Checked, Checker};
use crate::tree::{Builtin, Kind, Node};
use crate::types::{Site, Type};

pub(super) fn ascii_text(text: &str, span: Span) -> Checked {
    if !text.is_ascii() {
        return Err(Fault::new(span, "a string can hold only ASCII"));
    }
    Ok(Node::text(text, span))
}

pub(super) fn wrong_type(node: &Node, wanted: &str) -> Fault {
    Fault::new(node.span.clone(), format!("expected {wanted}, but this is `{}`", node.ty))
}

/// The fault for a value of type `found` where there has been `expected`.
pub(super) fn clash(expected: &Type, found: &Type, span: &Span) -> Fault {
    if is_too_large(&Type::tuple_of(expected.clone()))
        || is_too_large(&Type::tuple_of(found.clone()))
    {
        return Fault::new(span.clone(), "this is nested too deeply, or holds itself");
    }
    let fault = Fault::new(span.clone(), format!("expected `{expected}`, but this is `{found}`"));
    let is_tuple = |ty: &Type| matches!(ty, Type::Tuple(_) | Type::Record(_));
    let is_list = |ty: &Type| matches!(ty, Type::List(..));
    if (is_tuple(expected) && is_list(found)) || (is_list(expected) && is_tuple(found)) {
        return fault.help("a tuple and a list do not mix; convert one with `list` or `tuple`");
    }
    match (expected, found) {
        (Type::Str, Type::Int) | (Type::Int, Type::Str) => {
            fault.help("numbers and text do not mix; convert one with `int` or `str`")
        }
        _ => fault,
    }
}

pub(super) fn expect_text(node: Node) -> Checked {
    if node.ty == Type::Str { Ok(node) } else { Err(clash(&Type::Str, &node.ty, &node.span)) }
}

pub(crate) fn into_integer(node: Node) -> Checked {
    if !node.ty.is_number() {
        return Err(wrong_type(&node, "an integer"));
    }
    Ok(convert(node, &Type::Int))
}

/// The same value as a type that holds its own.
pub(super) fn convert(node: Node, to: &Type) -> Node {
    match (node.kind, to) {
        (kind, _) if node.ty == *to => Node { kind, ..node },
        (kind @ Kind::Number(_), _) if to.is_number() => Node::new(kind, to.clone(), node.span),
        (Kind::Display(parts), Type::Record(types)) if parts.len() == types.len() => {
            let parts = parts.into_iter().zip(types).map(|(part, ty)| convert(part, ty));
            Node::new(Kind::Display(parts.collect()), to.clone(), node.span)
        }
        (Kind::Display(parts), Type::Tuple(item)) => {
            let parts = parts.into_iter().map(|part| convert(part, item));
            Node::new(Kind::Display(parts.collect()), to.clone(), node.span)
        }
        (kind, _) => Node { kind, ..node }.through(Builtin::Convert, to.clone()),
    }
}

/// Refuses what cannot be kept in a variable or a container.
pub(super) fn keepable(node: Node) -> Checked {
    if let Type::Iterator(_) = node.ty {
        let fault = Fault::new(node.span, "an iterator cannot be kept");
        return Err(fault.help("put it in `list(...)`"));
    }
    Ok(node)
}

pub(super) fn check_hashable(ty: &Type, span: &Span) -> Result<(), Fault> {
    if ty.is_hashable() {
        return Ok(());
    }
    let message = format!("`{ty}` cannot be in a set, or be a dictionary's key");
    Err(Fault::new(span.clone(), message).help("use a tuple"))
}

impl Checker<'_> {
    /// The cell for `purpose` in the function that is being checked.
    pub(super) fn cell(&mut self, purpose: Purpose) -> usize {
        self.cells.cell(self.frame.instance, purpose)
    }

    /// Lets a cell hold `ty`, which stands at `span`, and gives the cell's type.
    pub(super) fn widen(&mut self, cell: usize, ty: &Type, span: &Span) -> Result<Type, Fault> {
        self.cells.widen(cell, ty).ok_or_else(|| clash(&self.cells.read(cell), ty, span))
    }

    /// Lets a cell hold `node`, and gives that as the cell's type.
    pub(super) fn store(&mut self, cell: usize, node: Node) -> Checked {
        let node = keepable(node)?;
        let ty = self.widen(cell, &node.ty, &node.span)?;
        Ok(convert(node, &ty))
    }

    /// Lets a dictionary have `node` as a key if `part` is 0, and as a value if it is 1.
    pub(super) fn store_in_dict(&mut self, site: Site, part: usize, node: Node) -> Checked {
        let node = keepable(node)?;
        let ty = self.widen_dict(site, part, &node.ty, &node.span)?;
        Ok(convert(node, &ty))
    }

    pub(super) fn widen_dict(
        &mut self,
        site: Site,
        part: usize,
        ty: &Type,
        span: &Span,
    ) -> Result<Type, Fault> {
        if part == 0 {
            check_hashable(ty, span)?;
        }
        let mut entry = vec![Type::Unknown; 2];
        entry[part] = ty.clone();
        let part_of = |entry: Type| entry.children()[part].clone();
        let widened = self.cells.widen(site.0, &Type::Record(entry)).map(part_of);
        widened.ok_or_else(|| clash(&part_of(self.cells.read(site.0)), ty, span))
    }

    /// Gives all of `nodes` the one type that holds them, and gives that too.
    pub(super) fn unite(&mut self, nodes: Vec<Node>) -> Result<(Vec<Node>, Type), Fault> {
        let mut ty = Type::Unknown;
        for node in &nodes {
            ty = self.cells.join(&ty, &node.ty).ok_or_else(|| clash(&ty, &node.ty, &node.span))?;
        }
        let converted = nodes.into_iter().map(|node| Ok(convert(keepable(node)?, &ty)));
        Ok((converted.collect::<Result<_, _>>()?, ty))
    }

    /// A record as a tuple of one type. Any other value stays as it is.
    pub(super) fn without_record(&mut self, node: Node) -> Checked {
        let Type::Record(parts) = &node.ty else { return Ok(node) };
        let item = if parts.is_empty() {
            let cell = self.cell(Purpose::NoItems(node.span.clone()));
            self.cells.read(cell)
        } else {
            let message = format!("the parts of this `{}` differ in type", node.ty);
            let help = "unpack it, or index it with a literal";
            self.cells.join_all(parts).ok_or(Fault::new(node.span.clone(), message).help(help))?
        };
        Ok(convert(node, &Type::tuple_of(item)))
    }

    /// What `bool` makes of a value.
    pub(super) fn truth_of(&mut self, node: Node) -> Checked {
        match &node.ty {
            Type::Bool => Ok(node),
            Type::Iterator(_) if let Some(dict) = viewed_dict(&node) => self.truth_of(dict.clone()),
            Type::Iterator(_) => {
                let fault = Fault::new(node.span, "this is always true");
                Err(fault.help("to ask about every item, write `all(...)`"))
            }
            Type::Record(parts) => {
                let truth = Node::truth(!parts.is_empty(), node.span.clone());
                self.with_value(node, |_, _| Ok(truth))
            }
            Type::Unknown => Err(wrong_type(&node, "a condition")),
            _ => Ok(node.through(Builtin::Truth, Type::Bool)),
        }
    }

    /// Lets `body` use each of `values` any number of times, though they are worked out only once
    /// and in order.
    pub(super) fn with_values(
        &mut self,
        values: Vec<Node>,
        body: impl FnOnce(&mut Self, Vec<Node>) -> Checked,
    ) -> Checked {
        let mut bindings = Vec::new();
        let mut plain = Vec::new();
        for value in values {
            if value.is_plain() {
                plain.push(value);
                continue;
            }
            let value = keepable(value)?;
            let local = self.add_local("", value.ty.clone(), true);
            plain.push(self.local(local, value.span.clone()));
            bindings.push((local, value));
        }
        let mut node = body(self, plain)?;
        for (local, value) in bindings.into_iter().rev() {
            let (ty, span) = (node.ty.clone(), node.span.clone());
            node = Node::new(Kind::Let(local, Box::new([value, node])), ty, span);
        }
        Ok(node)
    }

    pub(super) fn with_value(
        &mut self,
        value: Node,
        body: impl FnOnce(&mut Self, Node) -> Checked,
    ) -> Checked {
        self.with_values(vec![value], |checker, mut plain| body(checker, plain.remove(0)))
    }
}

/// The parts of a record that is plain or is written out.
pub(super) fn parts_of(record: Node) -> Vec<Node> {
    if let Kind::Display(parts) = record.kind {
        return parts;
    }
    let part = |(position, ty): (usize, &Type)| {
        Node::new(Kind::Part(Box::new(record.clone()), position), ty.clone(), record.span.clone())
    };
    record.ty.children().into_iter().enumerate().map(part).collect()
}
