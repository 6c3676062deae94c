//! The bound from how many swaps of any two tiles it would take to reach the goal.
//!
//! With distinct tiles, that is the number of cells less the number of cycles in which the tiles must
//! go round. A move is worth as many swaps as it takes to make it, so for a puzzle in which any two
//! tiles may swap, the bound is exact.

use fewest_puzzle::{Cell, MAX_CELLS, Tile};

use crate::bounds::measure::{Counter, Measure};
use crate::bounds::steps::Steps;

/// Counts swaps, on boards whose tiles all differ.
pub(super) struct Swaps {
    /// For each step, the cell that each cell's tile comes from.
    sources: Vec<Vec<Cell>>,
}

impl Swaps {
    pub fn new(steps: &Steps) -> Self {
        Self { sources: steps.all.iter().map(|step| step.sources(steps.cells)).collect() }
    }

    /// Whether every move is worth an odd number of swaps. The length of each path to a goal is then
    /// odd or even as the count is.
    pub fn are_always_odd(&self) -> bool {
        self.worths().all(|swaps| swaps % 2 == 1)
    }

    fn worths(&self) -> impl Iterator<Item = i32> {
        self.sources.iter().map(|sources| swaps_in(sources.len(), |cell| sources[cell]))
    }
}

/// The fewest swaps that make the permutation that takes each of `cells` cells to its `image`.
fn swaps_in(cells: usize, image: impl Fn(usize) -> Cell) -> i32 {
    let mut is_seen = [false; MAX_CELLS];
    let mut swaps = 0;
    for first in 0..cells {
        if is_seen[first] {
            continue;
        }
        let mut cell = image(first).index();
        while cell != first {
            is_seen[cell] = true;
            swaps += 1;
            cell = image(cell).index();
        }
    }
    swaps
}

impl Measure for Swaps {
    fn most_per_move(&self) -> u32 {
        self.worths().max().unwrap_or(0) as u32
    }

    fn towards<'a>(&'a self, goal: &[Tile], kinds: usize) -> Box<dyn Counter + 'a> {
        let mut homes = vec![Cell(0); kinds];
        for (cell, tile) in goal.iter().enumerate() {
            homes[tile.index()] = Cell::at(cell);
        }
        Box::new(SwapCounter { measure: self, homes })
    }
}

struct SwapCounter<'a> {
    measure: &'a Swaps,
    /// The cell in which the goal has each tile.
    homes: Vec<Cell>,
}

impl Counter for SwapCounter<'_> {
    fn count(&self, board: &[Tile]) -> i32 {
        swaps_in(board.len(), |cell| self.homes[board[cell].index()])
    }

    fn change(&self, board: &[Tile], step: usize) -> i32 {
        let sources = &self.measure.sources[step];
        swaps_in(board.len(), |cell| self.homes[board[sources[cell].index()].index()])
            - self.count(board)
    }
}
