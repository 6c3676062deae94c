//! Breadth-first search from both ends of one case.

use std::ops::ControlFlow;

use fewest_puzzle::{Action, Board, Tile};

use crate::board_set::BoardSet;

/// What a search with a budget found.
pub(crate) enum Finding {
    /// The first shortest path, as positions in the list of actions.
    Path(Vec<usize>),
    /// No path within the horizon.
    None,
    /// The budget ran out. No path has this many moves or fewer.
    GaveUp(u32),
}

/// The moves in the order that defines "first", and their inverses in the same order.
pub(crate) struct Moves {
    pub forward: Vec<Action>,
    pub backward: Vec<Action>,
}

impl Moves {
    /// Takes, `count` times, the first move whose result `is_on_path` with so many moves left.
    pub fn descend(
        &self,
        start: &[Tile],
        count: u32,
        is_on_path: impl Fn(&[Tile], u32) -> bool,
    ) -> Vec<usize> {
        let (mut board, mut next) = (start.to_vec(), start.to_vec());
        let step = |left| {
            let chosen = (self.forward.iter())
                .position(|action| action.apply(&board, &mut next) && is_on_path(&next, left))
                .expect("a board on a shortest path has a successor on it");
            std::mem::swap(&mut board, &mut next);
            chosen
        };
        (0..count).rev().map(step).collect()
    }

    /// Searches until the two sides meet or hold `budget` boards.
    pub fn meet(&self, start: &Board, goals: &[Board], horizon: u32, budget: usize) -> Finding {
        if goals.contains(start) {
            return Finding::Path(Vec::new());
        }
        let mut ahead = BoardSet::new(std::slice::from_ref(start));
        let mut behind = BoardSet::new(goals);
        loop {
            let searched = ahead.depth() + behind.depth();
            if searched >= horizon || ahead.frontier().is_empty() || behind.frontier().is_empty() {
                return Finding::None;
            }
            let (side, other, actions) = if ahead.frontier().len() <= behind.frontier().len() {
                (&mut ahead, &behind, &self.forward)
            } else {
                (&mut behind, &ahead, &self.backward)
            };
            let met = side.grow(actions, |board, held| match other.position(board) {
                Some(_) => ControlFlow::Break(true),
                None if held + other.len() > budget => ControlFlow::Break(false),
                None => ControlFlow::Continue(()),
            });
            match met {
                ControlFlow::Break(true) => return Finding::Path(self.join(&ahead, &behind)),
                ControlFlow::Break(false) => return Finding::GaveUp(searched),
                ControlFlow::Continue(()) => {}
            }
        }
    }

    /// The two finished frontiers are one move apart. A layer lies in the order of its boards'
    /// first paths, so the earliest board that crosses begins the first path.
    fn join(&self, ahead: &BoardSet, behind: &BoardSet) -> Vec<usize> {
        let is_behind = |board: &[Tile], left| behind.depth_of(board) == Some(left);
        let mut next = ahead.get(0).to_vec();
        let mut crosses = |&position: &usize| {
            (self.forward.iter()).any(|it| {
                it.apply(ahead.get(position), &mut next) && is_behind(&next, behind.depth())
            })
        };
        let crossing = ahead.frontier().find(&mut crosses).expect("the frontiers touch");
        let mut path = Vec::new();
        let mut position = crossing;
        while position > 0 {
            let parents = self.backward.iter().enumerate().filter_map(|(index, action)| {
                Some((ahead.position(&action.applied(ahead.get(position))?)?, index))
            });
            let (parent, index) = parents.min().expect("every board but the start has a parent");
            path.push(index);
            position = parent;
        }
        path.reverse();
        path.extend(self.descend(ahead.get(crossing), behind.depth() + 1, is_behind));
        path
    }
}
