//! The boards that a breadth-first search has met, in the order in which it met them.

use std::hash::BuildHasher;
use std::ops::{ControlFlow, Range};

use fewest_puzzle::{Action, Board, Tile};
use fewest_task::{Cancel, Cancelled};
use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

/// An upper bound on the hash table's memory for each board, even while it is being doubled.
const INDEX_BYTES_PER_BOARD: u64 = 18;

/// A set of boards in layers, which is also the queue of the search that fills it.
///
/// Boards are numbered from 0 as they are added, so each layer is a range of indices.
pub(crate) struct BoardSet {
    cells: usize,
    /// The tiles of all boards, end to end.
    tiles: Vec<Tile>,
    /// The index of each board, found by the hash of its tiles.
    indices: HashTable<u32>,
    /// For each finished layer, the index after its last board.
    layer_ends: Vec<usize>,
    /// Every move has been made on the boards before this index.
    expanded: usize,
}

fn hash(board: &[Tile]) -> u64 {
    FixedState::default().hash_one(bytemuck::cast_slice::<Tile, u8>(board))
}

impl BoardSet {
    /// An upper bound on the memory that each board of `cells` cells takes.
    pub fn bytes_per_board(cells: usize) -> u64 {
        cells as u64 + INDEX_BYTES_PER_BOARD
    }

    /// A set whose layer 0 is `origins`, of which there must be at least one.
    pub fn new(origins: &[Board]) -> Self {
        let mut set = Self {
            cells: origins[0].len(),
            tiles: Vec::new(),
            indices: HashTable::new(),
            layer_ends: Vec::new(),
            expanded: 0,
        };
        for origin in origins {
            set.insert(origin);
        }
        set.layer_ends.push(set.len());
        set
    }

    /// How many boards there are, including those of an unfinished layer.
    pub fn len(&self) -> usize {
        self.indices.len()
    }

    /// The board with this index.
    pub fn get(&self, index: usize) -> &[Tile] {
        &self.tiles[index * self.cells..][..self.cells]
    }

    /// The index of `board`, if it is in the set.
    pub fn index_of(&self, board: &[Tile]) -> Option<usize> {
        let index = self.indices.find(hash(board), |&index| self.get(index as usize) == board)?;
        Some(*index as usize)
    }

    /// The distance of `board`, if it is in a finished layer.
    pub fn depth_of(&self, board: &[Tile]) -> Option<u32> {
        let index = self.index_of(board)?;
        let depth = self.layer_ends.partition_point(|&end| end <= index);
        (depth < self.layer_ends.len()).then_some(depth as u32)
    }

    /// The distance of the last finished layer.
    pub fn depth(&self) -> u32 {
        self.layer_ends.len() as u32 - 1
    }

    /// The indices of the boards of a finished layer.
    pub fn layer(&self, depth: u32) -> Range<usize> {
        let depth = depth as usize;
        let start = if depth == 0 { 0 } else { self.layer_ends[depth - 1] };
        start..self.layer_ends[depth]
    }

    /// The last finished layer. It is empty once every reachable board has been found.
    pub fn frontier(&self) -> Range<usize> {
        self.layer(self.depth())
    }

    /// How many boards each finished layer holds, leaving out an empty last one.
    pub fn layer_sizes(&self) -> Vec<u64> {
        let sizes = (0..=self.depth()).map(|depth| self.layer(depth).len() as u64);
        sizes.take_while(|&size| size > 0).collect()
    }

    /// The boards of the frontier that no move has been made on yet.
    pub fn unexpanded(&self) -> Range<usize> {
        self.expanded..self.frontier().end
    }

    /// Adds to the next layer the new boards that `actions` make from up to `max_expanded` boards of
    /// the frontier. The layer is finished once that has been done for all of them.
    ///
    /// `on_new` gets each new board and the size of the set. If it breaks, that is returned at
    /// once, and the layer stays unfinished.
    pub fn extend_layer<Reason>(
        &mut self,
        actions: &[Action],
        max_expanded: usize,
        cancel: &Cancel,
        mut on_new: impl FnMut(&[Tile], usize) -> ControlFlow<Reason>,
    ) -> Result<ControlFlow<Reason>, Cancelled> {
        let mut next = vec![Tile(0); self.cells];
        for index in self.unexpanded().take(max_expanded) {
            cancel.check()?;
            for action in actions {
                let is_new = action.apply(self.get(index), &mut next) && self.insert(&next);
                if is_new && let ControlFlow::Break(reason) = on_new(&next, self.len()) {
                    return Ok(ControlFlow::Break(reason));
                }
            }
            self.expanded += 1;
        }
        if self.unexpanded().is_empty() {
            self.layer_ends.push(self.len());
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Adds `board`, and returns whether it is new.
    fn insert(&mut self, board: &[Tile]) -> bool {
        let new_index = self.indices.len() as u32;
        let board_at = |index: u32| &self.tiles[index as usize * self.cells..][..self.cells];
        let entry = self.indices.entry(
            hash(board),
            |&index| board_at(index) == board,
            |&index| hash(board_at(index)),
        );
        let Entry::Vacant(entry) = entry else { return false };
        entry.insert(new_index);
        self.tiles.extend_from_slice(board);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::examples::{self, board_of};
    use crate::space::Space;

    /// Four pancakes, searched to depth 1.
    fn one_layer_of_pancakes() -> (BoardSet, Vec<Action>) {
        let puzzle = examples::pancakes(4);
        let actions = Space::towards(&puzzle, puzzle.origins()).outward();
        let mut set = BoardSet::new(puzzle.origins());
        let growth = set.extend_layer(&actions, usize::MAX, &Cancel::new(), |_, _| {
            ControlFlow::<()>::Continue(())
        });
        assert_eq!(growth, Ok(ControlFlow::Continue(())));
        (set, actions)
    }

    #[test]
    fn a_board_of_an_unfinished_layer_has_an_index_but_no_depth() {
        let (mut set, actions) = one_layer_of_pancakes();
        let growth = set
            .extend_layer(&actions, usize::MAX, &Cancel::new(), |_, held| ControlFlow::Break(held));
        assert_eq!(growth, Ok(ControlFlow::Break(5)));
        assert_eq!(set.layer_sizes(), [1, 3]);
        assert_eq!(set.depth_of(&board_of(&[3, 2, 1, 0])), Some(1));
        assert_eq!(set.index_of(&board_of(&[2, 0, 1, 3])), Some(4));
        assert_eq!(set.depth_of(&board_of(&[2, 0, 1, 3])), None);
    }

    #[test]
    fn a_layer_is_finished_when_the_whole_frontier_is_expanded() {
        let (mut set, actions) = one_layer_of_pancakes();
        let mut sizes_after_two = || {
            let growth = set
                .extend_layer(&actions, 2, &Cancel::new(), |_, _| ControlFlow::<()>::Continue(()));
            growth.map(|_| set.layer_sizes())
        };
        assert_eq!([sizes_after_two(), sizes_after_two()], [Ok(vec![1, 3]), Ok(vec![1, 3, 6])]);
    }

    #[test]
    fn cancelling_stops_a_layer_after_the_board_in_hand() {
        let (mut set, actions) = one_layer_of_pancakes();
        let cancel = Cancel::new();
        let growth = set.extend_layer(&actions, usize::MAX, &cancel, |_, _| {
            cancel.request();
            ControlFlow::<()>::Continue(())
        });
        assert_eq!(growth, Err(Cancelled));
        assert_eq!(set.len(), 4 + 2, "the whole layer would have added 6");
    }
}
