//! The folders in the cache that hold what many builds share, such as a precompiled header.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use fewest_files::{
    Cache, CachePart, FileError, Staged, create_dir, files_under, hash_parts, read_sealed,
    write_sealed,
};

/// The subfolder with the files that compilers may read.
const FILES_DIR: &str = "files";
/// The file that records their sizes and times. Hashing 100 MB would take back much of the gain.
const STAMP_FILE: &str = "stamp";
const MAX_DEPTH: usize = 8;

/// The place of one preparation in the cache. Nothing may be there yet.
pub(super) struct Prepared {
    dir: PathBuf,
}

impl Prepared {
    pub fn new(cache: &Cache, key: &str) -> Self {
        Self { dir: cache.dir(CachePart::Builds).join(format!("shared-{key}")) }
    }

    /// What `{prepared}` stands for.
    pub fn files_dir(&self) -> PathBuf {
        self.dir.join(FILES_DIR)
    }

    /// Whether it is there, and nothing in it has changed.
    pub fn is_ready(&self) -> bool {
        has_its_stamp(&self.dir)
    }

    /// Keeps a copy of the files below `made`. If there is no such folder, since the command
    /// failed, an empty one is kept, so that no later build waits for the same failure.
    pub fn keep(&self, made: Option<&Path>) -> Result<(), FileError> {
        let staged = Staged::beside(&self.dir)?;
        let files_dir = staged.path().join(FILES_DIR);
        create_dir(&files_dir)?;
        if let Some(made) = made {
            for path in files_under(made, MAX_DEPTH)?.iter().filter(|path| !path.is_symlink()) {
                let copy = files_dir.join(path.strip_prefix(made).unwrap_or(path));
                create_dir(copy.parent().unwrap_or(&files_dir))?;
                fs::copy(path, &copy).map_err(FileError::of("write", &copy))?;
            }
        }
        write_sealed(&staged.path().join(STAMP_FILE), stamp_of(&files_dir)?.as_bytes())?;
        staged.commit_unless(has_its_stamp).map_err(FileError::of("write", &self.dir))
    }
}

fn has_its_stamp(dir: &Path) -> bool {
    let recorded = read_sealed(&dir.join(STAMP_FILE));
    stamp_of(&dir.join(FILES_DIR)).is_ok_and(|stamp| Some(stamp.into_bytes()) == recorded)
}

fn stamp_of(dir: &Path) -> Result<String, FileError> {
    let mut facts = Vec::new();
    for path in files_under(dir, MAX_DEPTH)? {
        let file = path.metadata().map_err(FileError::of("read", &path))?;
        let name = path.strip_prefix(dir).unwrap_or(&path);
        facts.push(format!("{name:?} {} {} {}", file.len(), file.mtime(), file.mtime_nsec()));
    }
    Ok(hash_parts(facts))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_file_is_noticed_and_replaced() {
        let dir = tempfile::tempdir().unwrap();
        let made = dir.path().join("made");
        fewest_files::write_atomic(&made.join("bits/a.gch"), b"whole").unwrap();
        let prepared = Prepared::new(&Cache::at(dir.path().join("cache")), "key");
        assert!(!prepared.is_ready());
        prepared.keep(Some(&made)).unwrap();
        assert!(prepared.is_ready());

        let kept = prepared.files_dir().join("bits/a.gch");
        fs::write(&kept, b"cut").unwrap();
        assert!(!prepared.is_ready());
        prepared.keep(Some(&made)).unwrap();
        assert_eq!(fs::read(kept).unwrap(), b"whole");
    }
}
