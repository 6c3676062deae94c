//! Facts about the machine outside the sandbox.

use std::fs;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use rustix::fs::{FsWord, StatVfs, StatVfsMountFlags};

use crate::system::procfs::{numbered_entries, read_size};

/// What [`tasks_of_this_user`] says for root, whom `RLIMIT_NPROC` does not bind.
pub(crate) const ROOT_TASKS: u64 = u64::MAX / 2;
/// The user's other programs may start this many more tasks while a sandbox lives.
const TASK_SLACK: u64 = 1024;
/// Where a container's memory limit is, under versions 2 and 1 of cgroups.
const MEMORY_LIMIT_FILES: [&str; 2] =
    ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];

/// The bytes of memory that are free, within the limit of a container if there is one.
pub fn available_memory() -> Option<u64> {
    let mut available = read_size("/proc/meminfo", "MemAvailable:")?;
    for path in MEMORY_LIMIT_FILES {
        // Where there is no limit, the file is missing or holds the word `max`.
        if let Ok(text) = fs::read_to_string(path)
            && let Ok(limit) = text.trim().parse()
        {
            available = available.min(limit);
        }
    }
    Some(available)
}

/// The bytes of memory that this process holds, not counting its own code and other files.
pub fn own_memory() -> Option<u64> {
    read_size("/proc/self/status", "RssAnon:")
}

/// How many processes and threads to allow for that this user runs outside the sandbox.
pub(crate) fn tasks_of_this_user() -> u64 {
    let user = rustix::process::getuid();
    if user.is_root() {
        return ROOT_TASKS;
    }
    let mut tasks = 0;
    for pid in numbered_entries("/proc") {
        if let Ok(task_dir) = fs::metadata(format!("/proc/{pid}/task"))
            && task_dir.uid() == user.as_raw()
        {
            // The folder has a link for each thread, and the two that every folder has.
            tasks += task_dir.nlink().saturating_sub(2);
        }
    }
    tasks + TASK_SLACK
}

/// The path by which to start this executable again. It works even if the file has been replaced.
pub(crate) fn own_executable() -> io::Result<PathBuf> {
    Ok(PathBuf::from("/proc/self/exe"))
}

/// Whether a file system is mounted `noexec`.
pub(crate) fn forbids_programs(mount: &StatVfs) -> bool {
    mount.f_flag.contains(StatVfsMountFlags::NOEXEC)
}

/// Whether files in `dir` take memory, because it is on a tmpfs.
pub(crate) fn is_in_memory(dir: &Path) -> bool {
    rustix::fs::statfs(dir).is_ok_and(|mount| mount.f_type == libc::TMPFS_MAGIC as FsWord)
}

/// How many processes the kernel has killed for want of memory since it started, if it says.
pub fn kills_for_memory() -> Option<u64> {
    let counters = fs::read_to_string("/proc/vmstat").ok()?;
    counters.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
}
