//! The subdirectories of a sandbox's private directory.

/// Where programs run, and the only place that they may write.
pub(crate) const WORK_DIR: &str = "work";
/// The read-only copy of the program's files.
pub(crate) const PROGRAM_DIR: &str = "program";
