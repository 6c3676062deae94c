//! Drawing cases from complete tables of distances.

use std::sync::{Arc, OnceLock};

use fewest_puzzle::{Action, Board, Case, Ends, Puzzle, TileSet};
use fewest_search::{SearchError, Table};

use crate::case_list::CaseList;
use crate::sampler1::algebra::Reachability;
use crate::sampler1::relabel::Relabelling;
use crate::sampler1::stream::Stream;
use crate::sampler1::thresholds::{candidate_tiles, list_limit};

/// Where cases give their own goals, at most this many goals get a table.
const MAX_ANCHORS: usize = 32;
/// No goal is added once one more table like the first would take them all past this many boards.
const MAX_ANCHOR_BOARDS: u64 = 1 << 23;
/// How many goals are proposed, since some may turn out to be relabellings of others.
const MAX_PROPOSALS: usize = 4 * MAX_ANCHORS;
/// This many of the first proposals are deepest boards, and the rest are random.
const DEEP_PROPOSALS: usize = 2;

/// How evenly cases are spread over a layer that is too large to be listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spread {
    /// Each case is equally likely.
    Uniform,
    /// A deeper board may be walked down to the layer, which is quicker but favours some cases.
    Rough,
}

/// The tables that a puzzle's cases are drawn from.
pub(super) struct Tables<'a> {
    puzzle: &'a Puzzle,
    /// The first is for the definition's own boards. There are others only where cases give goals.
    anchors: Vec<Anchor>,
    relabelling: Relabelling,
    /// The actions that lead towards an anchor.
    inward: Vec<Action>,
}

/// A board that distances are measured from, with its table.
struct Anchor {
    board: Board,
    table: Arc<Table>,
    /// The tiles of the boards that are drawn in search of a layer that is not listed.
    candidate_tiles: TileSet,
    /// The size of the largest layer that is listed.
    list_limit: u64,
    /// Each layer, once it has been asked for. It holds `None` if the engine could not list it.
    listed_layers: Vec<OnceLock<Option<CaseList>>>,
}

impl Anchor {
    /// The anchor for the table of distances to `origins`.
    fn new(puzzle: &Puzzle, origins: &[Board], table: Arc<Table>) -> Self {
        let candidate_tiles = candidate_tiles(puzzle, origins);
        Self {
            board: origins[0].clone(),
            list_limit: list_limit(&candidate_tiles.boards(puzzle.shape.cells())),
            candidate_tiles,
            listed_layers: vec![OnceLock::new(); table.layers().len()],
            table,
        }
    }

    fn layer_size(&self, depth: u32) -> u64 {
        self.table.layers().get(depth as usize).copied().unwrap_or(0)
    }

    /// The boards at `depth` in order, or `None` if there are none or too many to list.
    fn layer(&self, depth: u32) -> Result<Option<&CaseList>, SearchError> {
        if !(1..=self.list_limit).contains(&self.layer_size(depth)) {
            return Ok(None);
        }
        let list = || Some(self.table.layer(depth)?.into_iter().map(Case::from).collect());
        match self.listed_layers[depth as usize].get_or_init(list) {
            Some(boards) => Ok(Some(boards)),
            // Drawing by rejection instead would give other bytes.
            None => Err(SearchError::TooLarge(self.candidate_tiles.boards(self.board.len()))),
        }
    }
}

impl<'a> Tables<'a> {
    /// Builds the tables, or gives `None` if the puzzle is too large for the first of them.
    pub fn build(
        puzzle: &'a Puzzle,
        reachability: &Reachability,
    ) -> Result<Option<Self>, SearchError> {
        let Some(home_table) = reachability.home_table()? else { return Ok(None) };
        let actions = puzzle.moves.iter().map(|each_move| &each_move.action);
        let inward = match puzzle.ends {
            Ends::Start(_) => actions.map(Action::inverse).collect(),
            Ends::Goals(_) | Ends::Open(_) => actions.cloned().collect(),
        };
        let mut tables = Self {
            puzzle,
            anchors: vec![Anchor::new(puzzle, puzzle.origins(), home_table)],
            relabelling: Relabelling::of(puzzle),
            inward,
        };
        if matches!(puzzle.ends, Ends::Open(_)) {
            tables.add_goals(reachability)?;
        }
        Ok(Some(tables))
    }

    fn home(&self) -> &Anchor {
        &self.anchors[0]
    }

    /// Adds tables for further goals. Which goals they are depends on the definition alone.
    fn add_goals(&mut self, reachability: &Reachability) -> Result<(), SearchError> {
        let mut stream = Stream::new(0, "goals", 0);
        for proposal in 0..MAX_PROPOSALS {
            if !self.has_room_for_a_goal() {
                break;
            }
            let goal = self.relabelling.canonical(&self.propose_goal(proposal, &mut stream)?);
            if self.anchors.iter().any(|anchor| anchor.board == goal) {
                continue;
            }
            let Some(table) = reachability.table_to(&goal)? else { break };
            self.anchors.push(Anchor::new(self.puzzle, &[goal], table));
        }
        Ok(())
    }

    fn has_room_for_a_goal(&self) -> bool {
        let held: u64 = self.anchors.iter().map(|anchor| anchor.table.reachable()).sum();
        self.anchors.len() < MAX_ANCHORS
            && held + self.home().table.reachable() <= MAX_ANCHOR_BOARDS
    }

    /// The first proposals are each a deepest board of the latest table, since such a goal is the
    /// likeliest to have still deeper starts.
    fn propose_goal(&self, proposal: usize, stream: &mut Stream) -> Result<Board, SearchError> {
        let latest = &self.anchors[self.anchors.len() - 1];
        if proposal < DEEP_PROPOSALS
            && let Some(deepest) = latest.layer(latest.table.max_distance())?
        {
            return Ok(deepest.get(0).board);
        }
        Ok(stream.board(&self.puzzle.stock, self.puzzle.shape.cells()))
    }

    /// The greatest distance in any of the tables.
    pub fn max_distance(&self) -> u32 {
        self.anchors.iter().map(|anchor| anchor.table.max_distance()).max().unwrap_or(0)
    }

    /// The fewest boards that reach any one goal. With one-way moves, goals may differ in that.
    pub fn fewest_reachable(&self) -> u64 {
        self.anchors.iter().map(|anchor| anchor.table.reachable()).min().unwrap_or(0)
    }

    /// The most boards at `depth` in any of the tables.
    pub fn layer_size(&self, depth: u32) -> u64 {
        self.anchors.iter().map(|anchor| anchor.layer_size(depth)).max().unwrap_or(0)
    }

    /// How many boards lie at each distance from the definition's own.
    pub fn home_layer_sizes(&self) -> &[u64] {
        self.home().table.layers()
    }

    /// The boards at `depth` from the definition's own, in order, if that layer is listed.
    pub fn home_layer(&self, depth: u32) -> Result<Option<&CaseList>, SearchError> {
        self.home().layer(depth)
    }

    /// Draws one case at `depth`, which must be at most [`max_distance`](Self::max_distance).
    pub fn draw(
        &self,
        depth: u32,
        spread: Spread,
        stream: &mut Stream,
    ) -> Result<Case, SearchError> {
        let deep_enough: Vec<&Anchor> =
            self.anchors.iter().filter(|anchor| anchor.table.max_distance() >= depth).collect();
        let anchor = deep_enough[stream.index(deep_enough.len())];
        let board = match anchor.layer(depth)? {
            Some(layer) => layer.get(stream.index(layer.len())).board,
            None => self.draw_by_rejection(anchor, depth, spread, stream),
        };
        if !matches!(self.puzzle.ends, Ends::Open(_)) {
            return Ok(board.into());
        }
        let goal = self.relabelling.disguise(&anchor.board, stream);
        let board = self.relabelling.carry(&board, &anchor.board, &goal);
        Ok(Case { board, goal: Some(goal) })
    }

    /// Draws candidate boards until one lies at `depth`, or can be walked down to there.
    fn draw_by_rejection(
        &self,
        anchor: &Anchor,
        depth: u32,
        spread: Spread,
        stream: &mut Stream,
    ) -> Board {
        loop {
            let mut board = stream.board(&anchor.candidate_tiles, anchor.board.len());
            let Some(distance) = anchor.table.distance(&board) else { continue };
            if distance < depth || (distance > depth && spread == Spread::Uniform) {
                continue;
            }
            for nearer in (depth..distance).rev() {
                board = self.step_down(&anchor.table, &board, nearer, stream);
            }
            return board;
        }
    }

    /// Makes a random one of the moves that take `board` to the layer just below it, at `depth`.
    fn step_down(&self, table: &Table, board: &Board, depth: u32, stream: &mut Stream) -> Board {
        let neighbours = self.inward.iter().filter_map(|action| action.applied(board));
        let mut nearer: Vec<Board> =
            neighbours.filter(|neighbour| table.steps_down_to(neighbour, depth)).collect();
        nearer.swap_remove(stream.index(nearer.len()))
    }
}
