//! Additive pattern databases, for puzzles in which every move slides one tile into the blank.
//!
//! The tiles are divided into *groups*. For each placement of a group's tiles, its database holds
//! the fewest moves *of those tiles* that bring them home; moves of other tiles are free. A move
//! shifts only one tile, so it is counted in only one group, and the groups' distances add up to a
//! lower bound. With groups of one tile this is essentially the Manhattan distance. Larger groups
//! also see how their tiles get in each other's way.
//!
//! The fifteen puzzle, for example, gets groups of six, six and three tiles. Two different *partitions*
//! into groups are kept, and the greater of their two sums is the estimate.

mod databases;
mod distances;
mod formations;
mod partition;
mod sliding_position;

pub(super) use databases::{AdditiveDatabases, AdditivePlan};
pub(super) use sliding_position::SlidingPosition;
