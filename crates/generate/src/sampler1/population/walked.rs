//! Finding cases at an exact distance without a table.
//!
//! A random walk away from the goal is solved, and then lengthened by as many moves as its
//! distance falls short. It can never overshoot, so when nothing falls short the distance is exact.

use fewest_puzzle::{Action, Board, Case, Ends};
use fewest_search::{Query, SearchError, Solver};

use crate::sampler1::relabel::Relabelling;
use crate::sampler1::stream::Stream;
use crate::sampler2::ascent::ascend;

/// How often the walks are lengthened before those that still fall short are given up.
const MAX_ROUNDS: usize = 300;
/// After this many rounds without gain, a walk is taken to be at a dead end and is begun again.
const MAX_STALLED_ROUNDS: usize = 12;
/// Where cases give their own goals, a goal is scrambled by this many moves for each cell.
const SCRAMBLE_MOVES_PER_CELL: usize = 4;

/// Makes random walks in one puzzle.
pub(super) struct Walks<'a> {
    solver: &'a Solver,
    relabelling: Relabelling,
    /// The actions that lead away from the boards that distances are measured from.
    outward: Vec<Action>,
    /// Whether a stalled walk goes on by chosen moves, as only in sampler 2.
    ascends: bool,
}

/// One walk, at the furthest point that it has reached.
struct Walker {
    case: Case,
    distance: u32,
    stalled_rounds: usize,
}

impl<'a> Walks<'a> {
    pub fn new(solver: &'a Solver, sampler: u32) -> Self {
        let puzzle = solver.puzzle();
        let actions = puzzle.moves.iter().map(|each_move| &each_move.action);
        let outward = match puzzle.ends {
            Ends::Start(_) => actions.cloned().collect(),
            Ends::Goals(_) | Ends::Open(_) => actions.map(Action::inverse).collect(),
        };
        Self { solver, relabelling: Relabelling::of(puzzle), outward, ascends: sampler >= 2 }
    }

    /// Makes `count` walks, and returns the cases of those that got to `depth`.
    pub fn draw(
        &self,
        depth: u32,
        count: usize,
        stream: &mut Stream,
    ) -> Result<Vec<Case>, SearchError> {
        let mut walkers: Vec<Walker> = (0..count).map(|_| self.begin(stream)).collect();
        for _ in 0..MAX_ROUNDS {
            let short: Vec<&mut Walker> =
                walkers.iter_mut().filter(|walker| walker.distance < depth).collect();
            if short.is_empty() {
                break;
            }
            self.lengthen(short, depth, stream)?;
        }
        walkers.retain(|walker| walker.distance == depth);
        Ok(walkers.into_iter().map(|walker| walker.case).collect())
    }

    /// A walker on a case that is already solved.
    fn begin(&self, stream: &mut Stream) -> Walker {
        let puzzle = self.solver.puzzle();
        let origin = &puzzle.origins()[stream.index(puzzle.origins().len())];
        let case = if matches!(puzzle.ends, Ends::Open(_)) {
            // The extra move lets goals be an odd or an even number of moves from the origin.
            let moves = SCRAMBLE_MOVES_PER_CELL * origin.len() + stream.index(2);
            let scrambled = self.wander(origin, moves, stream);
            let goal = self.relabelling.disguise(&scrambled, stream);
            Case { board: goal.clone(), goal: Some(goal) }
        } else {
            origin.clone().into()
        };
        Walker { case, distance: 0, stalled_rounds: 0 }
    }

    /// Lets each walker try the moves that it lacks for `depth`, and keep them if it gains by them.
    fn lengthen(
        &self,
        walkers: Vec<&mut Walker>,
        depth: u32,
        stream: &mut Stream,
    ) -> Result<(), SearchError> {
        let mut tried = Vec::with_capacity(walkers.len());
        for walker in &walkers {
            let board = self.wander(&walker.case.board, (depth - walker.distance) as usize, stream);
            tried.push(Case { board, goal: walker.case.goal.clone() });
        }
        // A walk can be retraced in `depth` moves, so the longest and slowest length need not be searched.
        let routes = self.solver.solve(&tried, Query { horizon: Some(depth - 1), moves: false })?;
        for ((walker, case), route) in walkers.into_iter().zip(tried).zip(routes) {
            let distance = route.map_or(depth, |route| route.distance);
            if distance > walker.distance {
                *walker = Walker { case, distance, stalled_rounds: 0 };
            } else if walker.stalled_rounds < MAX_STALLED_ROUNDS {
                walker.stalled_rounds += 1;
            } else {
                *walker = self.after_stalling(walker, depth, stream)?;
            }
        }
        Ok(())
    }

    /// The walker that takes the place of one that gains no more.
    fn after_stalling(
        &self,
        walker: &Walker,
        depth: u32,
        stream: &mut Stream,
    ) -> Result<Walker, SearchError> {
        let (case, distances) = (walker.case.clone(), walker.distance..depth);
        if self.ascends
            && let Some(case) = ascend(self.solver, &self.outward, case, distances, stream)?
        {
            return Ok(Walker { case, distance: depth, stalled_rounds: 0 });
        }
        Ok(self.begin(stream))
    }

    /// Makes `moves` random moves from `start`, going straight back only if nothing else is possible.
    fn wander(&self, start: &Board, moves: usize, stream: &mut Stream) -> Board {
        let mut board = start.clone();
        let mut previous = start.clone();
        for _ in 0..moves {
            let mut choices: Vec<Board> =
                self.outward.iter().filter_map(|action| action.applied(&board)).collect();
            choices.retain(|choice| *choice != board);
            if choices.iter().any(|choice| *choice != previous) {
                choices.retain(|choice| *choice != previous);
            }
            if choices.is_empty() {
                break;
            }
            previous = board;
            board = choices.swap_remove(stream.index(choices.len()));
        }
        board
    }
}
