//! Breadth-first search over a dense table, a layer at a time and with no queue.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fewest_puzzle::Tile;
use rayon::prelude::*;

use super::kernel::{BitShuffle, Pull};
use super::layout::{Blocked, Layout, Slot, WORD_BITS};
use super::planes::{Word, mark, pattern, place, slots, unseen};
use crate::rank::{Rank, Ranker};
use crate::space::Space;

/// Words searched between two updates of the table. Nothing is written while threads read.
pub(super) const BATCH_WORDS: usize = 1 << 16;
/// Fewer words than this are not worth handing to another thread.
const TASK_WORDS: usize = 1 << 12;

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

/// One board at a time: outward from the frontier, or, once that is larger than what is left,
/// inward from the unseen boards.
fn sweep_flat<const P: usize>(
    space: &Space,
    ranker: &Ranker,
    origins: &[(usize, u128)],
    words: &mut [Word<P>],
    observer: &mut impl Observer,
) {
    let outward = space.outward();
    let mut frontier = vec![0u128; words.len()];
    origins.iter().for_each(|&(index, bit)| frontier[index] |= bit);
    let mut next: Vec<_> = (0..2 * words.len()).map(|_| AtomicU64::new(0)).collect();
    let mut count = origins.len() as u64;
    let mut remaining = ranker.count() - count;
    for depth in 1.. {
        let inward = remaining < 2 * count;
        let is_set = |Slot(slot)| next[(slot / 64) as usize].load(Relaxed) >> (slot % 64) & 1 == 1;
        let set = |Slot(slot)| next[(slot / 64) as usize].fetch_or(1 << (slot % 64), Relaxed);
        let search = |(board, after): &mut (Vec<Tile>, Vec<Tile>), index: usize| {
            let bits = if inward { unseen(&words[index]) } else { frontier[index] };
            for slot in slots(index, bits).take_while(|slot| slot.0 < ranker.count()) {
                ranker.unrank(Rank(slot.0), board);
                let mut neighbours = (if inward { &space.inward } else { &outward }.iter())
                    .filter_map(|it| {
                        if it.apply(board, after) { Some(Slot(ranker.rank(after).0)) } else { None }
                    });
                if !inward {
                    neighbours.filter(|&it| !is_set(it)).for_each(|it| _ = set(it));
                } else if neighbours.any(|it| frontier[place(it).0] & place(it).1 != 0) {
                    set(slot);
                }
            }
        };
        let buffers = || (vec![Tile(0); space.cells()], vec![Tile(0); space.cells()]);
        let least = TASK_WORDS / WORD_BITS as usize;
        (0..words.len()).into_par_iter().with_min_len(least).for_each_init(buffers, search);
        // `next` is never cleared: it stands for all boards seen, and spares most of the writes.
        let code = pattern(depth);
        count = 0;
        for ((word, fresh), halves) in words.iter_mut().zip(&mut frontier).zip(next.chunks_mut(2)) {
            let reached = u128::from(*halves[0].get_mut()) | u128::from(*halves[1].get_mut()) << 64;
            *fresh = reached & unseen(word);
            mark(word, *fresh, &code);
            count += u64::from(fresh.count_ones());
        }
        remaining -= count;
        observer.found(0, &frontier);
        if !observer.layer_done(count) {
            return;
        }
    }
}
