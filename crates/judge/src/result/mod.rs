//! Results, as plain data.
//!
//! Their serde forms are format 1 of the JSON, of the contest journal and of workers' messages, so
//! a key may be added but never renamed. They hold users' real text; see [`fewest_task::Escape`].

mod debug;
mod group;
mod points;
mod solution;
mod test;

pub use debug::DebugRun;
pub use group::GroupResult;
pub use solution::SolutionResult;
pub use test::TestResult;
