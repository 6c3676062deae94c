//! Telling this build of fewest from any other.

use std::os::unix::fs::MetadataExt;

/// Text that changes whenever the running executable does. It is part of the keys of cached tests
/// and results, so that none outlives a correction to the code that made it.
pub(crate) fn executable_identity() -> String {
    let metadata = std::env::current_exe().and_then(|path| path.metadata()).ok();
    let size_and_time = metadata.map(|file| (file.len(), file.mtime()));
    format!("{} {size_and_time:?}", env!("CARGO_PKG_VERSION"))
}
