//! Is this input valid, and is this output right? If not, where and why.

mod analysis;
mod compare;
mod counterexample;
mod diff;
mod grammar;
mod proof;
mod reference;
mod rejection;
mod sequences;
mod tokens;

pub use analysis::Analysis;
pub use compare::{Tolerance, compare_tokens};
pub use counterexample::Counterexample;
pub use diff::short_diff;
pub use proof::{Frame, Proof};
pub use reference::{CheckError, Reference, Solved};
pub use rejection::{Rejection, WrongCase};
