//! The blocked layout, which lets one move be made on up to 128 boards at once.
//!
//! A board is [`split`](super::split) into three parts. The rank of the outer part picks a *block*
//! of the table, the rank of the middle part a word of that block, and the rank of the inner part
//! a bit of that word.
//!
//! Take one block and one move. All boards of the block land in one other block. All boards of a
//! word land in one word there, and the bits of every word are shuffled in the same way. An
//! [`Edge`] records these three things, so a search never has to decode a board. It also reads only
//! two blocks at a time, which fit in the processor's cache.
//!
//! With 13 pancakes, for example, five tiles are inner (120 of a word's bits) and seven are middle
//! (5,040 words a block). There is a block for each of the 10,296 ways to place the last tile and
//! the twelve placeholders.

use std::collections::HashMap;

use fewest_puzzle::{Action, Board, Tile};

use crate::space::Space;
use crate::table::slot::{Slot, WORD_BITS};
use crate::table::split::{PerPart, Split, SplitPlan};

/// With fewer boards in a word than this, too much of the table would be wasted.
const MIN_BOARDS_PER_WORD: u64 = WORD_BITS / 4;
/// The most blocks times moves, each of which needs an [`Edge`].
const MAX_EDGES: u64 = 1 << 20;
/// The most memory for the look-up tables of all shuffles.
const MAX_SHUFFLE_BYTES: usize = 64 << 20;
/// The memory for one shuffle of words, besides its look-up table.
const WORD_SHUFFLE_OVERHEAD_BYTES: usize = 64;
/// The memory for one shuffle of bits.
const BIT_SHUFFLE_BYTES: usize = 576;
/// The memory for one block's list of edges, besides the edges.
const BLOCK_OVERHEAD_BYTES: usize = 48;
/// The memory for one edge, with the room that its list keeps spare.
const EDGE_BYTES: usize = 16;

/// The slots of a blocked table, and how the moves connect its blocks.
pub(super) struct Blocked {
    split: Split,
    /// For each block, an edge for each inward move that is possible there.
    edges: Vec<Vec<Edge>>,
    /// The different things that moves do to the middle part.
    middle_actions: Vec<Action>,
    /// The different things that moves do to the inner part.
    inner_actions: Vec<Action>,
}

/// Where one move takes the boards of one block.
pub(super) struct Edge {
    /// The block that they land in.
    pub block: u32,
    /// An index into [`Blocked::word_shuffles`].
    pub word_shuffle: u32,
    /// An index into [`Blocked::bit_shuffles`].
    pub bit_shuffle: u32,
}

/// Numbers actions in the order in which they are first seen, so that equal ones share a shuffle.
#[derive(Default)]
struct ActionNumbers {
    actions: Vec<Action>,
    numbers: HashMap<Action, u32>,
}

impl ActionNumbers {
    fn number_of(&mut self, action: Action) -> u32 {
        *self.numbers.entry(action).or_insert_with_key(|action| {
            self.actions.push(action.clone());
            self.actions.len() as u32 - 1
        })
    }
}

impl Blocked {
    /// Returns `None` if the boards cannot be split, or if the layout would not pay for itself.
    pub fn new(space: &Space) -> Option<Self> {
        let plan = SplitPlan::new(space)?;
        let arrangements = plan.arrangements()?;
        let edge_count = arrangements.outer.checked_mul(space.inward.len().max(1) as u64)?;
        if arrangements.inner < MIN_BOARDS_PER_WORD || edge_count > MAX_EDGES {
            return None;
        }

        let split = Split::new(plan);
        let mut middle = ActionNumbers::default();
        let mut inner = ActionNumbers::default();
        let mut edges = Vec::new();
        for block in 0..arrangements.outer {
            let mut block_edges = Vec::new();
            for action in &space.inward {
                let Some(effect) = split.effect(block, action) else { continue };
                block_edges.push(Edge {
                    block: effect.outer_rank as u32,
                    word_shuffle: middle.number_of(effect.on_middle),
                    bit_shuffle: inner.number_of(effect.on_inner),
                });
            }
            edges.push(block_edges);
        }
        let blocked =
            Self { split, edges, middle_actions: middle.actions, inner_actions: inner.actions };
        (blocked.shuffle_bytes() <= MAX_SHUFFLE_BYTES).then_some(blocked)
    }

    pub fn block_count(&self) -> usize {
        self.edges.len()
    }

    pub fn words_per_block(&self) -> usize {
        self.split.middle().count() as usize
    }

    /// The bits of a word that stand for boards.
    pub fn used_bits(&self) -> u128 {
        u128::MAX >> (WORD_BITS - self.split.inner().count())
    }

    /// An edge for each inward move that is possible in `block`.
    pub fn edges_from(&self, block: usize) -> &[Edge] {
        &self.edges[block]
    }

    /// For each shuffle of words, the word of the other block that each word lands in.
    pub fn word_shuffles(&self) -> Vec<Vec<u16>> {
        self.middle_actions.iter().map(|action| self.split.middle().images(action)).collect()
    }

    /// For each shuffle of bits, the bit of the other word that each bit lands on.
    pub fn bit_shuffles(&self) -> impl Iterator<Item = Vec<u16>> {
        self.inner_actions.iter().map(|action| self.split.inner().images(action))
    }

    /// The memory that the edges and shuffles take during a search with `move_count` moves.
    pub fn bytes(&self, move_count: usize) -> usize {
        self.shuffle_bytes() + self.block_count() * (BLOCK_OVERHEAD_BYTES + EDGE_BYTES * move_count)
    }

    fn shuffle_bytes(&self) -> usize {
        let per_word_shuffle =
            size_of::<u16>() * self.words_per_block() + WORD_SHUFFLE_OVERHEAD_BYTES;
        self.middle_actions.len() * per_word_shuffle + self.inner_actions.len() * BIT_SHUFFLE_BYTES
    }

    /// The slot of a legal board.
    #[inline]
    pub fn slot(&self, board: &[Tile]) -> Slot {
        let ranks = self.split.ranks(board);
        let word = ranks.outer as usize * self.words_per_block() + ranks.middle as usize;
        Slot::new(word, ranks.inner)
    }

    /// The board in a slot.
    pub fn board(&self, slot: Slot) -> Board {
        self.split.board(PerPart {
            outer: (slot.word() / self.words_per_block()) as u64,
            middle: (slot.word() % self.words_per_block()) as u64,
            inner: slot.bit(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::examples;

    fn layout_of(puzzle: &fewest_puzzle::Puzzle) -> (Space, Blocked) {
        let space = Space::towards(puzzle, puzzle.origins());
        let blocked = Blocked::new(&space).unwrap();
        (space, blocked)
    }

    #[test]
    fn thirteen_pancakes_are_laid_out_as_this_module_says() {
        let (_, blocked) = layout_of(&examples::pancakes(13));
        assert_eq!(blocked.used_bits().count_ones(), 120);
        assert_eq!(blocked.words_per_block(), 5040);
        assert_eq!(blocked.block_count(), 10_296);
    }

    #[test]
    fn edges_lead_to_the_slots_of_the_moved_boards() {
        for puzzle in [examples::pancakes(8), examples::sliding(3, 3), examples::lights_out(4, 5)] {
            let (space, blocked) = layout_of(&puzzle);
            let word_shuffles = blocked.word_shuffles();
            let bit_shuffles: Vec<Vec<u16>> = blocked.bit_shuffles().collect();
            let size = blocked.words_per_block();
            for word in (0..blocked.block_count() * size).step_by(7) {
                let bit = word % blocked.used_bits().count_ones() as usize;
                let board = blocked.board(Slot::new(word, bit as u64));
                let moved = space.inward.iter().filter_map(|action| action.applied(&board));
                let expected: Vec<Slot> = moved.map(|board| blocked.slot(&board)).collect();

                let mut by_edges = Vec::new();
                for edge in blocked.edges_from(word / size) {
                    let new_word = word_shuffles[edge.word_shuffle as usize][word % size];
                    let new_bit = bit_shuffles[edge.bit_shuffle as usize][bit];
                    let block_start = edge.block as usize * size;
                    by_edges.push(Slot::new(block_start + usize::from(new_word), new_bit.into()));
                }
                assert_eq!(by_edges, expected);
            }
        }
    }
}
