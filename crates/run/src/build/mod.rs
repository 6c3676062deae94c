//! Building a source once, in a sandbox, and keeping the result.

pub(crate) mod builder;
mod compiler;
pub(crate) mod program;
mod store;
