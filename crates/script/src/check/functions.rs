//! Checking calls of Python's built-in functions.

use fewest_files::{Fault, Span, nearest};
use ruff_python_ast::{Arguments, Expr, ExprCall};

use super::containers::{
    into_dict, into_flavour, into_items, into_set, into_unordered_items, list_display,
};
use super::operators::arithmetic;
use super::{Checked, Checker, expect_type, into_integer, into_text, into_truth, wrong_type};
use crate::parse::span_of;
use crate::tree::{Builtin, Kind, Node, Operator};
use crate::types::{Flavour, Type};

const FUNCTIONS: [&str; 23] = [
    "abs",
    "all",
    "any",
    "bool",
    "chr",
    "dict",
    "divmod",
    "enumerate",
    "int",
    "len",
    "list",
    "max",
    "min",
    "next",
    "ord",
    "range",
    "reversed",
    "set",
    "sorted",
    "str",
    "sum",
    "tuple",
    "zip",
];
/// The name of a local that the user did not write. No expression can spell it.
const UNNAMED: &str = "";

impl Checker<'_> {
    pub(super) fn call(&mut self, call: &ExprCall) -> Checked {
        let span = span_of(call);
        let arguments = &call.arguments;
        if let Expr::Attribute(method) = &*call.func {
            check_keywords(arguments, &[])?;
            return self.method(method, &arguments.args, span);
        }
        let name = self.function_name(&call.func)?;
        let node = match (name, &*arguments.args) {
            ("all", [items]) => self.quantifier(Builtin::All, items)?,
            ("any", [items]) => self.quantifier(Builtin::Any, items)?,
            ("max" | "min", [_, ..]) => return self.extreme(name == "max", arguments, span),
            ("sorted", [items]) => return self.sorted(items, arguments, span),
            ("enumerate", [items, ..]) => return self.enumerate(items, arguments, span),
            _ => {
                let values: Result<_, _> =
                    arguments.args.iter().map(|one| self.value(one)).collect();
                self.apply(name, values?, span.clone())?
            }
        };
        check_keywords(arguments, &[])?;
        Ok(Node { span, ..node })
    }

    /// The built-in function that `syntax` names.
    fn function_name<'s>(&self, syntax: &'s Expr) -> Result<&'s str, Fault> {
        let span = span_of(syntax);
        let Expr::Name(name) = syntax else {
            return Err(Fault::new(span, "this is not a function").help("a product needs `*`"));
        };
        let name = name.id.as_str();
        let is_variable = self.find_local(name).is_some()
            || self.scope.find(name).is_some_and(|(_, usable)| usable.is_ok());
        if is_variable {
            let fault = Fault::new(span, format!("`{name}` is a value here, and not a function"));
            return Err(fault.help("a product needs `*`"));
        }
        if FUNCTIONS.contains(&name) {
            return Ok(name);
        }
        let help = match nearest(name, FUNCTIONS) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("the functions are {}", FUNCTIONS.join(", ")),
        };
        Err(Fault::new(span, format!("there is no function `{name}`")).help(help))
    }

    /// Checks a function that takes plain values and no keywords.
    fn apply(&mut self, name: &str, mut values: Vec<Node>, span: Span) -> Checked {
        match (name, values.len()) {
            ("divmod", 2) => {
                Ok(Node::call(Builtin::DivMod, integers(values)?, Type::tuple_of(Type::Int), span))
            }
            ("range", 1..=3) => range(integers(values)?, span),
            ("zip", 2..) => zip(values, span),
            ("next", 1 | 2) => self.next(values, span),
            ("sum", 2) => {
                let start = values.remove(1);
                arithmetic(Operator::Add, start, sum(values.remove(0))?, span)
            }
            (_, 1) => apply_to_one(name, values.remove(0)),
            _ => Err(wrong_count(name, span)),
        }
    }

    /// `all` or `any`, of a generator whose elements are conditions.
    fn quantifier(&mut self, builtin: Builtin, items: &Expr) -> Checked {
        let generator = match items {
            Expr::Generator(generator) => {
                let element = |inner: &mut Self| inner.condition(&generator.elt);
                self.generator(&generator.generators, span_of(items), element)?
            }
            _ => {
                let items = self.value(items)?;
                self.mapped(items, UNNAMED, |_, item| into_truth(item))?
            }
        };
        Ok(generator.through(builtin, Type::Bool))
    }

    fn next(&mut self, mut values: Vec<Node>, span: Span) -> Checked {
        let Type::Sequence(Flavour::Iterator, item) = values[0].ty.clone() else {
            return Err(wrong_type(&values[0], "a generator"));
        };
        if !matches!(values[0].kind, Kind::Generator(_)) {
            values[0] = self.mapped(values[0].clone(), UNNAMED, |_, item| Ok(item))?;
        }
        if let Some(default) = values.get(1) {
            expect_type(default, &item)?;
        }
        Ok(Node::call(Builtin::Next, values, *item, span))
    }

    /// `max` or `min`.
    fn extreme(&mut self, is_max: bool, arguments: &Arguments, span: Span) -> Checked {
        let takes_items = arguments.args.len() == 1;
        check_keywords(arguments, if takes_items { &["key", "default"] } else { &["key"] })?;
        let values: Result<Vec<_>, _> = arguments.args.iter().map(|one| self.value(one)).collect();
        let mut values = values?;
        let key = keyword(arguments, "key");
        if !takes_items && key.is_none() && values.iter().all(|value| value.ty == Type::Int) {
            let operator = if is_max { Operator::Greatest } else { Operator::Least };
            let first = values.remove(0);
            let combine = |left, right| arithmetic(operator, left, right, span.clone());
            return values.into_iter().try_fold(first, combine);
        }
        let items =
            if takes_items { values.remove(0) } else { list_display(values, span.clone())? };
        let (items, item_type) = self.with_keys(items, key)?;
        let mut operands = vec![items];
        if let Some(default) = keyword(arguments, "default") {
            operands.push(self.value(default)?);
            expect_type(&operands[1], &item_type)?;
        }
        let builtin = match (is_max, key) {
            (true, None) => Builtin::Max,
            (true, Some(_)) => Builtin::MaxByKey,
            (false, None) => Builtin::Min,
            (false, Some(_)) => Builtin::MinByKey,
        };
        Ok(Node::call(builtin, operands, item_type, span))
    }

    fn sorted(&mut self, items: &Expr, arguments: &Arguments, span: Span) -> Checked {
        check_keywords(arguments, &["key", "reverse"])?;
        let key = keyword(arguments, "key");
        let items = self.value(items)?;
        let (items, item_type) = self.with_keys(items, key)?;
        let is_reversed = match keyword(arguments, "reverse") {
            Some(syntax) => self.condition(syntax)?,
            None => Node::new(Kind::Number(0), Type::Bool, span.clone()),
        };
        let builtin = if key.is_some() { Builtin::SortedByKey } else { Builtin::Sorted };
        Ok(Node::call(builtin, vec![items, is_reversed], Type::list_of(item_type), span))
    }

    /// Items that are to be put in order, and their type. With a `key`, each is paired with its key.
    fn with_keys(&mut self, items: Node, key: Option<&Expr>) -> Result<(Node, Type), Fault> {
        let Some(key) = key else {
            let (items, item_type) = into_unordered_items(items)?;
            check_ordered(&item_type, &items)?;
            return Ok((items, item_type));
        };
        let (items, item_type) = into_items(items)?;
        let pairs = self.mapped(items, parameter_of(key)?, |inner, item| {
            let key = match key {
                Expr::Lambda(lambda) => inner.value(&lambda.body)?,
                _ => apply_to_one(inner.function_name(key)?, item.clone())?,
            };
            check_ordered(&key.ty, &key)?;
            let ty = Type::Record(vec![key.ty.clone(), item.ty.clone()]);
            let span = key.span.clone();
            Ok(Node::new(Kind::Display(vec![key, item]), ty, span))
        })?;
        Ok((pairs, item_type))
    }

    fn enumerate(&mut self, items: &Expr, arguments: &Arguments, span: Span) -> Checked {
        check_keywords(arguments, if arguments.args.len() == 1 { &["start"] } else { &[] })?;
        if arguments.args.len() > 2 {
            return Err(wrong_count("enumerate", span));
        }
        let (items, item_type) = into_items(self.value(items)?)?;
        let start = match arguments.args.get(1).or(keyword(arguments, "start")) {
            Some(syntax) => self.integer(syntax)?,
            None => Node::number(0, span.clone()),
        };
        let ty = Type::iterator_of(Type::tuple_with(vec![Type::Int, item_type]));
        Ok(Node::call(Builtin::Enumerate, vec![items, start], ty, span))
    }
}

/// Checks a function of one argument.
fn apply_to_one(name: &str, value: Node) -> Checked {
    match (name, &value.ty) {
        ("abs", _) => Ok(into_integer(value)?.through(Builtin::Abs, Type::Int)),
        ("bool", _) => into_truth(value),
        ("chr", _) => Ok(into_integer(value)?.through(Builtin::Chr, Type::Str)),
        ("dict", Type::Dict(..)) => Ok(value),
        ("dict", _) => into_dict(value),
        ("int", Type::Str) => Ok(value.through(Builtin::IntOfText, Type::Int)),
        ("int", _) => into_integer(value),
        ("len", Type::Record(parts)) => Ok(Node::number(parts.len() as i64, value.span)),
        ("len" | "reversed", Type::Int | Type::Bool | Type::Sequence(Flavour::Iterator, _)) => {
            Err(wrong_type(&value, "a string or a container"))
        }
        ("len", _) => Ok(value.through(Builtin::Len, Type::Int)),
        ("list", _) => into_flavour(value, Flavour::List),
        ("ord", Type::Str) => Ok(value.through(Builtin::Ord, Type::Int)),
        ("ord", _) => Err(wrong_type(&value, "a character")),
        ("reversed", _) => {
            let (items, item_type) = into_items(value)?;
            Ok(items.through(Builtin::Reversed, Type::iterator_of(item_type)))
        }
        ("set", _) => into_set(value),
        ("str", _) => into_text(value),
        ("sum", _) => sum(value),
        ("tuple", _) => into_flavour(value, Flavour::Tuple),
        _ => Err(wrong_count(name, value.span)),
    }
}

fn sum(items: Node) -> Checked {
    let (items, item_type) = into_unordered_items(items)?;
    if !item_type.is_number() {
        return Err(wrong_type(&items, "numbers"));
    }
    Ok(items.through(Builtin::Sum, Type::Int))
}

/// A range, always with its start, its stop and its step.
fn range(mut bounds: Vec<Node>, span: Span) -> Checked {
    if bounds.len() == 1 {
        bounds.insert(0, Node::number(0, span.clone()));
    }
    if bounds.len() == 2 {
        bounds.push(Node::number(1, span.clone()));
    }
    Ok(Node::call(
        Builtin::Range,
        bounds,
        Type::Sequence(Flavour::Range, Box::new(Type::Int)),
        span,
    ))
}

fn zip(values: Vec<Node>, span: Span) -> Checked {
    let columns: Result<Vec<_>, _> = values.into_iter().map(into_items).collect();
    let (columns, item_types) = columns?.into_iter().unzip();
    Ok(Node::call(Builtin::Zip, columns, Type::iterator_of(Type::tuple_with(item_types)), span))
}

fn integers(values: Vec<Node>) -> Result<Vec<Node>, Fault> {
    values.into_iter().map(into_integer).collect()
}

/// The name under which a `key` sees each item.
fn parameter_of(key: &Expr) -> Result<&str, Fault> {
    let Expr::Lambda(lambda) = key else { return Ok(UNNAMED) };
    match lambda.parameters.as_deref() {
        Some(all) if all.len() == 1 && all.args.len() == 1 && all.args[0].default.is_none() => {
            Ok(all.args[0].name().as_str())
        }
        _ => Err(Fault::new(span_of(key), "a key takes one plain parameter")),
    }
}

fn check_ordered(ty: &Type, place: &Node) -> Result<(), Fault> {
    if ty.is_ordered() {
        return Ok(());
    }
    Err(Fault::new(place.span.clone(), format!("values of `{ty}` cannot be put in order")))
}

fn keyword<'s>(arguments: &'s Arguments, name: &str) -> Option<&'s Expr> {
    arguments.find_keyword(name).map(|keyword| &keyword.value)
}

fn check_keywords(arguments: &Arguments, allowed: &[&str]) -> Result<(), Fault> {
    for keyword in &arguments.keywords {
        if !keyword.arg.as_ref().is_some_and(|name| allowed.contains(&name.as_str())) {
            return Err(Fault::new(span_of(keyword), "this keyword cannot be used here"));
        }
    }
    Ok(())
}

fn wrong_count(name: &str, span: Span) -> Fault {
    Fault::new(span, format!("`{name}` does not take this number of arguments"))
}
