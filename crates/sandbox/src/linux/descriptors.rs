//! The open files that a program is given, and those that it must not be.

use std::fs::File;
use std::io::{self, Seek, Write};

use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};

use crate::system::procfs::numbered_entries;

/// A file with no name. Having no path, it can be opened again as `/dev/stdout` under any rules.
pub fn anonymous_file() -> io::Result<File> {
    let descriptor = memfd_create("fewest", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?;
    Ok(File::from(descriptor))
}

/// A file with no name that holds `contents` and cannot be resized, to be read from its start.
pub fn sealed_file(contents: &[u8]) -> io::Result<File> {
    let mut file = anonymous_file()?;
    file.write_all(contents)?;
    file.rewind()?;
    // A program that could grow its input would have memory that no limit counts.
    fcntl_add_seals(&file, SealFlags::SHRINK | SealFlags::GROW)?;
    Ok(file)
}

/// Closes whatever the judge's own parent left open, which must not reach a program.
pub(crate) fn close_inherited_files() {
    // The listing has a descriptor of its own, so it is finished before any is closed.
    let open_descriptors: Vec<i32> = numbered_entries("/proc/self/fd").collect();
    for descriptor in open_descriptors {
        if descriptor > libc::STDERR_FILENO {
            // SAFETY: it is called before this process has opened anything of its own.
            unsafe { libc::close(descriptor) };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sealed_file_is_read_from_its_start_and_keeps_its_size() {
        let mut file = sealed_file(b"input").unwrap();
        assert_eq!(io::read_to_string(&file).unwrap(), "input");
        assert!(file.write_all(b"more").is_err());
        assert!(file.set_len(0).is_err());
    }
}
