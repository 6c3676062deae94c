//! What `fewest_search` does.

use fewest_puzzle::{Case, MoveId};
use fewest_search::{Method, Options, SearchError, Solver, Want};

use super::fixtures::{board, pancakes};

fn solver(options: Options) -> Solver {
    Solver::new(pancakes().rules().unwrap().puzzle.clone(), options)
}

pub fn every_method_finds_the_route() {
    for method in [Method::Auto, Method::Table, Method::Bidirectional, Method::Deepening] {
        let solver = solver(Options { method, ..Options::default() });
        let case = Case::from(board(&[2, 0, 1]));
        let route = solver.solve_one(&case, Want { horizon: None, moves: true }).unwrap().unwrap();
        assert_eq!(route.distance, 2);
        assert_eq!(route.moves, [MoveId(1), MoveId(0)]);
        assert_eq!(solver.solve(&[case], Want { horizon: Some(1), moves: false }).unwrap(), [None]);
    }
}

pub fn a_table_holds_every_distance() {
    let solver = solver(Options::default());
    let table = solver.table().unwrap();
    assert_eq!(table.layers(), [1, 2, 2, 1]);
    assert_eq!(table.layer(3), Some(vec![board(&[0, 2, 1])]));
    assert_eq!(solver.reach().count(solver.puzzle().origins()), Some(6u32.into()));
}

pub fn too_little_memory_is_an_error() {
    let solver = solver(Options { max_memory: 1, ..Options::default() });
    assert!(matches!(solver.table(), Err(SearchError::Memory { allowed: 1, .. })));
}
