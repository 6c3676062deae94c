//! Every public item of `fewest_puzzle`.

use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{Deref, DerefMut};

use fewest_puzzle::{
    Action, Board, Case, Cell, Ends, Family, FamilyError, KNIGHT, MAX_CELLS, MAX_MOVES, Move,
    MoveId, ORTHOGONAL, PLUS, Puzzle, Shape, Step, Stock, Tile, Turn,
};
use num_bigint::BigUint;

use super::any;

fn functions_and_constants() {
    let _: usize = MAX_CELLS;
    let _: usize = MAX_MOVES;
    let _: [Step; 4] = ORTHOGONAL;
    let _: [Step; 8] = KNIGHT;
    let _: [Step; 5] = PLUS;
    let _: (i32, i32) = any::<Step>();
}

fn action_type() {
    implements!(Action: Clone + Debug + PartialEq + Eq + Hash + Send + Sync);
    let _: fn(Vec<Cell>) -> Action = Action::Permute;
    let _ = Action::Slide { blank: any::<Tile>(), target: any::<Vec<Option<Cell>>>() };
    let _ = Action::Advance { steps: any::<Vec<u8>>(), kinds: any::<usize>() };
    let _: fn(&Action, &[Tile], &mut [Tile]) -> bool = Action::apply;
    let _: fn(&Action, &[Tile]) -> Option<Board> = Action::applied;
    let _: fn(&Action, &[Tile]) -> Option<Vec<Cell>> = Action::sources;
    let _: fn(&Action) -> Action = Action::inverse;
    let _: fn(&Action) -> Option<Tile> = Action::blank;
    let _: fn(&Action) -> bool = Action::is_advance;
}

fn cell_type() {
    implements!(Cell: Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + Send + Sync);
    let _: fn(u8) -> Cell = Cell;
    let _: fn(usize) -> Cell = Cell::at;
    let _: fn(Cell) -> usize = Cell::index;
}

fn tile_type() {
    implements!(Tile: Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + bytemuck::Pod + bytemuck::Zeroable + Send + Sync);
    let _: fn(u8) -> Tile = Tile;
    let _: fn(Tile) -> usize = Tile::index;
}

fn board_type() {
    implements!(Board: Clone + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + Deref<Target = [Tile]> + DerefMut + From<&'static [Tile]> + FromIterator<Tile> + Send + Sync);
    let _: fn(Vec<Tile>) -> Board = Board;
}

fn shape_type() {
    implements!(Shape: Clone + Copy + Debug + PartialEq + Eq + Send + Sync);
    let _ = Shape { rows: any::<usize>(), columns: any::<usize>() };
    let _: fn(Shape) -> usize = Shape::cells;
}

fn stock_type() {
    implements!(Stock: Clone + Debug + PartialEq + Eq + Hash + Send + Sync);
    let _: fn(Vec<usize>) -> Stock = Stock::Counted;
    let _: fn(usize) -> Stock = Stock::Free;
    let _: fn(&[Tile], usize) -> Stock = Stock::of;
    let _: fn(&Stock) -> usize = Stock::kinds;
    let _: fn(&Stock, usize) -> BigUint = Stock::boards;
    let _: fn(&Stock, &[Tile]) -> Option<Cell> = Stock::surplus;
    let _: fn(&Stock, usize) -> Board = Stock::first;
    let _: fn(&Stock, &mut [Tile]) -> bool = Stock::advance;
}

fn turn_type() {
    implements!(Turn: Clone + Copy + Debug + PartialEq + Eq + Send + Sync);
    let _: [Turn; 3] = [Turn::Clockwise, Turn::Counterclockwise, Turn::Half];
}

fn family_type() {
    implements!(Family: Clone + Debug + PartialEq + Eq + Send + Sync);
    let _: [Family; 2] = [Family::ReversePrefixes, Family::ReverseSegments];
    let _ = Family::Slide { blank: any::<Tile>(), steps: any::<Vec<Step>>(), wrap: any::<bool>() };
    let _: fn(Vec<Step>) -> Family = Family::Swap;
    let _: fn(Shape, Turn) -> Family = Family::Rotate;
    let _: fn(i32) -> Family = Family::ShiftRows;
    let _: fn(i32) -> Family = Family::ShiftColumns;
    let _: fn(Vec<Vec<usize>>) -> Family = Family::Cycles;
    let _: fn(Vec<Step>) -> Family = Family::Toggle;
    let _: fn(Vec<usize>) -> Family = Family::Advance;
    let _: fn(&Family, Shape, &Stock) -> Result<Vec<Move>, FamilyError> = Family::lay;
}

fn family_error_type() {
    implements!(FamilyError: Clone + Debug + PartialEq + Eq + Error + Send + Sync);
    let _: [FamilyError; 3] =
        [FamilyError::SlideWithValues, FamilyError::NeedsValues, FamilyError::OblongQuarterTurn];
    if let FamilyError::NoSuchCell { cell, cells, .. } = any() {
        let _: usize = cell;
        let _: usize = cells;
    }
    let _: fn(usize) -> FamilyError = FamilyError::RepeatedCell;
    let _: fn(usize) -> FamilyError = FamilyError::BlankNotUnique;
    let _: fn(Shape) -> FamilyError = FamilyError::WindowTooLarge;
    let _: fn(usize) -> FamilyError = FamilyError::NotOneRow;
    let _: fn(Shape) -> FamilyError = FamilyError::NoMoves;
}

fn move_id_type() {
    implements!(MoveId: Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + Send + Sync);
    let _: fn(u16) -> MoveId = MoveId;
}

fn move_type() {
    implements!(Move: Clone + Debug + PartialEq + Eq + Send + Sync);
    let _ = Move { name: any::<String>(), action: any::<Action>() };
}

fn ends_type() {
    implements!(Ends: Clone + Debug + PartialEq + Eq + Send + Sync);
    let _: fn(Vec<Board>) -> Ends = Ends::Goals;
    let _: fn(Board) -> Ends = Ends::Start;
    let _: fn(Board) -> Ends = Ends::Open;
}

fn case_type() {
    implements!(Case: Clone + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + From<Board> + Send + Sync);
    let _ = Case { board: any::<Board>(), goal: any::<Option<Board>>() };
}

fn puzzle_type() {
    implements!(Puzzle: Clone + Debug + PartialEq + Eq + Send + Sync);
    let _ = Puzzle {
        shape: any::<Shape>(),
        tile_names: any::<Vec<String>>(),
        stock: any::<Stock>(),
        moves: any::<Vec<Move>>(),
        ends: any::<Ends>(),
    };
    let _: fn(&Puzzle) -> BigUint = Puzzle::boards;
    let _: fn(&Puzzle) -> &[Board] = Puzzle::origins;
    let _: fn(&Puzzle, Board) -> Case = Puzzle::case_of;
    let _: for<'a> fn(&'a Puzzle, &'a Case) -> &'a Board = Puzzle::start;
    let _: for<'a> fn(&'a Puzzle, &'a Case) -> &'a [Board] = Puzzle::goals;
    let _: for<'a> fn(&'a Puzzle, MoveId) -> &'a Move = Puzzle::get;
    let _: fn(&Puzzle) -> Vec<MoveId> = Puzzle::moves_by_name;
    let _: fn(&Puzzle, &Case, &[MoveId]) -> Vec<Board> = Puzzle::replay;
    let _: fn(&Puzzle) -> Vec<Tile> = Puzzle::blanks;
    let _: for<'a> fn(&'a Puzzle, Tile) -> &'a str = Puzzle::name_of;
    let _: fn(&Puzzle, &[Tile]) -> String = Puzzle::spell;
}
