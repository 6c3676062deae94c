//! The geometry of a rectangular board: its size, and steps between its cells.

/// An offset between cells: rows down, then columns right.
pub type Step = (i32, i32);

/// The steps up, down, left and right, in that order.
pub const ORTHOGONAL: [Step; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
/// A knight's jumps, in reading order.
pub const KNIGHT: [Step; 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];
/// The steps to a cell itself and to the four cells that share an edge with it.
pub const PLUS: [Step; 5] = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)];

/// What happens to a step that crosses the edge of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edges {
    /// The step is impossible.
    Block,
    /// The step comes back in at the opposite edge.
    Wrap,
}

/// The size of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The height, in cells.
    pub rows: usize,
    /// The width, in cells.
    pub columns: usize,
}

impl Shape {
    /// How many cells a board of this shape has.
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// The index of the cell in this row and column, both counted from 0.
    pub(crate) fn cell_at(self, row: usize, column: usize) -> usize {
        row * self.columns + column
    }

    /// The cell one `step` away from `cell`, or `None` if an edge blocks the way.
    pub(crate) fn neighbour(self, cell: usize, step: Step, edges: Edges) -> Option<usize> {
        let (down, right) = step;
        let row = step_along(cell / self.columns, down, self.rows, edges)?;
        let column = step_along(cell % self.columns, right, self.columns, edges)?;
        Some(self.cell_at(row, column))
    }

    /// How the names of moves refer to a cell: `r1c1` is the top left one.
    pub(crate) fn cell_name(self, cell: usize) -> String {
        format!("r{}c{}", cell / self.columns + 1, cell % self.columns + 1)
    }
}

/// Moves a coordinate by `offset` along an axis that is `length` cells long.
fn step_along(coordinate: usize, offset: i32, length: usize, edges: Edges) -> Option<usize> {
    let moved = coordinate as i64 + i64::from(offset);
    let wrapped = moved.rem_euclid(length as i64);
    if wrapped != moved && edges == Edges::Block {
        return None;
    }
    Some(wrapped as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHAPE: Shape = Shape { rows: 2, columns: 3 };

    #[test]
    fn edges_block_steps() {
        let neighbours = ORTHOGONAL.map(|step| SHAPE.neighbour(2, step, Edges::Block));
        assert_eq!(neighbours, [None, Some(5), Some(1), None]);
    }

    #[test]
    fn steps_wrap_round_any_number_of_times() {
        let neighbours = ORTHOGONAL.map(|step| SHAPE.neighbour(2, step, Edges::Wrap));
        assert_eq!(neighbours, [Some(5), Some(5), Some(1), Some(0)]);
        assert_eq!(SHAPE.neighbour(0, (4, -7), Edges::Wrap), Some(2));
        assert_eq!(SHAPE.neighbour(5, (i32::MAX, 0), Edges::Wrap), Some(2));
    }

    #[test]
    fn cell_names_count_from_one() {
        assert_eq!(SHAPE.cell_name(0), "r1c1");
        assert_eq!(SHAPE.cell_name(5), "r2c3");
    }
}
