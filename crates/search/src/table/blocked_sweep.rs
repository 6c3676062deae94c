//! Finding the next layer of a table that is a [`BlockGraph`].
//!
//! There is no queue. Each block asks which of its unseen boards have an inward move to a board
//! with the code of the frontier, which is the last layer found. Older layers that share that code
//! do no harm, because every board that is one move from them has already been seen.
//!
//! Blocks are handled in batches. Threads first search a batch, reading the table and writing only
//! to a buffer, and then copy the buffer into the table. So nothing needs a lock or an atomic.

use std::iter::Peekable;

use fewest_task::{Cancel, Cancelled};
use rayon::prelude::*;

use crate::table::block_graph::{Block, BlockGraph, Edge};
use crate::table::kernel::BlockMove;
use crate::table::planes::{Planes, mark, uniform, unseen};
use crate::table::recorder::Recorder;
use crate::table::slot::Slot;

/// The most words in a batch.
const BATCH_WORDS: usize = 1 << 16;
/// Fewer words than this are not worth sharing between threads.
const MIN_PARALLEL_WORDS: usize = 1 << 12;

/// What the search of a blocked table keeps from one layer to the next.
pub(super) struct BlockedSweep<'a> {
    graph: &'a BlockGraph<'a>,
    /// How many boards of each block are still unseen.
    unseen_counts: Vec<u32>,
    /// Whether each block holds a board of the frontier.
    holds_frontier: Vec<bool>,
    /// Room for the boards that one batch finds.
    buffer: Vec<u128>,
}

/// The boards of the new layer that lie in one block.
struct NewBoards<'a> {
    block: usize,
    /// A word of bits for each word of the block.
    boards: &'a mut [u128],
    count: u32,
}

impl<'a> BlockedSweep<'a> {
    /// The memory that a sweep of `word_count` words takes, besides the table and its graph.
    pub fn bytes(word_count: usize) -> u64 {
        (size_of::<u128>() * word_count.min(BATCH_WORDS)) as u64
    }

    /// Starts with `origins` as the frontier, and every other board unseen.
    pub fn new(graph: &'a BlockGraph<'a>, origins: &[Slot]) -> Self {
        let mut unseen_counts: Vec<u32> = graph.blocks.iter().map(Block::board_count).collect();
        let mut holds_frontier = vec![false; graph.blocks.len()];
        for origin in origins {
            let block = graph.block_of(*origin);
            holds_frontier[block] = true;
            unseen_counts[block] -= 1;
        }
        let word_count = graph.blocks.last().map_or(0, |block| block.words().end);
        Self { graph, unseen_counts, holds_frontier, buffer: vec![0; word_count.min(BATCH_WORDS)] }
    }

    /// Marks the boards at distance `depth` in `table`, and returns how many there are.
    pub fn next_layer<const P: usize>(
        &mut self,
        depth: u32,
        table: &mut [Planes<P>],
        recorder: &mut Recorder,
        cancel: &Cancel,
    ) -> Result<u64, Cancelled> {
        let mut buffer = std::mem::take(&mut self.buffer);
        let mut holds_new_layer = vec![false; self.graph.blocks.len()];
        let mut layer_size = 0;
        let mut blocks = self.blocks_worth_searching().into_iter().peekable();
        while blocks.peek().is_some() {
            cancel.check()?;
            let mut batch = self.next_batch(&mut blocks, &mut buffer);
            self.search_batch(&mut batch, depth, table);
            batch.retain(|find| find.count > 0);
            for find in &batch {
                recorder.record(self.graph.blocks[find.block].words().start, find.boards);
                holds_new_layer[find.block] = true;
                self.unseen_counts[find.block] -= find.count;
                layer_size += u64::from(find.count);
            }
            mark_blocks(table, &self.graph.blocks, &batch, depth);
        }
        self.holds_frontier = holds_new_layer;
        self.buffer = buffer;
        Ok(layer_size)
    }

    /// The blocks that have both an unseen board and a move into the frontier, in rising order.
    fn blocks_worth_searching(&self) -> Vec<usize> {
        (0..self.graph.blocks.len())
            .filter(|&block| self.unseen_counts[block] > 0)
            .filter(|&block| self.edges_to_frontier(block).next().is_some())
            .collect()
    }

    /// The edges from `block` to blocks that hold a board of the frontier.
    fn edges_to_frontier(&self, block: usize) -> impl Iterator<Item = &Edge> {
        self.graph.edges[block].iter().filter(|edge| self.holds_frontier[edge.block as usize])
    }

    /// Takes as many of `blocks` as fit in `buffer`, and gives each its own stretch of that.
    fn next_batch<'b>(
        &self,
        blocks: &mut Peekable<impl Iterator<Item = usize>>,
        mut buffer: &'b mut [u128],
    ) -> Vec<NewBoards<'b>> {
        let mut batch = Vec::new();
        while let Some(&block) = blocks.peek()
            && let Some(boards) = buffer.split_off_mut(..self.graph.blocks[block].words().len())
        {
            blocks.next();
            batch.push(NewBoards { block, boards, count: 0 });
        }
        batch
    }

    fn search_batch<const P: usize>(
        &self,
        batch: &mut [NewBoards],
        depth: u32,
        table: &[Planes<P>],
    ) {
        let search = |find: &mut NewBoards| {
            find.count = self.search_block(find.block, depth, table, find.boards)
        };
        if is_worth_sharing(batch) {
            batch.par_iter_mut().for_each(search);
        } else {
            batch.iter_mut().for_each(search);
        }
    }

    /// Writes the boards of `block` at distance `depth` to `found`, and returns their number.
    fn search_block<const P: usize>(
        &self,
        block: usize,
        depth: u32,
        table: &[Planes<P>],
        found: &mut [u128],
    ) -> u32 {
        let BlockGraph { blocks, word_shuffles, bit_shuffles, .. } = self.graph;
        let used_bits = blocks[block].used_bits();
        let own_words = &table[blocks[block].words()];

        // Start from the unseen boards, and remove those that a move takes into the frontier.
        // Later moves can then skip the words that have no candidate left.
        for (boards, word) in found.iter_mut().zip(own_words) {
            *boards = unseen(word) & used_bits;
        }
        for edge in self.edges_to_frontier(block) {
            let block_move = BlockMove {
                destination: &table[blocks[edge.block as usize].words()],
                word_shuffle: &word_shuffles[edge.word_shuffle as usize],
                bit_shuffle: &bit_shuffles[edge.bit_shuffle as usize],
                frontier_code: uniform(depth - 1),
            };
            block_move.remove_hits(found);
        }
        // The new layer is the boards that were removed.
        for (boards, word) in found.iter_mut().zip(own_words) {
            *boards ^= unseen(word) & used_bits;
        }
        found.iter().map(|boards| boards.count_ones()).sum()
    }
}

fn is_worth_sharing(batch: &[NewBoards]) -> bool {
    batch.iter().map(|find| find.boards.len()).sum::<usize>() >= MIN_PARALLEL_WORDS
}

/// Gives the boards in `finds`, whose blocks must be in rising order, the code for `depth`.
fn mark_blocks<const P: usize>(
    table: &mut [Planes<P>],
    blocks: &[Block],
    finds: &[NewBoards],
    depth: u32,
) {
    // Borrow each block separately, so that threads can write to them at the same time.
    let (mut rest, mut rest_start) = (table, 0);
    let mut updates = Vec::new();
    for find in finds {
        let range = blocks[find.block].words();
        let (words, later) = rest[range.start - rest_start..].split_at_mut(range.len());
        (rest, rest_start) = (later, range.end);
        updates.push((words, &*find.boards));
    }

    let code = uniform(depth);
    if !is_worth_sharing(finds) {
        for (words, boards) in updates {
            mark_words(words, boards, code);
        }
    } else {
        updates.into_par_iter().for_each(|(words, boards)| mark_words(words, boards, code));
    }
}

fn mark_words<const P: usize>(words: &mut [Planes<P>], board_bits: &[u128], code: Planes<P>) {
    for (word, &boards) in words.iter_mut().zip(board_bits) {
        mark(word, boards, &code);
    }
}
