//! The families whose moves step cells to their next value.

use crate::action::{Action, Move};
use crate::family::error::FamilyError;
use crate::family::naming::cell_list;
use crate::grid::{Edges, Shape, Step};
use crate::tile_set::TileSet;

/// One move for each cell, which advances the cells at `offsets` from it that are on the board.
pub(super) fn toggles(
    shape: Shape,
    tile_set: &TileSet,
    offsets: &[Step],
) -> Result<Vec<Move>, FamilyError> {
    let mut moves = Vec::new();
    for pressed in 0..shape.cells() {
        let affected: Vec<usize> = offsets
            .iter()
            .filter_map(|&offset| shape.neighbour(pressed, offset, Edges::Block))
            .collect();
        let name = format!("toggle {}", shape.cell_name(pressed));
        moves.push(Move { name, action: advance(shape, tile_set, &affected)? });
    }
    Ok(moves)
}

/// The one move that advances `cells`.
pub(super) fn listed_cells(
    shape: Shape,
    tile_set: &TileSet,
    cells: &[usize],
) -> Result<Move, FamilyError> {
    let name = format!("advance {}", cell_list(cells));
    Ok(Move { name, action: advance(shape, tile_set, cells)? })
}

/// The action that advances each cell once for each time that it is in `affected`.
fn advance(shape: Shape, tile_set: &TileSet, affected: &[usize]) -> Result<Action, FamilyError> {
    let &TileSet::Free(kinds) = tile_set else { return Err(FamilyError::NeedsValues) };
    let cells = shape.cells();
    let mut steps = vec![0u8; cells];
    for &cell in affected {
        if cell >= cells {
            return Err(FamilyError::NoSuchCell { cell, cells });
        }
        steps[cell] = ((usize::from(steps[cell]) + 1) % kinds) as u8;
    }
    Ok(Action::Advance { steps, kinds })
}
