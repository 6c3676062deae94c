//! Finding the ranks of a board's neighbours in a few steps each, when there are few kinds of tile.
//!
//! A [`Ranker`](crate::rank::Ranker) takes a step for every cell. Here a board is instead cut into
//! two halves, the *head* and the *tail*. Its rank is the rank of the first board with the same
//! head, plus the rank of its tail among the tails that can follow that head. Each of the two is a
//! single look-up, indexed by the half read as a number in base `kinds`.
//!
//! With two tiles each of the kinds 0 and 1:
//!
//! ```text
//! head  tail   rank of head   rank of tail   rank
//! 00    11     0              0              0
//! 01    01     1              0              1
//! 01    10     1              1              2
//! 10    01     3              0              3
//! 10    10     3              1              4
//! 11    00     5              0              5
//! ```
//!
//! The two numbers are packed into one *key*, with the head's in the upper 32 bits. The key is a
//! weighted sum of the cells, so a move updates it with one step for each cell that it changes.

use std::collections::HashMap;
use std::ops::{ControlFlow, Range};

use fewest_puzzle::{Action, Cell, Tile, TileSet};

use crate::table::arrangements::{count_arrangements, for_each_arrangement, supply_of};

/// The most entries in either look-up table.
const MAX_ENTRIES: u64 = 1 << 22;
/// Fewer boards than this are searched sooner than the look-up tables would be ready.
const MIN_BOARDS: u64 = 256;
/// So are boards that have more than this many entries each.
const MAX_ENTRIES_PER_BOARD: u64 = 16;
/// Where the head's number begins in a key.
const HEAD_SHIFT: u32 = 32;
/// The memory for one entry in each of the two look-up tables.
const ENTRY_BYTES: u64 = (size_of::<u64>() + size_of::<u32>()) as u64;
/// The memory for listing one head and one tail, besides their tiles.
const LISTING_BYTES: u64 = (size_of::<Head>() + size_of::<u32>()) as u64;

/// Look-up tables between ranks and the two halves of a board.
pub(super) struct Halves {
    head_length: usize,
    /// What each cell's tile is multiplied by in a key.
    weights: Vec<u64>,
    /// By a head's number: the rank of the first board that has it.
    rank_of_head: Vec<u64>,
    /// By a tail's number: its rank among the tails that can follow the same head.
    rank_of_tail: Vec<u32>,
    /// Every head in order of rank, and then a sentinel whose rank is the number of boards.
    heads: Vec<Head>,
    /// The tiles of `heads`, end to end.
    head_tiles: Vec<Tile>,
    /// The number of every tail. Those that can follow the same head are together, in order.
    tail_numbers: Vec<u32>,
    /// The tiles of the same tails, end to end.
    tail_tiles: Vec<Tile>,
}

/// What is needed to list the boards that begin with one head.
struct Head {
    first_rank: u64,
    /// The head's share of a key.
    key: u64,
    /// The index in `tail_numbers` of the first tail that can follow it.
    first_tail: usize,
}

/// An action, reduced to the cells that it changes.
pub(super) enum Change<'a> {
    Permute(Vec<Transfer>),
    Slide { blank: Tile, target: &'a [Option<Cell>] },
    Advance { increments: Vec<Increment>, kinds: usize },
}

/// A tile that goes from one cell to another.
pub(super) struct Transfer {
    to: usize,
    from: usize,
}

/// A cell whose tile is added to.
pub(super) struct Increment {
    cell: usize,
    step: usize,
}

impl<'a> Change<'a> {
    pub fn new(action: &'a Action) -> Self {
        match action {
            Action::Permute(sources) => {
                let transfers = (0..sources.len())
                    .map(|to| Transfer { to, from: sources[to].index() })
                    .filter(|transfer| transfer.from != transfer.to);
                Self::Permute(transfers.collect())
            }
            Action::Slide { blank, target } => Self::Slide { blank: *blank, target },
            Action::Advance { steps, kinds } => {
                let increments = (0..steps.len())
                    .map(|cell| Increment { cell, step: usize::from(steps[cell]) })
                    .filter(|increment| increment.step != 0);
                Self::Advance { increments: increments.collect(), kinds: *kinds }
            }
        }
    }
}

/// The board that was last decoded. Going on to another rank with the same head is quick.
pub(super) struct Cursor {
    board: Vec<Tile>,
    key: u64,
    /// The index of the board's head in `heads`.
    head: usize,
    /// The ranks of the boards that share the head.
    ranks: Range<u64>,
}

/// `tiles` read as a number in base `kinds`.
fn number_of(tiles: &[Tile], kinds: u64) -> u64 {
    tiles.iter().fold(0, |number, tile| number * kinds + tile.index() as u64)
}

/// The value of each digit of a number in base `kinds`, the most significant first.
fn place_values(digits: usize, kinds: u64) -> impl Iterator<Item = u64> {
    (0..digits as u32).rev().map(move |place| kinds.pow(place))
}

impl Halves {
    /// The memory that the tables take, or `None` if they do not suit these boards.
    pub fn bytes(tile_set: &TileSet, cells: usize) -> Option<u64> {
        let tail_length = cells.div_ceil(2);
        let entries = (tile_set.kinds() as u64).checked_pow(tail_length as u32)?;
        let least_boards = MIN_BOARDS.max(entries / MAX_ENTRIES_PER_BOARD);
        if entries > MAX_ENTRIES || tile_set.boards(cells) < least_boards.into() {
            return None;
        }
        let tails = count_arrangements(&supply_of(tile_set, cells), tail_length);
        Some(entries * ENTRY_BYTES + tails * (cells as u64 + LISTING_BYTES))
    }

    /// Builds the tables, or returns `None` if they do not suit these boards.
    pub fn new(tile_set: &TileSet, cells: usize) -> Option<Self> {
        Self::bytes(tile_set, cells)?;
        let kinds = tile_set.kinds() as u64;
        let mut halves = Self::empty(cells, kinds);
        let full_supply = supply_of(tile_set, cells);
        // Heads that leave the same tiles share one run of tails.
        let mut tails_by_supply: HashMap<Vec<usize>, Range<usize>> = HashMap::new();
        let mut next_rank = 0;
        for_each_arrangement(&full_supply, halves.head_length, &mut |head, left_over| {
            let tail_supply = match tile_set {
                TileSet::Counted(_) => left_over,
                TileSet::Free(_) => &full_supply,
            };
            let tails = tails_by_supply
                .entry(tail_supply.to_vec())
                .or_insert_with(|| halves.add_tails(tail_supply, kinds));
            halves.add_head(head, kinds, next_rank, tails.start);
            next_rank += tails.len() as u64;
        });
        halves.heads.push(Head { first_rank: next_rank, key: 0, first_tail: 0 });
        Some(halves)
    }

    /// Tables of the right size, with no head or tail in them.
    fn empty(cells: usize, kinds: u64) -> Self {
        let head_length = cells / 2;
        let tail_length = cells - head_length;
        let head_weights = place_values(head_length, kinds).map(|value| value << HEAD_SHIFT);
        Self {
            head_length,
            weights: head_weights.chain(place_values(tail_length, kinds)).collect(),
            rank_of_head: vec![0; kinds.pow(head_length as u32) as usize],
            rank_of_tail: vec![0; kinds.pow(tail_length as u32) as usize],
            heads: Vec::new(),
            head_tiles: Vec::new(),
            tail_numbers: Vec::new(),
            tail_tiles: Vec::new(),
        }
    }

    fn add_head(&mut self, head: &[Tile], kinds: u64, first_rank: u64, first_tail: usize) {
        let number = number_of(head, kinds);
        self.rank_of_head[number as usize] = first_rank;
        self.heads.push(Head { first_rank, key: number << HEAD_SHIFT, first_tail });
        self.head_tiles.extend_from_slice(head);
    }

    /// Adds every tail that `supply` allows, and returns where they are in `tail_numbers`.
    fn add_tails(&mut self, supply: &[usize], kinds: u64) -> Range<usize> {
        let first = self.tail_numbers.len();
        let tail_length = self.weights.len() - self.head_length;
        for_each_arrangement(supply, tail_length, &mut |tail, _left_over| {
            let number = number_of(tail, kinds);
            self.rank_of_tail[number as usize] = (self.tail_numbers.len() - first) as u32;
            self.tail_numbers.push(number as u32);
            self.tail_tiles.extend_from_slice(tail);
        });
        first..self.tail_numbers.len()
    }

    /// A cursor that is on no board yet.
    pub fn cursor(&self) -> Cursor {
        Cursor { board: vec![Tile(0); self.weights.len()], key: 0, head: 0, ranks: 0..0 }
    }

    /// Makes each possible change to the board at `rank`, and calls `visit` with the rank of the
    /// result, until it breaks.
    #[inline]
    pub fn visit_neighbours(
        &self,
        cursor: &mut Cursor,
        rank: u64,
        changes: &[Change],
        mut visit: impl FnMut(u64) -> ControlFlow<()>,
    ) {
        self.seek(cursor, rank);
        let mut decoded = Decoded {
            board: &cursor.board,
            key: cursor.key,
            weights: &self.weights,
            blank_cell: None,
        };
        for change in changes {
            let Some(key) = decoded.key_after(change) else { continue };
            let head_rank = self.rank_of_head[(key >> HEAD_SHIFT) as usize];
            let tail_rank = self.rank_of_tail[key as u32 as usize];
            if visit(head_rank + u64::from(tail_rank)).is_break() {
                return;
            }
        }
    }

    /// Puts `cursor` on the board at `rank`.
    #[inline(always)]
    fn seek(&self, cursor: &mut Cursor, rank: u64) {
        let (head_cells, tail_cells) = cursor.board.split_at_mut(self.head_length);
        if !cursor.ranks.contains(&rank) {
            let index = self.heads.partition_point(|head| head.first_rank <= rank) - 1;
            cursor.head = index;
            cursor.ranks = self.heads[index].first_rank..self.heads[index + 1].first_rank;
            let tiles = &self.head_tiles[index * self.head_length..][..self.head_length];
            head_cells.copy_from_slice(tiles);
        }
        let head = &self.heads[cursor.head];
        let tail = head.first_tail + (rank - head.first_rank) as usize;
        let tail_length = tail_cells.len();
        tail_cells.copy_from_slice(&self.tail_tiles[tail * tail_length..][..tail_length]);
        cursor.key = head.key | u64::from(self.tail_numbers[tail]);
    }
}

/// A board with its key, from which the keys of its neighbours are worked out.
struct Decoded<'a> {
    board: &'a [Tile],
    key: u64,
    weights: &'a [u64],
    /// Where the last slide found its blank. The next slide most likely moves the same one.
    blank_cell: Option<usize>,
}

impl Decoded<'_> {
    /// The key of the board after `change`, or `None` if the change is impossible.
    #[inline(always)]
    fn key_after(&mut self, change: &Change) -> Option<u64> {
        let mut key = self.key;
        match change {
            Change::Permute(transfers) => {
                for transfer in transfers {
                    key = self.with_tile(key, transfer.to, self.board[transfer.from].index());
                }
            }
            Change::Slide { blank, target } => {
                let from = self.find_blank(*blank)?;
                let to = target[from]?.index();
                key = self.with_tile(key, from, self.board[to].index());
                key = self.with_tile(key, to, blank.index());
            }
            Change::Advance { increments, kinds } => {
                for increment in increments {
                    let sum = self.board[increment.cell].index() + increment.step;
                    let kind = if sum >= *kinds { sum - kinds } else { sum };
                    key = self.with_tile(key, increment.cell, kind);
                }
            }
        }
        Some(key)
    }

    /// `key`, changed as if the board's tile in `cell` were replaced by one of `kind`.
    #[inline(always)]
    fn with_tile(&self, key: u64, cell: usize, kind: usize) -> u64 {
        // The difference may be negative, which wrapping arithmetic handles.
        let difference = (kind as u64).wrapping_sub(self.board[cell].index() as u64);
        key.wrapping_add(difference.wrapping_mul(self.weights[cell]))
    }

    #[inline(always)]
    fn find_blank(&mut self, blank: Tile) -> Option<usize> {
        if self.blank_cell.is_none_or(|cell| self.board[cell] != blank) {
            self.blank_cell = self.board.iter().position(|&tile| tile == blank);
        }
        self.blank_cell
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rank::Ranker;

    const CELLS: usize = 7;

    fn slide_right(blank: Tile, distance: usize) -> Action {
        let target = (distance..CELLS + distance).map(|to| (to < CELLS).then(|| Cell::at(to)));
        Action::Slide { blank, target: target.collect() }
    }

    fn scramble() -> Action {
        Action::Permute([6, 0, 2, 1, 3, 5, 4].map(Cell::at).into())
    }

    /// Compares with a ranker on every board in order, and then on some out of order.
    fn assert_neighbours_match_ranker(tile_set: &TileSet, actions: &[Action]) {
        let halves = Halves::new(tile_set, CELLS).unwrap();
        let ranker = Ranker::new(tile_set, CELLS);
        let tail_count = count_arrangements(&supply_of(tile_set, CELLS), 4);
        assert_eq!(halves.tail_numbers.len() as u64, tail_count);

        let changes: Vec<Change> = actions.iter().map(Change::new).collect();
        let mut cursor = halves.cursor();
        let jumps = (0..ranker.count()).rev().step_by(37);
        for rank in (0..ranker.count()).chain(jumps) {
            let mut found = Vec::new();
            halves.visit_neighbours(&mut cursor, rank, &changes, |neighbour| {
                found.push(neighbour);
                ControlFlow::Continue(())
            });
            let board = ranker.board(rank);
            let moved = actions.iter().filter_map(|action| action.applied(&board));
            assert_eq!(found, moved.map(|board| ranker.rank(&board)).collect::<Vec<_>>());
        }
    }

    #[test]
    fn rearranged_boards_get_their_ranks() {
        let actions = [scramble(), slide_right(Tile(0), 1), slide_right(Tile(3), 4)];
        assert_neighbours_match_ranker(&TileSet::Counted(vec![1, 2, 0, 1, 3]), &actions);
    }

    #[test]
    fn advanced_boards_get_their_ranks() {
        let actions = [scramble(), Action::Advance { steps: vec![1, 0, 2, 0, 0, 2, 1], kinds: 3 }];
        assert_neighbours_match_ranker(&TileSet::Free(3), &actions);
    }
}
