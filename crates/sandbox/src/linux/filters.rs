//! Landlock and seccomp together: what the supervisor prepares, and what each program applies.

use std::io;
use std::path::{Path, PathBuf};

use crate::layers::{Layer, Layers, Refusal};
use crate::system::filesystem::Ruleset;
use crate::system::seccomp::{Seccomp, SignalScope};

/// The Landlock rules and the seccomp filters of one sandbox. Each is `None` if it is not in force.
pub(crate) struct Filters {
    landlock: Option<Ruleset>,
    seccomp: Option<Seccomp>,
}

impl Filters {
    /// Prepares those that are `wanted`, and adds a refusal for each that the system does not allow.
    /// The supervisor calls it once it has set all else up, because seccomp then binds it too.
    pub fn prepare(
        wanted: Layers,
        readable: &[PathBuf],
        work_dir: &Path,
        refusals: &mut Vec<Refusal>,
    ) -> Self {
        let mut filters = Self { landlock: None, seccomp: None };
        if wanted.landlock {
            match Ruleset::new(readable, work_dir) {
                Ok(ruleset) => filters.landlock = Some(ruleset),
                Err(error) => refusals.push(Refusal::new(Layer::Landlock, error)),
            }
        }
        // With huge pages, touching one byte of a large array would make 2 MiB resident. Programs
        // inherit this setting, and seccomp forbids changing it.
        let _ = rustix::thread::disable_transparent_huge_pages(true);
        if wanted.seccomp {
            let signals_are_confined = wanted.namespaces
                || filters.landlock.as_ref().is_some_and(Ruleset::confines_signals);
            let scope =
                if signals_are_confined { SignalScope::Unfiltered } else { SignalScope::OwnGroup };
            match Seccomp::install(scope) {
                Ok(seccomp) => filters.seccomp = Some(seccomp),
                Err(error) => refusals.push(Refusal::new(Layer::Seccomp, error)),
            }
        }
        filters
    }

    pub fn has_landlock(&self) -> bool {
        self.landlock.is_some()
    }

    pub fn has_seccomp(&self) -> bool {
        self.seccomp.is_some()
    }

    /// Binds the calling process. It runs in the program's own process, just before exec.
    pub fn apply(&self) -> io::Result<()> {
        if let Some(ruleset) = &self.landlock {
            ruleset.apply()?;
        }
        if let Some(seccomp) = &self.seccomp {
            seccomp.apply_signal_filter()?;
        }
        Ok(())
    }
}
