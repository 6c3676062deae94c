//! Sampler 1: every threshold and choice that decides a byte of a generated test.
//!
//! **This module is frozen.** A problem and a seed must give the same files on every machine, at
//! every thread count and in every release. So no number here may change, nor the order in which
//! random numbers are drawn, nor how a budget is counted. A better sampler is a new module that a
//! problem opts in to. The tests in `tests/release_bytes` compare the files with the first
//! release's.
//!
//! The search engine is asked only for mathematical facts: exact distances, the first shortest
//! sequence, the boards at a distance in board order, and which boards can be reached. Whatever its
//! limits, its layout and the free memory are, the outcome is the same bytes or an error. That is
//! why the sampler has its own relabelling, group algebra and budgeted search, though the engine
//! has similar ones: there they may be improved, and here they may not.
//!
//! [`generate`] takes these steps:
//!
//! 1. `population` sorts the puzzle's cases into strata by distance. `thresholds` decides whether
//!    they are drawn from complete tables or found by random walks.
//! 2. `plan` fills in each group's defaults, and lists the strata that it holds.
//! 3. `draw` shares each file's cases among those strata, and draws them from the file's [`Stream`].
//! 4. `placement` exchanges a few cases, so that the group exposes each of the `mistakes`.
//! 5. `set` makes sure that no file repeats another, and answers and names each one.
//!
//! For a problem with `[programs]` the setter's generators write the inputs, and only
//! [`generator_seed`], [`generator_files`] and the names of tests are decided here.

mod algebra;
mod draw;
pub(crate) mod exposure;
pub(crate) mod mistakes;
mod naming;
mod placement;
mod plan;
pub(crate) mod population;
mod programs;
mod quota;
mod refusal;
pub(crate) mod relabel;
mod set;
pub(crate) mod stratum;
pub(crate) mod stream;
pub(crate) mod thresholds;

pub use naming::{test_name, test_name_width};
pub use programs::{generator_files, generator_seed};
pub use set::{OwnTests, generate};
pub use stream::Stream;
