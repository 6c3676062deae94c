//! Sampler 2, which a problem opts in to. It takes the steps of [`sampler1`](crate::sampler1), and
//! differs in three ways:
//!
//! - [`mistakes`] has one more: a toggle that reaches across a row's edge.
//! - A large puzzle whose moves only add is drawn by algebra, in [`summed`], if its [`cosets`] are
//!   small. It then needs neither a table nor a limit on the distance.
//! - A random walk that stalls goes on by an [`ascent`].
//!
//! Once released it is frozen, as sampler 1 is.

pub(crate) mod ascent;
pub(crate) mod cosets;
pub(crate) mod mistakes;
pub(crate) mod summed;

/// The newest version, for the uses of a sampler that decide no byte of a test.
pub(crate) const NEWEST: u32 = 2;
