//! Namespaces: a root that holds only what may be read, and no other processes or network.

use std::ffi::CString;
use std::fs;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use rustix::mount::{self, MountFlags, MountPropagationFlags, UnmountFlags};
use rustix::thread::UnshareFlags;

use super::DEVICES;
use crate::keeper::WORK_DIR;

/// Says which step was refused, since systems refuse different ones.
fn step<T, E: Into<io::Error>>(what: &str, result: Result<T, E>) -> io::Result<T> {
    result.map_err(|error| io::Error::other(format!("cannot {what}: {}", error.into())))
}

fn unshare(flags: UnshareFlags) -> io::Result<()> {
    // SAFETY: only unsharing the table of descriptors is unsound, and no caller asks for that.
    step("make namespaces", unsafe { rustix::thread::unshare_unsafe(flags) })
}

/// For the keeper: its next child will be the first process of a new namespace.
pub(crate) fn enter_outer_namespaces() -> io::Result<()> {
    let (user, group) = (rustix::process::geteuid(), rustix::process::getegid().as_raw());
    if !user.is_root() {
        unshare(UnshareFlags::NEWUSER)?;
        let own = |id: u32| format!("{id} {id} 1");
        for (file, text) in [
            ("setgroups", "deny".to_owned()),
            ("uid_map", own(user.as_raw())),
            ("gid_map", own(group)),
        ] {
            step("map the user", fs::write(format!("/proc/self/{file}"), text))?;
        }
    }
    unshare(UnshareFlags::NEWPID)
}

/// For the supervisor. Every path stays what it is outside, so commands need no translation.
pub(crate) fn enter_inner_namespaces(dir: &Path, readable: &[PathBuf]) -> io::Result<()> {
    unshare(UnshareFlags::NEWNS | UnshareFlags::NEWNET | UnshareFlags::NEWIPC)?;
    // First of all, so that no mount below can reach the machine's own.
    step(
        "make mounts private",
        mount::mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC),
    )?;
    let root = dir.join("root");
    fs::create_dir(&root)?;
    let inert = MountFlags::NOSUID | MountFlags::NODEV;
    step("mount a root", mount::mount("tmpfs", &root, "tmpfs", inert, c"size=1m,mode=755"))?;
    let inside = |path: &Path| root.join(path.strip_prefix("/").unwrap_or(path));
    let bind = |path: &Path| {
        let target = inside(path);
        fs::create_dir_all(if path.is_dir() { &target } else { target.parent().unwrap_or(&root) })?;
        if !target.exists() {
            fs::File::create(&target)?;
        }
        step("bind a folder", mount::mount_bind_recursive(path, &target))
    };

    let mut real: Vec<_> = readable.iter().filter_map(|path| path.canonicalize().ok()).collect();
    real.sort();
    real.dedup_by(|later, earlier| later.starts_with(earlier));
    real.iter().map(PathBuf::as_path).chain(DEVICES.map(Path::new)).try_for_each(bind)?;
    let mut links = Vec::<&Path>::new();
    for path in readable {
        // A link below a bound folder or another link is there already, and writing through
        // either would write outside.
        if !real
            .iter()
            .map(PathBuf::as_path)
            .chain(links.iter().copied())
            .any(|known| path.starts_with(known))
        {
            fs::create_dir_all(inside(path.parent().unwrap_or(path)))?;
            if !inside(path).exists() {
                symlink(path.canonicalize()?, inside(path))?;
                links.push(path);
            }
        }
    }
    for (name, target) in [("fd", ""), ("stdin", "/0"), ("stdout", "/1"), ("stderr", "/2")] {
        symlink(format!("/proc/self/fd{target}"), root.join("dev").join(name))?;
    }
    let work = dir.join(WORK_DIR);
    fs::create_dir_all(inside(&work))?;
    fs::create_dir_all(root.join("proc"))?;
    step("make the root read-only", make_read_only(&root))?;
    bind(&work)?;
    let read_only = inert | MountFlags::NOEXEC | MountFlags::RDONLY;
    step("mount /proc", mount::mount("proc", root.join("proc"), "proc", read_only, None))?;

    // The idiom of pivot_root(2) that needs no folder for the old root.
    rustix::process::chdir(&root)?;
    step("change the root", rustix::process::pivot_root(".", "."))?;
    step("leave the old root", mount::unmount(".", UnmountFlags::DETACH))?;
    Ok(rustix::process::chdir("/")?)
}

/// A remount would change only the top mount; `mount_setattr` covers all below it.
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
