//! Putting a set of tests in a folder: whole or not at all, and beside whatever else is there.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::ProblemError;
use fewest_files::{FileError, Scratch, create_dir, read, uninterrupted, write_atomic};

use crate::{MANIFEST_FILE, Manifest, ManifestFile, ManifestTest};

/// The manifest of a set that is being moved in. If the process is killed just then, it tells
/// the next run which files are the tool's own.
const PENDING_FILE: &str = ".manifest.pending.json";

/// A set that is being written beside its folder.
pub struct Staging {
    scratch: Scratch,
    target: PathBuf,
    earlier: Vec<Manifest>,
}

impl Staging {
    /// Prepares to write a set to `target`.
    pub fn new(target: &Path) -> Result<Self, ProblemError> {
        let target = std::path::absolute(target).map_err(FileError::of("write in", target))?;
        let earlier = [MANIFEST_FILE, PENDING_FILE].map(|name| Manifest::read(&target.join(name)));
        let earlier =
            earlier.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?;
        let existing = target.ancestors().find(|it| it.exists()).unwrap_or(&target);
        Ok(Self { scratch: Scratch::inside(existing)?, target, earlier })
    }

    /// Adds a test.
    pub fn add(&self, test: &ManifestTest, input: &[u8], answer: &[u8]) -> Result<(), FileError> {
        let dir = self.scratch.path().join("set");
        create_dir(&dir)?;
        for ((name, _), contents) in test.files().into_iter().zip([input, answer]) {
            fs::write(dir.join(&name), contents)
                .map_err(FileError::of("write", &self.target.join(name)))?;
        }
        Ok(())
    }

    /// Moves the set in, and removes what is left of the one before.
    pub fn commit(self, manifest: &Manifest) -> Result<(), ProblemError> {
        let staged = self.scratch.path().join("set");
        write_atomic(&staged.join(MANIFEST_FILE), manifest.to_json().as_bytes())?;
        if !self.target.exists() {
            create_dir(self.target.parent().unwrap_or(&self.target))?;
            // Another process may get there first, and then this is an ordinary replacement.
            if uninterrupted(|| fs::rename(&staged, &self.target)).is_ok() {
                return Ok(());
            }
        }
        let files = |manifest: &Manifest| -> Vec<(String, String)> {
            manifest
                .tests
                .iter()
                .flat_map(ManifestTest::files)
                .map(|(name, it)| (name, it.blake3.clone()))
                .collect()
        };
        let ours: HashSet<_> = self.earlier.iter().chain([manifest]).flat_map(files).collect();
        let is_ours = |name: &String| {
            let path = self.target.join(name);
            !path.is_symlink()
                && read(&path)
                    .is_ok_and(|it| ours.contains(&(name.clone(), ManifestFile::of(&it).blake3)))
        };
        let names: Vec<_> = files(manifest).into_iter().map(|(name, _)| name).collect();
        if let Some(name) =
            names.iter().find(|it| self.target.join(it).symlink_metadata().is_ok() && !is_ours(it))
        {
            let cause = "fewest did not write this file, or it has been edited since; nothing was changed. \
                         Move it away, or use --out with another folder";
            return Err(ProblemError::Whole(self.target.join(name), cause.into()));
        }
        let kept: HashSet<_> = names.iter().collect();
        let stale: Vec<_> = ours
            .iter()
            .map(|(name, _)| name)
            .filter(|it| !kept.contains(it) && is_ours(it))
            .collect();
        let pending = self.target.join(PENDING_FILE);
        uninterrupted(|| {
            fs::rename(staged.join(MANIFEST_FILE), &pending)?;
            names
                .iter()
                .try_for_each(|name| fs::rename(staged.join(name), self.target.join(name)))?;
            stale.iter().for_each(|name| _ = fs::remove_file(self.target.join(name)));
            fs::rename(&pending, self.target.join(MANIFEST_FILE))
        })
        .map_err(|error| FileError::of("write in", &self.target)(error).into())
    }
}

/// The files of `manifest` in `dir` that differ from it, each with whether it is there at all.
pub fn altered_files(dir: &Path, manifest: &Manifest) -> Vec<(String, bool)> {
    let altered = |(name, entry): (String, &ManifestFile)| match read(&dir.join(&name)) {
        Ok(contents) if ManifestFile::of(&contents) == *entry => None,
        other => Some((name, !other.is_err_and(|error| error.is_missing()))),
    };
    manifest.tests.iter().flat_map(ManifestTest::files).filter_map(altered).collect()
}
