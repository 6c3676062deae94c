//! Finding cases at an exact distance without a table.
//!
//! A walk away from the goal is solved, and lengthened by as many moves as its distance falls
//! short. It can never overshoot, so when nothing falls short the distance is exact.

use fewest_puzzle::{Action, Board, Case, Ends};
use fewest_search::{SearchError, Solver, Want};

use crate::Stream;

const ROUNDS: usize = 300;
/// Rounds without gain after which a walk is taken to be on a summit, and begun again.
const PATIENCE: usize = 12;

struct Walker {
    case: Case,
    distance: u32,
    stalled: usize,
}

/// Takes `steps` moves at random, going straight back only where nothing else is possible.
fn wander(actions: &[Action], mut board: Board, steps: usize, stream: &mut Stream) -> Board {
    let mut before = board.clone();
    for _ in 0..steps {
        let mut next: Vec<_> =
            actions.iter().filter_map(|it| it.applied(&board)).filter(|it| *it != board).collect();
        if next.iter().any(|it| *it != before) {
            next.retain(|it| *it != before);
        }
        if !next.is_empty() {
            before = std::mem::replace(&mut board, next.swap_remove(stream.index(next.len())));
        }
    }
    board
}

pub(super) fn draw(
    solver: &Solver,
    depth: u32,
    count: usize,
    stream: &mut Stream,
) -> Result<Vec<Case>, SearchError> {
    let puzzle = solver.puzzle();
    let from_start = matches!(puzzle.ends, Ends::Start(_));
    let outward: Vec<_> = puzzle
        .moves
        .iter()
        .map(|it| if from_start { it.action.clone() } else { it.action.inverse() })
        .collect();
    let begin = |stream: &mut Stream| {
        let origin = puzzle.origins()[stream.index(puzzle.origins().len())].clone();
        let case = if matches!(puzzle.ends, Ends::Open(_)) {
            let steps = 4 * origin.len() + stream.index(2);
            let goal = wander(&outward, origin, steps, stream);
            let goal = solver.relabelling().disguise(&goal, |bound| stream.index(bound));
            Case { board: goal.clone(), goal: Some(goal) }
        } else {
            origin.into()
        };
        Walker { case, distance: 0, stalled: 0 }
    };
    let mut walkers: Vec<_> = (0..count).map(|_| begin(stream)).collect();
    for _ in 0..ROUNDS {
        let mut short: Vec<_> =
            walkers.iter_mut().filter(|walker| walker.distance < depth).collect();
        if short.is_empty() {
            break;
        }
        let further = |walker: &&mut Walker| Case {
            board: wander(
                &outward,
                walker.case.board.clone(),
                (depth - walker.distance) as usize,
                stream,
            ),
            goal: walker.case.goal.clone(),
        };
        let tried: Vec<_> = short.iter().map(further).collect();
        let routes = solver.solve(&tried, Want { horizon: Some(depth), moves: false })?;
        for ((walker, case), route) in short.iter_mut().zip(tried).zip(routes) {
            let distance = route.expect("a walk can be retraced").distance;
            if distance > walker.distance {
                **walker = Walker { case, distance, stalled: 0 };
            } else if walker.stalled < PATIENCE {
                walker.stalled += 1;
            } else {
                **walker = begin(stream);
            }
        }
    }
    Ok(walkers
        .into_iter()
        .filter(|walker| walker.distance == depth)
        .map(|walker| walker.case)
        .collect())
}
