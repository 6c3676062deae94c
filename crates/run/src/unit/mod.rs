//! Turning a source into the files that its compiler is given.

mod driver;
mod java;
pub(crate) mod layout;
mod python;
