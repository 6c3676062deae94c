//! Printing calls of built-in functions and methods.

use super::Printer;
use super::expressions::{Printed, listed};
use crate::tree::{Builtin, Kind, Node, OMITTED, TextFunction};
use crate::types::Type;

impl Printer<'_> {
    /// `ty` is the type of the result.
    pub(super) fn call(&mut self, builtin: Builtin, arguments: &[Node], ty: &Type) -> Printed {
        let first = &arguments[0];
        match (builtin, &first.kind) {
            (Builtin::All | Builtin::Any | Builtin::Next, _) => {
                return self.first_of(builtin, first, arguments.get(1), ty);
            }
            (Builtin::Sum, _) if arguments.len() == 2 => return self.sum(first, arguments.get(1)),
            (Builtin::Sum, Kind::Generator(_)) => return self.sum(first, None),
            (Builtin::Assigned, &Kind::Local(local)) => {
                return Printed::simple(format!(
                    "assigned({}, {})",
                    self.flags[local], self.locals[local]
                ));
            }
            (Builtin::Assigned, &Kind::Variable(global)) => {
                return Printed::simple(format!(
                    "assigned({}, {})",
                    self.file.flags[global], self.file.globals[global]
                ));
            }
            _ => {}
        }
        let operands: Vec<_> = without_defaults(builtin, arguments).iter().collect();
        self.in_order(&operands, ty, |printer, all| printer.applied(builtin, all, first, ty))
    }

    /// A call whose arguments have been printed. `first` is the first of them.
    fn applied(&self, builtin: Builtin, all: &[Printed], first: &Node, ty: &Type) -> Printed {
        use Builtin::*;
        let object = all[0].operand();
        let method =
            |name: &str| Printed::simple(format!("{object}.{name}({})", listed(&all[1..])));
        let joined = |sign: &str| {
            Printed::compound(all.iter().map(Printed::operand).collect::<Vec<_>>().join(sign))
        };
        let is_listed = matches!(first.ty, Type::Tuple(_)) || first.is_generated();
        let items =
            || if is_listed { all[0].text.clone() } else { format!("itemsOf({})", all[0].text) };
        let function = match builtin {
            Not => return Printed::compound(format!("!{object}")),
            Convert if first.ty.to_cpp() == ty.to_cpp() && first.as_number().is_none() => {
                return all[0].clone();
            }
            Convert if ty.is_number() => "Int".to_owned(),
            Convert => format!("convert<{}>", self.type_name(ty)),
            ToRecord => format!("pyToRecord<{}>", self.type_name(ty)),
            Collect if matches!(ty, Type::Tuple(_)) => return Printed::simple(items()),
            Collect | ToSet | ToDict => {
                return Printed::simple(format!("{}({})", ty.to_cpp(), items()));
            }
            Concat if *ty == Type::Str => return joined(" + "),
            Union => return joined(" | "),
            Intersection => return joined(" & "),
            Difference => return joined(" - "),
            SymmetricDifference => return joined(" ^ "),
            Add => return method("add"),
            Append => return method("push_back"),
            Copy => return method("copy"),
            Discard => return method("discard"),
            Get => return method("get"),
            Lookup => return method("at"),
            Overwrite => return method("overwrite"),
            PopKey => return method("pop"),
            SetDefault => return method("setdefault"),
            Index => "at".to_owned(),
            Range => "Range".to_owned(),
            Truth => "isTrue".to_owned(),
            Text(function) => format!("py{function:?}"),
            _ => format!("py{builtin:?}"),
        };
        let mut all = all.to_vec();
        if builtin == Slice && all[1].text == "LLONG_MIN" && all.len() < 4 {
            all[1] = Printed::simple("0".to_owned());
        }
        Printed::simple(format!("{function}({})", listed(&all)))
    }
}

/// The arguments of a call, without the last ones if the runtime has them as its defaults.
fn without_defaults(builtin: Builtin, mut arguments: &[Node]) -> &[Node] {
    use TextFunction::*;
    let (default, least) = match builtin {
        Builtin::Slice | Builtin::Position => (OMITTED, 2),
        Builtin::Text(CountText | EndsWith | Find | FindLast | FindOrFail | StartsWith) => {
            (OMITTED, 2)
        }
        Builtin::TextOfInt | Builtin::Text(IntOfText) => (10, 1),
        Builtin::Range => (1, 2),
        _ => return arguments,
    };
    while let [rest @ .., last] = arguments
        && rest.len() >= least
        && last.as_number() == Some(default)
    {
        arguments = rest;
    }
    arguments
}
