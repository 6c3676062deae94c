//! Whole functions, and calls of them.
//!
//! A generator that is not written out where it is used must be able to wait. Its first call is given
//! 0 and its arguments, and gives the address of a place for its variables. Each later call is given
//! that address, and gives it back with an item, or else gives 0.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use cranelift_frontend::{Switch, Variable};
use cranelift_module::Module;

use super::Words;
use super::builder::Emitter;
use super::cursors::Cursor;
use super::loops::{SourceKind, Turn};
use super::statements::Exits;
use super::turns::turns_of_block;
use super::weights::MAX_INLINED_WEIGHT;
use crate::native::fault::Cause;
use crate::native::runtime::Runtime;
use crate::program::{Function, Statement, statements_in};
use crate::tree::Node;
use crate::types::Type;

/// Code is written on a new piece of stack when less than the first of these is left.
const STACK_BYTES: (usize, usize) = (2 << 20, 16 << 20);

fn parameter_words(function: &Function) -> usize {
    function.locals[..function.parameters].iter().map(|local| local.ty.words()).sum()
}

impl<'a, 'p> Emitter<'a, 'p> {
    /// Writes the function at `position`.
    pub fn function(mut self, position: usize) {
        let program = self.unit.program;
        let function = &program.functions[position];
        if self.unit.entries.contains(&position) {
            // What an entry calls is the user's function of that name, which is always written out.
            self.inlines_next_call = !self.is_top;
        } else {
            let (pointer, floor) = (
                self.code.ins().get_stack_pointer(I64),
                self.load(self.runtime, offset_of!(Runtime, stack_floor)),
            );
            let is_too_deep = self.test(IntCC::UnsignedLessThan, pointer, floor);
            self.fail_if(is_too_deep, Cause::Stack, &function.span, &[]);
            self.spend(self.unit.weights.of_block(&function.body), &function.span);
        }
        if let Type::Iterator(_) = function.result {
            self.waiting_generator(function);
            return self.finish();
        }
        let takes_distance = position == program.entries.moves;
        let mut arguments = self.load_words(
            self.arguments,
            0,
            parameter_words(function) - usize::from(takes_distance),
        );
        arguments
            .extend(takes_distance.then(|| self.load(self.runtime, offset_of!(Runtime, distance))));
        let frame = self.new_frame(function, &arguments);
        let result = self.run_body(frame, &mut |_, _| ());
        self.store_words(&result, self.results, 0);
        self.succeed();
        self.finish();
    }

    /// Writes out the function of a frame, and gives its result.
    fn run_body(&mut self, frame: usize, on_yield: Turn<'_, 'a, 'p>) -> Words {
        let function = self.frames[frame].function;
        let (result, returned) = (self.variables_of(function.result.words()), self.block());
        let mut exits = Exits { result: &result, returned, loops: Vec::new(), on_yield };
        stacker::maybe_grow(STACK_BYTES.0, STACK_BYTES.1, || {
            self.in_frame(frame, |code| code.statements(&function.body, &mut exits));
        });
        self.flow_into(returned);
        self.get_all(&result)
    }

    /// Whether a function may be written out with `more` weight inside it, which uses up that room.
    fn may_inline(&mut self, function: usize, more: usize) -> bool {
        let is_forced = std::mem::take(&mut self.inlines_next_call);
        let Some(weight) = self.unit.weights.of_function(function) else { return false };
        let fits = weight <= MAX_INLINED_WEIGHT && weight + more <= self.room;
        self.room -= if fits { weight + more } else { 0 };
        fits || is_forced
    }

    pub fn invoke(&mut self, position: usize, arguments: &'p [Node]) -> Words {
        let function = &self.unit.program.functions[position];
        let is_inlined = self.may_inline(position, 0);
        let arguments = self.values(arguments);
        self.count_turn(&function.span, || turns_of_block(&function.body));
        if !is_inlined {
            return self.call_function(position, &arguments, function.result.words());
        }
        let frame = self.new_frame(function, &arguments);
        self.run_body(frame, &mut |_, _| ())
    }

    fn call_function(&mut self, position: usize, arguments: &[Value], results: usize) -> Words {
        let declared = self.unit.declare(position, self.makes_names);
        let callee = self.unit.module.declare_func_in_func(declared, self.code.func);
        let frame = self.pass(arguments, results);
        let call = self.code.ins().call(callee, &[self.runtime, frame, frame]);
        let (has_failed, next) = (self.code.inst_results(call)[0], self.block());
        self.branch(has_failed, self.failed, next);
        self.enter(next);
        self.load_fuel();
        self.load_words(frame, 0, results)
    }

    /// Opens a call of a generator, for each of whose items code of this weight will run.
    pub fn open_generator(
        &mut self,
        position: usize,
        arguments: &'p [Node],
        weight: usize,
    ) -> SourceKind<'p> {
        let function = &self.unit.program.functions[position];
        let yields = statements_in(&function.body)
            .into_iter()
            .filter(|one| matches!(one, Statement::Yield(_)));
        let is_inlined = self.may_inline(position, yields.count() * weight);
        let arguments = self.values(arguments);
        self.count_turn(&function.span, || turns_of_block(&function.body));
        if is_inlined {
            return SourceKind::Inlined(self.new_frame(function, &arguments));
        }
        let first_call = [vec![self.number(0)], arguments].concat();
        let state = self.call_function(position, &first_call, 1)[0];
        SourceKind::Cursor(Cursor::Waiting { function: position, state: self.variable(state) })
    }

    /// Writes out the generator of a frame, with `turn` at each `yield`.
    pub fn run_generator(&mut self, frame: usize, turn: Turn<'_, 'a, 'p>) {
        let consumer = self.frame;
        self.run_body(frame, &mut |code, item| code.in_frame(consumer, |code| turn(code, item)));
    }

    /// The next item of a generator that waits. If there is none, it jumps to `exit`.
    pub fn resume(&mut self, position: usize, state: Variable, exit: Block) -> Words {
        let words =
            self.unit.program.functions[position].result.item().map_or(0, |item| item.words());
        let state = self.get(state);
        let results = self.call_function(position, &[state], 1 + words);
        self.go_on_if(results[0], exit);
        results[1..].to_vec()
    }

    /// Writes a generator that can wait.
    fn waiting_generator(&mut self, function: &'p Function) {
        let [create, restore, suspend] = [(); 3].map(|()| self.block());
        let (state, place) = (self.code.declare_var(I64), self.variables_of(1)[0]);
        let given = self.load(self.arguments, 0);
        self.set(state, given);
        self.branch(given, restore, create);

        self.enter(create);
        let arguments = self.load_words(self.arguments, 8, parameter_words(function));
        let frame = self.new_frame(function, &arguments);
        let mut resumptions: Vec<Block> = Vec::new();
        let mut wait = |code: &mut Self, item: Words| {
            code.store_words(&item, code.results, 8);
            let number = code.number(resumptions.len() as i64);
            code.set(place, number);
            code.leave_for(suspend);
            resumptions.push(code.block());
            // It stays open, since the jump to it is written last.
            code.code.switch_to_block(resumptions[resumptions.len() - 1]);
        };
        wait(self, Vec::new());
        self.run_body(frame, &mut wait);
        let finished = self.number(0);
        self.store(finished, self.results, 0);
        self.succeed();
        self.leave_for(self.failed);

        let variables = self.variables.clone();
        self.enter(restore);
        let words = self.load_words(given, 0, variables.len());
        self.set_all(&variables, &words);
        let mut switch = Switch::new();
        (0..).zip(&resumptions).for_each(|(number, &block)| switch.set_entry(number, block));
        switch.emit(&mut self.code, words[0], resumptions[0]);

        self.enter(suspend);
        let state = self.get(state);
        let state = self.usually(
            state,
            |_| vec![state],
            |code| {
                let bytes = code.number(8 * variables.len() as i64);
                vec![code.allocate(bytes, &function.span)]
            },
        )[0];
        let words = self.get_all(&variables);
        self.store_words(&words, state, 0);
        self.store(state, self.results, 0);
        self.succeed();
    }
}
