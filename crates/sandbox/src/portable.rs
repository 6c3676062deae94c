//! Unix systems other than Linux: limits, a private directory and another user, and no more.
//!
//! Without `/proc` nothing is sampled. A program is stopped by its rlimits and the wall clock, it is
//! measured when it ends, and only its process group is killed.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::ops::Range;
use std::os::fd::{OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::fs::StatVfs;
use rustix::process::Pid;

use crate::layers::{Layer, Layers, Refusal};
use crate::usage::{Sample, SharedMappings, Surroundings};

/// What [`tasks_of_this_user`] says where `RLIMIT_NPROC` is of no use.
pub(crate) const ROOT_TASKS: u64 = u64::MAX / 2;
/// Open descriptors cannot be listed here, so all of these are closed.
const INHERITED_DESCRIPTORS: Range<RawFd> = 3..1024;
/// Spare users are numbered from here, above the accounts that people have.
const FIRST_SPARE_USER: u32 = 60_000;
const SPARE_USER_COUNT: u32 = 5000;

/// Stands in for Linux's Landlock rules and seccomp filters.
pub(crate) struct Filters;

impl Filters {
    /// Records that both layers are missing.
    pub fn prepare(
        _wanted: Layers,
        _readable: &[PathBuf],
        _work_dir: &Path,
        refusals: &mut Vec<Refusal>,
    ) -> Self {
        for layer in [Layer::Landlock, Layer::Seccomp] {
            refusals.push(Refusal::new(layer, "only Linux has it"));
        }
        Self
    }

    pub fn has_landlock(&self) -> bool {
        false
    }

    pub fn has_seccomp(&self) -> bool {
        false
    }

    /// There is nothing to apply.
    pub fn apply(&self) -> io::Result<()> {
        Ok(())
    }
}

/// Stands in for Linux's listener to system calls. It hears nothing.
#[derive(Clone, Copy)]
pub(crate) struct Listener;

impl Listener {
    pub fn new() -> io::Result<Self> {
        Ok(Self)
    }

    pub fn report_calls_to(_keeper: &UnixStream) -> io::Result<()> {
        Ok(())
    }

    pub fn answer_calls(self, _supervisor: &UnixStream) {}

    pub fn reset(self) {}

    pub fn shared_mappings(self) -> SharedMappings {
        SharedMappings::default()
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

/// The bytes of memory that are free, which is not known here.
pub fn available_memory() -> Option<u64> {
    None
}

/// The bytes of memory that this process holds, which is not known here.
pub fn own_memory() -> Option<u64> {
    None
}

/// The path by which to start this executable again.
pub(crate) fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

/// Whether a file system is mounted `noexec`. There is no portable flag for it, so none is.
pub(crate) fn forbids_programs(_mount: &StatVfs) -> bool {
    false
}

/// Closes whatever the judge's own parent left open, which must not reach a program.
pub(crate) fn close_inherited_files() {
    for descriptor in INHERITED_DESCRIPTORS {
        // SAFETY: it is called before this process has opened anything of its own.
        unsafe { libc::close(descriptor) };
    }
}

/// A user for this sandbox alone, numbered after its keeper's process.
pub(crate) fn spare_user() -> Option<u32> {
    Some(FIRST_SPARE_USER + std::process::id() % SPARE_USER_COUNT)
}

/// The user's tasks cannot be counted here, so this is a number that lifts the limit.
pub(crate) fn tasks_of_this_user() -> u64 {
    ROOT_TASKS
}

/// Becomes `user`, if there is one. Nothing here can help that user through closed folders.
pub(crate) fn drop_privileges(user: Option<u32>, _needs_passage: bool) -> io::Result<()> {
    let Some(id) = user else { return Ok(()) };
    // The user changes last, since only root may change the groups.
    // SAFETY: the one pointer is to a live local, and the list's length is given as 1.
    let has_failed =
        unsafe { libc::setgroups(1, &id) != 0 || libc::setgid(id) != 0 || libc::setuid(id) != 0 };
    if has_failed { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Always refuses.
pub(crate) fn enter_outer_namespaces() -> io::Result<()> {
    Err(io::Error::other("only Linux has them"))
}

/// Always refuses.
pub(crate) fn enter_inner_namespaces(_dir: &Path, _readable: &[PathBuf]) -> io::Result<()> {
    enter_outer_namespaces()
}

/// Does nothing: orphans go to `init` here.
pub(crate) fn adopt_orphans() {}

/// No descriptor tells of a process's end here, so the supervisor must poll.
pub(crate) fn exit_notice(_pid: Pid) -> Option<OwnedFd> {
    None
}

/// Descendants cannot be listed here.
pub(crate) fn descendants() -> Vec<Pid> {
    Vec::new()
}

/// How many processes the kernel has killed for want of memory, which is not known here.
pub fn kills_for_memory() -> Option<u64> {
    None
}

/// Does nothing, since no process is looked into here.
pub(crate) fn gain_insight_into(_user: u32) {}

/// Whether files in a directory take memory, which is not known here.
pub(crate) fn is_in_memory(_dir: &Path) -> bool {
    false
}

/// Stands in for Linux's sampler.
#[derive(Default)]
pub(crate) struct Sampler {}

impl Sampler {
    /// Running processes cannot be measured here, so the sample has only those that were reaped.
    pub fn sample(
        &mut self,
        _surroundings: &Surroundings,
        reaped: Sample,
        _asked: SharedMappings,
    ) -> Sample {
        reaped
    }
}

/// The time spent waiting for a processor is not known here, so none is allowed for.
pub(crate) fn longest_starvation() -> Duration {
    Duration::ZERO
}
