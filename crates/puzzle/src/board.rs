//! Cells, tiles, and which boards are legal.

use std::ops::{Deref, DerefMut};

use num_bigint::BigUint;

/// The most cells on a board, and the most kinds of tile.
pub const MAX_CELLS: usize = 256;

/// A place on the board, numbered from 0 in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub u8);

impl Cell {
    /// The cell at an index below [`MAX_CELLS`].
    #[inline]
    pub fn at(index: usize) -> Self {
        debug_assert!(index < MAX_CELLS);
        Self(index as u8)
    }

    /// Its position in a board.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A kind of tile, numbered in the order in which the definition first names them.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::Pod, bytemuck::Zeroable,
)]
#[repr(transparent)]
pub struct Tile(pub u8);

impl Tile {
    /// Its position in a list of kinds.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The tile in each cell. Boards are ordered cell by cell, which sampling relies on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board(pub Vec<Tile>);

impl Deref for Board {
    type Target = [Tile];

    #[inline]
    fn deref(&self) -> &[Tile] {
        &self.0
    }
}

impl DerefMut for Board {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Tile] {
        &mut self.0
    }
}

impl From<&[Tile]> for Board {
    fn from(tiles: &[Tile]) -> Self {
        Self(tiles.to_vec())
    }
}

impl FromIterator<Tile> for Board {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        Self(tiles.into_iter().collect())
    }
}

/// The size of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Its height.
    pub rows: usize,
    /// Its width.
    pub columns: usize,
}

impl Shape {
    /// How many cells it has.
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }
}

/// What a legal board may hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Stock {
    /// Exactly this many tiles of each kind, in any order.
    Counted(Vec<usize>),
    /// Any of this many kinds in each cell.
    Free(usize),
}

impl Stock {
    /// The rearrangements of one board.
    pub fn of(board: &[Tile], kinds: usize) -> Self {
        let mut counts = vec![0; kinds];
        board.iter().for_each(|tile| counts[tile.index()] += 1);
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
        let factorial = |n: usize| (1..=n).map(BigUint::from).product::<BigUint>();
        match self {
            Self::Counted(counts) => {
                factorial(cells) / counts.iter().map(|&count| factorial(count)).product::<BigUint>()
            }
            Self::Free(kinds) => BigUint::from(*kinds).pow(cells as u32),
        }
    }

    /// The first cell that holds one tile of its kind too many, if the board is not legal.
    #[inline]
    pub fn surplus(&self, board: &[Tile]) -> Option<Cell> {
        fn find<const KINDS: usize>(counts: &[usize], board: &[Tile]) -> Option<usize> {
            let mut seen = [0u16; KINDS];
            board.iter().position(|tile| {
                seen[tile.index()] += 1;
                usize::from(seen[tile.index()]) > counts[tile.index()]
            })
        }
        // Clearing the large array would take longer than the rest.
        let found = match self {
            Self::Counted(counts) if counts.len() <= 16 => find::<16>(counts, board),
            Self::Counted(counts) => find::<MAX_CELLS>(counts, board),
            Self::Free(_) => None,
        };
        found.map(Cell::at)
    }

    /// The least legal board.
    pub fn first(&self, cells: usize) -> Board {
        match self {
            Self::Counted(counts) => (counts.iter().enumerate())
                .flat_map(|(kind, &count)| std::iter::repeat_n(Tile(kind as u8), count))
                .collect(),
            Self::Free(_) => Board(vec![Tile(0); cells]),
        }
    }

    /// Steps to the next legal board in order. Returns false after the last.
    pub fn advance(&self, board: &mut [Tile]) -> bool {
        match self {
            Self::Counted(_) => {
                let Some(pivot) = board.windows(2).rposition(|pair| pair[0] < pair[1]) else {
                    return false;
                };
                let larger = board.iter().rposition(|&tile| tile > board[pivot]).unwrap_or(pivot);
                board.swap(pivot, larger);
                board[pivot + 1..].reverse();
            }
            Self::Free(kinds) => {
                let Some(digit) = board.iter().rposition(|tile| tile.index() + 1 < *kinds) else {
                    return false;
                };
                board[digit].0 += 1;
                board[digit + 1..].fill(Tile(0));
            }
        }
        true
    }
}
