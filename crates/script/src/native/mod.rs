//! Compiling a rules file to machine code, with Cranelift.
//!
//! `emit` turns the typed tree into Cranelift's instructions. That code calls the helpers in
//! `runtime`, and a `Machine` calls it. It checks every index, every overflow and its own steps,
//! stack and memory, and it can call nothing else, so rules reach nothing outside themselves.

mod emit;
mod fault;
mod machine;
mod runtime;

use std::any::Any;
use std::sync::{Mutex, PoisonError};

use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, default_libcall_names};
use fewest_files::{Fault, Span};

use self::emit::Unit;
use self::fault::Cause;
pub use self::fault::{FaultKind, RunFault};
pub use self::machine::{Machine, Trouble, with_deep_stack};
use self::runtime::Compiled;
use self::runtime::shape::Shape;
use crate::program::{Entries, Program};
use crate::types::Type;

/// The machine code of a rules file, with all that it points to.
pub(crate) struct Code {
    module: Mutex<Option<JITModule>>,
    _constants: Vec<Box<dyn Any + Send + Sync>>,
    entries: Entries<Compiled>,
    /// As `entries.moves`, but it also lists the names.
    named_moves: Compiled,
    /// The place and the cause of each fault that the code can report.
    sites: Vec<(Span, Cause)>,
    global_words: usize,
    /// The slot and the type of each argument of the top level.
    inputs: Vec<(usize, Type)>,
    state: Type,
    state_shape: Shape,
}

impl Code {
    /// Unrolling within unrolling can make too much of a small file, which is then compiled without.
    pub fn compile(program: &Program, counts_turns: bool) -> Result<Self, Fault> {
        Self::compile_as(program, false, counts_turns)
            .or_else(|_| Self::compile_as(program, true, counts_turns))
    }

    fn compile_as(program: &Program, is_compact: bool, counts_turns: bool) -> Result<Self, Fault> {
        // Code that counts is compiled for each of a file's many variants, so it must be quick to make.
        let verifies = if cfg!(debug_assertions) && !counts_turns { "true" } else { "false" };
        let flags = [("opt_level", "speed"), ("enable_verifier", verifies)];
        let builder = JITBuilder::with_flags(&flags, default_libcall_names()).map_err(failure)?;
        let mut unit = Unit::new(program, JITModule::new(builder), is_compact, counts_turns);
        let entries = program.entries.map(|function| unit.entry(function, false));
        let named_moves = unit.entry(program.entries.moves, true);
        unit.compile_all()?;
        let Unit { mut module, constants, sites, global_words, .. } = unit;
        module.finalize_definitions().map_err(failure)?;
        let top = &program.functions[program.entries.top];
        Ok(Self {
            entries: entries.map(|function| address_of(&module, function)),
            named_moves: address_of(&module, named_moves),
            module: Mutex::new(Some(module)),
            _constants: constants,
            sites,
            global_words,
            inputs: program
                .inputs
                .iter()
                .zip(&top.locals)
                .map(|(&slot, local)| (slot, local.ty.clone()))
                .collect(),
            state: program.state.clone(),
            state_shape: Shape::of(&program.state),
        })
    }
}

#[expect(unsafe_code, reason = "compiled rules are called through their addresses")]
fn address_of(module: &JITModule, function: FuncId) -> Compiled {
    // SAFETY: every function is declared with this one signature, in the C calling convention.
    unsafe { std::mem::transmute::<*const u8, Compiled>(module.get_finalized_function(function)) }
}

/// A fault of the compiler, or of a machine that does not let code be made at run time.
fn failure(error: impl std::fmt::Display) -> Fault {
    Fault::new(0..0, format!("the rules could not be made into machine code: {error}"))
}

impl Drop for Code {
    #[expect(unsafe_code, reason = "it gives the memory of compiled rules back to the system")]
    fn drop(&mut self) {
        if let Some(module) = self.module.get_mut().unwrap_or_else(PoisonError::into_inner).take() {
            // SAFETY: every machine that could call the code holds this, so none is left.
            unsafe { module.free_memory() };
        }
    }
}
