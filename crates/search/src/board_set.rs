//! Boards in the order in which a breadth-first search met them.

use std::hash::BuildHasher;
use std::ops::{ControlFlow, Range};

use fewest_puzzle::{Action, Board, Tile};
use foldhash::fast::FixedState;
use hashbrown::HashTable;

pub(crate) struct BoardSet {
    cells: usize,
    tiles: Vec<Tile>,
    index: HashTable<u32>,
    /// Where each finished layer ends.
    ends: Vec<usize>,
}

fn hash(board: &[Tile]) -> u64 {
    FixedState::default().hash_one(bytemuck::cast_slice::<_, u8>(board))
}

impl BoardSet {
    /// An upper bound on the memory for each board, while the index is being doubled.
    pub fn bytes_per_board(cells: usize) -> u64 {
        cells as u64 + 18
    }

    /// A set whose layer 0 is `origins`.
    pub fn new(origins: &[Board]) -> Self {
        let cells = origins[0].len();
        let mut set = Self { cells, tiles: Vec::new(), index: HashTable::new(), ends: Vec::new() };
        for origin in origins {
            set.insert(origin);
        }
        set.ends.push(set.len());
        set
    }

    pub fn len(&self) -> usize {
        self.index.len()
    }

    pub fn get(&self, position: usize) -> &[Tile] {
        &self.tiles[position * self.cells..][..self.cells]
    }

    pub fn position(&self, board: &[Tile]) -> Option<usize> {
        self.index.find(hash(board), |&at| self.get(at as usize) == board).map(|&at| at as usize)
    }

    /// The distance of a board in a finished layer.
    pub fn depth_of(&self, board: &[Tile]) -> Option<u32> {
        let position = self.position(board)?;
        let depth = self.ends.partition_point(|&end| end <= position);
        (depth < self.ends.len()).then_some(depth as u32)
    }

    /// The distance of the last finished layer.
    pub fn depth(&self) -> u32 {
        self.ends.len() as u32 - 1
    }

    pub fn layer(&self, depth: u32) -> Range<usize> {
        let depth = depth as usize;
        depth.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[depth]
    }

    pub fn frontier(&self) -> Range<usize> {
        self.layer(self.depth())
    }

    /// Adds the next layer. `on_new` sees each new board with the set's size, and may stop it.
    pub fn grow<B>(
        &mut self,
        actions: &[Action],
        mut on_new: impl FnMut(&[Tile], usize) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut next = vec![Tile(0); self.cells];
        for position in self.frontier() {
            for action in actions {
                if action.apply(self.get(position), &mut next) && self.insert(&next) {
                    on_new(&next, self.len())?;
                }
            }
        }
        self.ends.push(self.len());
        ControlFlow::Continue(())
    }

    fn insert(&mut self, board: &[Tile]) -> bool {
        let (tiles, cells, position) = (&self.tiles, self.cells, self.index.len() as u32);
        let get = |at: &u32| &tiles[*at as usize * cells..][..cells];
        match self.index.entry(hash(board), |at| get(at) == board, |at| hash(get(at))) {
            hashbrown::hash_table::Entry::Occupied(_) => false,
            hashbrown::hash_table::Entry::Vacant(entry) => {
                entry.insert(position);
                self.tiles.extend_from_slice(board);
                true
            }
        }
    }
}
