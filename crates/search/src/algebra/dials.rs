//! Treating the moves that are multiples of one vector as one unknown.
//!
//! A wheel of a combination lock has two moves, up and down. As two unknowns they would multiply the
//! size of the kernel by ten. As one *dial*, which knows the fewest moves for each number of turns,
//! they add nothing to it.

use std::collections::{HashMap, VecDeque};

use fewest_puzzle::Action;

use crate::elimination::{Modulus, Row};
use crate::moves::Path;

/// The moves that add multiples of one vector.
pub(super) struct Dial {
    vector: Row,
    /// For each number of turns below the modulus, the first shortest path that makes them.
    paths: Vec<Path>,
}

/// One of a dial's moves.
struct Notch {
    move_index: usize,
    turns: usize,
}

impl Dial {
    /// What one turn adds to the board.
    pub fn vector(&self) -> &[u8] {
        &self.vector
    }

    /// The first shortest path that makes this many turns.
    #[inline]
    pub fn path(&self, turns: u8) -> &[usize] {
        &self.paths[usize::from(turns)]
    }

    /// Searches breadth first. `order` turns change nothing, and the notches come in order of move.
    fn new(vector: Row, order: usize, notches: &[Notch], modulus: Modulus) -> Self {
        let mut paths: Vec<Option<Path>> = vec![None; order];
        paths[0] = Some(Vec::new());
        let mut queue = VecDeque::from([(0, Vec::new())]);
        while let Some((turns, path)) = queue.pop_front() {
            for notch in notches {
                let reached = (turns + notch.turns) % order;
                if paths[reached].is_none() {
                    let longer = [&path[..], &[notch.move_index]].concat();
                    paths[reached] = Some(longer.clone());
                    queue.push_back((reached, longer));
                }
            }
        }
        let path_of = |turns: usize| paths[turns % order].clone().expect("one notch is one turn");
        Self { vector, paths: (0..modulus.value()).map(path_of).collect() }
    }
}

/// The dials of `actions`, or `None` if some action does not add, or if there would be more than
/// `max_dials`. A move that adds nothing is in no dial, since no shortest path holds it.
pub(super) fn dials_of(
    actions: &[Action],
    modulus: Modulus,
    max_dials: usize,
) -> Option<Vec<Dial>> {
    // Of two moves that add the same, the first shortest path holds only the first.
    let mut unassigned: HashMap<&[u8], usize> = HashMap::new();
    let mut vectors = Vec::new();
    for (move_index, action) in actions.iter().enumerate() {
        let Action::Advance { steps, .. } = action else { return None };
        if steps.iter().any(|&step| step != 0) && !unassigned.contains_key(&steps[..]) {
            unassigned.insert(steps, move_index);
            vectors.push(&steps[..]);
        }
    }
    // A vector of greater order comes first, so that it takes in its multiples.
    vectors.sort_by_cached_key(|vector| std::cmp::Reverse(order_of(vector, modulus)));

    let mut dials = Vec::new();
    for vector in vectors {
        if !unassigned.contains_key(vector) {
            continue;
        }
        if dials.len() == max_dials {
            return None;
        }
        let order = order_of(vector, modulus);
        let mut multiple = vec![0; vector.len()];
        let mut notches = Vec::new();
        for turns in 1..order {
            modulus.add_multiple(&mut multiple, vector, 1);
            if let Some(move_index) = unassigned.remove(&multiple[..]) {
                notches.push(Notch { move_index, turns });
            }
        }
        notches.sort_by_key(|notch| notch.move_index);
        dials.push(Dial::new(vector.to_vec(), order, &notches, modulus));
    }
    Some(dials)
}

/// The fewest times that `vector` must be added to change nothing.
fn order_of(vector: &[u8], modulus: Modulus) -> usize {
    let modulus = modulus.value();
    let vanishes = |times| vector.iter().all(|&step| (usize::from(step) * times) % modulus == 0);
    (1..modulus).find(|&times| vanishes(times)).unwrap_or(modulus)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn multiples_share_a_dial_whose_paths_are_the_first_shortest() {
        let vectors = [[2, 4], [0, 0], [1, 2], [1, 2], [3, 0], [0, 3]];
        let actions = vectors.map(|steps| Action::Advance { steps: steps.to_vec(), kinds: 6 });
        let dials = dials_of(&actions, Modulus::new(6), 2).unwrap();
        assert_eq!(dials[0].vector(), [1, 2]);
        assert_eq!(dials[0].paths, [&[][..], &[2], &[0], &[4], &[0, 0], &[0, 4]]);
        assert_eq!(dials[1].paths, [&[][..], &[5], &[], &[5], &[], &[5]]);
        assert!(dials_of(&actions, Modulus::new(6), 1).is_none());
    }
}
