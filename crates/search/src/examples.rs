//! Puzzles for this crate's unit tests, and a plain search. The goal of each is its first legal board.

use std::collections::{HashMap, VecDeque};

use fewest_puzzle::{
    Board, Ends, Family, KNIGHT, ORTHOGONAL, PLUS, Puzzle, Shape, Tile, TileSet, Turn,
};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::moves::Moves;

/// A board from the numbers of its tiles' kinds.
pub(crate) fn board_of(kinds: &[u8]) -> Board {
    kinds.iter().copied().map(Tile).collect()
}

pub(crate) fn puzzle_of(shape: Shape, tile_set: TileSet, families: &[Family]) -> Puzzle {
    let moves = families.iter().flat_map(|family| family.lay(shape, &tile_set).unwrap()).collect();
    let ends = Ends::Goals(vec![tile_set.first(shape.cells())]);
    Puzzle { shape, tile_names: Vec::new(), stock: tile_set, moves, ends }
}

/// A puzzle on one row of distinct tiles.
pub(crate) fn row(length: usize, families: &[Family]) -> Puzzle {
    puzzle_of(Shape { rows: 1, columns: length }, TileSet::Counted(vec![1; length]), families)
}

pub(crate) fn pancakes(count: usize) -> Puzzle {
    row(count, &[Family::ReversePrefixes])
}

/// A relative of the fifteen puzzle, whose blank is tile 0.
pub(crate) fn sliding(rows: usize, columns: usize) -> Puzzle {
    let slide = Family::Slide { blank: Tile(0), steps: ORTHOGONAL.to_vec(), wrap: false };
    puzzle_of(Shape { rows, columns }, TileSet::Counted(vec![1; rows * columns]), &[slide])
}

pub(crate) fn lights_out(rows: usize, columns: usize) -> Puzzle {
    puzzle_of(Shape { rows, columns }, TileSet::Free(2), &[Family::Toggle(PLUS.to_vec())])
}

/// The distance to the nearest of `goals` of every board that has one.
pub(crate) fn distances_to(goals: &[Board], moves: &Moves) -> HashMap<Board, u32> {
    let mut distances: HashMap<Board, u32> = goals.iter().map(|goal| (goal.clone(), 0)).collect();
    let mut queue: VecDeque<Board> = goals.iter().cloned().collect();
    while let Some(board) = queue.pop_front() {
        for earlier in moves.backward.iter().filter_map(|undo| undo.applied(&board)) {
            if !distances.contains_key(&earlier) {
                distances.insert(earlier.clone(), distances[&board] + 1);
                queue.push_back(earlier);
            }
        }
    }
    distances
}

pub(crate) fn shuffled<T>(mut items: Vec<T>, random: &mut ChaCha8Rng) -> Vec<T> {
    for last in 1..items.len() {
        items.swap(last, random.random_range(0..=last));
    }
    items
}

/// A puzzle of five or six cells with one to three families of moves. Tile 0 can be a blank.
pub(crate) fn any_puzzle(random: &mut ChaCha8Rng) -> Puzzle {
    let (rows, columns) = [(1, 5), (1, 6), (2, 3), (3, 2)][random.random_range(0..4)];
    let (shape, cells) = (Shape { rows, columns }, rows * columns);
    let mut counts = vec![1; random.random_range(3..=cells + 2).min(cells)];
    for _ in counts.len()..cells {
        let kind = random.random_range(1..counts.len());
        counts[kind] += 1;
    }
    let tile_set = TileSet::Counted(counts);
    let cycle = shuffled((0..cells).collect(), random)[..random.random_range(2..=cells)].to_vec();
    let mut families = vec![
        Family::Slide { blank: Tile(0), steps: ORTHOGONAL.to_vec(), wrap: random.random() },
        Family::Slide { blank: Tile(0), steps: vec![(0, 1), KNIGHT[0], (1, -1)], wrap: true },
        Family::Swap(vec![(0, 1)]),
        Family::Swap(vec![(1, 0), (0, 2)]),
        Family::Rotate(Shape { rows: 2, columns: 2 }, Turn::Clockwise),
        Family::ShiftRows(1),
        Family::ShiftColumns(1),
        Family::ReversePrefixes,
        Family::ReverseSegments,
        Family::Cycles(vec![cycle]),
    ];
    families.retain(|family| family.lay(shape, &tile_set).is_ok());
    puzzle_of(shape, tile_set, &shuffled(families, random)[..random.random_range(1..=3)])
}
