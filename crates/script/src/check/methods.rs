//! Checking calls of methods. Those that change their object are statements, and are not here.

use fewest_files::{Fault, Span};
use ruff_python_ast::{Expr, ExprAttribute};

use super::containers::into_items;
use super::{Checked, Checker, expect_type, into_integer, wrong_type};
use crate::parse::span_of;
use crate::tree::{Builtin, Node};
use crate::types::{Flavour, Type};

/// What `strip` removes if it is given nothing: all of ASCII that Python takes for white space.
const BLANKS: &str = " \t\n\r\x0b\x0c\x1c\x1d\x1e\x1f";

/// A method's meaning, the types of its arguments, and the type of its result.
struct Overload(Builtin, Vec<Type>, Type);

impl Checker<'_> {
    pub(super) fn method(&mut self, method: &ExprAttribute, given: &[Expr], span: Span) -> Checked {
        let name = method.attr.as_str();
        let mut object = self.value(&method.value)?;
        if object.ty == Type::Bool {
            object = into_integer(object)?;
        }
        let arguments: Result<Vec<_>, _> = given.iter().map(|one| self.value(one)).collect();
        let mut arguments = arguments?;
        match (name, &object.ty, arguments.len()) {
            ("copy", Type::Sequence(Flavour::List, _) | Type::Set(_) | Type::Dict(..), 0) => {
                return Ok(object);
            }
            ("join", Type::Str, 1) => return join(object, arguments.remove(0), span),
            ("strip", Type::Str, 0) => arguments.push(Node::text(BLANKS, span.clone())),
            _ => {}
        }
        let Some(Overload(builtin, wanted, result)) = overload(&object.ty, name, arguments.len())
        else {
            let message =
                format!("`{}` has no method `{name}` that takes these arguments", object.ty);
            return Err(Fault::new(span_of(&method.attr), message));
        };
        for (argument, ty) in arguments.iter().zip(&wanted) {
            expect_type(argument, ty)?;
        }
        arguments.insert(0, object);
        Ok(Node::call(builtin, arguments, result, span))
    }
}

fn join(separator: Node, pieces: Node, span: Span) -> Checked {
    let (pieces, piece_type) = into_items(pieces)?;
    if piece_type != Type::Str {
        return Err(wrong_type(&pieces, "strings"));
    }
    Ok(Node::call(Builtin::Join, vec![separator, pieces], Type::Str, span))
}

/// The method `name` of `object`, if it has one that takes `count` arguments.
fn overload(object: &Type, name: &str, count: usize) -> Option<Overload> {
    let found = match (object, name) {
        (Type::Str, _) => return string_overload(name, count),
        (Type::Int, "bit_count") => Overload(Builtin::BitCount, Vec::new(), Type::Int),
        (Type::Int, "bit_length") => Overload(Builtin::BitLength, Vec::new(), Type::Int),
        (Type::Sequence(flavour, item), "count" | "index")
            if *flavour != Flavour::Iterator && item.is_ordered() =>
        {
            let builtin = if name == "count" { Builtin::Count } else { Builtin::Position };
            Overload(builtin, vec![(**item).clone()], Type::Int)
        }
        (Type::Dict(key, value), _) => dict_overload((**key).clone(), (**value).clone(), name)?,
        _ => return None,
    };
    let Overload(_, wanted, _) = &found;
    (wanted.len() == count).then_some(found)
}

fn dict_overload(key: Type, value: Type, name: &str) -> Option<Overload> {
    let view = |builtin, item| Overload(builtin, Vec::new(), Type::iterator_of(item));
    Some(match name {
        "get" => Overload(Builtin::Get, vec![key, value.clone()], value),
        "keys" => view(Builtin::Items, key),
        "values" => view(Builtin::Values, value),
        "items" => view(Builtin::Entries, Type::tuple_with(vec![key, value])),
        _ => return None,
    })
}

fn string_overload(name: &str, count: usize) -> Option<Overload> {
    let (builtin, result) = match (name, count) {
        ("count", 1) => (Builtin::CountText, Type::Int),
        ("find", 1) => (Builtin::Find, Type::Int),
        ("rfind", 1) => (Builtin::FindLast, Type::Int),
        ("index", 1) => (Builtin::FindOrFail, Type::Int),
        ("split", 0) => (Builtin::SplitAtBlanks, Type::list_of(Type::Str)),
        ("split", 1) => (Builtin::Split, Type::list_of(Type::Str)),
        ("replace", 2) => (Builtin::Replace, Type::Str),
        ("strip", 1) => (Builtin::Strip, Type::Str),
        ("startswith", 1) => (Builtin::StartsWith, Type::Bool),
        ("endswith", 1) => (Builtin::EndsWith, Type::Bool),
        ("lower", 0) => (Builtin::Lower, Type::Str),
        ("upper", 0) => (Builtin::Upper, Type::Str),
        ("islower", 0) => (Builtin::IsLower, Type::Bool),
        ("isupper", 0) => (Builtin::IsUpper, Type::Bool),
        ("isdigit", 0) => (Builtin::IsDigit, Type::Bool),
        ("isalpha", 0) => (Builtin::IsAlpha, Type::Bool),
        _ => return None,
    };
    Some(Overload(builtin, vec![Type::Str; count], result))
}
