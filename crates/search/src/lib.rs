//! Distances, paths, layers and reachability.
//!
//! [`Solver`] answers cases, and picks the method: a complete [`Table`], a search from both
//! ends, or iterative deepening over pattern databases. Every method is exact and finds the same
//! path. [`Reach`] says which boards can be solved without visiting any.

mod bidirectional;
mod board_set;
mod compat;
mod deepening;
mod options;
mod rank;
mod reach;
mod relabel;
mod solver;
mod space;
mod table;

pub use compat::Want;
pub use options::{Method, Options, Progress, SearchError, TableStore};
pub use reach::{Argument, GroupKind, Obstacle, Reach};
pub use relabel::Relabelling;
pub use solver::{Query, Route, Solver};
pub use table::Table;
