//! Turning a source into the files that its compiler is given.

mod driver;
mod fields;
mod java;
pub(crate) mod layout;
mod processes;
mod python;
