//! Counting *turns*, by which the hunt for tests is budgeted.
//!
//! Each turn of a loop that the file spells out counts 1, and so does each call of one of its
//! functions. More is added for the containers that the code of that turn or call makes or looks
//! into. Unlike steps, turns follow from the text alone, however the code is unrolled or written out.
//! Generated tests depend on their number, so once released it cannot change.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use fewest_files::Span;

use super::builder::Emitter;
use crate::native::fault::Cause;
use crate::native::runtime::Runtime;
use crate::program::Statement;
use crate::tree::{Kind, Node};
use crate::types::Type;

/// What is added for making a set or a dictionary, for making a list, and for a look into either of the first.
const TABLE_TURNS: i64 = 60;
const LIST_TURNS: i64 = 15;
const LOOK_UP_TURNS: i64 = 5;

/// What working out an expression once adds. The loops in it count their own turns.
pub(super) fn turns_of(node: &Node) -> i64 {
    let is_table = |ty: &Type| matches!(ty, Type::Set(..) | Type::Dict(..));
    let own = match &node.kind {
        Kind::Generator(generator) => return turns_of(&generator.loops[0].items),
        Kind::Call(_, arguments)
            if arguments.iter().any(|argument| is_table(&argument.ty)) && !is_table(&node.ty) =>
        {
            LOOK_UP_TURNS
        }
        Kind::Compare(_, links) if links.iter().any(|(_, operand)| is_table(&operand.ty)) => {
            LOOK_UP_TURNS
        }
        Kind::Call(..) | Kind::Display(_) | Kind::Arithmetic(..) if is_table(&node.ty) => {
            TABLE_TURNS
        }
        // An item of a list of lists is there already.
        Kind::Call(_, arguments)
            if arguments.first().and_then(|whole| whole.ty.item()).as_ref() == Some(&node.ty) =>
        {
            0
        }
        Kind::Call(..) | Kind::Display(_) if matches!(node.ty, Type::List(..)) => LIST_TURNS,
        _ => 0,
    };
    own + node.children().into_iter().map(turns_of).sum::<i64>()
}

/// The same for a block, whichever of its branches are taken.
pub(super) fn turns_of_block(block: &[Statement]) -> i64 {
    let of_statement = |statement: &Statement| {
        let inner =
            if let Statement::Loop(_) = statement { Vec::new() } else { statement.blocks() };
        statement
            .nodes()
            .into_iter()
            .map(turns_of)
            .chain(inner.into_iter().map(turns_of_block))
            .sum::<i64>()
    };
    block.iter().map(of_statement).sum()
}

impl Emitter<'_, '_> {
    /// Counts one turn of a loop or one call, with what `more` says that its code adds.
    pub fn count_turn(&mut self, span: &Span, more: impl FnOnce() -> i64) {
        if !self.unit.counts_turns {
            return;
        }
        let turns = self.load(self.runtime, offset_of!(Runtime, turns));
        let left = self.plus(turns, -1 - more());
        self.store(left, self.runtime, offset_of!(Runtime, turns));
        let is_used_up = self.test_against(IntCC::SignedLessThan, left, 0);
        self.fail_if(is_used_up, Cause::Steps, span, &[]);
    }
}
