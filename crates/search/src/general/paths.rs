//! Finding the one path that a rule picks, once the distance is known. What the search has learnt
//! only saves work here, so the path does not depend on the strategy.

use std::collections::HashSet;

use super::best_first::Frontier;
use super::deepening::Descent;
use super::goal::{Path, PathRule};
use super::heap::Heap;
use super::meter::{Claim, Memory, Stop};
use super::search::{Search, Searched};
use super::space::{Space, Word};
use super::table::Distances;
use super::trail::Trail;

/// What a search knows when it has found the distance.
pub(super) struct Knowledge<'m> {
    pub distance: u64,
    /// Costs at which states can be reached.
    from_start: Option<Distances<'m>>,
    /// Costs from states to the target, and the least cost of any state whose own is not exact.
    to_target: Option<(Distances<'m>, u64)>,
}

impl<'m> Knowledge<'m> {
    pub fn new(distance: u64, from_start: Option<Distances<'m>>) -> Self {
        Self { distance, from_start, to_target: None }
    }

    pub fn with_way_back(self, to_target: Distances<'m>, unsettled: u64) -> Self {
        Self { to_target: Some((to_target, unsettled)), ..self }
    }

    #[inline]
    fn has_cheaper_way(&self, state: &[Word], cost: u64) -> bool {
        let cheapest = self.from_start.as_ref().and_then(|distances| distances.get(state));
        cheapest.is_some_and(|cheapest| cheapest < cost)
    }
}

/// Tells which states lie on a cheapest path, and remembers what it has found out.
struct Prover<'a, 'm> {
    knowledge: &'a Knowledge<'m>,
    /// Those that do, each with its distance.
    leading: Distances<'m>,
    /// The least cost from which each of the others is known to lead nowhere in time.
    hopeless: Distances<'m>,
    /// The same for paths that may reach states later than they could.
    too_late: Distances<'m>,
    descent: Descent<'m>,
    memory: &'m Memory,
}

/// A state on some cheapest path that begins with the moves chosen so far.
struct Contender {
    state: Vec<Word>,
    cost: u64,
    /// Its number in the trail.
    number: usize,
}

impl<S: Space> Search<'_, S> {
    /// Whether a cheapest path might be at `state` when it has cost `cost`.
    #[inline]
    fn admits(&mut self, known: &Knowledge<'_>, state: &[Word], cost: u64) -> Searched<bool, S> {
        let Some(left) = known.distance.checked_sub(cost) else { return Ok(false) };
        if !self.goal.has_waits && known.has_cheaper_way(state, cost) {
            return Ok(false);
        }
        let needed = match &known.to_target {
            Some((distances, unsettled)) => {
                distances.get(state).unwrap_or(u64::MAX).min(*unsettled)
            }
            None => self.estimate(state)?,
        };
        Ok(needed <= left)
    }

    /// Whether a goal can be reached from `state`, which cost `cost`, within the distance.
    fn leads_to_goal(
        &mut self,
        prover: &mut Prover<'_, '_>,
        state: &[Word],
        cost: u64,
    ) -> Searched<bool, S> {
        Ok(self.leads_without_delay(prover, state, cost)?
            || (self.goal.has_waits && self.leads_despite_delay(prover, state, cost)?))
    }

    /// Looks depth first, among the paths that reach no state later than is known to be possible.
    fn leads_without_delay(
        &mut self,
        prover: &mut Prover<'_, '_>,
        state: &[Word],
        cost: u64,
    ) -> Searched<bool, S> {
        let Prover { knowledge, leading, hopeless, descent, memory, .. } = prover;
        let mut next = Some(descent.restart(state, cost));
        while let Some(candidate) = next {
            let (state, cost) = (descent.state(&candidate), candidate.cost);
            let is_open = hopeless.get(state).is_none_or(|from| cost < from)
                && !descent.turns_back(&candidate)
                && !(self.goal.has_waits && knowledge.has_cheaper_way(state, cost))
                && self.admits(knowledge, state, cost)?;
            if is_open {
                let is_at_end = cost == knowledge.distance;
                if leading.get(state) == Some(cost) || (is_at_end && self.is_goal(state)?) {
                    for (earlier, cost) in descent.path() {
                        leading.improve(earlier, cost)?;
                    }
                    return Ok(true);
                }
                if !is_at_end {
                    descent.enter(self, candidate)?;
                }
            }
            next = descent.next(|state, cost| {
                // After IDA* these may not all fit, and forgetting them costs only time.
                if hopeless.improve(state, cost).is_err() {
                    *hopeless = Distances::new(self.width, memory);
                }
                Ok(())
            })?;
        }
        Ok(false)
    }

    /// Looks among all paths, the cheapest first. Depth first, it would come back to each state
    /// at many different costs.
    fn leads_despite_delay(
        &mut self,
        prover: &mut Prover<'_, '_>,
        state: &[Word],
        cost: u64,
    ) -> Searched<bool, S> {
        let (distance, memory) = (prover.knowledge.distance, prover.memory);
        // What it reaches is too late only if it finds no goal, and is otherwise forgotten.
        let mut distances =
            std::mem::replace(&mut prover.too_late, Distances::new(self.width, memory));
        let mut heap = Heap::new(memory);
        self.reach(&mut distances, &mut heap, state, cost)?;
        let mut frontier = Frontier { distances, heap, state: Vec::new(), moves: Vec::new() };
        while let Some((priority, cost)) = frontier.take()?
            && priority <= distance
        {
            if cost < distance {
                self.advance(&mut frontier, cost)?;
            } else if self.is_goal(&frontier.state)? {
                return Ok(true);
            }
        }
        prover.too_late = frontier.distances;
        Ok(false)
    }

    /// Picks the path move by move, each time the first from which a goal can still be reached in
    /// time. No move may cost 0.
    pub(super) fn first_path<'m>(
        &mut self,
        knowledge: &Knowledge<'m>,
        rule: PathRule,
        memory: &'m Memory,
    ) -> Searched<Path, S> {
        let mut prover = Prover {
            knowledge,
            leading: Distances::new(self.width, memory),
            hopeless: Distances::new(self.width, memory),
            too_late: Distances::new(self.width, memory),
            descent: Descent::new(self.width, memory),
            memory,
        };
        let mut trail = Trail::new(memory);
        let mut contenders = Vec::new();
        for (position, start) in self.goal.starts.iter().enumerate() {
            let is_wanted = rule == PathRule::ByName || contenders.is_empty();
            if is_wanted && self.leads_to_goal(&mut prover, start, 0)? {
                contenders.push(Contender { state: start.clone(), cost: 0, number: trail.len() });
                trail.push(None, position)?;
            }
        }
        while !contenders.is_empty() {
            if let Some(last) = contenders.iter().find(|one| one.cost == knowledge.distance) {
                return Ok(trail.path_to(last.number));
            }
            contenders = self.after_first_move(&contenders, rule, &mut prover, &mut trail)?;
        }
        Err(Stop::BrokenPromise)
    }

    /// Where the first move that keeps to a cheapest path leads. That is more than one state only
    /// if several such moves have the same name.
    fn after_first_move(
        &mut self,
        contenders: &[Contender],
        rule: PathRule,
        prover: &mut Prover<'_, '_>,
        trail: &mut Trail<'_>,
    ) -> Searched<Vec<Contender>, S> {
        let mut options = Vec::new();
        for from in contenders {
            let mut moves = Vec::new();
            self.expand(&from.state, from.cost, &mut moves)?;
            let mut names = match rule {
                PathRule::ByName => {
                    self.space.names(&from.state, from.cost).map_err(Stop::Space)?
                }
                PathRule::InOrder => Vec::new(),
            }
            .into_iter();
            for (position, (cost, state)) in self.width.moves(&moves).enumerate() {
                let next = Contender { state: state.to_vec(), cost: from.cost + cost, ..*from };
                options.push((names.next().ok_or(position), position, next));
            }
        }
        options.sort_by(|(left, ..), (right, ..)| left.cmp(right));
        let mut chosen_name = None;
        let mut chosen: Vec<Contender> = Vec::new();
        let mut reached = HashSet::new();
        for (name, position, next) in options {
            if chosen_name.as_ref().is_some_and(|chosen| *chosen != name) {
                break;
            }
            if self.leads_to_goal(prover, &next.state, next.cost)?
                && reached.insert((next.state.clone(), next.cost))
            {
                trail.push(Some(next.number), position)?;
                chosen.push(Contender { number: trail.len() - 1, ..next });
                chosen_name = Some(name);
            }
        }
        Ok(chosen)
    }

    /// Of the cheapest paths with the fewest moves, the first in order. It is a breadth-first
    /// search along the moves that such a path might take.
    pub(super) fn path_of_fewest_moves(
        &mut self,
        knowledge: &Knowledge<'_>,
        memory: &Memory,
    ) -> Searched<Path, S> {
        let mut reached = Distances::new(self.width, memory);
        let mut trail = Trail::new(memory);
        let mut claim = Claim::new(memory);
        // These have the form of moves, each with the whole cost so far.
        let (mut layer, mut moves) = (Vec::new(), Vec::new());
        for (position, start) in self.goal.starts.iter().enumerate() {
            if self.admits(knowledge, start, 0)? && reached.improve(start, 0)? {
                trail.push(None, position)?;
                layer.push(0);
                layer.extend_from_slice(start);
            }
        }
        let mut number = 0;
        while !layer.is_empty() {
            for (cost, state) in self.width.moves(&std::mem::take(&mut layer)) {
                if cost == knowledge.distance && self.is_goal(state)? {
                    return Ok(trail.path_to(number));
                }
                moves.clear();
                self.expand(state, cost, &mut moves)?;
                for (position, (move_cost, next)) in self.width.moves(&moves).enumerate() {
                    let total = cost + move_cost;
                    if self.admits(knowledge, next, total)? && reached.improve(next, total)? {
                        trail.push(Some(number), position)?;
                        layer.push(total as Word);
                        layer.extend_from_slice(next);
                    }
                }
                claim.cover(2 * layer.len())?;
                number += 1;
            }
        }
        Err(Stop::BrokenPromise)
    }
}
