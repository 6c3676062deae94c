//! Landlock: what a program may read and write.

use std::io;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, AccessNet, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    RulesetError, RulesetStatus, Scope, path_beneath_rules,
};

use crate::system::devices::DEVICES;

/// The newest version whose rights these rules were written for, and the first that confines
/// signals. An older kernel enforces as many of the rules as it knows.
const WANTED_ABI: ABI = ABI::V6;

/// Landlock rules that have been handed to the kernel, and can be applied to any number of programs.
pub(super) struct Ruleset {
    rules: RulesetCreated,
    /// The version of Landlock that the kernel has.
    kernel_abi: i64,
}

impl Ruleset {
    /// Rules that allow reading `readable` and writing in `work_dir`, and no TCP at all.
    /// It fails if the kernel has no Landlock.
    pub fn new(readable: &[PathBuf], work_dir: &Path) -> io::Result<Self> {
        let kernel_abi = kernel_abi()?;
        let rules = create_rules(readable, work_dir).map_err(io::Error::other)?;
        Ok(Self { rules, kernel_abi })
    }

    /// Whether these rules keep a program from signalling processes outside it.
    pub fn confines_signals(&self) -> bool {
        self.kernel_abi >= WANTED_ABI as i64
    }

    /// Binds the calling process and all that it starts. Rules that take no effect are an error,
    /// since the judge has been told that this layer is in force.
    pub fn apply(&self) -> io::Result<()> {
        // Applying consumes the rules, so it is done with a copy of their descriptor.
        let status = self.rules.try_clone()?.restrict_self().map_err(io::Error::other)?;
        match status.ruleset {
            RulesetStatus::NotEnforced => Err(io::ErrorKind::Unsupported.into()),
            _ => Ok(()),
        }
    }
}

/// Asks the kernel for its version of Landlock. The error says why it has none.
fn kernel_abi() -> io::Result<i64> {
    const ASK_VERSION: u32 = 1;
    // SAFETY: with this flag the call takes no ruleset, and only returns a number.
    let version: i64 =
        unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_VERSION) }
            as _;
    if version < 1 {
        return Err(io::Error::last_os_error());
    }
    Ok(version)
}

/// Denies every right that Landlock knows, and then grants the few that a program needs.
fn create_rules(readable: &[PathBuf], work_dir: &Path) -> Result<RulesetCreated, RulesetError> {
    let make_special_files =
        AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::MakeSock | AccessFs::MakeFifo;
    let work_rights = AccessFs::from_all(WANTED_ABI) & !make_special_files;
    landlock::Ruleset::default()
        .handle_access(AccessFs::from_all(WANTED_ABI))?
        .handle_access(AccessNet::from_all(WANTED_ABI))?
        .scope(Scope::from_all(WANTED_ABI))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(WANTED_ABI)))?
        // Runtimes read about themselves in `/proc`. What is private to other processes there
        // needs ptrace access, which Landlock denies.
        .add_rules(path_beneath_rules(["/proc"], AccessFs::ReadFile | AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(DEVICES, AccessFs::ReadFile | AccessFs::WriteFile))?
        .add_rules(path_beneath_rules([work_dir], work_rights))
}
