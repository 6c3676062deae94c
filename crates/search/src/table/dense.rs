//! Reading a finished dense table, which has a slot for every legal board.

use std::collections::HashSet;

use fewest_puzzle::{Board, Tile};

use crate::table::dense_plan::DensePlan;
use crate::table::planes::{UNSEEN_CODE, code_of, previous_code, read_code};
use crate::table::recorder::UNREACHED;
use crate::table::slot::Slot;

/// What a search finds out, and what a saved table holds.
pub(super) struct Contents {
    /// How many boards lie at each distance.
    pub layer_sizes: Vec<u64>,
    pub distances: Distances,
}

/// How a dense table stores its distances.
pub(super) enum Distances {
    /// The whole distance for each slot, or [`UNREACHED`].
    Exact(Vec<u16>),
    /// Only a code for each slot, as [`planes`](super::planes) describes.
    Coded {
        /// The planes of each word in turn.
        codes: Vec<u128>,
        /// The members of each layer, which codes cannot tell. The list of a large layer is empty.
        small_layers: Vec<Vec<Slot>>,
    },
}

/// A finished dense table. Every board given to it must be legal in its space.
pub(super) struct Dense {
    plan: DensePlan,
    distances: Distances,
}

impl Dense {
    pub fn new(plan: DensePlan, distances: Distances) -> Self {
        Self { plan, distances }
    }

    /// The distance of `board`, or `None` if it was not reached.
    #[inline]
    pub fn distance(&self, board: &[Tile]) -> Option<u32> {
        match &self.distances {
            Distances::Exact(distances) => {
                let distance = distances[self.plan.layout.slot(board).index()];
                (distance != UNREACHED).then_some(u32::from(distance))
            }
            Distances::Coded { codes, .. } => self.walk_to_origin(codes, board),
        }
    }

    /// Whether `board` is at `depth`, given that it is one move from a board at `depth + 1`.
    pub fn steps_down_to(&self, board: &[Tile], depth: u32) -> bool {
        if let Distances::Coded { codes, .. } = &self.distances {
            if self.code(codes, board) != code_of(depth, self.plan.planes) {
                return false;
            }
            if self.plan.codes_are_unambiguous {
                return true;
            }
        }
        self.distance(board) == Some(depth)
    }

    /// The boards of a layer that is small enough to be listed, in no particular order.
    pub fn layer(&self, depth: u32) -> Vec<Board> {
        let layout = &self.plan.layout;
        match &self.distances {
            Distances::Exact(distances) => {
                let mut boards = Vec::new();
                for (index, &distance) in distances.iter().enumerate() {
                    if u32::from(distance) == depth {
                        boards.push(layout.board(Slot(index as u64)));
                    }
                }
                boards
            }
            Distances::Coded { small_layers, .. } => {
                small_layers[depth as usize].iter().map(|&slot| layout.board(slot)).collect()
            }
        }
    }

    fn code(&self, codes: &[u128], board: &[Tile]) -> u32 {
        let slot = self.plan.layout.slot(board);
        let planes = self.plan.planes;
        read_code(&codes[slot.word() * planes..][..planes], slot.mask())
    }

    /// Finds a board's distance by counting the moves to an origin, each to the previous code.
    ///
    /// Where codes are unambiguous, any such walk is a shortest path. Otherwise all such walks are
    /// followed breadth first. The shortest paths are among them, so the first to arrive is one.
    fn walk_to_origin(&self, codes: &[u128], board: &[Tile]) -> Option<u32> {
        let mut code = self.code(codes, board);
        if code == UNSEEN_CODE {
            return None;
        }
        let space = &self.plan.space;
        let mut layer = vec![Board::from(board)];
        let mut seen = HashSet::new();
        let mut next = board.to_vec();
        let mut distance = 0;
        while !layer.iter().any(|board| space.is_origin(board)) {
            code = previous_code(code, self.plan.planes);
            let mut nearer = Vec::new();
            for board in &layer {
                for action in &space.inward {
                    if !action.apply(board, &mut next) || self.code(codes, &next) != code {
                        continue;
                    }
                    if self.plan.codes_are_unambiguous {
                        nearer.push(Board(next.clone()));
                        break;
                    }
                    if seen.insert(next.clone()) {
                        nearer.push(Board(next.clone()));
                    }
                }
            }
            assert!(!nearer.is_empty(), "a reached board has a neighbour nearer the origin");
            layer = nearer;
            distance += 1;
        }
        Some(distance)
    }
}
