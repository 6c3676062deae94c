//! Sampler 1: every choice that decides a byte of a generated test.

mod naming;
mod programs;

pub use naming::{test_name, test_name_width};
pub use programs::{generator_files, generator_seed};
