//! Pieces of the names that families give their moves.

use crate::grid::{ORTHOGONAL, Step};

/// The names of the [`ORTHOGONAL`] steps, in the same order.
const DIRECTIONS: [&str; 4] = ["up", "down", "left", "right"];

/// A direction such as `up` for an orthogonal step, and `step +1,-2` for any other.
pub(super) fn step_name(step: Step) -> String {
    if let Some(index) = ORTHOGONAL.iter().position(|&orthogonal| orthogonal == step) {
        return DIRECTIONS[index].to_owned();
    }
    let (down, right) = step;
    format!("step {down:+},{right:+}")
}

/// Cells' numbers in brackets: `(0 4 2)`.
pub(super) fn cell_list(cells: &[usize]) -> String {
    let numbers: Vec<String> = cells.iter().map(usize::to_string).collect();
    format!("({})", numbers.join(" "))
}
