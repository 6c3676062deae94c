//! The cache of builds. Each has a sealed folder, which holds the program's files.
//!
//! A failed build is never kept. It may be owed to a header that has yet to be installed, or to
//! some other state of the machine that no key can hold.

use std::path::PathBuf;

use fewest_files::{
    Cache, CachePart, FileError, Staged, is_sealed_dir, read_text, seal_dir, write_atomic,
};

const PROGRAM_DIR: &str = "program";
const LOG_FILE: &str = "log";

/// The place of one build in the cache. Nothing may be there yet.
pub(super) struct CacheEntry {
    dir: PathBuf,
}

impl CacheEntry {
    pub fn new(cache: &Cache, key: &str) -> Self {
        Self { dir: cache.dir(CachePart::Builds).join(key) }
    }

    pub fn program_dir(&self) -> PathBuf {
        self.dir.join(PROGRAM_DIR)
    }

    /// What the compiler said, if an earlier build is there and is undamaged.
    pub fn log(&self) -> Option<String> {
        is_sealed_dir(&self.dir).then(|| read_text(&self.dir.join(LOG_FILE)).unwrap_or_default())
    }

    /// Starts to write the entry, out of sight of other processes.
    pub fn draft(&self) -> Result<Draft, FileError> {
        Ok(Draft { staged: Staged::beside(&self.dir)? })
    }
}

/// An entry that is being written. It vanishes unless it is committed.
pub(super) struct Draft {
    staged: Staged,
}

impl Draft {
    /// Adds one of the program's files.
    pub fn add_file(&self, name: &str, contents: &[u8]) -> Result<(), FileError> {
        write_atomic(&self.staged.path().join(PROGRAM_DIR).join(name), contents)
    }

    /// Puts the entry in place, unless another process has just put an equal one there.
    pub fn commit(self, log: &str) -> Result<(), FileError> {
        if !log.is_empty() {
            write_atomic(&self.staged.path().join(LOG_FILE), log.as_bytes())?;
        }
        seal_dir(self.staged.path())?;
        self.staged
            .commit_unless(is_sealed_dir)
            .map_err(FileError::of("write", self.staged.target()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn store_program(entry: &CacheEntry) {
        let draft = entry.draft().unwrap();
        draft.add_file("main", b"code").unwrap();
        draft.commit("").unwrap();
    }

    #[test]
    fn a_damaged_build_is_forgotten_and_then_replaced() {
        let dir = tempfile::tempdir().unwrap();
        let entry = CacheEntry::new(&Cache::at(dir.path()), "key");
        assert!(entry.log().is_none());
        store_program(&entry);
        assert!(entry.log().is_some());

        std::fs::write(entry.program_dir().join("main"), "cod").unwrap();
        assert!(entry.log().is_none());
        store_program(&entry);
        assert!(entry.log().is_some());
    }
}
