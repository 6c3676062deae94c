//! Drawing cases from complete tables.

use std::sync::{Arc, OnceLock};

use fewest_puzzle::{Action, Board, Case, Ends};
use fewest_search::{SearchError, Solver, Table};

use crate::Stream;

/// Where a case gives both boards, goals come from a few tables, each disguised by relabelling.
/// Together these tables hold at most this many boards.
const ANCHOR_BOARDS: u64 = 1 << 23;
const MAX_ANCHORS: u64 = 32;

pub(super) struct Tabled {
    /// The first is the definition's own.
    anchors: Vec<Anchor>,
    /// The moves that lead towards a table's origin.
    inward: Vec<Action>,
}

struct Anchor {
    goal: Board,
    table: Arc<Table>,
    lists: Vec<OnceLock<Option<Vec<Board>>>>,
}

impl Anchor {
    fn new(goal: Board, table: Arc<Table>) -> Self {
        Self { goal, lists: table.layers().iter().map(|_| OnceLock::new()).collect(), table }
    }

    fn listed(&self, depth: u32) -> Option<&[Board]> {
        self.lists.get(depth as usize)?.get_or_init(|| self.table.layer(depth)).as_deref()
    }
}

impl Tabled {
    pub fn new(solver: &Solver) -> Result<Self, SearchError> {
        let puzzle = solver.puzzle();
        let from_start = matches!(puzzle.ends, Ends::Start(_));
        let inward = puzzle
            .moves
            .iter()
            .map(|it| if from_start { it.action.inverse() } else { it.action.clone() });
        let home = Anchor::new(puzzle.origins()[0].clone(), solver.table()?);
        let mut tabled = Self { anchors: vec![home], inward: inward.collect() };
        if matches!(puzzle.ends, Ends::Open(_)) {
            tabled.add_goals(solver)?;
        }
        Ok(tabled)
    }

    /// A deepest board is the likeliest goal to have still deeper starts; after two such steps,
    /// goals are drawn at random. They depend on the definition alone.
    fn add_goals(&mut self, solver: &Solver) -> Result<(), SearchError> {
        let puzzle = solver.puzzle();
        let mut stream = Stream::new(0, "goals", 0);
        let mut held = self.anchors[0].table.reachable();
        for turn in 0..4 * MAX_ANCHORS {
            if held + self.anchors[0].table.reachable() > ANCHOR_BOARDS
                || self.anchors.len() as u64 == MAX_ANCHORS
            {
                break;
            }
            let last = &self.anchors[self.anchors.len() - 1];
            let goal = match last.listed(last.table.max_distance()).filter(|_| turn < 2) {
                Some(deepest) => deepest[0].clone(),
                None => stream.board(&puzzle.stock, puzzle.shape.cells()),
            };
            let goal = solver.relabelling().canonical(&goal);
            if self.anchors.iter().all(|anchor| anchor.goal != goal) {
                let table = match solver.table_to(&goal) {
                    Err(SearchError::TooLarge(_)) => break,
                    table => table?,
                };
                held += table.reachable();
                self.anchors.push(Anchor::new(goal, table));
            }
        }
        Ok(())
    }

    pub fn max_distance(&self) -> u32 {
        self.anchors.iter().map(|anchor| anchor.table.max_distance()).max().unwrap_or(0)
    }

    /// The fewest boards that reach any one goal. With one-way moves, goals may differ in that.
    pub fn least_reachable(&self) -> u64 {
        self.anchors.iter().map(|anchor| anchor.table.reachable()).min().unwrap_or(0)
    }

    pub fn own_layers(&self) -> &[u64] {
        self.anchors[0].table.layers()
    }

    pub fn layer_size(&self, depth: u32) -> u64 {
        self.anchors
            .iter()
            .filter_map(|it| it.table.layers().get(depth as usize).copied())
            .max()
            .unwrap_or(0)
    }

    pub fn listed(&self, depth: u32) -> Option<&[Board]> {
        self.anchors[0].listed(depth)
    }

    /// One case at a distance that exists.
    pub fn draw(&self, solver: &Solver, depth: u32, even: bool, stream: &mut Stream) -> Case {
        let deep_enough: Vec<_> =
            self.anchors.iter().filter(|it| it.table.max_distance() >= depth).collect();
        let anchor = deep_enough[stream.index(deep_enough.len())];
        let board = match anchor.listed(depth) {
            Some(layer) => layer[stream.index(layer.len())].clone(),
            None => self.hit(&anchor.table, anchor.goal.len(), depth, even, stream),
        };
        if !matches!(solver.puzzle().ends, Ends::Open(_)) {
            return board.into();
        }
        let goal = solver.relabelling().disguise(&anchor.goal, |bound| stream.index(bound));
        Case { board: solver.relabelling().carry(&board, &anchor.goal, &goal), goal: Some(goal) }
    }

    /// Draws boards until one is at `depth`, or, unless `even`, deeper and can be walked down.
    fn hit(
        &self,
        table: &Table,
        cells: usize,
        depth: u32,
        even: bool,
        stream: &mut Stream,
    ) -> Board {
        loop {
            let mut board = stream.board(table.stock(), cells);
            let Some(found) =
                table.distance(&board).filter(|&it| it == depth || (it > depth && !even))
            else {
                continue;
            };
            for nearer in (depth..found).rev() {
                let next = self.inward.iter().filter_map(|action| action.applied(&board));
                let mut next: Vec<_> = next.filter(|it| table.steps_down_to(it, nearer)).collect();
                board = next.swap_remove(stream.index(next.len()));
            }
            return board;
        }
    }
}
