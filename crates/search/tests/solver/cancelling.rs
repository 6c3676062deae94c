//! Cancelling stops each kind of long work, and leaves nothing behind.
//!
//! The flag is raised from a progress report, so the moment is exact and nothing is timed.

use std::sync::{Arc, Mutex};

use fewest_puzzle::{Board, Case, Family, Puzzle, Shape, Tile, TileSet};
use fewest_search::{Method, Options, Progress, Query, SearchError, Solver};
use fewest_task::Cancel;

use crate::fixtures::{MemoryStore, puzzle_of, row, sliding, solver_with, worth_saving};

/// A solver that cancels itself at a chosen report, and all the reports that it has made.
struct SelfCancelling {
    solver: Solver,
    reports: Arc<Mutex<Vec<Progress>>>,
}

impl SelfCancelling {
    fn new(puzzle: Arc<Puzzle>, options: Options, is_trigger: fn(Progress) -> bool) -> Self {
        let cancel = Cancel::new();
        let reports = Arc::new(Mutex::new(Vec::new()));
        let progress = Arc::new({
            let cancel = cancel.clone();
            let reports = Arc::clone(&reports);
            move |report| {
                reports.lock().unwrap().push(report);
                if is_trigger(report) {
                    cancel.request();
                }
            }
        });
        let solver = Solver::new(puzzle, Options { progress, ..options }).with_cancel(cancel);
        Self { solver, reports }
    }

    fn report_count(&self) -> usize {
        self.reports.lock().unwrap().len()
    }

    fn last_report(&self) -> Progress {
        *self.reports.lock().unwrap().last().unwrap()
    }
}

fn is_layer_two(report: Progress) -> bool {
    matches!(report, Progress::Layer { depth: 2, .. })
}

fn with_method(method: Method) -> Options {
    Options { method, ..Options::default() }
}

/// The puzzle's goal with its cells in reverse order.
fn reversed_goal(puzzle: &Puzzle) -> Case {
    Case::from(puzzle.origins()[0].iter().rev().copied().collect::<Board>())
}

#[test]
fn every_form_of_table_stops_in_the_next_layer_and_can_be_built_afterwards() {
    let blocked = row(7, &[Family::ReversePrefixes]);
    let one_row = Shape { rows: 1, columns: 12 };
    let flat = puzzle_of(one_row, TileSet::Counted(vec![6, 6]), &[Family::ReversePrefixes]);
    let sparse = row(12, &[Family::ShiftRows(1)]);
    for (puzzle, reachable) in [(blocked, 5040), (flat, 924), (sparse, 12)] {
        let run = SelfCancelling::new(puzzle, Options::default(), is_layer_two);
        assert!(matches!(run.solver.table(), Err(SearchError::Cancelled)));
        assert_eq!(run.report_count(), 3, "only the layers 0, 1 and 2 are reported");

        let solver = run.solver.with_cancel(Cancel::new());
        assert_eq!(solver.table().unwrap().reachable(), reachable);
    }
}

#[test]
fn a_cancelled_table_is_not_saved() {
    let store = Arc::new(MemoryStore::default());
    let options = Options { store: Some(store.clone()), ..Options::default() };
    let run = SelfCancelling::new(worth_saving(), options, is_layer_two);
    assert!(matches!(run.solver.table(), Err(SearchError::Cancelled)));
    assert!(store.tables.lock().unwrap().is_empty());
}

#[test]
fn a_cancelled_table_does_not_give_way_to_ida_star() {
    // So many cases go straight to the table, and a few deep ones go there after a search.
    let shape = Shape { rows: 1, columns: 20 };
    let swap_and_shift = [Family::Cycles(vec![vec![0, 1]]), Family::ShiftRows(1)];
    let puzzle = puzzle_of(shape, TileSet::Counted(vec![10, 10]), &swap_and_shift);
    let case = Case::from((0..20).map(|cell| Tile(cell % 2)).collect::<Board>());
    for count in [100_000, 100] {
        let run = SelfCancelling::new(puzzle.clone(), Options::default(), is_layer_two);
        let answer = run.solver.solve(&vec![case.clone(); count], Query::default());
        assert!(matches!(answer, Err(SearchError::Cancelled)));
        assert!(is_layer_two(run.last_report()));
    }
}

#[test]
fn both_kinds_of_pattern_database_stop_and_can_be_built_afterwards() {
    let swap_and_shift = [Family::Cycles(vec![vec![0, 1]]), Family::ShiftRows(1)];
    for puzzle in [sliding(2, 4), row(7, &swap_and_shift)] {
        let tabled = solver_with(&puzzle, Method::Table).table().unwrap();
        let deepest = tabled.layer(tabled.max_distance()).unwrap().remove(0);
        let case = Case::from(deepest);
        let is_patterns = |report| matches!(report, Progress::Patterns);
        let run = SelfCancelling::new(puzzle, with_method(Method::Deepening), is_patterns);
        let answer = run.solver.solve_one(&case, Query::default());
        assert!(matches!(answer, Err(SearchError::Cancelled)));

        let solver = run.solver.with_cancel(Cancel::new());
        let route = solver.solve_one(&case, Query::default()).unwrap().unwrap();
        assert_eq!(route.distance, tabled.max_distance());
        let reports = run.reports.lock().unwrap();
        let builds = reports.iter().filter(|&&report| is_patterns(report)).count();
        assert!(builds >= 2, "the first build was not finished and kept");
    }
}

#[test]
fn no_case_is_begun_after_cancelling() {
    let puzzle = row(6, &[Family::ReversePrefixes]);
    let threads = rayon::current_num_threads();
    let cases = vec![reversed_goal(&puzzle); 100 * threads];
    for method in [Method::Bidirectional, Method::Deepening] {
        let is_case = |report| matches!(report, Progress::Cases { .. });
        let run = SelfCancelling::new(puzzle.clone(), with_method(method), is_case);
        assert!(matches!(run.solver.solve(&cases, Query::default()), Err(SearchError::Cancelled)));
        let reports = run.reports.lock().unwrap();
        let answered = reports.iter().filter(|&&report| is_case(report)).count();
        assert!(answered <= threads, "each thread only finishes the case in hand");
    }
}
