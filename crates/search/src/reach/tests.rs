//! The counts and reasons of well-known puzzles.

use fewest_puzzle::{Cell, Family, Puzzle, Shape, Tile, TileSet};

use crate::examples::{self, board_of};
use crate::reach::{Argument, GroupKind, Obstacle, Reach};

fn count(puzzle: &Puzzle) -> Option<u64> {
    let count = Reach::new(puzzle).count(puzzle.origins())?;
    Some(count.try_into().unwrap())
}

/// Why the board with these kinds cannot reach the puzzle's goal.
fn obstacle(puzzle: &Puzzle, kinds: &[u8]) -> Obstacle {
    Reach::new(puzzle).judge(&board_of(kinds), &puzzle.origins()[0]).unwrap().unwrap_err()
}

#[test]
fn half_of_the_fifteen_puzzle_is_solvable() {
    let puzzle = examples::sliding(4, 4);
    assert_eq!(count(&puzzle), Some(10_461_394_944_000));
    let argument = Argument::Group {
        order: 653_837_184_000u64.into(),
        kind: GroupKind::Alternating,
        cells: 15,
        placings: 16,
        sliding: true,
    };
    assert_eq!(Reach::new(&puzzle).argument(), Some(argument));
}

#[test]
fn a_quarter_of_lights_out_is_solvable() {
    assert_eq!(count(&examples::lights_out(5, 5)), Some(1 << 23));
}

#[test]
fn the_modulus_need_not_be_prime() {
    let shape = Shape { rows: 1, columns: 2 };
    let families = [Family::Advance(vec![0, 0, 1]), Family::Advance(vec![1, 1])];
    assert_eq!(count(&examples::puzzle_of(shape, TileSet::Free(4), &families)), Some(4));
}

#[test]
fn the_simplest_obstacle_is_given() {
    let sliding = examples::sliding(2, 2);
    assert_eq!(obstacle(&sliding, &[0, 1, 1, 3]), Obstacle::DifferentTiles);
    assert_eq!(obstacle(&sliding, &[0, 2, 1, 3]), Obstacle::Parity { blanks: true });

    let long_slide = Family::Slide { blank: Tile(0), steps: vec![(0, 2), (0, -2)], wrap: false };
    assert_eq!(obstacle(&examples::row(3, &[long_slide]), &[1, 0, 2]), Obstacle::BlankCutOff);

    let long_swaps = examples::row(4, &[Family::Swap(vec![(0, 2)])]);
    assert_eq!(obstacle(&long_swaps, &[0, 2, 1, 3]), Obstacle::Confined(Tile(1)));

    let shifts = examples::row(4, &[Family::ShiftRows(1)]);
    assert_eq!(obstacle(&shifts, &[0, 2, 1, 3]), Obstacle::OutsideGroup);

    let sum = Obstacle::Sum { weights: vec![(Cell(0), 1), (Cell(1), 1)], modulus: 2 };
    assert_eq!(obstacle(&examples::lights_out(1, 2), &[0, 1]), sum);
}

#[test]
fn nothing_is_claimed_where_no_algebra_applies() {
    let shape = Shape { rows: 1, columns: 3 };
    let mixed = [Family::Advance(vec![0]), Family::ShiftRows(1)];
    assert_eq!(count(&examples::puzzle_of(shape, TileSet::Free(2), &mixed)), None);

    let one_way = Family::Slide { blank: Tile(0), steps: vec![(0, 1)], wrap: false };
    assert_eq!(count(&examples::row(3, &[one_way])), None);
}
