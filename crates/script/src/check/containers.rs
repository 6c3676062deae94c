//! Checking displays, comprehensions, and whatever is looped over.

use fewest_files::{Fault, Span};
use ruff_python_ast::{Comprehension, Expr, ExprDict};

use super::{Checked, Checker, expect_type, wrong_type};
use crate::parse::span_of;
use crate::tree::{Builtin, Generator, Kind, Loop, Node, Target};
use crate::types::{Flavour, Type};

impl Checker<'_> {
    /// Checks a display or a comprehension of any kind.
    pub(super) fn container(&mut self, syntax: &Expr) -> Checked {
        let span = span_of(syntax);
        match syntax {
            Expr::Tuple(tuple) => tuple_display(self.elements(&tuple.elts)?, span),
            Expr::List(list) => list_display(self.elements(&list.elts)?, span),
            Expr::Set(set) => into_set(list_display(self.elements(&set.elts)?, span)?),
            Expr::Dict(dict) => self.dict_display(dict),
            Expr::Generator(generator) => {
                self.generator(&generator.generators, span, |inner| inner.element(&generator.elt))
            }
            Expr::ListComp(list) => {
                let items =
                    self.generator(&list.generators, span, |inner| inner.element(&list.elt));
                into_flavour(items?, Flavour::List)
            }
            Expr::SetComp(set) => {
                into_set(self.generator(&set.generators, span, |inner| inner.element(&set.elt))?)
            }
            Expr::DictComp(dict) => {
                let entry = |inner: &mut Self| inner.entry(dict.key.as_deref(), &dict.value);
                into_dict(self.generator(&dict.generators, span, entry)?)
            }
            _ => self.value(syntax),
        }
    }

    /// Checks a value that is to be kept in a container.
    pub(super) fn element(&mut self, syntax: &Expr) -> Checked {
        let node = self.value(syntax)?;
        if let Type::Sequence(Flavour::Iterator, _) = node.ty {
            let fault = Fault::new(node.span, "an iterator cannot be kept");
            return Err(fault.help("put it in `list(...)`"));
        }
        Ok(node)
    }

    fn elements(&mut self, syntax: &[Expr]) -> Result<Vec<Node>, Fault> {
        syntax.iter().map(|element| self.element(element)).collect()
    }

    fn entry(&mut self, key: Option<&Expr>, value: &Expr) -> Checked {
        let span = span_of(value);
        let Some(key) = key else {
            return Err(Fault::new(span, "there is no `**` in a dictionary here"));
        };
        tuple_display(vec![self.element(key)?, self.element(value)?], span)
    }

    fn dict_display(&mut self, dict: &ExprDict) -> Checked {
        let mut entries = Vec::new();
        for item in &dict.items {
            entries.push(self.entry(item.key.as_ref(), &item.value)?);
        }
        into_dict(list_display(entries, span_of(dict))?)
    }

    /// Checks the loops of a comprehension, and then its `element` with their names in sight.
    pub(super) fn generator(
        &mut self,
        clauses: &[Comprehension],
        span: Span,
        element: impl FnOnce(&mut Self) -> Checked,
    ) -> Checked {
        let visible_before = self.visible.len();
        let mut loops = Vec::new();
        for clause in clauses {
            if clause.is_async {
                return Err(Fault::new(span_of(clause), "there is no `async` here"));
            }
            let (items, item_type) = into_items(self.value(&clause.iter)?)?;
            let target = self.target(&clause.target, item_type)?;
            let mut filters = Vec::new();
            for filter in &clause.ifs {
                filters.push(self.condition(filter)?);
            }
            loops.push(Loop { target, items, filters });
        }
        let element = element(self)?;
        self.visible.truncate(visible_before);
        Ok(generator_node(Generator { element, loops }, span))
    }

    /// A generator that gives `element` of each of `items`, which it sees under `name`.
    pub(super) fn mapped(
        &mut self,
        items: Node,
        name: &str,
        element: impl FnOnce(&mut Self, Node) -> Checked,
    ) -> Checked {
        let span = items.span.clone();
        let (items, item_type) = into_items(items)?;
        let local = self.bind(name, item_type);
        let element = element(self, self.local(local, span.clone()))?;
        self.visible.pop();
        let only_loop = Loop { target: Target::Local(local), items, filters: Vec::new() };
        Ok(generator_node(Generator { element, loops: vec![only_loop] }, span))
    }

    /// Binds the names that a loop assigns a value of this type to.
    fn target(&mut self, syntax: &Expr, ty: Type) -> Result<Target, Fault> {
        let names = match syntax {
            Expr::Name(name) => return Ok(Target::Local(self.bind(name.id.as_str(), ty))),
            Expr::Tuple(tuple) => &tuple.elts,
            Expr::List(list) => &list.elts,
            _ => return Err(Fault::new(span_of(syntax), "expected a name, or several")),
        };
        let part_types = match &ty {
            Type::Record(parts) if parts.len() == names.len() => parts.clone(),
            Type::Sequence(_, item) => vec![(**item).clone(); names.len()],
            _ => {
                let message = format!("`{ty}` cannot be unpacked into {} names", names.len());
                return Err(Fault::new(span_of(syntax), message));
            }
        };
        let mut parts = Vec::new();
        for (name, part_type) in names.iter().zip(part_types) {
            parts.push(self.target(name, part_type)?);
        }
        Ok(Target::Parts(parts, ty))
    }
}

fn generator_node(generator: Generator, span: Span) -> Node {
    let ty = Type::iterator_of(generator.element.ty.clone());
    Node::new(Kind::Generator(Box::new(generator)), ty, span)
}

fn untyped_display(span: Span) -> Fault {
    Fault::new(span, "nothing shows what this empty container would hold")
        .help("to ask whether something is empty, use `len`")
}

fn tuple_display(parts: Vec<Node>, span: Span) -> Checked {
    if parts.is_empty() {
        return Err(untyped_display(span));
    }
    let ty = Type::tuple_with(parts.iter().map(|part| part.ty.clone()).collect());
    Ok(Node::new(Kind::Display(parts), ty, span))
}

pub(super) fn list_display(items: Vec<Node>, span: Span) -> Checked {
    let Some(first) = items.first() else { return Err(untyped_display(span)) };
    for item in &items {
        expect_type(item, &first.ty)?;
    }
    let ty = Type::list_of(first.ty.clone());
    Ok(Node::new(Kind::Display(items), ty, span))
}

/// What a loop over `node` goes through, as a sequence, and the type of its items.
pub(super) fn into_items(node: Node) -> Result<(Node, Type), Fault> {
    if let Type::Set(_) = node.ty {
        let fault = Fault::new(node.span, "a set has no order to go through");
        return Err(fault.help("put it in `sorted(...)`"));
    }
    into_unordered_items(node)
}

/// As [`into_items`], for a use in which the order makes no difference.
pub(super) fn into_unordered_items(node: Node) -> Result<(Node, Type), Fault> {
    let item_type = match &node.ty {
        Type::Sequence(_, item) => {
            let item_type = (**item).clone();
            return Ok((node, item_type));
        }
        Type::Str => Type::Str,
        Type::Set(item) | Type::Dict(item, _) => (**item).clone(),
        _ => return Err(wrong_type(&node, "a string or a container of one type")),
    };
    Ok((node.through(Builtin::Items, Type::iterator_of(item_type.clone())), item_type))
}

pub(super) fn into_flavour(node: Node, flavour: Flavour) -> Checked {
    let (items, item_type) = into_items(node)?;
    Ok(items.through(Builtin::Items, Type::Sequence(flavour, Box::new(item_type))))
}

pub(super) fn into_set(node: Node) -> Checked {
    let (items, item_type) = into_unordered_items(node)?;
    check_hashable(&item_type, &items)?;
    Ok(items.through(Builtin::ToSet, Type::Set(Box::new(item_type))))
}

/// A dictionary from a sequence of pairs.
pub(super) fn into_dict(pairs: Node) -> Checked {
    let not_pairs = wrong_type(&pairs, "pairs of a key and a value");
    let Type::Sequence(_, pair) = &pairs.ty else { return Err(not_pairs) };
    let (key, value) = match &**pair {
        Type::Record(parts) if parts.len() == 2 => (parts[0].clone(), parts[1].clone()),
        Type::Sequence(_, item) => ((**item).clone(), (**item).clone()),
        _ => return Err(not_pairs),
    };
    check_hashable(&key, &pairs)?;
    Ok(pairs.through(Builtin::ToDict, Type::Dict(Box::new(key), Box::new(value))))
}

fn check_hashable(ty: &Type, place: &Node) -> Result<(), Fault> {
    if ty.is_hashable() {
        return Ok(());
    }
    let message = format!("`{ty}` cannot be in a set, or be a dictionary's key");
    Err(Fault::new(place.span.clone(), message).help("use a tuple"))
}
