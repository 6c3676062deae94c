//! Printing generators, as lambdas that run their loops.

use super::Printer;
use crate::tree::{Builtin, Generator, Kind, Loop, Node, Target};
use crate::types::Type;

impl Printer<'_> {
    /// All of a generator's elements, as a `vector`.
    pub(super) fn collected(&self, generator: &Generator) -> String {
        let push = format!("items.push_back({});", self.bare(&generator.element));
        let ty = generator.element.ty.to_cpp();
        let loops = self.loops(&generator.loops, push);
        format!("[&] {{ vector<{ty}> items; {loops} return items; }}()")
    }

    /// `all`, `any` or `next`.
    pub(super) fn first_of(
        &self,
        builtin: Builtin,
        generator: &Generator,
        default: Option<&Node>,
    ) -> String {
        let element = self.operand(&generator.element);
        let ty = generator.element.ty.to_cpp();
        let (step, ending) = match (builtin, default) {
            (Builtin::All, _) => (format!("if (!{element}) return false;"), "return true;"),
            (Builtin::Any, _) => (format!("if ({element}) return true;"), "return false;"),
            (_, Some(_)) => (format!("return {element};"), "return otherwise;"),
            (_, None) => (format!("return {element};"), "throw Fault{\"there is no next item\"};"),
        };
        let loops = self.loops(&generator.loops, step);
        let parameter = default.map(|_| format!("{ty} otherwise")).unwrap_or_default();
        let argument = default.map(|node| self.bare(node)).unwrap_or_default();
        format!("[&]({parameter}) -> {ty} {{ {loops} {ending} }}({argument})")
    }

    fn loops(&self, loops: &[Loop], innermost: String) -> String {
        let mut code = innermost;
        for Loop { target, items, filters } in loops.iter().rev() {
            for filter in filters.iter().rev() {
                code = format!("if ({}) {{ {code} }}", self.bare(filter));
            }
            // Anything but a name or a range may refer into a temporary, and so is copied.
            let items = match items.kind {
                Kind::Variable(_) | Kind::Local(_) | Kind::Call(Builtin::Range, _) => {
                    self.lazy(items)
                }
                _ => format!("copyOf({})", self.bare(items)),
            };
            let unpacking = self.unpacking(target);
            code = format!(
                "for (const auto& {} : {items}) {{ {unpacking}{code} }}",
                self.name_of(target)
            );
        }
        code
    }

    /// The variable that holds all that is assigned to `target`.
    fn name_of(&self, target: &Target) -> String {
        match target {
            Target::Local(local) => self.local(*local),
            Target::Parts(parts, _) => {
                format!("{}Whole", parts.first().map(|part| self.name_of(part)).unwrap_or_default())
            }
        }
    }

    /// The statements that give each name in `target` its part.
    fn unpacking(&self, target: &Target) -> String {
        let Target::Parts(parts, ty) = target else { return String::new() };
        let whole = self.name_of(target);
        let mut code = match ty {
            Type::Record(_) => String::new(),
            _ => format!("expectLength({whole}, {}); ", parts.len()),
        };
        for (position, part) in parts.iter().enumerate() {
            let value = match ty {
                Type::Record(_) => format!("std::get<{position}>({whole})"),
                _ => format!("{whole}[{position}]"),
            };
            code +=
                &format!("const auto& {} = {value}; {}", self.name_of(part), self.unpacking(part));
        }
        code
    }
}
