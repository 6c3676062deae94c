//! Numbering the legal boards from 0, in lexicographic order. A board's number is its *rank*.
//!
//! With two tiles of kind 0 and one of kind 1, the boards `001`, `010` and `100` have the ranks 0,
//! 1 and 2.

use fewest_puzzle::{Action, Board, Tile, TileSet};

/// Converts between the legal boards of one tile set and their ranks.
pub(crate) struct Ranker {
    cells: usize,
    kinds: usize,
    count: u64,
    /// `None` if any tile may stand in any cell. A board is then just a number in base `kinds`.
    multiset: Option<MultisetRanks>,
}

/// The look-up table that ranks the arrangements of a fixed collection of tiles.
///
/// A board's rank is the number of boards before it. Reading it cell by cell, each tile adds the
/// boards that agree so far but have a lesser tile in that cell. That number depends only on the
/// tile and on the *remainder*: the tiles not yet read. The table has a row for each remainder, so
/// ranking takes one look-up a cell, and no division.
struct MultisetRanks {
    /// By remainder and kind: how many arrangements of the remainder begin with a lesser kind.
    lesser_arrangements: Vec<u64>,
    /// Where the row of the whole collection begins.
    full_row: usize,
    /// For each kind, how far back the row moves when a tile of that kind is taken away.
    strides: Vec<usize>,
    /// How many arrangements the whole collection has.
    count: u64,
}

impl MultisetRanks {
    fn new(counts: &[usize]) -> Self {
        // A remainder is numbered by reading its counts as the digits of a mixed-radix number.
        let kinds = counts.len();
        let mut place_values = Vec::with_capacity(kinds);
        let mut remainders = 1;
        for count in counts {
            place_values.push(remainders);
            remainders *= count + 1;
        }

        // Remainder 0 is empty, and has one arrangement.
        let mut arrangements = vec![1u64; remainders];
        let mut lesser_arrangements = vec![0; remainders * kinds];
        for remainder in 1..remainders {
            let mut total = 0;
            for kind in 0..kinds {
                lesser_arrangements[remainder * kinds + kind] = total;
                let tiles_left = remainder / place_values[kind] % (counts[kind] + 1);
                if tiles_left > 0 {
                    total += arrangements[remainder - place_values[kind]];
                }
            }
            arrangements[remainder] = total;
        }
        Self {
            lesser_arrangements,
            full_row: (remainders - 1) * kinds,
            strides: place_values.iter().map(|value| value * kinds).collect(),
            count: arrangements[remainders - 1],
        }
    }

    #[inline(always)]
    fn rank(&self, board: &[Tile]) -> u64 {
        let mut row = self.full_row;
        let mut rank = 0;
        for tile in board {
            rank += self.lesser_arrangements[row + tile.index()];
            row -= self.strides[tile.index()];
        }
        rank
    }

    #[inline(always)]
    fn unrank(&self, mut rank: u64, board: &mut [Tile]) {
        let kinds = self.strides.len();
        let mut row = self.full_row;
        for tile in board {
            // Take the last kind whose entry is not above the rank. A kind that has run out has the
            // same entry as the next, so it is never the last.
            let entries = &self.lesser_arrangements[row..row + kinds];
            let kind = entries.iter().filter(|&&lesser| lesser <= rank).count() - 1;
            rank -= entries[kind];
            row -= self.strides[kind];
            *tile = Tile(kind as u8);
        }
    }
}

impl Ranker {
    /// The number of legal boards must fit in a `u64`.
    pub fn new(tile_set: &TileSet, cells: usize) -> Self {
        let kinds = tile_set.kinds();
        match tile_set {
            TileSet::Free(_) => {
                Self { cells, kinds, count: (kinds as u64).pow(cells as u32), multiset: None }
            }
            TileSet::Counted(counts) => {
                let multiset = MultisetRanks::new(counts);
                Self { cells, kinds, count: multiset.count, multiset: Some(multiset) }
            }
        }
    }

    /// How many legal boards there are. Every rank is below this.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// How many cells a board has.
    pub fn cells(&self) -> usize {
        self.cells
    }

    /// The rank of a legal board.
    #[inline]
    pub fn rank(&self, board: &[Tile]) -> u64 {
        match &self.multiset {
            Some(multiset) => multiset.rank(board),
            None => {
                board.iter().fold(0, |rank, tile| rank * self.kinds as u64 + tile.index() as u64)
            }
        }
    }

    /// Writes the board that has `rank` to `board`.
    #[inline]
    pub fn unrank(&self, mut rank: u64, board: &mut [Tile]) {
        if let Some(multiset) = &self.multiset {
            multiset.unrank(rank, board);
            return;
        }
        for tile in board.iter_mut().rev() {
            *tile = Tile((rank % self.kinds as u64) as u8);
            rank /= self.kinds as u64;
        }
    }

    /// The board that has `rank`.
    pub fn board(&self, rank: u64) -> Board {
        let mut board = Board(vec![Tile(0); self.cells]);
        self.unrank(rank, &mut board);
        board
    }

    /// For each rank in turn, the rank after `action`.
    ///
    /// The action must be possible on every board, and there must be at most 65,536 boards.
    pub fn images(&self, action: &Action) -> Vec<u16> {
        let mut before = vec![Tile(0); self.cells];
        let mut after = before.clone();
        let mut images = Vec::with_capacity(self.count as usize);
        for rank in 0..self.count {
            self.unrank(rank, &mut before);
            action.apply(&before, &mut after);
            images.push(self.rank(&after) as u16);
        }
        images
    }
}

#[cfg(test)]
mod tests {
    use fewest_puzzle::Cell;

    use super::*;

    #[test]
    fn ranks_count_the_boards_in_order() {
        let tile_sets =
            [TileSet::Counted(vec![1; 5]), TileSet::Counted(vec![2, 0, 1, 2, 0]), TileSet::Free(3)];
        for tile_set in tile_sets {
            let ranker = Ranker::new(&tile_set, 5);
            let mut board = tile_set.first(5);
            for rank in 0..ranker.count() {
                assert_eq!(ranker.rank(&board), rank);
                assert_eq!(ranker.board(rank), board);
                assert_eq!(tile_set.advance(&mut board), rank + 1 < ranker.count());
            }
        }
    }

    #[test]
    fn images_are_the_ranks_after_a_move() {
        let ranker = Ranker::new(&TileSet::Counted(vec![2, 1]), 3);
        let rotate_left = Action::Permute(vec![Cell(1), Cell(2), Cell(0)]);
        assert_eq!(ranker.images(&rotate_left), [1, 2, 0]);
    }
}
