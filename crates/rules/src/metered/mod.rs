//! The search that tests are hunted with. It is apart from the engine's, which may then be improved.
//!
//! Its order and its count of work decide which tests a seed gives, so once released neither may
//! change. It can also make the mistakes that people make in a search, each of which is a [`Flaw`].
//!
//! Work is counted in *ticks*, from the states, the moves and the turns of the rules' loops. A tick
//! is meant to take about a nanosecond, whatever the rules are like.

mod nodes;
mod side;

use fewest_fields::Case;
use fewest_script::Trouble;
use fewest_search::general::{Costs, Exhausted, Goal, Path, Word};

use self::side::{Side, Step};
use crate::case::Loaded;
use crate::engine::Engine;
use crate::failure::Failure;

pub(crate) type Ticks = u64;
pub(crate) const MILLISECOND: Ticks = 1_000_000;
pub(crate) const SECOND: Ticks = 1_000 * MILLISECOND;

/// What setting a case up costs, what each of its values adds, and what a turn of the rules costs.
const LOAD_TICKS: Ticks = 3_000;
const VALUE_TICKS: Ticks = 12;
const TURN_TICKS: Ticks = 4;
/// How many states of a path are kept as clues.
const CLUES: usize = 48;

/// A mistake in the search itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Flaw {
    #[default]
    None,
    /// Two states count as the same if they differ only in the part at this position.
    IgnoresPart(usize),
    /// Every move counts as 1.
    CountsMoves,
    /// It adds up the costs along a path of the fewest moves.
    FewestMoves,
    /// A state keeps the cost at which it was first reached.
    ClosesWhenSeen,
    /// It ends as soon as a move leads to a goal.
    StopsWhenSeen,
    SkipsStart,
    FirstStartOnly,
    /// It prints the cheapest path that it happens to find, where the first is asked for.
    AnyCheapestPath,
}

/// In which order the moves from a state are tried, which matters to some flaws.
#[derive(Clone, Debug, Default)]
pub(crate) enum Order {
    #[default]
    AsGiven,
    Reversed,
    /// As their names come here, in lower case.
    ByNames(Vec<String>),
}

/// How to search one case.
#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    pub flaw: Flaw,
    pub order: &'a Order,
    /// Whether it may use `estimate` and `reversible`.
    pub trusts_promises: bool,
    /// A path that costs more does not count.
    pub max_distance: u64,
    pub max_ticks: Ticks,
    /// Past this many bytes it is left unfinished, as past its ticks. Past the memory that there is, it fails.
    pub max_bytes: u64,
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Solved(u64),
    NoSolution,
    /// It used up its ticks or its bytes, or its costs outgrew 64 bits.
    Unfinished,
}

/// What a search found.
pub(crate) struct Searched {
    pub ending: Ending,
    /// How many states it reached, and the cost of the last that it took.
    pub states: u64,
    pub reach: u64,
    /// The way to the goal. A search from both ends has none.
    pub path: Option<Path>,
    /// Some of the states on that way, or on the way to the last state.
    pub clues: Vec<Vec<Word>>,
}

/// The states that a case can reach, the nearest first.
pub(crate) struct Reached {
    side: Side,
    /// The distance of each, and its number in `side`.
    order: Vec<(u64, u32)>,
    pub is_complete: bool,
}

impl Engine {
    /// A budget that is `usual` where the problem's `effort` is 1.
    pub fn by_effort(&self, usual: Ticks) -> Ticks {
        (usual as f64 * self.problem.effort) as Ticks
    }

    /// Runs the top level for `case` on code that counts its turns, of which it may take `max_turns`.
    /// The ticks that this takes are added to `ticks`, even if it fails.
    pub fn load_metered(
        &self,
        case: &Case,
        memory: u64,
        max_ticks: Option<Ticks>,
        ticks: &mut Ticks,
    ) -> Result<Loaded<'_>, Failure> {
        let turns = max_ticks.map_or(i64::MAX as u64, |ticks| ticks / TURN_TICKS);
        let mut loaded = self.unloaded(self.puzzle.rules.counting_machine(), case, memory)?;
        loaded.machine.allow_turns(turns);
        let outcome = loaded.set_up();
        let used = turns - loaded.machine.turns_left().unwrap_or(0);
        *ticks += LOAD_TICKS + VALUE_TICKS * case.weight() + TURN_TICKS * used;
        outcome.map_err(|trouble| loaded.blame(&trouble))?;
        Ok(loaded)
    }
}

/// The count of one search.
struct Meter {
    /// What the search itself has spent, apart from the rules.
    own: Ticks,
    turns_at_start: u64,
    max_ticks: Ticks,
}

impl Meter {
    fn new(loaded: &Loaded<'_>, max_ticks: Ticks) -> Self {
        Self { own: 0, turns_at_start: loaded.machine.turns_left().unwrap_or(0), max_ticks }
    }

    #[inline]
    fn ticks(&self, loaded: &Loaded<'_>) -> Ticks {
        self.own + TURN_TICKS * (self.turns_at_start - loaded.machine.turns_left().unwrap_or(0))
    }
}

/// Why a search stopped short.
enum Halt {
    Rules(Box<Trouble>),
    OverBudget,
    OutOfMemory,
    Cancelled,
}

impl From<Box<Trouble>> for Halt {
    fn from(trouble: Box<Trouble>) -> Self {
        Self::Rules(trouble)
    }
}

impl Loaded<'_> {
    /// A right search that makes the most of the promises.
    pub fn right_plan(&self, max_ticks: Ticks) -> Plan<'static> {
        Plan {
            flaw: Flaw::None,
            order: &Order::AsGiven,
            trusts_promises: true,
            max_distance: self.goal.max_distance,
            max_ticks,
            max_bytes: u64::MAX,
        }
    }

    /// Searches as `plan` says, and adds what that takes to `ticks`, even if it fails.
    pub fn search_metered(
        &mut self,
        plan: Plan<'_>,
        ticks: &mut Ticks,
    ) -> Result<Searched, Failure> {
        let mut meter = Meter::new(self, plan.max_ticks);
        let mut forward = Side::new(self, plan);
        let goal = &self.goal;
        let target = goal
            .target
            .clone()
            .filter(|_| plan.trusts_promises && goal.is_reversible && !goal.has_estimate);
        let mut backward = Side::new(self, plan);
        let outcome = match target {
            Some(target) => self.meet([&mut forward, &mut backward], &target, &mut meter),
            None => self.reach_goal(&mut forward, &mut meter),
        };
        let may_have_overflowed = plan.max_distance > Goal::MAX_DISTANCE / 2
            && (forward.may_have_overflowed || backward.may_have_overflowed);
        let (ending, last) = match outcome {
            Ok(Some((distance, node))) if distance <= forward.max_distance => {
                (Ending::Solved(distance), Some(node))
            }
            Ok(_) if may_have_overflowed => (Ending::Unfinished, None),
            Ok(_) => (Ending::NoSolution, None),
            Err(halt) => (
                self.explain_halt(halt, forward.reach, &meter, ticks)
                    .map(|()| Ending::Unfinished)?,
                None,
            ),
        };
        *ticks += meter.ticks(self);
        let trail = last
            .or(forward.last_taken)
            .map(|node| forward.nodes.trail_to(node))
            .unwrap_or_default();
        let clues = trail.iter().rev().step_by(trail.len().div_ceil(CLUES).max(1));
        Ok(Searched {
            ending,
            states: (forward.nodes.len() + backward.nodes.len()) as u64,
            reach: forward.reach,
            path: last
                .filter(|_| backward.nodes.len() == 0)
                .map(|_| forward.nodes.path_along(&trail)),
            clues: clues.map(|&node| forward.nodes.state(node).to_vec()).collect(),
        })
    }

    /// Goes through the states that can be reached from `origins`, with no regard for the goal.
    pub fn reach_all(
        &mut self,
        origins: &[Vec<Word>],
        plan: Plan<'_>,
        ticks: &mut Ticks,
    ) -> Result<Reached, Failure> {
        let mut meter = Meter::new(self, plan.max_ticks);
        let mut side = Side::new(self, Plan { trusts_promises: false, ..plan });
        let mut order = Vec::new();
        let mut go_through = || -> Result<(), Halt> {
            side.begin_at(self, origins)?;
            while let Some(node) = side.take() {
                order.push((side.reach, node));
                side.expand(self, node, &mut meter)?;
            }
            Ok(())
        };
        let is_complete = match go_through() {
            Ok(()) => true,
            // Rules need not work beyond the goal. What was reached before will do.
            Err(Halt::Rules(trouble)) if !self.blame(&trouble).lacks_memory() => false,
            Err(halt) => self.explain_halt(halt, side.reach, &meter, ticks).map(|()| false)?,
        };
        *ticks += meter.ticks(self);
        if side.is_by_layers() {
            order.extend(std::iter::from_fn(|| side.take().map(|node| (side.reach, node))));
        }
        Ok(Reached { side, order, is_complete })
    }

    /// The failure that a halt is, unless the search has only used up its ticks.
    fn explain_halt(
        &mut self,
        halt: Halt,
        reach: u64,
        meter: &Meter,
        ticks: &mut Ticks,
    ) -> Result<(), Failure> {
        let failure = match halt {
            Halt::OverBudget => return Ok(()),
            Halt::Rules(_) if self.machine.turns_left().is_none() => return Ok(()),
            Halt::Rules(trouble) => self.blame(&trouble),
            Halt::OutOfMemory => self.overrun(Exhausted::Memory, 0, reach, &[]),
            Halt::Cancelled => Failure::Cancelled,
        };
        *ticks += meter.ticks(self);
        Err(failure)
    }

    /// The cost of the goal that the search ends on, and its node.
    fn reach_goal(
        &mut self,
        side: &mut Side,
        meter: &mut Meter,
    ) -> Result<Option<(u64, u32)>, Halt> {
        let flaw = side.flaw;
        let count = if flaw == Flaw::FirstStartOnly { 1 } else { usize::MAX };
        let starts: Vec<_> = self.goal.starts.iter().take(count).cloned().collect();
        side.begin_at(self, &starts)?;
        let first_tested = if flaw == Flaw::SkipsStart { side.nodes.len() as u32 } else { 0 };
        let tests_when_seen = side.is_by_layers() || flaw == Flaw::StopsWhenSeen;
        loop {
            for &Step { node, cost } in side.arrivals.iter().filter(|_| tests_when_seen) {
                if node >= first_tested && self.ends_search(side.nodes.state(node))? {
                    return Ok(Some((cost, node)));
                }
            }
            let Some(node) = side.take() else { return Ok(None) };
            if !tests_when_seen
                && node >= first_tested
                && self.ends_search(side.nodes.state(node))?
            {
                return Ok(Some((side.reach, node)));
            }
            side.expand(self, node, meter)?;
        }
    }

    #[inline]
    fn ends_search(&mut self, state: &[Word]) -> Result<bool, Box<Trouble>> {
        match &self.goal.target {
            Some(target) => Ok(nodes::is_same(state, target)),
            None => fewest_search::general::Space::is_goal(&mut self.machine, state),
        }
    }

    /// Searches from both ends, and gives the distance with the forward node at which they meet.
    fn meet(
        &mut self,
        [forward, backward]: [&mut Side; 2],
        target: &[Word],
        meter: &mut Meter,
    ) -> Result<Option<(u64, u32)>, Halt> {
        forward.begin_at(self, &self.goal.starts.clone())?;
        backward.begin_at(self, &[target.to_vec()])?;
        let mut best = forward.nodes.find(target).map(|node| (0, node));
        // With costs of 1, every path that is no longer than the two radii together has been seen.
        let slack = u64::from(self.goal.costs == Costs::Unit);
        let (mut goes_forward, mut radii_before) = (true, None);
        while let Some(radii) = forward.next_cost().zip(backward.next_cost()) {
            let least_unseen = radii.0.saturating_add(radii.1).saturating_add(slack);
            if best.is_some_and(|(cost, _)| cost <= least_unseen)
                || least_unseen > forward.max_distance
            {
                break;
            }
            if radii_before.replace(radii) != Some(radii) {
                goes_forward = forward.waiting() <= backward.waiting();
            }
            let (side, other) = if goes_forward {
                (&mut *forward, &*backward)
            } else {
                (&mut *backward, &*forward)
            };
            let Some(node) = side.take() else { break };
            side.expand(self, node, meter)?;
            for &Step { node, cost } in &side.arrivals {
                let Some(twin) = other.nodes.find(side.nodes.state(node)) else { continue };
                let total = cost.saturating_add(other.nodes.cost(twin));
                if best.is_none_or(|(cost, _)| total < cost) {
                    best = Some((total, if goes_forward { node } else { twin }));
                }
            }
        }
        Ok(best)
    }
}

impl Reached {
    /// The distance of each state.
    pub fn distances(&self) -> impl DoubleEndedIterator<Item = u64> + ExactSizeIterator {
        self.order.iter().map(|&(distance, _)| distance)
    }

    /// How many states lie at `distance` or nearer.
    pub fn count_within(&self, distance: u64) -> usize {
        self.order.partition_point(|&(own, _)| own <= distance)
    }

    pub fn at(&self, position: usize) -> (u64, &[Word]) {
        let (distance, node) = self.order[position];
        (distance, self.side.nodes.state(node))
    }
}
