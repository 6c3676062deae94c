//! The question that a search is asked, and its answer.

use super::space::Word;

/// What the moves of a space may cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Costs {
    /// Always 1.
    Unit,
    /// 0 or 1.
    ZeroOrOne,
    /// Anything from 0 up.
    Any,
}

/// A way to search. All of them give the same distance and the same path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Layer by layer, for moves that all cost 1.
    BreadthFirst,
    /// Layer by layer, for moves that cost 0 or 1.
    ZeroOne,
    /// The cheapest state first.
    Dijkstra,
    /// From the start and from the target in turn.
    BothEnds,
    /// A*, which gives way to IDA* if memory runs out or few states are met twice.
    AStar,
    /// IDA*.
    Deepening,
}

impl std::fmt::Display for Strategy {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(match self {
            Self::BreadthFirst => "breadth-first search",
            Self::ZeroOne => "0-1 breadth-first search",
            Self::Dijkstra => "Dijkstra's algorithm",
            Self::BothEnds => "search from both ends",
            Self::AStar => "A*",
            Self::Deepening => "IDA*",
        })
    }
}

/// Where a search begins and ends, and what it may rely on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Goal {
    /// It begins at all of these.
    pub starts: Vec<Vec<Word>>,
    /// The one state that ends it. Without one, the space is asked about each state.
    pub target: Option<Vec<Word>>,
    /// What moves may cost.
    pub costs: Costs,
    /// Whether every move can be undone at the same cost, whatever the cost so far.
    pub is_reversible: bool,
    /// Whether the space has an estimate that is worth asking for.
    pub has_estimate: bool,
    /// Whether costs may fall as the cost so far grows, as a wait does. Arriving earlier is still
    /// never worse, but a cheapest path may then reach a state later than it could.
    pub has_waits: bool,
    /// A path that costs more does not count.
    pub max_distance: u64,
}

impl Goal {
    /// The most that any path may cost. Sums of a cost and an estimate then fit in 64 bits.
    pub const MAX_DISTANCE: u64 = i64::MAX as u64;

    /// A search from `starts` that relies on nothing but `costs`.
    pub fn new(starts: Vec<Vec<Word>>, costs: Costs) -> Self {
        Self {
            starts,
            target: None,
            costs,
            is_reversible: false,
            has_estimate: false,
            has_waits: false,
            max_distance: u64::MAX,
        }
    }

    /// Names the one state that ends the search.
    pub fn with_target(self, target: Option<Vec<Word>>) -> Self {
        Self { target, ..self }
    }

    /// The strategy that makes the most of what is known.
    pub fn strategy(&self) -> Strategy {
        if self.has_estimate {
            Strategy::AStar
        } else if self.allows(Strategy::BothEnds) {
            Strategy::BothEnds
        } else {
            self.plain_strategy()
        }
    }

    /// The best strategy that trusts neither an estimate nor that moves can be undone.
    pub fn plain_strategy(&self) -> Strategy {
        match self.costs {
            Costs::Unit => Strategy::BreadthFirst,
            Costs::ZeroOrOne => Strategy::ZeroOne,
            Costs::Any => Strategy::Dijkstra,
        }
    }

    /// Whether `strategy` gives the right answer here.
    pub fn allows(&self, strategy: Strategy) -> bool {
        match strategy {
            Strategy::BreadthFirst => self.costs == Costs::Unit,
            Strategy::ZeroOne => self.costs != Costs::Any,
            Strategy::Dijkstra => true,
            Strategy::BothEnds => self.is_reversible && self.target.is_some(),
            Strategy::AStar | Strategy::Deepening => self.has_estimate,
        }
    }
}

/// Which of the cheapest paths is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathRule {
    /// Of those with the fewest moves, the first in the order of the starts and of
    /// [`Space::expand`](super::Space::expand).
    InOrder,
    /// The first when they are compared name by name, as text. No move may cost 0.
    ByName,
}

/// A way from a start to a goal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path {
    /// The position of its first state among the starts.
    pub start: usize,
    /// The position of each move among those from the state before it.
    pub moves: Vec<usize>,
}

/// The answer to a case that has a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// The least cost.
    pub distance: u64,
    /// The path, if one was asked for.
    pub path: Option<Path>,
}
