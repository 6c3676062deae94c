//! One search, and the steps that every strategy takes.

use fewest_task::Cancel;

use super::goal::{Goal, Strategy};
use super::meter::{Exhausted, Limits, Stop};
use super::space::{Space, Width, Word, is_same};

pub(super) type Searched<T, S> = Result<T, Stop<<S as Space>::Error>>;

/// The search of one case.
pub struct Search<'a, S> {
    pub(super) space: &'a mut S,
    pub(super) goal: &'a Goal,
    pub(super) limits: Limits,
    pub(super) strategy: Strategy,
    pub(super) width: Width,
    cancel: &'a Cancel,
    pub(super) work: u64,
    /// No solution costs less.
    pub(super) bound: u64,
    /// Whether some path was given up since its cost would not fit in 64 bits.
    pub(super) has_overflowed: bool,
}

impl<'a, S: Space> Search<'a, S> {
    /// Gets ready to search `space` with the strategy that suits `goal` best.
    pub fn new(space: &'a mut S, goal: &'a Goal, limits: Limits, cancel: &'a Cancel) -> Self {
        let (strategy, width) = (goal.strategy(), space.width());
        Self {
            space,
            goal,
            limits,
            strategy,
            width,
            cancel,
            work: 0,
            bound: 0,
            has_overflowed: false,
        }
    }

    /// Uses `strategy` instead, if the goal allows it.
    pub fn preferring(mut self, strategy: Strategy) -> Self {
        if self.goal.allows(strategy) {
            self.strategy = strategy;
        }
        self
    }

    /// The work done so far, as [`Limits::work`] counts it.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// What has been proved so far: no solution costs less than this.
    pub fn bound(&self) -> u64 {
        self.bound
    }

    /// Appends the moves from `state` to `moves`, and counts the work.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        state: &[Word],
        distance: u64,
        moves: &mut Vec<Word>,
    ) -> Searched<(), S> {
        let before = moves.len();
        self.space.expand(state, distance, moves).map_err(Stop::Space)?;
        self.spend(1 + self.width.count(&moves[before..]) as u64)
    }

    #[inline(always)]
    pub(super) fn spend(&mut self, work: u64) -> Searched<(), S> {
        self.work += work;
        if self.work > self.limits.work {
            return Err(Exhausted::Work.into());
        }
        if self.cancel.is_requested() {
            return Err(Stop::Cancelled);
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn is_goal(&mut self, state: &[Word]) -> Searched<bool, S> {
        match &self.goal.target {
            Some(target) => Ok(is_same(state, target)),
            None => self.space.is_goal(state).map_err(Stop::Space),
        }
    }

    /// The estimate for `state`, if the strategy uses one, and otherwise 0.
    #[inline(always)]
    pub(super) fn estimate(&mut self, state: &[Word]) -> Searched<u64, S> {
        if !matches!(self.strategy, Strategy::AStar | Strategy::Deepening) {
            return Ok(0);
        }
        Ok(self.space.estimate(state).map_err(Stop::Space)?.min(Goal::MAX_DISTANCE))
    }

    /// The sum of two costs, unless a path that costs so much does not count.
    #[inline(always)]
    pub(super) fn within_cap(&mut self, so_far: u64, more: u64) -> Option<u64> {
        let total = so_far + more;
        if total > self.goal.max_distance {
            return None;
        }
        if total > Goal::MAX_DISTANCE {
            self.has_overflowed = true;
            return None;
        }
        Some(total)
    }
}
