//! The graph that a table covers: boards, and the moves that lead towards its origins.

use std::collections::HashSet;

use fewest_puzzle::{Action, Board, Puzzle, Tile, TileSet};
use num_bigint::BigUint;

/// A puzzle reduced to what decides distances. It has no names, and no action twice.
#[derive(Clone, Debug)]
pub(crate) struct Space {
    /// The boards of the space.
    pub tile_set: TileSet,
    /// The boards at distance 0, sorted. There is at least one.
    pub origins: Vec<Board>,
    /// A board's distance is the fewest of these actions that take it to an origin.
    pub inward: Vec<Action>,
}

impl Space {
    /// Drops repeated origins and actions, and narrows `tile_set` if the actions allow that.
    pub fn new(
        tile_set: &TileSet,
        origins: &[Board],
        actions: impl Iterator<Item = Action>,
    ) -> Self {
        let mut seen = HashSet::new();
        let inward: Vec<Action> = actions.filter(|action| seen.insert(action.clone())).collect();
        let mut origins = origins.to_vec();
        origins.sort();
        origins.dedup();

        // If moves only rearrange, and all origins hold the same tiles, no other tiles can matter.
        let origin_tiles = TileSet::of(&origins[0], tile_set.kinds());
        let only_rearranges = !inward.iter().any(Action::is_advance);
        let origins_agree = origins.iter().all(|origin| origin_tiles.surplus(origin).is_none());
        let tile_set =
            if only_rearranges && origins_agree { origin_tiles } else { tile_set.clone() };
        Self { tile_set, origins, inward }
    }

    /// The space whose distances are those to the nearest of `goals`.
    pub fn towards(puzzle: &Puzzle, goals: &[Board]) -> Self {
        let actions = puzzle.moves.iter().map(|each_move| each_move.action.clone());
        Self::new(&puzzle.stock, goals, actions)
    }

    /// The space whose distances are those from `start`.
    pub fn away_from(puzzle: &Puzzle, start: &Board) -> Self {
        let inverses = puzzle.moves.iter().map(|each_move| each_move.action.inverse());
        Self::new(&puzzle.stock, std::slice::from_ref(start), inverses)
    }

    /// The same space with each tile renamed, which may make different tiles alike. Blanks must
    /// keep their names.
    pub fn with_tiles_renamed(&self, rename: impl Fn(Tile) -> Tile) -> Self {
        let mut origins = self.origins.clone();
        for tile in origins.iter_mut().flat_map(|origin| origin.iter_mut()) {
            *tile = rename(*tile);
        }
        Self::new(&self.tile_set, &origins, self.inward.iter().cloned())
    }

    /// How many cells a board has.
    pub fn cells(&self) -> usize {
        self.origins[0].len()
    }

    /// How many boards there are, reachable or not.
    pub fn boards(&self) -> BigUint {
        self.tile_set.boards(self.cells())
    }

    /// The inverses of the inward actions, which lead away from the origins.
    pub fn outward(&self) -> Vec<Action> {
        self.inward.iter().map(Action::inverse).collect()
    }

    pub fn is_origin(&self, board: &[Tile]) -> bool {
        self.origins.iter().any(|origin| origin[..] == *board)
    }

    /// Whether some action slides `tile`.
    pub fn is_blank(&self, tile: Tile) -> bool {
        self.inward.iter().any(|action| action.blank() == Some(tile))
    }

    /// Whether every action changes tiles where they stand.
    pub fn only_advances(&self) -> bool {
        self.inward.iter().all(Action::is_advance)
    }

    /// Whether every action is sure to be undone by at most `max_moves` moves: either by its
    /// inverse, or by making it again and again.
    pub fn undoes_within(&self, max_moves: usize) -> bool {
        let actions: HashSet<&Action> = self.inward.iter().collect();
        self.inward.iter().all(|action| {
            actions.contains(&action.inverse()) || self.has_order_at_most(action, max_moves + 1)
        })
    }

    /// Whether making `action` at most `max_order` times over restores every board.
    fn has_order_at_most(&self, action: &Action, max_order: usize) -> bool {
        // A board on which every change shows.
        let probe: Board = match action {
            Action::Slide { .. } => return false,
            Action::Permute(_) => (0..self.cells()).map(|cell| Tile(cell as u8)).collect(),
            Action::Advance { .. } => Board(vec![Tile(0); self.cells()]),
        };
        let repeats = std::iter::successors(action.applied(&probe), |board| action.applied(board));
        repeats.take(max_order).any(|board| board == probe)
    }
}

#[cfg(test)]
mod tests {
    use fewest_puzzle::{Family, Shape};

    use super::*;
    use crate::examples::{self, board_of};

    #[test]
    fn a_one_way_move_is_undone_by_repeating_it() {
        let puzzle = examples::row(4, &[Family::ShiftRows(1)]);
        let space = Space::towards(&puzzle, puzzle.origins());
        assert!(space.undoes_within(3));
        assert!(!space.undoes_within(2));

        let puzzle = examples::sliding(2, 2);
        assert!(Space::towards(&puzzle, puzzle.origins()).undoes_within(1));
    }

    #[test]
    fn rearranging_narrows_the_space_to_the_tiles_that_all_goals_share() {
        let shape = Shape { rows: 1, columns: 3 };
        let puzzle = examples::puzzle_of(shape, TileSet::Free(2), &[Family::ShiftRows(1)]);
        let alike = [board_of(&[0, 1, 1]), board_of(&[1, 1, 0])];
        assert_eq!(Space::towards(&puzzle, &alike).tile_set, TileSet::Counted(vec![1, 2]));
        let unlike = [board_of(&[0, 1, 1]), board_of(&[1, 0, 0])];
        assert_eq!(Space::towards(&puzzle, &unlike).tile_set, TileSet::Free(2));
    }
}
