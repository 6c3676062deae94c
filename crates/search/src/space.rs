//! The graph that a table covers: boards, and the moves that lead towards its origins.

use std::collections::HashSet;

use fewest_puzzle::{Action, Board, Puzzle, Stock, Tile};
use num_bigint::BigUint;

#[derive(Clone, Debug)]
pub(crate) struct Space {
    pub stock: Stock,
    pub origins: Vec<Board>,
    /// A board's distance is the fewest of these that take it to an origin.
    pub inward: Vec<Action>,
}

impl Space {
    pub fn new(stock: &Stock, origins: &[Board], actions: impl Iterator<Item = Action>) -> Self {
        let mut seen = HashSet::new();
        let inward: Vec<_> = actions.filter(|action| seen.insert(action.clone())).collect();
        let mut origins = origins.to_vec();
        origins.sort();
        origins.dedup();
        // Moves that only rearrange never leave the origins' own tiles.
        let own = Stock::of(&origins[0], stock.kinds());
        let keeps_tiles = !inward.iter().any(Action::is_advance)
            && origins.iter().all(|origin| own.surplus(origin).is_none());
        Self { stock: if keeps_tiles { own } else { stock.clone() }, origins, inward }
    }

    /// Distances to `goals`.
    pub fn towards(puzzle: &Puzzle, goals: &[Board]) -> Self {
        Self::new(&puzzle.stock, goals, puzzle.moves.iter().map(|it| it.action.clone()))
    }

    /// Distances from `start`.
    pub fn away_from(puzzle: &Puzzle, start: &Board) -> Self {
        let undoings = puzzle.moves.iter().map(|it| it.action.inverse());
        Self::new(&puzzle.stock, std::slice::from_ref(start), undoings)
    }

    pub fn cells(&self) -> usize {
        self.origins[0].len()
    }

    pub fn boards(&self) -> BigUint {
        self.stock.boards(self.cells())
    }

    pub fn outward(&self) -> Vec<Action> {
        self.inward.iter().map(Action::inverse).collect()
    }

    pub fn is_origin(&self, board: &[Tile]) -> bool {
        self.origins.iter().any(|origin| **origin == *board)
    }

    pub fn is_blank(&self, tile: Tile) -> bool {
        self.inward.iter().any(|action| action.blank() == Some(tile))
    }

    /// The same moves with each tile renamed. Blanks must keep their names.
    pub fn merged(&self, rename: impl Fn(Tile) -> Tile) -> Self {
        let origins: Vec<Board> = self
            .origins
            .iter()
            .map(|origin| origin.iter().map(|&it| rename(it)).collect())
            .collect();
        Self::new(&self.stock, &origins, self.inward.iter().cloned())
    }

    /// Whether every move can be undone in at most `moves` moves.
    pub fn undoes_within(&self, moves: usize) -> bool {
        let actions: HashSet<_> = self.inward.iter().collect();
        self.inward.iter().all(|action| {
            if actions.contains(&action.inverse()) {
                return true;
            }
            // Otherwise repeat it, on a board that shows every change.
            let probe: Board = match action {
                Action::Slide { .. } => return false,
                Action::Permute(_) => (0..self.cells()).map(|cell| Tile(cell as u8)).collect(),
                Action::Advance { .. } => Board(vec![Tile(0); self.cells()]),
            };
            std::iter::successors(action.applied(&probe), |board| action.applied(board))
                .take(moves + 1)
                .any(|board| board == probe)
        })
    }
}
