//! Running a built program, and deciding from how it ended whether it failed.

mod conversation;
pub(crate) mod executor;
pub(crate) mod failure;
pub(crate) mod outcome;
mod sandboxed;
