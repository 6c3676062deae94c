//! A grid or a matrix as a plane of floors, walls and marks, and the edits of one.

use super::edits::{Changer, run_in};
use super::symmetry::keep_symmetric;
use crate::conform::{framed, in_rows};
use crate::draw::random::Random;
use crate::draw::text::floor_and_wall;
use crate::types::{Dependence, Type};
use crate::value::Value;

/// A matrix with more values than this has only its least and its greatest put in by these edits.
const MAX_PALETTE: i64 = 10;

/// The cells inside any border, row by row.
pub(super) struct Plane {
    pub cells: Vec<i64>,
    pub height: usize,
    pub width: usize,
    /// The width of the border.
    pub margin: usize,
    /// What may stand any number of times: the floor, then the wall, and then the rest.
    pub palette: Vec<i64>,
    /// Whether what is not in the palette is a mark, which may be moved and not overwritten.
    has_marks: bool,
}

/// Whether values of this type can be seen as a plane.
pub(super) fn is_plane(ty: &Type) -> bool {
    match ty {
        Type::Grid(_) => true,
        Type::Matrix(matrix) => {
            let range = matrix.item.range();
            !matrix.is_distinct && range.is_some_and(|range| range.dependence <= Dependence::Fields)
        }
        _ => false,
    }
}

/// At which of a state's numbers to begin reading a place, given how many could be first. Places
/// mostly come first, and in pairs.
pub(super) fn first_of_reading(choices: usize, random: &mut Random) -> usize {
    let any = random.index(choices);
    random.choose(&[0, any - any % 2, any - any % 2, any])
}

impl Plane {
    pub fn is_mark(&self, cell: usize) -> bool {
        self.has_marks && !self.palette.contains(&self.cells[cell])
    }

    /// The cells that hold marks.
    pub fn marks(&self) -> Vec<usize> {
        (0..self.cells.len()).filter(|&cell| self.is_mark(cell)).collect()
    }

    pub fn paint(&mut self, cell: usize, value: i64) {
        if !self.is_mark(cell) {
            self.cells[cell] = value;
        }
    }

    /// The cells that share an edge with `cell`.
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        neighbours(cell, self.height, self.width)
    }

    /// The cell that some of the numbers of a state name, as a row and a column or as one number.
    fn cell_named(&self, numbers: &[i64], random: &mut Random) -> Option<usize> {
        let within = |number: i64, size: usize| {
            usize::try_from(number).ok()?.checked_sub(self.margin).filter(|&inner| inner < size)
        };
        if numbers.len() > 1 {
            let first = first_of_reading(numbers.len() - 1, random);
            let place =
                within(numbers[first], self.height).zip(within(numbers[first + 1], self.width));
            if let Some((row, column)) = place {
                return Some(row * self.width + column);
            }
        }
        let (number, full_width) = (*numbers.first()?, (self.width + 2 * self.margin) as i64);
        Some(
            within(number / full_width, self.height)? * self.width
                + within(number % full_width, self.width)?,
        )
    }

    /// A cell that is at most `reach` rows and columns from `cell`.
    fn near(&self, cell: usize, reach: i64, random: &mut Random) -> usize {
        let mut shifted = |place: usize, size: usize| {
            (place as i64 + random.between(-reach, reach)).clamp(0, size as i64 - 1) as usize
        };
        shifted(cell / self.width, self.height) * self.width
            + shifted(cell % self.width, self.width)
    }

    /// Paints a cell, and gives another value to one of the floor and the wall.
    fn toggle(&mut self, cell: usize, random: &mut Random) {
        let current = self.palette.iter().position(|&value| value == self.cells[cell]);
        let other = match current {
            Some(position @ (0 | 1)) if self.palette.len() > 1 && !random.one_in(4) => 1 - position,
            _ => random.index(self.palette.len()),
        };
        self.paint(cell, self.palette[other]);
    }

    /// Paints a straight line from `cell`.
    fn paint_line(&mut self, cell: usize, value: i64, random: &mut Random) {
        let (row, column) = (cell / self.width, cell % self.width);
        let length = random.spread(2, self.height.max(self.width).max(2) as i64);
        let (down, right) = random.choose(&[(0, 1), (1, 0), (0, -1), (-1, 0)]);
        for step in 0..length {
            let (row, column) = (row as i64 + step * down, column as i64 + step * right);
            if (0..self.height as i64).contains(&row) && (0..self.width as i64).contains(&column) {
                self.paint(row as usize * self.width + column as usize, value);
            }
        }
    }

    /// Copies a block to where `cell` is its first, so that a part which makes trouble can multiply.
    fn copy_block(&mut self, cell: usize, random: &mut Random) {
        let (rows, columns) = (run_in(self.height, random), run_in(self.width, random));
        let before = self.cells.clone();
        for (row, to_row) in rows.zip(cell / self.width..self.height) {
            for (column, to_column) in columns.clone().zip(cell % self.width..self.width) {
                let value = before[row * self.width + column];
                if !self.has_marks || self.palette.contains(&value) {
                    self.paint(to_row * self.width + to_column, value);
                }
            }
        }
    }

    /// Turns it upside down or left to right, or about its diagonal if it is square.
    fn reflect(&mut self, random: &mut Random) {
        match random.index(3) {
            0 if self.height == self.width => self.cells = transposed(&self.cells, self.width),
            1 => self.cells.chunks_mut(self.width).for_each(<[i64]>::reverse),
            _ => self.cells.reverse(),
        }
    }
}

/// The cells that share an edge with `cell`, in a plane of this size.
pub(super) fn neighbours(cell: usize, height: usize, width: usize) -> impl Iterator<Item = usize> {
    let (row, column) = (cell / width, cell % width);
    let all = [
        (row > 0).then(|| cell - width),
        (row + 1 < height).then_some(cell + width),
        (column > 0).then(|| cell - 1),
        (column + 1 < width).then_some(cell + 1),
    ];
    all.into_iter().flatten()
}

/// Rows of this width, with the columns for rows.
pub(super) fn transposed<T: Copy>(cells: &[T], width: usize) -> Vec<T> {
    (0..width).flat_map(|column| cells[column..].iter().step_by(width).copied()).collect()
}

impl Changer<'_, '_> {
    /// Lets `edit` work on `value` as a plane, unless it has no cell.
    pub(super) fn on_plane(
        &mut self,
        ty: &Type,
        value: &mut Value,
        edit: impl FnOnce(&mut Self, &mut Plane),
    ) {
        let (height, width) = (value.len(), value.items().first().map_or(0, Value::len));
        let (margin, palette) = match ty {
            Type::Grid(grid) => {
                let palette = floor_and_wall(&grid.letters.chars).into_iter().map(i64::from);
                (usize::from(grid.border.is_some()), palette.collect())
            }
            Type::Matrix(matrix) if let Some(range) = matrix.item.range() => {
                let (low, high) = self.ends(range);
                let between =
                    (low..high).skip(1).take_while(|_| high.saturating_sub(low) < MAX_PALETTE);
                (0, [low, high].into_iter().chain(between).collect())
            }
            _ => return,
        };
        if height <= 2 * margin || width <= 2 * margin {
            return;
        }
        let mut cells = Vec::with_capacity(height * width);
        for row in &value.items()[margin..height - margin] {
            match row {
                Value::Text(bytes) => {
                    cells.extend(bytes[margin..width - margin].iter().map(|&byte| i64::from(byte)))
                }
                _ => cells.extend(row.items().iter().map(Value::number)),
            }
        }
        let mut plane = Plane {
            cells,
            height: height - 2 * margin,
            width: width - 2 * margin,
            margin,
            palette,
            has_marks: matches!(ty, Type::Grid(_)),
        };
        let may_be_symmetric = height == width && self.has_conditions();
        let before = may_be_symmetric.then(|| plane.cells.clone());
        edit(self, &mut plane);
        if let Some(before) = before.filter(|_| !self.random().one_in(4)) {
            keep_symmetric(&before, &mut plane.cells, plane.width);
        }
        *value = match ty {
            Type::Grid(grid) => {
                let bytes: Vec<_> = plane.cells.iter().map(|&cell| cell as u8).collect();
                framed(grid, &bytes, height, width)
            }
            _ => in_rows(plane.cells.into_iter().map(Value::Number).collect(), height, width),
        };
    }

    pub(super) fn edit_plane(&mut self, ty: &Type, value: &mut Value) {
        self.on_plane(ty, value, |changer, plane| {
            let clue = Some(changer.clue).filter(|_| !changer.drawer.random.one_in(3));
            let random = changer.random();
            let named = clue.and_then(|clue| plane.cell_named(clue, random));
            let cell = match named {
                Some(cell) => plane.near(cell, random.choose(&[0, 0, 1, 2]), random),
                None => random.index(plane.cells.len()),
            };
            let kind = random.index(24);
            let marks = if kind < 6 { plane.marks() } else { Vec::new() };
            let mark = (!marks.is_empty()).then(|| random.choose(&marks));
            match (kind, mark) {
                (0 | 1, Some(mark)) => plane.cells.swap(mark, cell),
                (2 | 3, Some(mark)) => {
                    let beside = plane.near(mark, random.choose(&[1, 1, 2, 4]), random);
                    plane.cells.swap(mark, beside);
                }
                (4, Some(mark)) => plane.cells.swap(mark, random.choose(&marks)),
                (5, Some(mark)) if random.one_in(4) && plane.palette.len() > 1 => {
                    plane.neighbours(mark).for_each(|beside| plane.paint(beside, plane.palette[1]));
                }
                (6, _) if random.one_in(4) => plane.reflect(random),
                _ if plane.palette.is_empty() => {
                    let other = random.index(plane.cells.len());
                    plane.cells.swap(cell, other);
                }
                (7 | 8, _) => plane.paint_line(cell, random.choose(&plane.palette), random),
                (9, _) => plane.copy_block(cell, random),
                // Closing one way while another opens keeps a case solvable.
                (10..=15, _) => {
                    plane.toggle(cell, random);
                    for _ in 0..random.between(1, 3) {
                        plane.toggle(plane.near(cell, random.choose(&[1, 1, 2]), random), random);
                    }
                }
                _ => plane.toggle(cell, random),
            }
        });
    }

    /// Moves a random mark to the cell that the numbers of a state name.
    pub(super) fn move_mark(&mut self, ty: &Type, value: &mut Value, numbers: &[i64]) {
        self.on_plane(ty, value, |changer, plane| {
            let (marks, random) = (plane.marks(), changer.random());
            if let Some(cell) = plane.cell_named(numbers, random).filter(|_| !marks.is_empty()) {
                plane.cells.swap(random.choose(&marks), cell);
            }
        });
    }
}
