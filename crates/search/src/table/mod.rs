//! Complete tables: the distance of every board, from one breadth-first search.
//!
//! A [`Plan`] chooses how a table is stored, says what it will cost, and builds the [`Table`].
//! There are two ways to store one:
//!
//! - A *sparse* table is a hash set of the reachable boards. It suits puzzles such as a cube's
//!   stickers, where almost no legal board can be reached.
//! - A *dense* table has a [`slot`] for every legal board, and stores no boards at all.
//!
//! A dense table is described by these modules, which are best read in this order:
//!
//! | module | what it explains |
//! |---|---|
//! | [`planes`] | how two or three bits a board are enough |
//! | [`layout`], [`split`], [`blocked`], [`by_runs`] | which slot a board gets |
//! | [`twins`] | how parity halves a table |
//! | [`fill`] | the breadth-first search |
//! | [`block_graph`], [`blocked_sweep`], [`kernel`] | one layer of it, 128 boards at a time |
//! | [`flat_sweep`], [`halves`] | one layer of it, a board at a time |
//! | [`dense`], [`saved`] | reading the finished table, and keeping it between runs |

mod arrangements;
mod block_graph;
mod blocked;
mod blocked_sweep;
mod by_runs;
mod complete;
mod dense;
mod dense_plan;
mod fill;
mod flat_sweep;
mod halves;
mod kernel;
mod layout;
mod plan;
mod planes;
mod recorder;
mod saved;
mod slot;
mod split;
mod twins;

pub use complete::Table;
pub(crate) use dense_plan::MAX_EXACT_BOARDS;
pub(crate) use plan::{Plan, TableCost};
