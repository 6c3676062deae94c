//! Small random puzzles of every family, tile set and kind of ends.

use fewest_puzzle::{
    Board, Ends, Family, KNIGHT, Move, ORTHOGONAL, PLUS, Puzzle, Shape, Step, Tile, TileSet, Turn,
};
use proptest::prelude::*;
use proptest::test_runner::TestRng;

/// A number from 0 to `bound - 1`.
pub fn below(rng: &mut TestRng, bound: usize) -> usize {
    rng.next_u32() as usize % bound
}

pub fn pick<T: Clone>(rng: &mut TestRng, choices: &[T]) -> T {
    choices[below(rng, choices.len())].clone()
}

/// A legal board, solvable or not.
pub fn any_board(rng: &mut TestRng, tile_set: &TileSet, cells: usize) -> Board {
    let mut board = tile_set.first(cells);
    for cell in 0..cells {
        match tile_set {
            TileSet::Counted(_) => board.swap(cell, below(rng, cell + 1)),
            TileSet::Free(kinds) => board[cell] = Tile(below(rng, *kinds) as u8),
        }
    }
    board
}

pub fn any_puzzle(rng: &mut TestRng) -> Puzzle {
    let sizes = [(1, 3), (2, 2), (1, 5), (1, 6), (2, 3), (3, 2), (1, 7), (2, 4)];
    let (rows, columns) = pick(rng, &sizes);
    let shape = Shape { rows, columns };
    let tile_set = any_tile_set(rng, shape.cells());
    let moves = any_moves(rng, shape, &tile_set);

    let mut board = || any_board(rng, &tile_set, shape.cells());
    let all_ends = [
        Ends::Goals(vec![board()]),
        Ends::Goals(vec![board(), board()]),
        Ends::Start(board()),
        Ends::Open(board()),
    ];
    let tile_names = (0..tile_set.kinds()).map(|kind| kind.to_string()).collect();
    Puzzle { shape, tile_names, stock: tile_set, moves, ends: pick(rng, &all_ends) }
}

/// A tile set with few enough boards for a plain search to list them all.
fn any_tile_set(rng: &mut TestRng, cells: usize) -> TileSet {
    match below(rng, 4) {
        0 => TileSet::Free(2 + below(rng, if cells > 6 { 2 } else { 3 })),
        1 | 2 if cells < 8 => TileSet::Counted(vec![1; cells]),
        _ => {
            // Kind 0 stays unique, so that it can be a blank.
            let kinds = 2 + below(rng, (cells - 1).min(5));
            let mut counts = vec![1; kinds];
            for _ in kinds..cells {
                counts[1 + below(rng, kinds - 1)] += 1;
            }
            TileSet::Counted(counts)
        }
    }
}

/// The moves of one to three families, under names that sort in a random order.
fn any_moves(rng: &mut TestRng, shape: Shape, tile_set: &TileSet) -> Vec<Move> {
    let only_advancing = matches!(tile_set, TileSet::Free(_)) && below(rng, 2) == 0;
    let mut moves = Vec::new();
    let mut families_left = 1 + below(rng, 3);
    while families_left > 0 {
        if let Ok(laid) = any_family(rng, shape, tile_set, only_advancing).lay(shape, tile_set) {
            moves.extend(laid);
            families_left -= 1;
        }
    }
    for (index, each_move) in moves.iter_mut().enumerate() {
        each_move.name = format!("{}-{index}", below(rng, 100));
    }
    moves
}

/// A family, which may not fit the shape or the tiles.
fn any_family(rng: &mut TestRng, shape: Shape, tile_set: &TileSet, only_advancing: bool) -> Family {
    let steps = any_steps(rng);
    let cells = some_cells(rng, shape);
    let (first_cycle, second_cycle) = cells.split_at(below(rng, cells.len()));
    let choice = if only_advancing { 10 + below(rng, 2) } else { below(rng, 12) };
    match choice {
        0..=2 => {
            let blank = Tile(below(rng, tile_set.kinds().min(2)) as u8);
            Family::Slide { blank, steps, wrap: below(rng, 4) == 0 }
        }
        3 => Family::Swap(steps),
        4 => {
            let turn = pick(rng, &[Turn::Clockwise, Turn::Counterclockwise]);
            Family::Rotate(Shape { rows: 2, columns: 2 }, turn)
        }
        5 => {
            let window = Shape { rows: 1 + below(rng, 2), columns: 2 + below(rng, 2) };
            Family::Rotate(window, Turn::Half)
        }
        6 => {
            let shift = pick(rng, &[Family::ShiftRows, Family::ShiftColumns]);
            shift(below(rng, 4) as i32 - 1)
        }
        7 => pick(rng, &[Family::ReversePrefixes, Family::ReverseSegments]),
        8 | 9 => Family::Cycles(vec![first_cycle.to_vec(), second_cycle.to_vec()]),
        10 => Family::Toggle(pick(rng, &[PLUS.to_vec(), steps])),
        _ => Family::Advance(cells),
    }
}

fn any_steps(rng: &mut TestRng) -> Vec<Step> {
    match below(rng, 5) {
        0 => KNIGHT.to_vec(),
        1 => (0..2).map(|_| (below(rng, 3) as i32 - 1, below(rng, 5) as i32 - 2)).collect(),
        _ => ORTHOGONAL.to_vec(),
    }
}

/// Two or more different cells, in a random order.
fn some_cells(rng: &mut TestRng, shape: Shape) -> Vec<usize> {
    let mut cells: Vec<usize> = (0..shape.cells()).collect();
    for index in 1..cells.len() {
        cells.swap(index, below(rng, index + 1));
    }
    cells.truncate(2 + below(rng, shape.cells()));
    cells
}
