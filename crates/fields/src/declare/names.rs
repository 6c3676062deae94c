//! Which names can be seen from each place in a declaration, and the expressions that use them.

use fewest_files::Fault;
use fewest_script::{self as script, Expression, Scope};

use crate::format::{Names, Use};
use crate::types::{Formula, Type};
use crate::written::Quoted;

const MAX_NAME_BYTES: usize = 40;

/// Reads the expressions and types of a problem, or of one group.
pub(super) struct Declarer {
    pub names: Names,
    /// Whether what is read narrows the problem's own declaration.
    pub is_group: bool,
    /// The slots of the parts and the indices that are in sight, the innermost last.
    locals: Vec<usize>,
}

impl Declarer {
    pub fn new(names: Names, is_group: bool) -> Self {
        Self { names, is_group, locals: Vec::new() }
    }

    /// Gives the next field its slot. It cannot be used until it is shown.
    pub fn reserve_field(&mut self, name: &Quoted) -> Result<(), Fault> {
        check_name(name)?;
        self.names.scope.reserve(&name.text, unread(&name.text));
        self.names.uses.push(Use::default());
        Ok(())
    }

    /// Lets expressions use the name in `slot`, which has the type `ty`.
    pub fn show(&mut self, slot: usize, ty: &Type) {
        let name = self.names.scope.name(slot);
        let lacks_value = || {
            format!(
                "`{name}` holds decimals, queries or text outside ASCII, so expressions cannot use it"
            )
        };
        let usable = ty.in_expressions().ok_or_else(lacks_value);
        self.names.uses[slot].is_compound = !matches!(ty, Type::Integer(_));
        self.names.scope.change(slot, usable);
    }

    /// Makes it a fault to use the field in `slot`, since it comes later in the case.
    pub fn hide_field(&mut self, slot: usize) {
        let message = unread(self.names.scope.name(slot));
        self.names.scope.change(slot, Err(message));
    }

    /// Gives the name of a part or an index a slot. It cannot be used until it is entered.
    pub fn new_local(&mut self, name: &Quoted, fields: usize) -> Result<usize, Fault> {
        check_name(name)?;
        let mut taken = (0..fields).chain(self.locals.iter().copied());
        if taken.any(|slot| self.names.scope.name(slot) == name.text) {
            return Err(name.fault(format!("there is already something named `{}`", name.text)));
        }
        self.names.uses.push(Use::default());
        Ok(self.names.scope.reserve(&name.text, unread(&name.text)))
    }

    /// Brings a record's part into sight, if it has a name.
    pub fn enter_part(&mut self, slot: Option<usize>, ty: &Type) {
        if let Some(slot) = slot {
            self.show(slot, ty);
            self.locals.push(slot);
        }
    }

    /// Brings the number of a list's item into sight, if it has a name.
    pub fn enter_index(&mut self, slot: Option<usize>) {
        if let Some(slot) = slot {
            self.names.scope.change(slot, Ok(script::Type::Int));
            self.names.uses[slot].is_index = true;
            self.locals.push(slot);
        }
    }

    /// How many parts and indices are in sight.
    pub fn locals_in_sight(&self) -> usize {
        self.locals.len()
    }

    /// Takes all but the first `kept` of those out of sight.
    pub fn leave_locals(&mut self, kept: usize) {
        for slot in self.locals.split_off(kept) {
            let name = self.names.scope.name(slot);
            let message = format!("`{name}` can be used only later in its own record or list");
            self.names.scope.change(slot, Err(message));
        }
    }

    /// Whether `slot` is that of a part or an index in sight.
    pub fn is_local(&self, slot: usize) -> bool {
        self.locals.contains(&slot)
    }

    /// Reads an expression with `parse`, and notes the names that it uses.
    pub fn expression(
        &mut self,
        text: &Quoted,
        parse: fn(&str, &Scope) -> Result<Expression, Fault>,
    ) -> Result<Expression, Fault> {
        if let Some(span) = Expression::suspected_power(&text.text) {
            let fault = Fault::new(text.place_of(span), "in Python, `^` is an exclusive or");
            return Err(fault.help("a power is written `10**5`"));
        }
        let expression =
            parse(&text.text, &self.names.scope).map_err(|fault| text.relocate(fault))?;
        for &slot in expression.slots() {
            self.names.uses[slot].is_read = true;
        }
        Ok(expression)
    }

    /// Reads an integer expression.
    pub fn formula(&mut self, text: &Quoted) -> Result<Formula, Fault> {
        let expression = self.expression(text, Expression::integer)?;
        let mut formula =
            Formula { span: text.span.clone(), constant: None, memo: None, expression };
        let slots = formula.expression.slots();
        if slots.is_empty() {
            let value = formula.expression.number(&[]);
            formula.constant =
                Some(value.map_err(|error| text.fault(format!("this expression {error}")))?);
        } else if slots.iter().any(|&slot| self.names.uses[slot].is_compound) {
            formula.memo = Some(self.names.memos);
            self.names.memos += 1;
        }
        Ok(formula)
    }
}

fn unread(name: &str) -> String {
    format!("`{name}` is used before it is read")
}

/// Whether `text` could be a name: an ASCII letter, and then letters, digits and underscores.
pub(super) fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

fn check_name(name: &Quoted) -> Result<(), Fault> {
    if !is_name(&name.text) || name.text.len() > MAX_NAME_BYTES {
        let rule = "a name is a letter from a to z or A to Z, then such letters, digits and `_`";
        return Err(name.fault(format!("{rule}, up to {MAX_NAME_BYTES} in all")));
    }
    // A keyword is the one kind of word that does not read as a variable.
    let mut scope = Scope::default();
    scope.declare(&name.text, script::Type::Int);
    if !Expression::integer(&name.text, &scope).is_ok_and(|read| read.as_variable().is_some()) {
        return Err(name
            .fault(format!("`{}` is a keyword of Python", name.text))
            .help("choose another name"));
    }
    Ok(())
}
