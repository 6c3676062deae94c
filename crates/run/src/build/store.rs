//! The cache of builds. Each has a folder, with a record of how it came out and the program's files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use fewest_files::{Cache, CachePart, FileError, Staged, hash, read, write_atomic};
use serde::{Deserialize, Serialize};

use crate::error::RunError;

const RECORD_FILE: &str = "build.json";
const PROGRAM_DIR: &str = "program";

/// How a build came out.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Record {
    /// The hash of each of the program's files, by relative path.
    Built(BTreeMap<String, String>),
    /// The compiler's log.
    Rejected(String),
}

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

    /// The record of an earlier build, if there is one and its files are undamaged.
    pub fn recall(&self) -> Option<Record> {
        recall_from(&self.dir)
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
    /// Adds one of the program's files, and gives its hash for the record.
    pub fn add_file(&self, name: &str, contents: &[u8]) -> Result<String, FileError> {
        write_atomic(&self.staged.path().join(PROGRAM_DIR).join(name), contents)?;
        Ok(hash(contents))
    }

    /// Puts the entry in place, unless another process has just put an equal one there.
    pub fn commit(self, record: &Record) -> Result<(), RunError> {
        let json = serde_json::to_vec(record).expect("a record holds only strings");
        write_atomic(&self.staged.path().join(RECORD_FILE), &json)?;
        Ok(self.staged.commit_unless(|dir| recall_from(dir).is_some())?)
    }
}

fn recall_from(dir: &Path) -> Option<Record> {
    let record = serde_json::from_slice(&read(&dir.join(RECORD_FILE)).ok()?).ok()?;
    if let Record::Built(hashes) = &record {
        for (name, recorded) in hashes {
            let contents = read(&dir.join(PROGRAM_DIR).join(name)).ok()?;
            if hash(&contents) != *recorded {
                return None;
            }
        }
    }
    Some(record)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn store_program(entry: &CacheEntry) -> Record {
        let draft = entry.draft().unwrap();
        let hash = draft.add_file("main", b"code").unwrap();
        let record = Record::Built(BTreeMap::from([("main".to_owned(), hash)]));
        draft.commit(&record).unwrap();
        record
    }

    #[test]
    fn a_damaged_build_is_forgotten_and_then_replaced() {
        let dir = tempfile::tempdir().unwrap();
        let entry = CacheEntry::new(&Cache::at(dir.path()), "key");
        assert_eq!(entry.recall(), None);
        let record = store_program(&entry);
        assert_eq!(entry.recall(), Some(record));

        std::fs::write(entry.program_dir().join("main"), "cod").unwrap();
        assert_eq!(entry.recall(), None);
        let record = store_program(&entry);
        assert_eq!(entry.recall(), Some(record));
    }
}
