//! Contest text: cases in, answers out.

mod cursor;
pub(crate) mod format;
mod input;
pub(crate) mod output;
pub(crate) mod reader;
pub(crate) mod template;
#[cfg(test)]
mod tests;
mod tiles;
pub(crate) mod typed;
