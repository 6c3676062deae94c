//! Random small puzzles of every family, held to a plain search that shares no code with the engine.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use fewest_puzzle::{
    Board, Case, Ends, Family, KNIGHT, MoveId, ORTHOGONAL, PLUS, Puzzle, Shape, Stock, Tile, Turn,
};
use fewest_search::{Method, Options, Query, SearchError, Solver};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRng};

fn below(rng: &mut TestRng, bound: usize) -> usize {
    rng.next_u32() as usize % bound
}

fn any_board(rng: &mut TestRng, stock: &Stock, cells: usize) -> Board {
    let mut board = stock.first(cells);
    for cell in 0..cells {
        match stock {
            Stock::Counted(_) => board.swap(cell, below(rng, cell + 1)),
            Stock::Free(kinds) => board[cell] = Tile(below(rng, *kinds) as u8),
        }
    }
    board
}

fn any_family(rng: &mut TestRng, shape: Shape, stock: &Stock, only_adding: bool) -> Family {
    let steps = match below(rng, 5) {
        0 => KNIGHT.to_vec(),
        1 => (0..2).map(|_| (below(rng, 3) as i32 - 1, below(rng, 5) as i32 - 2)).collect(),
        _ => ORTHOGONAL.to_vec(),
    };
    let mut cells = Vec::from_iter(0..shape.cells());
    (1..cells.len()).for_each(|at| cells.swap(at, below(rng, at + 1)));
    cells.truncate(2 + below(rng, shape.cells()));
    let (first, second) = cells.split_at(below(rng, cells.len()));
    match if only_adding { 10 + below(rng, 2) } else { below(rng, 12) } {
        0..=2 => Family::Slide {
            blank: Tile(below(rng, 2.min(stock.kinds())) as u8),
            steps,
            wrap: below(rng, 4) == 0,
        },
        3 => Family::Swap(steps),
        4 => Family::Rotate(
            Shape { rows: 2, columns: 2 },
            [Turn::Clockwise, Turn::Counterclockwise][below(rng, 2)],
        ),
        5 => Family::Rotate(
            Shape { rows: 1 + below(rng, 2), columns: 2 + below(rng, 2) },
            Turn::Half,
        ),
        6 => [Family::ShiftRows, Family::ShiftColumns][below(rng, 2)](below(rng, 4) as i32 - 1),
        7 => [Family::ReversePrefixes, Family::ReverseSegments][below(rng, 2)].clone(),
        8 | 9 => Family::Cycles(vec![first.to_vec(), second.to_vec()]),
        10 => Family::Toggle(if below(rng, 2) == 0 { PLUS.to_vec() } else { steps }),
        _ => Family::Advance(cells),
    }
}

fn any_puzzle(rng: &mut TestRng) -> Puzzle {
    let (rows, columns) =
        [(1, 3), (2, 2), (1, 5), (1, 6), (2, 3), (3, 2), (1, 7), (2, 4)][below(rng, 8)];
    let (shape, cells) = (Shape { rows, columns }, rows * columns);
    let stock = match below(rng, 4) {
        0 => Stock::Free(2 + below(rng, if cells > 6 { 2 } else { 3 })),
        1 | 2 if cells < 8 => Stock::Counted(vec![1; cells]),
        _ => {
            let mut counts = vec![1; 2 + below(rng, (cells - 1).min(5))];
            let kinds = counts.len();
            (kinds..cells).for_each(|_| counts[1 + below(rng, kinds - 1)] += 1);
            Stock::Counted(counts)
        }
    };
    let only_adding = matches!(stock, Stock::Free(_)) && below(rng, 2) == 0;
    let (mut moves, mut families) = (Vec::new(), 1 + below(rng, 3));
    while families > 0 {
        if let Ok(laid) = any_family(rng, shape, &stock, only_adding).lay(shape, &stock) {
            moves.extend(laid);
            families -= 1;
        }
    }
    for (index, each) in moves.iter_mut().enumerate() {
        each.name = format!("{}-{index}", below(rng, 100));
    }
    let mut board = || any_board(rng, &stock, cells);
    let choices = [
        Ends::Goals(vec![board()]),
        Ends::Goals(vec![board(), board()]),
        Ends::Start(board()),
        Ends::Open(board()),
    ];
    let tile_names = (0..stock.kinds()).map(|kind| kind.to_string()).collect();
    Puzzle { shape, tile_names, stock, moves, ends: choices[below(rng, 4)].clone() }
}

/// The first shortest path to each board: a queue, and moves tried in the order of their names.
fn paths_from(puzzle: &Puzzle, start: &Board) -> (Vec<Board>, HashMap<Board, Vec<MoveId>>) {
    let mut ids = Vec::from_iter(0..puzzle.moves.len());
    ids.sort_by_key(|&id| &puzzle.moves[id].name);
    let (mut order, mut paths) = (Vec::new(), HashMap::from([(start.clone(), Vec::new())]));
    let mut queue = VecDeque::from([start.clone()]);
    while let Some(board) = queue.pop_front() {
        for &id in &ids {
            if let Some(next) =
                puzzle.moves[id].action.applied(&board).filter(|it| !paths.contains_key(it))
            {
                paths.insert(
                    next.clone(),
                    [paths[&board].as_slice(), &[MoveId(id as u16)]].concat(),
                );
                queue.push_back(next);
            }
        }
        order.push(board);
    }
    (order, paths)
}

/// The layers, found with forward moves alone: each is the boards with a move into the last.
fn plain_layers(puzzle: &Puzzle) -> Vec<Vec<Board>> {
    let mut board = puzzle.stock.first(puzzle.shape.cells());
    let mut nearer_to: HashMap<Board, Vec<Board>> = HashMap::new();
    loop {
        for next in puzzle.moves.iter().filter_map(|it| it.action.applied(&board)) {
            let (near, far) = if matches!(puzzle.ends, Ends::Start(_)) {
                (board.clone(), next)
            } else {
                (next, board.clone())
            };
            nearer_to.entry(near).or_default().push(far);
        }
        if !puzzle.stock.advance(&mut board) {
            break;
        }
    }
    let (mut seen, mut layers, mut next) =
        (std::collections::HashSet::new(), Vec::new(), puzzle.origins().to_vec());
    loop {
        next.retain(|board| seen.insert(board.clone()));
        next.sort();
        if next.is_empty() {
            return layers;
        }
        layers.push(next.clone());
        next = next.iter().flat_map(|board| nearer_to.remove(board).unwrap_or_default()).collect();
    }
}

fn check(puzzle: Puzzle, rng: &mut TestRng) {
    let puzzle = Arc::new(puzzle);
    let solver = |method| Solver::new(puzzle.clone(), Options { method, ..Options::default() });
    let (layers, automatic) = (plain_layers(&puzzle), solver(Method::Auto));
    let table = automatic.table().unwrap();
    let listed: Vec<_> =
        (0..=table.max_distance()).map(|depth| table.layer(depth).unwrap()).collect();
    assert_eq!(listed, layers, "{puzzle:?}");
    assert_eq!(table.layers(), layers.iter().map(|it| it.len() as u64).collect::<Vec<_>>());
    if let Some(count) = automatic.reach().count(puzzle.origins()) {
        assert_eq!(count, table.reachable().into(), "{puzzle:?}");
    }

    let (mut cases, mut expected) = (Vec::new(), Vec::new());
    for turn in 0..4 {
        let reachable = &layers[below(rng, layers.len())];
        let mut case = puzzle.case_of(reachable[below(rng, reachable.len())].clone());
        if turn >= 2 {
            case.board = any_board(rng, &puzzle.stock, puzzle.shape.cells());
        }
        let (order, paths) = paths_from(&puzzle, puzzle.start(&case));
        match (&mut case.goal, turn) {
            (Some(goal), 1) => *goal = any_board(rng, &puzzle.stock, puzzle.shape.cells()),
            (Some(goal), 2) => *goal = order[below(rng, order.len())].clone(),
            _ => {}
        }
        let path = order
            .iter()
            .find(|board| puzzle.goals(&case).contains(board))
            .map(|goal| paths[goal].clone());
        if let Some(connects) = automatic.reach().connects(puzzle.start(&case), puzzle.goals(&case))
        {
            assert_eq!(connects, path.is_some(), "{puzzle:?} {case:?}");
        }
        expected.push(path);
        cases.push(case);
    }
    for method in [Method::Auto, Method::Table, Method::Bidirectional, Method::Deepening] {
        for horizon in [None, Some(4)] {
            // With `values` and moves that rearrange, IDA* has no database, so only a horizon ends it.
            let is_blind = matches!(puzzle.stock, Stock::Free(_))
                && !puzzle.moves.iter().all(|it| it.action.is_advance());
            let is_long = expected.iter().flatten().any(|path| path.len() > 30);
            if method == Method::Deepening && horizon.is_none() && (is_blind || is_long) {
                continue;
            }
            let routes = match solver(method).solve(&cases, Query { horizon, moves: true }) {
                Err(SearchError::TooHard { .. })
                    if method == Method::Deepening && horizon.is_none() =>
                {
                    continue;
                }
                routes => routes.unwrap(),
            };
            for ((route, path), case) in routes.into_iter().zip(&expected).zip(&cases) {
                let path =
                    path.clone().filter(|it| horizon.is_none_or(|most| it.len() <= most as usize));
                let route = route.map(|it| (it.distance as usize, it.moves));
                assert_eq!(route, path.map(|it| (it.len(), it)), "{method:?} {puzzle:?} {case:?}");
            }
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]
    #[test]
    fn every_method_agrees_with_a_plain_search(mut rng in Just(()).prop_perturb(|(), rng| rng)) {
        let puzzle = any_puzzle(&mut rng);
        check(puzzle, &mut rng);
    }
}

/// These pass the size at which a table keeps two or three bits a board, and not whole distances.
#[test]
fn coded_tables_agree_with_a_search_from_both_ends() {
    let mut rng = TestRng::deterministic_rng(proptest::test_runner::RngAlgorithm::ChaCha);
    let row = Shape { rows: 1, columns: 11 };
    let puzzles = [
        (row, vec![Family::ReversePrefixes]),
        // One-way moves of high order, whose codes mislead; all are even, which halves the table.
        (
            row,
            vec![
                Family::ShiftRows(1),
                Family::Cycles(vec![vec![0, 1, 2]]),
                Family::Cycles(vec![vec![1, 3, 5, 7, 9, 2, 6]]),
            ],
        ),
        (
            Shape { rows: 3, columns: 4 },
            vec![Family::Slide { blank: Tile(0), steps: ORTHOGONAL.to_vec(), wrap: false }],
        ),
    ];
    for (shape, families) in puzzles {
        let stock = Stock::Counted(vec![1; shape.cells()]);
        let moves = families.iter().flat_map(|it| it.lay(shape, &stock).unwrap()).collect();
        let cases: Vec<Case> =
            (0..6).map(|_| any_board(&mut rng, &stock, shape.cells()).into()).collect();
        let ends = Ends::Goals(vec![stock.first(shape.cells())]);
        let puzzle = Arc::new(Puzzle { shape, tile_names: Vec::new(), stock, moves, ends });
        let [tabled, searched] = [Method::Table, Method::Bidirectional]
            .map(|method| Solver::new(puzzle.clone(), Options { method, ..Options::default() }));
        let table = tabled.table().unwrap();
        let cases = [cases, vec![table.layer(5).unwrap().remove(1).into()]].concat();
        let want = Query { horizon: None, moves: true };
        let routes = tabled.solve(&cases, want).unwrap();
        assert_eq!(routes, searched.solve(&cases, want).unwrap());
        assert_eq!(routes[6].as_ref().unwrap().distance, 5);
    }
}
