//! Ranking and moving in a few steps, for boards with few kinds of tile.
//!
//! A board's rank is that of the first board with the same head, plus the rank of its tail among
//! the arrangements of the same tiles. Each is one look-up, by the half read as a number, and a
//! move changes those two numbers only in the cells that it touches.

use std::collections::HashMap;

use fewest_puzzle::{Action, Board, Cell, Stock, Tile};

/// The most entries in either look-up.
const MAX_HALVES: u64 = 1 << 22;
/// Fewer boards than this are searched before the look-ups would be ready.
const MIN_BOARDS: u32 = 256;

pub(super) struct Halves {
    /// The cells of a head.
    cut: usize,
    /// What each cell's tile is multiplied by in a code: the head's number, above the tail's.
    weights: Vec<u64>,
    rank_of_head: Vec<u64>,
    rank_of_tail: Vec<u32>,
    heads: Vec<Head>,
    head_tiles: Vec<Tile>,
    tail_codes: Vec<u32>,
    tail_tiles: Vec<Tile>,
}

struct Head {
    first_rank: u64,
    code: u64,
    /// Where the tails that complete it begin.
    first_tail: usize,
}

/// An action, as only the cells that it changes.
pub(super) enum Change<'a> {
    /// Each cell with the one that its tile comes from.
    Permute(Vec<(usize, usize)>),
    Slide(Tile, &'a [Option<Cell>]),
    /// Each cell with how far it steps, and the length of the cycle.
    Advance(Vec<(usize, usize)>, usize),
}

impl<'a> Change<'a> {
    pub fn new(action: &'a Action) -> Self {
        match action {
            Action::Permute(sources) => {
                let pairs = sources.iter().map(|source| source.index()).enumerate();
                Self::Permute(pairs.filter(|(cell, source)| cell != source).collect())
            }
            Action::Slide { blank, target } => Self::Slide(*blank, target),
            Action::Advance { steps, kinds } => {
                let pairs = steps.iter().map(|&step| usize::from(step)).enumerate();
                Self::Advance(pairs.filter(|(_, step)| *step != 0).collect(), *kinds)
            }
        }
    }
}

/// One board. Going on to a nearby rank is quick.
pub(super) struct Cursor {
    board: Board,
    code: u64,
    head: usize,
    /// The ranks that share the head.
    ranks: std::ops::Range<u64>,
}

/// How many of each kind a board may hold.
fn supply(stock: &Stock, cells: usize) -> Vec<usize> {
    match stock {
        Stock::Counted(counts) => counts.clone(),
        Stock::Free(kinds) => vec![cells; *kinds],
    }
}

/// Visits, in order, each way to fill `tiles` up to `length`, with the supply that it leaves.
fn arrange(
    left: &mut [usize],
    tiles: &mut Vec<Tile>,
    length: usize,
    visit: &mut dyn FnMut(&[Tile], &[usize]),
) {
    if tiles.len() == length {
        return visit(tiles, left);
    }
    for kind in 0..left.len() {
        if left[kind] > 0 {
            left[kind] -= 1;
            tiles.push(Tile(kind as u8));
            arrange(left, tiles, length, visit);
            tiles.pop();
            left[kind] += 1;
        }
    }
}

/// How many ways [`arrange`] finds.
fn arrangements(supply: &[usize], length: usize) -> u64 {
    let choose = |all: usize, some: usize| {
        (0..some).fold(1, |ways, at| ways * (all - at) as u64 / (at as u64 + 1))
    };
    let mut ways = vec![0; length + 1];
    ways[0] = 1;
    for &count in supply {
        for all in (1..=length).rev() {
            let with_some = (1..=count.min(all)).map(|some| ways[all - some] * choose(all, some));
            ways[all] += with_some.sum::<u64>();
        }
    }
    ways[length]
}

impl Halves {
    /// The memory that they take, if the stock is one that they suit.
    pub fn bytes(stock: &Stock, cells: usize) -> Option<u64> {
        let longer = cells.div_ceil(2);
        let numbers = (stock.kinds() as u64).checked_pow(longer as u32)?;
        (numbers <= MAX_HALVES && stock.boards(cells) >= MIN_BOARDS.into()).then(|| {
            12 * numbers + arrangements(&supply(stock, cells), longer) * (cells as u64 + 28)
        })
    }

    pub fn new(stock: &Stock, cells: usize) -> Option<Self> {
        Self::bytes(stock, cells)?;
        let (cut, kinds) = (cells / 2, stock.kinds() as u64);
        let places = |length: usize| (0..length as u32).rev().map(move |place| kinds.pow(place));
        let number = |tiles: &[Tile]| tiles.iter().fold(0, |sum, it| sum * kinds + u64::from(it.0));
        let mut halves = Self {
            cut,
            weights: places(cut).map(|weight| weight << 32).chain(places(cells - cut)).collect(),
            rank_of_head: vec![0; kinds.pow(cut as u32) as usize],
            rank_of_tail: vec![0; kinds.pow((cells - cut) as u32) as usize],
            heads: Vec::new(),
            head_tiles: Vec::new(),
            tail_codes: Vec::new(),
            tail_tiles: Vec::new(),
        };
        let (mut tails, mut rank, all) = (HashMap::new(), 0, supply(stock, cells));
        arrange(&mut all.clone(), &mut Vec::new(), cut, &mut |head, left| {
            // Where any tile may stand anywhere, every head has the same tails.
            let left = if matches!(stock, Stock::Free(_)) { &all } else { left };
            let own = tails.entry(left.to_vec()).or_insert_with(|| {
                let first = halves.tail_codes.len();
                arrange(&mut left.to_vec(), &mut Vec::new(), cells - cut, &mut |tail, _| {
                    let code = number(tail);
                    halves.rank_of_tail[code as usize] = (halves.tail_codes.len() - first) as u32;
                    halves.tail_codes.push(code as u32);
                    halves.tail_tiles.extend(tail);
                });
                first..halves.tail_codes.len()
            });
            halves.rank_of_head[number(head) as usize] = rank;
            let code = number(head) << 32;
            halves.heads.push(Head { first_rank: rank, code, first_tail: own.start });
            halves.head_tiles.extend(head);
            rank += own.len() as u64;
        });
        halves.heads.push(Head { first_rank: rank, code: 0, first_tail: 0 });
        Some(halves)
    }

    pub fn cursor(&self) -> Cursor {
        Cursor { board: Board(vec![Tile(0); self.weights.len()]), code: 0, head: 0, ranks: 0..0 }
    }

    #[inline]
    fn seek(&self, cursor: &mut Cursor, rank: u64) {
        let (head_cells, tail_cells) = cursor.board.split_at_mut(self.cut);
        if !cursor.ranks.contains(&rank) {
            let at = self.heads.partition_point(|head| head.first_rank <= rank) - 1;
            cursor.head = at;
            cursor.ranks = self.heads[at].first_rank..self.heads[at + 1].first_rank;
            head_cells.copy_from_slice(&self.head_tiles[at * self.cut..][..self.cut]);
        }
        let (head, length) = (&self.heads[cursor.head], tail_cells.len());
        let tail = head.first_tail + (rank - head.first_rank) as usize;
        tail_cells.copy_from_slice(&self.tail_tiles[tail * length..][..length]);
        cursor.code = head.code | u64::from(self.tail_codes[tail]);
    }

    /// Whether `is_wanted` holds for the rank after some change to the board at `rank`.
    #[inline]
    pub fn any_neighbour(
        &self,
        cursor: &mut Cursor,
        rank: u64,
        changes: &[Change],
        mut is_wanted: impl FnMut(u64) -> bool,
    ) -> bool {
        self.seek(cursor, rank);
        let (board, mut last_blank) = (&cursor.board, None);
        let put = |code: u64, cell: usize, kind: usize| {
            let difference = (kind as u64).wrapping_sub(board[cell].0.into());
            code.wrapping_add(difference.wrapping_mul(self.weights[cell]))
        };
        let mut changed = |change: &Change| match change {
            Change::Permute(pairs) => Some(
                (pairs.iter())
                    .fold(cursor.code, |code, &(cell, from)| put(code, cell, board[from].index())),
            ),
            Change::Slide(blank, target) => {
                let from = (last_blank.filter(|&cell: &usize| board[cell] == *blank))
                    .or_else(|| board.iter().position(|tile| tile == blank))?;
                last_blank = Some(from);
                let to = target[from]?.index();
                Some(put(put(cursor.code, from, board[to].index()), to, blank.index()))
            }
            Change::Advance(pairs, kinds) => {
                Some(pairs.iter().fold(cursor.code, |code, &(cell, step)| {
                    let sum = board[cell].index() + step;
                    put(code, cell, if sum >= *kinds { sum - kinds } else { sum })
                }))
            }
        };
        changes.iter().filter_map(&mut changed).any(|code| {
            let tail = self.rank_of_tail[code as u32 as usize];
            is_wanted(self.rank_of_head[(code >> 32) as usize] + u64::from(tail))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rank::{Rank, Ranker};

    #[test]
    fn neighbours_have_the_ranks_of_the_moved_boards() {
        let target =
            |by: usize| (0..7).map(|at| (at + by < 7).then(|| Cell::at(at + by))).collect();
        let rearranging = vec![
            Action::Permute([6, 0, 2, 1, 3, 5, 4].map(Cell::at).into()),
            Action::Slide { blank: Tile(0), target: target(1) },
            Action::Slide { blank: Tile(3), target: target(4) },
        ];
        let adding = vec![
            rearranging[0].clone(),
            Action::Advance { steps: vec![1, 0, 2, 0, 0, 2, 1], kinds: 3 },
        ];
        for (stock, actions) in
            [(Stock::Counted(vec![1, 2, 0, 1, 3]), rearranging), (Stock::Free(3), adding)]
        {
            let (halves, ranker) = (Halves::new(&stock, 7).unwrap(), Ranker::new(&stock, 7));
            assert_eq!(halves.tail_codes.len() as u64, arrangements(&supply(&stock, 7), 4));
            let (mut cursor, changes) =
                (halves.cursor(), Vec::from_iter(actions.iter().map(Change::new)));
            for rank in (0..ranker.count()).chain((0..ranker.count()).rev().step_by(37)) {
                let (board, mut found) = (ranker.board(Rank(rank)), Vec::new());
                halves.any_neighbour(&mut cursor, rank, &changes, |it| (found.push(it), false).1);
                let moved = actions.iter().filter_map(|action| action.applied(&board));
                assert_eq!(found, Vec::from_iter(moved.map(|it| ranker.rank(&it).0)));
            }
        }
    }
}
