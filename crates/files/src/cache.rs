//! The folder where work is kept between runs, and its layout.

use std::path::{Path, PathBuf};

use crate::folders::cache_dir;

/// A folder in which builds, tests and tables are kept. Everything in it can be made again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cache {
    root: PathBuf,
}

/// One of the cache's subfolders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CachePart {
    /// Distance tables that took long to build.
    Tables,
    /// Generated tests, with their manifests.
    Tests,
    /// Compiled programs and compilers' logs.
    Builds,
    /// Test results that `verify` can reuse.
    Results,
    /// Unpacked archives, and files that a worker has fetched.
    Packages,
    /// The problems that ship in the binary, unpacked.
    Shipped,
    /// What is known about each compiler: its version, and the flags that it supports.
    Tools,
    /// Sandboxes, on machines whose temporary folder forbids running programs.
    Runs,
}

impl CachePart {
    /// The parts that outlast a run. Sandboxes remove their own folders.
    pub const LASTING: &[Self] = &[
        Self::Tables,
        Self::Tests,
        Self::Builds,
        Self::Results,
        Self::Packages,
        Self::Shipped,
        Self::Tools,
    ];

    /// The name of the subfolder.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tables => "tables",
            Self::Tests => "tests",
            Self::Builds => "builds",
            Self::Results => "results",
            Self::Packages => "packages",
            Self::Shipped => "shipped",
            Self::Tools => "tools",
            Self::Runs => "runs",
        }
    }
}

impl Cache {
    /// The cache in `root`, which is created when something is first kept there.
    pub fn at(root: impl AsRef<Path>) -> Self {
        // Sandboxes have another working directory, so they need absolute paths.
        let root = root.as_ref();
        Self { root: std::path::absolute(root).unwrap_or_else(|_| root.to_owned()) }
    }

    /// The cache that `FEWEST_CACHE` names, or else the user's own.
    /// A front end calls this once, and passes the result down.
    pub fn from_environment() -> Self {
        Self::at(cache_dir())
    }

    /// The folder that holds all the parts.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The folder of one part. It may not exist yet.
    pub fn dir(&self, part: CachePart) -> PathBuf {
        self.root.join(part.name())
    }
}
