//! Pattern databases for any moves.
//!
//! Each database is a complete table for an *abstraction* of the puzzle, in which some tiles look
//! alike or some cells are ignored. With six pancakes, one abstraction might see the stack
//! `3 6 1 5 2 4` as `3 x 1 x 2 x`, and another as `x 6 x 5 x 4`. The stack needs at least as many
//! flips as the harder of those two.

use std::ops::Range;

use fewest_puzzle::{Action, Board, MAX_CELLS, Tile, TileSet};
use fewest_task::Cancel;
use rayon::prelude::*;

use crate::error::SearchError;
use crate::options::Options;
use crate::space::Space;
use crate::table::{Plan, Table};

/// The most databases. Each one more makes every estimate slower.
const MAX_PATTERNS: usize = 6;

/// The databases for one set of goals.
pub(super) struct Patterns {
    databases: Vec<Database>,
}

struct Database {
    abstraction: Abstraction,
    table: Table,
}

/// Databases that have not been built yet.
pub(super) struct PatternsPlan {
    tables: Vec<(Abstraction, Plan)>,
}

/// How a board of the puzzle becomes a board of a simpler puzzle.
enum Abstraction {
    /// Each tile is replaced by its kind's entry here.
    RenameTiles(Vec<Tile>),
    /// Only these cells are kept.
    KeepCells(Range<usize>),
}

impl PatternsPlan {
    /// Plans databases of at most `max_boards` boards each, or gives `None` if there can be none.
    pub fn new(space: &Space, max_boards: u64) -> Option<Self> {
        let abstractions = match &space.tile_set {
            TileSet::Counted(counts) => tile_abstractions(space, counts, max_boards),
            &TileSet::Free(kinds) if space.only_advances() => {
                cell_abstractions(space.cells(), kinds, max_boards)
            }
            TileSet::Free(_) => Vec::new(),
        };
        let mut tables = Vec::new();
        for abstraction in abstractions.into_iter().take(MAX_PATTERNS) {
            let plan = Plan::new(abstraction.simplify(space), || None).ok()?;
            tables.push((abstraction, plan));
        }
        (!tables.is_empty()).then_some(Self { tables })
    }

    pub fn nanoseconds(&self) -> u64 {
        self.tables.iter().map(|(_, plan)| plan.work()).sum()
    }

    pub fn bytes(&self) -> u64 {
        self.tables.iter().map(|(_, plan)| plan.least_bytes()).sum()
    }

    pub fn build(self, cancel: &Cancel) -> Result<Patterns, SearchError> {
        // These tables are neither stored nor reported as progress, and room has been made for them.
        let options = Options { max_memory: u64::MAX, ..Options::default() };
        let build = |(abstraction, plan): (Abstraction, Plan)| {
            Ok(Database { abstraction, table: plan.build(&options, cancel)? })
        };
        let databases: Result<_, SearchError> = self.tables.into_par_iter().map(build).collect();
        Ok(Patterns { databases: databases? })
    }
}

impl Patterns {
    pub fn bytes(&self) -> u64 {
        self.databases.iter().map(|database| database.table.bytes()).sum()
    }

    /// The greatest mean distance of any one database.
    pub fn strength(&self) -> f64 {
        let mean = |table: &Table| {
            let total: u64 = (0..).zip(table.layers()).map(|(depth, size)| depth * size).sum();
            total as f64 / table.reachable() as f64
        };
        self.databases.iter().map(|database| mean(&database.table)).fold(0.0, f64::max)
    }

    /// The greatest distance of `board` in any database, or `None` if it has none in some.
    pub fn estimate(&self, board: &[Tile]) -> Option<u32> {
        let mut distances = self.databases.iter().map(|database| database.distance(board));
        distances.try_fold(0, |greatest, distance| Some(greatest.max(distance?)))
    }

    /// Whether no database puts `board` more than `max_moves` away. Adds those that it reads to
    /// `look_ups`.
    pub fn allow(&self, board: &[Tile], max_moves: u32, look_ups: &mut u64) -> bool {
        let mut deep_enough =
            self.databases.iter().filter(|database| database.table.max_distance() > max_moves);
        deep_enough.all(|database| {
            *look_ups += 1;
            database.distance(board).is_some_and(|distance| distance <= max_moves)
        })
    }
}

impl Database {
    fn distance(&self, board: &[Tile]) -> Option<u32> {
        match &self.abstraction {
            Abstraction::KeepCells(cells) => self.table.distance(&board[cells.clone()]),
            Abstraction::RenameTiles(new_names) => {
                let mut renamed = [Tile(0); MAX_CELLS];
                for (new_tile, tile) in renamed.iter_mut().zip(board) {
                    *new_tile = new_names[tile.index()];
                }
                self.table.distance(&renamed[..board.len()])
            }
        }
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
    let blank_count = counts.iter().filter(|&&count| count > 0).count() - plain.len();
    let showing = |run: Range<usize>| {
        let hidden = [&plain[..run.start], &plain[run.end..]].concat();
        Abstraction::making_alike(&hidden, counts.len())
    };
    let fits = |run: Range<usize>| {
        let shown = plain[run].iter().map(|tile| counts[tile.index()]);
        let mut simpler: Vec<usize> = shown.chain(std::iter::repeat_n(1, blank_count)).collect();
        simpler.push(space.cells() - simpler.iter().sum::<usize>());
        TileSet::Counted(simpler).boards(space.cells()) <= max_boards.into()
    };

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
    /// Calls all `hidden` kinds 0, and numbers the others after that. Fewer kinds are quicker to rank.
    fn making_alike(hidden: &[Tile], kinds: usize) -> Self {
        let mut new_names = vec![Tile(0); kinds];
        let shown = (0..kinds).filter(|&kind| !hidden.contains(&Tile(kind as u8)));
        for (name, kind) in (usize::from(!hidden.is_empty())..).zip(shown) {
            new_names[kind] = Tile(name as u8);
        }
        Self::RenameTiles(new_names)
    }

    /// The space of the simpler puzzle.
    fn simplify(&self, space: &Space) -> Space {
        let cells = match self {
            Self::RenameTiles(new_names) => return renamed(space, new_names),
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

/// `space`, which must have counted tiles, with each kind replaced by its entry in `new_names`.
fn renamed(space: &Space, new_names: &[Tile]) -> Space {
    let rename = |board: &Board| board.iter().map(|tile| new_names[tile.index()]).collect();
    let origins: Vec<Board> = space.origins.iter().map(rename).collect();
    let actions = space.inward.iter().map(|action| match action {
        Action::Slide { blank, target } => {
            Action::Slide { blank: new_names[blank.index()], target: target.clone() }
        }
        other => other.clone(),
    });
    let kinds = new_names.iter().max().map_or(0, |last| last.index() + 1);
    Space::new(&TileSet::of(&origins[0], kinds), &origins, actions)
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
        let expected = [[1, 2, 0, 0, 0], [0, 0, 1, 2, 0], [0, 0, 0, 1, 2]];
        assert_eq!(goals, expected.map(|kinds| board_of(&kinds)));
    }
}
