//! Solving, validating and checking for tile puzzles: is this input valid, and is this output
//! right? If not, where and why?
//!
//! A [`Reference`] joins a problem's rules to a solver, and everything starts from it. It reads an
//! input into [`Solved`] cases, holds an input to the problem's promises, and checks an output. A
//! wrong output gives a [`Rejection`], whose [`WrongCase`] can be made into a [`Counterexample`]
//! with a [`Proof`]. [`Reference::judge`] takes all of those steps for the judge.
//! [`Reference::analyze`] gives an [`Analysis`] of the puzzle as a whole.
//!
//! ```
//! use std::path::Path;
//!
//! use fewest_check::Reference;
//! use fewest_problem::Problem;
//! use fewest_task::Trial;
//!
//! let definition = r#"
//!     format = 1
//!     title = "Swaps"
//!     [puzzle]
//!     goal = "1 2 3"
//!     moves = [{ swap = "orthogonal" }]
//! "#;
//! let problem = Problem::parse("swaps", Path::new("swaps"), definition.to_owned())?;
//! let reference = Reference::new(problem.rules()?.clone(), Default::default());
//!
//! let input = b"3 2 1\n";
//! let (answer, _cases) = reference.answer(Path::new("1.in"), input)?;
//! assert_eq!(answer, "3\n");
//!
//! let judgement = reference.judge(Trial::new(input, answer.as_bytes()), b"1\n")?;
//! assert_eq!(judgement.message, "you printed 1, the answer is 3");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod analysis;
mod compat;
mod error;
#[cfg(test)]
mod fixtures;
mod output;
mod proof;
mod reference;
mod rejection;
mod solved;
mod validation;

pub use analysis::Analysis;
#[allow(deprecated)]
pub use compat::compare_tokens;
pub use error::CheckError;
pub use fewest_task::compare::short_diff;
pub use fewest_task::{Counterexample, Frame, Proof, Tolerance};
pub use proof::frame;
pub use reference::Reference;
pub use rejection::{Rejection, WrongCase};
pub use solved::Solved;
