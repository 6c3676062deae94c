//! Is this input valid, and is this output right? If not, where and why.

mod analysis;
mod compare;
mod counterexample;
mod grammar;
mod proof;
mod reference;
mod rejection;
mod sequences;

pub use analysis::Analysis;
pub use compare::compare_tokens;
pub use fewest_task::compare::short_diff;
pub use fewest_task::{Counterexample, Frame, Proof, Tolerance};
pub use proof::frame;
pub use reference::{CheckError, Reference, Solved};
pub use rejection::{Rejection, WrongCase};
