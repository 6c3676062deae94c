//! Unpacking a zip archive that cannot be trusted.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use fewest_files::{
    Cache, CachePart, FileError, MAX_FILE_BYTES, Staged, create_dir, decode, excerpt,
};
use fewest_task::ProblemError;
use zip::ZipArchive;
use zip::result::ZipError;

const MAX_ENTRIES: usize = 100_000;
const MAX_UNPACKED_BYTES: u64 = 4 << 30;
const MAX_PATH_PARTS: usize = 32;
/// How many hexadecimal digits of an archive's hash name its folder in the cache.
const KEY_DIGITS: usize = 32;
/// The most characters that are shown of an entry's name.
const SHOWN_NAME_CHARACTERS: usize = 100;

type Archive = ZipArchive<BufReader<File>>;

/// Why an archive is not unpacked.
#[derive(Debug, thiserror::Error)]
enum ArchiveError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("cannot read it as a zip archive: {0}")]
    Broken(#[from] ZipError),
    #[error("it has more than {MAX_ENTRIES} entries, which is the limit")]
    TooManyEntries,
    #[error(
        "its entry `{}` {danger}; nothing was unpacked",
        excerpt(.name, SHOWN_NAME_CHARACTERS)
    )]
    Dangerous { name: String, danger: Danger },
    #[error(
        "its entry `{}` is not the size that it claims",
        excerpt(.name, SHOWN_NAME_CHARACTERS)
    )]
    WrongSize { name: String },
}

/// What is wrong with one entry.
#[derive(Debug, thiserror::Error)]
enum Danger {
    #[error("leaves the archive's folder")]
    Escapes,
    #[error("is a link")]
    Link,
    #[error("is encrypted")]
    Encrypted,
    #[error("is more than {MAX_PATH_PARTS} folders deep")]
    TooDeep,
    #[error("passes the limits of 1 GiB for a file and 4 GiB in all")]
    TooLarge,
    #[error("is there twice")]
    Repeated,
}

/// What an archive's index says of one entry.
struct Entry {
    /// The entry's path, with `/` between its parts.
    name: String,
    size: u64,
    is_link: bool,
    is_encrypted: bool,
}

/// A file that is safe to unpack.
struct SafeFile {
    /// Its position among the archive's entries.
    index: usize,
    /// Its path below the archive's folder.
    path: String,
}

/// Unpacks the archive at `path` in the cache, unless that has been done, and gives its folder.
/// Every entry is checked before anything is written.
pub(super) fn unpack(path: &Path, cache: &Cache) -> Result<PathBuf, ProblemError> {
    unpack_in_cache(path, cache).map_err(|error| match error {
        ArchiveError::File(error) => ProblemError::File(error),
        refusal => ProblemError::Whole(path.to_owned(), refusal.to_string()),
    })
}

fn unpack_in_cache(path: &Path, cache: &Cache) -> Result<PathBuf, ArchiveError> {
    let mut archive = ZipArchive::new(BufReader::new(open(path)?))?;
    let files = safe_files(&read_index(&mut archive)?)?;
    let home = cache.dir(CachePart::Packages).join(cache_key(path)?);
    if home.is_dir() {
        return Ok(home);
    }
    let staged = Staged::beside(&home)?;
    create_dir(staged.path())?;
    for file in &files {
        extract(&mut archive, path, file, staged.path())?;
    }
    staged.commit_unless(Path::is_dir).map_err(FileError::of("unpack", path))?;
    Ok(home)
}

fn open(path: &Path) -> Result<File, FileError> {
    File::open(path).map_err(FileError::of("read", path))
}

/// The name of the folder for the archive at `path`, which depends only on its bytes.
fn cache_key(path: &Path) -> Result<String, FileError> {
    let mut hasher = blake3::Hasher::new();
    hasher.update_reader(open(path)?).map_err(FileError::of("read", path))?;
    Ok(hasher.finalize().to_hex()[..KEY_DIGITS].to_owned())
}

/// Lists the entries of an archive, without unpacking any.
fn read_index(archive: &mut Archive) -> Result<Vec<Entry>, ArchiveError> {
    if archive.len() > MAX_ENTRIES {
        return Err(ArchiveError::TooManyEntries);
    }
    let mut entries = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        entries.push(Entry {
            // Windows writes names in the local encoding, and some of its tools use backslashes.
            name: decode(entry.name_raw()).replace('\\', "/"),
            size: entry.size(),
            is_link: entry.is_symlink(),
            is_encrypted: entry.encrypted(),
        });
    }
    Ok(entries)
}

/// The files among `entries`, or an error for the first entry that is not safe.
fn safe_files(entries: &[Entry]) -> Result<Vec<SafeFile>, ArchiveError> {
    let mut files = Vec::new();
    let mut seen = HashSet::new();
    let mut total_size = 0u64;
    for (index, entry) in entries.iter().enumerate() {
        let refuse = |danger| ArchiveError::Dangerous { name: entry.name.clone(), danger };
        total_size = total_size.saturating_add(entry.size);
        entry.check(total_size).map_err(refuse)?;
        let path = entry.parts().join("/");
        let is_folder = entry.name.ends_with('/') || path.is_empty();
        if is_folder {
            continue;
        }
        if !seen.insert(path.clone()) {
            return Err(refuse(Danger::Repeated));
        }
        files.push(SafeFile { index, path });
    }
    Ok(files)
}

impl Entry {
    /// The folders and the file name in its path.
    fn parts(&self) -> Vec<&str> {
        self.name.split('/').filter(|part| !part.is_empty() && *part != ".").collect()
    }

    /// Checks the entry by itself. `total_size` is its size with those of all the entries before.
    fn check(&self, total_size: u64) -> Result<(), Danger> {
        let parts = self.parts();
        let has_drive_letter = self.name.get(1..3) == Some(":/");
        let is_absolute = self.name.starts_with('/') || has_drive_letter;
        if is_absolute || parts.contains(&"..") || self.name.contains('\0') {
            Err(Danger::Escapes)
        } else if self.is_link {
            Err(Danger::Link)
        } else if self.is_encrypted {
            Err(Danger::Encrypted)
        } else if parts.len() > MAX_PATH_PARTS {
            Err(Danger::TooDeep)
        } else if self.size > MAX_FILE_BYTES || total_size > MAX_UNPACKED_BYTES {
            Err(Danger::TooLarge)
        } else {
            Ok(())
        }
    }
}

/// Writes one file of the archive at `archive_path` below `dir`.
fn extract(
    archive: &mut Archive,
    archive_path: &Path,
    file: &SafeFile,
    dir: &Path,
) -> Result<(), ArchiveError> {
    let entry = archive.by_index(file.index)?;
    let target = dir.join(&file.path);
    create_dir(target.parent().unwrap_or(dir))?;
    let claimed_size = entry.size();
    // One byte more is enough to expose a false size, and cannot fill the disk.
    let mut contents = entry.take(claimed_size + 1);
    let copied = File::create(&target)
        .and_then(|mut output| io::copy(&mut contents, &mut output))
        .map_err(FileError::of("unpack", &archive_path.join(&file.path)))?;
    if copied != claimed_size {
        return Err(ArchiveError::WrongSize { name: file.path.clone() });
    }
    Ok(())
}
