//! A puzzle's moves in the order that decides between equally short paths.
//!
//! A case often has several shortest solutions. Every method must give the same one: the *first*,
//! when solutions are compared move by move and moves are compared by name.

use fewest_puzzle::{Action, MoveId, Puzzle, Tile};

/// A sequence of moves, as indices into the lists of a [`Moves`].
pub(crate) type Path = Vec<usize>;

/// The moves of a puzzle, sorted by name.
pub(crate) struct Moves {
    ids: Vec<MoveId>,
    /// What each move does.
    pub forward: Vec<Action>,
    /// What undoes each move.
    pub backward: Vec<Action>,
}

impl Moves {
    pub fn new(puzzle: &Puzzle) -> Self {
        let ids = puzzle.moves_by_name();
        let forward: Vec<Action> = ids.iter().map(|&id| puzzle.get(id).action.clone()).collect();
        let backward = forward.iter().map(Action::inverse).collect();
        Self { ids, forward, backward }
    }

    /// The puzzle's own ids for the moves of `path`.
    pub fn ids_of(&self, path: &[usize]) -> Vec<MoveId> {
        path.iter().map(|&index| self.ids[index]).collect()
    }

    /// The first shortest path from `start`, whose distance to the goal must be `distance`.
    ///
    /// `is_at_distance(board, moves_left)` must say whether a successor of the path so far is
    /// exactly `moves_left` moves from the goal.
    pub fn first_path(
        &self,
        start: &[Tile],
        distance: u32,
        is_at_distance: impl Fn(&[Tile], u32) -> bool,
    ) -> Path {
        let mut board = start.to_vec();
        let mut next = start.to_vec();
        let mut path = Vec::with_capacity(distance as usize);
        for moves_left in (0..distance).rev() {
            let chosen = self
                .forward
                .iter()
                .position(|action| {
                    action.apply(&board, &mut next) && is_at_distance(&next, moves_left)
                })
                .expect("a board on a shortest path has a successor on it");
            path.push(chosen);
            std::mem::swap(&mut board, &mut next);
        }
        path
    }
}
