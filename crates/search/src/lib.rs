//! Distances, shortest paths and reachability for the puzzles of [`fewest_puzzle`].
//!
//! - A [`Solver`] answers cases of one puzzle. It takes a [`Query`] and gives a [`Route`] for each
//!   case, or a [`SearchError`] if the work is beyond its [`Options`] or is cancelled.
//! - It chooses the [`Method`] itself: a complete table, a breadth-first search from both ends,
//!   IDA* with lower bounds and pattern databases, or algebra where moves only add.
//!   Every method is exact, and all of them find the same path.
//! - A [`Table`] holds the distance of every board, and lists the boards at each distance.
//! - [`Reach`] says by algebra which boards can be solved, and why, without visiting any.
//! - [`Relabelling`] renames tiles, so that cases with different goals can share one table.
//! - [`general`] has searches for any other state space.
//!
//! ```
//! use std::sync::Arc;
//!
//! use fewest_puzzle::{Board, Case, Ends, Family, Puzzle, Shape, Tile, TileSet};
//! use fewest_search::{Options, Query, Solver};
//!
//! // Sorting four pancakes.
//! let shape = Shape { rows: 1, columns: 4 };
//! let tile_set = TileSet::Counted(vec![1; 4]);
//! let puzzle = Arc::new(Puzzle {
//!     shape,
//!     tile_names: ["1", "2", "3", "4"].map(String::from).to_vec(),
//!     moves: Family::ReversePrefixes.lay(shape, &tile_set)?,
//!     ends: Ends::Goals(vec![tile_set.first(4)]),
//!     stock: tile_set,
//! });
//! let solver = Solver::new(puzzle.clone(), Options::default());
//! assert_eq!(solver.table()?.layers(), [1, 3, 6, 11, 3]);
//!
//! let case = Case::from(Board([2, 3, 1, 0].map(Tile).to_vec()));
//! let query = Query { horizon: None, moves: true };
//! let route = solver.solve_one(&case, query)?.expect("every stack can be sorted");
//! let names: Vec<&str> = route.moves.iter().map(|&id| puzzle.get(id).name.as_str()).collect();
//! assert_eq!(names, ["reverse 1-2", "reverse 1-4"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The one exception is the call into the AVX2 kernel.
#![deny(unsafe_code)]

mod algebra;
mod bidirectional;
mod board_set;
mod bounds;
mod compat;
mod deepening;
mod elimination;
mod error;
#[cfg(test)]
mod examples;
pub mod general;
mod moves;
mod options;
mod outcome;
mod rank;
mod reach;
mod relabel;
mod solver;
mod space;
mod table;

pub use compat::Want;
pub use error::SearchError;
pub use options::{Method, Options, Progress, TableStore};
pub use reach::{Argument, GroupKind, Obstacle, Reach};
pub use relabel::Relabelling;
pub use solver::{Query, Route, Solver};
pub use table::Table;
