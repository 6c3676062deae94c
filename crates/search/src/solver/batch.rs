//! Grouping cases into batches that have one end in common, and so can share a table.

use std::collections::BTreeMap;

use fewest_puzzle::{Board, Case, Ends, Puzzle};

use crate::relabel::Relabelling;
use crate::space::Space;

/// The end that the cases of a batch have in common. Each anchor has its own table.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Anchor {
    /// The boards written in the definition, whether they are the goals or the start.
    Origins,
    /// Some other goal.
    Goal(Board),
}

impl Anchor {
    /// The anchor whose table holds the distances to `goal`.
    pub fn at_goal(puzzle: &Puzzle, goal: Board) -> Self {
        let origins_are_goals = !matches!(puzzle.ends, Ends::Start(_));
        if origins_are_goals && puzzle.origins() == std::slice::from_ref(&goal) {
            Self::Origins
        } else {
            Self::Goal(goal)
        }
    }

    /// The start, if that is the end that this anchor stands for.
    pub fn fixed_start<'a>(&self, puzzle: &'a Puzzle) -> Option<&'a Board> {
        match (self, &puzzle.ends) {
            (Self::Origins, Ends::Start(start)) => Some(start),
            _ => None,
        }
    }

    /// The space that this anchor's table covers.
    pub fn space(&self, puzzle: &Puzzle) -> Space {
        match self.fixed_start(puzzle) {
            Some(start) => Space::away_from(puzzle, start),
            None => Space::towards(puzzle, self.boards(puzzle)),
        }
    }

    /// The boards that the anchor stands for.
    pub fn boards<'a>(&'a self, puzzle: &'a Puzzle) -> &'a [Board] {
        match self {
            Self::Origins => puzzle.origins(),
            Self::Goal(goal) => std::slice::from_ref(goal),
        }
    }
}

/// Cases that have one end in common.
pub(super) struct Batch<'a> {
    pub anchor: &'a Anchor,
    /// The other end of each case.
    pub boards: Vec<&'a Board>,
}

/// Cases that all have the same goals, once their tiles have been renamed as needed.
#[derive(Default)]
pub(super) struct Relabelled {
    /// Each case's index in the list that it came from.
    pub case_indices: Vec<usize>,
    /// Each case's start, with its tiles renamed.
    pub starts: Vec<Board>,
}

/// Groups cases that have goals of their own by the canonical forms of those goals.
pub(super) fn by_canonical_goal(
    puzzle: &Puzzle,
    relabelling: &Relabelling,
    cases: &[Case],
) -> BTreeMap<Anchor, Relabelled> {
    let mut groups: BTreeMap<Anchor, Relabelled> = BTreeMap::new();
    for (case_index, case) in cases.iter().enumerate() {
        let goal = &puzzle.goals(case)[0];
        let canonical_goal = relabelling.canonical(goal);
        let start = relabelling.carry(&case.board, goal, &canonical_goal);
        let group = groups.entry(Anchor::at_goal(puzzle, canonical_goal)).or_default();
        group.case_indices.push(case_index);
        group.starts.push(start);
    }
    groups
}

/// Groups the cases that lead from `start` to each of `goals` by the canonical forms of those goals.
pub(super) fn by_canonical_end(
    relabelling: &Relabelling,
    start: &Board,
    goals: &[&Board],
) -> BTreeMap<Board, Relabelled> {
    let mut groups: BTreeMap<Board, Relabelled> = BTreeMap::new();
    for (case_index, goal) in goals.iter().enumerate() {
        let canonical_goal = relabelling.canonical(goal);
        let start = relabelling.carry(start, goal, &canonical_goal);
        let group = groups.entry(canonical_goal).or_default();
        group.case_indices.push(case_index);
        group.starts.push(start);
    }
    groups
}
