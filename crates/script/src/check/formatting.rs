//! Checking `str` and f-strings.

use fewest_files::{Fault, Span};
use ruff_python_ast::{
    ConversionFlag, Expr, ExprFString, FStringPart, InterpolatedElement, InterpolatedStringElement,
    InterpolatedStringFormatSpec,
};

use super::conversions::{into_integer, wrong_type};
use super::{Checked, Checker};
use crate::parse::span_of;
use crate::tree::{Builtin, Kind, Node, TextFunction};
use crate::types::Type;

/// Stands in a format for a width that is an expression.
const COMPUTED: char = '\u{1}';

/// What checks the text outside the braces.
type Literal = fn(&str, Span) -> Checked;

/// The part of Python's formats that is understood: `[[fill]align][0][width][type]`.
struct Format<'a> {
    fill: Option<char>,
    align: Option<char>,
    has_zero: bool,
    width: &'a str,
    kind: &'a str,
}

impl<'a> Format<'a> {
    fn parse(text: &'a str) -> Self {
        let is_align = |character: &char| "<>^".contains(*character);
        let mut characters = text.chars();
        let (first, second) = (characters.next(), characters.next());
        let (fill, align) = match second.filter(is_align) {
            Some(align) => (first, Some(align)),
            None => (None, first.filter(is_align)),
        };
        let rest = &text[fill.map_or(0, char::len_utf8) + align.map_or(0, char::len_utf8)..];
        let after_zero = rest.strip_prefix('0').unwrap_or(rest);
        let kind =
            after_zero.trim_start_matches(|next: char| next.is_ascii_digit() || next == COMPUTED);
        let width = &after_zero[..after_zero.len() - kind.len()];
        Self { fill, align, has_zero: after_zero.len() < rest.len(), width, kind }
    }
}

impl Checker<'_> {
    /// What `str` makes of a value.
    pub(crate) fn text_of(&mut self, node: Node) -> Checked {
        let span = node.span.clone();
        if node.ty.has(|ty| *ty == Type::IntOrBool) {
            let fault =
                Fault::new(span, "this is sometimes a number, and sometimes `True` or `False`");
            return Err(fault
                .help("to print a number, write `int(...)` where the condition is used as one"));
        }
        match node.ty {
            Type::Str => Ok(node),
            Type::Int => Ok(digits_of(node, 10)),
            Type::Bool => {
                let words =
                    [node, Node::text("True", span.clone()), Node::text("False", span.clone())];
                Ok(Node::new(Kind::Conditional(Box::new(words)), Type::Str, span))
            }
            Type::Record(_) | Type::Tuple(_) | Type::List(..) if node.ty.is_ordered() => {
                Ok(node.through(Builtin::Repr, Type::Str))
            }
            _ => Err(wrong_type(&node, "a number, a string, a tuple or a list")),
        }
    }

    /// The message of an `assert`. It is only ever shown, so its own words need not be ASCII.
    pub(super) fn message(&mut self, syntax: &Expr) -> Checked {
        let any_text: Literal = |text, span| Ok(Node::text(text, span));
        match syntax {
            Expr::StringLiteral(literal) => any_text(literal.value.to_str(), span_of(syntax)),
            Expr::FString(string) => self.formatted(string, any_text),
            _ => {
                let value = self.value(syntax);
                self.text_of(value)
            }
        }
    }

    /// An f-string, as its pieces end to end.
    pub(super) fn formatted(&mut self, string: &ExprFString, literal: Literal) -> Checked {
        let span = span_of(string);
        let mut pieces = Vec::new();
        for part in &string.value {
            let elements = match part {
                FStringPart::Literal(text) => {
                    pieces.push(literal(&text.value, span.clone())?);
                    continue;
                }
                FStringPart::FString(inner) => &inner.elements,
            };
            for element in elements {
                pieces.push(match element {
                    InterpolatedStringElement::Literal(text) => {
                        literal(&text.value, span_of(text))?
                    }
                    InterpolatedStringElement::Interpolation(braces) => {
                        self.interpolated(braces)?
                    }
                });
            }
        }
        Ok(match pieces.len() {
            0 => Node::text("", span),
            1 => Node { span, ..pieces.remove(0) },
            _ => Node::call(Builtin::Concat, pieces, Type::Str, span),
        })
    }

    fn interpolated(&mut self, braces: &InterpolatedElement) -> Checked {
        if braces.debug_text.is_some() || braces.conversion != ConversionFlag::None {
            let message = "the braces of an f-string can hold only an expression and a format";
            return Err(Fault::new(span_of(braces), message));
        }
        let value = self.value(&braces.expression);
        match braces.format_spec.as_deref().filter(|format| !format.elements.is_empty()) {
            Some(format) => self.with_format(value, format),
            None => self.text_of(value),
        }
    }

    fn with_format(&mut self, value: Node, written: &InterpolatedStringFormatSpec) -> Checked {
        let span = span_of(written);
        let unknown = || {
            Fault::new(span.clone(), "this format is not known here").help(
                "there are widths, `<`, `>`, `^`, `d`, `b`, `o`, `x` and `X`, as in `{n:04d}`",
            )
        };
        let mut text = String::new();
        let mut computed = Vec::new();
        for element in &written.elements {
            match element {
                InterpolatedStringElement::Literal(literal) => text += &literal.value,
                InterpolatedStringElement::Interpolation(braces) => {
                    text.push(COMPUTED);
                    computed.push(self.integer(&braces.expression)?);
                }
            }
        }
        let Format { fill, align, has_zero, width, kind } = Format::parse(&text);
        let width = match (width, computed.pop()) {
            ("", None) => Node::number(0, span.clone()),
            (digits, None) => Node::number(digits.parse().map_err(|_| unknown())?, span.clone()),
            // Python reads the minus of a negative width as the usual way to show a sign.
            (place, Some(width)) if computed.is_empty() && place.chars().eq([COMPUTED]) => {
                width.through(Builtin::Abs, Type::Int)
            }
            _ => return Err(unknown()),
        };
        let is_text = value.ty == Type::Str;
        let plain = match (is_text, kind) {
            (true, "" | "s") => value,
            (false, "" | "d") => digits_of(into_integer(value)?, 10),
            (false, "b") => digits_of(into_integer(value)?, 2),
            (false, "o") => digits_of(into_integer(value)?, 8),
            (false, "x") => digits_of(into_integer(value)?, 16),
            (false, "X") => digits_of(into_integer(value)?, 16)
                .through(Builtin::Text(TextFunction::Upper), Type::Str),
            _ => return Err(unknown()),
        };
        let fill = fill.unwrap_or(if has_zero { '0' } else { ' ' });
        let align = align.unwrap_or(if is_text {
            '<'
        } else if has_zero {
            '='
        } else {
            '>'
        });
        if !(fill.is_ascii_graphic() || fill == ' ') {
            return Err(unknown());
        }
        Ok(padded(plain, width, Node::text(&fill.to_string(), span), align))
    }
}

fn digits_of(number: Node, base: i64) -> Node {
    let span = number.span.clone();
    Node::call(Builtin::TextOfInt, vec![number, Node::number(base, span.clone())], Type::Str, span)
}

pub(super) fn padded(text: Node, width: Node, fill: Node, align: char) -> Node {
    let span = text.span.clone();
    let operands = vec![text, width, fill, Node::text(&align.to_string(), span.clone())];
    Node::call(Builtin::Text(TextFunction::Pad), operands, Type::Str, span)
}
