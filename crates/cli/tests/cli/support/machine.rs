//! Where the tests find the repository, the binary, the toolchains and their shared cache.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// The repository's root. CI names a copy when it runs these tests as another user.
pub fn root() -> PathBuf {
    match std::env::var_os("FEWEST_TEST_ROOT") {
        Some(copy) => copy.into(),
        None => Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."),
    }
}

/// The text of a file in the repository.
pub fn read_from_repository(name: &str) -> String {
    std::fs::read_to_string(root().join(name)).unwrap()
}

/// The binary under test: the one that cargo built, unless `FEWEST_TEST_BINARY` names another.
pub fn binary() -> PathBuf {
    match std::env::var_os("FEWEST_TEST_BINARY") {
        Some(other) => other.into(),
        None => env!("CARGO_BIN_EXE_fewest").into(),
    }
}

pub fn is_root() -> bool {
    // SAFETY: the call takes no argument and cannot fail.
    unsafe { libc::geteuid() == 0 }
}

/// `PATH` without launchers such as pyenv's, if the system has a Python of its own. A launcher
/// takes longer to start than most tests take to run.
pub fn path_without_launchers() -> OsString {
    let path = std::env::var_os("PATH").unwrap_or_default();
    if !Path::new("/usr/bin/python3").exists() {
        return path;
    }
    let folders = std::env::split_paths(&path).filter(|folder| !folder.ends_with(".pyenv/shims"));
    std::env::join_paths(folders).unwrap()
}

/// The cache that tests share, so that each toolchain is probed, and each program, table and set
/// of tests is made, only once. It starts empty in every run and is removed at the end, so no run
/// depends on an earlier one.
pub fn shared_cache() -> &'static Path {
    static SHARED_CACHE: OnceLock<PathBuf> = OnceLock::new();

    extern "C" fn remove_shared_cache() {
        if let Some(cache) = SHARED_CACHE.get() {
            // It is too late to fail a test, and what stays is only a temporary folder.
            let _ = std::fs::remove_dir_all(cache);
        }
    }

    SHARED_CACHE.get_or_init(|| {
        // A static is never dropped, so the C library is asked to clean up.
        // SAFETY: the handler takes no argument and does not unwind.
        unsafe { libc::atexit(remove_shared_cache) };
        tempfile::Builder::new().prefix("fewest-test-cache").tempdir().unwrap().keep()
    })
}
