//! The parts that commands make their text from. Nothing here prints.
//!
//! Any text of users' that these functions are given must already be escaped.

pub mod boards;
pub mod chart;
pub mod layout;
pub mod results;
pub mod style;
pub mod table;
