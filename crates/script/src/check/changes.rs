//! Checking the statements that change a list, a set or a dictionary.

use fewest_files::{Fault, Span};
use ruff_python_ast::{self as ast, Arguments, Expr, ExprAttribute, ExprSubscript};

use super::conversions::{check_hashable, into_integer, wrong_type};
use super::functions::check_keywords;
use super::methods::no_such_method;
use super::statements::Block;
use super::subscripts::whole_slice;
use super::{Checked, Checker};
use crate::parse::span_of;
use crate::program::Statement;
use crate::tree::{Builtin, Kind, Node, OMITTED, Place, Target};
use crate::types::Type;

/// A statement that calls `builtin`, and drops any value that it gives.
fn change(builtin: Builtin, operands: Vec<Node>, span: &Span) -> Statement {
    let ty = match (builtin, &operands[0].ty) {
        (Builtin::Pop, Type::List(_, item)) | (Builtin::PopKey, Type::Dict(_, _, item)) => {
            (**item).clone()
        }
        _ => Type::Nothing,
    };
    Statement::Evaluate(Node::call(builtin, operands, ty, span.clone()))
}

impl Checker<'_> {
    /// A call of a method that changes its object and gives no value.
    pub(super) fn changing_method(
        &mut self,
        method: &ExprAttribute,
        given: &Arguments,
        span: Span,
        out: &mut Block,
    ) -> Result<(), Fault> {
        let (name, object) = (method.attr.as_str(), self.value(&method.value));
        if name != "sort" {
            check_keywords(given, &[])?;
        }
        let mut arguments: Vec<_> = given.args.iter().map(|one| self.value(one)).collect();
        let statement = match (name, object.ty.clone(), arguments.len()) {
            ("append", Type::List(site, _), 1) => change(
                Builtin::Append,
                vec![object, self.store(site.0, arguments.remove(0))?],
                &span,
            ),
            ("insert", Type::List(..), 2) => {
                let object = self.kept(object, out)?;
                let index = self.kept(into_integer(arguments.remove(0))?, out)?;
                let items = self.tuple_display(arguments, span.clone())?;
                self.splice(object, empty_slice_at(index), items, &span)?
            }
            ("extend", Type::List(..), 1) | ("update", Type::Set(..) | Type::Dict(..), 1) => {
                let object = self.kept(object, out)?;
                self.extend(object, arguments.remove(0), &span)?
            }
            ("remove", Type::List(..), 1) => {
                let object = self.kept(object, out)?;
                let (object, item) = self.searched(object, arguments.remove(0))?;
                let mut operands = vec![object.clone(), item];
                operands.extend(whole_slice(1, &span).drain(..2));
                let position = Node::call(Builtin::Position, operands, Type::Int, span.clone());
                change(Builtin::Pop, vec![object, position], &span)
            }
            ("add", Type::Set(..), 1) => self.add(object, arguments.remove(0), &span)?,
            ("discard" | "remove", Type::Set(..), 1) => {
                let (object, item) = self.searched(object, arguments.remove(0))?;
                change(
                    if name == "remove" { Builtin::PopKey } else { Builtin::Discard },
                    vec![object, item],
                    &span,
                )
            }
            ("reverse" | "sort", Type::List(..), 0)
            | ("clear", Type::List(..) | Type::Set(..) | Type::Dict(..), 0) => {
                let object = self.kept(object, out)?;
                let contents = match name {
                    "reverse" => {
                        self.slice(object.clone(), whole_slice(-1, &span), span.clone())?
                    }
                    "sort" => {
                        let sorted = self.sorted(object.clone(), Some(given), span.clone())?;
                        self.hide_from_keys(&object, sorted, out)?
                    }
                    _ => empty_like(&object),
                };
                self.overwrite(object, contents, &span)?
            }
            (_, ty, _) => return Err(no_such_method(&ty, method)),
        };
        out.push(statement);
        Ok(())
    }

    /// CPython empties a list while it sorts it. That is done here too, if a key may see the list.
    fn hide_from_keys(&mut self, list: &Node, mut sorted: Node, out: &mut Block) -> Checked {
        let may_see = |node: &Node| matches!(node.kind, Kind::Invoke(..)) || node.ty == list.ty;
        if let Kind::Call(Builtin::SortedByKey, operands) = &mut sorted.kind
            && let [Node { kind: Kind::Generator(pairs), .. }, is_reversed] = &mut operands[..]
            && pairs.element.has(&may_see)
        {
            *is_reversed = self.kept(is_reversed.clone(), out)?;
            pairs.loops[0].items = self.kept(pairs.loops[0].items.clone(), out)?;
            out.push(self.overwrite(list.clone(), empty_like(list), &list.span)?);
        }
        Ok(sorted)
    }

    /// What `+=` and the like do to a container, which is changed in place. `object` is plain.
    pub(super) fn change_in_place(
        &mut self,
        sign: ast::Operator,
        object: Node,
        operand: Node,
        span: &Span,
    ) -> Result<Statement, Fault> {
        match (sign, &object.ty, &operand.ty) {
            (ast::Operator::Add, Type::List(..), _)
            | (ast::Operator::BitOr, Type::Set(..), Type::Set(..))
            | (ast::Operator::BitOr, Type::Dict(..), Type::Dict(..)) => {
                self.extend(object, operand, span)
            }
            _ => {
                let contents = self.binary(sign, object.clone(), operand, span.clone())?;
                self.overwrite(object, contents, span)
            }
        }
    }

    fn overwrite(&mut self, object: Node, contents: Node, span: &Span) -> Result<Statement, Fault> {
        Ok(change(Builtin::Overwrite, self.unite(vec![object, contents])?.0, span))
    }

    fn add(&mut self, set: Node, item: Node, span: &Span) -> Result<Statement, Fault> {
        let Type::Set(site, _) = set.ty else { return Err(wrong_type(&set, "a set")) };
        check_hashable(&item.ty, &item.span)?;
        Ok(change(Builtin::Add, vec![set, self.store(site.0, item)?], span))
    }

    /// Adds `items` to a container that is plain.
    fn extend(&mut self, object: Node, items: Node, span: &Span) -> Result<Statement, Fault> {
        let (items, ty) = match (&object.ty, &items.ty) {
            // A list may be extended by itself, so these are copied first.
            (Type::List(..), Type::List(..) | Type::Tuple(_) | Type::Record(_)) => {
                let end = Node::number(i64::MAX, span.clone());
                return self.splice(object, empty_slice_at(end), items, span);
            }
            (Type::Set(..), _) => self.unordered_items(items)?,
            (Type::Dict(..), Type::Dict(_, key, value)) => {
                let pair = Type::Record(vec![(**key).clone(), (**value).clone()]);
                (items.through(Builtin::Entries, Type::iterator_of(pair.clone())), pair)
            }
            _ => self.items(items)?,
        };
        let (target, item) = self.temporary(ty, span);
        let step = match object.ty {
            Type::List(site, _) => {
                change(Builtin::Append, vec![object, self.store(site.0, item)?], span)
            }
            Type::Set(..) => self.add(object, item, span)?,
            _ => {
                let part = |inner: &mut Self, position| {
                    inner.index(item.clone(), Node::number(position, span.clone()), span.clone())
                };
                if !matches!(&item.ty, Type::Record(parts) if parts.len() == 2) {
                    return Err(wrong_type(&items, "pairs of a key and a value"));
                }
                let (key, value) = (part(self, 0)?, part(self, 1)?);
                Statement::Assign(
                    self.item_target(object, key, value.ty.clone(), span.clone())?,
                    value,
                )
            }
        };
        Ok(Statement::for_each(target, items, vec![step]))
    }

    /// Puts `items` in the place of a slice of a list. `bounds` has its start, stop and step.
    fn splice(
        &mut self,
        list: Node,
        bounds: Vec<Node>,
        items: Node,
        span: &Span,
    ) -> Result<Statement, Fault> {
        let Type::List(site, _) = list.ty else { return Err(unchangeable(&list)) };
        let items = match items.ty {
            Type::Record(ref parts) if parts.is_empty() => {
                Node::new(Kind::Display(Vec::new()), Type::tuple_of(Type::Unknown), items.span)
            }
            _ => items,
        };
        let (items, item_type) = self.items(items)?;
        let wanted = self.widen(site.0, &item_type, &items.span)?;
        let items = self.items_as(items, &wanted)?;
        let operands = [vec![list], bounds, vec![self.tuple_of(items)?]].concat();
        Ok(change(Builtin::Splice, operands, span))
    }

    /// `list[start:stop:step] = items`, or `del list[start:stop]` if there are no `items`.
    pub(super) fn assign_slice(
        &mut self,
        slice: &ExprSubscript,
        items: Option<Node>,
    ) -> Result<Statement, Fault> {
        let span = span_of(slice);
        let list = self.value(&slice.value);
        let Expr::Slice(bounds) = &*slice.slice else { return Err(wrong_type(&list, "a slice")) };
        let mut bounds = self.bounds(bounds)?;
        if bounds[2].as_number() == Some(OMITTED) {
            bounds[2] = Node::number(1, span.clone());
        } else if items.is_none() {
            let fault = Fault::new(span, "a slice that is deleted can have no step");
            return Err(fault.help("keep the other items with a comprehension"));
        }
        let items = items.map_or_else(|| self.tuple_display(Vec::new(), span.clone()), Ok)?;
        self.splice(list, bounds, items, &span)
    }

    pub(super) fn delete(&mut self, syntax: &Expr) -> Result<Statement, Fault> {
        let span = span_of(syntax);
        let Expr::Subscript(subscript) = syntax else {
            return Err(Fault::new(span, "only an item or a slice can be deleted"));
        };
        if subscript.slice.is_slice_expr() {
            return self.assign_slice(subscript, None);
        }
        let (whole, index) = (self.value(&subscript.value), self.value(&subscript.slice));
        match whole.ty {
            Type::List(..) => Ok(change(Builtin::Pop, vec![whole, into_integer(index)?], &span)),
            Type::Dict(..) => {
                let (whole, key) = self.searched(whole, index)?;
                Ok(change(Builtin::PopKey, vec![whole, key], &span))
            }
            _ => Err(unchangeable(&whole)),
        }
    }

    /// An item of a list or a dictionary, which is given a value of type `ty`.
    pub(super) fn item_target(
        &mut self,
        whole: Node,
        index: Node,
        ty: Type,
        span: Span,
    ) -> Result<Target, Fault> {
        let index = match whole.ty {
            Type::List(site, _) => {
                self.widen(site.0, &ty, &span)?;
                into_integer(index)?
            }
            Type::Dict(site, ..) => {
                self.widen_dict(site, 1, &ty, &span)?;
                self.store_in_dict(site, 0, index)?
            }
            _ => return Err(unchangeable(&whole)),
        };
        Ok(Target { place: Place::Item(Box::new([whole, index])), ty, span })
    }
}

/// The bounds of `[index:index]`, where new items go in without replacing any.
fn empty_slice_at(index: Node) -> Vec<Node> {
    let step = Node::number(1, index.span.clone());
    vec![index.clone(), index, step]
}

/// An empty container of the same type.
fn empty_like(object: &Node) -> Node {
    let display = |ty| Node::new(Kind::Display(Vec::new()), ty, object.span.clone());
    match &object.ty {
        Type::Set(_, item) => {
            display(Type::Tuple(item.clone())).through(Builtin::ToSet, object.ty.clone())
        }
        Type::Dict(_, key, value) => {
            let pair = Type::Record(vec![(**key).clone(), (**value).clone()]);
            display(Type::tuple_of(pair)).through(Builtin::ToDict, object.ty.clone())
        }
        ty => display(ty.clone()),
    }
}

fn unchangeable(whole: &Node) -> Fault {
    let fault =
        Fault::new(whole.span.clone(), format!("a `{}` cannot be changed in place", whole.ty));
    match whole.ty {
        Type::Str => fault.help(
            "build a new one, as in `s[:i] + c + s[i + 1:]`, or make a copy with `list(...)`",
        ),
        Type::Record(_) | Type::Tuple(_) => fault.help("make a copy with `list(...)` first"),
        _ => fault,
    }
}
