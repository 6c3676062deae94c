//! Families of moves: rules such as "any row shifts", which give moves on any board that they fit.

mod advancing;
mod error;
mod naming;
mod permuting;
mod sliding;
#[cfg(test)]
mod tests;

use crate::action::Move;
use crate::board::Tile;
use crate::grid::{Edges, Shape, Step};
use crate::tile_set::TileSet;

pub use error::FamilyError;
pub use permuting::Turn;

/// The most moves in a puzzle.
pub const MAX_MOVES: usize = 4096;

/// A rule that gives moves on any board that it fits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Family {
    /// One move for each step: the blank swaps with the tile that step away.
    Slide {
        /// The tile that moves. It must be the only one of its kind.
        blank: Tile,
        /// The steps that the blank may take.
        steps: Vec<Step>,
        /// Whether a step over an edge comes back in at the opposite edge.
        wrap: bool,
    },
    /// Any two cells that are one of these steps apart swap their tiles.
    Swap(Vec<Step>),
    /// Any window of this size turns.
    Rotate(Shape, Turn),
    /// Any row moves this far to the right, wrapping round the edge.
    ShiftRows(i32),
    /// Any column moves this far down, wrapping round the edge.
    ShiftColumns(i32),
    /// The first two or more cells of a board of one row reverse, as in pancake sorting.
    ReversePrefixes,
    /// Any two or more adjacent cells of a board of one row reverse.
    ReverseSegments,
    /// One move: each listed cell's tile goes to the next cell of its list, wrapping round.
    Cycles(Vec<Vec<usize>>),
    /// One move for each cell: the cells at these offsets from it step to their next value.
    Toggle(Vec<Step>),
    /// One move: these cells step to their next value, once for each time that they are listed.
    Advance(Vec<usize>),
}

impl Family {
    /// The family's moves on a board of this shape, in reading order and with readable names.
    ///
    /// Fails if the family does not fit the shape or the tiles, or gives no move at all.
    pub fn lay(&self, shape: Shape, tile_set: &TileSet) -> Result<Vec<Move>, FamilyError> {
        let moves = match self {
            Self::Slide { blank, steps, wrap } => {
                let edges = if *wrap { Edges::Wrap } else { Edges::Block };
                sliding::slides(shape, tile_set, *blank, steps, edges)?
            }
            Self::Swap(steps) => permuting::swaps(shape, steps),
            Self::Rotate(window, turn) => permuting::rotations(shape, *window, *turn)?,
            Self::ShiftRows(distance) => permuting::row_shifts(shape, *distance),
            Self::ShiftColumns(distance) => permuting::column_shifts(shape, *distance),
            Self::ReversePrefixes => permuting::reversals(shape, 0..1)?,
            Self::ReverseSegments => permuting::reversals(shape, 0..shape.cells())?,
            Self::Cycles(cycles) => vec![permuting::from_cycles(shape, cycles)?],
            Self::Toggle(offsets) => advancing::toggles(shape, tile_set, offsets)?,
            Self::Advance(cells) => vec![advancing::listed_cells(shape, tile_set, cells)?],
        };
        if moves.is_empty() {
            return Err(FamilyError::NoMoves(shape));
        }
        Ok(moves)
    }
}
