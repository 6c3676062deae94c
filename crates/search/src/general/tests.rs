//! Every strategy is held to an exhaustive look at the paths of small random graphs.

use std::convert::Infallible;

use fewest_task::Cancel;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

const STRATEGIES: [Strategy; 6] = [
    Strategy::BreadthFirst,
    Strategy::ZeroOne,
    Strategy::Dijkstra,
    Strategy::BothEnds,
    Strategy::AStar,
    Strategy::Deepening,
];
const ROOMY: Limits = Limits { memory: 1 << 30, work: 100_000 };

/// For each vertex, its edges as name, cost and end.
struct Graph {
    edges: Vec<Vec<(char, u64, usize)>>,
    goals: Vec<usize>,
    estimates: Vec<u64>,
    width: Width,
}

impl Graph {
    fn state(&self, vertex: usize) -> Vec<Word> {
        let vertex = vertex as Word;
        match self.width {
            Width::Fixed(1) => vec![vertex],
            Width::Fixed(length) => [vec![vertex], vec![-vertex << 20; length - 1]].concat(),
            Width::Stated => {
                let length = 1 + vertex % 3;
                [vec![vertex << 32 | length], vec![0; length as usize - 1]].concat()
            }
        }
    }

    fn vertex(&self, state: &[Word]) -> usize {
        (if self.width == Width::Stated { state[0] >> 32 } else { state[0] }) as usize
    }

    /// Every way from `vertex` to a goal that repeats no vertex, as its cost, moves and names.
    fn ways(&self, vertex: usize, seen: u32) -> Vec<(u64, Vec<usize>, String)> {
        if self.goals.contains(&vertex) {
            return vec![(0, Vec::new(), String::new())];
        }
        let seen = seen | 1 << vertex;
        let mut ways = Vec::new();
        for (position, &(name, cost, end)) in self.edges[vertex].iter().enumerate() {
            if seen >> end & 1 == 0 {
                ways.extend(self.ways(end, seen).into_iter().map(|(rest, moves, names)| {
                    (cost + rest, [vec![position], moves].concat(), format!("{name}{names}"))
                }));
            }
        }
        ways
    }

    fn names_along(&self, mut vertex: usize, moves: &[usize]) -> String {
        let step = |&position: &usize| {
            let (name, _, end) = self.edges[vertex][position];
            vertex = end;
            name
        };
        moves.iter().map(step).collect()
    }
}

impl Space for Graph {
    type Error = Infallible;

    fn width(&self) -> Width {
        self.width
    }

    fn expand(&mut self, state: &[Word], _: u64, moves: &mut Vec<Word>) -> Result<(), Infallible> {
        for &(_, cost, end) in &self.edges[self.vertex(state)] {
            moves.push(cost as Word);
            moves.extend(self.state(end));
        }
        Ok(())
    }

    fn is_goal(&mut self, state: &[Word]) -> Result<bool, Infallible> {
        Ok(self.goals.contains(&self.vertex(state)))
    }

    fn estimate(&mut self, state: &[Word]) -> Result<u64, Infallible> {
        Ok(self.estimates[self.vertex(state)])
    }

    fn names(&mut self, state: &[Word], _: u64) -> Result<Vec<String>, Infallible> {
        Ok(self.edges[self.vertex(state)].iter().map(|edge| edge.0.to_string()).collect())
    }
}

/// A graph, its starts, and its goal. Estimates are admissible, but seldom consistent.
fn random_case(seed: u64) -> (Graph, Vec<usize>, Goal) {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let count = random.random_range(1..=9);
    let (costs, range) =
        [(Costs::Unit, 1..2), (Costs::ZeroOrOne, 0..2), (Costs::Any, 0..5), (Costs::Any, 1..4)]
            [seed as usize % 4]
            .clone();
    let is_reversible = random.random();
    let mut edges = vec![Vec::new(); count];
    for _ in 0..random.random_range(0..=2 * count) {
        let [from, to] = [0, 1].map(|_| random.random_range(0..count));
        let cost = random.random_range(range.clone());
        edges[from].push((random.random_range('a'..='c'), cost, to));
        if is_reversible {
            edges[to].push((random.random_range('a'..='c'), cost, from));
        }
    }
    let mut vertices = |most| -> Vec<usize> {
        (0..random.random_range(1..=most)).map(|_| random.random_range(0..count)).collect()
    };
    let (starts, goals) = (vertices(2), vertices(2));
    let width = [Width::Fixed(1), Width::Fixed(2), Width::Fixed(5), Width::Stated];
    let width = width[random.random_range(0..4)];
    let mut graph = Graph { edges, goals, estimates: Vec::new(), width };
    let remaining = |vertex| graph.ways(vertex, 0).iter().map(|way| way.0).min().unwrap_or(9);
    graph.estimates = (0..count).map(|vertex| random.random_range(0..=remaining(vertex))).collect();

    let mut goal = Goal::new(starts.iter().map(|&start| graph.state(start)).collect(), costs);
    goal.target = (graph.goals.len() == 1).then(|| graph.state(graph.goals[0]));
    goal.is_reversible = is_reversible;
    goal.has_estimate = true;
    goal.max_distance = if random.random_ratio(1, 4) { random.random_range(0..5) } else { 40 };
    (graph, starts, goal)
}

#[test]
fn every_strategy_finds_the_distance_and_the_path_that_the_rule_picks() {
    let cancel = Cancel::new();
    let mut solved = 0;
    for seed in 0..6000 {
        let (mut graph, starts, goal) = random_case(seed);
        let mut ways = Vec::new();
        for (start, &vertex) in starts.iter().enumerate() {
            for (cost, moves, names) in graph.ways(vertex, 0) {
                ways.push((cost, moves.len(), start, moves, names));
            }
        }
        ways.retain(|way| way.0 <= goal.max_distance);
        let in_order = ways.iter().min().map(|(distance, _, start, moves, _)| Found {
            distance: *distance,
            path: Some(Path { start: *start, moves: moves.clone() }),
        });
        let by_name = ways.iter().map(|way| (way.0, way.4.clone())).min();
        solved += usize::from(in_order.is_some());

        for strategy in STRATEGIES.into_iter().filter(|&strategy| goal.allows(strategy)) {
            if strategy == Strategy::Deepening && in_order.is_none() && goal.max_distance > 5 {
                continue;
            }
            let mut solve = |rule| {
                let mut search =
                    Search::new(&mut graph, &goal, ROOMY, &cancel).preferring(strategy);
                search.solve(rule).unwrap_or_else(|stop| panic!("{seed} {strategy}: {stop:?}"))
            };
            let distance = solve(None).map(|found| found.distance);
            assert_eq!(
                distance,
                in_order.as_ref().map(|found| found.distance),
                "{seed} {strategy}"
            );
            assert_eq!(solve(Some(PathRule::InOrder)), in_order, "{seed} {strategy}");
            if seed % 4 == 0 || seed % 4 == 3 {
                let named = solve(Some(PathRule::ByName)).map(|found| {
                    let path = found.path.unwrap();
                    (found.distance, graph.names_along(starts[path.start], &path.moves))
                });
                assert_eq!(named, by_name, "{seed} {strategy}");
            }
        }
    }
    assert!((2000..5500).contains(&solved), "{solved}");
}

/// A graph in which no edge can be entered before the time of its end's gate.
struct Gated(Graph, Vec<u64>);

impl Gated {
    /// Every way from `vertex` that is at a goal at the time `end`, as its moves and names.
    fn ways(&self, vertex: usize, now: u64, end: u64) -> Vec<(Vec<usize>, String)> {
        if now >= end || self.0.goals.contains(&vertex) {
            let is_solved = now == end && self.0.goals.contains(&vertex);
            return is_solved.then(Default::default).into_iter().collect();
        }
        let mut ways = Vec::new();
        for (position, &(name, cost, next)) in self.0.edges[vertex].iter().enumerate() {
            for (moves, names) in self.ways(next, now.max(self.1[next]) + cost, end) {
                ways.push(([vec![position], moves].concat(), format!("{name}{names}")));
            }
        }
        ways
    }
}

impl Space for Gated {
    type Error = Infallible;

    fn width(&self) -> Width {
        self.0.width
    }

    fn expand(
        &mut self,
        state: &[Word],
        now: u64,
        moves: &mut Vec<Word>,
    ) -> Result<(), Infallible> {
        for &(_, cost, end) in &self.0.edges[self.0.vertex(state)] {
            moves.push((self.1[end].saturating_sub(now) + cost) as Word);
            moves.extend(self.0.state(end));
        }
        Ok(())
    }

    fn is_goal(&mut self, state: &[Word]) -> Result<bool, Infallible> {
        self.0.is_goal(state)
    }

    fn estimate(&mut self, state: &[Word]) -> Result<u64, Infallible> {
        self.0.estimate(state)
    }

    fn names(&mut self, state: &[Word], now: u64) -> Result<Vec<String>, Infallible> {
        self.0.names(state, now)
    }
}

#[test]
fn a_path_that_is_late_and_then_waits_less_counts_as_any_other() {
    let cancel = Cancel::new();
    let mut solved = 0;
    for seed in (3..12_000).step_by(4) {
        let (graph, starts, goal) = random_case(seed);
        let random = &mut ChaCha8Rng::seed_from_u64(!seed);
        let gates = graph.edges.iter().map(|_| random.random_range(0..6)).collect();
        let mut gated = Gated(graph, gates);
        let goal = Goal { has_waits: true, is_reversible: false, max_distance: 8, ..goal };
        let cheapest = (0..=goal.max_distance).find_map(|end| {
            let mut ways = Vec::new();
            for (start, &vertex) in starts.iter().enumerate() {
                for (moves, names) in gated.ways(vertex, 0, end) {
                    ways.push((moves.len(), start, moves, names));
                }
            }
            Some(ways).filter(|ways| !ways.is_empty())
        });
        let Some(ways) = cheapest else { continue };
        let (_, start, moves, _) = ways.iter().min().unwrap().clone();
        let first_names = ways.iter().map(|way| &way.3).min().unwrap();
        solved += usize::from(ways.len() > 1 && !moves.is_empty());

        for strategy in [Strategy::Dijkstra, Strategy::AStar, Strategy::Deepening] {
            let mut solve = |rule| {
                let search = Search::new(&mut gated, &goal, ROOMY, &cancel);
                search.preferring(strategy).solve(Some(rule)).unwrap().unwrap().path.unwrap()
            };
            let (in_order, by_name) = (solve(PathRule::InOrder), solve(PathRule::ByName));
            assert_eq!(in_order, Path { start, moves: moves.clone() }, "{seed} {strategy}");
            let names = gated.0.names_along(starts[by_name.start], &by_name.moves);
            assert_eq!(names, *first_names, "{seed} {strategy}");
        }
    }
    assert!(solved > 200, "{solved}");
}

#[test]
fn a_survey_shows_each_state_once_and_the_nearest_first() {
    let edges = vec![vec![('a', 5, 1), ('b', 1, 2)], vec![('a', 1, 3)], vec![('a', 1, 1)], vec![]];
    let mut graph = Graph { edges, goals: vec![], estimates: vec![], width: Width::Fixed(1) };
    let goal = Goal::new(vec![vec![0]], Costs::Any);
    let mut shown = Vec::new();
    let visit = |_: &mut Graph, state: &[Word], distance| {
        shown.push((state[0], distance));
        Ok(Survey::Expand)
    };
    Search::new(&mut graph, &goal, ROOMY, &Cancel::new()).survey(visit).unwrap();
    assert_eq!(shown, [(0, 0), (2, 1), (1, 2), (3, 3)]);
}

/// Each number leads to two larger ones, at this cost.
struct Endless(Word);

impl Space for Endless {
    type Error = Infallible;

    fn width(&self) -> Width {
        Width::Fixed(1)
    }

    fn expand(&mut self, state: &[Word], _: u64, moves: &mut Vec<Word>) -> Result<(), Infallible> {
        let next = |more| state[0].wrapping_mul(1001).wrapping_add(more);
        moves.extend([self.0, next(1), self.0, next(2)]);
        Ok(())
    }
}

#[test]
fn a_search_that_passes_a_limit_stops_and_never_says_unreachable() {
    let mut goal = Goal::new(vec![vec![1]], Costs::Unit).with_target(Some(vec![-7]));
    goal.is_reversible = true;
    goal.has_estimate = true;
    let cancel = Cancel::new();
    let stop = |goal: &Goal, cost, strategy, limits| {
        Search::new(&mut Endless(cost), goal, limits, &cancel).preferring(strategy).solve(None)
    };
    for strategy in STRATEGIES {
        assert_eq!(stop(&goal, 1, strategy, ROOMY), Err(Exhausted::Work.into()), "{strategy}");
        let has_tables = !matches!(strategy, Strategy::AStar | Strategy::Deepening);
        let limit = if has_tables { Exhausted::Memory } else { Exhausted::Work };
        let cramped = Limits::new(1 << 14, ROOMY.work);
        assert_eq!(stop(&goal, 1, strategy, cramped), Err(limit.into()), "{strategy}");
    }
    let costly = Goal { costs: Costs::Any, ..goal.clone() };
    for strategy in &STRATEGIES[2..] {
        let outcome = stop(&costly, Word::MAX / 2, *strategy, ROOMY);
        assert_eq!(outcome, Err(Exhausted::Distance.into()), "{strategy}");
    }
    cancel.request();
    assert_eq!(stop(&goal, 1, Strategy::BreadthFirst, ROOMY), Err(Stop::Cancelled));
}
