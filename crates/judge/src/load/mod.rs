//! Finding the tests of one of fewest's own problems: its [`samples`], a [`folder`] of files that
//! someone else wrote, or those [`generated`] from its seed.

mod generated;
mod written;

pub use generated::{Reuse, generated};
pub use written::{folder, samples};
