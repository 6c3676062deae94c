//! Every method gives the same answers as a plain search.

use std::sync::Arc;

use fewest_puzzle::{Board, Case, Family, KNIGHT, MoveId, Puzzle, Shape, Tile, TileSet, Turn};
use fewest_search::{Method, Query, Route, SearchError};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, RngSeed, TestRng};

use crate::fixtures::{puzzle_of, row, sliding, solver_with};
use crate::plain_search::{self, Paths};
use crate::random_puzzles::{any_board, any_puzzle, below, pick};

/// Without a horizon, IDA* is not tried on longer solutions than this.
const MAX_DEEPENING_MOVES: usize = 30;

/// A case with the plain search's answer to it.
struct Solved {
    case: Case,
    path: Option<Vec<MoveId>>,
}

impl Solved {
    fn route_within(&self, horizon: Option<u32>) -> Option<Route> {
        let moves = self.path.clone()?;
        let distance = moves.len() as u32;
        horizon.is_none_or(|horizon| distance <= horizon).then_some(Route { distance, moves })
    }
}

/// Four cases. The first two take their boards from `layers`, and the others at random. Where a
/// case has its own goal, the second gets a random one, and the third one that it can reach.
fn some_cases(puzzle: &Puzzle, layers: &[Vec<Board>], rng: &mut TestRng) -> Vec<Solved> {
    let mut cases = Vec::new();
    for number in 1..=4 {
        let layer = &layers[below(rng, layers.len())];
        let mut case = puzzle.case_of(pick(rng, layer));
        if number > 2 {
            case.board = any_board(rng, &puzzle.stock, puzzle.shape.cells());
        }
        let paths = Paths::starting_at(puzzle, puzzle.start(&case));
        match (&mut case.goal, number) {
            (Some(goal), 2) => *goal = any_board(rng, &puzzle.stock, puzzle.shape.cells()),
            (Some(goal), 3) => *goal = pick(rng, &paths.boards),
            _ => {}
        }
        cases.push(Solved { path: paths.to_any(puzzle.goals(&case)), case });
    }
    cases
}

fn assert_table_and_algebra_agree(puzzle: &Arc<Puzzle>, layers: &[Vec<Board>], cases: &[Solved]) {
    let solver = solver_with(puzzle, Method::Auto);
    let table = solver.table().unwrap();
    let listed: Vec<_> =
        (0..=table.max_distance()).map(|depth| table.layer(depth).unwrap()).collect();
    assert_eq!(listed, layers, "{puzzle:?}");
    let sizes: Vec<u64> = layers.iter().map(|layer| layer.len() as u64).collect();
    assert_eq!(table.layers(), sizes);

    if let Some(count) = solver.reach().count(puzzle.origins()) {
        assert_eq!(count, table.reachable().into(), "{puzzle:?}");
    }
    for Solved { case, path } in cases {
        if let Some(connects) = solver.reach().connects(puzzle.start(case), puzzle.goals(case)) {
            assert_eq!(connects, path.is_some(), "{puzzle:?} {case:?}");
        }
    }
}

/// Whether IDA* without a horizon would take too long on these cases.
fn is_beyond_deepening(puzzle: &Puzzle, cases: &[Solved]) -> bool {
    // Free tiles with moves that rearrange get no pattern database.
    let only_advances = puzzle.moves.iter().all(|each_move| each_move.action.is_advance());
    let has_no_heuristic = matches!(puzzle.stock, TileSet::Free(_)) && !only_advances;
    let mut paths = cases.iter().filter_map(|solved| solved.path.as_ref());
    has_no_heuristic || paths.any(|path| path.len() > MAX_DEEPENING_MOVES)
}

fn assert_method_agrees(
    puzzle: &Arc<Puzzle>,
    solved: &[Solved],
    method: Method,
    horizon: Option<u32>,
) {
    let is_unbounded_deepening = method == Method::Deepening && horizon.is_none();
    if is_unbounded_deepening && is_beyond_deepening(puzzle, solved) {
        return;
    }
    let cases: Vec<Case> = solved.iter().map(|solved| solved.case.clone()).collect();
    let routes = match solver_with(puzzle, method).solve(&cases, Query { horizon, moves: true }) {
        Err(SearchError::TooHard { .. }) if is_unbounded_deepening => return,
        routes => routes.unwrap(),
    };
    let expected: Vec<_> = solved.iter().map(|solved| solved.route_within(horizon)).collect();
    assert_eq!(routes, expected, "{method:?} {puzzle:?} {cases:?}");
}

proptest! {
    #![proptest_config(Config {
        cases: 600,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..Config::default()
    })]
    #[test]
    fn every_method_agrees_with_a_plain_search(mut rng in Just(()).prop_perturb(|(), rng| rng)) {
        let puzzle = Arc::new(any_puzzle(&mut rng));
        let layers = plain_search::layers(&puzzle);
        let cases = some_cases(&puzzle, &layers, &mut rng);
        assert_table_and_algebra_agree(&puzzle, &layers, &cases);
        for method in [Method::Auto, Method::Table, Method::Bidirectional, Method::Deepening] {
            for horizon in [None, Some(4)] {
                assert_method_agrees(&puzzle, &cases, method, horizon);
            }
        }
    }
}

/// Leaving out the only move of a puzzle is one of the mistakes that are tried.
#[test]
fn a_puzzle_with_no_moves_solves_only_its_goal() {
    let puzzle = row(30, &[]);
    let goal = &puzzle.origins()[0];
    let cases = [goal.clone(), goal.iter().rev().copied().collect()].map(Case::from);
    for method in [Method::Auto, Method::Table, Method::Bidirectional, Method::Deepening] {
        let routes = solver_with(&puzzle, method).solve(&cases, Query::default()).unwrap();
        assert_eq!(routes, [Some(Route { distance: 0, moves: Vec::new() }), None], "{method:?}");
    }
}

/// The table's layout is by runs at these sizes. Its layers must add up, and its paths be the first.
#[test]
fn tables_of_few_kinds_agree_with_a_search_from_both_ends() {
    let knight = Family::Slide { blank: Tile(0), steps: KNIGHT.to_vec(), wrap: false };
    let rotate = Family::Rotate(Shape { rows: 2, columns: 2 }, Turn::Clockwise);
    let puzzles = [
        puzzle_of(Shape { rows: 4, columns: 5 }, TileSet::Counted(vec![1, 9, 10]), &[knight]),
        puzzle_of(Shape { rows: 6, columns: 4 }, TileSet::Counted(vec![12, 12]), &[rotate]),
    ];
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    for puzzle in puzzles {
        let tabled = solver_with(&puzzle, Method::Table);
        assert_eq!(puzzle.boards(), tabled.table().unwrap().reachable().into());
        let board = |_| Case::from(any_board(&mut rng, &puzzle.stock, puzzle.shape.cells()));
        let cases: Vec<Case> = (0..3).map(board).collect();
        let query = Query { horizon: None, moves: true };
        let searched = solver_with(&puzzle, Method::Bidirectional).solve(&cases, query);
        assert_eq!(tabled.solve(&cases, query).unwrap(), searched.unwrap());
    }
}

/// These pass the size at which a table keeps two or three bits a board, and not whole distances.
#[test]
fn coded_tables_agree_with_a_search_from_both_ends() {
    // These take so long to undo that codes are ambiguous. All are even, which halves the table.
    let one_way_moves = [
        Family::ShiftRows(1),
        Family::Cycles(vec![vec![0, 1, 2]]),
        Family::Cycles(vec![vec![1, 3, 5, 7, 9, 2, 6]]),
    ];
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    for puzzle in [row(11, &[Family::ReversePrefixes]), row(11, &one_way_moves), sliding(3, 4)] {
        let tabled = solver_with(&puzzle, Method::Table);
        let mut cases = vec![Case::from(tabled.table().unwrap().layer(5).unwrap().remove(1))];
        for _ in 0..6 {
            cases.push(Case::from(any_board(&mut rng, &puzzle.stock, puzzle.shape.cells())));
        }
        let query = Query { horizon: None, moves: true };
        let routes = tabled.solve(&cases, query).unwrap();
        assert_eq!(routes[0].as_ref().unwrap().distance, 5);
        let searched = solver_with(&puzzle, Method::Bidirectional);
        assert_eq!(routes, searched.solve(&cases, query).unwrap());
    }
}
