//! Dijkstra's algorithm and A*, which expand the most promising state first.

use super::goal::Strategy;
use super::heap::Heap;
use super::meter::{Exhausted, Memory, Stop};
use super::search::{Search, Searched};
use super::space::{Space, Word};
use super::table::Distances;

/// The states that have been reached, and the queue of those that are still to be expanded.
pub(super) struct Frontier<'m> {
    pub distances: Distances<'m>,
    pub heap: Heap<'m>,
    /// The state that was last taken from the queue.
    pub state: Vec<Word>,
    /// The moves from it, once it has been expanded.
    pub moves: Vec<Word>,
}

impl Frontier<'_> {
    /// Takes the next state, and gives its priority and its cost. It passes over those that have
    /// been reached more cheaply since they were queued.
    #[inline]
    pub fn take(&mut self) -> Result<Option<(u64, u64)>, Exhausted> {
        while let Some((priority, cost)) = self.heap.pop(&mut self.state)? {
            if self.distances.get(&self.state) == Some(cost) {
                return Ok(Some((priority, cost)));
            }
        }
        Ok(None)
    }
}

/// What a [survey](Search::survey) does after it has been shown a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Survey {
    /// It goes on through that state's moves.
    Expand,
    /// It goes on, but not from that state.
    Skip,
    /// It ends.
    End,
}

impl<S: Space> Search<'_, S> {
    pub(super) fn frontier_of<'m>(
        &mut self,
        starts: &[Vec<Word>],
        memory: &'m Memory,
    ) -> Searched<Frontier<'m>, S> {
        let mut distances = Distances::new(self.width, memory);
        let mut heap = Heap::new(memory);
        for start in starts {
            self.reach(&mut distances, &mut heap, start, 0)?;
        }
        Ok(Frontier { distances, heap, state: Vec::new(), moves: Vec::new() })
    }

    #[inline(always)]
    pub(super) fn reach(
        &mut self,
        distances: &mut Distances<'_>,
        heap: &mut Heap<'_>,
        state: &[Word],
        cost: u64,
    ) -> Searched<(), S> {
        if distances.improve(state, cost)? {
            let estimate = self.estimate(state)?;
            if let Some(priority) = self.within_cap(cost, estimate) {
                heap.push(priority, cost, state)?;
            }
        }
        Ok(())
    }

    /// Expands the state that was last taken, which was reached at `cost`.
    #[inline]
    pub(super) fn advance(&mut self, frontier: &mut Frontier<'_>, cost: u64) -> Searched<(), S> {
        let Frontier { distances, heap, state, moves } = frontier;
        moves.clear();
        self.expand(state, cost, moves)?;
        distances.prefetch(moves);
        for (move_cost, next) in self.width.moves(moves) {
            if let Some(total) = self.within_cap(cost, move_cost) {
                self.reach(distances, heap, next, total)?;
            }
        }
        Ok(())
    }

    /// Goes on until it takes a goal, and gives its distance. It stops early with `None` as soon
    /// as `gives_up` says so, which it asks before each state.
    pub(super) fn best_first(
        &mut self,
        frontier: &mut Frontier<'_>,
        mut gives_up: impl FnMut(&Self, &Frontier<'_>) -> bool,
    ) -> Searched<Option<u64>, S> {
        while !gives_up(self, frontier)
            && let Some((priority, cost)) = frontier.take()?
        {
            self.bound = priority;
            if self.is_goal(&frontier.state)? {
                return Ok(Some(cost));
            }
            self.advance(frontier, cost)?;
        }
        Ok(None)
    }

    /// Shows `visit` each state that can be reached, once, with its distance, the nearest first.
    /// The goal plays no part, but for its starts and its cap.
    pub fn survey(
        &mut self,
        mut visit: impl FnMut(&mut S, &[Word], u64) -> Result<Survey, S::Error>,
    ) -> Searched<(), S> {
        self.strategy = Strategy::Dijkstra;
        let memory = Memory::new(self.limits.memory);
        let mut frontier = self.frontier_of(&self.goal.starts, &memory)?;
        while let Some((_, cost)) = frontier.take()? {
            self.bound = cost;
            match visit(self.space, &frontier.state, cost).map_err(Stop::Space)? {
                Survey::Expand => self.advance(&mut frontier, cost)?,
                Survey::Skip => {}
                Survey::End => break,
            }
        }
        Ok(())
    }
}
