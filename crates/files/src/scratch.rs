//! Temporary directories that do not outlive the program, even when it is interrupted.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};

use crate::disk::{FileError, create_dir};

static LIVE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static INTERRUPTIBLE: RwLock<()> = RwLock::new(());

fn live() -> MutexGuard<'static, Vec<PathBuf>> {
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A directory that is removed on drop, or by [`remove_all_scratch`].
#[derive(Debug)]
pub struct Scratch(PathBuf);

impl Scratch {
    /// Makes one inside `parent`, so that its contents can be renamed into place.
    pub fn inside(parent: &Path) -> Result<Self, FileError> {
        create_dir(parent)?;
        let mut live = live();
        let path = tempfile::Builder::new()
            .prefix(".fewest-")
            .tempdir_in(parent)
            .map_err(FileError::of("write in", parent))?
            .keep();
        live.push(path.clone());
        Ok(Self(path))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut live = live();
        let _ = std::fs::remove_dir_all(&self.0);
        live.retain(|path| *path != self.0);
    }
}

/// Runs a short step that must not be left half done: [`remove_all_scratch`] waits for it.
pub fn uninterrupted<T>(step: impl FnOnce() -> T) -> T {
    let _guard = INTERRUPTIBLE.read().unwrap_or_else(PoisonError::into_inner);
    step()
}

/// Removes every scratch directory and blocks the making of more. The process must then exit.
pub fn remove_all_scratch() {
    std::mem::forget(INTERRUPTIBLE.write());
    let live = live();
    for path in live.iter() {
        // Another thread may add a last file while the directory is being emptied.
        let _ = (0..5).any(|_| std::fs::remove_dir_all(path).is_ok());
    }
    std::mem::forget(live);
}
