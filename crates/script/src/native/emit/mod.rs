//! From the typed tree to Cranelift's instructions.
//!
//! A value is a few words in registers, laid out as `runtime::shape` says. Small functions and
//! generators are written out where they are called, and short loops of known length are unrolled,
//! so that a typical `moves` becomes straight code that calls nothing.

mod builder;
mod calls;
mod conditions;
mod containers;
mod cursors;
mod expressions;
mod loops;
mod memory;
mod numbers;
mod reductions;
mod sequences;
mod statements;
mod strings;
mod turns;
mod variables;
mod weights;

use std::any::Any;
use std::collections::HashMap;

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{AbiParam, Signature, Value};
use cranelift_frontend::FunctionBuilderContext;
use cranelift_jit::JITModule;
use cranelift_module::{FuncId, Module};
use fewest_files::{Fault, Span};

use self::builder::Emitter;
use self::weights::Weights;
use super::failure;
use super::fault::Cause;
use super::runtime::OVERRUN;
use crate::effects::Analysis;
use crate::program::Program;
use crate::types::Type;

/// The most instructions that a file may become, which takes a few seconds to compile.
const MAX_INSTRUCTIONS: usize = 400_000;

/// The words of a value.
type Words = Vec<Value>;

/// One file that is being compiled.
pub(super) struct Unit<'p> {
    program: &'p Program,
    /// Whether nothing is unrolled or written out where it is called.
    is_compact: bool,
    counts_turns: bool,
    analysis: Analysis,
    weights: Weights,
    pub module: JITModule,
    /// What the code points to.
    pub constants: Vec<Box<dyn Any + Send + Sync>>,
    /// The bytes of each constant string, by its address.
    texts: HashMap<i64, Vec<u8>>,
    addresses_of_texts: HashMap<Vec<u8>, i64>,
    pub sites: Vec<(Span, Cause)>,
    /// Where each global begins among their words. After its own words comes whether it is set.
    global_offsets: Vec<usize>,
    pub global_words: usize,
    /// The functions that are called and not written out, and those of them that are still to do.
    /// Each is known by its position, and by whether it names its moves.
    declared: HashMap<(usize, bool), FuncId>,
    pending: Vec<((usize, bool), FuncId)>,
    entries: Vec<usize>,
    /// The fault of the compiler that stopped a function from being declared, if any did.
    fault: Option<Fault>,
}

impl<'p> Unit<'p> {
    pub fn new(
        program: &'p Program,
        module: JITModule,
        is_compact: bool,
        counts_turns: bool,
    ) -> Self {
        let mut global_words = 0;
        let mut global_offsets = Vec::new();
        for global in &program.globals {
            global_offsets.push(global_words);
            global_words += global.ty.words() + 1;
        }
        Self {
            program,
            is_compact,
            counts_turns,
            analysis: Analysis::new(&program.functions),
            weights: Weights::new(&program.functions),
            module,
            constants: Vec::new(),
            texts: HashMap::new(),
            addresses_of_texts: HashMap::new(),
            sites: Vec::new(),
            global_offsets,
            global_words,
            declared: HashMap::new(),
            pending: Vec::new(),
            entries: Vec::new(),
            fault: None,
        }
    }

    /// Asks for a function that is called from outside.
    pub fn entry(&mut self, function: usize, makes_names: bool) -> FuncId {
        self.entries.push(function);
        self.declare(function, makes_names)
    }

    fn declare(&mut self, position: usize, makes_names: bool) -> FuncId {
        // Only a function that gives no value can make moves.
        let function =
            (position, makes_names && self.program.functions[position].result == Type::Nothing);
        if let Some(&declared) = self.declared.get(&function) {
            return declared;
        }
        let declared = self.module.declare_anonymous_function(&self.signature(3));
        let declared = declared.unwrap_or_else(|error| {
            self.fault = Some(failure(error));
            FuncId::from_u32(0)
        });
        self.declared.insert(function, declared);
        self.pending.push((function, declared));
        declared
    }

    /// The signature of a compiled function or of a helper: this many words in, and one out.
    fn signature(&self, parameters: usize) -> Signature {
        let mut signature = self.module.make_signature();
        signature.params = vec![AbiParam::new(I64); parameters];
        signature.returns = vec![AbiParam::new(I64)];
        signature
    }

    /// Compiles the functions that have been asked for, and all that they call.
    pub fn compile_all(&mut self) -> Result<(), Fault> {
        let mut context = self.module.make_context();
        let mut builder_context = FunctionBuilderContext::new();
        let mut instructions = 0;
        while let Some((function, declared)) = self.pending.pop() {
            context.func.signature = self.signature(3);
            Emitter::new(self, &mut context.func, &mut builder_context, function)
                .function(function.0);
            instructions += context.func.dfg.num_values() + context.func.dfg.num_blocks();
            if instructions > MAX_INSTRUCTIONS {
                let span = self.program.functions[function.0].span.clone();
                return Err(Fault::new(span, "this is too much code to compile")
                    .help("use loops, and smaller tuples"));
            }
            self.module
                .define_function(declared, &mut context)
                .map_err(|error| failure(format!("{error:?}")))?;
            self.module.clear_context(&mut context);
        }
        self.fault.take().map_or(Ok(()), Err)
    }

    /// Keeps `object` for as long as the code, and gives its address.
    fn keep<T: Any + Send + Sync>(&mut self, object: T) -> i64 {
        let kept = Box::new(object);
        let address = std::ptr::from_ref::<T>(&kept) as i64;
        self.constants.push(kept);
        address
    }

    /// As [`keep`](Self::keep), for the items of a string or a tuple.
    fn keep_items<T: Any + Send + Sync + Clone + Default>(&mut self, mut items: Vec<T>) -> i64 {
        items.resize(items.len() + OVERRUN / size_of::<T>(), T::default());
        let address = items.as_ptr() as i64;
        self.constants.push(Box::new(items));
        address
    }

    fn keep_text(&mut self, text: &[u8]) -> i64 {
        if let Some(&address) = self.addresses_of_texts.get(text) {
            return address;
        }
        let address = self.keep_items(text.to_vec());
        self.texts.insert(address, text.to_vec());
        self.addresses_of_texts.insert(text.to_vec(), address);
        address
    }
}
