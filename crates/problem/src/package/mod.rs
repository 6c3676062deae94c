//! Other systems' problem packages, read as they stand.
//!
//! `locate` finds a package's folder, unpacking an archive if need be. `read` picks the reader for
//! its format. The reader fills in a `Draft`, which becomes an `Import` once it has been checked
//! and its test files have been read.

pub(crate) mod archive;
pub(crate) mod dmoj;
pub(crate) mod draft;
pub(crate) mod expectation;
mod hydro;
pub(crate) mod import;
mod kattis;
pub(crate) mod lemon;
pub(crate) mod listing;
pub(crate) mod locate;
mod loose_programs;
pub(crate) mod luogu;
pub(crate) mod note;
mod pattern;
mod plain;
mod polygon;
mod program_signs;
pub(crate) mod read;
mod refusal;
mod settings;
mod syzoj;
#[cfg(test)]
mod tests;
mod uoj;
