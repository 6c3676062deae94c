//! Questions about the machine that programs run on.

use std::path::Path;

use crate::system;

/// The name that this machine gives itself, as `uname -n` prints it.
pub fn host_name() -> String {
    rustix::system::uname().nodename().to_string_lossy().into_owned()
}

/// Whether programs can be run from files in `dir`: it exists, and is not mounted `noexec`.
pub fn allows_programs(dir: &Path) -> bool {
    rustix::fs::statvfs(dir).is_ok_and(|mount| !system::forbids_programs(&mount))
}
