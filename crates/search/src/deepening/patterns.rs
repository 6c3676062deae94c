//! Pattern databases for any moves: complete tables of simpler puzzles, in which some tiles look
//! alike or some cells are ignored. The greatest of their distances is a lower bound.

use fewest_puzzle::{Action, Board, MAX_CELLS, Stock, Tile};

use super::{NEVER, Walk};
use crate::space::Space;
use crate::table::{MAX_EXACT_SLOTS, Plan};
use crate::{Options, SearchError, Table};

const MAX_PATTERNS: usize = 6;

pub(super) struct Patterns(Vec<(View, Table)>);

enum View {
    /// Each tile's name in the simpler puzzle.
    Tiles(Vec<Tile>),
    Cells(std::ops::Range<usize>),
}

impl Patterns {
    pub fn new(space: &Space, options: &Options) -> Result<Self, SearchError> {
        let most = MAX_EXACT_SLOTS.min(options.max_memory / (16 * MAX_PATTERNS as u64)).max(1);
        let views = match &space.stock {
            Stock::Counted(counts) => tile_views(space, counts, most),
            &Stock::Free(kinds) if space.inward.iter().all(Action::is_advance) => {
                let width = (most.ilog(kinds.max(2) as u64) as usize).clamp(1, space.cells());
                let starts =
                    (0..space.cells()).step_by(width).map(|it| it.min(space.cells() - width));
                starts.map(|start| View::Cells(start..start + width)).collect()
            }
            Stock::Free(_) => Vec::new(),
        };
        let quiet = Options { max_memory: options.max_memory, ..Options::default() };
        let build = |view: View| {
            let table = Plan::new(view.simplify(space), || None)?.build(&quiet)?;
            Ok((view, table))
        };
        views.into_iter().take(MAX_PATTERNS).map(build).collect::<Result<_, _>>().map(Self)
    }

    /// A lower bound, or any figure above `most` if the bound is above it.
    fn bound(&self, board: &[Tile], most: u32) -> u32 {
        let mut bound = 0;
        let mut seen = [Tile(0); MAX_CELLS];
        for (view, table) in &self.0 {
            let seen = match view {
                View::Cells(run) => &board[run.clone()],
                View::Tiles(names) => {
                    seen.iter_mut().zip(board).for_each(|(seen, tile)| *seen = names[tile.index()]);
                    &seen[..board.len()]
                }
            };
            bound = bound.max(table.distance(seen).unwrap_or(NEVER));
            if bound > most {
                break;
            }
        }
        bound
    }

    pub fn walk<'a>(&'a self, start: &Board, moves: &'a [Action]) -> (impl Walk, u32) {
        let walk =
            AnyWalk { patterns: self, moves, boards: start.to_vec(), cells: start.len(), at: 0 };
        (walk, self.bound(start, NEVER))
    }
}

/// Runs of kinds, each as long as its table allows. Blanks are always told apart.
fn tile_views(space: &Space, counts: &[usize], most: u64) -> Vec<View> {
    let tiles = || (0..counts.len()).map(|kind| Tile(kind as u8));
    let plain: Vec<_> =
        tiles().filter(|&it| counts[it.index()] > 0 && !space.is_blank(it)).collect();
    let view = |shown: &[Tile]| {
        let hidden = |tile: &Tile| plain.contains(tile) && !shown.contains(tile);
        let mask = tiles().find(hidden);
        View::Tiles(tiles().map(|tile| mask.filter(|_| hidden(&tile)).unwrap_or(tile)).collect())
    };
    let fits = |shown: &[Tile]| view(shown).simplify(space).boards() <= most.into();
    let (mut views, mut start) = (Vec::new(), 0);
    while start < plain.len() && views.len() < MAX_PATTERNS {
        let end = (start + 1..=plain.len()).take_while(|&end| fits(&plain[start..end])).last();
        if let Some(end) = end {
            // The last run borrows from the one before, to be as strong as the others.
            let from = (0..=start).rev().take_while(|&from| fits(&plain[from..end])).last();
            views.push(view(&plain[from.unwrap_or(start)..end]));
        }
        start = end.unwrap_or(start + 1);
    }
    views
}

impl View {
    fn simplify(&self, space: &Space) -> Space {
        match self {
            Self::Tiles(names) => space.merged(|tile| names[tile.index()]),
            Self::Cells(run) => {
                let origins: Vec<Board> =
                    space.origins.iter().map(|it| it[run.clone()].into()).collect();
                let actions = space.inward.iter().filter_map(|action| match action {
                    Action::Advance { steps, kinds } => {
                        Some(Action::Advance { steps: steps[run.clone()].to_vec(), kinds: *kinds })
                    }
                    _ => None,
                });
                Space::new(&space.stock, &origins, actions)
            }
        }
    }
}

struct AnyWalk<'a> {
    patterns: &'a Patterns,
    moves: &'a [Action],
    /// The boards along the path, end to end.
    boards: Vec<Tile>,
    cells: usize,
    at: usize,
}

impl Walk for AnyWalk<'_> {
    fn advance(&mut self, step: usize, most: u32) -> Option<u32> {
        self.boards.resize(self.at + 2 * self.cells, Tile(0));
        let (before, after) = self.boards[self.at..].split_at_mut(self.cells);
        self.moves[step].apply(before, after).then(|| {
            self.at += self.cells;
            self.patterns.bound(after, most)
        })
    }

    fn retreat(&mut self, _: usize) {
        self.at -= self.cells;
    }

    fn board(&self) -> &[Tile] {
        &self.boards[self.at..][..self.cells]
    }
}
