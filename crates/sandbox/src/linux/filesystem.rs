//! Landlock: what a program may read and write.

use std::io;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, AccessNet, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    RulesetError, RulesetStatus, Scope, path_beneath_rules,
};

use super::DEVICES;

/// The newest version whose rights these rules were written for. It adds signals.
const WANTED: ABI = ABI::V6;

pub(super) struct Ruleset {
    rules: RulesetCreated,
    version: i64,
}

impl Ruleset {
    pub fn new(readable: &[PathBuf], work: &Path) -> Result<Self, String> {
        const ASK_VERSION: u32 = 1;
        // SAFETY: with this flag the call takes no ruleset, and only returns a number.
        let version: i64 = unsafe {
            libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_VERSION)
        } as _;
        if version < 1 {
            return Err(io::Error::last_os_error().to_string());
        }
        let special =
            AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::MakeSock | AccessFs::MakeFifo;
        let rules = || -> Result<_, RulesetError> {
            landlock::Ruleset::default()
                .handle_access(AccessFs::from_all(WANTED))?
                .handle_access(AccessNet::from_all(WANTED))?
                .scope(Scope::from_all(WANTED))?
                .create()?
                .add_rules(path_beneath_rules(readable, AccessFs::from_read(WANTED)))?
                // Runtimes read about themselves there. What is private to other processes
                // needs ptrace access, which Landlock denies.
                .add_rules(path_beneath_rules(["/proc"], AccessFs::ReadFile | AccessFs::ReadDir))?
                .add_rules(path_beneath_rules(DEVICES, AccessFs::ReadFile | AccessFs::WriteFile))?
                .add_rules(path_beneath_rules([work], AccessFs::from_all(WANTED) & !special))
        };
        Ok(Self { rules: rules().map_err(|error| error.to_string())?, version })
    }

    pub fn confines_signals(&self) -> bool {
        self.version >= WANTED as i64
    }

    pub fn apply(&self) -> io::Result<()> {
        match self.rules.try_clone()?.restrict_self().map_err(io::Error::other)?.ruleset {
            RulesetStatus::NotEnforced => Err(io::ErrorKind::Unsupported.into()),
            _ => Ok(()),
        }
    }
}
