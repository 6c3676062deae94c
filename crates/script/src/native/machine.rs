//! Running compiled rules on one case at a time.

use std::sync::Arc;

use fewest_search::general::{Space, Width, Word};

use super::Code;
use super::fault::{Cause, RunFault};
use super::runtime::{Compiled, OVERRUN, Runtime};
use crate::program::Entries;
use crate::types::Type;
use crate::value::Value;

/// The steps that the top level may take, that one call of a function may, and that all calls for
/// one case may. A step is about a nanosecond.
const TOP_LEVEL_STEPS: Word = 1 << 32;
const CALL_STEPS: Word = 1 << 29;
const CASE_STEPS: Word = 1 << 35;
/// The stack that compiled code leaves for its helpers, and for the frame that finds the limit.
const STACK_RESERVE: usize = 512 << 10;
/// The stack that [`with_deep_stack`] makes sure of.
const DEEP_STACK: usize = 256 << 20;
/// The list of moves has room for at least this many more words before each call.
const LEAST_ROOM: usize = 256;
/// The functions begin with at least this many free bytes in their chunk of the arena.
const LEAST_SCRATCH: Word = 16 << 10;

/// Runs `work` on a stack that lets rules recurse about a million calls deep. Only the part that is
/// used takes memory.
pub fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(DEEP_STACK / 2, DEEP_STACK, work)
}

/// A fault, with the state that was being looked at. There is none while the top level runs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trouble {
    /// What has gone wrong.
    pub fault: RunFault,
    /// The state.
    pub state: Option<Vec<Word>>,
}

type Ran<T> = Result<T, Box<Trouble>>;

/// The memory of one case, with the code that works on it. It is a [`Space`] once it has been
/// [loaded](Self::load). It must be used on the stack on which it was loaded.
pub struct Machine {
    code: Arc<Code>,
    /// Copies of what a search needs of the code for every state, which saves following a pointer.
    entries: Entries<Compiled>,
    flat_words: Option<usize>,
    runtime: Runtime,
    globals: Vec<Word>,
    /// The value of a state that has been unpacked.
    state: Vec<Word>,
    /// Where the arena stands once the top level has run: its chunks, its cursor and its limit.
    scratch: (usize, Word, Word),
    steps_left: Word,
}

impl Machine {
    pub(crate) fn new(code: Arc<Code>) -> Self {
        let globals = vec![0; code.global_words + OVERRUN / 8];
        let state = vec![0; code.state_shape.words];
        let entries = code.entries.map(|entry| entry);
        let flat_words = code.state_shape.is_flat.then_some(code.state_shape.words);
        let mut runtime = Runtime::default();
        runtime.turns = Word::MAX;
        Self {
            code,
            entries,
            flat_words,
            runtime,
            globals,
            state,
            scratch: (0, 0, 0),
            steps_left: 0,
        }
    }

    /// Forgets any earlier case, and runs the top level with a value for each slot of the scope.
    /// From now on it may hold `max_memory` bytes.
    pub fn load(&mut self, values: &[Value], max_memory: u64) -> Ran<()> {
        let code = self.code.clone();
        let here = std::ptr::from_ref(&code) as usize;
        let stack = stacker::remaining_stack().unwrap_or(0).min(max_memory as usize / 2);
        self.globals.fill(0);
        self.runtime.globals = self.globals.as_mut_ptr() as Word;
        self.runtime.stack_floor = (here - stack.saturating_sub(STACK_RESERVE)) as Word;
        self.runtime.arena.max_bytes = max_memory;
        self.runtime.arena.used = 0;
        self.runtime.epoch = 0;
        self.runtime.fuel = TOP_LEVEL_STEPS;
        self.steps_left = CASE_STEPS;

        let mut arguments = Vec::new();
        self.runtime.refill(0).map_err(|cause| self.blame_all(&cause, None))?;
        for (slot, ty) in &code.inputs {
            let start = arguments.len();
            arguments.resize(start + ty.words(), 0);
            let written = self.runtime.write(&values[*slot], ty, &mut arguments[start..]);
            written.map_err(|cause| self.blame_all(&cause, None))?;
        }
        if self.run(code.entries.top, arguments.as_ptr()).is_none() {
            return Err(self.trouble(None));
        }
        if self.runtime.limit - self.runtime.cursor < LEAST_SCRATCH {
            self.runtime.refill(LEAST_SCRATCH).map_err(|cause| self.blame_all(&cause, None))?;
        }
        self.runtime.epoch = 1;
        self.scratch = (self.runtime.arena.used, self.runtime.cursor, self.runtime.limit);
        Ok(())
    }

    /// Lets code that [counts turns](crate::Rules::counting_machine) take this many from now on.
    /// One more is a fault.
    pub fn allow_turns(&mut self, turns: u64) {
        self.runtime.turns = turns.min(Word::MAX as u64) as Word;
    }

    /// How many of those are left. It is `None` once one too many has been taken.
    #[inline]
    pub fn turns_left(&self) -> Option<u64> {
        self.runtime.turns.try_into().ok()
    }

    /// The bytes that it holds.
    pub fn memory(&self) -> u64 {
        self.runtime.arena.held_bytes
    }

    /// Lowers the bytes that it may hold.
    pub fn limit_memory(&mut self, max_memory: u64) {
        self.runtime.arena.max_bytes = max_memory;
    }

    /// Makes a move that costs nothing a fault.
    pub fn forbid_free_moves(&mut self) {
        self.runtime.least_cost = 1;
    }

    /// The states in `start` or `starts`.
    pub fn starts(&mut self) -> Ran<Vec<Vec<Word>>> {
        self.states_of(self.entries.starts)
    }

    /// The state in `target`, if the rules end on one.
    pub fn target(&mut self) -> Ran<Option<Vec<Word>>> {
        Ok(self
            .entries
            .target
            .map(|entry| self.states_of(entry))
            .transpose()?
            .and_then(|mut states| states.pop()))
    }

    /// Whether the rules say that every move can be undone.
    pub fn is_reversible(&mut self) -> Ran<bool> {
        let answer = self.entries.reversible.map(|entry| self.ask(entry, None)).transpose()?;
        Ok(answer.is_some_and(|[truth, _]| truth != 0))
    }

    /// The lines that `draw` gives for a state, if the rules have that function.
    pub fn draw(&mut self, state: &[Word]) -> Ran<Option<Vec<String>>> {
        let Some(entry) = self.entries.draw else { return Ok(None) };
        let lines = self.ask(entry, Some(state))?;
        let lines = self.runtime.read(&Type::tuple_of(Type::Str), &lines);
        let lines = lines.map_err(|cause| self.blame_all(&cause, Some(state)))?;
        Ok(Some(lines.as_items().iter().map(|line| line.as_str().to_owned()).collect()))
    }

    /// The value of a state.
    pub fn value_of(&mut self, state: &[Word]) -> Ran<Value> {
        self.begin(Some(state))?;
        let words = if self.code.state_shape.is_flat { state } else { &self.state };
        self.runtime
            .read(&self.code.state, words)
            .map_err(|cause| self.blame_all(&cause, Some(state)))
    }

    /// Puts the moves from `state` in `moves`, in place of any others, and keeps their names.
    pub fn expand_with_names(
        &mut self,
        state: &[Word],
        distance: u64,
        moves: &mut Vec<Word>,
    ) -> Ran<()> {
        moves.clear();
        self.forget_names();
        self.runtime.distance = distance as Word;
        self.gather(self.code.named_moves, Some(state), moves)
    }

    /// The name of the move at `position` among those that were last expanded with names.
    pub fn name(&self, position: usize) -> &str {
        let ends = &self.runtime.name_ends;
        let start = position.checked_sub(1).map_or(0, |earlier| ends[earlier]);
        str::from_utf8(&self.runtime.names[start..ends[position]]).unwrap_or_default()
    }

    fn forget_names(&mut self) {
        self.runtime.names.clear();
        self.runtime.name_ends.clear();
    }

    fn states_of(&mut self, entry: Compiled) -> Ran<Vec<Vec<Word>>> {
        let mut moves = Vec::new();
        self.gather(entry, None, &mut moves)?;
        Ok(self.width().moves(&moves).map(|(_, state)| state.to_vec()).collect())
    }

    /// Frees what the last call made, and gives the address of the value of `state`.
    #[inline(always)]
    fn begin(&mut self, state: Option<&[Word]>) -> Ran<*const Word> {
        (self.runtime.arena.used, self.runtime.cursor, self.runtime.limit) = self.scratch;
        self.runtime.fuel = CALL_STEPS.min(self.steps_left);
        match (state, self.flat_words) {
            (Some(state), Some(words)) => Ok(state[..words].as_ptr()),
            (Some(state), None) => self.unpack(state),
            (None, _) => Ok(std::ptr::null()),
        }
    }

    #[inline(never)]
    fn unpack(&mut self, state: &[Word]) -> Ran<*const Word> {
        match self.runtime.unpack(&self.code.state_shape, state, &mut self.state) {
            Ok(()) => Ok(self.state.as_ptr()),
            Err(cause) => Err(self.blame_all(&cause, Some(state))),
        }
    }

    /// Calls compiled code, and gives its result unless it has failed.
    #[inline(always)]
    #[expect(unsafe_code, reason = "it calls compiled rules")]
    fn run(&mut self, entry: Compiled, arguments: *const Word) -> Option<[Word; 2]> {
        let mut result = [0; 2];
        // SAFETY: `self.code` keeps the code alive. Each caller passes the arguments that the entry
        // was compiled for, no entry has a longer result, and `load` has set the runtime up.
        let has_failed = unsafe { entry(&raw mut self.runtime, arguments, result.as_mut_ptr()) };
        (has_failed == 0).then_some(result)
    }

    #[inline(always)]
    fn ask(&mut self, entry: Compiled, state: Option<&[Word]>) -> Ran<[Word; 2]> {
        let arguments = self.begin(state)?;
        let fuel = self.runtime.fuel;
        let result = self.run(entry, arguments).ok_or_else(|| self.trouble(state))?;
        self.steps_left -= fuel - self.runtime.fuel;
        Ok(result)
    }

    /// Calls an entry that makes moves, and appends them to `moves`.
    #[inline(always)]
    #[expect(unsafe_code, reason = "compiled rules write to the spare part of the list")]
    fn gather(
        &mut self,
        entry: Compiled,
        state: Option<&[Word]>,
        moves: &mut Vec<Word>,
    ) -> Ran<()> {
        moves.reserve(LEAST_ROOM);
        let turns = self.runtime.turns;
        loop {
            let room = moves.spare_capacity_mut().as_mut_ptr_range();
            (self.runtime.moves_cursor, self.runtime.moves_limit) =
                (room.start as Word, room.end as Word);
            match self.ask(entry, state) {
                Ok(_) => {
                    let added = (self.runtime.moves_cursor - room.start as Word) as usize / 8;
                    // SAFETY: the code has written every word below its cursor, and none past the limit.
                    unsafe { moves.set_len(moves.len() + added) };
                    return Ok(());
                }
                Err(trouble) => {
                    self.make_room(moves, trouble)?;
                    self.runtime.turns = turns;
                }
            }
        }
    }

    /// Doubles the room for moves if the last call has failed for lack of it. A function changes
    /// nothing that lasts, so it can then be called again.
    #[cold]
    fn make_room(&mut self, moves: &mut Vec<Word>, trouble: Box<Trouble>) -> Ran<()> {
        let room = 2 * (moves.capacity() - moves.len());
        let free = self.runtime.arena.max_bytes.saturating_sub(self.memory());
        if self.runtime.cause != Some(Cause::MovesFull) || 8 * room as u64 > free {
            return Err(trouble);
        }
        moves.reserve(room);
        self.forget_names();
        Ok(())
    }

    /// The fault that compiled code has just reported.
    #[cold]
    fn trouble(&mut self, state: Option<&[Word]>) -> Box<Trouble> {
        let (span, cause) = &self.code.sites[self.runtime.site as usize];
        let cause = self
            .runtime
            .cause
            .take()
            .filter(|_| *cause == Cause::OfHelper)
            .unwrap_or(cause.clone());
        let message =
            if cause == Cause::Assertion { self.runtime.message() } else { String::new() };
        let mut fault = cause.explain(span.clone(), self.runtime.details, message);
        if cause == Cause::Steps && self.steps_left < CALL_STEPS {
            fault.fault.message = "the rules have taken too many steps in this search".to_owned();
            fault.fault.help =
                Some("work out more at the top level, and less for each state".to_owned());
        }
        self.runtime.cause = Some(cause);
        Box::new(Trouble { fault, state: state.map(<[Word]>::to_vec) })
    }

    /// A fault that has no place in the rules.
    #[cold]
    fn blame_all(&mut self, cause: &Cause, state: Option<&[Word]>) -> Box<Trouble> {
        self.runtime.cause = Some(cause.clone());
        Box::new(Trouble {
            fault: cause.explain(0..0, [0; 2], String::new()),
            state: state.map(<[Word]>::to_vec),
        })
    }
}

impl Space for Machine {
    type Error = Box<Trouble>;

    fn width(&self) -> Width {
        self.flat_words.map_or(Width::Stated, Width::Fixed)
    }

    #[inline(always)]
    fn expand(&mut self, state: &[Word], distance: u64, moves: &mut Vec<Word>) -> Ran<()> {
        self.runtime.distance = distance as Word;
        self.gather(self.entries.moves, Some(state), moves)
    }

    #[inline(always)]
    fn is_goal(&mut self, state: &[Word]) -> Ran<bool> {
        let Some(entry) = self.entries.goal else { return Ok(false) };
        Ok(self.ask(entry, Some(state))?[0] != 0)
    }

    #[inline(always)]
    fn estimate(&mut self, state: &[Word]) -> Ran<u64> {
        let Some(entry) = self.entries.estimate else { return Ok(0) };
        Ok(self.ask(entry, Some(state))?[0].max(0) as u64)
    }

    fn names(&mut self, state: &[Word], distance: u64) -> Ran<Vec<String>> {
        self.expand_with_names(state, distance, &mut Vec::new())?;
        Ok((0..self.runtime.name_ends.len())
            .map(|position| self.name(position).to_owned())
            .collect())
    }
}
