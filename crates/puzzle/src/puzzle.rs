//! A whole puzzle, and one question about it.

use num_bigint::BigUint;

use crate::{Action, Board, Shape, Stock, Tile};

/// A move's position in [`Puzzle::moves`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MoveId(pub u16);

/// A named action. Every move costs 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// What answers and drawings call it.
    pub name: String,
    /// What it does.
    pub action: Action,
}

/// Which end of a solution the puzzle fixes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ends {
    /// Any of these boards must be reached; a case gives the start.
    Goals(Vec<Board>),
    /// Every solution starts here; a case gives the goal.
    Start(Board),
    /// A case gives both. This board only shows the tiles.
    Open(Board),
}

/// One question: the ends that the puzzle leaves open.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Case {
    /// The start, or the goal if the puzzle fixes the start.
    pub board: Board,
    /// The goal, if the puzzle fixes neither end.
    pub goal: Option<Board>,
}

impl From<Board> for Case {
    fn from(board: Board) -> Self {
        Self { board, goal: None }
    }
}

/// A puzzle on a board of a given size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The size of the board.
    pub shape: Shape,
    /// How each kind of tile is written.
    pub tile_names: Vec<String>,
    /// What a legal board holds.
    pub stock: Stock,
    /// The moves, in the order of their definition.
    pub moves: Vec<Move>,
    /// The fixed end.
    pub ends: Ends,
}

impl Puzzle {
    /// How many legal boards there are.
    pub fn boards(&self) -> BigUint {
        self.stock.boards(self.shape.cells())
    }

    /// The boards written in the definition, which layers are counted from.
    pub fn origins(&self) -> &[Board] {
        match &self.ends {
            Ends::Goals(goals) => goals,
            Ends::Start(board) | Ends::Open(board) => std::slice::from_ref(board),
        }
    }

    /// The case that pairs `board` with the boards written in the definition.
    pub fn case_of(&self, board: Board) -> Case {
        let goal = if let Ends::Open(tiles) = &self.ends { Some(tiles.clone()) } else { None };
        Case { board, goal }
    }

    /// Where a solution to `case` starts.
    pub fn start<'a>(&'a self, case: &'a Case) -> &'a Board {
        if let Ends::Start(start) = &self.ends { start } else { &case.board }
    }

    /// Where a solution to `case` may end.
    pub fn goals<'a>(&'a self, case: &'a Case) -> &'a [Board] {
        match (&self.ends, &case.goal) {
            (Ends::Start(_), _) => std::slice::from_ref(&case.board),
            (Ends::Open(_), Some(goal)) => std::slice::from_ref(goal),
            _ => self.origins(),
        }
    }

    /// The move with this id.
    pub fn get(&self, id: MoveId) -> &Move {
        &self.moves[usize::from(id.0)]
    }

    /// Every move, in the order in which sequences are compared.
    pub fn moves_by_name(&self) -> Vec<MoveId> {
        let mut ids: Vec<_> = (0..self.moves.len() as u16).map(MoveId).collect();
        ids.sort_by_key(|&id| &self.get(id).name);
        ids
    }

    /// The start of `case` and the board after each move, as far as the moves are possible.
    pub fn replay(&self, case: &Case, moves: &[MoveId]) -> Vec<Board> {
        let mut boards = vec![self.start(case).clone()];
        for &id in moves {
            let Some(next) = self.get(id).action.applied(&boards[boards.len() - 1]) else { break };
            boards.push(next);
        }
        boards
    }

    /// The tiles that slide, in order.
    pub fn blanks(&self) -> Vec<Tile> {
        let mut blanks: Vec<_> = self.moves.iter().filter_map(|it| it.action.blank()).collect();
        blanks.sort();
        blanks.dedup();
        blanks
    }

    /// How a tile is written.
    pub fn name_of(&self, tile: Tile) -> &str {
        &self.tile_names[tile.index()]
    }

    /// A board as a definition writes it: `1 2 / 3 4`.
    pub fn spell(&self, board: &[Tile]) -> String {
        let row =
            |row: &[Tile]| row.iter().map(|&it| self.name_of(it)).collect::<Vec<_>>().join(" ");
        board.chunks(self.shape.columns).map(row).collect::<Vec<_>>().join(" / ")
    }
}
