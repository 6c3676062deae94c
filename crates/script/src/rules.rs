//! A rules file that is ready for use.

use std::sync::{Arc, OnceLock};

use fewest_files::{Fault, Span};
use fewest_search::general::Costs;

use crate::check::Checker;
use crate::conditions;
use crate::cpp::{Overflow, print_program};
use crate::native::{Code, Machine};
use crate::parse::parse_file;
use crate::program::{Program, Statement, statements_in};
use crate::resolve::Resolved;
use crate::scope::Scope;
use crate::types::Type;

/// The passes over a file recurse as deep as it is nested, and so get a stack of this size.
const STACK_BYTES: usize = 256 << 20;

/// A checked rules file, which defines `start` or `starts`, `moves`, and `goal` or `target`.
/// The spans of its faults point into the text that it was made from.
///
/// ```
/// use fewest_script::{Rules, Scope, Type, Value};
/// use fewest_search::general::Space;
///
/// let mut scope = Scope::default();
/// scope.declare("n", Type::Int);
/// let text = "start = n\ntarget = 1\ndef moves(x):\n    yield 'halve', x // 2\n";
/// let mut machine = Rules::check(text, &scope)?.machine()?;
///
/// machine.load(&[Value::Int(9)], 1 << 20).unwrap();
/// assert_eq!(machine.starts().unwrap(), [[9]]);
/// assert_eq!(machine.names(&[9], 0).unwrap(), ["halve"]);
/// # Ok::<(), fewest_files::Fault>(())
/// ```
pub struct Rules {
    program: Program,
    conditions: Vec<String>,
    code: OnceLock<Result<Arc<Code>, Fault>>,
    counting_code: OnceLock<Result<Arc<Code>, Fault>>,
}

impl std::fmt::Debug for Rules {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Rules").field("state", &self.program.state).finish_non_exhaustive()
    }
}

impl Rules {
    /// Parses a file and infers its types. Its top level begins with the names of `scope`.
    pub fn check(text: &str, scope: &Scope) -> Result<Self, Fault> {
        let usable = scope.entries().enumerate().filter(|(_, (_, ty))| ty.is_ok());
        let (slots, names): (Vec<_>, Vec<_>) = usable.map(|(slot, (name, _))| (slot, name)).unzip();
        let (program, conditions) = on_large_stack(|| {
            let syntax = parse_file(text)?;
            let resolved = Resolved::new(&syntax.body, &names)?;
            let program = Checker::new(scope, &resolved).program(&slots)?;
            Ok::<_, Fault>((program, conditions::of_asserts(text, &resolved)))
        })?;
        Ok(Self { program, conditions, code: OnceLock::new(), counting_code: OnceLock::new() })
    }

    /// A machine to run it on. The first call compiles it.
    pub fn machine(&self) -> Result<Machine, Fault> {
        self.code.get_or_init(|| self.compile(false)).clone().map(Machine::new)
    }

    /// A machine that also counts *turns*: those of each `for`, `while` and comprehension, and each
    /// call of a function of the file, with more for the containers that they make.
    /// They follow from the text alone, and so can budget work that
    /// must come out the same in every release.
    pub fn counting_machine(&self) -> Result<Machine, Fault> {
        self.counting_code.get_or_init(|| self.compile(true)).clone().map(Machine::new)
    }

    fn compile(&self, counts_turns: bool) -> Result<Arc<Code>, Fault> {
        on_large_stack(|| Code::compile(&self.program, counts_turns).map(Arc::new))
    }

    /// The type of a state.
    pub fn state_type(&self) -> &Type {
        &self.program.state
    }

    /// The names by which its functions take a state, each with its type: one for the whole, or one
    /// for each part.
    pub fn state_parts(&self) -> Vec<(&str, &Type)> {
        let Program { state, state_names, .. } = &self.program;
        let types = if state_names.len() > 1 { state.children() } else { vec![state] };
        state_names.iter().map(String::as_str).zip(types).collect()
    }

    /// Whether a state is only numbers, and has no string and no tuple of unknown length.
    pub fn has_flat_states(&self) -> bool {
        self.program.state.is_flat()
    }

    /// Which words of a flat state hold each of its [parts](Self::state_parts).
    pub fn words_of_parts(&self) -> Vec<std::ops::Range<usize>> {
        let mut end = 0;
        let words_of = |(_, ty): (&str, &Type)| {
            end += ty.words();
            end - ty.words()..end
        };
        self.state_parts().into_iter().map(words_of).collect()
    }

    /// Where the name of `moves` is written in its `def`.
    pub fn moves_span(&self) -> Span {
        let moves = self
            .program
            .functions
            .iter()
            .find(|function| function.name == "moves" && !function.span.is_empty());
        moves.map_or(0..0, |function| function.span.clone())
    }

    /// What its moves may cost, as far as the text shows.
    pub fn costs(&self) -> Costs {
        self.program.costs
    }

    /// Whether `moves` takes the cost so far.
    pub fn uses_distance(&self) -> bool {
        self.program.uses_distance
    }

    /// Whether a move's cost may depend on the cost so far.
    pub fn may_have_waits(&self) -> bool {
        self.uses_distance() && self.costs() != Costs::Unit
    }

    /// Whether a search ends on `target`, and not where `goal` says.
    pub fn has_target(&self) -> bool {
        self.program.entries.target.is_some()
    }

    /// Whether it has `starts`, and not `start`.
    pub fn has_several_starts(&self) -> bool {
        let adding_starts = &self.program.functions[self.program.entries.starts];
        statements_in(&adding_starts.body).iter().any(|one| matches!(one, Statement::Loop(_)))
    }

    /// Whether it assigns to `reversible`.
    pub fn may_be_reversible(&self) -> bool {
        self.program.entries.reversible.is_some()
    }

    /// Whether it defines `estimate`.
    pub fn has_estimate(&self) -> bool {
        self.program.entries.estimate.is_some()
    }

    /// Whether a search may rest on something that they promise: `estimate`, `reversible` or `distance`.
    pub fn makes_promises(&self) -> bool {
        self.has_estimate() || self.may_be_reversible() || self.uses_distance()
    }

    /// Whether they have `draw`.
    pub fn has_drawing(&self) -> bool {
        self.program.entries.draw.is_some()
    }

    /// The tests of its asserts as lone expressions over the scope, as far as they can be written
    /// so. They help to find inputs that pass, and may miss what a statement has changed in place.
    pub fn conditions(&self) -> &[String] {
        &self.conditions
    }

    /// The slots of the scope whose values it reads.
    pub fn inputs(&self) -> &[usize] {
        &self.program.inputs
    }

    /// The slot whose value `start` is, if it is nothing more.
    pub fn start_input(&self) -> Option<usize> {
        self.program.start_input
    }

    /// The slot whose value `target` is, if it is nothing more.
    pub fn target_input(&self) -> Option<usize> {
        self.program.target_input
    }

    /// The same rules in C++14, as the namespace `rules`. It needs
    /// [`cpp_runtime_for`](crate::cpp_runtime_for).
    ///
    /// `setUp` takes the [`inputs`](Self::inputs), and runs the top level. `addStarts()`,
    /// `addTarget()` and `addMovesFrom(state, distance)` then add to the vector `allMoves`, with
    /// names if `isNaming` is set. `addTarget`, `isGoal`, `estimateFrom` and `isReversible` are there
    /// only if the file has what they stand for.
    pub fn to_cpp(&self, overflow: Overflow) -> String {
        on_large_stack(|| print_program(&self.program, overflow))
    }
}

pub(crate) fn on_large_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_BYTES / 2, STACK_BYTES, work)
}
