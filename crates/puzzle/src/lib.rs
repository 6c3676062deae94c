//! Boards, moves and goals: what a tile puzzle is, apart from any search or text format.
//!
//! - A [`Board`] holds one [`Tile`] in each [`Cell`] of a [`Shape`]. A [`TileSet`] says which
//!   boards are legal.
//! - A [`Family`] describes moves without a board size, such as "any 2x2 window turns". Laid on a
//!   shape it gives [`Move`]s, each of which is a name and an [`Action`] that changes a board.
//! - A [`Puzzle`] joins the moves to the [`Ends`], the boards that solutions start or end on.
//! - A [`Case`] is one question about a puzzle: it supplies the ends that the puzzle leaves open.
//!
//! ```
//! use fewest_puzzle::{Board, Case, Ends, Family, MoveId, Puzzle, Shape, Tile, TileSet};
//!
//! // Three pancakes, to be sorted by flipping the top two or all three.
//! let shape = Shape { rows: 1, columns: 3 };
//! let tile_set = TileSet::Counted(vec![1, 1, 1]);
//! let puzzle = Puzzle {
//!     shape,
//!     tile_names: vec!["a".into(), "b".into(), "c".into()],
//!     moves: Family::ReversePrefixes.lay(shape, &tile_set)?,
//!     ends: Ends::Goals(vec![tile_set.first(shape.cells())]),
//!     stock: tile_set,
//! };
//!
//! let case = Case::from(Board(vec![Tile(1), Tile(2), Tile(0)]));
//! let boards = puzzle.replay(&case, &[MoveId(0), MoveId(1)]);
//! let steps: Vec<String> = boards.iter().map(|board| puzzle.spell(board)).collect();
//! assert_eq!(steps, ["b c a", "c b a", "a b c"]);
//! # Ok::<(), fewest_puzzle::FamilyError>(())
//! ```

#![forbid(unsafe_code)]

mod action;
mod board;
mod compat;
mod family;
mod grid;
mod puzzle;
mod tile_set;

pub use action::{Action, Move, MoveId};
pub use board::{Board, Cell, MAX_CELLS, Tile};
pub use compat::Stock;
pub use family::{Family, FamilyError, MAX_MOVES, Turn};
pub use grid::{KNIGHT, ORTHOGONAL, PLUS, Shape, Step};
pub use puzzle::{Case, Ends, Puzzle};
pub use tile_set::TileSet;
