//! One case, with its top level run and ready to be searched.

use fewest_fields::Case;
use fewest_files::{Fault, excerpt};
use fewest_problem::Sequences;
use fewest_script::{FaultKind, Machine, Trouble, Value};
use fewest_search::Method;
use fewest_search::general::{
    Exhausted, Found, Goal, Limits, PathRule, Search, Space, Stop, Strategy, Width, Word,
};

use crate::engine::Engine;
use crate::failure::{Failure, Overrun};

/// The most states and moves that a search may go through, which takes from seconds to a minute.
pub(crate) const MAX_WORK: u64 = 600_000_000;
/// Once the top level has run, the functions may use this part of the memory that is left.
const SCRATCH_SHARE: u64 = 8;
/// How much of a state or an assert a message quotes.
const QUOTED_CHARACTERS: usize = 200;

pub(crate) struct Loaded<'a> {
    pub engine: &'a Engine,
    pub machine: Machine,
    pub goal: Goal,
    /// The value of each field that the rules or the answers use.
    pub values: Vec<Value>,
    /// What is left for a search.
    pub memory: u64,
    /// The states and moves that its searches have gone through.
    pub work: u64,
    /// Whether a state on which `draw` fails is shown without it, so that a verdict is still given.
    pub forgives_drawing: bool,
}

/// A machine that notes a recent state now and then, for the message if the search has no end.
pub(crate) struct Watched<'a> {
    pub machine: &'a mut Machine,
    countdown: u32,
    recent: Vec<Word>,
}

impl Engine {
    /// Runs the top level for `case`, which may use this many bytes from now on.
    pub fn load(&self, case: &Case, memory: u64) -> Result<Loaded<'_>, Failure> {
        let mut loaded = self.unloaded(self.puzzle.rules.machine(), case, memory)?;
        loaded.set_up().map_err(|trouble| loaded.blame(&trouble))?;
        Ok(loaded)
    }

    /// A case whose top level is still to be run.
    pub fn unloaded(
        &self,
        machine: Result<Machine, Fault>,
        case: &Case,
        memory: u64,
    ) -> Result<Loaded<'_>, Failure> {
        self.context.cancel().check().map_err(|_| Failure::Cancelled)?;
        let (rules, answers) = (&self.puzzle.rules, &self.puzzle.answers);
        let machine =
            machine.map_err(|fault| Failure::Fault(self.puzzle.source.locate(fault), None))?;
        let values = self
            .format
            .values_of(case, |slot| rules.inputs().contains(&slot) || answers.uses(slot));
        let goal = Goal::new(Vec::new(), rules.costs());
        Ok(Loaded { engine: self, machine, goal, values, memory, work: 0, forgives_drawing: false })
    }
}

impl Loaded<'_> {
    pub fn set_up(&mut self) -> Result<(), Box<Trouble>> {
        let puzzle = &self.engine.puzzle;
        self.machine.load(&self.values, self.memory)?;
        self.goal.starts = self.machine.starts()?;
        self.goal.target = self.machine.target()?;
        // A move back in time would not undo anything.
        self.goal.is_reversible = self.machine.is_reversible()? && !puzzle.rules.uses_distance();
        self.goal.has_estimate = puzzle.rules.has_estimate();
        self.goal.has_waits = puzzle.rules.may_have_waits();
        self.goal.max_distance = puzzle.answers.max_distance.unwrap_or(u64::MAX);
        if puzzle.answers.path == Some(Sequences::First) {
            self.machine.forbid_free_moves();
        }
        let free = self.memory.saturating_sub(self.machine.memory());
        self.machine.limit_memory(self.machine.memory() + free / SCRATCH_SHARE);
        self.memory = free - free / SCRATCH_SHARE;
        Ok(())
    }

    /// The failure that a fault of the rules is. Only an `assert` of the top level is about the input.
    pub fn blame(&mut self, trouble: &Trouble) -> Failure {
        let source = &self.engine.puzzle.source;
        let mut fault = trouble.fault.fault.clone();
        if trouble.fault.kind == FaultKind::Assertion && fault.message.is_empty() {
            fault.message = format!(
                "`{}` does not hold",
                excerpt(&source.text[fault.span.clone()], QUOTED_CHARACTERS)
            );
        }
        match (trouble.fault.kind, &trouble.state) {
            (FaultKind::Assertion, None) => Failure::Refused(source.locate(fault)),
            (FaultKind::Memory, _) => Failure::Cramped(source.locate(fault)),
            (kind, state) => {
                let failure =
                    if kind == FaultKind::Endless { Failure::Endless } else { Failure::Fault };
                failure(source.locate(fault), state.as_ref().map(|state| self.quote(state)))
            }
        }
    }

    /// The failure for a search that has contradicted itself, or a search that trusts no promise.
    pub fn broken_promise(&self) -> Failure {
        Failure::BrokenPromise(if self.goal.has_estimate { "estimate" } else { "reversible" })
    }

    /// What a call of the machine gives, with any fault as a failure.
    pub fn ask<T>(
        &mut self,
        call: impl FnOnce(&mut Machine) -> Result<T, Box<Trouble>>,
    ) -> Result<T, Failure> {
        call(&mut self.machine).map_err(|trouble| self.blame(&trouble))
    }

    /// Each part of a state with its name, as in `r = 1`.
    pub fn named_parts(&mut self, state: &[Word]) -> Vec<String> {
        let parts = self.engine.puzzle.rules.state_parts();
        let Ok(value) = self.machine.value_of(state) else {
            return vec!["that is too large to show".to_owned()];
        };
        let values = if parts.len() == 1 { std::slice::from_ref(&value) } else { value.as_items() };
        parts
            .iter()
            .zip(values)
            .map(|((name, ty), value)| format!("{name} = {}", value.repr(ty)))
            .collect()
    }

    /// A state as a message gives it.
    pub fn quote(&mut self, state: &[Word]) -> String {
        format!("`{}`", excerpt(self.named_parts(state).join(", "), QUOTED_CHARACTERS))
    }

    pub fn is_goal(&mut self, state: &[Word]) -> Result<bool, Failure> {
        match &self.goal.target {
            Some(target) => Ok(state == target),
            None => self.ask(|machine| machine.is_goal(state)),
        }
    }

    /// The rule that picks the path which an answer shows.
    pub fn path_rule(&self) -> PathRule {
        if self.engine.puzzle.answers.path == Some(Sequences::First) {
            PathRule::ByName
        } else {
            PathRule::InOrder
        }
    }

    /// The strategy that the user's `--method` and the rules pick.
    pub fn strategy(&self) -> Strategy {
        let wanted = match self.engine.method {
            Method::Auto => self.goal.strategy(),
            Method::Table => self.goal.plain_strategy(),
            Method::Bidirectional => Strategy::BothEnds,
            Method::Deepening => Strategy::Deepening,
        };
        if self.goal.allows(wanted) { wanted } else { self.goal.strategy() }
    }

    /// The distance, and the path that `rule` picks.
    pub fn solve(
        &mut self,
        rule: Option<PathRule>,
        max_work: u64,
    ) -> Result<Option<Found>, Failure> {
        let (goal, strategy) = (self.goal.clone(), self.strategy());
        self.search(
            &goal,
            max_work,
            |search| search.preferring(strategy),
            |search| search.solve(rule),
        )
    }

    /// Runs a search towards `goal`, once `prepare` has set it up.
    pub fn search<T>(
        &mut self,
        goal: &Goal,
        max_work: u64,
        prepare: impl for<'s, 'm> FnOnce(Search<'s, Watched<'m>>) -> Search<'s, Watched<'m>>,
        run: impl FnOnce(&mut Search<'_, Watched<'_>>) -> Result<T, Stop<Box<Trouble>>>,
    ) -> Result<T, Failure> {
        let mut space = Watched { machine: &mut self.machine, countdown: 0, recent: Vec::new() };
        let cancel = self.engine.context.cancel();
        let mut search =
            prepare(Search::new(&mut space, goal, Limits::new(self.memory, max_work), cancel));
        let outcome = run(&mut search);
        let (work, bound) = (search.work(), search.bound());
        let recent = space.recent;
        self.work += work.min(max_work);
        outcome.map_err(|stop| match stop {
            Stop::Space(trouble) => self.blame(&trouble),
            Stop::BrokenPromise => self.broken_promise(),
            Stop::Cancelled => Failure::Cancelled,
            Stop::Exhausted(limit) => self.overrun(limit, max_work, bound, &recent),
        })
    }

    /// The failure of a search that has passed a limit at the distance `bound`, near the state `recent`.
    pub fn overrun(&mut self, limit: Exhausted, work: u64, bound: u64, recent: &[Word]) -> Failure {
        let puzzle = &self.engine.puzzle;
        let fault = Fault::new(puzzle.rules.moves_span(), "these moves lead to too many states")
            .help("if they have no end, bound them here, or set `max-distance` in [output]");
        let state = (!recent.is_empty()).then(|| self.quote(recent));
        let (memory, moves) = (self.engine.max_memory, puzzle.source.locate(fault));
        Failure::Exhausted(Overrun { limit, work, memory, bound, moves, state })
    }
}

impl Watched<'_> {
    const INTERVAL: u32 = 1000;

    #[cold]
    fn note(&mut self, state: &[Word]) {
        self.countdown = Self::INTERVAL;
        self.recent.clear();
        self.recent.extend_from_slice(state);
    }
}

impl Space for Watched<'_> {
    type Error = Box<Trouble>;

    fn width(&self) -> Width {
        self.machine.width()
    }

    #[inline(always)]
    fn expand(
        &mut self,
        state: &[Word],
        distance: u64,
        moves: &mut Vec<Word>,
    ) -> Result<(), Self::Error> {
        if self.countdown == 0 {
            self.note(state);
        }
        self.countdown -= 1;
        self.machine.expand(state, distance, moves)
    }

    #[inline(always)]
    fn is_goal(&mut self, state: &[Word]) -> Result<bool, Self::Error> {
        self.machine.is_goal(state)
    }

    #[inline(always)]
    fn estimate(&mut self, state: &[Word]) -> Result<u64, Self::Error> {
        self.machine.estimate(state)
    }

    fn names(&mut self, state: &[Word], distance: u64) -> Result<Vec<String>, Self::Error> {
        self.machine.names(state, distance)
    }
}
