//! `cache`: measuring the cache, and clearing it.

use std::fs::{self, DirEntry};

use fewest_files::{CachePart, FileError, files_under};
use fewest_task::Escape;
use serde::Serialize;

use crate::app::App;
use crate::error::AppError;
use crate::text::{escaped_path, path_text};

/// How many hexadecimal digits the name of an entry can have.
const KEY_LENGTHS: [usize; 2] = [12, 32];
/// How the names of temporary files and folders begin.
const SCRATCH_PREFIX: &str = ".fewest-";

/// What [`cache`] is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CacheRequest {
    /// Measure the cache.
    Show,
    /// Measure the cache, and remove what fewest has put there.
    Clear,
}

/// What the cache held when the command began.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CacheReport {
    /// The cache's folder.
    pub path: String,
    /// The size of all the parts together.
    pub bytes: u64,
    /// Whether all that has been removed.
    pub cleared: bool,
    /// The subfolders, including empty ones.
    pub parts: Vec<PartUsage>,
}

/// What one subfolder of the cache held.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PartUsage {
    /// The subfolder's name, such as `builds`.
    pub name: &'static str,
    /// How many builds, tables or the like it held.
    pub entries: u64,
    /// Their size.
    pub bytes: u64,
}

impl Escape for CacheReport {
    fn escaped(&self) -> Self {
        Self { path: escaped_path(&self.path), ..self.clone() }
    }
}

/// Measures or clears the cache. Files that fewest did not make are neither counted nor removed.
pub fn cache(app: &App, request: CacheRequest) -> Result<CacheReport, AppError> {
    let mut parts = Vec::new();
    for &part in CachePart::LASTING {
        let mut usage = PartUsage { name: part.name(), entries: 0, bytes: 0 };
        for entry in own_entries(app, part) {
            app.check_cancel()?;
            usage.entries += 1;
            usage.bytes += size_of_entry(&entry)?;
            if request == CacheRequest::Clear {
                remove(&entry)?;
            }
        }
        parts.push(usage);
    }
    Ok(CacheReport {
        path: path_text(app.cache().root()),
        bytes: parts.iter().map(|part| part.bytes).sum(),
        cleared: request == CacheRequest::Clear,
        parts,
    })
}

/// The entries that fewest has made in one part. A part that cannot be listed has none.
fn own_entries(app: &App, part: CachePart) -> Vec<DirEntry> {
    let Ok(entries) = app.cache().dir(part).read_dir() else { return Vec::new() };
    entries.flatten().filter(|entry| is_own_name(&entry.file_name().to_string_lossy())).collect()
}

/// Whether fewest gives entries such a name: a hash, perhaps after a version as in `v2-`.
/// The user may have chosen a folder for the cache that holds other things too.
fn is_own_name(name: &str) -> bool {
    let key = match name.split_once('-') {
        Some((version, key)) if version.starts_with('v') => key,
        _ => name,
    };
    let is_hash =
        KEY_LENGTHS.contains(&key.len()) && key.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_hash || name.starts_with(SCRATCH_PREFIX)
}

/// Whether the entry is a directory, and not merely a link to one.
fn is_dir(entry: &DirEntry) -> bool {
    entry.file_type().is_ok_and(|kind| kind.is_dir())
}

fn size_of_entry(entry: &DirEntry) -> Result<u64, FileError> {
    let path = entry.path();
    let files = if is_dir(entry) { files_under(&path, usize::MAX)? } else { vec![path] };
    Ok(files.iter().filter_map(|file| file.metadata().ok()).map(|metadata| metadata.len()).sum())
}

fn remove(entry: &DirEntry) -> Result<(), FileError> {
    let path = entry.path();
    let removed = if is_dir(entry) { fs::remove_dir_all(&path) } else { fs::remove_file(&path) };
    removed.map_err(FileError::of("remove", &path))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Fixture, json};

    #[test]
    fn clearing_counts_and_removes_only_what_fewest_made() {
        let fixture = Fixture::new();
        fixture.write("cache/tables/v2-0123456789ab", "123");
        fixture.write("cache/tables/.fewest-x/half", "12345");
        fixture.write("cache/tables/thesis.tex", "the user's own");

        let shown = cache(&fixture.app, CacheRequest::Show).unwrap();
        assert_eq!(json(&shown.parts[0]), r#"{"name":"tables","entries":2,"bytes":8}"#);
        assert_eq!(cache(&fixture.app, CacheRequest::Clear).unwrap().bytes, 8);
        assert_eq!(fixture.entries(), ["cache", "cache/tables", "cache/tables/thesis.tex"]);
    }
}
