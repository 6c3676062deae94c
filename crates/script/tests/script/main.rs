//! Expressions, through the crate's public interface.

mod agreement;
mod grammar;
mod printing;
mod refusals;
mod variables;
