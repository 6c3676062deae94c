//! Finding the next layer of a flat table, one board at a time.
//!
//! While the frontier is small, the search goes *outward*: it makes every move from each board of
//! the frontier. Near the end few boards are left unseen, and it is quicker to go *inward*: to ask
//! of each unseen board whether some move takes it into the frontier.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fewest_puzzle::{Action, Tile};
use fewest_task::{Cancel, Cancelled};
use rayon::prelude::*;

use crate::rank::Ranker;
use crate::space::Space;
use crate::table::halves::{Change, Halves};
use crate::table::planes::{Planes, mark, uniform, unseen};
use crate::table::recorder::Recorder;
use crate::table::slot::{Slot, WORD_BITS, set_bits};

/// Fewer words than this are not worth handing to another thread.
const MIN_WORDS_PER_TASK: usize = 32;
/// The search goes inward once there are fewer than this many unseen boards for each board of the
/// frontier. It is above 1 because an inward search stops at a board's first useful move.
const INWARD_RATIO: u64 = 2;

/// What the search of a flat table keeps from one layer to the next.
pub(super) struct FlatSweep<'a> {
    space: &'a Space,
    ranker: &'a Ranker,
    outward: Vec<Action>,
    halves: Option<Halves>,
    /// The last layer found, as a bit for each rank.
    frontier: Vec<u128>,
    frontier_size: u64,
    unseen_count: u64,
    /// Every board that a move has reached. It is never cleared, so a board that is reached again
    /// costs a read and no write.
    reached: SharedBitSet,
}

impl<'a> FlatSweep<'a> {
    /// The memory that a sweep of `word_count` words takes, besides the table itself.
    pub fn bytes(space: &Space, word_count: u64) -> u64 {
        let frontier_and_reached = 2 * size_of::<u128>() as u64 * word_count;
        frontier_and_reached + Halves::bytes(&space.tile_set, space.cells()).unwrap_or(0)
    }

    /// Starts with `origins` as the frontier, and every other board unseen.
    pub fn new(space: &'a Space, ranker: &'a Ranker, origins: &[Slot]) -> Self {
        let word_count = ranker.count().div_ceil(WORD_BITS) as usize;
        let mut frontier = vec![0; word_count];
        for origin in origins {
            frontier[origin.word()] |= origin.mask();
        }
        Self {
            space,
            ranker,
            outward: space.outward(),
            halves: Halves::new(&space.tile_set, space.cells()),
            frontier,
            frontier_size: origins.len() as u64,
            unseen_count: ranker.count() - origins.len() as u64,
            reached: SharedBitSet::new(word_count),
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
        if self.unseen_count < INWARD_RATIO * self.frontier_size {
            self.search_inward(table, cancel)?;
        } else {
            self.search_outward(cancel)?;
        }

        let code = uniform(depth);
        let mut layer_size = 0;
        let words = table.iter_mut().zip(&mut self.frontier).zip(self.reached.words());
        for ((word, frontier), reached) in words {
            *frontier = reached & unseen(word);
            mark(word, *frontier, &code);
            layer_size += u64::from(frontier.count_ones());
        }
        self.frontier_size = layer_size;
        self.unseen_count -= layer_size;
        recorder.record(0, &self.frontier);
        Ok(layer_size)
    }

    /// Adds every outward neighbour of the frontier to `reached`.
    fn search_outward(&self, cancel: &Cancel) -> Result<(), Cancelled> {
        let frontier_in = |word: usize| self.frontier[word];
        self.visit_neighbours(frontier_in, &self.outward, cancel, |_rank, neighbour| {
            self.reached.insert(neighbour);
            ControlFlow::Continue(())
        })
    }

    /// Adds every unseen board that has an inward move into the frontier to `reached`.
    fn search_inward<const P: usize>(
        &self,
        table: &[Planes<P>],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let unseen_in = |word: usize| unseen(&table[word]);
        self.visit_neighbours(unseen_in, &self.space.inward, cancel, |rank, neighbour| {
            let slot = Slot(neighbour);
            if (self.frontier[slot.word()] >> slot.bit()) & 1 == 0 {
                return ControlFlow::Continue(());
            }
            self.reached.insert(rank);
            ControlFlow::Break(())
        })
    }

    /// Makes each of `actions` on a set of boards, in parallel.
    ///
    /// `boards_in` gives the set, a word at a time. `visit` gets the ranks before and after a move,
    /// and may break to skip the board's other moves.
    fn visit_neighbours(
        &self,
        boards_in: impl Fn(usize) -> u128 + Sync,
        actions: &[Action],
        cancel: &Cancel,
        visit: impl Fn(u64, u64) -> ControlFlow<()> + Sync,
    ) -> Result<(), Cancelled> {
        if let Some(halves) = &self.halves {
            let changes: Vec<Change> = actions.iter().map(Change::new).collect();
            return self.for_each_rank(
                boards_in,
                cancel,
                || halves.cursor(),
                |cursor, rank| {
                    halves.visit_neighbours(cursor, rank, &changes, |next| visit(rank, next));
                },
            );
        }
        let empty_board = vec![Tile(0); self.space.cells()];
        self.for_each_rank(
            boards_in,
            cancel,
            || [empty_board.clone(), empty_board.clone()],
            |[board, next], rank| {
                self.ranker.unrank(rank, board);
                for action in actions {
                    if action.apply(board, next) && visit(rank, self.ranker.rank(next)).is_break() {
                        break;
                    }
                }
            },
        )
    }

    /// Calls `visit` with the rank of each board of a set, in parallel. Each task has its own
    /// scratch space from `new_scratch`, and takes its ranks in rising order.
    fn for_each_rank<Scratch>(
        &self,
        boards_in: impl Fn(usize) -> u128 + Sync,
        cancel: &Cancel,
        new_scratch: impl Fn() -> Scratch + Send + Sync,
        visit: impl Fn(&mut Scratch, u64) + Sync,
    ) -> Result<(), Cancelled> {
        let board_count = self.ranker.count();
        let words = (0..self.frontier.len()).into_par_iter().with_min_len(MIN_WORDS_PER_TASK);
        words.for_each_init(new_scratch, |scratch, word| {
            let boards = boards_in(word);
            if boards == 0 || cancel.is_requested() {
                return;
            }
            for bit in set_bits(boards) {
                let Slot(rank) = Slot::new(word, bit);
                // The last word has spare bits, which look like unseen boards.
                if rank < board_count {
                    visit(scratch, rank);
                }
            }
        });
        cancel.check()
    }
}

/// A set of ranks that many threads can add to at once.
struct SharedBitSet {
    /// Two for each word of the table, since there are no 128-bit atomics.
    half_words: Vec<AtomicU64>,
}

impl SharedBitSet {
    fn new(word_count: usize) -> Self {
        Self { half_words: (0..2 * word_count).map(|_| AtomicU64::new(0)).collect() }
    }

    #[inline(always)]
    fn insert(&self, rank: u64) {
        let half_word = &self.half_words[(rank / 64) as usize];
        let mask = 1 << (rank % 64);
        // An atomic write is far slower than a read, and most boards are reached many times.
        if half_word.load(Relaxed) & mask == 0 {
            half_word.fetch_or(mask, Relaxed);
        }
    }

    /// The set as words of the table.
    fn words(&mut self) -> impl Iterator<Item = u128> {
        let (pairs, _) = self.half_words.as_chunks_mut();
        pairs
            .iter_mut()
            .map(|[low, high]| u128::from(*low.get_mut()) | (u128::from(*high.get_mut()) << 64))
    }
}
