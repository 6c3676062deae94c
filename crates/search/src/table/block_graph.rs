//! A table cut into *blocks* of words, and how the moves connect those.
//!
//! An [`Edge`] takes boards of one block to one other block, a word to a word, and shuffles the bits
//! of every word in the same way. So a search never has to decode a board. It also reads only two
//! blocks at a time, which fit in the processor's cache.

use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Range;

use crate::table::kernel::{BitShuffle, WordShuffle};
use crate::table::slot::{Slot, WORD_BITS};

/// With fewer boards in a word than this, too much of the table would be wasted.
pub(super) const MIN_BOARDS_PER_WORD: u64 = WORD_BITS / 4;
/// Roughly how long it takes to find one edge.
pub(super) const EDGE_NANOSECONDS: u64 = 500;
/// The memory for one block in the graph and in a sweep, besides its edges.
const BLOCK_BYTES: u64 = 80;
/// The memory for one edge, with the room that its list keeps spare.
const EDGE_BYTES: u64 = 16;

/// All that a sweep needs to know of a table's layout.
pub(super) struct BlockGraph<'a> {
    /// The blocks lie end to end, in this order.
    pub blocks: Vec<Block>,
    /// For each block, the edges by which inward moves leave it.
    pub edges: Cow<'a, [Vec<Edge>]>,
    pub word_shuffles: Vec<WordShuffle>,
    pub bit_shuffles: Vec<BitShuffle>,
}

/// A run of words that each stand for equally many boards.
#[derive(Clone, Copy)]
pub(super) struct Block {
    first_word: usize,
    word_count: u32,
    boards_per_word: u32,
}

/// Where one move takes some or all boards of one block.
#[derive(Clone)]
pub(super) struct Edge {
    /// The block that they land in.
    pub block: u32,
    /// An index into [`BlockGraph::word_shuffles`].
    pub word_shuffle: u32,
    /// An index into [`BlockGraph::bit_shuffles`].
    pub bit_shuffle: u32,
}

impl Block {
    pub fn new(first_word: usize, word_count: usize, boards_per_word: usize) -> Self {
        Self { first_word, word_count: word_count as u32, boards_per_word: boards_per_word as u32 }
    }

    /// The indices of its words in the table.
    pub fn words(&self) -> Range<usize> {
        self.first_word..self.first_word + self.word_count as usize
    }

    /// The bits of each word that stand for boards.
    pub fn used_bits(&self) -> u128 {
        u128::MAX >> (WORD_BITS as u32 - self.boards_per_word)
    }

    pub fn board_count(&self) -> u32 {
        self.word_count * self.boards_per_word
    }
}

impl BlockGraph<'_> {
    /// The memory that a graph and its sweep take for so many blocks and edges.
    pub fn bytes_besides_shuffles(blocks: u64, edges: u64) -> u64 {
        blocks * BLOCK_BYTES + edges * EDGE_BYTES
    }

    /// The index of the block that holds `slot`.
    pub fn block_of(&self, slot: Slot) -> usize {
        self.blocks.partition_point(|block| block.words().end <= slot.word())
    }
}

/// Numbers things in the order in which they are first seen, so that equal ones share a shuffle.
pub(super) struct Numbering<T> {
    items: Vec<T>,
    numbers: HashMap<T, u32, foldhash::fast::FixedState>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self { items: Vec::new(), numbers: HashMap::default() }
    }
}

impl<T: Clone + Eq + Hash> Numbering<T> {
    pub fn number_of(&mut self, item: T) -> u32 {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() as u32 - 1
        })
    }

    /// The things in the order of their numbers.
    pub fn into_items(self) -> Vec<T> {
        self.items
    }
}

#[cfg(test)]
impl BlockGraph<'_> {
    /// Checks on a sample of the slots that their edges lead to the slots of the moved boards, each once.
    pub fn assert_follows(
        &self,
        space: &crate::space::Space,
        board_in: impl Fn(Slot) -> fewest_puzzle::Board,
        slot_of: impl Fn(&[fewest_puzzle::Tile]) -> Slot,
    ) {
        let boards: u64 = self.blocks.iter().map(|block| u64::from(block.board_count())).sum();
        assert_eq!(space.boards(), boards.into());
        for word in (0..self.blocks[self.blocks.len() - 1].words().end).step_by(7) {
            let block = self.block_of(Slot::new(word, 0));
            let bit = (word % self.blocks[block].boards_per_word as usize) as u64;
            let board = board_in(Slot::new(word, bit));
            assert_eq!(slot_of(&board), Slot::new(word, bit));
            let moved = space.inward.iter().filter_map(|action| action.applied(&board));
            let expected: Vec<Slot> = moved.map(|board| slot_of(&board)).collect();

            let own_word = word - self.blocks[block].first_word;
            let follow = |edge: &Edge| {
                let new_word = match &self.word_shuffles[edge.word_shuffle as usize] {
                    WordShuffle::Whole(words) => words[own_word],
                    WordShuffle::Partial(pairs) => {
                        pairs.iter().find(|pair| usize::from(pair.0) == own_word)?.1
                    }
                };
                let new_bit = self.bit_shuffles[edge.bit_shuffle as usize].source_of(bit)?;
                Some(Slot::new(
                    self.blocks[edge.block as usize].first_word + usize::from(new_word),
                    new_bit,
                ))
            };
            assert_eq!(self.edges[block].iter().filter_map(follow).collect::<Vec<_>>(), expected);
        }
    }
}
