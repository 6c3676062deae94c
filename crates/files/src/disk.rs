//! Whole files in and out, with errors that name them.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::{decode, natural_order, printable_path, uninterrupted};

/// The largest test file that is read.
pub const MAX_FILE_BYTES: u64 = 1 << 30;
const MAX_TEXT_BYTES: u64 = 16 << 20;

/// A file operation that failed.
#[derive(Debug, thiserror::Error)]
#[error("cannot {action} {}: {cause}", printable_path(path))]
pub struct FileError {
    action: &'static str,
    path: PathBuf,
    cause: io::Error,
}

impl FileError {
    /// For `map_err`: says what was being done to which path.
    pub fn of(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self { action, path: path.to_owned(), cause }
    }

    /// Whether the path does not exist.
    pub fn is_missing(&self) -> bool {
        self.cause.kind() == io::ErrorKind::NotFound
    }
}

/// Reads a file of at most `limit` bytes.
pub fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let read = || {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        let mut bytes = Vec::new();
        if size <= limit {
            bytes.reserve(size as usize + 1);
            file.take(limit + 1).read_to_end(&mut bytes)?;
        }
        if size.max(bytes.len() as u64) > limit {
            return Err(io::Error::other(format!("it is over the limit of {} MiB", limit >> 20)));
        }
        Ok(bytes)
    };
    read().map_err(FileError::of("read", path))
}

/// Reads a file of at most [`MAX_FILE_BYTES`].
pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    read_limited(path, MAX_FILE_BYTES)
}

/// Reads and [`decode`]s a file that a person wrote, of at most 16 MiB.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    Ok(decode(&read_limited(path, MAX_TEXT_BYTES)?).into_owned())
}

/// Makes a directory and its parents.
pub fn create_dir(path: &Path) -> Result<(), FileError> {
    fs::create_dir_all(path).map_err(FileError::of("create", path))
}

/// Writes a file whole or not at all, making its directory if need be.
pub fn write_atomic(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let parent = path.parent().filter(|dir| !dir.as_os_str().is_empty()).unwrap_or(Path::new("."));
    create_dir(parent)?;
    uninterrupted(|| {
        let mut file = tempfile::Builder::new()
            .prefix(".fewest-")
            .permissions(fs::Permissions::from_mode(0o666))
            .tempfile_in(parent)?;
        file.write_all(bytes)?;
        file.persist(path)?;
        Ok(())
    })
    .map_err(FileError::of("write", path))
}

/// As [`write_atomic`], but replaces a file only if it is empty or `is_ours` knows its contents.
pub fn write_own(
    path: &Path,
    bytes: &[u8],
    is_ours: impl FnOnce(&[u8]) -> bool,
) -> Result<(), FileError> {
    if let Ok(found) = fs::metadata(path)
        && !(found.is_file() && (found.len() == 0 || is_ours(&read(path)?)))
    {
        let cause = "it exists and fewest did not write it; remove it or choose another path";
        return Err(FileError::of("write", path)(io::Error::other(cause)));
    }
    write_atomic(path, bytes)
}

/// The files at most `depth` levels below `dir`, in natural order, without hidden ones.
/// A directory that does not exist has none.
pub fn files_under(dir: &Path, depth: usize) -> Result<Vec<PathBuf>, FileError> {
    if !dir.exists() {
        return Ok(Vec::new());
    }
    let mut files = Vec::new();
    let walk = walkdir::WalkDir::new(dir).min_depth(1).max_depth(depth).sort_by(|a, b| {
        natural_order(&a.file_name().to_string_lossy(), &b.file_name().to_string_lossy())
    });
    let shown = |entry: &walkdir::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    for entry in walk.into_iter().filter_entry(shown) {
        let entry = entry.map_err(|error| FileError::of("list", dir)(error.into()))?;
        if entry.file_type().is_file() || (entry.path_is_symlink() && entry.path().is_file()) {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

/// Where builds, tests and tables are kept between runs.
pub fn cache_dir() -> PathBuf {
    let set = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let dir = set("FEWEST_CACHE")
        .or_else(|| Some(set("XDG_CACHE_HOME")?.join("fewest")))
        .or_else(|| Some(std::env::home_dir()?.join(".cache/fewest")))
        .unwrap_or_else(|| PathBuf::from(".fewest-cache"));
    std::path::absolute(&dir).unwrap_or(dir)
}

/// The BLAKE3 hash of some bytes, in hexadecimal.
pub fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex().to_string()
}

/// A key for a list of parts. Two lists with the same concatenation get different keys.
pub fn hash_parts<P: AsRef<[u8]>>(parts: impl IntoIterator<Item = P>) -> String {
    let mut hasher = blake3::Hasher::new();
    for part in parts {
        hasher.update(&(part.as_ref().len() as u64).to_le_bytes()).update(part.as_ref());
    }
    hasher.finalize().to_hex()[..32].to_owned()
}
