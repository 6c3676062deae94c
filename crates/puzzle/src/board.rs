//! Cells, tiles, and boards made of them.

use std::ops::{Deref, DerefMut};

/// The most cells on a board, and the most kinds of tile.
pub const MAX_CELLS: usize = 256;

/// A place on the board, numbered from 0 in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub u8);

impl Cell {
    /// The cell with the given index, which must be below [`MAX_CELLS`].
    #[inline]
    pub fn at(index: usize) -> Self {
        debug_assert!(index < MAX_CELLS);
        Self(index as u8)
    }

    /// The cell's number, for indexing a board.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A kind of tile, numbered in the order in which the definition first names them.
///
/// Tiles of one kind cannot be told apart.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::Pod, bytemuck::Zeroable,
)]
#[repr(transparent)]
pub struct Tile(pub u8);

impl Tile {
    /// The kind's number, for indexing a list that has an entry for each kind.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// The tile in each cell, in reading order.
///
/// Boards compare lexicographically. The sampler relies on that order, so it must not change.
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

/// A board from the numbers of its tiles' kinds.
#[cfg(test)]
pub(crate) fn board_of(kinds: &[u8]) -> Board {
    kinds.iter().copied().map(Tile).collect()
}
