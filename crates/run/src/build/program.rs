//! The result of a build.

use std::path::PathBuf;
use std::sync::Arc;

use crate::language::definition::Language;
use crate::language::toolchain::Toolchain;

/// A source that has been built, and whose files are in the cache.
#[derive(Clone, Debug)]
pub struct Program {
    /// Changes whenever anything that the build depends on does.
    pub key: String,
    pub(crate) language: Language,
    pub(crate) toolchain: Arc<Toolchain>,
    /// The folder that holds its files.
    pub(crate) dir: PathBuf,
    /// The file or class that is run.
    pub(crate) entry: String,
    pub(crate) is_function: bool,
    /// The name that the compiler knew the source file by.
    pub(crate) built_name: String,
    /// The name that the user knows it by.
    pub(crate) own_name: String,
}

impl Program {
    /// Whether the source only defines a function, which a driver calls.
    pub fn is_function(&self) -> bool {
        self.is_function
    }

    /// Puts the user's name for the source file back into a message.
    pub(crate) fn with_own_name(&self, message: &str) -> String {
        message.replace(&self.built_name, &self.own_name)
    }
}
