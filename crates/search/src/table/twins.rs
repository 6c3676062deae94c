//! Halving a table where parity makes half of the boards unreachable.
//!
//! In the fifteen puzzle, exchanging the tiles 14 and 15 turns every solvable board into an
//! unsolvable one, and the other way round. So a table may write both tiles as 15. Each of its
//! boards then stands for two real ones, of which exactly one is reachable, and [`Reach`] can say
//! which. The two tiles are called *twins*, and writing them alike is *folding* a board.

use std::sync::Arc;

use fewest_puzzle::{Board, Tile, TileSet};

use crate::reach::Reach;
use crate::space::Space;

/// Two tiles that a table treats as one.
pub(super) struct Twins {
    /// The twin that stands for both.
    kept: Tile,
    /// The twin that a folded board does not hold.
    folded: Tile,
    origin: Board,
    reach: Arc<Reach>,
}

impl Twins {
    /// Finds twins, if the space has one origin of distinct tiles that reaches half of the boards.
    pub fn find(space: &Space, reach: &Arc<Reach>) -> Option<Self> {
        let TileSet::Counted(counts) = &space.tile_set else { return None };
        let [origin] = space.origins.as_slice() else { return None };
        if counts.iter().any(|&count| count > 1) {
            return None;
        }
        // With exactly half reachable the group is the alternating one, so `reach` decides every
        // question that is put to it later.
        if reach.count(&space.origins)? * 2u8 != space.boards() {
            return None;
        }

        let mut plain_cells = (0..origin.len()).filter(|&cell| !space.is_blank(origin[cell]));
        let last = plain_cells.next_back()?;
        let second_last = plain_cells.next_back()?;
        let mut exchanged = origin.clone();
        exchanged.swap(last, second_last);
        if reach.connects(&exchanged, &space.origins)? {
            return None;
        }
        Some(Self {
            kept: origin[last],
            folded: origin[second_last],
            origin: origin.clone(),
            reach: Arc::clone(reach),
        })
    }

    /// What `tile` is written as in a folded board.
    pub fn fold_tile(&self, tile: Tile) -> Tile {
        if tile == self.folded { self.kept } else { tile }
    }

    /// `board` with both twins written alike.
    pub fn fold(&self, board: &[Tile]) -> Board {
        board.iter().map(|&tile| self.fold_tile(tile)).collect()
    }

    /// Whether moves connect a real board with the origin.
    pub fn is_reachable(&self, board: &[Tile]) -> bool {
        self.reach.judge(board, &self.origin) == Some(Ok(()))
    }

    /// Turns a folded board into the reachable one of the two that it stands for.
    pub fn unfold(&self, board: &mut Board) {
        let cells: Vec<usize> = (0..board.len()).filter(|&cell| board[cell] == self.kept).collect();
        board[cells[0]] = self.folded;
        if !self.is_reachable(board) {
            board.swap(cells[0], cells[1]);
        }
    }
}

#[cfg(test)]
mod tests {
    use fewest_puzzle::Puzzle;

    use super::*;
    use crate::examples::{self, board_of};

    fn twins_of(puzzle: &Puzzle) -> Option<Twins> {
        Twins::find(&Space::towards(puzzle, puzzle.origins()), &Arc::new(Reach::new(puzzle)))
    }

    #[test]
    fn unfolding_picks_the_solvable_board() {
        let twins = twins_of(&examples::sliding(2, 3)).unwrap();
        let mut board = twins.fold(&board_of(&[0, 1, 2, 3, 5, 4]));
        assert_eq!(board, board_of(&[0, 1, 2, 3, 5, 5]));
        twins.unfold(&mut board);
        assert_eq!(board, board_of(&[0, 1, 2, 3, 4, 5]));

        let mut board = board_of(&[0, 2, 1, 3, 5, 5]);
        twins.unfold(&mut board);
        assert_eq!(board, board_of(&[0, 2, 1, 3, 5, 4]));
    }

    #[test]
    fn there_are_no_twins_without_parity() {
        assert!(twins_of(&examples::pancakes(5)).is_none());
    }
}
