//! Where each board's bits lie in a dense table.
//!
//! A board is split into three parts that every move maps to themselves. The outer part picks a
//! block, the middle part a word in it, and the inner part a bit in that. For one block and one
//! move, every word then goes to the same other block and has its bits shuffled in the same way,
//! so a search handles up to 128 boards at a time and stays within two blocks.
//!
//! Where moves rearrange, the parts are sets of tiles: the outer part is the board with the
//! other two sets masked, and those are each read off in reading order. Where moves add, the
//! parts are runs of cells. Other puzzles get a flat layout: the board's rank is its bit.

use std::collections::HashMap;

use fewest_puzzle::{Action, Board, Cell, MAX_CELLS, Stock, Tile};

use crate::rank::{Rank, Ranker};
use crate::space::Space;

pub(super) const WORD_BITS: u64 = 128;
/// Two blocks of this many words fit in a core's own cache.
const MAX_BLOCK_WORDS: u64 = 5040;
const MAX_EDGES: u64 = 1 << 20;
const MAX_SHUFFLE_BYTES: usize = 64 << 20;
const OUTER: usize = 0;
const MIDDLE: usize = 1;
const INNER: usize = 2;

/// A board's place in a table: its word, times [`WORD_BITS`], plus its bit.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Slot(pub u64);

pub(super) enum Layout {
    Flat(Ranker),
    Blocked(Box<Blocked>),
}

pub(super) struct Blocked {
    parts: [Ranker; 3],
    split: Split,
    /// For each block, where each inward move leads.
    pub edges: Vec<Vec<Edge>>,
    /// What moves do to the middle part, and to the inner part.
    shuffles: [Vec<Action>; 2],
}

enum Split {
    ByCells,
    /// Each kind's part and its name there. In the outer part, `Tile(0)` masks a middle tile
    /// and `Tile(1)` an inner one.
    ByTiles {
        place_of: Vec<(usize, Tile)>,
        members: [Vec<Tile>; 3],
    },
}

pub(super) struct Edge {
    pub block: u32,
    pub word_shuffle: u32,
    pub bit_shuffle: u32,
}

impl Layout {
    pub fn new(space: &Space) -> Self {
        match Blocked::new(space) {
            Some(blocked) => Self::Blocked(Box::new(blocked)),
            None => Self::Flat(Ranker::new(&space.stock, space.cells())),
        }
    }

    pub fn words(&self) -> usize {
        match self {
            Self::Flat(ranker) => ranker.count().div_ceil(WORD_BITS) as usize,
            Self::Blocked(blocked) => blocked.edges.len() * blocked.block_words(),
        }
    }

    #[inline]
    pub fn slot(&self, board: &[Tile]) -> Slot {
        match self {
            Self::Flat(ranker) => Slot(ranker.rank(board).0),
            Self::Blocked(blocked) if board.len() <= 16 => blocked.slot::<16>(board),
            Self::Blocked(blocked) => blocked.slot::<MAX_CELLS>(board),
        }
    }

    pub fn board(&self, slot: Slot) -> Board {
        match self {
            Self::Flat(ranker) => ranker.board(Rank(slot.0)),
            Self::Blocked(blocked) => blocked.board(slot),
        }
    }
}

impl Blocked {
    fn new(space: &Space) -> Option<Self> {
        let (stocks, split) = match &space.stock {
            Stock::Counted(counts) => split_tiles(space, counts)?,
            &Stock::Free(kinds) if space.inward.iter().all(Action::is_advance) => {
                let fitting = |most: u64| most.ilog(kinds.max(2) as u64) as usize;
                let inner = fitting(WORD_BITS).min(space.cells());
                let middle = fitting(MAX_BLOCK_WORDS).min(space.cells() - inner);
                let sizes = [space.cells() - inner - middle, middle, inner];
                (sizes.map(|cells| (Stock::Free(kinds), cells)), Split::ByCells)
            }
            Stock::Free(_) => return None,
        };
        let count = |part: usize| u64::try_from(stocks[part].0.boards(stocks[part].1)).ok();
        let edges = count(OUTER)?.checked_mul(space.inward.len().max(1) as u64)?;
        if count(INNER)? < WORD_BITS / 4 || edges > MAX_EDGES {
            return None;
        }
        let parts = stocks.map(|(stock, cells)| Ranker::new(&stock, cells));
        let mut blocked = Self { parts, split, edges: Vec::new(), shuffles: Default::default() };
        let mut numbers = [HashMap::new(), HashMap::new()];
        for block in 0..blocked.parts[OUTER].count() {
            let mut edges = Vec::new();
            for action in &space.inward {
                let Some((block, effects)) = blocked.follow(block, action) else { continue };
                let [word_shuffle, bit_shuffle] = [0, 1].map(|part| {
                    *numbers[part].entry(effects[part].clone()).or_insert_with_key(|effect| {
                        blocked.shuffles[part].push(effect.clone());
                        blocked.shuffles[part].len() as u32 - 1
                    })
                });
                edges.push(Edge { block: block.0 as u32, word_shuffle, bit_shuffle });
            }
            blocked.edges.push(edges);
        }
        (blocked.shuffle_bytes() <= MAX_SHUFFLE_BYTES).then_some(blocked)
    }

    /// The block that `action` leads to, and what it does to the middle and inner parts.
    fn follow(&self, block: u64, action: &Action) -> Option<(Rank, [Action; 2])> {
        let outer = self.parts[OUTER].board(Rank(block));
        if let Action::Advance { steps, kinds } = action {
            let [on_outer, on_middle, on_inner] = self
                .runs(steps)
                .map(|steps| Action::Advance { steps: steps.to_vec(), kinds: *kinds });
            return Some((
                self.parts[OUTER].rank(&on_outer.applied(&outer)?),
                [on_middle, on_inner],
            ));
        }
        let sources =
            action.sources(&self.board(Slot(block * self.block_words() as u64 * WORD_BITS)))?;
        let moved: Board = sources.iter().map(|source| outer[source.index()]).collect();
        let effects = [Tile(0), Tile(1)].map(|mask| {
            let place =
                |cell: &Cell| outer[..cell.index()].iter().filter(|&&it| it == mask).count();
            let own = sources.iter().filter(|source| outer[source.index()] == mask);
            Action::Permute(own.map(place).map(Cell::at).collect())
        });
        Some((self.parts[OUTER].rank(&moved), effects))
    }

    fn runs<'a, T>(&self, cells: &'a [T]) -> [&'a [T]; 3] {
        let (outer, rest) = cells.split_at(self.parts[OUTER].cells());
        let (middle, inner) = rest.split_at(self.parts[MIDDLE].cells());
        [outer, middle, inner]
    }

    pub fn block_words(&self) -> usize {
        self.parts[MIDDLE].count() as usize
    }

    /// The bits of a word that stand for boards.
    pub fn used_bits(&self) -> u128 {
        u128::MAX >> (WORD_BITS - self.parts[INNER].count())
    }

    /// For each middle effect, the word that each word goes to.
    pub fn word_shuffles(&self) -> Vec<Vec<u16>> {
        self.shuffles[0].iter().map(|effect| self.parts[MIDDLE].images(effect)).collect()
    }

    /// For each inner effect, the bit that each bit goes to.
    pub fn bit_shuffles(&self) -> impl Iterator<Item = Vec<u16>> {
        self.shuffles[1].iter().map(|effect| self.parts[INNER].images(effect))
    }

    pub fn shuffle_bytes(&self) -> usize {
        self.shuffles[0].len() * (2 * self.block_words() + 64) + self.shuffles[1].len() * 576
    }

    #[inline]
    fn slot<const CELLS: usize>(&self, board: &[Tile]) -> Slot {
        let mut buffers = [[Tile(0); CELLS]; 3];
        let parts = match &self.split {
            Split::ByCells => self.runs(board),
            Split::ByTiles { place_of, .. } => {
                let mut filled = [0; 3];
                for (cell, tile) in board.iter().enumerate() {
                    // Free of branches: an outer tile overwrites its own mask.
                    let (part, name) = place_of[tile.index()];
                    filled[OUTER] = cell;
                    buffers[OUTER][cell] = Tile((part == INNER).into());
                    buffers[part][filled[part]] = name;
                    filled[part] += 1;
                }
                [OUTER, MIDDLE, INNER].map(|part| &buffers[part][..self.parts[part].cells()])
            }
        };
        let rank = |part: usize| self.parts[part].rank(parts[part]).0;
        Slot((rank(OUTER) * self.parts[MIDDLE].count() + rank(MIDDLE)) * WORD_BITS + rank(INNER))
    }

    fn board(&self, Slot(slot): Slot) -> Board {
        let (word, words) = (slot / WORD_BITS, self.parts[MIDDLE].count());
        let ranks = [word / words, word % words, slot % WORD_BITS];
        let parts = [OUTER, MIDDLE, INNER].map(|part| self.parts[part].board(Rank(ranks[part])));
        let Split::ByTiles { members, .. } = &self.split else {
            return parts.iter().flat_map(|part| part.iter().copied()).collect();
        };
        let mut taken = [0; 3];
        let unmask = |tile: &Tile| match tile.index() {
            mask @ (0 | 1) => {
                let part = MIDDLE + mask;
                taken[part] += 1;
                members[part][parts[part][taken[part] - 1].index()]
            }
            name => members[OUTER][name - 2],
        };
        parts[OUTER].iter().map(unmask).collect()
    }
}

/// Fills the inner part and then the middle one with the rarest kinds. Blanks stay outside,
/// so that a block decides what a slide does.
fn split_tiles(space: &Space, counts: &[usize]) -> Option<([(Stock, usize); 3], Split)> {
    let mut kinds: Vec<_> = (0..counts.len()).filter(|&kind| counts[kind] > 0).collect();
    kinds.sort_by_key(|&kind| counts[kind]);
    let mut part_counts = [vec![0, 0], Vec::new(), Vec::new()];
    let mut members: [Vec<Tile>; 3] = Default::default();
    let mut place_of = vec![(OUTER, Tile(0)); counts.len()];
    for kind in kinds {
        let tile = Tile(kind as u8);
        let fits = |&(part, most): &(usize, u64)| {
            let grown = [part_counts[part].as_slice(), &[counts[kind]]].concat();
            let cells = grown.iter().sum();
            !space.is_blank(tile) && Stock::Counted(grown).boards(cells) <= most.into()
        };
        let room = [(INNER, WORD_BITS), (MIDDLE, MAX_BLOCK_WORDS)].into_iter().find(fits);
        let part = room.map_or(OUTER, |(part, _)| part);
        place_of[kind] = (part, Tile(u8::try_from(part_counts[part].len()).ok()?));
        part_counts[part].push(counts[kind]);
        members[part].push(tile);
    }
    for part in [MIDDLE, INNER] {
        part_counts[OUTER][part - MIDDLE] = part_counts[part].iter().sum();
    }
    let stocks = part_counts.map(|counts| {
        let cells = counts.iter().sum();
        (Stock::Counted(counts), cells)
    });
    Some((stocks, Split::ByTiles { place_of, members }))
}
