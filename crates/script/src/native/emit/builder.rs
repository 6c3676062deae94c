//! One function that is being written, with the plain steps of control and arithmetic.
//!
//! These steps work out what they can from constants, so that a branch that is never taken is never
//! compiled.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{
    Block, BlockArg, Function, InstBuilder, InstructionData, Opcode, StackSlot, StackSlotData,
    StackSlotKind, TrapCode, Value,
};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};
use cranelift_module::Module;
use fewest_files::Span;

use super::variables::Locals;
use super::{Unit, Words};
use crate::native::fault::Cause;
use crate::native::runtime::{Helper, Runtime};

/// How much weight a function may gain from unrolling and from writing out what it calls.
const ROOM: usize = 2000;

pub(super) struct Emitter<'a, 'p> {
    pub unit: &'a mut Unit<'p>,
    pub code: FunctionBuilder<'a>,
    /// Its three parameters.
    pub runtime: Value,
    pub arguments: Value,
    pub results: Value,
    pub fuel: Variable,
    /// Where the arguments and the results of its calls lie.
    call_slot: StackSlot,
    /// It takes a site and two details, and reports that fault.
    report: Block,
    /// It returns once a fault has been reported.
    pub failed: Block,
    /// Every variable so far. A generator that waits must keep them all.
    pub variables: Vec<Variable>,
    /// Those of the function itself and of each that is written out in it, and which are current.
    pub frames: Vec<Locals<'p>>,
    pub frame: usize,
    pub room: usize,
    /// Whether it is the top level, which can change anything.
    pub is_top: bool,
    /// Whether its moves are named. That is a second copy of the code, so the first calls nothing for it.
    pub makes_names: bool,
    pub inlines_next_call: bool,
}

impl<'a, 'p> Emitter<'a, 'p> {
    pub fn new(
        unit: &'a mut Unit<'p>,
        function: &'a mut Function,
        context: &'a mut FunctionBuilderContext,
        (position, makes_names): (usize, bool),
    ) -> Self {
        let mut code = FunctionBuilder::new(function, context);
        let [entry, report, failed] = [(); 3].map(|()| code.create_block());
        code.append_block_params_for_function_params(entry);
        code.switch_to_block(entry);
        code.seal_block(entry);
        let [runtime, arguments, results] = [0, 1, 2].map(|index| code.block_params(entry)[index]);
        for _ in 0..3 {
            code.append_block_param(report, I64);
        }
        let call_slot =
            code.create_sized_stack_slot(StackSlotData::new(StackSlotKind::ExplicitSlot, 0, 3));
        let (fuel, is_top) = (code.declare_var(I64), position == unit.program.entries.top);
        let (variables, frames) = (Vec::new(), Vec::new());
        let room = if makes_names || unit.is_compact { 0 } else { ROOM };
        let mut emitter = Self {
            unit,
            code,
            runtime,
            arguments,
            results,
            fuel,
            call_slot,
            report,
            failed,
            variables,
            frames,
            frame: 0,
            room,
            is_top,
            makes_names,
            inlines_next_call: false,
        };
        emitter.load_fuel();
        emitter
    }

    /// Ends the current block with a return that says all is well.
    pub fn succeed(&mut self) {
        self.store_fuel();
        let status = self.number(0);
        self.code.ins().return_(&[status]);
        self.begin_unreachable();
    }

    /// Writes the blocks that report faults. The current block must not be reachable.
    pub fn finish(mut self) {
        self.leave_for(self.failed);
        self.code.set_cold_block(self.report);
        self.code.set_cold_block(self.failed);
        self.enter(self.report);
        let fault = self.code.block_params(self.report).to_vec();
        self.store_words(&fault, self.runtime, offset_of!(Runtime, site));
        self.code.ins().jump(self.failed, &[]);
        self.enter(self.failed);
        let status = self.number(1);
        self.code.ins().return_(&[status]);
        self.code.seal_all_blocks();
        self.code.finalize(self.unit.module.target_config());
    }

    pub fn number(&mut self, number: i64) -> Value {
        self.code.ins().iconst(I64, number)
    }

    /// The number that a value always is, if that is plain to see.
    pub fn known(&self, value: Value) -> Option<i64> {
        let graph = &self.code.func.dfg;
        match graph.insts[graph.value_def(value).inst()?] {
            InstructionData::UnaryImm { opcode: Opcode::Iconst, imm } => Some(imm.bits()),
            _ => None,
        }
    }

    /// A sum that cannot overflow, or may wrap.
    pub fn add(&mut self, left: Value, right: Value) -> Value {
        match (self.known(left), self.known(right)) {
            (Some(left), Some(right)) => self.number(left.wrapping_add(right)),
            (_, Some(0)) => left,
            _ => self.code.ins().iadd(left, right),
        }
    }

    pub fn plus(&mut self, value: Value, number: i64) -> Value {
        let number = self.number(number);
        self.add(value, number)
    }

    pub fn subtract(&mut self, left: Value, right: Value) -> Value {
        match self.known(right) {
            Some(number) => self.plus(left, number.wrapping_neg()),
            None => self.code.ins().isub(left, right),
        }
    }

    pub fn times(&mut self, value: Value, factor: usize) -> Value {
        match self.known(value) {
            Some(number) => self.number(number.wrapping_mul(factor as i64)),
            None => self.code.ins().imul_imm_s(value, factor as i64),
        }
    }

    /// A *flag*, which is what branches take. It is narrower than a word.
    pub fn test(&mut self, condition: IntCC, left: Value, right: Value) -> Value {
        let (Some(first), Some(second)) = (self.known(left), self.known(right)) else {
            return self.code.ins().icmp(condition, left, right);
        };
        let is_unsigned = condition.unsigned() == condition;
        let order =
            if is_unsigned { (first as u64).cmp(&(second as u64)) } else { first.cmp(&second) };
        let holds = match condition.unsigned() {
            IntCC::Equal => order.is_eq(),
            IntCC::NotEqual => order.is_ne(),
            IntCC::UnsignedLessThan => order.is_lt(),
            IntCC::UnsignedLessThanOrEqual => order.is_le(),
            IntCC::UnsignedGreaterThan => order.is_gt(),
            _ => order.is_ge(),
        };
        self.code.ins().iconst(I8, i64::from(holds))
    }

    pub fn test_against(&mut self, condition: IntCC, value: Value, number: i64) -> Value {
        let number = self.number(number);
        self.test(condition, value, number)
    }

    /// A flag as a `bool`.
    pub fn word_of(&mut self, flag: Value) -> Value {
        match self.known(flag) {
            Some(number) => self.number(number),
            None => self.code.ins().uextend(I64, flag),
        }
    }

    pub fn select(&mut self, flag: Value, then: Value, otherwise: Value) -> Value {
        match self.known(flag) {
            Some(0) => otherwise,
            Some(_) => then,
            None => self.code.ins().select(flag, then, otherwise),
        }
    }

    pub fn least(&mut self, left: Value, right: Value) -> Value {
        let is_less = self.test(IntCC::SignedLessThan, left, right);
        self.select(is_less, left, right)
    }

    pub fn greatest(&mut self, left: Value, right: Value) -> Value {
        let is_less = self.test(IntCC::SignedLessThan, left, right);
        self.select(is_less, right, left)
    }

    pub fn block(&mut self) -> Block {
        self.code.create_block()
    }

    /// A block that is seldom run.
    pub fn cold_block(&mut self) -> Block {
        let block = self.block();
        self.code.set_cold_block(block);
        block
    }

    /// Goes on writing in `block`, to which every jump has been written. The current one has ended.
    pub fn enter(&mut self, block: Block) {
        self.code.switch_to_block(block);
        self.code.seal_block(block);
    }

    /// Ends the current block with a jump to `block`, and goes on there.
    pub fn flow_into(&mut self, block: Block) {
        self.leave_for(block);
        self.enter(block);
    }

    /// Ends the current block with a jump to `block`, unless nothing can reach the current one.
    pub fn leave_for(&mut self, block: Block) {
        if self.code.is_unreachable() {
            self.code.ins().trap(TrapCode::unwrap_user(1));
        } else {
            self.code.ins().jump(block, &[]);
        }
    }

    /// Jumps to `block`. What is written next is never run.
    pub fn jump(&mut self, block: Block) {
        self.leave_for(block);
        self.begin_unreachable();
    }

    fn begin_unreachable(&mut self) {
        let block = self.block();
        self.enter(block);
    }

    /// Ends the current block with a choice on a flag or a word.
    pub fn branch(&mut self, flag: Value, then: Block, otherwise: Block) {
        match self.known(flag) {
            _ if self.code.is_unreachable() => self.leave_for(then),
            Some(number) => self.leave_for(if number != 0 { then } else { otherwise }),
            None => drop(self.code.ins().brif(flag, then, &[], otherwise, &[])),
        }
    }

    /// Goes on if `flag` is set, and otherwise jumps to `exit`.
    pub fn go_on_if(&mut self, flag: Value, exit: Block) {
        let next = self.block();
        self.branch(flag, next, exit);
        self.enter(next);
    }

    /// The words that `then` gives if `flag` is set, and otherwise those of `otherwise`.
    pub fn choose(
        &mut self,
        flag: Value,
        then: impl FnOnce(&mut Self) -> Words,
        otherwise: impl FnOnce(&mut Self) -> Words,
    ) -> Words {
        let blocks = [self.block(), self.block()];
        self.choose_between(blocks, flag, then, otherwise)
    }

    /// As [`choose`](Self::choose), where `flag` is nearly always set.
    pub fn usually(
        &mut self,
        flag: Value,
        then: impl FnOnce(&mut Self) -> Words,
        otherwise: impl FnOnce(&mut Self) -> Words,
    ) -> Words {
        let blocks = [self.block(), self.cold_block()];
        self.choose_between(blocks, flag, then, otherwise)
    }

    fn choose_between(
        &mut self,
        blocks: [Block; 2],
        flag: Value,
        then: impl FnOnce(&mut Self) -> Words,
        otherwise: impl FnOnce(&mut Self) -> Words,
    ) -> Words {
        match self.known(flag) {
            Some(0) => otherwise(self),
            Some(_) => then(self),
            None => {
                self.branch(flag, blocks[0], blocks[1]);
                self.merge(blocks, then, otherwise)
            }
        }
    }

    /// Writes `first` and `second` into two blocks, and goes on with the words of whichever ran.
    pub fn merge(
        &mut self,
        blocks: [Block; 2],
        first: impl FnOnce(&mut Self) -> Words,
        second: impl FnOnce(&mut Self) -> Words,
    ) -> Words {
        let after = self.block();
        self.enter(blocks[0]);
        let words = first(self);
        let merged: Vec<_> = words.iter().map(|_| self.code.declare_var(I64)).collect();
        self.set_all(&merged, &words);
        self.leave_for(after);
        self.enter(blocks[1]);
        let words = second(self);
        self.set_all(&merged, &words);
        self.flow_into(after);
        self.get_all(&merged)
    }

    /// Repeats `turn` until that jumps to the block that it is given.
    pub fn repeat(&mut self, turn: impl FnOnce(&mut Self, Block)) {
        let (head, exit) = (self.block(), self.block());
        self.leave_for(head);
        self.code.switch_to_block(head);
        turn(self, exit);
        self.leave_for(head);
        self.code.seal_block(head);
        self.enter(exit);
    }

    /// Reports a fault with up to two `details`. What is written next is never run.
    pub fn fail(&mut self, cause: Cause, span: &Span, details: &[Value]) {
        self.report(cause, span, details);
        self.begin_unreachable();
    }

    fn report(&mut self, cause: Cause, span: &Span, details: &[Value]) {
        let site = self.number(self.unit.sites.len() as i64);
        self.unit.sites.push((span.clone(), cause));
        let words = [site].into_iter().chain(details.iter().copied()).chain([site; 2]).take(3);
        self.code.ins().jump(self.report, &words.map(BlockArg::Value).collect::<Vec<_>>());
    }

    /// Reports a fault if `flag` is set.
    pub fn fail_if(&mut self, flag: Value, cause: Cause, span: &Span, details: &[Value]) {
        if self.known(flag) == Some(0) {
            return;
        }
        let (fault, next) = (self.cold_block(), self.block());
        self.branch(flag, fault, next);
        self.enter(fault);
        self.report(cause, span, details);
        self.enter(next);
    }

    pub fn load_fuel(&mut self) {
        let fuel = self.load(self.runtime, offset_of!(Runtime, fuel));
        self.set(self.fuel, fuel);
    }

    pub fn store_fuel(&mut self) {
        let fuel = self.get(self.fuel);
        self.store(fuel, self.runtime, offset_of!(Runtime, fuel));
    }

    /// Takes `steps` from the fuel, and gives what is left.
    pub fn burn(&mut self, steps: Value) -> Value {
        let fuel = self.get(self.fuel);
        let left = self.subtract(fuel, steps);
        self.set(self.fuel, left);
        left
    }

    /// Pays for one turn of a loop, or one call, of this weight.
    pub fn spend(&mut self, weight: usize, span: &Span) {
        let steps = self.number(1 + weight as i64 / 6);
        let left = self.burn(steps);
        let is_used_up = self.test_against(IntCC::SignedLessThan, left, 0);
        self.fail_if(is_used_up, Cause::Steps, span, &[]);
    }

    /// Writes `arguments` where a call reads them, with room for `results` words, and gives that address.
    pub fn pass(&mut self, arguments: &[Value], results: usize) -> Value {
        let slot = &mut self.code.func.sized_stack_slots[self.call_slot];
        slot.size = slot.size.max(8 * arguments.len().max(results).max(2) as u32);
        let address = self.code.ins().stack_addr(I64, self.call_slot, 0);
        self.store_words(arguments, address, 0);
        self.store_fuel();
        address
    }

    /// Calls a helper, and gives the first `results` words that it leaves.
    pub fn help(
        &mut self,
        helper: Helper,
        arguments: &[Value],
        results: usize,
        span: &Span,
    ) -> Words {
        let frame = self.pass(arguments, results);
        let signature = self.code.import_signature(self.unit.signature(2));
        let address = self.number(helper as usize as i64);
        let call = self.code.ins().call_indirect(signature, address, &[self.runtime, frame]);
        let has_failed = self.code.inst_results(call)[0];
        self.fail_if(has_failed, Cause::OfHelper, span, &[]);
        self.load_fuel();
        self.load_words(frame, 0, results)
    }
}
