//! What Linux offers a sandbox.

mod filesystem;
mod namespaces;
mod privileges;
mod processes;
mod syscalls;

use std::fs::File;
use std::io::{self, Seek, Write};
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use rustix::fs::{MemfdFlags, SealFlags, StatVfs, StatVfsMountFlags};
use rustix::process::{Pid, PidfdFlags};

pub(crate) use namespaces::{enter_inner_namespaces, enter_outer_namespaces};
pub(crate) use privileges::{drop_privileges, spare_user};
pub use processes::available_memory;
pub(crate) use processes::{
    ROOT_TASKS, descendants, longest_starvation, sample, tasks_of_this_user,
};

use crate::Layers;
use filesystem::Ruleset;
use syscalls::SignalGuard;

/// Devices that any program may use.
const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];

/// The Landlock rules and the seccomp filters of one sandbox.
pub(crate) struct Filters {
    ruleset: Option<Ruleset>,
    signal_guard: Option<SignalGuard>,
}

impl Filters {
    /// For the supervisor, once it has set all else up: what programs inherit binds it too.
    pub fn new(
        wanted: Layers,
        readable: &[PathBuf],
        work: &Path,
        notes: &mut Vec<String>,
    ) -> (Self, Layers) {
        let ruleset = wanted.landlock.then(|| Ruleset::new(readable, work));
        let ruleset =
            ruleset.and_then(|it| it.map_err(|why| notes.push(format!("landlock: {why}"))).ok());
        let signals_are_confined =
            wanted.namespaces || ruleset.as_ref().is_some_and(Ruleset::confines_signals);
        // With huge pages, touching one byte of a large array would make 2 MiB resident.
        let _ = rustix::thread::disable_transparent_huge_pages(true);
        let filtered = wanted.seccomp.then(|| syscalls::restrict_self(!signals_are_confined));
        let filtered =
            filtered.and_then(|it| it.map_err(|why| notes.push(format!("seccomp: {why}"))).ok());
        let layers = Layers { landlock: ruleset.is_some(), seccomp: filtered.is_some(), ..wanted };
        (Self { ruleset, signal_guard: filtered.flatten() }, layers)
    }

    pub fn apply(&self) -> io::Result<()> {
        self.ruleset.as_ref().map_or(Ok(()), Ruleset::apply)?;
        self.signal_guard.as_ref().map_or(Ok(()), SignalGuard::apply)
    }
}

/// A file with no name. Having no path, it can be opened again as `/dev/stdout` under any rules.
pub fn anonymous_file() -> io::Result<File> {
    Ok(rustix::fs::memfd_create("fewest", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?.into())
}

/// A file with no name that holds `contents` and cannot be resized, to be read from its start.
pub fn sealed_file(contents: &[u8]) -> io::Result<File> {
    let mut file = anonymous_file()?;
    file.write_all(contents)?;
    file.rewind()?;
    rustix::fs::fcntl_add_seals(&file, SealFlags::SHRINK | SealFlags::GROW)?;
    Ok(file)
}

/// This path still works after the executable has been replaced.
pub(crate) fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

pub(crate) fn forbids_programs(mount: &StatVfs) -> bool {
    mount.f_flag.contains(StatVfsMountFlags::NOEXEC)
}

/// Whatever the judge's own parent left open must not reach a program.
pub(crate) fn close_inherited_files() {
    let open = std::fs::read_dir("/proc/self/fd").into_iter().flatten().flatten();
    let open: Vec<i32> =
        open.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for descriptor in open.into_iter().filter(|&descriptor| descriptor > 2) {
        // SAFETY: it is called before this process has opened anything of its own.
        unsafe { libc::close(descriptor) };
    }
}

pub(crate) fn adopt_orphans() {
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

/// A descriptor that becomes readable when the process ends.
pub(crate) fn exit_notice(pid: Pid) -> Option<OwnedFd> {
    rustix::process::pidfd_open(pid, PidfdFlags::empty()).ok()
}
