//! Checking a whole rules file: what it must define, and the types that those things must have.

use fewest_files::{Fault, Span, counted};
use fewest_search::general::Costs;

use super::calls::{Mode, unpacked};
use super::cells::Purpose;
use super::conversions::{clash, convert, into_integer, parts_of, wrong_type};
use super::starts::refuse_later_changes;
use super::statements::Block;
use super::{Checked, Checker};
use crate::interval::extent_of;
use crate::parse::span_of;
use crate::program::{Entries, Function, Program, Statement};
use crate::resolve::{ENTRY_FUNCTIONS, TOP, Use};
use crate::tree::{Kind, Node, Place, Target};
use crate::types::Type;

const MOVE_ADVICE: &str =
    "a move is `name, state` or `name, state, cost`, where the name is a string";

impl Checker<'_> {
    /// Checks the file that was resolved. `inputs` has the slot of each name that it began with.
    pub fn program(&mut self, inputs: &[usize]) -> Result<Program, Fault> {
        let state_names = self.state_names()?;
        self.state_parts = Some(state_names.len()).filter(|&count| count > 1);
        let (begins_with, ends_with) = (self.beginning()?, self.ending()?);
        let program = self.infer(|checker| {
            let (top, inputs) = checker.top_level(inputs)?;
            let entries = checker.entries(top, begins_with, ends_with)?;
            let state = checker.state_type();
            let functions = checker.round.functions.iter().flatten().cloned().collect();
            let mut program = Program {
                globals: checker.round.globals.clone(),
                functions,
                entries,
                inputs,
                state,
                state_names: state_names.clone(),
                costs: checker.round.costs.unwrap_or(Costs::Unit),
                uses_distance: checker.takes_distance(),
                start_input: None,
                target_input: None,
            };
            program.start_input =
                checker.input_behind(&program, "start").filter(|_| begins_with == "start");
            program.target_input =
                checker.input_behind(&program, "target").filter(|_| ends_with == "target");
            Ok(program)
        })?;
        self.round
            .lazy_starts
            .iter()
            .try_for_each(|items| refuse_later_changes(&program, items))?;
        Ok(program)
    }

    fn entry_function(&self, name: &str) -> Option<usize> {
        self.resolved.bodies[TOP].functions.get(name).copied()
    }

    fn takes_distance(&self) -> bool {
        let moves = self.entry_function("moves").map(|body| &self.resolved.bodies[body]);
        moves.is_some_and(|body| {
            body.parameters().iter().skip(body.positional()).any(|(name, _)| *name == "distance")
        })
    }

    /// The parameters of the first function that takes a state apart, or else of `moves`.
    fn state_names(&self) -> Result<Vec<String>, Fault> {
        if self.entry_function("moves").is_none() {
            let fault = Fault::new(0..0, "the rules have no function `moves`");
            return Err(fault
                .help("add `def moves(state):`, which yields `name, next_state` for each move"));
        }
        let mut names: Vec<String> = Vec::new();
        for body in ENTRY_FUNCTIONS.into_iter().filter_map(|name| self.entry_function(name)) {
            let body = &self.resolved.bodies[body];
            let (count, span) =
                (body.required(), body.definition.map_or(0..0, |def| span_of(&def.name)));
            if count == 0 {
                return Err(Fault::new(
                    span,
                    format!("`{}` must take the state, or each of its parts", body.name()),
                ));
            }
            if body.name() == "moves"
                && count > 1
                && body.parameters()[count - 1].0 == "distance"
                && self.has_fewer_parts(count)
            {
                return Err(Fault::new(span, "`distance` is taken as a part of the state here")
                    .help("to get the cost so far, write `*, distance`"));
            }
            if count > 1 && names.len() > 1 && count != names.len() {
                let message = format!(
                    "`{}` takes {count} parts, but a state has {}",
                    body.name(),
                    names.len()
                );
                let fault = Fault::new(span, message);
                return Err(fault.help(format!(
                    "they are `{}`; for the cost so far, write `*, distance`",
                    names.join("`, `")
                )));
            }
            if count > names.len() {
                names = body
                    .parameters()
                    .iter()
                    .take(count)
                    .map(|(name, _)| (*name).to_owned())
                    .collect();
            }
        }
        Ok(names)
    }

    /// Whether `goal` takes a state in one part fewer than `count`.
    fn has_fewer_parts(&self, count: usize) -> bool {
        let goal = self.entry_function("goal").map(|body| self.resolved.bodies[body].required());
        goal.is_some_and(|parts| parts > 1 && parts + 1 == count)
    }

    /// An exported variable, if anything gives it a value.
    fn export(&self, name: &str) -> Option<Use> {
        self.resolved
            .exports
            .get(name)
            .copied()
            .filter(|seen| self.resolved.variables[seen.variable].assignments > 0)
    }

    /// Where a variable is first assigned. An input is assigned nowhere.
    fn assignment_of(&self, seen: Use) -> Option<Span> {
        let places =
            self.resolved.writes.iter().filter(|(_, variable)| **variable == seen.variable);
        let start = *places.map(|(start, _)| start).min()?;
        Some(start..start + self.resolved.variables[seen.variable].name.len())
    }

    /// `start` or `starts`. If there are both, one that the file reads is only a step to the other.
    fn beginning(&self) -> Result<&'static str, Fault> {
        let is_final =
            |seen: Use| self.assignment_of(seen).is_some() && !self.resolved.is_read(seen.variable);
        match (self.export("start"), self.export("starts")) {
            (Some(_), None) => Ok("start"),
            (None, Some(_)) => Ok("starts"),
            (Some(one), Some(all)) if is_final(one) != is_final(all) => {
                Ok(if is_final(one) { "start" } else { "starts" })
            }
            (Some(one), Some(all)) => {
                let span = self.assignment_of(all).or(self.assignment_of(one)).unwrap_or(0..0);
                Err(Fault::new(span, "the rules have both `start` and `starts`")
                    .help("rename one of them"))
            }
            (None, None) => {
                let fault = Fault::new(0..0, "the rules have no `start`");
                Err(fault.help("assign the first state to `start`, or several to `starts`"))
            }
        }
    }

    /// `goal` or `target`. A `target` that `goal` reads is a variable like any other.
    fn ending(&self) -> Result<&'static str, Fault> {
        let target = self.export("target");
        let unread = target.filter(|seen| !self.resolved.is_read(seen.variable));
        match (self.entry_function("goal"), unread.and_then(|seen| self.assignment_of(seen))) {
            (Some(_), Some(span)) => {
                Err(Fault::new(span, "the rules have both `target` and `goal`")
                    .help("keep one of them"))
            }
            (Some(_), None) => Ok("goal"),
            (None, _) if target.is_some() => Ok("target"),
            (None, _) => {
                let variable =
                    self.resolved.variables.iter().position(|variable| variable.name == "goal");
                let places =
                    self.resolved.writes.iter().filter(|(_, written)| Some(**written) == variable);
                let fault = match places.map(|(start, _)| *start).min() {
                    Some(start) => Fault::new(
                        start..start + "goal".len(),
                        "`goal` must be a function that `def` makes",
                    ),
                    None => Fault::new(0..0, "nothing says where a search ends"),
                };
                Err(fault.help(
                    "add `def goal(state):`, or assign the one state that ends it to `target`",
                ))
            }
        }
    }

    /// The top level as a function of the inputs that it uses, and the slots of those.
    fn top_level(&mut self, slots: &[usize]) -> Result<(usize, Vec<usize>), Fault> {
        let mut inputs = Vec::new();
        let mut values = Vec::new();
        for (&slot, variable) in slots.iter().zip(&self.resolved.inputs) {
            if let (Some(variable), Some((name, Ok(ty)))) =
                (variable, self.scope.entries().nth(slot))
            {
                inputs.push(slot);
                let local = self.add_local(name, ty.clone(), false);
                values.push((*variable, self.local(local, 0..0)));
            }
        }
        let mut body = Vec::new();
        for (variable, value) in values {
            body.push(Statement::Assign(
                self.variable_target(variable, value.ty.clone(), 0..0)?,
                value,
            ));
        }
        body.extend(self.block(self.resolved.bodies[TOP].statements));
        Ok((self.finish("top level", inputs.len(), Type::Nothing, body), inputs))
    }

    /// Makes a function of the locals so far and `body`, and gives its position.
    fn finish(&mut self, name: &str, parameters: usize, result: Type, body: Block) -> usize {
        let locals = std::mem::take(&mut self.frame).locals;
        let function =
            Function { name: name.to_owned(), parameters, locals, result, body, span: 0..0 };
        self.round.functions.push(Some(function));
        self.round.functions.len() - 1
    }

    fn entries(
        &mut self,
        top: usize,
        begins_with: &str,
        ends_with: &str,
    ) -> Result<Entries, Fault> {
        let starts = self.states_in(begins_with)?;
        // The moves come before the target, so that a target of the wrong type is blamed itself.
        let moves = self.of_state("moves", Mode::Moves, |_, call| Ok(call))?;
        let target = (ends_with == "target").then(|| self.states_in("target")).transpose()?;
        let goal = self.of_state("goal", Mode::Condition, Self::truth_of)?;
        let estimate = self.of_state("estimate", Mode::Value, |_, call| into_integer(call))?;
        let draw = self.of_state("draw", Mode::Value, Self::lines_of)?;
        let mut reversible = None;
        if let Some(seen) = self.export("reversible") {
            let promise = self.read(seen, self.assignment_of(seen).unwrap_or(0..0))?;
            let body = vec![Statement::Return(Some(self.truth_of(promise)?))];
            reversible = Some(self.finish("reversible", 0, Type::Bool, body));
        }
        let moves = moves.ok_or(Fault::new(0..0, "the rules have no function `moves`"))?;
        Ok(Entries { top, starts, moves, target, goal, reversible, estimate, draw })
    }

    /// A function that makes a move to the state in the variable `name`, or to each of `starts`.
    fn states_in(&mut self, name: &str) -> Result<usize, Fault> {
        let seen = self.resolved.exports[name];
        let span = self.assignment_of(seen).unwrap_or(0..0);
        let mut body = Vec::new();
        self.attempt(|checker| {
            let value = checker.read(seen, span.clone())?;
            checker.round.unknowns += usize::from(value.ty.has_unknown());
            let arrive = |checker: &mut Self, state| {
                let parts = [
                    Node::text("", span.clone()),
                    checker.as_state(state)?,
                    Node::number(1, span.clone()),
                ];
                Ok::<_, Fault>(Statement::Move(Box::new(parts)))
            };
            if name != "starts" {
                let is_many = name == "start" && matches!(value.ty, Type::List(..) | Type::Set(..));
                let advice = "convert one state with `tuple(...)`, or assign several to `starts`";
                body.push(
                    arrive(checker, value)
                        .map_err(|fault| if is_many { fault.help(advice) } else { fault })?,
                );
            } else if value.ty != Type::Record(Vec::new()) {
                // The order of the starts picks the path, so those of a set are sorted.
                let is_set = matches!(value.ty, Type::Set(..));
                let states =
                    if is_set { checker.sorted(value, None, span.clone())? } else { value };
                let (states, mut ty) = checker.items(states)?;
                if let (Type::List(site, _), Type::Unknown) = (&states.ty, &ty) {
                    let state = checker.state_type();
                    ty = checker.widen(site.0, &state, &span)?;
                }
                let (target, state) = checker.temporary(ty, &span);
                let advice = "`starts` holds any number of states; assign a single one to `start`";
                let is_number = state.ty.is_number();
                let arrival = arrive(checker, state)
                    .map_err(|fault| if is_number { fault.help(advice) } else { fault })?;
                body.push(Statement::for_each(target, states, vec![arrival]));
            }
            Ok(())
        });
        Ok(self.finish(name, 0, Type::Nothing, body))
    }

    fn state_type(&mut self) -> Type {
        let cell = self.cells.cell(0, Purpose::State);
        self.cells.read(cell)
    }

    /// A function of a whole state that calls the file's function `name`, if it has one, and gives
    /// what `adapt` makes of the result.
    fn of_state(
        &mut self,
        name: &str,
        mode: Mode,
        adapt: fn(&mut Self, Node) -> Checked,
    ) -> Result<Option<usize>, Fault> {
        let Some(position) = self.entry_function(name) else { return Ok(None) };
        let body = &self.resolved.bodies[position];
        let span = body.definition.map_or(0..0, |def| span_of(&def.name));
        let state_type = self.state_type();
        let state = self.add_local("state", state_type, false);
        let state = self.local(state, span.clone());
        let mut named = Vec::new();
        if mode == Mode::Moves {
            let distance = self.add_local("distance", Type::Int, false);
            named.extend(
                self.takes_distance().then(|| ("distance", self.local(distance, span.clone()))),
            );
        }
        let parameters = self.frame.locals.len();
        let call = self.attempt(|checker| {
            checker.round.unknowns += usize::from(state.ty.has_unknown());
            let arguments = if body.required() > 1 && state.ty != Type::Unknown {
                parts_of(state)
            } else {
                vec![state; body.required()]
            };
            let call = checker.call_with(position, arguments, named, mode, span)?;
            checker.round.unknowns += usize::from(call.ty.has_unknown());
            adapt(checker, call)
        });
        let result = call.as_ref().map_or(Type::Unknown, |call| call.ty.clone());
        let statement = if mode == Mode::Moves {
            call.map(Statement::Evaluate)
        } else {
            Some(Statement::Return(call))
        };
        Ok(Some(self.finish(name, parameters, result, statement.into_iter().collect())))
    }

    /// What `draw` gives, as a tuple of strings.
    fn lines_of(&mut self, drawing: Node) -> Checked {
        let ty = Type::tuple_of(Type::Str);
        if drawing.ty == Type::Str {
            let span = drawing.span.clone();
            return Ok(Node::new(Kind::Display(vec![drawing]), ty, span));
        }
        let refusal = wrong_type(&drawing, "`draw` to give lines of text")
            .help("join the cells of each row with `\"\".join(...)`");
        let lines = self.tuple_of(drawing).and_then(|lines| self.without_record(lines));
        lines.ok().filter(|lines| lines.ty == ty).ok_or(refusal)
    }

    /// A value as the one type that all states have.
    fn as_state(&mut self, value: Node) -> Checked {
        if !value.ty.is_hashable() {
            let fault = Fault::new(value.span, format!("a `{}` cannot be a state", value.ty));
            return Err(fault.help(
                "a state is made of numbers, strings and tuples; convert a list with `tuple(...)`",
            ));
        }
        let value = match self.state_parts {
            Some(count) => unpacked(value, count),
            None => value,
        };
        if let Some(count) = self.state_parts
            && value.ty != Type::Unknown
            && !matches!(&value.ty, Type::Record(parts) if parts.len() == count)
        {
            let fault = wrong_type(&value, &format!("a state of {}", counted(count, "part")));
            return Err(
                fault.help("a function with several parameters gets one part of the state in each")
            );
        }
        let cell = self.cells.cell(0, Purpose::State);
        let Some(ty) = self.cells.widen(cell, &value.ty) else {
            return Err(clash(&self.cells.read(cell), &value.ty, &value.span)
                .help("all states must have one type"));
        };
        Ok(convert(value, &ty))
    }

    /// Checks what `moves` yields.
    pub(super) fn make_move(&mut self, value: Node, out: &mut Block) -> Result<(), Fault> {
        let span = value.span.clone();
        if !matches!(&value.ty, Type::Record(parts) if matches!(parts[..], [Type::Str, _] | [Type::Str, _, _]))
        {
            return Err(wrong_type(&value, "a move").help(MOVE_ADVICE));
        }
        let value =
            if matches!(value.kind, Kind::Display(_)) { value } else { self.kept(value, out)? };
        let mut parts = parts_of(value);
        let (name, state) = (parts.remove(0), self.as_state(parts.remove(0))?);
        let cost = parts.pop().map_or(Ok(Node::number(1, span)), into_integer)?;
        let range = extent_of(&cost, &[]).numbers;
        if range.greatest < 0 {
            return Err(Fault::new(cost.span, "a cost cannot be negative"));
        }
        self.round.costs = Some(match (self.round.costs, range.least, range.greatest) {
            (None | Some(Costs::Unit), 1, 1) => Costs::Unit,
            (None | Some(Costs::Unit | Costs::ZeroOrOne), 0 | 1, 0 | 1) => Costs::ZeroOrOne,
            _ => Costs::Any,
        });
        out.push(Statement::Move(Box::new([name, state, cost])));
        Ok(())
    }

    /// The slot of the input that the exported variable `name` always is, if there is one.
    fn input_behind(&self, program: &Program, name: &str) -> Option<usize> {
        let top = &program.functions.get(program.entries.top)?.body;
        let mut wanted = (true, *self.round.global_of.get(&self.export(name)?.variable)?);
        // Each step follows one assignment back, and there is never more than one for each variable.
        for _ in 0..top.len() {
            let variables = if wanted.0 {
                &program.globals
            } else {
                &program.functions[program.entries.top].locals
            };
            if !wanted.0 && wanted.1 < program.inputs.len() {
                return Some(program.inputs[wanted.1]);
            }
            let source = top.iter().find_map(|statement| match statement {
                Statement::Assign(target, value) => value_for(wanted, target, value),
                _ => None,
            });
            wanted = match source.filter(|_| variables[wanted.1].is_fixed)?.kind {
                Kind::Variable(global) => (true, global),
                Kind::Local(local) => (false, local),
                _ => return None,
            };
        }
        (!wanted.0).then(|| program.inputs.get(wanted.1).copied()).flatten()
    }
}

/// What assigning `value` to `target` gives to a variable, which is a global if it comes with `true`.
fn value_for<'a>(wanted: (bool, usize), target: &Target, value: &'a Node) -> Option<&'a Node> {
    match (&target.place, &value.kind) {
        (Place::Variable(global), _) if wanted == (true, *global) => Some(value),
        (Place::Local(local), _) if wanted == (false, *local) => Some(value),
        (Place::Parts(targets), Kind::Display(values)) if targets.len() == values.len() => {
            targets.iter().zip(values).find_map(|(target, value)| value_for(wanted, target, value))
        }
        _ => None,
    }
}
