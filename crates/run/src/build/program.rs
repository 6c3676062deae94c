//! The result of a build.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;

use elf::ElfStream;
use elf::abi::{PF_W, PT_LOAD};
use elf::endian::AnyEndian;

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
    /// What the compiler said as it built it.
    pub(crate) warnings: String,
    /// The size of its static arrays, where the rules hold that to the memory limit.
    pub(crate) static_bytes: Option<u64>,
}

impl Program {
    /// Whether the source only defines a function, which a driver calls.
    pub fn is_function(&self) -> bool {
        self.is_function
    }

    /// Whether the compiler warned of a function that has a type and no `return` at all. Once
    /// optimised, such a function runs on into whatever follows it.
    pub(crate) fn never_returns_a_value(&self) -> bool {
        self.warnings.contains("no return statement in function returning non-void")
    }

    /// The memory that its writable data take when it is loaded, if it is one native executable.
    /// Code is left out, since a static build holds libraries that a contest's own would not.
    pub(crate) fn measure_static_bytes(&self) -> Option<u64> {
        let file = File::open(self.dir.join(self.language.keep.first()?)).ok()?;
        let executable = ElfStream::<AnyEndian, _>::open_stream(file).ok()?;
        let data = executable
            .segments()
            .iter()
            .filter(|segment| segment.p_type == PT_LOAD && segment.p_flags & PF_W != 0);
        Some(data.map(|segment| segment.p_memsz).fold(0, u64::saturating_add))
    }

    /// Puts the user's name for the source file back into a message.
    pub(crate) fn with_own_name(&self, message: &str) -> String {
        message.replace(&self.built_name, &self.own_name)
    }
}
