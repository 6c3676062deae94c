//! Meets in the middle: one search of 8 moves from the goal, and one of 7 from each board.

use std::collections::HashMap;
use std::io;

const GOAL: &str = "111110111100*110000100000";
const JUMPS: [(i32, i32); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Board {
    /// A bit for each cell that holds a black knight.
    black: u32,
    blank: i32,
}

impl Board {
    fn parse(cells: &str) -> Board {
        let black = cells.match_indices('1').map(|(cell, _)| 1 << cell).sum();
        Board { black, blank: cells.find('*').expect("a board has an empty cell") as i32 }
    }

    fn jump(self, (down, right): (i32, i32)) -> Option<Board> {
        let (row, column) = (self.blank / 5 + down, self.blank % 5 + right);
        ((0..5).contains(&row) && (0..5).contains(&column)).then(|| {
            let cell = 5 * row + column;
            let knight = (self.black >> cell) & 1;
            Board { black: self.black ^ (knight << cell) ^ (knight << self.blank), blank: cell }
        })
    }
}

/// The distance of every board within `radius` moves of `centre`.
fn within(centre: Board, radius: i32) -> HashMap<Board, i32> {
    let mut distance = HashMap::from([(centre, 0)]);
    let mut layer = vec![centre];
    for depth in 1..=radius {
        for board in std::mem::take(&mut layer) {
            for next in JUMPS.iter().filter_map(|&jump| board.jump(jump)) {
                distance.entry(next).or_insert_with(|| {
                    layer.push(next);
                    depth
                });
            }
        }
    }
    distance
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let rows: Vec<&str> = input.split_whitespace().skip(1).collect();
    let near_goal = within(Board::parse(GOAL), 8);
    for case in rows.chunks(5) {
        let fewest = within(Board::parse(&case.concat()), 7)
            .iter()
            .filter_map(|(board, depth)| Some(depth + near_goal.get(board)?))
            .min();
        println!("{}", fewest.unwrap_or(-1));
    }
    Ok(())
}
