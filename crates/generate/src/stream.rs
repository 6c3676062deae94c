//! Random choices that stay the same in every release.
//!
//! `rand` changes its ranges and shuffles between versions, so only raw words are taken from it.

use std::collections::HashMap;

use fewest_puzzle::{Board, Stock, Tile};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A seeded source of choices.
pub struct Stream(ChaCha8Rng);

impl Stream {
    /// The stream of one file. Other groups and other files have no bearing on it.
    pub fn new(seed: u64, group: &str, index: u64) -> Self {
        let mut hasher = blake3::Hasher::new_derive_key("fewest sampler 1");
        hasher.update(&seed.to_le_bytes()).update(&index.to_le_bytes()).update(group.as_bytes());
        Self(ChaCha8Rng::from_seed(hasher.finalize().into()))
    }

    /// A number under `bound`, which must not be 0, each equally likely.
    pub fn below(&mut self, bound: u64) -> u64 {
        let whole_rounds = u64::MAX - u64::MAX % bound;
        loop {
            let word = self.0.next_u64();
            if word < whole_rounds {
                return word % bound;
            }
        }
    }

    /// A position in a list of `length` items.
    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u64) as usize
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }

    /// `count` positions under `length`. None comes twice until all have come once.
    pub(crate) fn distinct(&mut self, length: usize, count: usize) -> Vec<usize> {
        let mut displaced = HashMap::new();
        let draw = |turn: usize| {
            let taken = turn % length;
            if taken == 0 {
                displaced.clear();
            }
            let chosen = taken + self.index(length - taken);
            let front = displaced.get(&taken).copied().unwrap_or(taken);
            displaced.insert(chosen, front).unwrap_or(chosen)
        };
        (0..count).map(draw).collect()
    }

    /// Any legal board, each equally likely.
    pub fn board(&mut self, stock: &Stock, cells: usize) -> Board {
        let mut board = stock.first(cells);
        match stock {
            Stock::Counted(_) => self.shuffle(&mut board),
            Stock::Free(kinds) => board.fill_with(|| Tile(self.index(*kinds) as u8)),
        }
        board
    }
}
