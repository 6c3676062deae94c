//! Printing loops over iterators of any kind.

use super::expressions::{Printed, listed};
use super::{Overflow, Printer, block, guarded, lines};
use crate::effects::Effects;
use crate::tree::{Builtin, Generator, Kind, Node, Place, Target};
use crate::types::Type;

/// A statement that leaves a loop, with the number of callbacks around the place that it leads to.
#[derive(Clone, PartialEq)]
pub(super) struct Jump {
    pub code: String,
    pub depth: usize,
}

/// The function that a generator is given for its items. No jump can leave it, so it notes which
/// one is due and tells the generator to stop.
pub(super) struct Callback {
    variable: String,
    jumps: Vec<Jump>,
}

/// What one turn of a loop is given.
pub(super) struct Turn {
    /// An expression for the item, to be used once.
    pub item: String,
    /// The statement that goes on to the next turn.
    pub next: &'static str,
}

type Body<'b, 'a> = &'b mut dyn FnMut(&mut Printer<'a>, Turn) -> String;

/// What is known of the code in a loop, and what must come before it.
#[derive(Clone, Default)]
pub(super) struct Setting {
    /// The name that the loop gives its item, if that is a variable's.
    pub name: Option<String>,
    /// Whether the code in it may change what it goes through, so that must be a copy.
    pub needs_copy: bool,
    /// Statements that Python runs once it has worked out what the loop goes through.
    pub after_opening: String,
}

impl<'a> Printer<'a> {
    /// A jump to the place that is being printed.
    pub(super) fn jump_here(&self, code: String) -> Jump {
        Jump { code, depth: self.callbacks.len() }
    }

    pub(super) fn jump(&mut self, jump: &Jump) -> String {
        let is_inside = self.callbacks.len() > jump.depth;
        let Some(callback) = self.callbacks.last_mut().filter(|_| is_inside) else {
            return jump.code.clone();
        };
        if !callback.jumps.contains(jump) {
            callback.jumps.push(jump.clone());
        }
        let number = callback.jumps.iter().take_while(|other| *other != jump).count() + 1;
        format!("return {} = {number}, false;", callback.variable)
    }

    /// An iterator as an expression that a loop of C++ can go through.
    pub(super) fn iterator(&mut self, items: &Node) -> Printed {
        if !items.is_generated() {
            return self.walkable(items, self.file.analysis.of(items).has(Effects::CHANGES));
        }
        let all = self.names.temporary("items");
        let setting = self.setting_for(items);
        let loops = self
            .for_each(items, setting, &mut |_, turn| format!("{all}.push_back({});", turn.item));
        self.called_at_once(
            &items.ty,
            &lines([format!("{} {all};", items.ty.to_cpp()), loops, format!("return {all};")]),
        )
    }

    /// The setting for a loop that has no code but that of `items`.
    fn setting_for(&self, items: &Node) -> Setting {
        Setting {
            needs_copy: self.file.analysis.of(items).has(Effects::CHANGES),
            ..Setting::default()
        }
    }

    /// As [`iterator`](Self::iterator), for anything that runs no code of its own. It holds on to
    /// what it goes through, unless that is a variable which will stay as it is.
    fn walkable(&mut self, items: &Node, needs_copy: bool) -> Printed {
        let Kind::Call(
            builtin @ (Builtin::Enumerate
            | Builtin::Zip
            | Builtin::Reversed
            | Builtin::Items
            | Builtin::Values
            | Builtin::Entries),
            inner,
        ) = &items.kind
        else {
            let printed = self.form(items);
            let is_borrowed = items.is_plain()
                || matches!(
                    items.kind,
                    Kind::Part(..)
                        | Kind::Call(
                            Builtin::Index | Builtin::Lookup | Builtin::Assigned | Builtin::Convert,
                            _
                        )
                );
            let is_safe = !is_borrowed || (!needs_copy && lies_in_variable(items));
            return if is_safe {
                printed
            } else {
                Printed::simple(format!("copyOf({})", printed.text))
            };
        };
        let is_ordered = self.order_matters(&inner.iter().collect::<Vec<_>>());
        let mut parts: Vec<_> =
            inner.iter().map(|part| self.walkable(part, needs_copy || is_ordered)).collect();
        let mut statements = Vec::new();
        for part in parts.iter_mut().filter(|_| is_ordered) {
            let name = self.names.temporary("value");
            statements.push(format!("auto {name} = {};", part.text));
            *part = Printed::simple(format!("std::move({name})"));
        }
        let text = match builtin {
            Builtin::Items if inner[0].ty == Type::Str => {
                format!("charactersOf({})", parts[0].text)
            }
            Builtin::Items => format!("{}.keys()", parts[0].operand()),
            Builtin::Values => format!("{}.values()", parts[0].operand()),
            Builtin::Entries => format!("{}.items()", parts[0].operand()),
            _ => format!("py{builtin:?}({})", listed(&parts)),
        };
        Printed::simple(if is_ordered {
            block("[&]", &lines([lines(statements), format!("return {text};")])) + "()"
        } else {
            text
        })
    }

    /// The statements that run `body` for each item.
    pub(super) fn for_each(
        &mut self,
        items: &Node,
        setting: Setting,
        body: Body<'_, 'a>,
    ) -> String {
        match &items.kind {
            _ if !items.is_generated() => self.plain_loop(items, setting, body),
            Kind::Let(local, both) => block(
                "",
                &lines([self.binding(*local, &both[0]), self.for_each(&both[1], setting, body)]),
            ),
            Kind::Generator(generator) => self.generator_loops(generator, 0, setting, body),
            Kind::Invoke(function, arguments) => {
                self.generator_call(*function, arguments, &items.ty, setting, body)
            }
            Kind::Call(builtin, inner) => self.led_by_generator(
                *builtin == Builtin::Enumerate,
                inner,
                &items.ty,
                setting,
                body,
            ),
            _ => String::new(),
        }
    }

    fn plain_loop(&mut self, items: &Node, setting: Setting, body: Body<'_, 'a>) -> String {
        let mut whole =
            self.walkable(items, setting.needs_copy || !setting.after_opening.is_empty()).text;
        let mut opening = String::new();
        if !setting.after_opening.is_empty() {
            let name = self.names.temporary("items");
            opening = lines([format!("const auto {name} = {whole};"), setting.after_opening]);
            whole = name;
        }
        let item = setting.name.unwrap_or_else(|| self.names.temporary("item"));
        let ty =
            items.ty.item().filter(Type::is_number).map_or("auto&".to_owned(), |ty| ty.to_cpp());
        let head = format!("for (const {ty} {item} : {whole})");
        let code = guarded(&head, &body(self, Turn { item, next: "continue;" }));
        if opening.is_empty() { code } else { block("", &lines([opening, code])) }
    }

    fn generator_loops(
        &mut self,
        generator: &Generator,
        level: usize,
        setting: Setting,
        body: Body<'_, 'a>,
    ) -> String {
        let this_loop = &generator.loops[level];
        let inner_setting = Setting { needs_copy: setting.needs_copy, ..Setting::default() };
        let setting =
            Setting { name: self.name_for_item(&this_loop.target, &this_loop.items), ..setting };
        self.for_each(&this_loop.items, setting, &mut |printer, turn| {
            let mut statements = vec![printer.assign(&this_loop.target, &turn.item)];
            for filter in &this_loop.filters {
                statements.push(format!("if (!{}) {}", printer.operand(filter), turn.next));
            }
            statements.push(if level + 1 < generator.loops.len() {
                printer.generator_loops(generator, level + 1, inner_setting.clone(), body)
            } else {
                let item = printer.bare(&generator.element);
                body(printer, Turn { item, ..turn })
            });
            lines(statements)
        })
    }

    /// The name of the local that a loop's item is assigned to, if the loop itself can declare it.
    pub(super) fn name_for_item(&self, target: &Target, items: &Node) -> Option<String> {
        let Place::Local(local) = target.place else { return None };
        let variable = &self.variables[local];
        let is_direct = !items.is_generated() || matches!(items.kind, Kind::Invoke(..));
        (is_direct && variable.is_bound && variable.ty == target.ty)
            .then(|| self.locals[local].clone())
    }

    fn generator_call(
        &mut self,
        function: usize,
        arguments: &[Node],
        ty: &Type,
        setting: Setting,
        body: Body<'_, 'a>,
    ) -> String {
        let mut values: Vec<_> = arguments.iter().map(|argument| self.form(argument)).collect();
        let mut statements = Vec::new();
        if !setting.after_opening.is_empty()
            || self.order_matters(&arguments.iter().collect::<Vec<_>>())
        {
            (statements, values) = values
                .into_iter()
                .zip(arguments)
                .map(|(value, node)| self.kept(value, node))
                .unzip();
        }
        statements.push(setting.after_opening);
        let item = setting.name.unwrap_or_else(|| self.names.temporary("item"));
        let head =
            format!("[&](const {}& {item})", self.type_name(&ty.item().unwrap_or(Type::Int)));
        let variable = self.names.temporary("leaving");
        self.callbacks.push(Callback { variable: variable.clone(), jumps: Vec::new() });
        let inside =
            lines([body(self, Turn { item, next: "return true;" }), "return true;".to_owned()]);
        let jumps = self.callbacks.pop().map(|callback| callback.jumps).unwrap_or_default();
        values.push(Printed::simple(block(&head, &inside)));
        statements.extend((!jumps.is_empty()).then(|| format!("int {variable} = 0;")));
        let has_declarations = statements.iter().any(|statement| !statement.is_empty());
        statements.push(format!(
            "{}({});",
            self.function_name(function, arguments),
            listed(&values)
        ));
        for (number, jump) in (1..).zip(&jumps) {
            statements.push(format!("if ({variable} == {number}) {}", self.jump(jump)));
        }
        if has_declarations { block("", &lines(statements)) } else { lines(statements) }
    }

    /// `enumerate` or `zip`, whose first argument is a generator.
    fn led_by_generator(
        &mut self,
        is_enumerate: bool,
        inner: &[Node],
        ty: &Type,
        setting: Setting,
        body: Body<'_, 'a>,
    ) -> String {
        let [position, others, label] =
            ["position", "others", "zipped"].map(|stem| self.names.temporary(stem));
        let end = self.jump_here(format!("goto {label};"));
        let opening = if is_enumerate {
            format!("Int {position} = {};", self.bare(&inner[1]))
        } else {
            let columns: Vec<_> =
                inner[1..].iter().map(|column| self.walkable(column, true)).collect();
            let zipped = if columns.is_empty() {
                String::new()
            } else {
                format!("const auto {others} = pyZip({});", listed(&columns))
            };
            lines([zipped, format!("Int {position} = 0;")])
        };
        let row = self.type_name(&ty.item().unwrap_or(Type::Int));
        let setting = Setting {
            name: None,
            after_opening: lines([opening, setting.after_opening]),
            ..setting
        };
        let loops = self.for_each(&inner[0], setting, &mut |printer, turn| {
            let first = printer.names.temporary("first");
            let mut statements = vec![format!("const auto {first} = {};", turn.item)];
            let item = match inner.len() {
                _ if is_enumerate => format!("{row}{{{position}++, {first}}}"),
                1 => format!("{row}{{{first}}}"),
                _ => {
                    statements
                        .push(format!("if (!{others}.has({position})) {}", printer.jump(&end)));
                    format!(
                        "{row}(std::tuple_cat(std::make_tuple({first}), {others}.at({position}++)))"
                    )
                }
            };
            statements.push(body(printer, Turn { item, ..turn }));
            lines(statements)
        });
        if is_enumerate || inner.len() == 1 { loops } else { lines([loops, format!("{label}:;")]) }
    }

    /// `all`, `any` or `next`, which give a value of type `ty`.
    pub(super) fn first_of(
        &mut self,
        builtin: Builtin,
        items: &Node,
        default: Option<&Node>,
        ty: &Type,
    ) -> Printed {
        let found = self.names.temporary("found");
        let mut setting = self.setting_for(items);
        let mut statements = Vec::new();
        let (early, ending) = match builtin {
            Builtin::All => ("return false;".to_owned(), "return true;".to_owned()),
            Builtin::Any => ("return true;".to_owned(), "return false;".to_owned()),
            _ if default.is_some() => (format!("return {found};"), format!("return {found};")),
            _ => (format!("return {found};"), "throw Fault{\"there is no next item\"};".to_owned()),
        };
        let is_returned_at_once =
            builtin == Builtin::Next && default.is_none() && !items.has(&calls_generator);
        if builtin == Builtin::Next && !is_returned_at_once {
            statements.push(format!("{} {found}{{}};", self.type_name(ty)));
            setting.after_opening =
                default.map(|node| format!("{found} = {};", self.bare(node))).unwrap_or_default();
        }
        let early = self.jump_here(early);
        statements.push(self.for_each(items, setting, &mut |printer, Turn { item, .. }| {
            match builtin {
                Builtin::All => format!("if (!({item})) {}", printer.jump(&early)),
                Builtin::Any => format!("if ({item}) {}", printer.jump(&early)),
                _ if is_returned_at_once => format!("return {item};"),
                _ => lines([format!("{found} = {item};"), printer.jump(&early)]),
            }
        }));
        statements.push(ending);
        self.called_at_once(ty, &lines(statements))
    }

    pub(super) fn sum(&mut self, items: &Node, start: Option<&Node>) -> Printed {
        let total = self.names.temporary("total");
        let mut setting = self.setting_for(items);
        setting.after_opening =
            start.map(|node| format!("{total} = {};", self.bare(node))).unwrap_or_default();
        let loops = self.for_each(items, setting, &mut |printer, Turn { item, .. }| match printer
            .file
            .overflow
        {
            Overflow::Ignored => format!("{total} += {item};"),
            Overflow::Checked => format!("{total} = add({total}, {item});"),
        });
        self.called_at_once(
            &Type::Int,
            &lines([format!("Int {total} = 0;"), loops, format!("return {total};")]),
        )
    }
}

pub(super) fn calls_generator(node: &Node) -> bool {
    matches!((&node.kind, &node.ty), (Kind::Invoke(..), Type::Iterator(_)))
}

/// Whether a value is a variable or a part of one, and so outlives the statement.
fn lies_in_variable(node: &Node) -> bool {
    match &node.kind {
        Kind::Part(whole, _) => lies_in_variable(whole),
        Kind::Call(
            Builtin::Index | Builtin::Lookup | Builtin::Assigned | Builtin::Convert,
            operands,
        ) => lies_in_variable(&operands[0]),
        _ => node.is_plain(),
    }
}
