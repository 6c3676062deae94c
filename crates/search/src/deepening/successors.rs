//! Which moves are worth trying after which.
//!
//! A shortest path never undoes its last move. And where two neighbouring moves commute, the first
//! shortest path has them in order. IDA* remembers no boards, so skipping such pairs saves it from
//! searching the same board again and again.

use std::sync::{Arc, OnceLock};

use fewest_puzzle::Action;

use crate::moves::Moves;

/// Lists of moves to try, each in rising order of index.
pub(crate) struct Successors {
    moves: Arc<Moves>,
    all: Vec<u16>,
    /// With thousands of moves these would take long to fill, and a short search needs few.
    after: Vec<OnceLock<Vec<u16>>>,
}

impl Successors {
    pub fn new(moves: Arc<Moves>) -> Self {
        let all: Vec<u16> = (0..moves.forward.len() as u16).collect();
        Self { moves, after: vec![OnceLock::new(); all.len()], all }
    }

    /// The moves to try at the start of a path.
    pub fn at_start(&self) -> &[u16] {
        &self.all
    }

    /// The moves to try after the move `last`.
    #[inline(always)]
    pub fn after(&self, last: usize) -> &[u16] {
        self.after[last].get_or_init(|| {
            let is_useful = |&next: &u16| !is_redundant(&self.moves, last, usize::from(next));
            self.all.iter().copied().filter(is_useful).collect()
        })
    }
}

/// Whether no first shortest path has the move `next` directly after the move `last`.
fn is_redundant(moves: &Moves, last: usize, next: usize) -> bool {
    if moves.forward[next] == moves.backward[last] {
        return true;
    }
    next < last && commute(&moves.forward[last], &moves.forward[next])
}

/// Whether two actions are sure to have the same effect in either order.
fn commute(first: &Action, second: &Action) -> bool {
    match (first, second) {
        (Action::Advance { .. }, Action::Advance { .. }) => true,
        (Action::Permute(first), Action::Permute(second)) => {
            (0..first.len()).all(|cell| second[first[cell].index()] == first[second[cell].index()])
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use fewest_puzzle::Family;

    use super::*;
    use crate::examples;

    #[test]
    fn undoing_and_commuting_moves_out_of_order_are_skipped() {
        // Each swap undoes itself, and only the first and the last share no cell.
        let puzzle = examples::row(4, &[Family::Swap(vec![(0, 1)])]);
        let successors = Successors::new(Arc::new(Moves::new(&puzzle)));
        assert_eq!(successors.at_start(), [0, 1, 2]);
        assert_eq!(successors.after(0), [1, 2]);
        assert_eq!(successors.after(1), [0, 2]);
        assert_eq!(successors.after(2), [1]);
    }
}
