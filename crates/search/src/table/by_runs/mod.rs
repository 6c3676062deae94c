//! The layout that lets one move be made on many boards at once, when there are few kinds of tile.
//!
//! The blanks are taken out of the board, which leaves their [placing](placings) and a row of plain
//! tiles. The row is cut into three runs, the outer, the middle and the inner one. The placing, the
//! outer run and the middle run's *mix* of tiles pick a block. That settles the inner run's mix too.
//! The order of the middle run picks a word of the block, and that of the inner run a bit.
//!
//! ```text
//! board   a b b a * b a a b b a
//! row     a b | b a b a | a b b a      block: the blank in cell 4, `a b`, and two of each in the middle
//! ```
//!
//! A move within the runs treats all boards of a block alike. One that carries tiles from run to run
//! does so only for the boards in which those tiles are the same. So [`edges`] gives it an edge for
//! each way that they can be, and the layout pays where moves carry few tiles across.

mod edges;
mod placings;
mod run;

use fewest_puzzle::{Board, MAX_CELLS, Tile, TileSet};
use fewest_task::{Cancel, Cancelled};

use crate::space::Space;
use crate::table::arrangements::for_each_arrangement;
use crate::table::block_graph::{Block, BlockGraph, EDGE_NANOSECONDS, MIN_BOARDS_PER_WORD};
use crate::table::slot::{Slot, WORD_BITS};
use placings::{Placings, Rearrangement};
use run::{Run, number_of};

/// Fewer boards than this are searched sooner one at a time than the edges would be ready.
const MIN_BOARDS: u64 = 1 << 20;
/// A block is given a word for this many boards of the table, so that the shuffles of words take
/// little time beside the search. It gets no more words than fit in a core's cache.
const BOARDS_PER_BLOCK_WORD: u64 = 1 << 16;
const MIN_BLOCK_WORDS: u64 = 1 << 9;
const MAX_BLOCK_WORDS: u64 = 1 << 13;
/// The most entries in the look-up table of a run, and in that of the blocks.
const MAX_ENTRIES: usize = 1 << 22;
/// A move may give each word this many edges on average. With more, a flat table is as quick.
const MAX_EDGES_PER_WORD_AND_MOVE: u64 = 8;
/// There must be this many words for each edge, or the edges would take more time and memory than they.
const WORDS_PER_EDGE: u64 = 2;
/// The memory for one word in a shuffle of words, and for one shuffle of bits.
const SHUFFLED_WORD_BYTES: u64 = 4;
const BIT_SHUFFLE_BYTES: u64 = 640;

/// The slots of a table that is laid out by runs.
pub(super) struct ByRuns {
    placings: Placings,
    middle: Run,
    inner: Run,
    /// The blocks of one placing. Those of each other placing follow in the same order.
    sections: Vec<Section>,
    /// The index in `sections` for each outer run, read as a number, and each mix of the middle run.
    section_numbers: Vec<u32>,
    words_per_placing: usize,
    /// For each placing, what each possible move does.
    moves: Vec<Vec<Rearrangement>>,
}

/// The boards of one placing that form a block.
struct Section {
    outer: Vec<Tile>,
    middle_mix: usize,
    inner_mix: usize,
    /// Counted from the placing's first word.
    first_word: usize,
}

/// The length of the longest run, up to `max_length`, in which no mix has over `max_orders` orders.
fn longest_run(counts: &[usize], max_length: usize, max_orders: u64) -> usize {
    let mut mix = vec![0; counts.len()];
    for length in 0..max_length {
        // The most even mix has the most orders.
        let in_supply = (0..counts.len()).filter(|&kind| mix[kind] < counts[kind]);
        let Some(rarest) = in_supply.min_by_key(|&kind| mix[kind]) else { return length };
        mix[rarest] += 1;
        let has_small_table = counts
            .len()
            .checked_pow(length as u32 + 1)
            .is_some_and(|entries| entries <= MAX_ENTRIES);
        if !has_small_table || TileSet::Counted(mix.clone()).boards(length + 1) > max_orders.into()
        {
            return length;
        }
    }
    max_length
}

impl ByRuns {
    /// Returns `None` if the space is small, or if the layout would not pay for itself.
    pub fn new(space: &Space) -> Option<Self> {
        let boards = u64::try_from(space.boards()).ok().filter(|&boards| boards >= MIN_BOARDS)?;
        let block_words = (boards / BOARDS_PER_BLOCK_WORD).clamp(MIN_BLOCK_WORDS, MAX_BLOCK_WORDS);
        let layout = Self::with_limits(space, block_words, WORD_BITS)?;
        let words = layout.word_count() as u64;
        let pays = boards / words >= MIN_BOARDS_PER_WORD
            && layout.word_moves() / words
                <= MAX_EDGES_PER_WORD_AND_MOVE * space.inward.len() as u64
            && layout.most_edges() <= words / WORDS_PER_EDGE;
        pays.then_some(layout)
    }

    /// The layout with at most so many words in a block and boards in a word, if there is one.
    fn with_limits(space: &Space, block_words: u64, word_boards: u64) -> Option<Self> {
        let placings = Placings::new(space)?;
        let counts = &placings.counts;
        let length: usize = counts.iter().sum();
        let inner_start = length - longest_run(counts, length.checked_sub(1)?, word_boards);
        let middle_start = inner_start - longest_run(counts, inner_start, block_words);
        if middle_start == inner_start || inner_start == length {
            return None;
        }
        let outer_contents = counts
            .len()
            .checked_pow(middle_start as u32)
            .filter(|&entries| entries <= MAX_ENTRIES)?;
        let (middle, inner) =
            (Run::new(middle_start..inner_start, counts), Run::new(inner_start..length, counts));
        let entries =
            Some(outer_contents * middle.mixes.len()).filter(|&entries| entries <= MAX_ENTRIES)?;
        let moves =
            (0..placings.count()).map(|placing| placings.rearrangements(space, placing)).collect();
        let section_numbers = vec![0; entries];
        let mut layout = Self {
            placings,
            middle,
            inner,
            sections: Vec::new(),
            section_numbers,
            words_per_placing: 0,
            moves,
        };
        layout.add_sections();
        Some(layout)
    }

    fn add_sections(&mut self) {
        let counts = self.placings.counts.clone();
        for_each_arrangement(&counts, self.middle.positions.start, &mut |outer, left_over| {
            for middle_mix in 0..self.middle.mixes.len() {
                let rest = left_over.iter().zip(&self.middle.mixes[middle_mix]);
                let rest: Option<Vec<usize>> =
                    rest.map(|(left, &taken)| left.checked_sub(taken)).collect();
                let Some(inner_mix) = rest.and_then(|mix| self.inner.number_of_mix(&mix)) else {
                    continue;
                };
                let entry = self.entry_of(outer, middle_mix);
                self.section_numbers[entry] = self.sections.len() as u32;
                let first_word = self.words_per_placing;
                self.sections.push(Section {
                    outer: outer.to_vec(),
                    middle_mix,
                    inner_mix,
                    first_word,
                });
                self.words_per_placing += self.middle.size_of(middle_mix);
            }
        });
    }

    fn kinds(&self) -> usize {
        self.placings.counts.len()
    }

    /// The index in `section_numbers` for an outer run and a mix of the middle run.
    #[inline(always)]
    fn entry_of(&self, outer: &[Tile], middle_mix: usize) -> usize {
        number_of(outer, self.kinds()) * self.middle.mixes.len() + middle_mix
    }

    pub fn word_count(&self) -> usize {
        self.placings.count() * self.words_per_placing
    }

    /// Over all moves with all placings, the ways in which the tiles that leave `runs` can be.
    fn ways_to_leave(&self, runs: &[&Run]) -> u64 {
        let ways = |each_move: &Rearrangement| {
            let leaving: usize =
                runs.iter().map(|run| edges::leaving(run, &each_move.sources).len()).sum();
            (self.kinds() as u64).saturating_pow(leaving as u32)
        };
        self.moves.iter().flatten().map(ways).fold(0, u64::saturating_add)
    }

    /// How often a move is made on a word, if all blocks are searched once.
    pub fn word_moves(&self) -> u64 {
        self.ways_to_leave(&[&self.inner]).saturating_mul(self.words_per_placing as u64)
    }

    fn most_edges(&self) -> u64 {
        self.ways_to_leave(&[&self.middle, &self.inner]).saturating_mul(self.sections.len() as u64)
    }

    /// Roughly how long it takes to find the [`graph`](Self::graph).
    pub fn graph_nanoseconds(&self) -> u64 {
        self.most_edges() * EDGE_NANOSECONDS
    }

    /// The most memory that the [`graph`](Self::graph) takes.
    pub fn graph_bytes(&self) -> u64 {
        let blocks = (self.placings.count() * self.sections.len()) as u64;
        // For each way that tiles can enter a run, its contents are in one shuffle between them.
        let contents: usize =
            (0..self.middle.mixes.len()).map(|mix| self.middle.size_of(mix)).sum();
        let shuffled_words = self.ways_to_leave(&[&self.middle]) * contents as u64;
        let inner_ways = self.ways_to_leave(&[&self.inner, &self.inner]);
        let bit_shuffles =
            inner_ways.saturating_mul(self.inner.mixes.len() as u64).min(self.most_edges());
        BlockGraph::bytes_besides_shuffles(blocks, self.most_edges())
            + shuffled_words * SHUFFLED_WORD_BYTES
            + bit_shuffles * BIT_SHUFFLE_BYTES
    }

    pub fn graph(&self, cancel: &Cancel) -> Result<BlockGraph<'_>, Cancelled> {
        let mut blocks = Vec::new();
        for placing in 0..self.placings.count() {
            blocks.extend(self.sections.iter().map(|section| {
                let first_word = placing * self.words_per_placing + section.first_word;
                Block::new(
                    first_word,
                    self.middle.size_of(section.middle_mix),
                    self.inner.size_of(section.inner_mix),
                )
            }));
        }
        edges::connect(self, blocks, cancel)
    }

    /// The slot of a legal board.
    #[inline]
    pub fn slot(&self, board: &[Tile]) -> Slot {
        let (mut row, mut scratch) = ([Tile(0); MAX_CELLS], [Tile(0); MAX_CELLS]);
        let placing = self.placings.split(board, &mut row, &mut scratch);
        let middle = self.middle.place_of(&row[self.middle.positions.clone()]);
        let inner = self.inner.place_of(&row[self.inner.positions.clone()]);
        let entry = self.entry_of(&row[..self.middle.positions.start], usize::from(middle.mix));
        let section = &self.sections[self.section_numbers[entry] as usize];
        let word = placing * self.words_per_placing + section.first_word + usize::from(middle.rank);
        Slot::new(word, u64::from(inner.rank))
    }

    /// The board in a slot.
    pub fn board(&self, slot: Slot) -> Board {
        let (placing, word) =
            (slot.word() / self.words_per_placing, slot.word() % self.words_per_placing);
        let section =
            &self.sections[self.sections.partition_point(|section| section.first_word <= word) - 1];
        let middle = self.middle.content(section.middle_mix, word - section.first_word);
        let inner = self.inner.content(section.inner_mix, slot.bit() as usize);
        self.placings.join(placing, &[&section.outer, middle, inner].concat())
    }
}

#[cfg(test)]
mod tests {
    use fewest_puzzle::{Family, KNIGHT, ORTHOGONAL, Shape, Turn};

    use super::*;
    use crate::examples::puzzle_of;

    fn slide(blank: u8, steps: &[(i32, i32)]) -> Family {
        Family::Slide { blank: Tile(blank), steps: steps.to_vec(), wrap: false }
    }

    fn space_of(rows: usize, columns: usize, counts: &[usize], families: &[Family]) -> Space {
        let puzzle =
            puzzle_of(Shape { rows, columns }, TileSet::Counted(counts.to_vec()), families);
        Space::towards(&puzzle, puzzle.origins())
    }

    #[test]
    fn edges_lead_to_the_slots_of_the_moved_boards() {
        let rotate = Family::Rotate(Shape { rows: 2, columns: 2 }, Turn::Clockwise);
        let spaces = [
            space_of(4, 4, &[1, 7, 8], &[slide(0, &KNIGHT)]),
            space_of(3, 4, &[4, 0, 5, 3], &[rotate.clone(), Family::ShiftColumns(1)]),
            space_of(3, 4, &[5, 1, 1, 5], &[slide(1, &ORTHOGONAL), slide(2, &[(1, 1)]), rotate]),
            space_of(1, 13, &[2, 11], &[Family::ReverseSegments]),
        ];
        for space in spaces {
            for (block_words, word_boards) in [(6, 3), (12, 6), (1000, 20)] {
                let layout = ByRuns::with_limits(&space, block_words, word_boards).unwrap();
                let graph = layout.graph(&Cancel::new()).unwrap();
                graph.assert_follows(&space, |slot| layout.board(slot), |board| layout.slot(board));
                assert!(
                    graph.edges.iter().map(Vec::len).sum::<usize>() as u64 <= layout.most_edges()
                );
            }
        }
    }

    #[test]
    fn it_is_chosen_only_where_words_are_full_and_moves_carry_few_tiles_across() {
        let pays = |space| ByRuns::new(&space).is_some();
        assert!(pays(space_of(5, 5, &[1, 12, 12], &[slide(0, &KNIGHT)])));
        assert!(pays(space_of(5, 5, &[13, 12], &[Family::Swap(ORTHOGONAL.to_vec())])));
        assert!(!pays(space_of(8, 8, &[5, 59], &[Family::Swap(ORTHOGONAL.to_vec())])));
        assert!(!pays(space_of(1, 24, &[12, 12], &[Family::ReversePrefixes])));
    }
}
