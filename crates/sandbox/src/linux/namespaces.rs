//! Namespaces: a root that holds only what may be read, and no other processes or network.

use std::ffi::CString;
use std::fs::{self, File};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use rustix::mount::{self, MountFlags, MountPropagationFlags, UnmountFlags};
use rustix::process::{chdir, getegid, geteuid, pivot_root};
use rustix::thread::UnshareFlags;

use crate::layout::WORK_DIR;
use crate::system::devices::DEVICES;

/// On a file system with these flags, set-user-id bits and device files have no effect.
const UNPRIVILEGED_MOUNT: MountFlags = MountFlags::NOSUID.union(MountFlags::NODEV);

/// The keeper's part of the set-up. A process cannot move itself to a new process namespace, so
/// this makes its next child, the supervisor, the first process of one.
pub(crate) fn enter_outer_namespaces() -> io::Result<()> {
    let user = geteuid();
    let group = getegid();
    if !user.is_root() {
        // In a user namespace of its own, an ordinary user may make the other kinds.
        unshare(UnshareFlags::NEWUSER)?;
        step("map the user", keep_own_ids(user.as_raw(), group.as_raw()))?;
    }
    unshare(UnshareFlags::NEWPID)
}

/// Gives this process the same user and group in its new user namespace as it had outside.
fn keep_own_ids(user: u32, group: u32) -> io::Result<()> {
    // The kernel lets an ordinary user write `gid_map` only once `setgroups` is denied.
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
    fs::write("/proc/self/gid_map", format!("{group} {group} 1"))
}

/// The supervisor's part of the set-up: it leaves the network, and moves to a new root in which only
/// the work directory of the sandbox at `dir` can be written. Every path there is what it is
/// outside, so commands need no translation.
pub(crate) fn enter_inner_namespaces(dir: &Path, readable: &[PathBuf]) -> io::Result<()> {
    unshare(UnshareFlags::NEWNS | UnshareFlags::NEWNET | UnshareFlags::NEWIPC)?;
    // This comes before any mount, so that none can propagate to the machine's own.
    let all_private = MountPropagationFlags::PRIVATE | MountPropagationFlags::REC;
    step("make mounts private", mount::mount_change("/", all_private))?;

    let root = NewRoot::mount(dir.join("root"))?;
    let bound = outermost_real_paths(readable);
    for path in &bound {
        root.bind(path)?;
    }
    for device in DEVICES {
        root.bind(Path::new(device))?;
    }
    root.recreate_links(readable, &bound)?;
    root.link_standard_streams()?;

    // The last two mount points are made while the root can still be written, and are mounted only
    // afterwards, so that the work directory stays writable.
    let work_dir = dir.join(WORK_DIR);
    fs::create_dir_all(root.inside(&work_dir))?;
    fs::create_dir_all(root.path.join("proc"))?;
    step("make the root read-only", make_read_only(&root.path))?;
    root.bind(&work_dir)?;
    root.mount_proc()?;
    root.enter()
}

/// The real paths of `paths`, sorted, without any that lies below another.
fn outermost_real_paths(paths: &[PathBuf]) -> Vec<PathBuf> {
    let mut real_paths: Vec<_> = paths.iter().filter_map(|path| path.canonicalize().ok()).collect();
    real_paths.sort();
    real_paths.dedup_by(|later, earlier| later.starts_with(earlier));
    real_paths
}

/// The file system that is being assembled to become the supervisor's root.
struct NewRoot {
    path: PathBuf,
}

impl NewRoot {
    /// Mounts an empty file system at `path`. It is tiny, as it holds only mount points and links.
    fn mount(path: PathBuf) -> io::Result<Self> {
        fs::create_dir(&path)?;
        let options = c"size=1m,mode=755";
        step("mount a root", mount::mount("tmpfs", &path, "tmpfs", UNPRIVILEGED_MOUNT, options))?;
        Ok(Self { path })
    }

    /// Where an outside path lies in the new root, as seen before it is entered.
    fn inside(&self, outside: &Path) -> PathBuf {
        self.path.join(outside.strip_prefix("/").unwrap_or(outside))
    }

    /// Makes a file or a folder appear at its own path in the new root.
    fn bind(&self, outside: &Path) -> io::Result<()> {
        // A folder can be mounted only on a folder, and a file only on a file.
        let mount_point = self.inside(outside);
        if outside.is_dir() {
            fs::create_dir_all(&mount_point)?;
        } else {
            fs::create_dir_all(mount_point.parent().unwrap_or(&self.path))?;
        }
        if !mount_point.exists() {
            File::create(&mount_point)?;
        }
        step("bind a folder", mount::mount_bind_recursive(outside, &mount_point))
    }

    /// Only real paths are `bound`. This adds a link for each readable path that reaches one of them
    /// through links, as `/bin` reaches `/usr/bin` on many systems.
    fn recreate_links(&self, readable: &[PathBuf], bound: &[PathBuf]) -> io::Result<()> {
        let mut present: Vec<&PathBuf> = bound.iter().collect();
        for path in readable {
            // What lies below a bound folder or another link is there already, and writing through
            // either would write outside the sandbox.
            if present.iter().any(|ancestor| path.starts_with(ancestor)) {
                continue;
            }
            fs::create_dir_all(self.inside(path.parent().unwrap_or(path)))?;
            let link = self.inside(path);
            if !link.exists() {
                symlink(path.canonicalize()?, link)?;
                present.push(path);
            }
        }
        Ok(())
    }

    /// Adds the usual links by which a program opens its own streams.
    fn link_standard_streams(&self) -> io::Result<()> {
        symlink("/proc/self/fd", self.path.join("dev/fd"))?;
        symlink("/proc/self/fd/0", self.path.join("dev/stdin"))?;
        symlink("/proc/self/fd/1", self.path.join("dev/stdout"))?;
        symlink("/proc/self/fd/2", self.path.join("dev/stderr"))
    }

    /// Mounts a `/proc` that shows only the processes of the new namespace.
    fn mount_proc(&self) -> io::Result<()> {
        let flags = UNPRIVILEGED_MOUNT | MountFlags::NOEXEC | MountFlags::RDONLY;
        step("mount /proc", mount::mount("proc", self.path.join("proc"), "proc", flags, None))
    }

    /// Makes this the root of the process, with no way back to the old one.
    fn enter(self) -> io::Result<()> {
        // Pivoting onto `.` stacks the old root on the new one, from where it is then detached. It is
        // the idiom of pivot_root(2) that needs no folder for the old root.
        chdir(&self.path)?;
        step("change the root", pivot_root(".", "."))?;
        step("leave the old root", mount::unmount(".", UnmountFlags::DETACH))?;
        Ok(chdir("/")?)
    }
}

/// Makes the mount at `path` and all below it read-only. A remount would change only the top one,
/// so this needs `mount_setattr`, which has no safe wrapper.
fn make_read_only(path: &Path) -> io::Result<()> {
    let path = CString::new(path.as_os_str().as_bytes())?;
    let change = libc::mount_attr {
        attr_set: libc::MOUNT_ATTR_RDONLY | libc::MOUNT_ATTR_NOSUID,
        attr_clr: 0,
        propagation: 0,
        userns_fd: 0,
    };
    // SAFETY: both pointers are to live locals, and the size is that of the structure.
    let status = unsafe {
        libc::syscall(
            libc::SYS_mount_setattr,
            libc::AT_FDCWD,
            path.as_ptr(),
            libc::AT_RECURSIVE,
            &change,
            size_of_val(&change),
        )
    };
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Makes new namespaces of the given kinds for this process.
fn unshare(kinds: UnshareFlags) -> io::Result<()> {
    // SAFETY: only unsharing the table of descriptors is unsound, and no caller asks for that.
    step("make namespaces", unsafe { rustix::thread::unshare_unsafe(kinds) })
}

/// Adds to an error which step was refused, since different systems refuse different ones.
fn step<E: Into<io::Error>>(action: &str, result: Result<(), E>) -> io::Result<()> {
    result.map_err(|error| io::Error::other(format!("cannot {action}: {}", error.into())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_outermost_folders_are_bound_and_links_to_them_are_made_again() {
        let temporary = tempfile::tempdir().unwrap();
        let outside = temporary.path().canonicalize().unwrap();
        fs::create_dir_all(outside.join("usr/lib/python")).unwrap();
        fs::create_dir_all(outside.join("usr/lib64")).unwrap();
        symlink("usr/lib", outside.join("lib")).unwrap();
        let readable =
            ["lib", "lib/python", "usr/lib/python", "usr/lib64"].map(|name| outside.join(name));

        let bound = outermost_real_paths(&readable);
        assert_eq!(bound, [outside.join("usr/lib"), outside.join("usr/lib64")]);

        // A plain folder stands in for the root, so nothing is mounted.
        let root = NewRoot { path: outside.join("root") };
        root.recreate_links(&readable, &bound).unwrap();
        assert_eq!(fs::read_dir(root.inside(&outside)).unwrap().count(), 1);
        assert_eq!(fs::read_link(root.inside(&readable[0])).unwrap(), outside.join("usr/lib"));
    }
}
