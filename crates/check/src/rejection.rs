//! What a wrong answer carries.

use fewest_puzzle::{Case, MoveId};

/// Why an output is wrong. All text in it is safe to show.
#[derive(Clone, Debug)]
pub struct Rejection {
    /// The fault, in a sentence.
    pub message: String,
    /// The case that it lies in, where the problem is a puzzle.
    pub case: Option<Box<WrongCase>>,
    /// See [`short_diff`](crate::short_diff). Empty where answers are not unique.
    pub diff: Vec<String>,
}

/// The first case of an input that was answered wrongly.
#[derive(Clone, Debug)]
pub struct WrongCase {
    /// Its position, from 0.
    pub index: usize,
    /// How many cases the input has.
    pub count: usize,
    /// The case.
    pub case: Case,
    /// A right answer to it.
    pub expected: String,
    /// What was printed for it.
    pub got: String,
    /// Whether the answer itself is right, and only more output follows it.
    pub is_surplus: bool,
    /// The moves that were printed, as far as they could be read.
    pub attempt: Vec<MoveId>,
}
