//! A perfect, order-preserving rank for the boards of a stock.

use fewest_puzzle::{Action, Board, Stock, Tile};

/// A board's position among all legal boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rank(pub u64);

pub(crate) struct Ranker {
    cells: usize,
    kinds: usize,
    count: u64,
    counted: Option<Counted>,
}

/// A state is the tiles not yet placed, as a mixed-radix number. Ranking is then one look-up a
/// cell, with no division and no dependence between the look-ups.
struct Counted {
    strides: Vec<usize>,
    full: usize,
    /// For each state and kind: the arrangements that begin with a lesser kind.
    before: Vec<u64>,
}

impl Ranker {
    /// The number of boards must fit in a `u64`.
    pub fn new(stock: &Stock, cells: usize) -> Self {
        let kinds = stock.kinds();
        let Stock::Counted(counts) = stock else {
            return Self { cells, kinds, count: (kinds as u64).pow(cells as u32), counted: None };
        };
        let mut strides = Vec::with_capacity(kinds);
        let mut states = 1;
        for count in counts {
            strides.push(states);
            states *= count + 1;
        }
        let mut ways = vec![1u64; states];
        let mut before = vec![0; states * kinds];
        for state in 1..states {
            let mut sum = 0;
            for kind in 0..kinds {
                before[state * kinds + kind] = sum;
                if !(state / strides[kind]).is_multiple_of(counts[kind] + 1) {
                    sum += ways[state - strides[kind]];
                }
            }
            ways[state] = sum;
        }
        let strides = strides.iter().map(|stride| stride * kinds).collect();
        let counted = Some(Counted { strides, full: (states - 1) * kinds, before });
        Self { cells, kinds, count: ways[states - 1], counted }
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn cells(&self) -> usize {
        self.cells
    }

    #[inline]
    pub fn rank(&self, board: &[Tile]) -> Rank {
        let Some(counted) = &self.counted else {
            return Rank(board.iter().fold(0, |sum, tile| sum * self.kinds as u64 + tile.0 as u64));
        };
        let (mut state, mut rank) = (counted.full, 0);
        for tile in board {
            rank += counted.before[state + tile.index()];
            state -= counted.strides[tile.index()];
        }
        Rank(rank)
    }

    #[inline]
    pub fn unrank(&self, Rank(mut rank): Rank, board: &mut [Tile]) {
        let Some(counted) = &self.counted else {
            for tile in board.iter_mut().rev() {
                *tile = Tile((rank % self.kinds as u64) as u8);
                rank /= self.kinds as u64;
            }
            return;
        };
        let mut state = counted.full;
        for tile in board {
            // A kind that has run out shares its figure with the next, so the last match is real.
            let row = &counted.before[state..state + self.kinds];
            let kind = row.iter().filter(|&&before| before <= rank).count() - 1;
            rank -= row[kind];
            state -= counted.strides[kind];
            *tile = Tile(kind as u8);
        }
    }

    pub fn board(&self, rank: Rank) -> Board {
        let mut board = Board(vec![Tile(0); self.cells]);
        self.unrank(rank, &mut board);
        board
    }

    /// For each rank in turn, the rank after `action`. There must be at most 65,536.
    pub fn images(&self, action: &Action) -> Vec<u16> {
        let mut before = self.board(Rank(0));
        let mut after = before.clone();
        let image = |rank| {
            self.unrank(Rank(rank), &mut before);
            action.apply(&before, &mut after);
            self.rank(&after).0 as u16
        };
        (0..self.count).map(image).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_count_the_boards_in_order() {
        let stocks =
            [Stock::Counted(vec![1; 5]), Stock::Counted(vec![2, 0, 1, 2, 0]), Stock::Free(3)];
        for stock in stocks {
            let ranker = Ranker::new(&stock, 5);
            let mut board = stock.first(5);
            for rank in 0..ranker.count() {
                assert_eq!(ranker.rank(&board), Rank(rank));
                assert_eq!(ranker.board(Rank(rank)), board);
                assert_eq!(stock.advance(&mut board), rank + 1 < ranker.count());
            }
        }
    }
}
