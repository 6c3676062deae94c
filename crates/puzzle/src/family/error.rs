//! Why a family of moves cannot be laid on a board.

use crate::grid::Shape;

/// Why a family does not fit a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum FamilyError {
    #[error("there is no cell {cell}: cells are numbered from 0 to {}", cells - 1)]
    NoSuchCell { cell: usize, cells: usize },
    #[error("cell {0} is listed twice, so its tile would go to two places")]
    RepeatedCell(usize),
    #[error("the tile that slides must be the only one of its kind, but there are {0}")]
    BlankNotUnique(usize),
    #[error("a slide needs exactly one blank, but with `values` a board may hold any number")]
    SlideWithValues,
    #[error("this move steps cells to their next value, so [puzzle] needs a `values` list")]
    NeedsValues,
    #[error("a quarter turn needs a square window; an oblong one can take `turn = \"half\"`")]
    OblongQuarterTurn,
    #[error("the window does not fit on a board of {}x{}", .0.rows, .0.columns)]
    WindowTooLarge(Shape),
    #[error("`reverse` needs a board of one row, but this one has {0}")]
    NotOneRow(usize),
    #[error("this family has no move on a board of {}x{}", .0.rows, .0.columns)]
    NoMoves(Shape),
}
