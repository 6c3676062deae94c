//! A sandbox's directories, whose contents cannot be trusted.

use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, chown};
use std::path::{Component, Path};

/// Whether programs can be run from files in `dir`.
pub fn allows_programs(dir: &Path) -> bool {
    rustix::fs::statvfs(dir).is_ok_and(|it| !crate::system::forbids_programs(&it))
}

/// Reads up to `limit` bytes of a file that a program left. Anything but a plain file, such as
/// a link to something secret or a pipe that would block, is `None`.
pub fn read_plain_file(path: &Path, limit: u64) -> Option<Vec<u8>> {
    let file = File::options()
        .read(true)
        .custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK)
        .open(path)
        .ok()?;
    file.metadata().ok().filter(fs::Metadata::is_file)?;
    let mut contents = Vec::new();
    file.take(limit).read_to_end(&mut contents).ok()?;
    Some(contents)
}

/// Lets a program that runs as another user open these pipes again by name, as `/dev/stdin`.
pub fn open_to_all<'a>(pipes: impl IntoIterator<Item = std::os::fd::BorrowedFd<'a>>) {
    for pipe in pipes {
        let _ = rustix::fs::fchmod(pipe, rustix::fs::Mode::from_raw_mode(0o666));
    }
}

/// Whether every writing end of this pipe has been closed.
pub fn has_no_writer(pipe: std::os::fd::BorrowedFd) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let mut watched = [PollFd::from_borrowed_fd(pipe, PollFlags::IN)];
    poll(&mut watched, Some(&Timespec::default())).is_ok()
        && watched[0].revents().contains(PollFlags::HUP)
}

pub(crate) fn make_dir(path: &Path, mode: u32) -> io::Result<()> {
    fs::create_dir(path)?;
    fs::set_permissions(path, Permissions::from_mode(mode))
}

/// Writes a file that belongs to whoever owns `dir`. A name that ends in `/` makes a folder.
pub(crate) fn put(dir: &Path, name: &str, contents: &[u8]) -> io::Result<()> {
    let owner = fs::metadata(dir)?;
    let (mut path, mut parts) = (dir.to_owned(), Path::new(name).components().peekable());
    while let Some(part) = parts.next() {
        let Component::Normal(part) = part else { return Err(io::ErrorKind::InvalidInput.into()) };
        path.push(part);
        if parts.peek().is_none() && !name.ends_with('/') {
            fs::write(&path, contents)?;
        } else if !path.exists() {
            fs::create_dir(&path)?;
        }
        if rustix::process::geteuid().is_root() {
            chown(&path, Some(owner.uid()), Some(owner.gid()))?;
        }
    }
    Ok(())
}

/// Copies a folder of plain files so that anyone can read and run them.
pub(crate) fn copy_program(from: &Path, to: &Path) -> io::Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let target = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            make_dir(&target, 0o755)?;
            copy_program(&entry.path(), &target)?;
        } else {
            fs::copy(entry.path(), &target)?;
            fs::set_permissions(&target, Permissions::from_mode(0o555))?;
        }
    }
    Ok(())
}

/// Removes everything in `dir`. Folders are lifted to the top before they are emptied, so no
/// depth of nesting and no permissions can stop it.
pub(crate) fn empty(dir: &Path) -> io::Result<()> {
    let open_up = |path: &Path| fs::set_permissions(path, Permissions::from_mode(0o700));
    let mut pending = vec![dir.to_owned()];
    let mut names = (0u64..)
        .map(|number| dir.join(format!(".lifted{number}")))
        .filter(|it| it.symlink_metadata().is_err());
    while let Some(folder) = pending.pop() {
        let entries = fs::read_dir(&folder)
            .or_else(|_| open_up(&folder).and_then(|()| fs::read_dir(&folder)))?;
        for entry in entries.collect::<io::Result<Vec<_>>>()? {
            let mut path = entry.path();
            if !entry.file_type()?.is_dir() {
                fs::remove_file(&path)
                    .or_else(|_| open_up(&folder).and_then(|()| fs::remove_file(&path)))?;
                continue;
            }
            open_up(&path)?;
            if let Some(lifted) = names.next().filter(|_| folder != dir) {
                fs::rename(std::mem::replace(&mut path, lifted.clone()), lifted)?;
            }
            pending.push(path);
        }
        if folder != dir {
            fs::remove_dir(&folder)?;
        }
    }
    Ok(())
}

/// Whether the files below `dir` pass `most_bytes`, or are more than `most_files`.
pub(crate) fn is_overfull(dir: &Path, most_bytes: u64, most_files: usize) -> bool {
    let (mut pending, mut bytes, mut files) = (vec![dir.to_owned()], 0, 0);
    while let Some(folder) = pending.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let Ok(found) = entry.metadata() else { continue };
            (bytes, files) = (bytes + found.len(), files + 1);
            if bytes > most_bytes || files > most_files {
                return true;
            }
            if found.is_dir() {
                pending.push(entry.path());
            }
        }
    }
    false
}
