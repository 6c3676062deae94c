//! Running the chosen strategy, and then tracing the path.

use super::best_first::Frontier;
use super::breadth_first::Ball;
use super::goal::{Costs, Found, PathRule, Strategy};
use super::meter::{Exhausted, Memory, Stop};
use super::paths::Knowledge;
use super::search::{Search, Searched};
use super::space::Space;
use super::table::{Distances, Seen};

/// Once A* holds this many states it asks whether they are worth keeping. They are not if most
/// moves have led to a new one, since IDA* then repeats little.
const STATES_BEFORE_DEEPENING: usize = 1 << 22;

impl<S: Space> Search<'_, S> {
    /// The least cost from a start to a goal, with the path that `rule` picks if one is given.
    /// It is `None` if no path is within the goal's cap.
    pub fn solve(&mut self, rule: Option<PathRule>) -> Searched<Option<Found>, S> {
        let memory = Memory::new(self.limits.memory);
        let without_path = |distance| Found { distance, path: None };
        let found = match (self.strategy, rule) {
            (Strategy::BreadthFirst, None) => {
                self.breadth_first(&mut Ball::<false>::new(self.width, &memory))?.map(without_path)
            }
            (Strategy::BreadthFirst, Some(PathRule::InOrder)) => {
                self.breadth_first_with_path(&memory)?
            }
            (Strategy::ZeroOne, None) => {
                self.zero_one(&mut Seen::new(self.width, &memory), &memory)?.map(without_path)
            }
            _ => match self.learn(&memory)? {
                Some(knowledge) => Some(self.trace(&knowledge, rule, &memory)?),
                None => None,
            },
        };
        if found.is_none() && self.has_overflowed {
            return Err(Exhausted::Distance.into());
        }
        Ok(found)
    }

    /// Finds the distance, and keeps what will help to find a path.
    fn learn<'m>(&mut self, memory: &'m Memory) -> Searched<Option<Knowledge<'m>>, S> {
        let (distance, from_start) = match (self.strategy, &self.goal.target) {
            (Strategy::BreadthFirst, _) => {
                let mut ball = Ball::new(self.width, memory);
                (self.breadth_first(&mut ball)?, Some(ball.table))
            }
            (Strategy::ZeroOne, _) => {
                let mut settled = Distances::new(self.width, memory);
                (self.zero_one(&mut settled, memory)?, Some(settled))
            }
            (Strategy::BothEnds, Some(target)) if self.goal.costs == Costs::Unit => {
                return self.layers_from_both_ends(target, memory);
            }
            (Strategy::BothEnds, Some(target)) => {
                return self.dijkstra_from_both_ends(target, memory);
            }
            (Strategy::AStar, _) => match self.a_star(memory)? {
                Some((distance, distances)) => (distance, Some(distances)),
                None => (self.deepening(memory)?, None),
            },
            (Strategy::Deepening, _) => (self.deepening(memory)?, None),
            (Strategy::Dijkstra | Strategy::BothEnds, _) => {
                let mut frontier = self.frontier_of(&self.goal.starts, memory)?;
                (self.best_first(&mut frontier, |_, _| false)?, Some(frontier.distances))
            }
        };
        Ok(distance.map(|distance| Knowledge::new(distance, from_start)))
    }

    /// The distance if there is one, with the states that were reached. It gives `None` if IDA*
    /// should take over.
    fn a_star<'m>(
        &mut self,
        memory: &'m Memory,
    ) -> Searched<Option<(Option<u64>, Distances<'m>)>, S> {
        let mut frontier = self.frontier_of(&self.goal.starts, memory)?;
        let mut has_given_up = false;
        let is_like_a_tree = |search: &Self, frontier: &Frontier<'_>| {
            let states = frontier.distances.len();
            has_given_up =
                states >= STATES_BEFORE_DEEPENING && 5 * states as u64 >= 2 * search.work;
            has_given_up
        };
        match self.best_first(&mut frontier, is_like_a_tree) {
            Err(Stop::Exhausted(Exhausted::Memory)) => Ok(None),
            Ok(_) if has_given_up => Ok(None),
            outcome => Ok(Some((outcome?, frontier.distances))),
        }
    }

    fn trace<'m>(
        &mut self,
        knowledge: &Knowledge<'m>,
        rule: Option<PathRule>,
        memory: &'m Memory,
    ) -> Searched<Found, S> {
        let path = match rule {
            None => None,
            Some(PathRule::InOrder) if self.goal.costs != Costs::Unit => {
                Some(self.path_of_fewest_moves(knowledge, memory)?)
            }
            Some(rule) => Some(self.first_path(knowledge, rule, memory)?),
        };
        Ok(Found { distance: knowledge.distance, path })
    }
}
