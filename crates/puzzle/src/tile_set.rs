//! Which boards are legal, how many there are, and how to list them.

use num_bigint::BigUint;

use crate::board::{Board, Cell, MAX_CELLS, Tile};

/// With at most this many kinds, a board's tiles are counted in a short array, because clearing
/// an array of [`MAX_CELLS`] counters would take longer than the counting.
const FEW_KINDS: usize = 16;

/// The tiles that a legal board may hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TileSet {
    /// Exactly this many tiles of each kind, in any order, as in the fifteen puzzle.
    Counted(Vec<usize>),
    /// Any of this many kinds in each cell, as in Lights Out.
    Free(usize),
}

impl TileSet {
    /// The tile set whose legal boards are the rearrangements of `board`.
    pub fn of(board: &[Tile], kinds: usize) -> Self {
        let mut counts = vec![0; kinds];
        for tile in board {
            counts[tile.index()] += 1;
        }
        Self::Counted(counts)
    }

    /// How many kinds of tile there are.
    pub fn kinds(&self) -> usize {
        match self {
            Self::Counted(counts) => counts.len(),
            Self::Free(kinds) => *kinds,
        }
    }

    /// How many legal boards of `cells` cells there are.
    pub fn boards(&self, cells: usize) -> BigUint {
        match self {
            Self::Counted(counts) => {
                let orders_of_equal_tiles: BigUint =
                    counts.iter().copied().map(factorial).product();
                factorial(cells) / orders_of_equal_tiles
            }
            Self::Free(kinds) => BigUint::from(*kinds).pow(cells as u32),
        }
    }

    /// The first cell that holds one tile of its kind too many, or `None` if the board is legal.
    #[inline]
    pub fn surplus(&self, board: &[Tile]) -> Option<Cell> {
        let Self::Counted(counts) = self else { return None };
        if counts.len() <= FEW_KINDS {
            first_surplus::<FEW_KINDS>(counts, board)
        } else {
            first_surplus::<MAX_CELLS>(counts, board)
        }
    }

    /// The lexicographically first legal board.
    pub fn first(&self, cells: usize) -> Board {
        let Self::Counted(counts) = self else { return Board(vec![Tile(0); cells]) };
        let mut tiles = Vec::with_capacity(cells);
        for (kind, &count) in counts.iter().enumerate() {
            tiles.extend(std::iter::repeat_n(Tile(kind as u8), count));
        }
        Board(tiles)
    }

    /// Changes `board` into the lexicographically next legal board.
    ///
    /// Returns false, and leaves the board as it is, if it is the last one.
    pub fn advance(&self, board: &mut [Tile]) -> bool {
        match self {
            Self::Counted(_) => next_permutation(board),
            Self::Free(kinds) => next_number(board, *kinds),
        }
    }
}

fn factorial(number: usize) -> BigUint {
    (1..=number).map(BigUint::from).product()
}

/// [`TileSet::surplus`] for a set of at most `KINDS` kinds.
fn first_surplus<const KINDS: usize>(counts: &[usize], board: &[Tile]) -> Option<Cell> {
    let mut seen = [0u16; KINDS];
    for (cell, tile) in board.iter().enumerate() {
        seen[tile.index()] += 1;
        if usize::from(seen[tile.index()]) > counts[tile.index()] {
            return Some(Cell::at(cell));
        }
    }
    None
}

/// Steps to the next arrangement of the same tiles, like C++'s `std::next_permutation`.
fn next_permutation(board: &mut [Tile]) -> bool {
    // The tiles after the pivot are in falling order, so they have no later arrangement.
    let Some(pivot) = board.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        return false;
    };
    let next_larger = board
        .iter()
        .rposition(|&tile| tile > board[pivot])
        .expect("the tile after the pivot is larger");
    board.swap(pivot, next_larger);
    board[pivot + 1..].reverse();
    true
}

/// Adds one to the board, read as a number in base `kinds`.
fn next_number(board: &mut [Tile], kinds: usize) -> bool {
    let Some(digit) = board.iter().rposition(|tile| tile.index() + 1 < kinds) else {
        return false;
    };
    board[digit] = Tile(board[digit].0 + 1);
    board[digit + 1..].fill(Tile(0));
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::board_of;

    fn all_boards(tile_set: &TileSet, cells: usize) -> Vec<Board> {
        let mut board = tile_set.first(cells);
        let mut boards = vec![board.clone()];
        while tile_set.advance(&mut board) {
            boards.push(board.clone());
        }
        assert_eq!(boards.last(), Some(&board), "the last board is left as it is");
        boards
    }

    #[test]
    fn counted_boards_are_listed_in_order_without_repeats() {
        let expected = [[0, 0, 2], [0, 2, 0], [2, 0, 0]].map(|kinds| board_of(&kinds));
        assert_eq!(all_boards(&TileSet::Counted(vec![2, 0, 1]), 3), expected);
    }

    #[test]
    fn free_boards_are_listed_like_numbers() {
        let expected = [[0, 0], [0, 1], [1, 0], [1, 1]].map(|kinds| board_of(&kinds));
        assert_eq!(all_boards(&TileSet::Free(2), 2), expected);
        assert_eq!(all_boards(&TileSet::Free(MAX_CELLS), 1).len(), 256);
    }

    #[test]
    fn boards_are_counted_exactly() {
        assert_eq!(TileSet::Counted(vec![1, 4, 4, 2]).boards(11), 34_650u32.into());
        assert_eq!(
            TileSet::Counted(vec![1; 25]).boards(25).to_string(),
            "15511210043330985984000000"
        );
        assert_eq!(TileSet::Free(3).boards(4), 81u32.into());
    }

    #[test]
    fn the_set_of_a_board_counts_absent_kinds_too() {
        assert_eq!(TileSet::of(&board_of(&[2, 0, 2]), 4), TileSet::Counted(vec![1, 0, 2, 0]));
    }

    #[test]
    fn surplus_finds_the_first_tile_too_many() {
        let few = TileSet::Counted(vec![2, 2]);
        assert_eq!(few.surplus(&board_of(&[1, 0, 0, 1])), None);
        assert_eq!(few.surplus(&board_of(&[1, 1, 1, 1])), Some(Cell(2)));

        let many = TileSet::Counted(vec![1; FEW_KINDS + 1]);
        let mut board = many.first(FEW_KINDS + 1);
        assert_eq!(many.surplus(&board), None);
        board[3] = Tile(16);
        assert_eq!(many.surplus(&board), Some(Cell(16)));

        assert_eq!(TileSet::Free(2).surplus(&board_of(&[1, 1, 1])), None);
    }
}
