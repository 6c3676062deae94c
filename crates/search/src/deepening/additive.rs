//! Additive pattern databases, for puzzles whose every move slides one tile into the blank.
//!
//! The tiles are parted into groups. A database holds the fewest moves *of its own tiles* that
//! bring them home, so the groups' figures add up to a lower bound. Two different partitions
//! are kept, and the greater sum is used.

use fewest_puzzle::{Action, Board, Puzzle, Stock, Tile};
use rayon::prelude::*;

use super::{NEVER, Walk};
use crate::SearchError;

const MAX_CELLS: usize = 64;
const MAX_ENTRIES: usize = 1 << 20;
/// While a database is built: two sets of blank cells, a list entry and the figure itself.
const BUILD_BYTES_PER_ENTRY: usize = 34;
const NO_CELL: u8 = u8::MAX;
const UNREACHED: u8 = u8::MAX;

pub(super) struct Additive {
    blank: Tile,
    /// For each move, where the blank goes from each cell.
    targets: Vec<[u8; MAX_CELLS]>,
    /// The databases of both partitions, end to end.
    entries: Vec<u8>,
    offsets: Vec<usize>,
    /// For each partition and tile: its database, and its cell's weight in the index.
    places: [[(usize, usize); MAX_CELLS]; 2],
}

fn ones(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(cell)
    })
}

fn cell_of(tile: Tile, board: &[Tile]) -> usize {
    board.iter().position(|&it| it == tile).expect("every tile is on a legal board")
}

impl Additive {
    pub fn applies(puzzle: &Puzzle) -> bool {
        matches!(&puzzle.stock, Stock::Counted(counts) if counts.iter().all(|&count| count == 1))
            && (2..=MAX_CELLS).contains(&puzzle.shape.cells())
            && puzzle.blanks().len() == 1
            && puzzle.moves.iter().all(|it| it.action.blank().is_some())
    }

    pub fn new(
        puzzle: &Puzzle,
        moves: &[Action],
        goals: &[Board],
        max_memory: u64,
    ) -> Result<Self, SearchError> {
        let (cells, blank) = (puzzle.shape.cells(), puzzle.blanks()[0]);
        let mut targets = vec![[NO_CELL; MAX_CELLS]; moves.len()];
        let mut comes_from = vec![0u64; cells];
        for (action, targets) in moves.iter().zip(&mut targets) {
            let Action::Slide { target, .. } = action else { continue };
            for (from, to) in target.iter().enumerate() {
                if let Some(to) = to.filter(|to| to.index() != from) {
                    targets[from] = to.0;
                    comes_from[to.index()] |= 1 << from;
                }
            }
        }
        let bytes = |size: usize| {
            let building =
                BUILD_BYTES_PER_ENTRY * rayon::current_num_threads().min(2 * cells.div_ceil(size));
            (cells.pow(size as u32) * (building + 4 * cells.div_ceil(size))) as u64
        };
        let size =
            (1..=MAX_ENTRIES.ilog(cells) as usize).rev().find(|&size| bytes(size) <= max_memory);
        let too_small = || SearchError::Memory {
            boards: puzzle.boards(),
            needed: bytes(1),
            allowed: max_memory,
        };
        let size = size.ok_or_else(too_small)?;

        let mut places = [[(0, 0); MAX_CELLS]; 2];
        let mut groups = Vec::new();
        for (by_columns, places) in [false, true].into_iter().zip(&mut places) {
            for group in partition(puzzle, &goals[0], size, by_columns) {
                for (digit, tile) in group.iter().enumerate() {
                    places[tile.index()] = (groups.len(), cells.pow(digit as u32));
                }
                groups.push(group);
            }
        }
        let databases: Vec<_> =
            groups.par_iter().map(|group| database(&comes_from, group, blank, goals)).collect();
        let offsets = databases
            .iter()
            .scan(0, |end, it| Some(std::mem::replace(end, *end + it.len())))
            .collect();
        Ok(Self { blank, targets, entries: databases.concat(), offsets, places })
    }

    pub fn walk(&self, start: &Board) -> (impl Walk, u32) {
        let mut indices = self.offsets.clone();
        let mut partition_of = vec![0; indices.len()];
        for (partition, places) in self.places.iter().enumerate() {
            for (cell, tile) in start.iter().enumerate().filter(|(_, tile)| **tile != self.blank) {
                let (group, weight) = places[tile.index()];
                indices[group] += cell * weight;
                partition_of[group] = partition;
            }
        }
        let mut sums = [0; 2];
        for (&index, partition) in indices.iter().zip(partition_of) {
            sums[partition] += self.figure(index);
        }
        let blank = cell_of(self.blank, start);
        let walk = SlideWalk {
            bounds: self,
            board: start.clone(),
            blank,
            indices,
            sums,
            trail: Vec::new(),
        };
        (walk, sums[0].max(sums[1]))
    }

    #[inline(always)]
    fn figure(&self, index: usize) -> u32 {
        match self.entries[index] {
            UNREACHED => NEVER,
            moves => moves.into(),
        }
    }
}

/// Compact groups of the goal's tiles, since neighbours hinder each other most.
fn partition(puzzle: &Puzzle, goal: &Board, size: usize, by_columns: bool) -> Vec<Vec<Tile>> {
    let columns = puzzle.shape.columns;
    let apart = |a: usize, b: usize| {
        (a / columns).abs_diff(b / columns).pow(2) + (a % columns).abs_diff(b % columns).pow(2)
    };
    let home = cell_of(puzzle.blanks()[0], goal);
    let mut free: Vec<_> = (0..goal.len()).filter(|&cell| cell != home).collect();
    free.sort_by_key(|&cell| {
        let away =
            [(cell / columns).abs_diff(home / columns), (cell % columns).abs_diff(home % columns)];
        std::cmp::Reverse((away[usize::from(by_columns)], away[usize::from(!by_columns)]))
    });
    let mut groups = Vec::new();
    while !free.is_empty() {
        let mut group = vec![free.remove(0)];
        while group.len() < size && !free.is_empty() {
            let spread =
                |&at: &usize| group.iter().map(|&cell| apart(cell, free[at])).sum::<usize>();
            group.push(free.remove((0..free.len()).min_by_key(spread).unwrap_or(0)));
        }
        groups.push(group.into_iter().map(|cell| goal[cell]).collect());
    }
    groups
}

/// Searches back from the goals. Moves of other tiles are free, so each placing of the group
/// is expanded with the whole region that the blank can then cover.
fn database(comes_from: &[u64], group: &[Tile], blank: Tile, goals: &[Board]) -> Vec<u8> {
    let cells = comes_from.len();
    let weights: Vec<_> = (0..group.len()).map(|digit| cells.pow(digit as u32)).collect();
    let entries = cells.pow(group.len() as u32);
    let mut figures = vec![UNREACHED; entries];
    let (mut seen, mut waiting) = (vec![0u64; entries], vec![0u64; entries]);
    let index_of = |goal: &Board| {
        group.iter().zip(&weights).map(|(&it, weight)| cell_of(it, goal) * weight).sum()
    };
    let mut layer: Vec<(usize, u64)> =
        goals.iter().map(|goal| (index_of(goal), 1 << cell_of(blank, goal))).collect();
    let mut depth = 0;
    while !layer.is_empty() {
        let mut touched = Vec::new();
        for (index, entered) in layer {
            let mut weight_at = [0; MAX_CELLS];
            let mut occupied = 0;
            for &weight in &weights {
                let cell = index / weight % cells;
                weight_at[cell] = weight;
                occupied |= 1 << cell;
            }
            figures[index] = figures[index].min(depth);
            let mut edge = entered & !seen[index];
            while edge != 0 {
                seen[index] |= edge;
                let mut beyond = 0;
                for cell in ones(edge) {
                    beyond |= comes_from[cell];
                    for from in ones(comes_from[cell] & occupied) {
                        let moved = index + cell * weight_at[from] - from * weight_at[from];
                        if seen[moved] >> from & 1 == 0 {
                            if waiting[moved] == 0 {
                                touched.push(moved as u32);
                            }
                            waiting[moved] |= 1 << from;
                        }
                    }
                }
                edge = beyond & !occupied & !seen[index];
            }
        }
        layer = touched
            .iter()
            .map(|&at| (at as usize, std::mem::take(&mut waiting[at as usize])))
            .collect();
        // A figure that is too low is still a lower bound.
        depth = (depth + 1).min(UNREACHED - 1);
    }
    figures
}

struct SlideWalk<'a> {
    bounds: &'a Additive,
    board: Board,
    blank: usize,
    indices: Vec<usize>,
    sums: [u32; 2],
    /// The blank's cell, the two changed indices and the sums before each move.
    trail: Vec<(usize, [usize; 2], [u32; 2])>,
}

impl Walk for SlideWalk<'_> {
    #[inline(always)]
    fn advance(&mut self, step: usize, most: u32) -> Option<u32> {
        let target =
            Some(self.bounds.targets[step][self.blank]).filter(|&it| it != NO_CELL)?.into();
        let places = self.places_of(target);
        let old = places.map(|(group, _)| self.indices[group]);
        let (mut new, mut sums) = (old, self.sums);
        for (at, (_, weight)) in places.into_iter().enumerate() {
            new[at] = old[at] + self.blank * weight - target * weight;
            sums[at] = sums[at] + self.bounds.figure(new[at]) - self.bounds.figure(old[at]);
            if sums[at] > most {
                return None;
            }
        }
        self.trail.push((self.blank, old, self.sums));
        self.shift(target, new, sums);
        Some(sums[0].max(sums[1]))
    }

    #[inline(always)]
    fn retreat(&mut self, _: usize) {
        if let Some((cell, indices, sums)) = self.trail.pop() {
            self.shift(cell, indices, sums);
        }
    }

    fn board(&self) -> &[Tile] {
        &self.board
    }
}

impl SlideWalk<'_> {
    #[inline(always)]
    fn places_of(&self, cell: usize) -> [(usize, usize); 2] {
        let tile = self.board[cell].index() % MAX_CELLS;
        [self.bounds.places[0][tile], self.bounds.places[1][tile]]
    }

    #[inline(always)]
    fn shift(&mut self, target: usize, indices: [usize; 2], sums: [u32; 2]) {
        for ((group, _), index) in self.places_of(target).into_iter().zip(indices) {
            self.indices[group] = index;
        }
        self.board.swap(self.blank, target);
        (self.blank, self.sums) = (target, sums);
    }
}
