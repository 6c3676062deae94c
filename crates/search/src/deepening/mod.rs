//! Iterative deepening A* (IDA*), guided by [bounds](crate::bounds) and pattern databases.
//!
//! [`ida_star`] searches depth first for a path of a given length, and [`lengths`] raises the length
//! until there is one. Only the current path is held, so this suits puzzles that are too large for a
//! table. It is quick only with a good *heuristic*: a lower bound on the moves that a board still needs.
//!
//! A *pattern database* gives such a bound. It is a complete table for a simpler puzzle, such as
//! the same puzzle with most tiles painted grey. Whatever solves the real puzzle also solves the
//! simpler one, so the simpler distance is never too great. [`patterns`] builds databases for any
//! moves, and [`additive`] builds much stronger ones for sliding puzzles. They take time to build, so
//! [`databases`] offers them in rising sizes.

mod additive;
mod databases;
mod general_position;
mod ida_star;
mod lengths;
mod patterns;
mod position;
mod successors;
#[cfg(test)]
mod tests;

pub(crate) use databases::{Databases, DatabasesPlan};
pub(crate) use lengths::{Deepening, Heuristic};
pub(crate) use successors::Successors;
