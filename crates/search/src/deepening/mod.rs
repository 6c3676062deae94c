//! Iterative deepening A* (IDA*), guided by pattern databases.
//!
//! [`ida_star`] searches depth first for a path of a given length, and raises the length until it
//! finds one. It holds only the current path, so it suits puzzles that are too large for a table.
//! It is quick only with a good *heuristic*: a lower bound on the moves that a board still needs.
//!
//! A *pattern database* gives such a bound. It is a complete table for a simpler puzzle, such as
//! the same puzzle with most tiles painted grey. Whatever solves the real puzzle also solves the
//! simpler one, so the simpler distance is never too great. [`patterns`] builds databases for any
//! moves, and [`additive`] builds much stronger ones for sliding puzzles.

mod additive;
mod heuristic;
mod ida_star;
mod patterns;
mod position;
mod successors;

pub(crate) use heuristic::Heuristic;
