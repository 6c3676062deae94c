//! Expressions, through the crate's public interface.

mod agreement;
mod grammar;
mod printing;
mod programs;
mod random_programs;
mod refusals;
mod rules;
mod running;
mod variables;
mod variants;
