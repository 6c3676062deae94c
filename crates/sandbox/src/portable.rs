//! Unix systems other than Linux: limits, a private directory and another user, and no more.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::process::Pid;

use crate::Layers;
use crate::supervisor::Sample;

/// What [`tasks_of_this_user`] says where `RLIMIT_NPROC` is of no use.
pub(crate) const ROOT_TASKS: u64 = u64::MAX / 2;

pub(crate) struct Filters;

impl Filters {
    pub fn new(_: Layers, _: &[PathBuf], _: &Path, notes: &mut Vec<String>) -> (Self, Layers) {
        notes.extend(["landlock", "seccomp"].map(|layer| format!("{layer}: only Linux has it")));
        (Self, Layers::default())
    }

    pub fn apply(&self) -> io::Result<()> {
        Ok(())
    }
}

/// A file with no name.
pub fn anonymous_file() -> io::Result<File> {
    tempfile::tempfile()
}

/// A file with no name that holds `contents`, to be read from its start.
pub fn sealed_file(contents: &[u8]) -> io::Result<File> {
    let mut file = anonymous_file()?;
    file.write_all(contents)?;
    file.rewind()?;
    Ok(file)
}

/// The bytes of memory that are free, if that is known.
pub fn available_memory() -> Option<u64> {
    None
}

pub(crate) fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub(crate) fn forbids_programs(_: &rustix::fs::StatVfs) -> bool {
    false
}

pub(crate) fn close_inherited_files() {
    for descriptor in 3..1024 {
        // SAFETY: it is called before this process has opened anything of its own.
        unsafe { libc::close(descriptor) };
    }
}

pub(crate) fn spare_user() -> Option<u32> {
    Some(60_000 + std::process::id() % 5000)
}

pub(crate) fn tasks_of_this_user() -> u64 {
    ROOT_TASKS
}

pub(crate) fn drop_privileges(user: Option<u32>, _: bool) -> io::Result<()> {
    let Some(id) = user else { return Ok(()) };
    // SAFETY: the one pointer is to a live local, and the list's length is given as 1.
    let failed =
        unsafe { libc::setgroups(1, &id) != 0 || libc::setgid(id) != 0 || libc::setuid(id) != 0 };
    if failed { Err(io::Error::last_os_error()) } else { Ok(()) }
}

pub(crate) fn enter_outer_namespaces() -> io::Result<()> {
    Err(io::Error::other("only Linux has them"))
}

pub(crate) fn enter_inner_namespaces(_: &Path, _: &[PathBuf]) -> io::Result<()> {
    enter_outer_namespaces()
}

// Without /proc nothing is sampled: a program is stopped by its rlimits and the wall clock,
// measured when it ends, and its process group is killed.

pub(crate) fn adopt_orphans() {}

pub(crate) fn exit_notice(_: Pid) -> Option<OwnedFd> {
    None
}

pub(crate) fn descendants() -> Vec<Pid> {
    Vec::new()
}

pub(crate) fn sample() -> Sample {
    Sample::default()
}

pub(crate) fn longest_starvation() -> Duration {
    Duration::ZERO
}
