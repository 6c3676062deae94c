//! Building a file or a directory out of sight, and then putting it in place by renaming.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::error::FileError;
use crate::scratch::{Scratch, uninterrupted};

/// A file or a directory that is being prepared for a target path.
///
/// Write it at [`path`](Self::path), and then call one of the `commit` methods, which differ in how
/// they treat what is already at the target. Readers of the target never see half-written contents.
/// Whatever has not been committed is removed on drop, and also if the user interrupts the program.
///
/// The `commit` methods return a bare [`io::Error`], so that the caller can say what was being done.
/// Each runs [`uninterrupted`] by itself, and must not be called inside that function.
#[derive(Debug)]
pub struct Staged {
    scratch: Scratch,
    path: PathBuf,
    target: PathBuf,
}

impl Staged {
    /// Stages in the parent directory of `target`, which is made if it is missing.
    pub fn beside(target: &Path) -> Result<Self, FileError> {
        Self::inside(target.parent().unwrap_or(target), target)
    }

    /// Stages in `dir`, which must be on the same file system as `target`.
    pub fn inside(dir: &Path, target: &Path) -> Result<Self, FileError> {
        let scratch = Scratch::inside(dir)?;
        let path = scratch.path().join("new");
        Ok(Self { scratch, path, target: target.to_owned() })
    }

    /// Where to create the file or directory. Nothing is there at first.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where it goes when it is committed.
    pub fn target(&self) -> &Path {
        &self.target
    }

    /// Renames it to the target. That replaces a file or an empty directory; it fails on a
    /// directory with contents, and then the staged copy is still there.
    pub fn commit(&self) -> io::Result<()> {
        uninterrupted(|| fs::rename(&self.path, &self.target))
    }

    /// Like [`commit`](Self::commit), but also replaces a directory with all its contents.
    pub fn commit_replacing(&self) -> io::Result<()> {
        uninterrupted(|| {
            if !self.target.is_dir() {
                return fs::rename(&self.path, &self.target);
            }
            fs::rename(&self.target, self.discarded_path())?;
            let renamed = fs::rename(&self.path, &self.target);
            if renamed.is_err() {
                // Left in the scratch directory, the old contents would be deleted for nothing.
                let _ = fs::rename(self.discarded_path(), &self.target);
            }
            renamed
        })
    }

    /// Commits an entry of a cache, which other processes may be making at the same time. If the
    /// target is taken, it is kept when `is_usable` says so, and is otherwise replaced as damaged.
    pub fn commit_unless(&self, is_usable: impl Fn(&Path) -> bool) -> io::Result<()> {
        if self.commit().is_ok() || is_usable(&self.target) {
            return Ok(());
        }
        // Another process may already have moved the damaged entry away, or put its own in place.
        let _ = fs::rename(&self.target, self.discarded_path());
        match self.commit() {
            Err(_) if is_usable(&self.target) => Ok(()),
            outcome => outcome,
        }
    }

    /// Commits a directory. If the target exists, the entries are moved into it one by one, because
    /// it may be someone's current directory and must keep its identity.
    pub fn commit_filling(&self) -> io::Result<()> {
        if !self.target.exists() {
            return self.commit();
        }
        uninterrupted(|| {
            for entry in self.path.read_dir()? {
                let entry = entry?;
                fs::rename(entry.path(), self.target.join(entry.file_name()))?;
            }
            Ok(())
        })
    }

    /// Where a replaced target waits to be removed with the scratch directory.
    fn discarded_path(&self) -> PathBuf {
        self.scratch.path().join("old")
    }
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    /// Stages a directory with the file `fresh` for a target that holds the file `earlier`.
    fn staged_over_earlier() -> (TempDir, Staged) {
        let parent = tempfile::tempdir().unwrap();
        let staged = Staged::beside(&parent.path().join("target")).unwrap();
        for (dir, file) in [(staged.target(), "earlier"), (staged.path(), "fresh")] {
            fs::create_dir(dir).unwrap();
            fs::write(dir.join(file), "").unwrap();
        }
        (parent, staged)
    }

    fn names_in(dir: &Path) -> Vec<String> {
        let entries = dir.read_dir().unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    #[test]
    fn a_file_appears_only_when_committed() {
        let parent = tempfile::tempdir().unwrap();
        let target = parent.path().join("new folder/file");
        let staged = Staged::beside(&target).unwrap();
        fs::write(staged.path(), "contents").unwrap();
        assert!(!target.exists());
        staged.commit().unwrap();
        assert_eq!(fs::read_to_string(&target).unwrap(), "contents");
    }

    #[test]
    fn a_plain_commit_spares_a_full_directory_and_leaves_nothing_behind() {
        let (parent, staged) = staged_over_earlier();
        assert!(staged.commit().is_err());
        assert_eq!(names_in(staged.target()), ["earlier"]);
        drop(staged);
        assert_eq!(names_in(parent.path()), ["target"]);
    }

    #[test]
    fn replacing_discards_the_earlier_contents() {
        let (_parent, staged) = staged_over_earlier();
        staged.commit_replacing().unwrap();
        assert_eq!(names_in(staged.target()), ["fresh"]);
    }

    #[test]
    fn a_failed_replacement_puts_the_earlier_contents_back() {
        let (_parent, staged) = staged_over_earlier();
        fs::remove_dir_all(staged.path()).unwrap();
        assert!(staged.commit_replacing().is_err());
        assert_eq!(names_in(staged.target()), ["earlier"]);
    }

    #[test]
    fn a_cache_entry_is_replaced_only_if_it_is_unusable() {
        let (_parent, staged) = staged_over_earlier();
        staged.commit_unless(|entry| entry.join("earlier").exists()).unwrap();
        assert_eq!(names_in(staged.target()), ["earlier"]);
        staged.commit_unless(|entry| entry.join("fresh").exists()).unwrap();
        assert_eq!(names_in(staged.target()), ["fresh"]);
    }

    #[test]
    fn filling_keeps_the_directory() {
        let (_parent, staged) = staged_over_earlier();
        staged.commit_filling().unwrap();
        assert_eq!(names_in(staged.target()), ["earlier", "fresh"]);
    }
}
