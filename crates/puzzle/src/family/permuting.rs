//! The families whose moves rearrange the same cells whatever the board holds.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::action::{Action, Move};
use crate::board::Cell;
use crate::family::error::FamilyError;
use crate::family::naming::cell_list;
use crate::grid::{Edges, Shape, Step};

/// How a window turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// A quarter turn to the right.
    Clockwise,
    /// A quarter turn to the left.
    Counterclockwise,
    /// A half turn.
    Half,
}

impl Turn {
    /// The words that begin the name of a move that makes this turn.
    fn verb(self) -> &'static str {
        match self {
            Self::Clockwise => "turn",
            Self::Counterclockwise => "turn back",
            Self::Half => "half-turn",
        }
    }
}

/// A permutation in the making. Tiles that are not sent anywhere stay where they are.
struct PermutationBuilder {
    sources: Vec<Cell>,
}

impl PermutationBuilder {
    fn new(shape: Shape) -> Self {
        Self { sources: (0..shape.cells()).map(Cell::at).collect() }
    }

    /// Makes the tile in cell `from` go to cell `to`.
    fn send(&mut self, from: usize, to: usize) {
        self.sources[to] = Cell::at(from);
    }

    fn into_move(self, name: String) -> Move {
        Move { name, action: Action::Permute(self.sources) }
    }
}

/// One move for each pair of cells that are one of `steps` apart, in either direction.
pub(super) fn swaps(shape: Shape, steps: &[Step]) -> Vec<Move> {
    let mut pairs = BTreeSet::new();
    for cell in 0..shape.cells() {
        for &step in steps {
            if let Some(other) = shape.neighbour(cell, step, Edges::Block) {
                pairs.insert((cell.min(other), cell.max(other)));
            }
        }
    }
    let mut moves = Vec::new();
    for (first, second) in pairs {
        let mut swap = PermutationBuilder::new(shape);
        swap.send(first, second);
        swap.send(second, first);
        let name = format!("swap {} {}", shape.cell_name(first), shape.cell_name(second));
        moves.push(swap.into_move(name));
    }
    moves
}

/// One move for each place where `window` fits on the board.
pub(super) fn rotations(shape: Shape, window: Shape, turn: Turn) -> Result<Vec<Move>, FamilyError> {
    if turn != Turn::Half && window.rows != window.columns {
        return Err(FamilyError::OblongQuarterTurn);
    }
    if window.rows > shape.rows || window.columns > shape.columns {
        return Err(FamilyError::WindowTooLarge(shape));
    }
    let mut moves = Vec::new();
    for top in 0..shape.rows {
        for left in 0..shape.columns {
            if top + window.rows <= shape.rows && left + window.columns <= shape.columns {
                moves.push(rotation(shape, window, turn, shape.cell_at(top, left)));
            }
        }
    }
    Ok(moves)
}

/// The move that turns the window whose top left cell is `corner`.
fn rotation(shape: Shape, window: Shape, turn: Turn, corner: usize) -> Move {
    let mut rotation = PermutationBuilder::new(shape);
    for row in 0..window.rows {
        for column in 0..window.columns {
            let mirrored_row = window.rows - 1 - row;
            let mirrored_column = window.columns - 1 - column;
            let destination = match turn {
                Turn::Clockwise => shape.cell_at(column, mirrored_row),
                Turn::Counterclockwise => shape.cell_at(mirrored_column, row),
                Turn::Half => shape.cell_at(mirrored_row, mirrored_column),
            };
            rotation.send(corner + shape.cell_at(row, column), corner + destination);
        }
    }
    rotation.into_move(format!("{} {}", turn.verb(), shape.cell_name(corner)))
}

/// One move for each row, which shifts it `distance` cells to the right.
pub(super) fn row_shifts(shape: Shape, distance: i32) -> Vec<Move> {
    let mut moves = Vec::new();
    for row in 0..shape.rows {
        let cells = (0..shape.columns).map(|column| shape.cell_at(row, column));
        let name = format!("shift row {} by {distance}", row + 1);
        moves.push(shift(shape, cells, (0, distance)).into_move(name));
    }
    moves
}

/// One move for each column, which shifts it `distance` cells down.
pub(super) fn column_shifts(shape: Shape, distance: i32) -> Vec<Move> {
    let mut moves = Vec::new();
    for column in 0..shape.columns {
        let cells = (0..shape.rows).map(|row| shape.cell_at(row, column));
        let name = format!("shift column {} by {distance}", column + 1);
        moves.push(shift(shape, cells, (distance, 0)).into_move(name));
    }
    moves
}

/// Sends the tile in each of `cells` one `step` on, wrapping round the edges.
fn shift(shape: Shape, cells: impl Iterator<Item = usize>, step: Step) -> PermutationBuilder {
    let mut shift = PermutationBuilder::new(shape);
    for cell in cells {
        let destination = shape.neighbour(cell, step, Edges::Wrap).expect("no edge blocks a step");
        shift.send(cell, destination);
    }
    shift
}

/// One move for each segment of two or more cells that begins in `first_cells`.
pub(super) fn reversals(shape: Shape, first_cells: Range<usize>) -> Result<Vec<Move>, FamilyError> {
    if shape.rows != 1 {
        return Err(FamilyError::NotOneRow(shape.rows));
    }
    let mut moves = Vec::new();
    for first in first_cells {
        for last in first + 1..shape.cells() {
            let mut reversal = PermutationBuilder::new(shape);
            for cell in first..=last {
                reversal.send(cell, first + last - cell);
            }
            moves.push(reversal.into_move(format!("reverse {}-{}", first + 1, last + 1)));
        }
    }
    Ok(moves)
}

/// The one move that `cycles` describe in cycle notation. No cell may be listed twice.
pub(super) fn from_cycles(shape: Shape, cycles: &[Vec<usize>]) -> Result<Move, FamilyError> {
    let cells = shape.cells();
    let mut listed = BTreeSet::new();
    for &cell in cycles.iter().flatten() {
        if cell >= cells {
            return Err(FamilyError::NoSuchCell { cell, cells });
        }
        if !listed.insert(cell) {
            return Err(FamilyError::RepeatedCell(cell));
        }
    }
    let mut permutation = PermutationBuilder::new(shape);
    let mut name = String::from("cycle ");
    for cycle in cycles {
        for (index, &cell) in cycle.iter().enumerate() {
            permutation.send(cell, cycle[(index + 1) % cycle.len()]);
        }
        name.push_str(&cell_list(cycle));
    }
    Ok(permutation.into_move(name))
}
