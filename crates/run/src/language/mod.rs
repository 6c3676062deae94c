//! Languages as data: the built-in table, a user's settings laid over it, and the tools they name.

pub(crate) mod adapted;
pub(crate) mod definition;
pub(crate) mod languages;
pub(crate) mod settings_file;
mod standard;
pub(crate) mod toolchain;
