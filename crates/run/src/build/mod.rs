//! Building a source once, in a sandbox, and keeping the result.

pub(crate) mod builder;
mod compiler;
mod prepared;
pub(crate) mod program;
mod store;
