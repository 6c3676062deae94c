//! Breadth-first search over a flat table, one board at a time.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fewest_puzzle::Tile;
use rayon::prelude::*;

use super::halves::{Change, Halves};
use super::layout::WORD_BITS;
use super::planes::{Word, mark, pattern, slots, unseen};
use super::sweep::{Observer, TASK_WORDS};
use crate::rank::{Rank, Ranker};
use crate::space::Space;

/// Goes outward from the frontier, or, once that is larger than what is left, inward from the
/// unseen boards.
pub(super) fn sweep_flat<const P: usize>(
    space: &Space,
    ranker: &Ranker,
    origins: &[(usize, u128)],
    words: &mut [Word<P>],
    observer: &mut impl Observer,
) {
    let (outward, halves) = (space.outward(), Halves::new(&space.stock, space.cells()));
    let mut frontier = vec![0u128; words.len()];
    origins.iter().for_each(|&(index, bit)| frontier[index] |= bit);
    let mut next: Vec<_> = (0..2 * words.len()).map(|_| AtomicU64::new(0)).collect();
    let mut count = origins.len() as u64;
    let mut remaining = ranker.count() - count;
    for depth in 1.. {
        let inward = remaining < 2 * count;
        let actions = if inward { &space.inward } else { &outward };
        let changes: Vec<_> = actions.iter().map(Change::new).collect();
        let set = |rank: u64| {
            let (word, bit) = (&next[(rank / 64) as usize], 1 << (rank % 64));
            if word.load(Relaxed) & bit == 0 {
                word.fetch_or(bit, Relaxed);
            }
        };
        // Returns whether to stop at this neighbour.
        let meet = |rank: u64| {
            if inward {
                frontier[(rank / WORD_BITS) as usize] >> (rank % WORD_BITS) & 1 == 1
            } else {
                set(rank);
                false
            }
        };
        let ranks = |index: usize| {
            let bits = if inward { unseen(&words[index]) } else { frontier[index] };
            slots(index, bits).map(|slot| slot.0).take_while(|&rank| rank < ranker.count())
        };
        let indices =
            (0..words.len()).into_par_iter().with_min_len(TASK_WORDS / WORD_BITS as usize);
        match &halves {
            Some(halves) => indices.for_each_init(
                || halves.cursor(),
                |cursor, index| {
                    let is_met = |&rank: &u64| halves.any_neighbour(cursor, rank, &changes, meet);
                    ranks(index).filter(is_met).for_each(set);
                },
            ),
            None => indices.for_each_init(
                || [(); 2].map(|()| vec![Tile(0); space.cells()]),
                |[board, after], index| {
                    let is_met = |&rank: &u64| {
                        ranker.unrank(Rank(rank), board);
                        actions
                            .iter()
                            .any(|it| it.apply(board, after) && meet(ranker.rank(after).0))
                    };
                    ranks(index).filter(is_met).for_each(set);
                },
            ),
        }
        // `next` is never cleared: it stands for all boards seen, and spares most of the writes.
        let code = pattern(depth);
        count = 0;
        for ((word, fresh), parts) in words.iter_mut().zip(&mut frontier).zip(next.chunks_mut(2)) {
            let reached = u128::from(*parts[0].get_mut()) | u128::from(*parts[1].get_mut()) << 64;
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
