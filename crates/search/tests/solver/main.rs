//! The solver, through its public interface.

mod against_plain_search;
mod cancelling;
mod fixtures;
mod large_puzzles;
mod plain_search;
mod random_puzzles;
mod saving;
