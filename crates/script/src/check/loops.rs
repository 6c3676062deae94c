//! Checking what is looped over, and the loops of comprehensions.

use fewest_files::{Fault, Span};
use ruff_python_ast::{Comprehension, Expr};

use super::assignments::Binding;
use super::conversions::wrong_type;
use super::{Checked, Checker};
use crate::parse::span_of;
use crate::resolve::names_in;
use crate::tree::{Builtin, Generator, Kind, Loop, Node, Place, Target};
use crate::types::Type;

/// The most loops that one comprehension may have.
const MAX_LOOPS: usize = 20;

impl Checker<'_> {
    /// What a loop over `node` goes through, and the type of its items.
    pub(super) fn items(&mut self, node: Node) -> Result<(Node, Type), Fault> {
        if let Type::Set(..) = node.ty {
            let fault = Fault::new(node.span, "a set has no order to go through");
            return Err(fault.help("put it in `sorted(...)`"));
        }
        self.unordered_items(node)
    }

    /// As [`items`](Self::items), for a use in which the order makes no difference.
    pub(super) fn unordered_items(&mut self, node: Node) -> Result<(Node, Type), Fault> {
        let node = self.without_record(node)?;
        let Some(item) = node.ty.item() else {
            let fault = wrong_type(&node, "a string or a container of one type");
            return Err(if node.ty.is_number() {
                fault.help("to count, use `range(...)`")
            } else {
                fault
            });
        };
        Ok(match node.ty {
            Type::Str | Type::Set(..) | Type::Dict(..) => {
                (node.through(Builtin::Items, Type::iterator_of(item.clone())), item)
            }
            _ => (node, item),
        })
    }

    /// Checks the loops of a comprehension, and then its `element` with their names in sight.
    pub(super) fn generator(
        &mut self,
        clauses: &[Comprehension],
        span: Span,
        element: impl FnOnce(&mut Self) -> Checked,
    ) -> Checked {
        if let Some(extra) = clauses.get(MAX_LOOPS) {
            let message = format!("a comprehension can have at most {MAX_LOOPS} loops");
            return Err(Fault::new(span_of(extra), message));
        }
        refuse_rebinding(clauses)?;
        let visible_before = self.frame.visible.len();
        let mut loops = Vec::new();
        for clause in clauses {
            if clause.is_async {
                return Err(Fault::new(span_of(clause), "there is no `async` here"));
            }
            let items = self.value(&clause.iter);
            let (items, item_type) = self.items(items)?;
            let target = self.target(&clause.target, item_type, Binding::Comprehension)?;
            let filters = clause.ifs.iter().map(|filter| self.condition(filter)).collect();
            loops.push(Loop { target, items, filters });
        }
        let element = element(self)?;
        self.frame.visible.truncate(visible_before);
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
        let (items, ty) = self.items(items)?;
        let local = self.bind(name, ty.clone());
        let element = element(self, self.local(local, span.clone()))?;
        self.frame.visible.pop();
        let target = Target { place: Place::Local(local), ty, span: span.clone() };
        let only_loop = Loop { target, items, filters: Vec::new() };
        Ok(generator_node(Generator { element, loops: vec![only_loop] }, span))
    }

    /// A loop of a generator over `items`, and its item.
    pub(super) fn loop_over(&mut self, items: Node) -> Result<(Loop, Node), Fault> {
        let span = items.span.clone();
        let (items, ty) = self.items(items)?;
        let local = self.add_local("", ty.clone(), true);
        let target = Target { place: Place::Local(local), ty, span: span.clone() };
        Ok((Loop { target, items, filters: Vec::new() }, self.local(local, span)))
    }
}

pub(super) fn generator_node(generator: Generator, span: Span) -> Node {
    let ty = Type::iterator_of(generator.element.ty.clone());
    Node::new(Kind::Generator(Box::new(generator)), ty, span)
}

/// In Python all the loops of a comprehension share their names, so a later loop would change what
/// an earlier part reads. That is never meant.
fn refuse_rebinding(clauses: &[Comprehension]) -> Result<(), Fault> {
    let mut read: Vec<&Expr> = Vec::new();
    for (position, clause) in clauses.iter().enumerate() {
        read.extend((position > 0).then_some(&clause.iter));
        for bound in names_in(&clause.target) {
            if read.iter().flat_map(|syntax| names_in(syntax)).any(|name| name.id == bound.id) {
                let message = format!("`{}` is used earlier in this comprehension", bound.id);
                return Err(Fault::new(span_of(bound), message).help("give this one another name"));
            }
        }
        read.extend(&clause.ifs);
    }
    Ok(())
}
