//! Checking calls of Python's built-in functions.

use fewest_files::{Fault, Span, nearest};
use ruff_python_ast::{Arguments, Expr, ExprCall};

use super::calls::Mode;
use super::conversions::{expect_text, into_integer, keepable, wrong_type};
use super::{Checked, Checker};
use crate::parse::span_of;
use crate::tree::{Builtin, Kind, Node, TextFunction};
use crate::types::Type;

const FUNCTIONS: &str = "abs all any bool chr dict divmod enumerate int len list map max min next \
                         ord range reversed set sorted str sum tuple zip";
/// What to write in place of some that there are not.
const ADVICE: [(&str, &str); 9] = [
    ("print", "rules print nothing; `fewest solve --explain` shows the states on a path"),
    ("input", "the input's fields are variables already"),
    ("float", "there are no floats; for infinity, use a large number such as `10**18`"),
    ("pow", "use `**`"),
    ("bin", "to count ones, use `x.bit_count()`; for the digits, use `f\"{x:b}\"`"),
    ("filter", "use a comprehension with `if`"),
    ("frozenset", "use `set`; in a state, use `tuple(sorted(...))` or the bits of an integer"),
    ("deque", "loop over a list as it grows"),
    ("isinstance", "each value has one type here"),
];

impl Checker<'_> {
    /// `mode` says what becomes of the result.
    pub(super) fn call(&mut self, call: &ExprCall, mode: Mode) -> Checked {
        let span = span_of(call);
        let arguments = &call.arguments;
        if let Expr::Attribute(method) = &*call.func {
            return self.method(method, arguments, span);
        }
        if let Some(body) = self.own_function(&call.func) {
            return self.call_own(body, arguments, mode, span);
        }
        let name = self.function_name(&call.func)?;
        let node = match (name, &*arguments.args) {
            ("all", [items]) => self.quantifier(Builtin::All, items)?,
            ("any", [items]) => self.quantifier(Builtin::Any, items)?,
            ("max" | "min", [_, ..]) => return self.extreme(name == "max", arguments, span),
            ("sorted", [items]) => {
                let items = self.value(items);
                return self.sorted(items, Some(arguments), span);
            }
            ("enumerate", [items, ..]) => return self.enumerate(items, arguments, span),
            ("map", [function, items]) => {
                let items = self.value(items);
                self.mapped_by(items, function, |_, _, result| keepable(result))?
            }
            ("map", _) => {
                let fault = wrong_count(name, span);
                return Err(fault.help("for several sequences, use a comprehension over `zip`"));
            }
            ("dict", []) if !arguments.keywords.is_empty() => {
                return self.dict_of_keywords(&arguments.keywords, span);
            }
            ("zip", [Expr::Starred(rows)]) => self.transpose(&rows.value)?,
            _ => {
                let values = arguments.args.iter().map(|one| self.value(one)).collect();
                self.apply(name, values, span.clone())?
            }
        };
        check_keywords(arguments, &[])?;
        Ok(Node { span, ..node })
    }

    /// The function of the file that `syntax` names, if it names one.
    pub(super) fn own_function(&self, syntax: &Expr) -> Option<usize> {
        let name = syntax.as_name_expr()?.id.as_str();
        self.resolved
            .function(self.frame.body, name)
            .filter(|_| !self.is_variable(name, &span_of(syntax)))
    }

    /// The built-in function that `syntax` names.
    fn function_name<'s>(&self, syntax: &'s Expr) -> Result<&'s str, Fault> {
        let span = span_of(syntax);
        let Expr::Name(name) = syntax else {
            return Err(Fault::new(span, "this is not a function").help("a product needs `*`"));
        };
        let name = name.id.as_str();
        let is_built_in = FUNCTIONS.split(' ').any(|known| known == name);
        if self.is_variable(name, &span) {
            let fault = Fault::new(span, format!("`{name}` is a value here, and not a function"));
            return Err(fault.help(if is_built_in {
                "give the variable another name"
            } else {
                "a product needs `*`"
            }));
        }
        if is_built_in {
            return Ok(name);
        }
        let known = FUNCTIONS.split(' ').chain(self.resolved.visible_names(self.frame.body));
        let advice = ADVICE.iter().find(|(missing, _)| *missing == name);
        let help = match (advice, nearest(name, known)) {
            (Some((_, advice)), _) => (*advice).to_owned(),
            (None, Some(meant)) => format!("did you mean `{meant}`?"),
            (None, None) => format!("the functions are {}", FUNCTIONS.replace(' ', ", ")),
        };
        Err(Fault::new(span, format!("there is no function `{name}`")).help(help))
    }

    /// Checks a function that takes plain values and no keywords.
    fn apply(&mut self, name: &str, mut values: Vec<Node>, span: Span) -> Checked {
        let no_items =
            || Node::new(Kind::Display(Vec::new()), Type::tuple_of(Type::Unknown), span.clone());
        match (name, values.len()) {
            ("list", 0) => self.list_display(Vec::new(), span),
            ("set", 0) => self.set_of(no_items(), span),
            ("dict", 0) => self.dict_of_entries(Vec::new(), span),
            ("tuple", 0) => self.tuple_display(Vec::new(), span),
            ("str", 0) => Ok(Node::text("", span)),
            ("divmod", 2) => Ok(Node::call(
                Builtin::DivMod,
                integers(values)?,
                Type::Record(vec![Type::Int; 2]),
                span,
            )),
            ("int", 2) => {
                let operands =
                    vec![expect_text(values.remove(0))?, into_integer(values.remove(0))?];
                Ok(Node::call(Builtin::Text(TextFunction::IntOfText), operands, Type::Int, span))
            }
            ("range", 1..=3) => Ok(range(integers(values)?, span)),
            ("zip", 1..) => self.zip(values, span),
            ("next", 1 | 2) => self.next(values, span),
            ("sum", 2) => self.sum_from(values.remove(0), values.remove(0), span),
            (_, 1) => self.apply_to_one(name, values.remove(0), span),
            _ => Err(wrong_count(name, span)),
        }
    }

    /// Checks a function of one argument.
    fn apply_to_one(&mut self, name: &str, value: Node, span: Span) -> Checked {
        match (name, &value.ty) {
            ("abs", _) => Ok(into_integer(value)?.through(Builtin::Abs, Type::Int)),
            ("bool", _) => self.truth_of(value),
            ("chr", _) => Ok(into_integer(value)?.through(Builtin::Chr, Type::Str)),
            ("dict", ty @ Type::Dict(..)) => {
                Ok(Node::call(Builtin::Copy, vec![value.clone()], ty.clone(), span))
            }
            ("dict", _) => self.dict_of(value, span),
            ("int", Type::Str) => {
                self.apply(name, vec![value, Node::number(10, span.clone())], span)
            }
            ("int", _) => into_integer(value),
            ("len", Type::Record(parts)) => {
                let length = Node::number(parts.len() as i64, span);
                self.with_value(value, |_, _| Ok(length))
            }
            ("len", Type::Iterator(_)) if let Some(dict) = viewed_dict(&value) => {
                Ok(dict.clone().through(Builtin::Len, Type::Int))
            }
            ("len" | "reversed", Type::Iterator(_)) => {
                Err(wrong_type(&value, "a string or a container").help("put it in `list(...)`"))
            }
            ("len", ty) if ty.item().is_none() => {
                Err(wrong_type(&value, "a string or a container"))
            }
            ("len", _) => Ok(value.through(Builtin::Len, Type::Int)),
            ("list", _) => self.list_of(value, span),
            ("max" | "min", _) => self.extreme_of(name == "max", value, None, None, span),
            ("ord", Type::Str) => Ok(value.through(Builtin::Ord, Type::Int)),
            ("ord", _) => Err(wrong_type(&value, "a character")),
            ("reversed", ty) => {
                let value =
                    if matches!(ty, Type::Dict(..)) { self.tuple_of(value)? } else { value };
                let (items, item_type) = self.items(value)?;
                Ok(items.through(Builtin::Reversed, Type::iterator_of(item_type)))
            }
            ("set", _) => self.set_of(value, span),
            ("sorted", _) => self.sorted(value, None, span),
            ("str", _) => self.text_of(value),
            ("sum", _) => self.sum(value),
            ("tuple", _) => self.tuple_of(value),
            _ => Err(wrong_count(name, span)),
        }
    }

    /// A generator that calls `function` with each of `items`. Its elements are what `element`
    /// makes of the item and the result.
    pub(super) fn mapped_by(
        &mut self,
        items: Node,
        function: &Expr,
        element: impl FnOnce(&mut Self, Node, Node) -> Checked,
    ) -> Checked {
        let span = span_of(function);
        self.mapped(items, parameter_of(function)?, |inner, item| {
            let result = match (function, inner.own_function(function)) {
                (Expr::Lambda(lambda), _) => inner.value(&lambda.body),
                (Expr::Attribute(_), _) => {
                    let fault = Fault::new(span, "a method cannot be passed as a function");
                    return Err(fault.help("call it in a `lambda`"));
                }
                (_, Some(body)) => {
                    inner.call_with(body, vec![item.clone()], Vec::new(), Mode::Value, span)?
                }
                (_, None) => {
                    inner.apply_to_one(inner.function_name(function)?, item.clone(), span)?
                }
            };
            element(inner, item, result)
        })
    }

    /// `all` or `any`, of a generator whose elements are conditions.
    fn quantifier(&mut self, builtin: Builtin, items: &Expr) -> Checked {
        let generator = match items {
            Expr::Generator(generator) => {
                let element = |inner: &mut Self| Ok(inner.condition(&generator.elt));
                self.generator(&generator.generators, span_of(items), element)?
            }
            _ => {
                let items = self.value(items);
                self.mapped(items, "", Self::truth_of)?
            }
        };
        Ok(generator.through(builtin, Type::Bool))
    }

    fn next(&mut self, mut values: Vec<Node>, span: Span) -> Checked {
        let mut items = values.remove(0);
        let Type::Iterator(item) = items.ty.clone() else {
            return Err(wrong_type(&items, "a generator"));
        };
        if viewed_dict(&items).is_some() {
            return Err(wrong_type(&items, "a generator").help("write `next(x for x in ...)`"));
        }
        if !matches!(items.kind, Kind::Generator(_)) {
            items = self.mapped(items, "", |_, item| Ok(item))?;
        }
        let (default, ty) = self.with_default(*item, values.pop())?;
        let operands = std::iter::once(self.items_as(items, &ty)?).chain(default).collect();
        Ok(Node::call(Builtin::Next, operands, ty, span))
    }

    /// The type that holds both `item` and any default, and that default as that type.
    pub(super) fn with_default(
        &mut self,
        item: Type,
        default: Option<Node>,
    ) -> Result<(Option<Node>, Type), Fault> {
        let Some(default) = default else { return Ok((None, item)) };
        let example = Node::new(Kind::Local(0), item, default.span.clone());
        let (mut both, ty) = self.unite(vec![example, default])?;
        Ok((both.pop(), ty))
    }

    fn enumerate(&mut self, items: &Expr, arguments: &Arguments, span: Span) -> Checked {
        check_keywords(arguments, if arguments.args.len() == 1 { &["start"] } else { &[] })?;
        if arguments.args.len() > 2 {
            return Err(wrong_count("enumerate", span));
        }
        let items = self.value(items);
        let (items, item_type) = self.items(items)?;
        let start = match arguments.args.get(1).or(keyword(arguments, "start")) {
            Some(syntax) => self.integer(syntax)?,
            None => Node::number(0, span.clone()),
        };
        let ty = Type::iterator_of(Type::Record(vec![Type::Int, item_type]));
        Ok(Node::call(Builtin::Enumerate, vec![items, start], ty, span))
    }
}

/// The dictionary whose `keys`, `values` or `items` these are.
pub(super) fn viewed_dict(view: &Node) -> Option<&Node> {
    match &view.kind {
        Kind::Call(Builtin::Items | Builtin::Values | Builtin::Entries, dict) => dict.first(),
        _ => None,
    }
}

/// A range, always with its start, its stop and its step.
fn range(mut bounds: Vec<Node>, span: Span) -> Node {
    if bounds.len() == 1 {
        bounds.insert(0, Node::number(0, span.clone()));
    }
    if bounds.len() == 2 {
        bounds.push(Node::number(1, span.clone()));
    }
    Node::call(Builtin::Range, bounds, Type::Range, span)
}

fn integers(values: Vec<Node>) -> Result<Vec<Node>, Fault> {
    values.into_iter().map(into_integer).collect()
}

/// The name under which a function that is passed sees each item. Only a `lambda` has one.
fn parameter_of(function: &Expr) -> Result<&str, Fault> {
    let Expr::Lambda(lambda) = function else { return Ok("") };
    match lambda.parameters.as_deref() {
        Some(all) if all.len() == 1 && all.args.len() == 1 && all.args[0].default.is_none() => {
            Ok(all.args[0].name().as_str())
        }
        _ => Err(Fault::new(span_of(function), "this must take one plain parameter")),
    }
}

pub(super) fn keyword<'s>(arguments: &'s Arguments, name: &str) -> Option<&'s Expr> {
    arguments.find_keyword(name).map(|keyword| &keyword.value)
}

pub(super) fn check_keywords(arguments: &Arguments, allowed: &[&str]) -> Result<(), Fault> {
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
