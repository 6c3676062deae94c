//! What every build and run shares: settings, toolchains, and the machine itself.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use fewest_files::{FileError, cache_dir, create_dir};
use fewest_problem::Verdict;
use fewest_sandbox::{Layers, Policy, Sandbox, SandboxError, allows_programs};

use crate::{Language, Languages, Toolchain};

/// A failure of the judge itself. It is never the contestant's fault.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct JudgeFault(pub String);

impl JudgeFault {
    /// Takes any error's message.
    pub fn new(error: impl std::fmt::Display) -> Self {
        Self(error.to_string())
    }
}

macro_rules! fault_from {
    ($($error:ty),*) => {$(
        impl From<$error> for JudgeFault {
            fn from(error: $error) -> Self {
                Self::new(error)
            }
        }
    )*};
}
fault_from!(FileError, SandboxError, std::io::Error);

/// How to judge.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// How many programs run at once.
    pub jobs: usize,
    /// What every time limit is multiplied by.
    pub time_scale: f64,
    /// The protections to try.
    pub layers: Layers,
    /// Whether to refuse to run programs that the protections do not contain.
    pub require_sandbox: bool,
}

/// News of work in progress.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// Something other than running tests has begun.
    Step(&'a str),
    /// A test of this solution has its verdict.
    Judged {
        /// The solution.
        solution: &'a str,
        /// The verdict.
        verdict: Verdict,
        /// Tests judged so far.
        done: usize,
        /// Tests in all.
        total: usize,
    },
    /// The first sandbox is open with these protections.
    Protected(Layers),
}

/// Told of [`Event`]s, from any thread.
pub type Listener = Box<dyn Fn(Event) + Send + Sync>;

type Found = Result<Arc<Toolchain>, JudgeFault>;

/// Builds and runs programs.
pub struct Judge {
    languages: Languages,
    settings: Settings,
    listener: Listener,
    toolchains: Mutex<HashMap<String, Found>>,
    protection: OnceLock<Layers>,
    /// Held for reading by whatever may share the machine, and for writing by a run that may not.
    machine: RwLock<()>,
}

impl Judge {
    /// Makes a judge. Nothing is started yet.
    pub fn new(languages: Languages, settings: Settings, listener: Listener) -> Self {
        Self {
            languages,
            settings,
            listener,
            toolchains: Mutex::default(),
            protection: OnceLock::new(),
            machine: RwLock::default(),
        }
    }

    /// The known languages.
    pub fn languages(&self) -> &Languages {
        &self.languages
    }

    /// The settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Passes an event to the listener.
    pub fn tell(&self, event: Event) {
        (self.listener)(event);
    }

    /// The language's toolchain, looked for once.
    pub fn toolchain(&self, language: &Language) -> Result<Arc<Toolchain>, JudgeFault> {
        let mut found = self.toolchains.lock().unwrap_or_else(PoisonError::into_inner);
        found
            .entry(language.id.clone())
            .or_insert_with(|| Toolchain::find(language).map(Arc::new).map_err(JudgeFault))
            .clone()
    }

    /// The protections that this machine allows, and why any are missing.
    pub fn probe(&self) -> Result<(Layers, Vec<String>), JudgeFault> {
        let sandbox = Sandbox::open(&self.policy()?)?;
        Ok((sandbox.layers(), sandbox.notes().to_vec()))
    }

    /// The protections in force. It is an error if they are required and do not contain programs.
    pub fn protection(&self) -> Result<Layers, JudgeFault> {
        match self.protection.get() {
            Some(layers) => self.accept(*layers),
            None => self.accept(self.probe()?.0),
        }
    }

    fn accept(&self, layers: Layers) -> Result<Layers, JudgeFault> {
        if self.settings.require_sandbox && !layers.contains_programs() {
            let names = layers.names().join(", ");
            return Err(JudgeFault(format!(
                "the sandbox is required, but only this is in force: {names}. `fewest doctor` says why"
            )));
        }
        if self.protection.set(layers).is_ok() {
            self.tell(Event::Protected(layers));
        }
        Ok(layers)
    }

    fn policy(&self) -> Result<Policy, JudgeFault> {
        let mut base = std::env::temp_dir();
        if !allows_programs(&base) {
            base = cache_dir().join("runs");
            create_dir(&base)?;
        }
        Ok(Policy {
            base,
            program: None,
            readable: Vec::new(),
            hidden: vec![cache_dir()],
            layers: self.settings.layers,
        })
    }

    pub(crate) fn sandbox(
        &self,
        toolchain: &Toolchain,
        program: Option<&Path>,
        hidden: &[PathBuf],
    ) -> Result<Sandbox, JudgeFault> {
        let mut policy = self.policy()?;
        policy.program = program.map(Path::to_owned);
        policy.readable.clone_from(&toolchain.readable);
        policy.hidden.extend(hidden.iter().filter(|path| path.to_str().is_some()).cloned());
        let sandbox = Sandbox::open(&policy)?;
        self.accept(sandbox.layers())?;
        Ok(sandbox)
    }

    pub(crate) fn share_machine(&self) -> RwLockReadGuard<'_, ()> {
        self.machine.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn take_machine(&self) -> RwLockWriteGuard<'_, ()> {
        self.machine.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `work` on up to [`Settings::jobs`] threads, but no more than `most`.
    pub fn in_parallel(&self, most: usize, work: impl Fn() + Sync) {
        std::thread::scope(|scope| {
            for _ in 1..self.settings.jobs.min(most) {
                scope.spawn(&work);
            }
            work();
        });
    }
}
