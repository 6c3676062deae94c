//! Each family's moves, by name and by what they do to one board.

use crate::board::{Board, Tile, board_of};
use crate::family::{Family, FamilyError, Turn};
use crate::grid::{ORTHOGONAL, PLUS, Shape};
use crate::tile_set::TileSet;

const ROW: Shape = Shape { rows: 1, columns: 3 };
const SQUARE: Shape = Shape { rows: 2, columns: 2 };
const OBLONG: Shape = Shape { rows: 2, columns: 3 };

fn distinct(shape: Shape) -> TileSet {
    TileSet::Counted(vec![1; shape.cells()])
}

/// A line for each move: its name, and what it makes of the tile set's first board.
fn effects(family: Family, shape: Shape, tile_set: &TileSet) -> Vec<String> {
    let first = tile_set.first(shape.cells());
    let mut lines = Vec::new();
    for laid in family.lay(shape, tile_set).unwrap() {
        let after = laid.action.applied(&first).map_or("impossible".to_owned(), digits);
        lines.push(format!("{}: {after}", laid.name));
    }
    lines
}

fn digits(board: Board) -> String {
    board.iter().map(|tile| tile.index().to_string()).collect()
}

fn rearrangements(family: Family, shape: Shape) -> Vec<String> {
    effects(family, shape, &distinct(shape))
}

#[test]
fn slides_stop_at_the_edges_unless_they_wrap() {
    let blocked = Family::Slide { blank: Tile(0), steps: ORTHOGONAL.to_vec(), wrap: false };
    assert_eq!(
        rearrangements(blocked, OBLONG),
        ["up: impossible", "down: 312045", "left: impossible", "right: 102345"]
    );
    let wrapping = Family::Slide { blank: Tile(0), steps: vec![(0, -1), (1, -2)], wrap: true };
    assert_eq!(rearrangements(wrapping, OBLONG), ["left: 210345", "step +1,-2: 412305"]);
}

#[test]
fn each_pair_of_cells_swaps_once() {
    assert_eq!(
        rearrangements(Family::Swap(ORTHOGONAL.to_vec()), ROW),
        ["swap r1c1 r1c2: 102", "swap r1c2 r1c3: 021"]
    );
}

#[test]
fn windows_turn_wherever_they_fit() {
    assert_eq!(
        rearrangements(Family::Rotate(SQUARE, Turn::Clockwise), OBLONG),
        ["turn r1c1: 302415", "turn r1c2: 041352"]
    );
    assert_eq!(
        rearrangements(Family::Rotate(SQUARE, Turn::Counterclockwise), SQUARE),
        ["turn back r1c1: 1302"]
    );
    assert_eq!(
        rearrangements(Family::Rotate(ROW, Turn::Half), OBLONG),
        ["half-turn r1c1: 210345", "half-turn r2c1: 012543"]
    );
}

#[test]
fn shifts_wrap_round() {
    assert_eq!(
        rearrangements(Family::ShiftRows(1), OBLONG),
        ["shift row 1 by 1: 201345", "shift row 2 by 1: 012534"]
    );
    assert_eq!(
        rearrangements(Family::ShiftColumns(-1), Shape { rows: 3, columns: 2 }),
        ["shift column 1 by -1: 214305", "shift column 2 by -1: 032541"]
    );
}

#[test]
fn reversals_cover_two_cells_or_more() {
    assert_eq!(
        rearrangements(Family::ReversePrefixes, ROW),
        ["reverse 1-2: 102", "reverse 1-3: 210"]
    );
    assert_eq!(
        rearrangements(Family::ReverseSegments, ROW),
        ["reverse 1-2: 102", "reverse 1-3: 210", "reverse 2-3: 021"]
    );
}

#[test]
fn cycles_send_each_tile_to_the_next_cell() {
    let family = Family::Cycles(vec![vec![0, 1, 2], vec![5, 3]]);
    assert_eq!(rearrangements(family, OBLONG), ["cycle (0 1 2)(5 3): 201543"]);
}

#[test]
fn toggles_ignore_cells_off_the_board() {
    assert_eq!(
        effects(Family::Toggle(PLUS.to_vec()), ROW, &TileSet::Free(2)),
        ["toggle r1c1: 110", "toggle r1c2: 111", "toggle r1c3: 011"]
    );
}

#[test]
fn a_cell_advances_once_for_each_mention() {
    let family = Family::Advance(vec![0, 0, 2, 2, 2]);
    assert_eq!(effects(family, ROW, &TileSet::Free(3)), ["advance (0 0 2 2 2): 200"]);
}

#[test]
fn a_family_must_fit_the_shape() {
    let refusals = [
        (Family::Rotate(OBLONG, Turn::Clockwise), FamilyError::OblongQuarterTurn),
        (Family::Rotate(OBLONG, Turn::Half), FamilyError::WindowTooLarge(SQUARE)),
        (Family::ReversePrefixes, FamilyError::NotOneRow(2)),
        (Family::Swap(vec![(0, 2)]), FamilyError::NoMoves(SQUARE)),
        (Family::Cycles(vec![vec![0, 4]]), FamilyError::NoSuchCell { cell: 4, cells: 4 }),
        (Family::Cycles(vec![vec![0, 1], vec![1, 2]]), FamilyError::RepeatedCell(1)),
    ];
    for (family, error) in refusals {
        assert_eq!(family.lay(SQUARE, &distinct(SQUARE)), Err(error));
    }
    assert_eq!(
        Family::Advance(vec![4]).lay(SQUARE, &TileSet::Free(2)),
        Err(FamilyError::NoSuchCell { cell: 4, cells: 4 })
    );
}

#[test]
fn a_family_must_suit_the_tiles() {
    let slide = Family::Slide { blank: Tile(0), steps: ORTHOGONAL.to_vec(), wrap: false };
    let two_blanks = TileSet::of(&board_of(&[0, 0, 1]), 2);
    assert_eq!(slide.lay(ROW, &two_blanks), Err(FamilyError::BlankNotUnique(2)));
    assert_eq!(slide.lay(ROW, &TileSet::Free(2)), Err(FamilyError::SlideWithValues));
    let toggle = Family::Toggle(PLUS.to_vec());
    assert_eq!(toggle.lay(ROW, &distinct(ROW)), Err(FamilyError::NeedsValues));
}
