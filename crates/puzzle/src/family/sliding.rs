//! The family whose moves slide a blank.

use crate::action::{Action, Move};
use crate::board::{Cell, Tile};
use crate::family::error::FamilyError;
use crate::family::naming::step_name;
use crate::grid::{Edges, Shape, Step};
use crate::tile_set::TileSet;

/// One move for each of `steps`, which takes the blank that step from wherever it stands.
pub(super) fn slides(
    shape: Shape,
    tile_set: &TileSet,
    blank: Tile,
    steps: &[Step],
    edges: Edges,
) -> Result<Vec<Move>, FamilyError> {
    let TileSet::Counted(counts) = tile_set else { return Err(FamilyError::SlideWithValues) };
    let blank_count = counts[blank.index()];
    if blank_count != 1 {
        return Err(FamilyError::BlankNotUnique(blank_count));
    }
    let mut moves = Vec::new();
    for &step in steps {
        let target = (0..shape.cells())
            .map(|cell| shape.neighbour(cell, step, edges).map(Cell::at))
            .collect();
        moves.push(Move { name: step_name(step), action: Action::Slide { blank, target } });
    }
    Ok(moves)
}
