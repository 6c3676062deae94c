//! Building the grids in which paths are longest: serpentines, spirals, staircases and mazes.

use super::edits::Changer;
use super::plane::{Plane, neighbours, transposed};
use crate::draw::random::Random;
use crate::draw::style::GridShape;
use crate::draw::text::walls;
use crate::types::Type;
use crate::value::Value;

/// For each cell of a plane of some height and width, whether it is a wall.
type Layout = fn(usize, usize, &mut Random) -> Vec<bool>;

/// The first come first among the pure shapes too, each without and then with a wall around it.
const LAYOUTS: [(&str, Layout); 9] = [
    ("a diagonal serpentine", |height, width, _| staircases(height, width)),
    ("a serpentine", |height, width, random| walls(GridShape::Winding, height, width, random)),
    ("an open grid", |height, width, random| walls(GridShape::Open, height, width, random)),
    ("a maze", |height, width, random| walls(GridShape::Maze, height, width, random)),
    ("a spiral", |height, width, _| spiral(height, width)),
    ("a wide serpentine", wide_serpentine),
    ("a cluttered grid", clutter),
    ("a cluttered grid", clutter),
    ("a diagonal serpentine", |height, width, _| staircases(height, width)),
];

impl Changer<'_, '_> {
    pub(super) fn shape(&mut self, ty: &Type, value: &mut Value, pure: Option<usize>) {
        self.on_plane(ty, value, |changer, plane| match plane.palette.len() {
            0 => {}
            1 => put_marks_in_corners(plane),
            _ => changer.shape = build(plane, pure, changer.random()),
        });
    }
}

/// With no walls, the most that can be done is to put two marks far apart.
fn put_marks_in_corners(plane: &mut Plane) {
    for (corner, position) in [(0, 0), (plane.cells.len() - 1, 1)] {
        if let Some(&mark) = plane.marks().get(position) {
            plane.cells.swap(mark, corner);
        }
    }
}

/// Builds a plane anew with the marks that it has, and gives the name of its shape. A `pure` one has no
/// holes, no further characters and no mark that is shut off.
fn build(plane: &mut Plane, pure: Option<usize>, random: &mut Random) -> Option<&'static str> {
    let (height, width) = (plane.height, plane.width);
    let (name, layout) = LAYOUTS
        [pure.map_or_else(|| random.index(LAYOUTS.len()), |number| number / 2 % LAYOUTS.len())];
    let strays = |random: &mut Random, one_in: usize| pure.is_none() && random.one_in(one_in);
    // Where the goal is to get out, a path is long only inside a wall with one gap.
    let is_walled_in = plane.margin == 0
        && height.min(width) > 2
        && (pure.is_some_and(|number| number % 2 == 1) || strays(random, 3));
    let inset = 2 * usize::from(is_walled_in);
    let mut is_wall = turned(layout, height - inset, width - inset, random);
    let mut gap = None;
    if is_walled_in {
        (is_wall, gap) = walled_in(&is_wall, height, width);
    }
    if strays(random, 3) {
        for _ in 0..random.spread(1, (is_wall.len() as i64 / 16).max(1)) {
            let hole = random.index(is_wall.len());
            is_wall[hole] = false;
        }
    }

    let floors: Vec<_> = (0..is_wall.len()).filter(|&cell| !is_wall[cell]).collect();
    let mut marks: Vec<_> = plane.marks().into_iter().map(|cell| plane.cells[cell]).collect();
    if floors.len() < marks.len().max(1) {
        return None;
    }
    let farthest = |from| farthest_from(from, &is_wall, height, width);
    let first_end = farthest(gap.unwrap_or_else(|| random.choose(&floors)));
    let mut places = vec![first_end, farthest(first_end)];
    places.dedup();
    while places.len() < marks.len() {
        let cell = random.choose(&floors);
        places.extend((!places.contains(&cell)).then_some(cell));
    }
    random.shuffle(&mut marks);

    // Nothing says which character is the wall, so the usual guess is not always followed.
    let mut palette = plane.palette.clone();
    if strays(random, 6) {
        random.shuffle(&mut palette);
    }
    plane.cells = is_wall.iter().map(|&is_wall| palette[usize::from(is_wall)]).collect();
    for &extra in palette[2..].iter().filter(|_| pure.is_none()) {
        let many = random.spread(1, (floors.len() as i64 / 8).max(1));
        for _ in 0..random.choose(&[0, 0, 1, many]) {
            plane.cells[random.choose(&floors)] = extra;
        }
    }
    for (&cell, &mark) in places.iter().zip(&marks) {
        plane.cells[cell] = mark;
    }
    if strays(random, 6) {
        let shut_off = random.choose(&places);
        plane.neighbours(shut_off).for_each(|beside| plane.paint(beside, palette[1]));
    }
    Some(name)
}

/// A layout, which may be lying on its side or be reflected.
fn turned(layout: Layout, height: usize, width: usize, random: &mut Random) -> Vec<bool> {
    let mut is_wall = match random.one_in(2) {
        true => layout(height, width, random),
        false => transposed(&layout(width, height, random), height),
    };
    match random.index(6) {
        0 => is_wall.reverse(),
        1 => is_wall.chunks_mut(width).for_each(<[bool]>::reverse),
        _ => {}
    }
    is_wall
}

/// `inner` with a wall around it, and the gap in that wall.
fn walled_in(inner: &[bool], height: usize, width: usize) -> (Vec<bool>, Option<usize>) {
    let mut is_wall = vec![true; height * width];
    for (row, cells) in inner.chunks(width - 2).enumerate() {
        is_wall[(row + 1) * width + 1..][..width - 2].copy_from_slice(cells);
    }
    let gap = (1..width - 1).find(|&column| !is_wall[width + column]);
    gap.into_iter().for_each(|gap| is_wall[gap] = false);
    (is_wall, gap)
}

/// The floor that takes the most steps to walk to from `start`.
fn farthest_from(start: usize, is_wall: &[bool], height: usize, width: usize) -> usize {
    let mut is_closed = is_wall.to_vec();
    is_closed[start] = true;
    let (mut queue, mut next) = (vec![start], 0);
    while let Some(&cell) = queue.get(next) {
        next += 1;
        let open = neighbours(cell, height, width);
        queue.extend(open.filter(|&beside| !std::mem::replace(&mut is_closed[beside], true)));
    }
    queue[next - 1]
}

fn clutter(height: usize, width: usize, random: &mut Random) -> Vec<bool> {
    walls(GridShape::Cluttered, height, width, random)
}

/// One corridor that winds inwards from a corner.
fn spiral(height: usize, width: usize) -> Vec<bool> {
    let mut is_wall = vec![true; height * width];
    let cell_at = |row: i64, column: i64| {
        let is_inside = (0..height as i64).contains(&row) && (0..width as i64).contains(&column);
        is_inside.then(|| row as usize * width + column as usize)
    };
    let (mut row, mut column, mut down, mut right) = (0, 0, 0, 1);
    let mut turns_in_a_row = 0;
    is_wall[0] = false;
    while turns_in_a_row < 2 {
        let beyond = cell_at(row + 2 * down, column + 2 * right);
        match cell_at(row + down, column + right) {
            Some(next) if is_wall[next] && beyond.is_none_or(|beyond| is_wall[beyond]) => {
                is_wall[next] = false;
                (row, column, turns_in_a_row) = (row + down, column + right, 0);
            }
            _ => (down, right, turns_in_a_row) = (right, -down, turns_in_a_row + 1),
        }
    }
    is_wall
}

/// Every third diagonal is a wall with a gap at one end and then at the other. The path between
/// them takes two cells in three, where a serpentine takes one in two.
fn staircases(height: usize, width: usize) -> Vec<bool> {
    let is_wall = |cell: usize| {
        let (row, column) = (cell / width, cell % width);
        let is_gap = match (row + column) / 3 % 2 {
            0 => row == 0 || column + 1 == width,
            _ => column == 0 || row + 1 == height,
        };
        (row + column) % 3 == 2 && !is_gap
    };
    (0..height * width).map(is_wall).collect()
}

/// A serpentine with room to get past something, or to turn it round a corner.
fn wide_serpentine(height: usize, width: usize, random: &mut Random) -> Vec<bool> {
    let (period, gap) = (random.between(3, 4) as usize, random.between(2, 3) as usize);
    let is_wall = |cell: usize| {
        let (row, column) = (cell / width, cell % width);
        let from_open_end = if row / period % 2 == 0 { width - 1 - column } else { column };
        row % period == period - 1 && from_open_end >= gap
    };
    (0..height * width).map(is_wall).collect()
}
