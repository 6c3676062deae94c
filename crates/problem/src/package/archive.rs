//! Unpacking a zip archive that cannot be trusted.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use fewest_files::{FileError, MAX_FILE_BYTES, Scratch, cache_dir, create_dir, decode, excerpt};

use super::refuse;
use crate::ProblemError;

const MAX_ENTRIES: usize = 100_000;
const MAX_UNPACKED_BYTES: u64 = 4 << 30;
const MAX_PATH_PARTS: usize = 32;

/// Unpacks into the cache, unless that has been done. Every entry is checked first.
pub(super) fn unpack(path: &Path) -> Result<PathBuf, ProblemError> {
    let broken = |error: zip::result::ZipError| {
        ProblemError::Whole(path.to_owned(), format!("cannot read it as a zip archive: {error}"))
    };
    let open = || File::open(path).map_err(FileError::of("read", path));
    let mut archive = zip::ZipArchive::new(io::BufReader::new(open()?)).map_err(broken)?;
    if archive.len() > MAX_ENTRIES {
        return refuse(path, format!("it has more than {MAX_ENTRIES} entries, which is the limit"));
    }
    let (mut files, mut seen, mut total) = (Vec::new(), HashSet::new(), 0u64);
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(broken)?;
        // Windows writes names in the local encoding, and some of its tools use backslashes.
        let name = decode(entry.name_raw()).replace('\\', "/");
        let parts: Vec<_> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
        total = total.saturating_add(entry.size());
        let objection = match () {
            _ if name.starts_with('/')
                || parts.contains(&"..")
                || name.contains('\0')
                || name.get(1..3) == Some(":/") =>
            {
                "leaves the archive's folder"
            }
            _ if entry.is_symlink() => "is a link",
            _ if entry.encrypted() => "is encrypted",
            _ if parts.len() > MAX_PATH_PARTS => "is more than 32 folders deep",
            _ if entry.size() > MAX_FILE_BYTES || total > MAX_UNPACKED_BYTES => {
                "passes the limits of 1 GiB for a file and 4 GiB in all"
            }
            _ if name.ends_with('/') || parts.is_empty() => continue,
            _ if !seen.insert(parts.join("/")) => "is there twice",
            _ => {
                files.push((index, parts.join("/")));
                continue;
            }
        };
        return refuse(
            path,
            format!("its entry `{}` {objection}; nothing was unpacked", excerpt(&name, 100)),
        );
    }

    let hash = blake3::Hasher::new()
        .update_reader(open()?)
        .map_err(FileError::of("read", path))?
        .finalize();
    let home = cache_dir().join("packages").join(&hash.to_hex()[..32]);
    if home.is_dir() {
        return Ok(home);
    }
    let scratch = Scratch::inside(&cache_dir().join("packages"))?;
    let staged = scratch.path().join("package");
    create_dir(&staged)?;
    for (index, name) in files {
        let (target, entry) = (staged.join(&name), archive.by_index(index).map_err(broken)?);
        create_dir(target.parent().unwrap_or(&staged))?;
        let size = entry.size();
        let copied = File::create(&target)
            .and_then(|mut file| io::copy(&mut entry.take(size + 1), &mut file));
        if copied.map_err(FileError::of("unpack", &path.join(&name)))? != size {
            return refuse(
                path,
                format!("its entry `{}` is not the size that it claims", excerpt(&name, 100)),
            );
        }
    }
    std::fs::rename(&staged, &home).or_else(|error| {
        if home.is_dir() { Ok(()) } else { Err(FileError::of("unpack", path)(error)) }
    })?;
    Ok(home)
}
