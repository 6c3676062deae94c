//! The bound from *inversions*: pairs of tiles that the board has in one order and the goal in the
//! other, when both are read row by row.
//!
//! Swapping two adjacent tiles undoes one inversion, so for those moves the bound is exact. Tiles that
//! look alike are matched with the goal's in order, which gives the fewest inversions.

use fewest_puzzle::{Cell, MAX_CELLS, Tile};

use crate::bounds::measure::{Counter, Measure};
use crate::bounds::steps::Steps;

/// Counts inversions.
pub(super) struct Inversions {
    /// What each step does.
    windows: Vec<Window>,
}

/// The run of cells from the first to the last that a step changes. Tiles outside it keep their
/// order with all others.
struct Window {
    first_cell: usize,
    /// Where the tile of each of its cells comes from.
    sources: Vec<Cell>,
}

impl Inversions {
    pub fn new(steps: &Steps) -> Self {
        let mut windows = Vec::new();
        for step in &steps.all {
            let changed = step.transfers.iter().map(|transfer| transfer.to.index());
            let first_cell = changed.clone().min().unwrap_or(0);
            let end = changed.max().map_or(0, |last_cell| last_cell + 1);
            let sources = step.sources(steps.cells)[first_cell..end].to_vec();
            windows.push(Window { first_cell, sources });
        }
        Self { windows }
    }
}

/// The pairs of `cells`, which must all differ, that are out of order.
fn inversions(cells: impl Iterator<Item = Cell>) -> i32 {
    const WORD_BITS: usize = u64::BITS as usize;
    let mut seen = [0u64; MAX_CELLS / WORD_BITS];
    let mut count = 0;
    for cell in cells {
        let (word, bit) = (cell.index() / WORD_BITS, cell.index() % WORD_BITS);
        count += (seen[word] >> bit).count_ones();
        count += seen[word + 1..].iter().map(|later| later.count_ones()).sum::<u32>();
        seen[word] |= 1 << bit;
    }
    count as i32
}

impl Measure for Inversions {
    fn most_per_move(&self) -> u32 {
        let undone = self.windows.iter().map(|window| inversions(window.sources.iter().copied()));
        undone.max().unwrap_or(0) as u32
    }

    fn towards<'a>(&'a self, goal: &[Tile], kinds: usize) -> Box<dyn Counter + 'a> {
        let mut homes = vec![Vec::new(); kinds];
        for (cell, tile) in goal.iter().enumerate() {
            homes[tile.index()].push(Cell::at(cell));
        }
        let has_like_tiles = homes.iter().any(|of_kind| of_kind.len() > 1);
        Box::new(InversionCounter { measure: self, homes, has_like_tiles })
    }
}

struct InversionCounter<'a> {
    measure: &'a Inversions,
    /// The cells in which the goal has each kind.
    homes: Vec<Vec<Cell>>,
    has_like_tiles: bool,
}

impl InversionCounter<'_> {
    /// The inversions among `tiles`, which follow `earlier` on the board.
    fn among(&self, earlier: &[Tile], tiles: impl Iterator<Item = Tile>) -> i32 {
        if !self.has_like_tiles {
            return inversions(tiles.map(|tile| self.homes[tile.index()][0]));
        }
        let mut taken = [0u16; MAX_CELLS];
        for tile in earlier {
            taken[tile.index()] += 1;
        }
        inversions(tiles.map(|tile| {
            taken[tile.index()] += 1;
            self.homes[tile.index()][usize::from(taken[tile.index()]) - 1]
        }))
    }
}

impl Counter for InversionCounter<'_> {
    fn count(&self, board: &[Tile]) -> i32 {
        self.among(&[], board.iter().copied())
    }

    fn change(&self, board: &[Tile], step: usize) -> i32 {
        let Window { first_cell, sources } = &self.measure.windows[step];
        let (earlier, rest) = board.split_at(*first_cell);
        let before = rest[..sources.len()].iter().copied();
        let after = sources.iter().map(|source| board[source.index()]);
        self.among(earlier, after) - self.among(earlier, before)
    }
}
