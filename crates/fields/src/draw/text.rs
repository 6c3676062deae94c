//! Drawing words and grids.

use super::lists::within_limit;
use super::pattern::Spot;
use super::random::Random;
use super::style::{GridShape, Pattern};
use super::values::{Drawer, Drawn};
use crate::conform::framed;
use crate::env::Reason;
use crate::letters::Alphabet;
use crate::types::{Grid, Letters, Size};
use crate::value::Value;

/// The characters that problems use for free cells and for walls, the likeliest first.
const FLOORS: &[u8] = b". 0_";
const WALLS: &[u8] = b"#*Xx1";
/// A cluttered grid has about this share of walls, which leaves most of it connected.
const CLUTTER_PERCENT: (i64, i64) = (15, 35);
/// A shaped grid has other characters in at most one of this many cells.
const CELLS_PER_EXTRA: usize = 20;

impl Drawer<'_, '_> {
    pub(super) fn word(&mut self, length: &Size, letters: &Letters, spot: Option<Spot>) -> Drawn {
        let alphabet = Alphabet::new(letters, self.env.marks(letters)?);
        let (least, most) = self.env.sizes(length)?;
        let least = alphabet.marks.len().clamp(least, most);
        let count = self.count((least, if letters.chars.is_empty() { least } else { most }), spot);
        if !alphabet.fits(count) {
            return Err(Reason::NoRoomForMarks.at(&letters.span));
        }
        let mut word = self.patterned(letters, count);
        for (position, &mark) in self.mark_places(count, &alphabet).into_iter().zip(&alphabet.marks)
        {
            word[position] = mark;
        }
        Ok(Value::text(word))
    }

    /// The characters that this style uses.
    fn chars(&self, letters: &Letters) -> Vec<u8> {
        let is_left_out = |byte: &u8| Some(*byte) == self.style.without && letters.chars.len() > 1;
        letters.chars.iter().copied().filter(|byte| !is_left_out(byte)).collect()
    }

    /// `count` characters that follow the pattern of values.
    fn patterned(&mut self, letters: &Letters, count: usize) -> Vec<u8> {
        let chars = self.chars(letters);
        if chars.is_empty() {
            return vec![0; count];
        }
        let pattern = match self.style.values {
            Pattern::Large | Pattern::Negative => Pattern::Uniform,
            pattern => pattern,
        };
        let ends = (0, chars.len() as i64 - 1);
        (0..count)
            .map(|index| {
                chars[pattern.at(Spot { index, count }, ends, self.salt, self.random) as usize]
            })
            .collect()
    }

    fn mark_places(&mut self, cells: usize, alphabet: &Alphabet) -> Vec<usize> {
        if alphabet.marks.is_empty() {
            Vec::new()
        } else {
            self.random.positions(cells, alphabet.marks.len())
        }
    }

    pub(super) fn grid(&mut self, grid: &Grid, spot: Option<Spot>) -> Drawn {
        let (height, width) = (self.size(&grid.rows, spot)?, self.size(&grid.columns, spot)?);
        within_limit(height, width, &grid.letters.span)?;
        let alphabet = Alphabet::new(&grid.letters, self.env.marks(&grid.letters)?);
        let count = grid.free_cells(height, width);
        if !alphabet.fits(count) {
            return Err(Reason::NoRoomForMarks.at(&grid.letters.span));
        }
        let chars = self.chars(&grid.letters);
        let (mut cells, places) =
            if self.style.grid == GridShape::Plain || chars.len() < 2 || count == 0 {
                (self.patterned(&grid.letters, count), self.mark_places(count, &alphabet))
            } else {
                let free_width = width - if grid.border.is_some() { 2 } else { 0 };
                self.shaped(&chars, count / free_width, free_width, alphabet.marks.len())
            };
        for (position, &mark) in places.into_iter().zip(&alphabet.marks) {
            cells[position] = mark;
        }
        Ok(framed(grid, &cells, height, width))
    }

    /// The cells of a grid of floors and walls, and the places for its marks.
    fn shaped(
        &mut self,
        chars: &[u8],
        height: usize,
        width: usize,
        marks: usize,
    ) -> (Vec<u8>, Vec<usize>) {
        let palette = floor_and_wall(chars);
        let (floor, wall, others) = (palette[0], palette[1], &palette[2..]);

        let is_wall = walls(self.style.grid, height, width, self.random);
        let mut cells: Vec<u8> =
            is_wall.iter().map(|&is_wall| if is_wall { wall } else { floor }).collect();
        let mut floors: Vec<usize> = (0..cells.len()).filter(|&cell| !is_wall[cell]).collect();
        if floors.len() < marks.max(1) {
            floors = (0..cells.len()).collect();
        }
        for &other in others {
            for _ in 0..self
                .random
                .spread(0, (cells.len() / CELLS_PER_EXTRA / others.len()).max(1) as i64)
            {
                cells[self.random.choose(&floors)] = other;
            }
        }
        // The first two marks are often a start and a goal, so they go as far apart as they can.
        let mut places = Vec::new();
        if marks > 0 && floors.len() > 1 && !self.random.one_in(4) {
            places = vec![floors.remove(0), floors.remove(floors.len() - 1)];
        }
        let more = self.random.positions(floors.len(), marks.saturating_sub(places.len()));
        places.extend(more.into_iter().map(|position| floors[position]));
        (cells, places)
    }
}

/// The same characters with the likeliest floor first, and the likeliest wall next.
pub(super) fn floor_and_wall(chars: &[u8]) -> Vec<u8> {
    let mut palette = chars.to_vec();
    for (place, usual) in [FLOORS, WALLS].into_iter().enumerate().take(chars.len()) {
        let rest = &mut palette[place..];
        let found = usual.iter().find_map(|byte| rest.iter().position(|other| other == byte));
        rest[..=found.unwrap_or(0)].rotate_right(1);
    }
    palette
}

/// For each cell, whether it is a wall.
pub(super) fn walls(
    shape: GridShape,
    height: usize,
    width: usize,
    random: &mut Random,
) -> Vec<bool> {
    let places = (0..height).flat_map(|row| (0..width).map(move |column| (row, column)));
    match shape {
        GridShape::Plain | GridShape::Open => vec![false; height * width],
        GridShape::Cluttered => {
            let percent = random.between(CLUTTER_PERCENT.0, CLUTTER_PERCENT.1);
            places.map(|_| random.between(0, 99) < percent).collect()
        }
        // Every other row is a wall with a gap, at one end and then at the other.
        GridShape::Winding => places
            .map(|(row, column)| row % 2 == 1 && column != [width - 1, 0][row / 2 % 2])
            .collect(),
        GridShape::Maze => maze(height, width, random),
    }
}

/// A maze with one way between any two rooms, which are the cells of even row and column.
fn maze(height: usize, width: usize, random: &mut Random) -> Vec<bool> {
    let mut is_wall = vec![true; height * width];
    is_wall[0] = false;
    let mut path = vec![0];
    while let Some(&room) = path.last() {
        let (row, column) = (room / width, room % width);
        let neighbours = [
            (row >= 2).then(|| room - 2 * width),
            (row + 2 < height).then_some(room + 2 * width),
            (column >= 2).then(|| room - 2),
            (column + 2 < width).then_some(room + 2),
        ];
        let closed: Vec<usize> =
            neighbours.into_iter().flatten().filter(|&next| is_wall[next]).collect();
        if closed.is_empty() {
            path.pop();
            continue;
        }
        let next = random.choose(&closed);
        is_wall[room.midpoint(next)] = false;
        is_wall[next] = false;
        path.push(next);
    }
    is_wall
}
