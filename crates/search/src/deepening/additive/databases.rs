//! The databases of all groups, laid out for quick look-ups.

use fewest_puzzle::{Action, Board, Cell, Puzzle, Tile, TileSet};
use fewest_task::{Cancel, Cancelled};
use rayon::prelude::*;

use crate::deepening::additive::distances::{
    CellSet, MAX_CELLS, SEARCH_BYTES_PER_ENTRY, UNREACHED, group_distances, index_weights,
};
use crate::deepening::additive::partition::{Order, partition};
use crate::deepening::position::UNSOLVABLE;
use crate::error::SearchError;

/// How many partitions into groups there are.
pub(super) const PARTITIONS: usize = 2;
/// The most placements in the database of one group.
const MAX_ENTRIES: usize = 1 << 20;
/// The blank's target where it cannot make a move.
const NO_CELL: u8 = u8::MAX;

/// The additive databases for one set of goals.
pub(crate) struct AdditiveDatabases {
    blank: Tile,
    /// For each move, where the blank goes from each cell, or [`NO_CELL`].
    blank_targets: Vec<[u8; MAX_CELLS]>,
    /// The databases of the groups of both partitions, end to end.
    entries: Vec<u8>,
    /// Where each group's database begins in `entries`.
    group_starts: Vec<usize>,
    /// For each partition and tile, the tile's place in its group.
    memberships: [[Membership; MAX_CELLS]; PARTITIONS],
}

/// Which group of one partition a tile belongs to.
#[derive(Clone, Copy, Default)]
pub(super) struct Membership {
    /// The group's number. The groups of both partitions are numbered together.
    pub group: usize,
    /// What the tile's cell is multiplied by in the index of the group's placement.
    pub weight: usize,
}

impl AdditiveDatabases {
    /// Whether `puzzle` has distinct tiles on few enough cells, and only slides one blank.
    pub fn suit(puzzle: &Puzzle) -> bool {
        let TileSet::Counted(counts) = &puzzle.stock else { return false };
        counts.iter().all(|&count| count == 1)
            && (2..=MAX_CELLS).contains(&puzzle.shape.cells())
            && puzzle.blanks().len() == 1
            && puzzle.moves.iter().all(|each_move| each_move.action.blank().is_some())
    }

    /// Builds the databases, in parallel, for a puzzle that they [`suit`](Self::suit).
    pub fn new(
        puzzle: &Puzzle,
        actions: &[Action],
        goals: &[Board],
        max_memory: u64,
        cancel: &Cancel,
    ) -> Result<Self, SearchError> {
        let cells = puzzle.shape.cells();
        let blank = puzzle.blanks()[0];
        let group_size = largest_group_size(puzzle, max_memory)?;

        let mut memberships = [[Membership::default(); MAX_CELLS]; PARTITIONS];
        let mut groups = Vec::new();
        for (order, by_tile) in
            [Order::RowsFirst, Order::ColumnsFirst].into_iter().zip(&mut memberships)
        {
            for tiles in partition(puzzle.shape, &goals[0], blank, group_size, order) {
                for (tile, weight) in tiles.iter().zip(index_weights(cells, tiles.len())) {
                    by_tile[tile.index()] = Membership { group: groups.len(), weight };
                }
                groups.push(tiles);
            }
        }

        let blank_targets: Vec<_> = actions.iter().map(blank_targets_of).collect();
        let blank_sources = blank_sources(&blank_targets, cells);
        let databases = groups
            .par_iter()
            .map(|tiles| group_distances(&blank_sources, tiles, blank, goals, cancel))
            .collect::<Result<Vec<Vec<u8>>, Cancelled>>()?;
        let mut group_starts = Vec::new();
        let mut next_start = 0;
        for database in &databases {
            group_starts.push(next_start);
            next_start += database.len();
        }
        Ok(Self { blank, blank_targets, entries: databases.concat(), group_starts, memberships })
    }

    /// The tile that every move slides.
    pub(super) fn blank(&self) -> Tile {
        self.blank
    }

    /// Where a move takes the blank from `cell`, if it is possible there.
    #[inline(always)]
    pub(super) fn blank_target(&self, move_index: usize, cell: usize) -> Option<usize> {
        let target = self.blank_targets[move_index][cell];
        (target != NO_CELL).then_some(usize::from(target))
    }

    /// The entry of placement 0 of each group. Adding a placement's index gives its entry.
    pub(super) fn group_starts(&self) -> &[usize] {
        &self.group_starts
    }

    /// The group of a tile other than the blank, in each partition.
    #[inline(always)]
    pub(super) fn memberships_of(&self, tile: Tile) -> [Membership; PARTITIONS] {
        // The remainder changes nothing, but spares the bounds checks.
        let tile = tile.index() % MAX_CELLS;
        [self.memberships[0][tile], self.memberships[1][tile]]
    }

    /// The distance that is stored in an entry.
    #[inline(always)]
    pub(super) fn distance(&self, entry: usize) -> u32 {
        match self.entries[entry] {
            UNREACHED => UNSOLVABLE,
            moves => u32::from(moves),
        }
    }
}

/// The most tiles that a group can have, given the memory.
fn largest_group_size(puzzle: &Puzzle, max_memory: u64) -> Result<usize, SearchError> {
    let cells = puzzle.shape.cells();
    let largest = MAX_ENTRIES.ilog(cells) as usize;
    let fitting = (1..=largest).rev().find(|&size| building_bytes(cells, size) <= max_memory);
    fitting.ok_or_else(|| SearchError::Memory {
        boards: puzzle.boards(),
        needed: building_bytes(cells, 1),
        allowed: max_memory,
    })
}

/// The most memory that is held while the databases are built.
fn building_bytes(cells: usize, group_size: usize) -> u64 {
    let groups = PARTITIONS * cells.div_ceil(group_size);
    let searches_at_once = rayon::current_num_threads().min(groups);
    // Each finished database is held twice while they are joined end to end.
    let bytes_per_entry = SEARCH_BYTES_PER_ENTRY * searches_at_once + 2 * groups;
    (cells.pow(group_size as u32) * bytes_per_entry) as u64
}

/// Where a slide takes the blank from each cell. Staying in place counts as impossible.
fn blank_targets_of(action: &Action) -> [u8; MAX_CELLS] {
    let Action::Slide { target, .. } = action else { unreachable!("every move is a slide") };
    let mut targets = [NO_CELL; MAX_CELLS];
    for (from, &to) in target.iter().enumerate() {
        if let Some(Cell(to)) = to
            && usize::from(to) != from
        {
            targets[from] = to;
        }
    }
    targets
}

/// For each cell, the cells from which some move takes the blank there.
fn blank_sources(blank_targets: &[[u8; MAX_CELLS]], cells: usize) -> Vec<CellSet> {
    let mut sources = vec![0; cells];
    for targets in blank_targets {
        for (from, &to) in targets.iter().enumerate() {
            if to != NO_CELL {
                sources[usize::from(to)] |= 1 << from;
            }
        }
    }
    sources
}
