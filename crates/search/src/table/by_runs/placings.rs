//! Taking the blanks out of a board, so that every move is a fixed rearrangement of what is left.

use fewest_puzzle::{Board, Tile, TileSet};

use crate::rank::Ranker;
use crate::space::Space;

/// The most ways for the blanks to stand.
const MAX_PLACINGS: u64 = 1 << 10;
/// What a placing holds in each cell without a blank. Blank `n` is tile `n + 1` there.
const PLAIN: Tile = Tile(0);

/// Converts between a board and its two parts: the *placing* of its blanks, and the *row* of its
/// other tiles in reading order. The row's kinds are numbered from 0, without gaps.
pub(super) struct Placings {
    ranker: Ranker,
    blanks: Vec<Tile>,
    /// The kinds of the row.
    plain_kinds: Vec<Tile>,
    /// How many tiles of each of those there are.
    pub counts: Vec<usize>,
    /// For each kind of the board, what it is in a placing and what it is in the row.
    names: Vec<[Tile; 2]>,
}

/// What one move does to all boards with one placing.
pub(super) struct Rearrangement {
    pub new_placing: usize,
    /// For each position of the row, the one that its tile comes from.
    pub sources: Vec<usize>,
}

impl Placings {
    /// Returns `None` unless the space has counted tiles, and few blanks.
    pub fn new(space: &Space) -> Option<Self> {
        let TileSet::Counted(all_counts) = &space.tile_set else { return None };
        let present = (0..all_counts.len()).filter(|&kind| all_counts[kind] > 0);
        let (blanks, plain_kinds): (Vec<Tile>, Vec<Tile>) =
            present.map(|kind| Tile(kind as u8)).partition(|&tile| space.is_blank(tile));
        let counts: Vec<usize> = plain_kinds.iter().map(|tile| all_counts[tile.index()]).collect();
        let of_placing =
            TileSet::Counted([vec![counts.iter().sum()], vec![1; blanks.len()]].concat());
        let has_single_blanks = blanks.iter().all(|blank| all_counts[blank.index()] == 1);
        if !has_single_blanks || of_placing.boards(space.cells()) > MAX_PLACINGS.into() {
            return None;
        }
        let mut names = vec![[PLAIN; 2]; all_counts.len()];
        for (number, blank) in blanks.iter().enumerate() {
            names[blank.index()] = [Tile(number as u8 + 1), PLAIN];
        }
        for (number, kind) in plain_kinds.iter().enumerate() {
            names[kind.index()] = [PLAIN, Tile(number as u8)];
        }
        Some(Self {
            ranker: Ranker::new(&of_placing, space.cells()),
            blanks,
            plain_kinds,
            counts,
            names,
        })
    }

    pub fn count(&self) -> usize {
        self.ranker.count() as usize
    }

    /// Writes the row of `board` to the front of `row`, and returns the number of its placing.
    /// `row` and `scratch` must be at least as long as the board.
    #[inline(always)]
    pub fn split(&self, board: &[Tile], row: &mut [Tile], scratch: &mut [Tile]) -> usize {
        let mut length = 0;
        for (tile, in_placing) in board.iter().zip(scratch.iter_mut()) {
            [*in_placing, row[length]] = self.names[tile.index()];
            length += usize::from(*in_placing == PLAIN);
        }
        self.ranker.rank(&scratch[..board.len()]) as usize
    }

    /// The board that has these two parts.
    pub fn join(&self, placing: usize, row: &[Tile]) -> Board {
        let mut board = self.ranker.board(placing as u64);
        let mut row = row.iter();
        for tile in board.iter_mut() {
            *tile = match *tile {
                PLAIN => {
                    self.plain_kinds[row.next().expect("the row fills the plain cells").index()]
                }
                blank => self.blanks[blank.index() - 1],
            };
        }
        board
    }

    /// What each inward move that is possible with `placing` does.
    pub fn rearrangements(&self, space: &Space, placing: usize) -> Vec<Rearrangement> {
        let before = self.ranker.board(placing as u64);
        let example = self.join(placing, &vec![Tile(0); before.len()]);
        let mut position_of_cell = Vec::new();
        let mut position = 0;
        for &tile in before.iter() {
            position_of_cell.push(position);
            position += usize::from(tile == PLAIN);
        }
        let possible = space.inward.iter().filter_map(|action| action.sources(&example));
        let rearrangements = possible.map(|sources| {
            let after: Board = sources.iter().map(|source| before[source.index()]).collect();
            let plain = sources.iter().filter(|source| before[source.index()] == PLAIN);
            Rearrangement {
                new_placing: self.ranker.rank(&after) as usize,
                sources: plain.map(|source| position_of_cell[source.index()]).collect(),
            }
        });
        rearrangements.collect()
    }
}
