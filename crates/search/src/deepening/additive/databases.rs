//! The databases of all groups, laid out for quick look-ups.

use fewest_puzzle::{Action, Board, Cell, Puzzle, Tile, TileSet};
use fewest_task::{Cancel, Cancelled};
use rayon::prelude::*;

use crate::deepening::additive::distances::{UNREACHED, fill_group, index_weights};
use crate::deepening::additive::formations::{MAX_CELLS, Slides};
use crate::deepening::additive::partition::{Order, partition};
use crate::deepening::position::UNSOLVABLE;

/// How many partitions into groups there are.
pub(super) const PARTITIONS: usize = 2;
/// The most tiles in a group, so that their orders can be numbered in 16 bits.
const MAX_GROUP_SIZE: usize = 8;
// Roughly how long it takes to find the distance of one placement, and to follow one move from one set
// of cells, for each cell of the board.
const PLACEMENT_NANOSECONDS: u64 = 60;
const LINK_NANOSECONDS_PER_CELL: u64 = 4;
/// The blank has about this many regions at most, on average, for each set of cells.
const REGIONS_PER_SET: u64 = 3;
// The memory that a search takes for each formation, and for each of its links.
const FORMATION_BYTES: u64 = 80;
const LINK_BYTES: u64 = 8;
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

/// Additive databases that have not been built yet.
pub(crate) struct AdditivePlan {
    blank: Tile,
    goals: Vec<Board>,
    move_count: usize,
    /// The tiles of each group, of both partitions.
    groups: Vec<Vec<Tile>>,
    memberships: Box<[[Membership; MAX_CELLS]; PARTITIONS]>,
}

/// How much the search for one group's database has to go through.
struct SearchSize {
    placements: u64,
    /// The placements, if the group's tiles were all alike.
    cell_sets: u64,
    links: u64,
}

impl AdditivePlan {
    /// Whether `puzzle` has distinct tiles on few enough cells, and only slides one blank.
    pub fn suits(puzzle: &Puzzle) -> bool {
        let TileSet::Counted(counts) = &puzzle.stock else { return false };
        counts.iter().all(|&count| count == 1)
            && (2..=MAX_CELLS).contains(&puzzle.shape.cells())
            && puzzle.blanks().len() == 1
            && puzzle.moves.iter().all(|each_move| each_move.action.blank().is_some())
    }

    /// Plans databases of at most `max_entries` entries each, for a puzzle that this
    /// [`suits`](Self::suits). Gives `None` if that is too few for a group of one tile.
    pub fn new(puzzle: &Puzzle, goals: &[Board], max_entries: u64) -> Option<Self> {
        let (cells, blank) = (puzzle.shape.cells(), puzzle.blanks()[0]);
        let group_size = Some(max_entries.ilog(cells as u64) as usize).filter(|&size| size > 0)?;
        let group_size = group_size.min(MAX_GROUP_SIZE);
        let mut memberships = Box::new([[Membership::default(); MAX_CELLS]; PARTITIONS]);
        let mut groups = Vec::new();
        for (order, by_tile) in
            [Order::RowsFirst, Order::ColumnsFirst].into_iter().zip(memberships.iter_mut())
        {
            for tiles in partition(puzzle.shape, &goals[0], blank, group_size, order) {
                for (tile, weight) in tiles.iter().zip(index_weights(cells, tiles.len())) {
                    by_tile[tile.index()] = Membership { group: groups.len(), weight };
                }
                groups.push(tiles);
            }
        }
        Some(Self {
            blank,
            goals: goals.to_vec(),
            move_count: puzzle.moves.len(),
            groups,
            memberships,
        })
    }

    fn cells(&self) -> usize {
        self.goals[0].len()
    }

    /// The number of entries of each group's database.
    fn sizes(&self) -> impl Iterator<Item = usize> {
        self.groups.iter().map(|tiles| self.cells().pow(tiles.len() as u32))
    }

    /// How large the search of each group is.
    fn searches(&self) -> impl Iterator<Item = SearchSize> {
        self.groups.iter().map(|tiles| {
            let placements: u64 =
                (0..tiles.len()).map(|placed| (self.cells() - placed) as u64).product();
            let cell_sets = placements / (1..=tiles.len() as u64).product::<u64>();
            SearchSize {
                placements,
                cell_sets,
                links: cell_sets * (tiles.len() * self.move_count) as u64,
            }
        })
    }

    pub fn nanoseconds(&self) -> u64 {
        let per_link = LINK_NANOSECONDS_PER_CELL * self.cells() as u64;
        self.searches()
            .map(|size| size.placements * PLACEMENT_NANOSECONDS + size.links * per_link)
            .sum()
    }

    /// The most memory that is held while the databases are built.
    pub fn bytes(&self) -> u64 {
        // A search has three sets with a bit for each order of each formation.
        let bytes_of = |size: SearchSize| {
            REGIONS_PER_SET * (size.cell_sets * FORMATION_BYTES + 3 * size.placements / 8)
                + size.links * LINK_BYTES
        };
        let searches_at_once = rayon::current_num_threads().min(self.groups.len()) as u64;
        self.sizes().sum::<usize>() as u64
            + searches_at_once * self.searches().map(bytes_of).max().unwrap_or(0)
    }

    /// Builds the databases in parallel. `actions` must be the puzzle's.
    pub fn build(
        self,
        actions: &[Action],
        cancel: &Cancel,
    ) -> Result<AdditiveDatabases, Cancelled> {
        let blank_targets: Vec<_> = actions.iter().map(blank_targets_of).collect();
        let slides = slides_of(&blank_targets, self.cells());
        let mut entries = vec![UNREACHED; self.sizes().sum()];
        let mut group_starts = Vec::new();
        let mut databases = Vec::new();
        let (mut next_start, mut rest) = (0, &mut entries[..]);
        for size in self.sizes() {
            group_starts.push(next_start);
            next_start += size;
            databases.push(rest.split_off_mut(..size).expect("the sizes add up to the entries"));
        }
        let each_group = databases.into_par_iter().zip(&self.groups).with_max_len(1);
        each_group.try_for_each(|(database, tiles)| {
            fill_group(database, &slides, tiles, self.blank, &self.goals, cancel)
        })?;
        let Self { blank, memberships, .. } = self;
        Ok(AdditiveDatabases {
            blank,
            blank_targets,
            entries,
            group_starts,
            memberships: *memberships,
        })
    }
}

impl AdditiveDatabases {
    pub fn bytes(&self) -> u64 {
        self.entries.len() as u64
    }

    /// A lower bound on the distance of `board`, or `None` if it cannot reach a goal.
    pub fn estimate(&self, board: &[Tile]) -> Option<u32> {
        let sums = self.sums(&self.entries_of(board));
        sums.into_iter().max().filter(|&estimate| estimate < UNSOLVABLE)
    }

    /// For each group, the entry of its placement on `board`.
    pub(super) fn entries_of(&self, board: &[Tile]) -> Vec<usize> {
        let mut entries = self.group_starts.clone();
        for (cell, &tile) in board.iter().enumerate().filter(|&(_, &tile)| tile != self.blank) {
            for Membership { group, weight } in self.memberships_of(tile) {
                entries[group] += cell * weight;
            }
        }
        entries
    }

    /// For each partition, the sum of the distances in its groups' `entries`.
    pub(super) fn sums(&self, entries: &[usize]) -> [u32; PARTITIONS] {
        // Both partitions have equally many groups.
        let (first, second) = entries.split_at(entries.len() / PARTITIONS);
        [first, second].map(|entries| entries.iter().map(|&entry| self.distance(entry)).sum())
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

/// The slides that take the blank to these targets.
fn slides_of(blank_targets: &[[u8; MAX_CELLS]], cells: usize) -> Slides {
    let mut steps = Vec::new();
    for targets in blank_targets {
        let possible = (0..cells).filter(|&from| targets[from] != NO_CELL);
        steps.extend(possible.map(|from| (from, usize::from(targets[from]))));
    }
    Slides::new(cells, &steps)
}
