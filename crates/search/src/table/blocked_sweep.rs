//! Finding the next layer of a [`blocked`](super::blocked) table.
//!
//! There is no queue. Each block asks which of its unseen boards have an inward move to a board
//! with the code of the frontier, which is the last layer found. Older layers that share that code
//! do no harm, because every board that is one move from them has already been seen.
//!
//! Blocks are handled in batches. Threads first search a batch, reading the table and writing only
//! to a buffer, and then copy the buffer into the table. So nothing needs a lock or an atomic.

use fewest_task::{Cancel, Cancelled};
use rayon::prelude::*;

use crate::table::blocked::{Blocked, Edge};
use crate::table::kernel::{BitShuffle, BlockMove};
use crate::table::planes::{Planes, mark, uniform, unseen};
use crate::table::recorder::Recorder;
use crate::table::slot::Slot;

/// The most words in a batch.
const BATCH_WORDS: usize = 1 << 16;
/// Fewer words than this are not worth sharing between threads.
const MIN_PARALLEL_WORDS: usize = 1 << 12;

/// What the search of a blocked table keeps from one layer to the next.
pub(super) struct BlockedSweep<'a> {
    layout: &'a Blocked,
    word_shuffles: Vec<Vec<u16>>,
    bit_shuffles: Vec<BitShuffle>,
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
    boards: &'a [u128],
}

impl<'a> BlockedSweep<'a> {
    /// The memory that a sweep with `move_count` moves takes, besides the table itself.
    pub fn bytes(layout: &Blocked, move_count: usize) -> u64 {
        let buffer_words = (layout.block_count() * layout.words_per_block()).min(BATCH_WORDS);
        (layout.bytes(move_count) + size_of::<u128>() * buffer_words) as u64
    }

    /// Starts with `origins` as the frontier, and every other board unseen.
    pub fn new(layout: &'a Blocked, origins: &[Slot]) -> Self {
        let block_size = layout.words_per_block();
        let boards_per_block = block_size as u32 * layout.used_bits().count_ones();
        let mut unseen_counts = vec![boards_per_block; layout.block_count()];
        let mut holds_frontier = vec![false; layout.block_count()];
        for origin in origins {
            let block = origin.word() / block_size;
            holds_frontier[block] = true;
            unseen_counts[block] -= 1;
        }
        let buffer_blocks = (BATCH_WORDS / block_size).min(layout.block_count());
        Self {
            layout,
            word_shuffles: layout.word_shuffles(),
            bit_shuffles: layout.bit_shuffles().map(|images| BitShuffle::new(&images)).collect(),
            unseen_counts,
            holds_frontier,
            buffer: vec![0; buffer_blocks * block_size],
        }
    }

    /// Marks the boards at distance `depth` in `table`, and returns how many there are.
    pub fn next_layer<const P: usize>(
        &mut self,
        depth: u32,
        table: &mut [Planes<P>],
        recorder: &mut Recorder,
        cancel: &Cancel,
    ) -> Result<u64, Cancelled> {
        let block_size = self.layout.words_per_block();
        let mut buffer = std::mem::take(&mut self.buffer);
        let mut holds_new_layer = vec![false; self.layout.block_count()];
        let mut layer_size = 0;
        for batch in self.blocks_worth_searching().chunks(BATCH_WORDS / block_size) {
            cancel.check()?;
            let counts = self.search_batch(batch, depth, table, &mut buffer);
            let mut finds = Vec::new();
            for ((&block, boards), count) in batch.iter().zip(buffer.chunks(block_size)).zip(counts)
            {
                if count > 0 {
                    recorder.record(block * block_size, boards);
                    holds_new_layer[block] = true;
                    self.unseen_counts[block] -= count;
                    layer_size += u64::from(count);
                    finds.push(NewBoards { block, boards });
                }
            }
            mark_blocks(table, block_size, &finds, depth);
        }
        self.holds_frontier = holds_new_layer;
        self.buffer = buffer;
        Ok(layer_size)
    }

    /// The blocks that have both an unseen board and a move into the frontier, in rising order.
    fn blocks_worth_searching(&self) -> Vec<usize> {
        (0..self.layout.block_count())
            .filter(|&block| self.unseen_counts[block] > 0)
            .filter(|&block| self.edges_to_frontier(block).next().is_some())
            .collect()
    }

    /// The edges from `block` to blocks that hold a board of the frontier.
    fn edges_to_frontier(&self, block: usize) -> impl Iterator<Item = &Edge> {
        self.layout.edges_from(block).iter().filter(|edge| self.holds_frontier[edge.block as usize])
    }

    /// Searches each block of `batch` into its own stretch of `buffer`, and returns their counts.
    fn search_batch<const P: usize>(
        &self,
        batch: &[usize],
        depth: u32,
        table: &[Planes<P>],
        buffer: &mut [u128],
    ) -> Vec<u32> {
        let block_size = self.layout.words_per_block();
        let search = |(found, &block)| self.search_block(block, depth, table, found);
        if batch.len() * block_size < MIN_PARALLEL_WORDS {
            buffer.chunks_mut(block_size).zip(batch).map(search).collect()
        } else {
            buffer.par_chunks_mut(block_size).zip(batch).map(search).collect()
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
        let block_size = self.layout.words_per_block();
        let used_bits = self.layout.used_bits();
        let own_words = &table[block * block_size..][..block_size];

        // Start from the unseen boards, and remove those that a move takes into the frontier.
        // Later moves can then skip the words that have no candidate left.
        for (boards, word) in found.iter_mut().zip(own_words) {
            *boards = unseen(word) & used_bits;
        }
        for edge in self.edges_to_frontier(block) {
            let block_move = BlockMove {
                destination: &table[edge.block as usize * block_size..][..block_size],
                word_shuffle: &self.word_shuffles[edge.word_shuffle as usize],
                bit_shuffle: &self.bit_shuffles[edge.bit_shuffle as usize],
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

/// Gives the boards in `finds`, whose blocks must be in rising order, the code for `depth`.
fn mark_blocks<const P: usize>(
    table: &mut [Planes<P>],
    block_size: usize,
    finds: &[NewBoards],
    depth: u32,
) {
    // Borrow each block separately, so that threads can write to them at the same time.
    let mut blocks = table.chunks_mut(block_size);
    let mut next_block = 0;
    let mut updates = Vec::new();
    for find in finds {
        let words = blocks.nth(find.block - next_block).expect("the block is in the table");
        next_block = find.block + 1;
        updates.push((words, find.boards));
    }

    let code = uniform(depth);
    if updates.len() * block_size < MIN_PARALLEL_WORDS {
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
