//! Keeping the bounds up to date along a path, without making the moves that they rule out.

use fewest_puzzle::{Board, Tile, TileSet};

use crate::bounds::Bounds;
use crate::bounds::measure::{Counter, Measure};

/// A set of goals, as a bit for each.
type GoalSet = u64;

/// The bounds of a puzzle, prepared for one list of goals.
pub(crate) struct Aim<'a> {
    bounds: &'a Bounds,
    goals: Vec<Goal<'a>>,
    /// How many counts are kept for each goal.
    counts_per_goal: usize,
}

struct Goal<'a> {
    tiles: TileSet,
    /// The terms of all bounds in turn.
    terms: Vec<AimedTerm<'a>>,
    parity: Option<Box<dyn Counter + 'a>>,
}

struct AimedTerm<'a> {
    counter: Box<dyn Counter + 'a>,
    most_per_move: u32,
    /// Whether it belongs to the same bound as the term before, so that their moves add up.
    continues_sum: bool,
}

impl AimedTerm<'_> {
    /// The bound so far, given this term's count and the bound up to the term before.
    #[inline(always)]
    fn bound(&self, count: i32, earlier_bound: u32) -> u32 {
        let count = count.max(0) as u32;
        // A division takes as long as all the rest of trying a move, and is often by 1.
        let moves =
            if self.most_per_move == 1 { count } else { count.div_ceil(self.most_per_move) };
        if self.continues_sum { earlier_bound + moves } else { moves }
    }
}

impl<'a> Aim<'a> {
    /// Returns `None` if the goals are too many to keep counts for each.
    pub fn new(bounds: &'a Bounds, goals: &[Board]) -> Option<Self> {
        if goals.len() > GoalSet::BITS as usize {
            return None;
        }
        let goals: Vec<Goal> = goals.iter().map(|goal| Goal::new(bounds, goal)).collect();
        Some(Self { bounds, counts_per_goal: goals[0].terms.len(), goals })
    }
}

impl<'a> Goal<'a> {
    fn new(bounds: &'a Bounds, goal: &Board) -> Self {
        let mut terms = Vec::new();
        for bound in &bounds.chosen {
            for (position, term) in bound.terms.iter().enumerate() {
                terms.push(AimedTerm {
                    counter: term.measure.towards(goal, bounds.kinds),
                    most_per_move: term.most_per_move,
                    continues_sum: position > 0,
                });
            }
        }
        let parity = bounds.parity.as_ref().map(|swaps| swaps.towards(goal, bounds.kinds));
        Self { tiles: TileSet::of(goal, bounds.kinds), terms, parity }
    }

    /// Whether `board` has this goal's tiles, without which no rearranging leads here.
    fn has_tiles_of(&self, board: &[Tile]) -> bool {
        self.tiles.surplus(board).is_none()
    }

    /// The least length from `least` on that the bounds allow a path from `board` to have.
    fn next_length(&self, board: &[Tile], least: u32) -> u32 {
        let mut length = least;
        let mut bound = 0;
        for term in &self.terms {
            bound = term.bound(term.counter.count(board), bound);
            length = length.max(bound);
        }
        match &self.parity {
            Some(swaps) => length + (length + swaps.count(board) as u32) % 2,
            None => length,
        }
    }
}

impl Aim<'_> {
    /// The least length from `least` on that a path from `board` to some goal may have, or `None` if
    /// there is no such path.
    pub fn next_length(&self, board: &[Tile], least: u32) -> Option<u32> {
        let possible = self.goals.iter().filter(|goal| goal.has_tiles_of(board));
        possible.map(|goal| goal.next_length(board, least)).min()
    }
}

/// The counts of each board along a path.
pub(crate) struct Tracker<'a> {
    aim: &'a Aim<'a>,
    /// For each board of the path, a row with the counts of each goal in turn. One more row follows.
    counts: Vec<i32>,
    row_length: usize,
    /// For each board of the path, the goals that are still within reach. Only they have counts.
    open_goals: Vec<GoalSet>,
    /// The counts that have been worked out.
    counts_updated: u64,
}

impl<'a> Tracker<'a> {
    pub fn new(aim: &'a Aim<'a>, start: &[Tile]) -> Self {
        let row_length = aim.goals.len() * aim.counts_per_goal;
        let mut counts = Vec::new();
        let mut open_goals = 0;
        for (index, goal) in aim.goals.iter().enumerate() {
            if goal.has_tiles_of(start) {
                open_goals |= 1 << index;
                counts.extend(goal.terms.iter().map(|term| term.counter.count(start)));
            }
            counts.resize((index + 1) * aim.counts_per_goal, 0);
        }
        counts.resize(2 * row_length, 0);
        Self { aim, counts, row_length, open_goals: vec![open_goals], counts_updated: 0 }
    }

    /// How many counts have been worked out, which shows how long that took.
    pub fn counts_updated(&self) -> u64 {
        self.counts_updated
    }

    /// How many of `moves` from `board` come before the first that might leave the goal within
    /// `moves_left`. It asks only the strongest bound, and only if there is one goal.
    #[inline(always)]
    pub fn count_hopeless(&mut self, board: &[Tile], moves: &[u16], moves_left: u32) -> usize {
        let [goal] = self.aim.goals.as_slice() else { return 0 };
        let Some(term) = goal.terms.first() else { return 0 };
        let count = self.counts[(self.open_goals.len() - 1) * self.row_length];
        let max_count = i64::from(moves_left) * i64::from(term.most_per_move);
        let max_change = i32::try_from(max_count - i64::from(count)).unwrap_or(i32::MAX);
        let steps = &self.aim.bounds.steps;
        let hopeless =
            term.counter.first_within(board, steps, moves, max_change).unwrap_or(moves.len());
        self.counts_updated += hopeless as u64;
        hopeless
    }

    /// Follows a move from `board`, which must be the last of the path, unless it is impossible or
    /// leaves every goal more than `moves_left` moves away. Returns whether it was followed.
    #[inline(always)]
    pub fn try_move(&mut self, board: &[Tile], move_index: usize, moves_left: u32) -> bool {
        let Some(step) = self.aim.bounds.steps.of_move(move_index, board) else { return false };
        let depth = self.open_goals.len() - 1;
        let (before, after) = self.counts[depth * self.row_length..].split_at_mut(self.row_length);

        let mut open_goals = self.open_goals[depth];
        let mut unchecked = open_goals;
        while unchecked != 0 {
            let goal = unchecked.trailing_zeros() as usize;
            unchecked &= unchecked - 1;
            let mut bound = 0;
            for (slot, term) in (goal * self.aim.counts_per_goal..).zip(&self.aim.goals[goal].terms)
            {
                self.counts_updated += 1;
                after[slot] = before[slot] + term.counter.change(board, step);
                bound = term.bound(after[slot], bound);
                if bound > moves_left {
                    open_goals &= !(1 << goal);
                    break;
                }
            }
        }
        if open_goals == 0 {
            return false;
        }
        self.open_goals.push(open_goals);
        if self.counts.len() < (depth + 3) * self.row_length {
            self.counts.resize((depth + 3) * self.row_length, 0);
        }
        true
    }

    /// Takes back the last move that was followed.
    #[inline(always)]
    pub fn undo_move(&mut self) {
        self.open_goals.pop();
    }
}
