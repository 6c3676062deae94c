//! Puzzles that are far beyond a table, and that a contestant's short program answers at once.

use std::sync::{Arc, Mutex};

use fewest_puzzle::{Board, Case, Family, PLUS, Puzzle, Shape, Tile, TileSet};
use fewest_search::{Options, Progress, Query, Route, SearchError, Solver};
use fewest_task::Cancel;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::fixtures::{puzzle_of, row};
use crate::random_puzzles::any_board;

fn random_case(puzzle: &Puzzle, rng: &mut TestRng) -> Case {
    any_board(rng, &puzzle.stock, puzzle.shape.cells()).into()
}

/// Solves a case, and checks that the moves do lead to the goal.
fn solve(solver: &Solver, case: &Case) -> Option<Route> {
    let route = solver.solve_one(case, Query { horizon: None, moves: true }).unwrap()?;
    assert_eq!(
        solver.puzzle().replay(case, &route.moves).last(),
        solver.puzzle().origins().first()
    );
    Some(route)
}

/// The fewest presses, by trying every top row and chasing the lights down from there.
fn chase(board: &[Tile], side: usize) -> Option<u32> {
    let bits = |row: &[Tile]| row.iter().fold(0u32, |bits, tile| 2 * bits + u32::from(tile.0));
    let presses_from = |mut pressed: u32| {
        let (mut above, mut presses) = (0, 0);
        for row in board.chunks(side) {
            presses += pressed.count_ones();
            let lit = bits(row) ^ above ^ pressed ^ (pressed << 1) ^ (pressed >> 1);
            (above, pressed) = (pressed, lit % (1 << side));
        }
        (pressed == 0).then_some(presses)
    };
    (0..1 << side).filter_map(presses_from).min()
}

#[test]
fn lights_out_agrees_with_chasing_the_lights() {
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    for side in [6, 9, 10, 11, 14] {
        let shape = Shape { rows: side, columns: side };
        let puzzle = puzzle_of(shape, TileSet::Free(2), &[Family::Toggle(PLUS.to_vec())]);
        let solver = Solver::new(puzzle.clone(), Options::default());
        // Most random boards of these sizes have no solution, so one is made by pressing.
        let presses = random_case(&puzzle, &mut rng).board;
        let pressed = puzzle.moves.iter().zip(presses.iter()).filter(|(_, press)| press.0 == 1);
        let solvable = pressed.fold(puzzle.origins()[0].clone(), |board, (toggle, _)| {
            toggle.action.applied(&board).unwrap()
        });
        for case in [solvable.into(), random_case(&puzzle, &mut rng)] {
            assert_eq!(solve(&solver, &case).map(|route| route.distance), chase(&case.board, side));
        }
    }
}

#[test]
fn adjacent_swaps_need_one_move_for_each_inversion() {
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let swaps = [Family::Swap(vec![(0, 1)])];
    let colours = puzzle_of(Shape { rows: 1, columns: 60 }, TileSet::Counted(vec![20; 3]), &swaps);
    for puzzle in [row(20, &swaps), row(256, &swaps), colours] {
        let solver = Solver::new(puzzle.clone(), Options::default());
        let reversed: Board = puzzle.origins()[0].iter().rev().copied().collect();
        for case in [reversed.into(), random_case(&puzzle, &mut rng)] {
            let later_and_less = |cell: usize| {
                case.board[cell..].iter().filter(|&&tile| tile < case.board[cell]).count()
            };
            let inversions: usize = (0..case.board.len()).map(later_and_less).sum();
            assert_eq!(solve(&solver, &case).unwrap().distance as usize, inversions);
        }
    }
}

#[test]
fn twenty_pancakes_are_sorted() {
    let solver = Solver::new(row(20, &[Family::ReversePrefixes]), Options::default());
    let sizes = [10, 6, 12, 18, 14, 4, 19, 11, 15, 2, 17, 9, 8, 5, 1, 13, 7, 16, 3, 20];
    let stack: Board = sizes.into_iter().map(|size| Tile(size - 1)).collect();
    assert_eq!(solve(&solver, &stack.into()).unwrap().distance, 18);
}

/// A row of 40 tiles, and a case of it that no search can solve.
fn hopeless() -> (Arc<Puzzle>, Case) {
    let moves = [Family::ShiftRows(1), Family::ShiftRows(7), Family::Cycles(vec![vec![0, 9]])];
    let puzzle = row(40, &moves);
    let case = random_case(&puzzle, &mut TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    (puzzle, case)
}

#[test]
fn a_hard_case_reports_a_bound_that_never_falls() {
    let (puzzle, case) = hopeless();
    let (cancel, bounds) = (Cancel::new(), Arc::new(Mutex::new(Vec::new())));
    let progress = Arc::new({
        let (cancel, bounds) = (cancel.clone(), Arc::clone(&bounds));
        move |report| {
            let Progress::Bound { at_least, done: 0, total: 1 } = report else { return };
            let mut bounds = bounds.lock().unwrap();
            bounds.push(at_least);
            if at_least > bounds[0] {
                cancel.request();
            }
        }
    });
    let solver =
        Solver::new(puzzle, Options { progress, ..Options::default() }).with_cancel(cancel);
    assert!(matches!(solver.solve_one(&case, Query::default()), Err(SearchError::Cancelled)));
    assert!(bounds.lock().unwrap().is_sorted());
}

#[test]
#[ignore = "slow"]
fn a_hopeless_case_is_refused_with_the_bound_that_was_proved() {
    let (puzzle, case) = hopeless();
    let solver = Solver::new(puzzle, Options::default());
    let Err(SearchError::TooHard { searched, .. }) = solver.solve_one(&case, Query::default())
    else {
        panic!("the case should be refused");
    };
    assert!(searched > 15);
    assert_eq!(solver.solve_one(&case, Query { horizon: Some(15), moves: false }).unwrap(), None);
}
