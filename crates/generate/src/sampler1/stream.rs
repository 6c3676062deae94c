//! Random choices that stay the same in every release.
//!
//! `rand` changes its ranges and shuffles between versions, so only raw words are taken from it.

use std::collections::HashMap;

use fewest_puzzle::{Board, Tile, TileSet};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A seeded source of random choices.
pub struct Stream(ChaCha8Rng);

impl Stream {
    /// The stream of file `index` of the group called `group`. Adding or removing other groups
    /// and files does not change it.
    pub fn new(seed: u64, group: &str, index: u64) -> Self {
        let mut hasher = blake3::Hasher::new_derive_key("fewest sampler 1");
        hasher.update(&seed.to_le_bytes());
        hasher.update(&index.to_le_bytes());
        hasher.update(group.as_bytes());
        Self(ChaCha8Rng::from_seed(hasher.finalize().into()))
    }

    /// A number under `bound`, which must not be 0. Each is equally likely.
    pub fn below(&mut self, bound: u64) -> u64 {
        // Words past the last multiple of `bound` would favour small numbers, and are thrown away.
        let last_multiple = u64::MAX - u64::MAX % bound;
        loop {
            let word = self.0.next_u64();
            if word < last_multiple {
                return word % bound;
            }
        }
    }

    /// A position in a list of `length` items, which must not be empty.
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
    ///
    /// This is a Fisher-Yates shuffle of `0..length` that stores only the entries that have moved.
    pub(crate) fn distinct_indices(&mut self, length: usize, count: usize) -> Vec<usize> {
        let mut moved = HashMap::new();
        let mut indices = Vec::with_capacity(count);
        for turn in 0..count {
            let front = turn % length;
            if front == 0 {
                moved.clear();
            }
            let chosen = front + self.index(length - front);
            let front_entry = moved.get(&front).copied().unwrap_or(front);
            let chosen_entry = moved.insert(chosen, front_entry).unwrap_or(chosen);
            indices.push(chosen_entry);
        }
        indices
    }

    /// A board of `cells` cells that holds the given tiles. Each such board is equally likely.
    pub fn board(&mut self, tiles: &TileSet, cells: usize) -> Board {
        let mut board = tiles.first(cells);
        match tiles {
            TileSet::Counted(_) => self.shuffle(&mut board),
            TileSet::Free(kinds) => board.fill_with(|| Tile(self.index(*kinds) as u8)),
        }
        board
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_are_those_of_the_first_release() {
        let mut stream = Stream::new(1, "main", 0);
        let numbers = [10, 1000, u64::MAX].map(|bound| stream.below(bound));
        assert_eq!(numbers, [7, 721, 8_055_789_240_685_622_381]);

        let mut items = [0, 1, 2, 3, 4, 5];
        stream.shuffle(&mut items);
        assert_eq!(items, [3, 0, 2, 1, 5, 4]);
    }

    #[test]
    fn no_index_repeats_until_all_have_come() {
        let mut indices = Stream::new(1, "main", 0).distinct_indices(5, 15);
        for round in indices.chunks_mut(5) {
            round.sort();
            assert_eq!(round, [0, 1, 2, 3, 4]);
        }
    }
}
