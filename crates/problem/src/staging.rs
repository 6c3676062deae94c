//! Putting a set of tests in a folder: whole or not at all, and beside whatever else is there.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{fs, io};

use fewest_files::{
    FileError, Staged, create_dir, hash, read, seal_dir, uninterrupted, write_atomic,
};
use fewest_task::ProblemError;

use crate::full_manifest::FullManifest;
use crate::manifest::{MANIFEST_FILE, Manifest, ManifestFile, ManifestTest};

/// The manifest of a set that is being moved in. If the process is killed just then, it tells
/// the next run which files are the tool's own.
const PENDING_FILE: &str = ".manifest.pending.json";

/// A set of tests that is being written out of sight. Its folder changes only on
/// [`commit`](Self::commit).
pub struct Staging {
    staged: Staged,
    /// The manifests that were in the folder at the start.
    earlier: Vec<Manifest>,
}

impl Staging {
    /// Prepares to write a set to the folder `target`, which need not exist.
    pub fn new(target: &Path) -> Result<Self, ProblemError> {
        let target = std::path::absolute(target).map_err(FileError::of("write in", target))?;
        let mut earlier = Vec::new();
        for name in [MANIFEST_FILE, PENDING_FILE] {
            if let Some(manifest) = Manifest::read(&target.join(name))? {
                earlier.push(manifest);
            }
        }
        // No folder is made until there is a whole set to put in it.
        let nearest_existing = target.ancestors().find(|dir| dir.exists()).unwrap_or(&target);
        Ok(Self { staged: Staged::inside(nearest_existing, &target)?, earlier })
    }

    /// Writes the two files of a test.
    pub fn add(&self, test: &ManifestTest, input: &[u8], answer: &[u8]) -> Result<(), FileError> {
        create_dir(self.staged.path())?;
        for ((name, _), contents) in test.files().into_iter().zip([input, answer]) {
            // The error names the file's final place, since the user knows no other.
            fs::write(self.staged.path().join(&name), contents)
                .map_err(FileError::of("write", &self.staged.target().join(name)))?;
        }
        Ok(())
    }

    /// Moves the set in, and removes what is left of the one before. It fails, and changes nothing,
    /// if that would replace a file that fewest did not write.
    pub fn commit(self, manifest: &Manifest) -> Result<(), ProblemError> {
        self.commit_full(&manifest.clone().into())
    }

    /// Like [`commit`](Self::commit), with all that a manifest can hold.
    pub fn commit_full(self, manifest: &FullManifest) -> Result<(), ProblemError> {
        self.add_manifest(manifest)?;
        self.put_in_place(manifest)
    }

    /// Like [`commit`](Self::commit), for the cache: a folder that is new gets a [seal](seal_dir).
    pub fn commit_sealed(self, manifest: &FullManifest) -> Result<(), ProblemError> {
        self.add_manifest(manifest)?;
        seal_dir(self.staged.path())?;
        self.put_in_place(manifest)
    }

    fn add_manifest(&self, manifest: &FullManifest) -> Result<(), FileError> {
        write_atomic(&self.staged.path().join(MANIFEST_FILE), manifest.to_json().as_bytes())
    }

    fn put_in_place(&self, manifest: &Manifest) -> Result<(), ProblemError> {
        let target = self.staged.target();
        if !target.exists() {
            create_dir(target.parent().unwrap_or(target))?;
            // Another process may get there first, and then this is an ordinary replacement.
            if self.staged.commit().is_ok() {
                return Ok(());
            }
        }
        self.merge(manifest)
    }

    /// Commits the set to a folder that exists.
    fn merge(&self, manifest: &Manifest) -> Result<(), ProblemError> {
        let target = self.staged.target();
        let own = OwnFiles::listed_in(self.earlier.iter().chain([manifest]));
        let new_names: Vec<_> = listed_files(manifest).map(|(name, _)| name).collect();
        for name in &new_names {
            let path = target.join(name);
            if path.symlink_metadata().is_ok() && !own.includes(target, name) {
                let reason = "fewest did not write this file, or it has been edited since; \
                              nothing was changed. Move it away, or use --out with another folder";
                return Err(ProblemError::Whole(path, reason.into()));
            }
        }
        let kept: BTreeSet<_> = new_names.iter().collect();
        let mut stale_names = Vec::new();
        for name in own.hashes_by_name.keys() {
            if !kept.contains(name) && own.includes(target, name) {
                stale_names.push(name.clone());
            }
        }
        uninterrupted(|| self.move_in(&new_names, &stale_names))
            .map_err(FileError::of("write in", target))?;
        Ok(())
    }

    /// Moves the new files in one by one. The manifest takes its proper name last of all.
    fn move_in(&self, new_names: &[String], stale_names: &[String]) -> io::Result<()> {
        let source = self.staged.path();
        let target = self.staged.target();
        fs::rename(source.join(MANIFEST_FILE), target.join(PENDING_FILE))?;
        for name in new_names {
            fs::rename(source.join(name), target.join(name))?;
        }
        for name in stale_names {
            // The new set is whole even if an old file cannot be removed.
            let _ = fs::remove_file(target.join(name));
        }
        fs::rename(target.join(PENDING_FILE), target.join(MANIFEST_FILE))
    }
}

/// The files that fewest may replace or remove, because a manifest shows that it wrote them.
struct OwnFiles {
    hashes_by_name: BTreeMap<String, Vec<String>>,
}

impl OwnFiles {
    fn listed_in<'a>(manifests: impl Iterator<Item = &'a Manifest>) -> Self {
        let mut hashes_by_name = BTreeMap::<_, Vec<_>>::new();
        for (name, entry) in manifests.flat_map(listed_files) {
            hashes_by_name.entry(name).or_default().push(entry.blake3.clone());
        }
        Self { hashes_by_name }
    }

    /// Whether the file called `name` in `dir` is, byte for byte, one that fewest wrote.
    fn includes(&self, dir: &Path, name: &str) -> bool {
        let Some(hashes) = self.hashes_by_name.get(name) else { return false };
        let path = dir.join(name);
        !path.is_symlink() && read(&path).is_ok_and(|contents| hashes.contains(&hash(&contents)))
    }
}

/// The name and the entry of each file in a set.
fn listed_files(manifest: &Manifest) -> impl Iterator<Item = (String, &ManifestFile)> {
    manifest.tests.iter().flat_map(ManifestTest::files)
}

/// The names of the files in `dir` that are not as `manifest` lists them. Each comes with true if
/// the file is there but differs, and with false if it is missing.
pub fn altered_files(dir: &Path, manifest: &Manifest) -> Vec<(String, bool)> {
    let mut altered = Vec::new();
    for (name, entry) in listed_files(manifest) {
        let is_present = match read(&dir.join(&name)) {
            Ok(contents) if ManifestFile::of(&contents) == *entry => continue,
            Ok(_) => true,
            Err(error) => !error.is_missing(),
        };
        altered.push((name, is_present));
    }
    altered
}

#[cfg(test)]
mod tests {
    use fewest_task::{GeneratedTest, Group, Scoring, TestSink};

    use super::*;
    use crate::full_manifest::ManifestBuilder;
    use crate::testing::{SLIDING, folder, parse, reason_below, write};

    /// Puts a set in `target`. Every file of the tests with these `names` holds `contents`.
    fn put(target: &Path, names: &[&str], contents: &[u8]) -> Result<Manifest, ProblemError> {
        let staging = Staging::new(target)?;
        let mut builder = ManifestBuilder::new(&parse(SLIDING)?, 0, |test, input, answer| {
            staging.add(test, input, answer)
        });
        builder.begin_group(&Group::new("all", 100.0, Scoring::Sum));
        for name in names {
            builder.add_test(GeneratedTest::new(name, "all", contents, contents))?;
        }
        let manifest = builder.finish().manifest;
        staging.commit(&manifest)?;
        Ok(manifest)
    }

    fn names_in(dir: &Path) -> Vec<String> {
        let entries = dir.read_dir().unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    #[test]
    fn a_set_that_is_not_committed_leaves_nothing() {
        let dir = folder(&[]);
        drop(Staging::new(&dir.path().join("new/set")).unwrap());
        assert_eq!(names_in(dir.path()), [""; 0]);
    }

    #[test]
    fn a_new_set_removes_only_unedited_files_of_the_old() {
        let dir = folder(&[]);
        let target = dir.path().join("new/set");
        put(&target, &["1", "2"], b"old").unwrap();
        write(&target, "2.ans", "edited");
        write(&target, "notes.txt", "");
        let manifest = put(&target, &["1"], b"new").unwrap();
        assert_eq!(names_in(&target), ["1.ans", "1.in", "2.ans", MANIFEST_FILE, "notes.txt"]);
        assert_eq!(altered_files(&target, &manifest), []);
    }

    #[test]
    fn a_file_of_the_user_stops_the_whole_set() {
        let dir = folder(&[("2.in", "mine")]);
        let reason = reason_below(dir.path(), put(dir.path(), &["1", "2"], b"new").unwrap_err());
        assert!(reason.starts_with("2.in: fewest did not write this file"), "{reason}");
        assert_eq!(names_in(dir.path()), ["2.in"]);
    }

    #[test]
    fn a_move_that_was_cut_short_is_taken_over() {
        let dir = folder(&[]);
        put(dir.path(), &["1"], b"old").unwrap();
        fs::rename(dir.path().join(MANIFEST_FILE), dir.path().join(PENDING_FILE)).unwrap();
        put(dir.path(), &["1"], b"new").unwrap();
        assert_eq!(names_in(dir.path()), ["1.ans", "1.in", MANIFEST_FILE]);
    }

    #[test]
    fn edited_and_missing_files_are_told_apart() {
        let dir = folder(&[]);
        let manifest = put(dir.path(), &["1"], b"old").unwrap();
        write(dir.path(), "1.in", "new");
        fs::remove_file(dir.path().join("1.ans")).unwrap();
        let altered = altered_files(dir.path(), &manifest);
        assert_eq!(altered, [("1.in".into(), true), ("1.ans".into(), false)]);
    }
}
