//! From Python's syntax to the typed tree. Whatever lies outside the subset is refused here.

mod constants;
mod containers;
mod functions;
mod methods;
mod operators;

use fewest_files::{Fault, Span, nearest};
use ruff_python_ast::{
    ConversionFlag, Expr, ExprFString, FStringPart, InterpolatedStringElement, Number,
};

use crate::parse::span_of;
use crate::scope::Scope;
use crate::tree::{Builtin, Kind, Node};
use crate::types::{Flavour, Type};

/// How deep an expression may be nested. Every later pass recurses about as deep.
const MAX_DEPTH: usize = 64;

type Checked = Result<Node, Fault>;

/// Checks one expression, and gathers what it uses.
pub(crate) struct Checker<'a> {
    scope: &'a Scope,
    /// The name and the type of each local that has been bound so far.
    pub locals: Vec<(String, Type)>,
    /// The locals that can be seen from the place that is being checked, the innermost last.
    visible: Vec<usize>,
    /// The slots of the scope's names that are used.
    pub slots: Vec<usize>,
    depth: usize,
}

impl<'a> Checker<'a> {
    pub fn new(scope: &'a Scope) -> Self {
        Self { scope, locals: Vec::new(), visible: Vec::new(), slots: Vec::new(), depth: 0 }
    }

    /// Checks an expression of any type.
    pub fn value(&mut self, syntax: &Expr) -> Checked {
        self.nested(syntax, Self::value_of_form)
    }

    /// Checks an expression that must be a number.
    pub fn integer(&mut self, syntax: &Expr) -> Checked {
        into_integer(self.value(syntax)?)
    }

    /// Checks an expression of which only the truth matters. Here `and` and `or` may mix types.
    pub fn condition(&mut self, syntax: &Expr) -> Checked {
        match syntax {
            Expr::BoolOp(logic) => {
                self.nested(syntax, |checker, _| checker.logic(logic, Self::condition))
            }
            _ => into_truth(self.value(syntax)?),
        }
    }

    fn nested(
        &mut self,
        syntax: &Expr,
        check: impl FnOnce(&mut Self, &Expr) -> Checked,
    ) -> Checked {
        if self.depth == MAX_DEPTH {
            let message = format!("an expression can be nested at most {MAX_DEPTH} deep");
            return Err(Fault::new(span_of(syntax), message));
        }
        self.depth += 1;
        let checked = check(self, syntax);
        self.depth -= 1;
        checked
    }

    fn value_of_form(&mut self, syntax: &Expr) -> Checked {
        let span = span_of(syntax);
        if let Some(number) = constants::fold(syntax)? {
            return Ok(Node::number(number, span));
        }
        match syntax {
            Expr::NumberLiteral(literal) => Err(refuse_number(&literal.value, span)),
            Expr::BooleanLiteral(literal) => {
                Ok(Node::new(Kind::Number(literal.value.into()), Type::Bool, span))
            }
            Expr::StringLiteral(literal) => ascii_text(literal.value.to_str(), span),
            Expr::FString(string) => self.formatted(string),
            Expr::Name(name) => self.name(name.id.as_str(), span),
            Expr::UnaryOp(unary) => self.unary(unary),
            Expr::BinOp(binary) => self.binary(binary),
            Expr::Compare(chain) => self.compare(chain),
            Expr::BoolOp(logic) => self.logic(logic, Self::value),
            Expr::If(conditional) => self.conditional(conditional),
            Expr::Subscript(subscript) => self.subscript(subscript),
            Expr::Call(call) => self.call(call),
            Expr::Tuple(_)
            | Expr::List(_)
            | Expr::Set(_)
            | Expr::Dict(_)
            | Expr::Generator(_)
            | Expr::ListComp(_)
            | Expr::SetComp(_)
            | Expr::DictComp(_) => self.container(syntax),
            Expr::Lambda(_) => Err(Fault::new(span, "a `lambda` can only be a `key`")),
            _ => Err(Fault::new(span, "this part of Python cannot be used here")),
        }
    }

    fn name(&mut self, name: &str, span: Span) -> Checked {
        if let Some(local) = self.find_local(name) {
            return Ok(self.local(local, span));
        }
        match self.scope.find(name) {
            Some((slot, Ok(ty))) => {
                if !self.slots.contains(&slot) {
                    self.slots.push(slot);
                }
                Ok(Node::new(Kind::Variable(slot), ty.clone(), span))
            }
            Some((_, Err(reason))) => Err(Fault::new(span, reason)),
            None => {
                let fault = Fault::new(span, format!("`{name}` is not known here"));
                let known: Vec<_> = self.scope.usable_names().collect();
                Err(match nearest(name, known.iter().copied()) {
                    Some(meant) => fault.help(format!("did you mean `{meant}`?")),
                    None if known.is_empty() => fault,
                    None => fault.help(format!("the names here are `{}`", known.join("`, `"))),
                })
            }
        }
    }

    fn find_local(&self, name: &str) -> Option<usize> {
        self.visible.iter().copied().rfind(|&local| self.locals[local].0 == name)
    }

    fn local(&self, local: usize, span: Span) -> Node {
        Node::new(Kind::Local(local), self.locals[local].1.clone(), span)
    }

    /// Makes a new local, which can be seen until `visible` is cut back.
    fn bind(&mut self, name: &str, ty: Type) -> usize {
        self.locals.push((name.to_owned(), ty));
        self.visible.push(self.locals.len() - 1);
        self.locals.len() - 1
    }

    /// An f-string, as its pieces joined.
    fn formatted(&mut self, string: &ExprFString) -> Checked {
        let span = span_of(string);
        let mut pieces = vec![Node::text("", span.clone())];
        for part in &string.value {
            let elements = match part {
                FStringPart::Literal(literal) => {
                    pieces.push(ascii_text(&literal.value, span.clone())?);
                    continue;
                }
                FStringPart::FString(inner) => &inner.elements,
            };
            for element in elements {
                pieces.push(self.formatted_piece(element)?);
            }
        }
        let pieces = Node::new(Kind::Display(pieces), Type::list_of(Type::Str), span.clone());
        Ok(Node::call(Builtin::Join, vec![Node::text("", span.clone()), pieces], Type::Str, span))
    }

    fn formatted_piece(&mut self, element: &InterpolatedStringElement) -> Checked {
        match element {
            InterpolatedStringElement::Literal(text) => ascii_text(&text.value, span_of(text)),
            InterpolatedStringElement::Interpolation(braces) => {
                if braces.format_spec.is_some()
                    || braces.debug_text.is_some()
                    || braces.conversion != ConversionFlag::None
                {
                    let message = "the braces of an f-string can hold only an expression";
                    return Err(Fault::new(span_of(braces), message));
                }
                into_text(self.value(&braces.expression)?)
            }
        }
    }
}

fn ascii_text(text: &str, span: Span) -> Checked {
    if !text.is_ascii() {
        return Err(Fault::new(span, "a string can hold only ASCII"));
    }
    Ok(Node::text(text, span))
}

/// The fault for a literal that is not an integer.
fn refuse_number(number: &Number, span: Span) -> Fault {
    let fault = Fault::new(span, "numbers here are integers");
    match number {
        Number::Float(value) if value.fract() == 0.0 && value.abs() < 1e19 => {
            fault.help(format!("write `{value}`, or with a power as in `2 * 10**5`"))
        }
        _ => fault,
    }
}

fn expect_type(node: &Node, wanted: &Type) -> Result<(), Fault> {
    if node.ty == *wanted {
        return Ok(());
    }
    let fault = wrong_type(node, &format!("`{wanted}`"));
    match (&node.ty, wanted) {
        (Type::Sequence(found, _), Type::Sequence(wanted, _)) if found != wanted => {
            Err(fault.help("a tuple and a list do not mix; convert one with `list` or `tuple`"))
        }
        _ => Err(fault),
    }
}

fn wrong_type(node: &Node, wanted: &str) -> Fault {
    Fault::new(node.span.clone(), format!("expected {wanted}, but this is `{}`", node.ty))
}

fn into_integer(node: Node) -> Checked {
    match node.ty {
        Type::Int => Ok(node),
        Type::Bool => Ok(node.through(Builtin::IntOfBool, Type::Int)),
        _ => Err(wrong_type(&node, "an integer")),
    }
}

fn into_truth(node: Node) -> Checked {
    match node.ty {
        Type::Bool => Ok(node),
        Type::Record(_) | Type::Sequence(Flavour::Iterator, _) => {
            let fault = Fault::new(node.span, "this is always true");
            Err(fault.help("to ask about every item, write `all(...)`"))
        }
        _ => Ok(node.through(Builtin::Truth, Type::Bool)),
    }
}

/// What `str` makes of a value.
pub(crate) fn into_text(node: Node) -> Checked {
    let span = node.span.clone();
    match node.ty {
        Type::Str => Ok(node),
        Type::Int => Ok(node.through(Builtin::TextOfInt, Type::Str)),
        Type::Bool => {
            let words = [node, Node::text("True", span.clone()), Node::text("False", span.clone())];
            Ok(Node::new(Kind::Conditional(Box::new(words)), Type::Str, span))
        }
        _ => Err(wrong_type(&node, "a number or a string")),
    }
}
