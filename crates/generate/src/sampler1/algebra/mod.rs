//! When the sampler counts reachability as known without a search.
//!
//! That decides whether a large puzzle is tabled or walked, and whether it gets unsolvable cases.
//! It rests on budgets of work, and work depends on the algorithm, so the sampler has its own copy
//! of the algorithm for groups.

mod chain;
mod group;
mod permutation;
mod reachability;

pub(crate) use reachability::Reachability;
