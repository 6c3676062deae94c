//! The blocked layout, which lets one move be made on up to 128 boards at once.
//!
//! A board is [`split`](super::split) into three parts. The rank of the outer part picks a *block*
//! of the table, the rank of the middle part a word of that block, and the rank of the inner part
//! a bit of that word.
//!
//! Take one block and one move. All boards of the block land in one other block. All boards of a
//! word land in one word there, and the bits of every word are shuffled in the same way. So each
//! block has one [`Edge`] for each move.
//!
//! With 13 pancakes, for example, five tiles are inner (120 of a word's bits) and seven are middle
//! (5,040 words a block). There is a block for each of the 10,296 ways to place the last tile and
//! the twelve placeholders.

use std::sync::OnceLock;

use fewest_puzzle::{Action, Board, Tile};
use rayon::prelude::*;

use crate::rank::Ranker;
use crate::space::Space;
use crate::table::block_graph::{
    Block, BlockGraph, EDGE_NANOSECONDS, Edge, MIN_BOARDS_PER_WORD, Numbering,
};
use crate::table::kernel::{BitShuffle, WordShuffle};
use crate::table::slot::Slot;
use crate::table::split::{PerPart, Split, SplitPlan};

/// This many blocks times moves, each of which needs an [`Edge`], are allowed in any table.
const FEW_EDGES: u64 = 1 << 20;
/// More are allowed if there are this many words for each, so that they add little to its memory.
const WORDS_PER_EDGE: u64 = 64;
/// The most memory for the look-up tables of all shuffles.
const MAX_SHUFFLE_BYTES: usize = 64 << 20;
/// The memory for one shuffle of words, besides its look-up table.
const WORD_SHUFFLE_OVERHEAD_BYTES: usize = 64;
/// The memory for one shuffle of bits.
const BIT_SHUFFLE_BYTES: usize = 576;

/// The slots of a blocked table.
pub(super) struct Blocked {
    split: Split,
    block_count: usize,
    inward: Vec<Action>,
    /// Finding these takes far longer than the rest, and a table's price is known without them.
    links: OnceLock<Links>,
}

/// How the moves connect the blocks.
struct Links {
    /// For each block, an edge for each inward move that is possible there.
    edges: Vec<Vec<Edge>>,
    /// The different things that moves do to the middle part.
    middle_actions: Vec<Action>,
    /// The different things that moves do to the inner part.
    inner_actions: Vec<Action>,
}

impl Blocked {
    /// Returns `None` if the boards cannot be split, or if the layout would not pay for itself.
    pub fn new(space: &Space) -> Option<Self> {
        let plan = SplitPlan::new(space)?;
        let arrangements = plan.arrangements()?;
        let edge_count = arrangements.outer.checked_mul(space.inward.len().max(1) as u64)?;
        let word_count = arrangements.outer.checked_mul(arrangements.middle)?;
        let max_edges = FEW_EDGES.max(word_count / WORDS_PER_EDGE);
        if arrangements.inner < MIN_BOARDS_PER_WORD || edge_count > max_edges {
            return None;
        }
        let blocked = Self {
            split: Split::new(plan),
            block_count: arrangements.outer as usize,
            inward: space.inward.clone(),
            links: OnceLock::new(),
        };
        let most_shuffles = |part: &Ranker| {
            let rearrangements = (1..=part.cells()).fold(1, usize::saturating_mul);
            let possible = if space.only_advances() { space.inward.len() } else { rearrangements };
            possible.min(edge_count as usize)
        };
        let at_most = blocked.shuffle_bytes(
            most_shuffles(blocked.split.middle()),
            most_shuffles(blocked.split.inner()),
        );
        (at_most <= MAX_SHUFFLE_BYTES || blocked.real_shuffle_bytes() <= MAX_SHUFFLE_BYTES)
            .then_some(blocked)
    }

    pub fn block_count(&self) -> usize {
        self.block_count
    }

    pub fn words_per_block(&self) -> usize {
        self.split.middle().count() as usize
    }

    /// Whether the table has this layout only because it is so large.
    pub fn has_many_edges(&self) -> bool {
        (self.block_count * self.inward.len()) as u64 > FEW_EDGES
    }

    fn links(&self) -> &Links {
        self.links.get_or_init(|| {
            let (mut middle, mut inner) = (Numbering::default(), Numbering::default());
            let mut edges = Vec::new();
            for block in 0..self.block_count as u64 {
                let effects =
                    self.inward.iter().filter_map(|action| self.split.effect(block, action));
                let edges_of_block = effects.map(|effect| Edge {
                    block: effect.outer_rank as u32,
                    word_shuffle: middle.number_of(effect.on_middle),
                    bit_shuffle: inner.number_of(effect.on_inner),
                });
                edges.push(edges_of_block.collect());
            }
            Links { edges, middle_actions: middle.into_items(), inner_actions: inner.into_items() }
        })
    }

    pub fn graph(&self) -> BlockGraph<'_> {
        let Links { edges, middle_actions, inner_actions } = self.links();
        let (size, boards_per_word) = (self.words_per_block(), self.split.inner().count() as usize);
        let block = |index: usize| Block::new(index * size, size, boards_per_word);
        let word_shuffle = |action| WordShuffle::Whole(self.split.middle().images(action));
        let bit_shuffle = |action| BitShuffle::new((0..).zip(self.split.inner().images(action)));
        BlockGraph {
            blocks: (0..self.block_count).map(block).collect(),
            edges: edges.into(),
            word_shuffles: middle_actions.par_iter().map(word_shuffle).collect(),
            bit_shuffles: inner_actions.iter().map(bit_shuffle).collect(),
        }
    }

    /// The memory that the [`graph`](Self::graph) takes, besides its shuffles.
    pub fn edge_bytes(&self) -> u64 {
        BlockGraph::bytes_besides_shuffles(
            self.block_count as u64,
            (self.block_count * self.inward.len()) as u64,
        )
    }

    /// Roughly how long it takes to find the [`graph`](Self::graph).
    pub fn graph_nanoseconds(&self) -> u64 {
        (self.block_count * self.inward.len()) as u64 * EDGE_NANOSECONDS
    }

    /// The memory that its shuffles take.
    pub fn real_shuffle_bytes(&self) -> usize {
        self.shuffle_bytes(self.links().middle_actions.len(), self.links().inner_actions.len())
    }

    fn shuffle_bytes(&self, word_shuffles: usize, bit_shuffles: usize) -> usize {
        let per_word_shuffle =
            size_of::<u16>() * self.words_per_block() + WORD_SHUFFLE_OVERHEAD_BYTES;
        word_shuffles * per_word_shuffle + bit_shuffles * BIT_SHUFFLE_BYTES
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
        assert_eq!(blocked.split.inner().count(), 120);
        assert_eq!(blocked.words_per_block(), 5040);
        assert_eq!(blocked.block_count(), 10_296);
    }

    #[test]
    fn edges_lead_to_the_slots_of_the_moved_boards() {
        for puzzle in [examples::pancakes(8), examples::sliding(3, 3), examples::lights_out(4, 5)] {
            let (space, blocked) = layout_of(&puzzle);
            blocked.graph().assert_follows(
                &space,
                |slot| blocked.board(slot),
                |board| blocked.slot(board),
            );
        }
    }
}
