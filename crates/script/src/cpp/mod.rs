//! Printing the typed tree as C++14.
//!
//! A number is an `Int`, text a `string`, a sequence a `vector` and a record a `std::tuple`. Loops
//! become lambdas that are called at once.

mod loops;
mod runtime;

pub use runtime::cpp_runtime_for;

use crate::interval::{Extent, extent_of};
use crate::tree::{Builtin, Comparison, Connective, Kind, Node, OMITTED, Operator};
use crate::types::Type;

/// A C++ literal for any bytes.
pub fn cpp_string(bytes: impl AsRef<[u8]>) -> String {
    let mut literal = String::from('"');
    for &byte in bytes.as_ref() {
        match byte {
            b'\n' => literal += "\\n",
            // C++14 still has trigraphs, which begin with `??`.
            b'"' | b'\\' | b'?' => literal += &format!("\\{}", char::from(byte)),
            b' '..=b'~' => literal.push(char::from(byte)),
            // An octal escape ends after three digits, while a hexadecimal one would run on.
            _ => literal += &format!("\\{byte:03o}"),
        }
    }
    literal + "\""
}

impl Type {
    /// The C++ type that holds such values.
    pub fn to_cpp(&self) -> String {
        match self {
            Self::Int => "Int".to_owned(),
            Self::Bool => "bool".to_owned(),
            Self::Str => "string".to_owned(),
            Self::Sequence(_, item) => format!("vector<{}>", item.to_cpp()),
            Self::Record(parts) => {
                let parts: Vec<_> = parts.iter().map(Self::to_cpp).collect();
                format!("std::tuple<{}>", parts.join(", "))
            }
            Self::Set(item) => format!("std::set<{}>", item.to_cpp()),
            Self::Dict(key, value) => format!("Dict<{}, {}>", key.to_cpp(), value.to_cpp()),
        }
    }
}

pub(crate) fn print(
    root: &Node,
    names: &[String],
    locals: &[String],
    extents: &[Extent],
) -> String {
    Printer { names, locals, extents }.bare(root)
}

struct Printer<'a> {
    names: &'a [String],
    locals: &'a [String],
    extents: &'a [Extent],
}

/// C++, and whether it needs brackets to be an operand.
struct Printed {
    text: String,
    is_compound: bool,
}

impl Printed {
    fn simple(text: String) -> Self {
        Self { text, is_compound: false }
    }

    fn compound(text: String) -> Self {
        Self { text, is_compound: true }
    }
}

impl Printer<'_> {
    fn bare(&self, node: &Node) -> String {
        self.form(node).text
    }

    fn operand(&self, node: &Node) -> String {
        let Printed { text, is_compound } = self.form(node);
        if is_compound { format!("({text})") } else { text }
    }

    fn listed(&self, nodes: &[Node]) -> String {
        nodes.iter().map(|node| self.bare(node)).collect::<Vec<_>>().join(", ")
    }

    /// The number keeps it apart from the scope's names, and from other locals.
    fn local(&self, local: usize) -> String {
        let name = self.locals[local].trim_matches('_');
        format!("{}_{local}", if name.is_empty() { "item" } else { name })
    }

    fn form(&self, node: &Node) -> Printed {
        Printed::simple(match &node.kind {
            Kind::Number(number) if node.ty == Type::Bool => (*number != 0).to_string(),
            Kind::Number(OMITTED) => "LLONG_MIN".to_owned(),
            Kind::Number(number) => {
                return Printed { text: number.to_string(), is_compound: *number < 0 };
            }
            Kind::Text(text) if text.contains('\0') => {
                format!("string({}, {})", cpp_string(&**text), text.len())
            }
            Kind::Text(text) => format!("string({})", cpp_string(&**text)),
            Kind::Variable(slot) => self.names[*slot].clone(),
            Kind::Local(local) => self.local(*local),
            Kind::Arithmetic(operator, left, right) => {
                return self.arithmetic(node, *operator, left, right);
            }
            Kind::Compare(first, links) => return self.chain(first, links),
            Kind::Logic(connective, operands) => {
                return self.logic(*connective, operands, &node.ty);
            }
            Kind::Conditional(parts) => {
                let [test, then, otherwise] = parts.each_ref().map(|part| self.operand(part));
                format!("copyOf<{}>({test} ? {then} : {otherwise})", node.ty.to_cpp())
            }
            Kind::Display(parts) => format!("{}{{{}}}", node.ty.to_cpp(), self.listed(parts)),
            Kind::Part(record, position) => format!("std::get<{position}>({})", self.bare(record)),
            Kind::Generator(generator) => self.collected(generator),
            Kind::Call(builtin, arguments) => self.call(*builtin, arguments, &node.ty),
        })
    }

    fn arithmetic(&self, node: &Node, operator: Operator, left: &Node, right: &Node) -> Printed {
        let interval = |node| extent_of(node, self.extents).numbers;
        // Two literals would be worked out in 32 bits.
        let is_wide = !matches!((&left.kind, &right.kind), (Kind::Number(_), Kind::Number(_)));
        let is_plain = match operator {
            Operator::Add | Operator::Subtract | Operator::Multiply => interval(node).is_bounded(),
            Operator::FloorDivide | Operator::Modulo => {
                interval(left).least >= 0 && interval(right).least > 0
            }
            _ => false,
        };
        let (sign, function) = spelling(operator);
        if is_plain && is_wide {
            Printed::compound(format!("{} {sign} {}", self.operand(left), self.operand(right)))
        } else if function.is_empty() {
            Printed::compound(format!("Int({}) {sign} {}", self.bare(left), self.operand(right)))
        } else {
            Printed::simple(format!("{function}({}, {})", self.bare(left), self.bare(right)))
        }
    }

    fn chain(&self, first: &Node, links: &[(Comparison, Node)]) -> Printed {
        let mut left = self.operand(first);
        let mut tests = Vec::new();
        let mut statements = String::new();
        for (position, (comparison, operand)) in links.iter().enumerate() {
            let is_last = position + 1 == links.len();
            let is_plain =
                matches!(operand.kind, Kind::Number(_) | Kind::Variable(_) | Kind::Local(_));
            let mut right = if is_last { self.lazy(operand) } else { self.operand(operand) };
            if !is_last && !is_plain {
                // An operand in the middle is used twice, and worked out only if all before it held.
                for test in tests.drain(..) {
                    statements += &format!("if (!({test})) return false; ");
                }
                let name = format!("middle{position}");
                statements += &format!("const {} {name} = {right}; ", operand.ty.to_cpp());
                right = name;
            }
            tests.push(compare(&left, *comparison, &right, &operand.ty));
            left = right;
        }
        let tests = tests.join(" && ");
        if statements.is_empty() {
            return Printed::compound(tests);
        }
        Printed::simple(format!("[&]() -> bool {{ {statements}return {tests}; }}()"))
    }

    fn logic(&self, connective: Connective, operands: &[Node], ty: &Type) -> Printed {
        let operands: Vec<_> = operands.iter().map(|operand| self.operand(operand)).collect();
        let is_and = connective == Connective::And;
        if *ty == Type::Bool {
            return Printed::compound(operands.join(if is_and { " && " } else { " || " }));
        }
        let negation = if is_and { "" } else { "!" };
        let mut body = format!("{} chosen = {}; ", ty.to_cpp(), operands[0]);
        for operand in &operands[1..] {
            body += &format!("if ({negation}isTrue(chosen)) chosen = {operand}; ");
        }
        Printed::simple(format!("[&] {{ {body}return chosen; }}()"))
    }

    /// As [`operand`](Self::operand), but a range is not written out.
    fn lazy(&self, node: &Node) -> String {
        match &node.kind {
            Kind::Call(Builtin::Range, bounds) => format!("Range({})", self.listed(bounds)),
            _ => self.operand(node),
        }
    }

    fn call(&self, builtin: Builtin, arguments: &[Node], ty: &Type) -> String {
        let first = &arguments[0];
        if let Kind::Generator(generator) = &first.kind
            && matches!(builtin, Builtin::All | Builtin::Any | Builtin::Next)
        {
            return self.first_of(builtin, generator, arguments.get(1));
        }
        let function = match (builtin, ty) {
            (Builtin::Items, _) if matches!(first.ty, Type::Sequence(..)) => {
                return self.operand(first);
            }
            (Builtin::Not, _) => return format!("(!{})", self.operand(first)),
            (Builtin::IntOfBool, _) => "Int".to_owned(),
            (Builtin::Truth, _) => "isTrue".to_owned(),
            // These cannot tell from their arguments which type holds a pair or a row.
            (Builtin::Enumerate | Builtin::Zip | Builtin::Entries, Type::Sequence(_, row)) => {
                format!("py{builtin:?}<{}>", row.to_cpp())
            }
            (Builtin::ToDict, _) => ty.to_cpp(),
            _ => format!("py{builtin:?}"),
        };
        format!("{function}({})", self.listed(arguments))
    }
}

/// An operator's sign in C++, and the function that does it as Python does. Either may be empty.
fn spelling(operator: Operator) -> (&'static str, &'static str) {
    match operator {
        Operator::Add => ("+", "add"),
        Operator::Subtract => ("-", "subtract"),
        Operator::Multiply => ("*", "multiply"),
        Operator::FloorDivide => ("/", "floorDivide"),
        Operator::Modulo => ("%", "modulo"),
        Operator::Power => ("", "power"),
        Operator::ShiftLeft => ("", "shiftLeft"),
        Operator::ShiftRight => ("", "shiftRight"),
        Operator::And => ("&", ""),
        Operator::Or => ("|", ""),
        Operator::Xor => ("^", ""),
        Operator::Least => ("", "least"),
        Operator::Greatest => ("", "greatest"),
    }
}

fn compare(left: &str, comparison: Comparison, right: &str, right_type: &Type) -> String {
    let sign = match comparison {
        Comparison::In => return format!("contains({right}, {left})"),
        Comparison::NotIn => return format!("!contains({right}, {left})"),
        Comparison::Equal => return format!("{left} == {right}"),
        Comparison::Unequal => return format!("{left} != {right}"),
        Comparison::Less => "<",
        Comparison::AtMost => "<=",
        Comparison::Greater => ">",
        Comparison::AtLeast => ">=",
    };
    match right_type {
        Type::Set(_) => format!("inclusion({left}, {right}) {sign} 0"),
        _ => format!("{left} {sign} {right}"),
    }
}
