//! Statements.

use std::mem::offset_of;

use cranelift_codegen::ir::Block;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_frontend::Variable;

use super::Words;
use super::builder::Emitter;
use super::loops::Turn;
use super::turns::{turns_of, turns_of_block};
use crate::effects::Effects;
use crate::interval::extent_of;
use crate::native::fault::Cause;
use crate::native::runtime::shape::Shape;
use crate::native::runtime::{Runtime, helper, states, strings};
use crate::program::{Head, LoopStatement, Statement};
use crate::tree::{Builtin, Kind, Node};

/// Where the statements of one function lead.
pub(super) struct Exits<'t, 'a, 'p> {
    /// Where a `return` puts its value, and where it goes on.
    pub result: &'t [Variable],
    pub returned: Block,
    /// Where `continue` and `break` go on, for each loop around the statement.
    pub loops: Vec<[Block; 2]>,
    pub on_yield: Turn<'t, 'a, 'p>,
}

impl<'a, 'p> Emitter<'a, 'p> {
    pub fn statements(&mut self, block: &'p [Statement], exits: &mut Exits<'_, 'a, 'p>) {
        block.iter().for_each(|statement| self.statement(statement, exits));
    }

    fn statement(&mut self, statement: &'p Statement, exits: &mut Exits<'_, 'a, 'p>) {
        match statement {
            Statement::Evaluate(node) => drop(self.value(node)),
            Statement::Assign(target, node) => {
                let words = match &node.kind {
                    Kind::Call(Builtin::Concat, pieces) if target.is_variable(&pieces[0]) => {
                        self.concat(pieces, true, &node.span)
                    }
                    _ => self.value_without_garbage(node),
                };
                self.assign(target, words);
            }
            Statement::If(branches, otherwise) => {
                let after = self.block();
                for (test, block) in branches {
                    let next = self.block();
                    self.require_without_garbage(test, next);
                    self.statements(block, exits);
                    self.leave_for(after);
                    self.enter(next);
                }
                self.statements(otherwise, exits);
                self.flow_into(after);
            }
            Statement::Loop(repeated) => self.loop_statement(repeated, exits),
            Statement::Continue => {
                exits.loops.last().into_iter().for_each(|&[next, _]| self.jump(next))
            }
            Statement::Break => {
                exits.loops.last().into_iter().for_each(|&[_, after]| self.jump(after))
            }
            Statement::Return(value) => {
                let words = value.as_ref().map(|node| self.value(node)).unwrap_or_default();
                self.set_all(exits.result, &words);
                self.jump(exits.returned);
            }
            Statement::MissingReturn(span) => self.fail(Cause::MissingReturn, span, &[]),
            Statement::Yield(node) => {
                let item = self.value(node);
                (exits.on_yield)(self, item);
            }
            Statement::Move(parts) => self.make_move(parts),
            Statement::Assert(test, message) => {
                let (holds, fails) = (self.block(), self.cold_block());
                self.decide(test, holds, fails);
                self.enter(fails);
                let message =
                    message.as_ref().map(|node| self.value(node)).unwrap_or_else(|| self.text(b""));
                self.fail(Cause::Assertion, &test.span, &message);
                self.flow_into(holds);
            }
        }
    }

    /// Whether all that an expression allocates can be freed at once, and should be: the top level
    /// may work it out millions of times, and has no other way to free memory.
    fn makes_garbage(&self, node: &Node) -> bool {
        let effects = || self.unit.analysis.of(node);
        self.is_top
            && node.ty.is_flat()
            && effects().has(Effects::ALLOCATES)
            && !effects().has(Effects::CHANGES)
    }

    fn value_without_garbage(&mut self, node: &'p Node) -> Words {
        if self.makes_garbage(node) {
            self.releasing(|code| code.value(node))
        } else {
            self.value(node)
        }
    }

    fn require_without_garbage(&mut self, test: &'p Node, exit: Block) {
        if !self.makes_garbage(test) {
            return self.require(test, exit);
        }
        let truth = self.value_without_garbage(test)[0];
        self.go_on_if(truth, exit);
    }

    fn loop_statement(&mut self, repeated: &'p LoopStatement, exits: &mut Exits<'_, 'a, 'p>) {
        let after = self.block();
        let weight = 1 + self.unit.weights.of_block(&repeated.body);
        let mut turn = |code: &mut Self| {
            let next = code.block();
            exits.loops.push([next, after]);
            code.statements(&repeated.body, exits);
            exits.loops.pop();
            code.flow_into(next);
        };
        match &repeated.head {
            Head::For(target, items) => self.for_each(items, weight, &mut |code, item| {
                code.count_turn(&items.span, || turns_of_block(&repeated.body));
                code.assign(target, item);
                turn(code);
            }),
            Head::While(test) => self.repeat(|code, exit| {
                code.require_without_garbage(test, exit);
                code.spend(weight + code.unit.weights.of(test), &test.span);
                code.count_turn(&test.span, || turns_of(test) + turns_of_block(&repeated.body));
                turn(code);
            }),
        }
        self.statements(&repeated.otherwise, exits);
        self.flow_into(after);
    }

    /// Adds a move to the list. Its name is worked out only if the caller wants names.
    fn make_move(&mut self, [name, state, cost]: &'p [Node; 3]) {
        let is_needed_anyway = self.unit.analysis.of(name).has(Effects::CHANGES);
        let early_name = is_needed_anyway.then(|| self.value(name));
        if self.makes_names {
            let name_words = early_name.unwrap_or_else(|| self.value(name));
            self.help(helper!(strings::name_move), &name_words, 0, &name.span);
        }
        let (words, amount) = (self.value(state), self.word(cost));
        if extent_of(cost, &[]).numbers.least < 1 {
            let least = self.load(self.runtime, offset_of!(Runtime, least_cost));
            let is_too_low = self.test(IntCC::SignedLessThan, amount, least);
            self.fail_if(is_too_low, Cause::Cost, &cost.span, &[amount]);
        }
        if !state.ty.is_flat() {
            let shape = self.constant(Shape::of(&state.ty));
            self.help(
                helper!(states::add_move),
                &[vec![shape, amount], words].concat(),
                0,
                &state.span,
            );
            return;
        }
        let room = self.load_words(self.runtime, offset_of!(Runtime, moves_cursor), 2);
        let end = self.plus(room[0], 8 + 8 * words.len() as i64);
        let is_full = self.test(IntCC::UnsignedGreaterThan, end, room[1]);
        self.fail_if(is_full, Cause::MovesFull, &state.span, &[]);
        self.store_words(&[vec![amount], words].concat(), room[0], 0);
        self.store(end, self.runtime, offset_of!(Runtime, moves_cursor));
    }
}
