//! Pattern databases for any moves.
//!
//! Each database is a complete table for an *abstraction* of the puzzle, in which some tiles look
//! alike or some cells are ignored. With six pancakes, one abstraction might see the stack
//! `3 6 1 5 2 4` as `3 x 1 x 2 x`, and another as `x 6 x 5 x 4`. The stack needs at least as many
//! flips as the harder of those two.

use std::ops::Range;

use fewest_puzzle::{Action, Board, MAX_CELLS, Tile, TileSet};
use fewest_task::Cancel;

use crate::deepening::position::{Position, UNSOLVABLE};
use crate::error::SearchError;
use crate::options::Options;
use crate::space::Space;
use crate::table::{MAX_EXACT_BOARDS, Plan, Table};

/// The most databases. Each one more makes every estimate slower.
const MAX_PATTERNS: usize = 6;
/// A generous bound on the memory that a database takes for each of its boards.
const BYTES_PER_BOARD: u64 = 16;

/// The databases for one set of goals. There may be none, and then every estimate is 0.
pub(super) struct Patterns {
    databases: Vec<Database>,
}

struct Database {
    abstraction: Abstraction,
    table: Table,
}

/// How a board of the puzzle becomes a board of a simpler puzzle.
enum Abstraction {
    /// Each tile is replaced by its kind's entry here.
    RenameTiles(Vec<Tile>),
    /// Only these cells are kept.
    KeepCells(Range<usize>),
}

impl Patterns {
    /// Builds databases that fit in `max_memory` bytes together.
    pub fn new(space: &Space, max_memory: u64, cancel: &Cancel) -> Result<Self, SearchError> {
        // Only a table of whole distances is quick enough to read at every step.
        let affordable = max_memory / (BYTES_PER_BOARD * MAX_PATTERNS as u64);
        let max_boards = affordable.clamp(1, MAX_EXACT_BOARDS);
        let abstractions = match &space.tile_set {
            TileSet::Counted(counts) => tile_abstractions(space, counts, max_boards),
            &TileSet::Free(kinds) if space.only_advances() => {
                cell_abstractions(space.cells(), kinds, max_boards)
            }
            TileSet::Free(_) => Vec::new(),
        };

        // These tables are neither stored nor reported as progress.
        let options = Options { max_memory, ..Options::default() };
        let mut databases = Vec::new();
        for abstraction in abstractions.into_iter().take(MAX_PATTERNS) {
            let plan = Plan::new(abstraction.simplify(space), || None)?;
            databases.push(Database { abstraction, table: plan.build(&options, cancel)? });
        }
        Ok(Self { databases })
    }

    /// The greatest distance of `board` in any database. It stops early, at the first distance that
    /// is above `cutoff`.
    fn estimate(&self, board: &[Tile], cutoff: u32) -> u32 {
        let mut estimate = 0;
        let mut renamed = [Tile(0); MAX_CELLS];
        for Database { abstraction, table } in &self.databases {
            let simpler_board = match abstraction {
                Abstraction::KeepCells(cells) => &board[cells.clone()],
                Abstraction::RenameTiles(new_names) => {
                    for (new_tile, tile) in renamed.iter_mut().zip(board) {
                        *new_tile = new_names[tile.index()];
                    }
                    &renamed[..board.len()]
                }
            };
            estimate = estimate.max(table.distance(simpler_board).unwrap_or(UNSOLVABLE));
            if estimate > cutoff {
                break;
            }
        }
        estimate
    }
}

/// Covers the cells with runs that have at most `max_boards` boards each. The last run may overlap
/// the one before it.
fn cell_abstractions(cells: usize, kinds: usize, max_boards: u64) -> Vec<Abstraction> {
    let length = (max_boards.ilog(kinds.max(2) as u64) as usize).clamp(1, cells);
    let starts = (0..cells).step_by(length).map(|start| start.min(cells - length));
    starts.map(|start| Abstraction::KeepCells(start..start + length)).collect()
}

/// Abstractions that each show a run of kinds, as long as `max_boards` allows, and make the other
/// kinds alike. Blanks are always shown, since the moves depend on them.
fn tile_abstractions(space: &Space, counts: &[usize], max_boards: u64) -> Vec<Abstraction> {
    let plain: Vec<Tile> = (0..counts.len())
        .map(|kind| Tile(kind as u8))
        .filter(|&tile| counts[tile.index()] > 0 && !space.is_blank(tile))
        .collect();
    let showing = |run: Range<usize>| {
        let hidden = [&plain[..run.start], &plain[run.end..]].concat();
        Abstraction::making_alike(&hidden, counts.len())
    };
    let fits = |run: Range<usize>| showing(run).simplify(space).boards() <= max_boards.into();

    let mut abstractions = Vec::new();
    let mut next = 0;
    while next < plain.len() && abstractions.len() < MAX_PATTERNS {
        if !fits(next..next + 1) {
            next += 1;
            continue;
        }
        let mut run = next..next + 1;
        while run.end < plain.len() && fits(run.start..run.end + 1) {
            run.end += 1;
        }
        // The last run would be short, so it borrows from the one before to be as strong.
        while run.start > 0 && fits(run.start - 1..run.end) {
            run.start -= 1;
        }
        next = run.end;
        abstractions.push(showing(run));
    }
    abstractions
}

impl Abstraction {
    /// Gives all `hidden` kinds the name of the first of them.
    fn making_alike(hidden: &[Tile], kinds: usize) -> Self {
        let mut new_names: Vec<Tile> = (0..kinds).map(|kind| Tile(kind as u8)).collect();
        for tile in hidden {
            new_names[tile.index()] = hidden[0];
        }
        Self::RenameTiles(new_names)
    }

    /// The space of the simpler puzzle.
    fn simplify(&self, space: &Space) -> Space {
        let cells = match self {
            Self::RenameTiles(new_names) => {
                return space.with_tiles_renamed(|tile| new_names[tile.index()]);
            }
            Self::KeepCells(cells) => cells,
        };
        let origins: Vec<Board> =
            space.origins.iter().map(|origin| Board::from(&origin[cells.clone()])).collect();
        let actions = space.inward.iter().map(|action| {
            let Action::Advance { steps, kinds } = action else {
                unreachable!("cells are only ignored where every move advances")
            };
            Action::Advance { steps: steps[cells.clone()].to_vec(), kinds: *kinds }
        });
        Space::new(&space.tile_set, &origins, actions)
    }
}

/// A position that looks each new board up in every database.
pub(super) struct PatternPosition<'a> {
    patterns: &'a Patterns,
    actions: &'a [Action],
    cells: usize,
    /// The boards along the current path, end to end.
    boards: Vec<Tile>,
    /// Where the current board begins in `boards`.
    current: usize,
}

impl<'a> PatternPosition<'a> {
    pub fn new(patterns: &'a Patterns, actions: &'a [Action], start: &Board) -> Self {
        Self { patterns, actions, cells: start.len(), boards: start.to_vec(), current: 0 }
    }
}

impl Position for PatternPosition<'_> {
    fn board(&self) -> &[Tile] {
        &self.boards[self.current..][..self.cells]
    }

    fn estimate(&self) -> u32 {
        self.patterns.estimate(self.board(), UNSOLVABLE)
    }

    fn try_move(&mut self, move_index: usize, max_estimate: u32) -> bool {
        self.boards.resize(self.current + 2 * self.cells, Tile(0));
        let (before, after) = self.boards[self.current..].split_at_mut(self.cells);
        if !self.actions[move_index].apply(before, after)
            || self.patterns.estimate(after, max_estimate) > max_estimate
        {
            return false;
        }
        self.current += self.cells;
        true
    }

    fn undo_move(&mut self) {
        self.current -= self.cells;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::examples::{self, board_of};

    #[test]
    fn the_last_run_of_tiles_borrows_from_the_one_before() {
        // Showing two of five pancakes makes 20 boards, and showing three makes 60.
        let puzzle = examples::pancakes(5);
        let space = Space::towards(&puzzle, puzzle.origins());
        let goals: Vec<Board> = tile_abstractions(&space, &[1; 5], 20)
            .iter()
            .map(|abstraction| abstraction.simplify(&space).origins[0].clone())
            .collect();
        let expected = [[0, 1, 2, 2, 2], [0, 0, 2, 3, 0], [0, 0, 0, 3, 4]];
        assert_eq!(goals, expected.map(|kinds| board_of(&kinds)));
    }
}
