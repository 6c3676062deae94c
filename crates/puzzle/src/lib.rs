//! Boards, moves and goals.
//!
//! A [`Family`] describes moves without a board size. Laid on a [`Shape`] it gives [`Action`]s,
//! and a [`Puzzle`] is a set of named actions with the boards that they start or end on.

mod action;
mod board;
mod family;
mod puzzle;

pub use action::Action;
pub use board::{Board, Cell, MAX_CELLS, Shape, Stock, Tile};
pub use family::{Family, FamilyError, KNIGHT, MAX_MOVES, ORTHOGONAL, PLUS, Step, Turn};
pub use puzzle::{Case, Ends, Move, MoveId, Puzzle};
