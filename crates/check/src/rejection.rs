//! What is known about a wrong output.

use fewest_puzzle::{Case, MoveId};
use fewest_task::Escape;

/// Why an output is wrong.
#[derive(Clone, Debug)]
pub struct Rejection {
    /// The fault, in a sentence.
    pub message: String,
    /// The case that the fault lies in. Every rejection by a [`Reference`](crate::Reference) has one.
    pub case: Option<Box<WrongCase>>,
    /// The lines around the first difference. There are none where more than one answer is right.
    pub diff: Vec<String>,
}

/// The first case of an input that was answered wrongly.
#[derive(Clone, Debug)]
pub struct WrongCase {
    /// Its position in the input, from 0.
    pub index: usize,
    /// How many cases the input has.
    pub count: usize,
    /// The case.
    pub case: Case,
    /// A right answer to it, without the last line break.
    pub expected: String,
    /// What was printed for it, cut if that is very long.
    pub got: String,
    /// Whether the answer itself is right, and the fault is only that more output follows it.
    pub is_surplus: bool,
    /// The moves that were printed, if the answer has the right form.
    pub attempt: Vec<MoveId>,
}

impl Escape for Rejection {
    fn escaped(&self) -> Self {
        // The message and the diff escape what they quote, so only `got` holds raw output.
        let mut escaped = self.clone();
        if let Some(wrong) = &mut escaped.case {
            wrong.got = wrong.got.escaped();
        }
        escaped
    }
}
