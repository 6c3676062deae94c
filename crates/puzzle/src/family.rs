//! Families of moves, apart from the size of board that they are laid on.

use std::collections::BTreeSet;

use crate::{Action, Cell, Move, Shape, Stock, Tile};

/// The most moves in a puzzle.
pub const MAX_MOVES: usize = 4096;

/// An offset between cells: rows down, then columns right.
pub type Step = (i32, i32);

/// Up, down, left, right.
pub const ORTHOGONAL: [Step; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
/// A knight's jumps, in reading order.
pub const KNIGHT: [Step; 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];
/// A cell and its edge neighbours.
pub const PLUS: [Step; 5] = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)];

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

/// A rule that gives moves on any board that it fits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Family {
    /// A unique tile swaps with the tile one step away.
    Slide {
        /// The tile.
        blank: Tile,
        /// Where it may go.
        steps: Vec<Step>,
        /// Whether both edges wrap round.
        wrap: bool,
    },
    /// Any two cells one of these steps apart swap.
    Swap(Vec<Step>),
    /// Any window of this size turns.
    Rotate(Shape, Turn),
    /// Any row moves this far to the right, round the edge.
    ShiftRows(i32),
    /// Any column moves this far down, round the edge.
    ShiftColumns(i32),
    /// The first two or more cells of a single row reverse.
    ReversePrefixes,
    /// Any two or more adjacent cells of a single row reverse.
    ReverseSegments,
    /// One move: the tile in each listed cell goes to the next listed cell.
    Cycles(Vec<Vec<usize>>),
    /// One move for each cell: the cells at these offsets step to their next value.
    Toggle(Vec<Step>),
    /// One move: these cells step to their next value.
    Advance(Vec<usize>),
}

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

impl Family {
    /// The moves on a board of this shape, in reading order, with readable names.
    pub fn lay(&self, shape: Shape, stock: &Stock) -> Result<Vec<Move>, FamilyError> {
        let cells = shape.cells();
        let moves = match self {
            Self::Slide { blank, steps, wrap } => slides(shape, stock, *blank, steps, *wrap)?,
            Self::Swap(steps) => swaps(shape, steps),
            Self::Rotate(window, turn) => rotations(shape, *window, *turn)?,
            Self::ShiftRows(by) => (0..shape.rows)
                .map(|row| {
                    let line = (0..cells).filter(|cell| cell / shape.columns == row);
                    shift(format!("shift row {} by {by}", row + 1), shape, line, (0, *by))
                })
                .collect(),
            Self::ShiftColumns(by) => (0..shape.columns)
                .map(|column| {
                    let line = (0..cells).filter(|cell| cell % shape.columns == column);
                    shift(format!("shift column {} by {by}", column + 1), shape, line, (*by, 0))
                })
                .collect(),
            Self::ReversePrefixes => reversals(shape, 1)?,
            Self::ReverseSegments => reversals(shape, cells)?,
            Self::Cycles(cycles) => vec![cycle(cells, cycles)?],
            Self::Toggle(offsets) => (0..cells)
                .map(|cell| {
                    let hit = offsets.iter().filter_map(|&by| neighbour(shape, cell, by, false));
                    advance(format!("toggle {}", place(shape, cell)), cells, stock, hit)
                })
                .collect::<Result<_, _>>()?,
            Self::Advance(listed) => {
                let name = format!("advance {}", listing(listed));
                vec![advance(name, cells, stock, listed.iter().copied())?]
            }
        };
        if moves.is_empty() { Err(FamilyError::NoMoves(shape)) } else { Ok(moves) }
    }
}

fn neighbour(shape: Shape, cell: usize, (down, right): Step, wrap: bool) -> Option<usize> {
    let moved = |at: usize, by: i32, size: usize| {
        let (to, size) = (at as i64 + i64::from(by), size as i64);
        (wrap || (0..size).contains(&to)).then(|| to.rem_euclid(size) as usize)
    };
    let row = moved(cell / shape.columns, down, shape.rows)?;
    Some(row * shape.columns + moved(cell % shape.columns, right, shape.columns)?)
}

fn place(shape: Shape, cell: usize) -> String {
    format!("r{}c{}", cell / shape.columns + 1, cell % shape.columns + 1)
}

fn listing(cells: &[usize]) -> String {
    let numbers: Vec<_> = cells.iter().map(usize::to_string).collect();
    format!("({})", numbers.join(" "))
}

fn permutation(
    name: String,
    cells: usize,
    trips: impl IntoIterator<Item = (usize, usize)>,
) -> Move {
    let mut sources: Vec<_> = (0..cells).map(Cell::at).collect();
    for (from, to) in trips {
        sources[to] = Cell::at(from);
    }
    Move { name, action: Action::Permute(sources) }
}

fn slides(
    shape: Shape,
    stock: &Stock,
    blank: Tile,
    steps: &[Step],
    wrap: bool,
) -> Result<Vec<Move>, FamilyError> {
    let Stock::Counted(counts) = stock else { return Err(FamilyError::SlideWithValues) };
    if counts[blank.index()] != 1 {
        return Err(FamilyError::BlankNotUnique(counts[blank.index()]));
    }
    let slide = |&step: &Step| {
        let name = match ORTHOGONAL.iter().position(|&known| known == step) {
            Some(index) => ["up", "down", "left", "right"][index].to_owned(),
            None => format!("step {:+},{:+}", step.0, step.1),
        };
        let target = (0..shape.cells()).map(|at| neighbour(shape, at, step, wrap).map(Cell::at));
        Move { name, action: Action::Slide { blank, target: target.collect() } }
    };
    Ok(steps.iter().map(slide).collect())
}

fn swaps(shape: Shape, steps: &[Step]) -> Vec<Move> {
    let mut pairs = BTreeSet::new();
    for cell in 0..shape.cells() {
        for other in steps.iter().filter_map(|&step| neighbour(shape, cell, step, false)) {
            pairs.insert((cell.min(other), cell.max(other)));
        }
    }
    let swap = |(a, b)| {
        let name = format!("swap {} {}", place(shape, a), place(shape, b));
        permutation(name, shape.cells(), [(a, b), (b, a)])
    };
    pairs.into_iter().map(swap).collect()
}

fn rotations(shape: Shape, window: Shape, turn: Turn) -> Result<Vec<Move>, FamilyError> {
    if turn != Turn::Half && window.rows != window.columns {
        return Err(FamilyError::OblongQuarterTurn);
    }
    if window.rows > shape.rows || window.columns > shape.columns {
        return Err(FamilyError::WindowTooLarge(shape));
    }
    let fits = |corner: &usize| {
        corner / shape.columns + window.rows <= shape.rows
            && corner % shape.columns + window.columns <= shape.columns
    };
    let rotation = |corner: usize| {
        let trips = (0..window.cells()).map(|inside| {
            let (row, column) = (inside / window.columns, inside % window.columns);
            let (flipped_row, flipped_column) =
                (window.rows - 1 - row, window.columns - 1 - column);
            let (to_row, to_column) = match turn {
                Turn::Clockwise => (column, flipped_row),
                Turn::Counterclockwise => (flipped_column, row),
                Turn::Half => (flipped_row, flipped_column),
            };
            (corner + row * shape.columns + column, corner + to_row * shape.columns + to_column)
        });
        let verb = match turn {
            Turn::Clockwise => "turn",
            Turn::Counterclockwise => "turn back",
            Turn::Half => "half-turn",
        };
        permutation(format!("{verb} {}", place(shape, corner)), shape.cells(), trips)
    };
    Ok((0..shape.cells()).filter(fits).map(rotation).collect())
}

fn shift(name: String, shape: Shape, line: impl Iterator<Item = usize>, step: Step) -> Move {
    let trips = line.filter_map(|cell| Some((cell, neighbour(shape, cell, step, true)?)));
    permutation(name, shape.cells(), trips)
}

/// Every reversal that begins in one of the first `starts` cells.
fn reversals(shape: Shape, starts: usize) -> Result<Vec<Move>, FamilyError> {
    if shape.rows != 1 {
        return Err(FamilyError::NotOneRow(shape.rows));
    }
    let runs = (0..starts).flat_map(|first| (first + 1..shape.cells()).map(move |to| (first, to)));
    let reversal = |(first, last): (usize, usize)| {
        let trips = (first..=last).map(|cell| (cell, first + last - cell));
        permutation(format!("reverse {}-{}", first + 1, last + 1), shape.cells(), trips)
    };
    Ok(runs.map(reversal).collect())
}

fn cycle(cells: usize, cycles: &[Vec<usize>]) -> Result<Move, FamilyError> {
    let mut seen = BTreeSet::new();
    for &cell in cycles.iter().flatten() {
        if cell >= cells {
            return Err(FamilyError::NoSuchCell { cell, cells });
        }
        if !seen.insert(cell) {
            return Err(FamilyError::RepeatedCell(cell));
        }
    }
    let trips = cycles.iter().flat_map(|ring| {
        ring.iter().enumerate().map(|(index, &cell)| (cell, ring[(index + 1) % ring.len()]))
    });
    let rings: String = cycles.iter().map(|ring| listing(ring)).collect();
    Ok(permutation(format!("cycle {rings}"), cells, trips))
}

fn advance(
    name: String,
    cells: usize,
    stock: &Stock,
    hit: impl Iterator<Item = usize>,
) -> Result<Move, FamilyError> {
    let &Stock::Free(kinds) = stock else { return Err(FamilyError::NeedsValues) };
    let mut steps = vec![0u8; cells];
    for cell in hit {
        let step = steps.get_mut(cell).ok_or(FamilyError::NoSuchCell { cell, cells })?;
        *step = ((usize::from(*step) + 1) % kinds) as u8;
    }
    Ok(Move { name, action: Action::Advance { steps, kinds } })
}
