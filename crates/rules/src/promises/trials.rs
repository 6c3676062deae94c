//! Looking in one case for what would break each promise.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use fewest_search::general::{Goal, Space, Survey, Word};

use crate::case::Loaded;
use crate::failure::Failure;

/// The most states and moves that are looked at around one state of a case.
pub(super) const NEIGHBOURHOOD_WORK: u64 = 12_000;
/// The same for finding a goal, near which an estimate is most easily shown to be too high.
const SOLVING_WORK: u64 = 200_000;

/// Some states, each with its distance from where they were reached.
type Neighbourhood = Vec<(Vec<Word>, u64)>;

impl Loaded<'_> {
    pub(super) fn needs_a_move(&mut self) -> Result<bool, Failure> {
        for start in self.goal.starts.clone() {
            if self.is_goal(&start)? {
                return Ok(false);
            }
        }
        Ok(!self.goal.starts.is_empty())
    }

    pub(super) fn confirm(&mut self, distance: Option<u64>, max_work: u64) -> Result<(), Failure> {
        if self.engine.puzzle.rules.uses_distance() && self.find_gain_from_delay()?.is_some() {
            return Err(Failure::BrokenPromise("distance"));
        }
        if self.goal.strategy() == self.goal.plain_strategy() {
            return Ok(());
        }
        let mut goal = self.goal.clone();
        goal.max_distance = distance.unwrap_or(goal.max_distance);
        let plain = goal.plain_strategy();
        match self.search(
            &goal,
            max_work,
            |search| search.preferring(plain),
            |search| search.solve(None),
        ) {
            Ok(found) if found.as_ref().map(|found| found.distance) != distance => {
                Err(self.broken_promise())
            }
            Err(Failure::Cancelled) => Err(Failure::Cancelled),
            // A plain search goes where a guided one need not, so even a fault there shows nothing.
            _ => Ok(()),
        }
    }

    /// The states that are nearest to `starts`. Goals are among them, but not what lies beyond.
    fn neighbourhood(&mut self, starts: Vec<Vec<Word>>) -> Result<Neighbourhood, Failure> {
        let mut goal = Goal::new(starts, self.goal.costs);
        goal.max_distance = self.goal.max_distance;
        let mut states = Vec::new();
        let outcome = self.search(
            &goal,
            NEIGHBOURHOOD_WORK,
            |search| search,
            |search| {
                search.survey(|space, state, distance| {
                    states.push((state.to_vec(), distance));
                    Ok(if distance > 0 && space.is_goal(state)? {
                        Survey::Skip
                    } else {
                        Survey::Expand
                    })
                })
            },
        );
        match outcome {
            Err(failure) if !failure.is_beyond_search() => Err(failure),
            _ => Ok(states),
        }
    }

    /// The cost and the state of each move.
    fn moves_from(
        &mut self,
        state: &[Word],
        distance: u64,
    ) -> Result<Vec<(u64, Vec<Word>)>, Failure> {
        let mut moves = Vec::new();
        self.ask(|machine| machine.expand(state, distance, &mut moves))?;
        Ok(self.machine.width().moves(&moves).map(|(cost, next)| (cost, next.to_vec())).collect())
    }

    pub(super) fn find_irreversible_move(&mut self) -> Result<Option<String>, Failure> {
        if !self.goal.is_reversible {
            return Ok(None);
        }
        let ends = self.goal.starts.iter().chain(&self.goal.target).cloned().collect();
        let states = self.neighbourhood(ends)?;
        // Moving back from every neighbour costs the square of the number of moves.
        let mut work_left = 4 * NEIGHBOURHOOD_WORK as usize;
        let mut moves_of = HashMap::new();
        for (state, _) in states {
            if self.goal.target.is_none() && self.is_goal(&state)? {
                continue;
            }
            for (position, (cost, next)) in self.moves_from(&state, 0)?.into_iter().enumerate() {
                if self.goal.target.is_none() && self.is_goal(&next)? {
                    continue;
                }
                if !moves_of.contains_key(&next) {
                    let moves = self.moves_from(&next, 0)?;
                    let Some(left) = work_left.checked_sub(1 + moves.len()) else {
                        return Ok(None);
                    };
                    work_left = left;
                    moves_of.insert(next.clone(), moves);
                }
                if next != state
                    && !moves_of[&next]
                        .iter()
                        .any(|(back, earlier)| *earlier == state && *back <= cost)
                {
                    let name = self.ask(|machine| machine.names(&state, 0))?.swap_remove(position);
                    let (from, to) = (self.quote(&state), self.quote(&next));
                    return Ok(Some(format!(
                        "the move `{name}` leads from {from} to {to} at a cost of {cost}, and none leads back at that cost"
                    )));
                }
            }
        }
        Ok(None)
    }

    /// Any path to a goal shows that no more than its cost remains, so a part of the space will do.
    pub(super) fn find_high_estimate(&mut self) -> Result<Option<String>, Failure> {
        let mut states = self.neighbourhood(self.goal.starts.clone())?;
        let last_state = match self.solution(true, SOLVING_WORK) {
            Ok(solution) => solution.and_then(|solution| solution.walk).map(|walk| {
                states.extend(walk.stops.into_iter().map(|stop| (stop.state, stop.cost)));
                walk.last_state
            }),
            Err(failure)
                if failure.is_beyond_search() || matches!(failure, Failure::BrokenPromise(_)) =>
            {
                None
            }
            Err(failure) => return Err(failure),
        };
        // Rules need not work beyond a goal, so a fault there only ends the look.
        let goals: Vec<_> = last_state.into_iter().chain(self.goal.target.clone()).collect();
        states.extend(
            self.neighbourhood(goals)
                .ok()
                .filter(|_| !self.engine.puzzle.rules.uses_distance())
                .unwrap_or_default(),
        );

        let mut ways_in: HashMap<Vec<Word>, Vec<(u64, usize)>> = HashMap::new();
        let mut queue = BinaryHeap::new();
        for (position, (state, distance)) in states.iter().enumerate() {
            if self.is_goal(state).unwrap_or(false) {
                queue.push(Reverse((0, position)));
                continue;
            }
            for (cost, next) in self.moves_from(state, *distance).unwrap_or_default() {
                ways_in.entry(next).or_default().push((cost, position));
            }
        }
        let mut settled = HashSet::new();
        while let Some(Reverse((remaining, position))) = queue.pop() {
            let state = &states[position].0;
            if !settled.insert(state) {
                continue;
            }
            if let Ok(estimate) = self.machine.estimate(state)
                && estimate > remaining
            {
                return Ok(Some(format!(
                    "the estimate for {} is {estimate}, but a cost of {remaining} reaches a goal from there",
                    self.quote(state)
                )));
            }
            let earlier = ways_in.get(state).into_iter().flatten();
            queue.extend(
                earlier
                    .map(|&(cost, position)| Reverse((remaining.saturating_add(cost), position))),
            );
        }
        Ok(None)
    }

    /// A search that lets a state be reached at any number of times must find nothing better.
    pub(super) fn find_gain_from_delay(&mut self) -> Result<Option<String>, Failure> {
        let found = match self.solve(None, SOLVING_WORK) {
            Err(failure) if failure.is_beyond_search() => return Ok(None),
            other => other?.map(|found| found.distance),
        };
        let most = found.map_or(Some(self.goal.max_distance), |distance| distance.checked_sub(1));
        let mut queue: BinaryHeap<_> =
            self.goal.starts.iter().map(|start| Reverse((0, start.clone()))).collect();
        let (mut seen, stop_at) = (HashSet::new(), self.work + SOLVING_WORK);
        while let Some(Reverse((cost, state))) = queue
            .pop()
            .filter(|_| (seen.len() as u64) < NEIGHBOURHOOD_WORK / 4 && self.work < stop_at)
        {
            if Some(cost) > most || !seen.insert((cost, state.clone())) {
                continue;
            }
            if self.is_goal(&state).unwrap_or(false) {
                let ours = found.map_or("no solution".to_owned(), |distance| distance.to_string());
                return Ok(Some(format!(
                    "a path that reaches some state later than it could gets to the goal {} at a cost of {cost}, where \
                     the search finds {ours}; make the time a part of the state",
                    self.quote(&state)
                )));
            }
            let moves = self.moves_from(&state, cost).unwrap_or_default();
            self.work += 1 + moves.len() as u64;
            queue.extend(moves.into_iter().map(|(more, next)| {
                Reverse((cost.saturating_add(more).min(Goal::MAX_DISTANCE), next))
            }));
        }
        Ok(None)
    }
}
