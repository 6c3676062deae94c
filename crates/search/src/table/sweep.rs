//! Breadth-first search over a dense table, a layer at a time and with no queue.

use rayon::prelude::*;

use super::flat::sweep_flat;
use super::kernel::{BitShuffle, Pull};
use super::layout::{Blocked, Layout};
use super::planes::{Word, mark, pattern, place, unseen};
use crate::space::Space;

/// Words searched between two updates of the table. Nothing is written while threads read.
pub(super) const BATCH_WORDS: usize = 1 << 16;
/// Fewer words than this are not worth handing to another thread.
pub(super) const TASK_WORDS: usize = 1 << 12;

/// Hears of the boards found, in order of distance.
pub(super) trait Observer {
    /// New boards, as bits of the words from `first` on.
    fn found(&mut self, first: usize, bits: &[u128]);
    /// Ends the layer. Returns whether to search for another.
    fn layer_done(&mut self, count: u64) -> bool;
}

pub(super) fn sweep<const P: usize>(
    space: &Space,
    layout: &Layout,
    words: &mut [Word<P>],
    observer: &mut impl Observer,
) {
    let origins: Vec<_> = space.origins.iter().map(|origin| place(layout.slot(origin))).collect();
    for &(index, bit) in &origins {
        mark(&mut words[index], bit, &pattern(0));
        observer.found(index, &[bit]);
    }
    if observer.layer_done(origins.len() as u64) {
        match layout {
            Layout::Blocked(blocked) => sweep_blocks(blocked, &origins, words, observer),
            Layout::Flat(ranker) => sweep_flat(space, ranker, &origins, words, observer),
        }
    }
}

/// Each block asks which of its unseen boards are one move from the frontier. Older layers that
/// share the frontier's code do no harm: what is one move from them has been seen.
fn sweep_blocks<const P: usize>(
    layout: &Blocked,
    origins: &[(usize, u128)],
    words: &mut [Word<P>],
    observer: &mut impl Observer,
) {
    let (size, used) = (layout.block_words(), layout.used_bits());
    let word_shuffles = layout.word_shuffles();
    let bit_shuffles: Vec<_> = layout.bit_shuffles().map(|it| BitShuffle::new(&it)).collect();
    let mut remaining = vec![size as u32 * used.count_ones(); layout.edges.len()];
    let mut in_frontier = vec![false; layout.edges.len()];
    for (index, _) in origins {
        in_frontier[index / size] = true;
        remaining[index / size] -= 1;
    }
    let batch_blocks = BATCH_WORDS / size;
    let mut fresh = vec![0u128; batch_blocks.min(layout.edges.len()) * size];
    for depth in 1.. {
        let live =
            |block: usize| layout.edges[block].iter().filter(|it| in_frontier[it.block as usize]);
        let active: Vec<_> = (0..layout.edges.len())
            .filter(|&block| remaining[block] > 0 && live(block).next().is_some())
            .collect();
        let (mut in_next, mut count) = (vec![false; in_frontier.len()], 0);
        for batch in active.chunks(batch_blocks) {
            let search = |(fresh, &block): (&mut [u128], &usize)| {
                let own = &words[block * size..][..size];
                fresh.iter_mut().zip(own).for_each(|(open, word)| *open = unseen(word) & used);
                for edge in live(block) {
                    let pull = Pull {
                        block: &words[edge.block as usize * size..][..size],
                        words: &word_shuffles[edge.word_shuffle as usize],
                        bits: &bit_shuffles[edge.bit_shuffle as usize],
                        frontier: pattern(depth - 1),
                    };
                    pull.clear(fresh);
                }
                fresh.iter_mut().zip(own).for_each(|(open, word)| *open ^= unseen(word) & used);
                fresh.iter().map(|bits| bits.count_ones()).sum::<u32>()
            };
            let counts: Vec<u32> = if batch.len() * size < TASK_WORDS {
                fresh.chunks_mut(size).zip(batch).map(search).collect()
            } else {
                fresh.par_chunks_mut(size).zip(batch).map(search).collect()
            };
            let mut updates = Vec::new();
            let (mut rest, mut offset) = (&mut *words, 0);
            for ((fresh, &block), found) in fresh.chunks(size).zip(batch).zip(counts) {
                if found > 0 {
                    observer.found(block * size, fresh);
                    in_next[block] = true;
                    remaining[block] -= found;
                    count += u64::from(found);
                    let (own, after) = rest[block * size - offset..].split_at_mut(size);
                    (rest, offset) = (after, (block + 1) * size);
                    updates.push((own, fresh));
                }
            }
            let code = pattern(depth);
            let update = |(own, fresh): (&mut [Word<P>], &[u128])| {
                own.iter_mut().zip(fresh).for_each(|(word, &bits)| mark(word, bits, &code));
            };
            if updates.len() * size < TASK_WORDS {
                updates.into_iter().for_each(update);
            } else {
                updates.into_par_iter().for_each(update);
            }
        }
        if !observer.layer_done(count) {
            return;
        }
        in_frontier = in_next;
    }
}
