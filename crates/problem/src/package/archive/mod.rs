//! Unpacking a zip archive that cannot be trusted.

mod index;
mod kind;

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use fewest_files::{
    Cache, CachePart, FileError, Staged, create_dir, decode, excerpt, is_sealed_dir, seal_dir,
};
use fewest_task::ProblemError;
use zip::ZipArchive;
use zip::result::ZipError;

use crate::package::archive::index::{
    BadEntry, Entry, MAX_ENTRIES, MAX_TARGET_BYTES, SHOWN_NAME_CHARACTERS, SafeFile, safe_files,
};
use crate::package::archive::kind::{OtherKind, TELLING_BYTES};

/// How many hexadecimal digits of an archive's hash name its folder in the cache.
const KEY_DIGITS: usize = 32;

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
    #[error("it unpacks to more than {} MiB, which is the limit", .0 >> 20)]
    TooLarge(u64),
    #[error(transparent)]
    NoZip(OtherKind),
    #[error(transparent)]
    Dangerous(#[from] BadEntry),
    #[error(
        "its entry `{}` is not the size that it claims",
        excerpt(.name, SHOWN_NAME_CHARACTERS)
    )]
    WrongSize { name: String },
}

/// Unpacks the archive at `path` in the cache, unless a whole copy is there, and gives its folder.
/// Every entry is checked before anything is written.
pub(super) fn unpack(path: &Path, cache: &Cache) -> Result<PathBuf, ProblemError> {
    unpack_small_archive(path, cache, u64::MAX)
}

/// Unpacks the zip archive at `path` in the cache, and gives its folder. One whose files hold more
/// than `most_bytes` is refused, as is one with an entry that is not safe.
pub fn unpack_small_archive(
    path: &Path,
    cache: &Cache,
    most_bytes: u64,
) -> Result<PathBuf, ProblemError> {
    unpack_in_cache(path, cache, most_bytes).map_err(|error| match error {
        ArchiveError::File(error) => ProblemError::File(error),
        refusal => ProblemError::Whole(path.to_owned(), refusal.to_string()),
    })
}

/// Makes an error about a file that was unpacked from `archive` name it as `ARCHIVE/FILE`, since
/// mending the copy in the cache would not help. Any other error stays as it is.
pub fn point_into_archive(error: ProblemError, archive: &Path, cache: &Cache) -> ProblemError {
    let place_of = |copy: &Path| -> Option<PathBuf> {
        let in_cache = copy.strip_prefix(cache.dir(CachePart::Packages)).ok()?;
        let entry = in_cache.strip_prefix(cache_key(archive).ok()?).ok()?;
        Some(archive.components().chain(entry.components()).collect())
    };
    match error {
        ProblemError::At(diagnostic) => match place_of(diagnostic.path()) {
            Some(place) => ProblemError::At(diagnostic.in_file(&place)),
            None => ProblemError::At(diagnostic),
        },
        ProblemError::Whole(path, reason) => {
            ProblemError::Whole(place_of(&path).unwrap_or(path), reason)
        }
        // If the copy cannot be read, it is the copy that is at fault.
        ProblemError::File(_) => error,
    }
}

fn unpack_in_cache(path: &Path, cache: &Cache, most_bytes: u64) -> Result<PathBuf, ArchiveError> {
    let mut start = Vec::new();
    open(path)?.take(TELLING_BYTES).read_to_end(&mut start).map_err(FileError::of("read", path))?;
    if let Some(kind) = OtherKind::of(&start) {
        return Err(ArchiveError::NoZip(kind));
    }
    let mut archive = ZipArchive::new(BufReader::new(open(path)?))?;
    let entries = read_index(&mut archive)?;
    let files = safe_files(&entries)?;
    if files.iter().map(|file| entries[file.index].size).sum::<u64>() > most_bytes {
        return Err(ArchiveError::TooLarge(most_bytes));
    }
    let home = cache.dir(CachePart::Packages).join(cache_key(path)?);
    if is_sealed_dir(&home) {
        return Ok(home);
    }
    let staged = Staged::beside(&home)?;
    create_dir(staged.path())?;
    for file in &files {
        extract(&mut archive, path, file, staged.path())?;
    }
    seal_dir(staged.path())?;
    staged.commit_unless(is_sealed_dir).map_err(FileError::of("unpack", path))?;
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

/// Lists the entries of an archive, without unpacking any file.
fn read_index(archive: &mut Archive) -> Result<Vec<Entry>, ArchiveError> {
    if archive.len() > MAX_ENTRIES {
        return Err(ArchiveError::TooManyEntries);
    }
    let mut entries = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        // Windows writes names in the local encoding, and some of its tools use backslashes.
        let name = decode(entry.name_raw()).replace('\\', "/");
        let size = entry.size();
        let is_encrypted = entry.encrypted();
        let is_readable_link = entry.is_symlink() && !is_encrypted;
        drop(entry);
        let target = is_readable_link.then(|| read_target(archive, index)).transpose()?;
        entries.push(Entry { name, size, target, is_encrypted });
    }
    Ok(entries)
}

/// Where the link at position `index` points.
fn read_target(archive: &mut Archive, index: usize) -> Result<String, ZipError> {
    let mut target = Vec::new();
    archive.by_index(index)?.take(MAX_TARGET_BYTES).read_to_end(&mut target)?;
    Ok(decode(&target).replace('\\', "/"))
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
