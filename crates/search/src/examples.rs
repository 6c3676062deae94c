//! Well-known puzzles for this crate's unit tests. The goal of each is its first legal board.

use fewest_puzzle::{Board, Ends, Family, ORTHOGONAL, PLUS, Puzzle, Shape, Tile, TileSet};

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
