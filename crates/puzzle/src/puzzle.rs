//! A whole puzzle, and one question about it.

use num_bigint::BigUint;

use crate::action::{Move, MoveId};
use crate::board::{Board, Tile};
use crate::grid::Shape;
use crate::tile_set::TileSet;

/// Which end of a solution the puzzle fixes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ends {
    /// A solution may end on any of these boards. A case gives the start.
    Goals(Vec<Board>),
    /// Every solution starts on this board. A case gives the goal.
    Start(Board),
    /// A case gives both the start and the goal. This board only shows which tiles there are.
    Open(Board),
}

/// One question about a puzzle: the ends of a solution that the puzzle leaves open.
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
    /// The tile set, which says what a legal board holds.
    pub stock: TileSet,
    /// The moves, in the order of their definition.
    pub moves: Vec<Move>,
    /// The end of a solution that is the same for every case.
    pub ends: Ends,
}

impl Puzzle {
    /// How many legal boards there are, solvable or not.
    pub fn boards(&self) -> BigUint {
        self.stock.boards(self.shape.cells())
    }

    /// The boards written in the definition. Layers of distance are counted from these.
    pub fn origins(&self) -> &[Board] {
        match &self.ends {
            Ends::Goals(goals) => goals,
            Ends::Start(board) | Ends::Open(board) => std::slice::from_ref(board),
        }
    }

    /// The case that has `board` at one end and the [`origins`](Self::origins) at the other.
    pub fn case_of(&self, board: Board) -> Case {
        let goal = match &self.ends {
            Ends::Open(origin) => Some(origin.clone()),
            Ends::Goals(_) | Ends::Start(_) => None,
        };
        Case { board, goal }
    }

    /// The board that a solution to `case` starts on.
    pub fn start<'a>(&'a self, case: &'a Case) -> &'a Board {
        match &self.ends {
            Ends::Start(start) => start,
            Ends::Goals(_) | Ends::Open(_) => &case.board,
        }
    }

    /// The boards that a solution to `case` may end on.
    pub fn goals<'a>(&'a self, case: &'a Case) -> &'a [Board] {
        match &self.ends {
            Ends::Goals(goals) => goals,
            Ends::Start(_) => std::slice::from_ref(&case.board),
            Ends::Open(origin) => std::slice::from_ref(case.goal.as_ref().unwrap_or(origin)),
        }
    }

    /// The move with this id. Panics if the puzzle has no such move.
    pub fn get(&self, MoveId(index): MoveId) -> &Move {
        &self.moves[usize::from(index)]
    }

    /// Every move, sorted by name. Sequences of moves are compared in this order.
    pub fn moves_by_name(&self) -> Vec<MoveId> {
        let mut ids: Vec<MoveId> = (0..self.moves.len() as u16).map(MoveId).collect();
        ids.sort_by_key(|&id| &self.get(id).name);
        ids
    }

    /// The start of `case`, then the board after each move. Stops before an impossible move.
    pub fn replay(&self, case: &Case, moves: &[MoveId]) -> Vec<Board> {
        let mut boards = vec![self.start(case).clone()];
        for (made, &id) in moves.iter().enumerate() {
            let Some(next) = self.get(id).action.applied(&boards[made]) else { break };
            boards.push(next);
        }
        boards
    }

    /// The tiles that some move slides, sorted and without repeats.
    pub fn blanks(&self) -> Vec<Tile> {
        let mut blanks: Vec<Tile> =
            self.moves.iter().filter_map(|each_move| each_move.action.blank()).collect();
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
        let mut rows = Vec::new();
        for row in board.chunks(self.shape.columns) {
            let names: Vec<&str> = row.iter().map(|&tile| self.name_of(tile)).collect();
            rows.push(names.join(" "));
        }
        rows.join(" / ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::board_of;
    use crate::family::Family;
    use crate::grid::ORTHOGONAL;

    const UP: MoveId = MoveId(0);
    const DOWN: MoveId = MoveId(1);
    const LEFT: MoveId = MoveId(2);
    const RIGHT: MoveId = MoveId(3);

    fn sorted() -> Board {
        board_of(&[0, 1, 2, 3])
    }

    fn mixed() -> Board {
        board_of(&[1, 0, 2, 3])
    }

    /// The 2x2 sliding puzzle.
    fn sliding(ends: Ends) -> Puzzle {
        let shape = Shape { rows: 2, columns: 2 };
        let stock = TileSet::Counted(vec![1; 4]);
        let family = Family::Slide { blank: Tile(0), steps: ORTHOGONAL.to_vec(), wrap: false };
        let moves = family.lay(shape, &stock).unwrap();
        let tile_names = ["_", "a", "b", "c"].map(String::from).to_vec();
        Puzzle { shape, tile_names, stock, moves, ends }
    }

    #[test]
    fn with_fixed_goals_a_case_gives_the_start() {
        let puzzle = sliding(Ends::Goals(vec![sorted()]));
        let case = puzzle.case_of(mixed());
        assert_eq!(case.goal, None);
        assert_eq!(puzzle.start(&case), &mixed());
        assert_eq!(puzzle.goals(&case), [sorted()]);
    }

    #[test]
    fn with_a_fixed_start_a_case_gives_the_goal() {
        let puzzle = sliding(Ends::Start(sorted()));
        let case = puzzle.case_of(mixed());
        assert_eq!(puzzle.start(&case), &sorted());
        assert_eq!(puzzle.goals(&case), [mixed()]);
    }

    #[test]
    fn with_open_ends_the_goal_defaults_to_the_origin() {
        let puzzle = sliding(Ends::Open(sorted()));
        assert_eq!(puzzle.case_of(mixed()).goal, Some(sorted()));
        assert_eq!(puzzle.goals(&Case::from(mixed())), [sorted()]);
        assert_eq!(puzzle.goals(&Case { board: sorted(), goal: Some(mixed()) }), [mixed()]);
    }

    #[test]
    fn a_replay_stops_before_an_impossible_move() {
        let puzzle = sliding(Ends::Goals(vec![sorted()]));
        let boards = puzzle.replay(&Case::from(mixed()), &[DOWN, LEFT, LEFT, UP]);
        let spelt: Vec<String> = boards.iter().map(|board| puzzle.spell(board)).collect();
        assert_eq!(spelt, ["a _ / b c", "a c / b _", "a c / _ b"]);
    }

    #[test]
    fn moves_are_compared_by_name() {
        assert_eq!(sliding(Ends::Open(sorted())).moves_by_name(), [DOWN, LEFT, RIGHT, UP]);
    }

    #[test]
    fn a_blank_is_listed_once() {
        assert_eq!(sliding(Ends::Open(sorted())).blanks(), [Tile(0)]);
    }
}
