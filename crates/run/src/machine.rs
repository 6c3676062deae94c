//! The machine that all builds and runs share: its sandboxes, and taking turns on it.

use std::path::{Path, PathBuf};
use std::sync::{
    Mutex, MutexGuard, Once, OnceLock, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard,
};

use fewest_files::{CachePart, create_dir};
use fewest_sandbox::{Layers, Policy, Refusal, Sandbox, allows_programs};
use fewest_task::{Context, Event};

use crate::error::RunError;
use crate::language::toolchain::Toolchain;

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

/// Opens sandboxes, and lets a run have the processors to itself.
pub(crate) struct Machine {
    pub settings: Settings,
    pub context: Context,
    /// The protections that held in the first sandbox.
    layers: OnceLock<Layers>,
    /// Guards the one [`Event::Protected`].
    announcement: Once,
    /// Held for reading by work that may share the processors, and for writing by a run that may not.
    turns: RwLock<()>,
    /// Held while what builds share is looked for or made, so that only one thread makes it.
    preparing: Mutex<()>,
}

impl Machine {
    pub fn new(settings: Settings, context: Context) -> Self {
        Self {
            settings,
            context,
            layers: OnceLock::new(),
            announcement: Once::new(),
            turns: RwLock::default(),
            preparing: Mutex::default(),
        }
    }

    /// Opens an empty sandbox, to see which protections hold and why any do not.
    pub fn probe(&self) -> Result<(Layers, Vec<Refusal>), RunError> {
        let sandbox = Sandbox::open(&self.base_policy()?)?;
        Ok((sandbox.layers(), sandbox.refusals().to_vec()))
    }

    /// The protections that hold. The machine is probed only if no sandbox has shown them yet.
    pub fn layers(&self) -> Result<Layers, RunError> {
        if let Some(layers) = self.layers.get() {
            return Ok(*layers);
        }
        let (layers, _) = self.probe()?;
        Ok(*self.layers.get_or_init(|| layers))
    }

    /// Refuses protections that are weaker than the settings require, and otherwise announces
    /// them, the first time.
    pub fn approve(&self, layers: Layers) -> Result<(), RunError> {
        let contains_programs = layers.contains_programs();
        if self.settings.require_sandbox && !contains_programs {
            return Err(RunError::SandboxRequired { in_force: layers });
        }
        self.announcement.call_once(|| {
            let in_force = &layers.names();
            let mut refused = self.settings.layers.names();
            refused.retain(|name| !in_force.contains(name));
            self.context.emit(Event::Protected { in_force, refused: &refused, contains_programs });
        });
        Ok(())
    }

    /// Opens a sandbox that can read the toolchain and a copy of `program_dir`, but not `hidden`.
    pub fn open_sandbox(
        &self,
        toolchain: &Toolchain,
        program_dir: Option<&Path>,
        hidden: &[PathBuf],
    ) -> Result<Sandbox, RunError> {
        let mut policy = self.base_policy()?;
        policy.program = program_dir.map(Path::to_owned);
        policy.readable.clone_from(&toolchain.readable);
        // A policy travels to the sandbox as JSON, which cannot hold a path that is not UTF-8.
        policy.hidden.extend(hidden.iter().filter(|path| path.to_str().is_some()).cloned());
        let sandbox = Sandbox::open(&policy)?;
        self.layers.get_or_init(|| sandbox.layers());
        self.approve(sandbox.layers())?;
        Ok(sandbox)
    }

    /// What every sandbox has in common. None may read the cache, which holds answers.
    fn base_policy(&self) -> Result<Policy, RunError> {
        let cache = self.context.cache();
        let mut base = std::env::temp_dir();
        if !allows_programs(&base) {
            base = cache.dir(CachePart::Runs);
            create_dir(&base)?;
        }
        Ok(Policy {
            base,
            program: None,
            readable: Vec::new(),
            hidden: vec![cache.root().to_owned()],
            layers: self.settings.layers,
        })
    }

    /// Waits until no run has the machine to itself. A thread that holds a turn must not ask for
    /// another: it would wait for ever behind a run that is waiting to be alone.
    pub fn shared_turn(&self) -> RwLockReadGuard<'_, ()> {
        self.turns.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits until no other thread is preparing for builds. The caller must not hold a turn yet.
    pub fn preparing_turn(&self) -> MutexGuard<'_, ()> {
        self.preparing.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits until nothing else is being built or run.
    pub fn exclusive_turn(&self) -> RwLockWriteGuard<'_, ()> {
        self.turns.write().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use fewest_files::Cache;

    use super::*;

    #[test]
    fn protections_are_announced_once_and_only_if_they_suffice() {
        let (sender, heard) = channel();
        let context = Context::new(Cache::at("unused")).with_listener(move |event| {
            if let Event::Protected { refused, .. } = event {
                sender.send(refused.to_vec()).unwrap();
            }
        });
        let settings =
            Settings { jobs: 1, time_scale: 1.0, layers: Layers::ALL, require_sandbox: true };
        let machine = Machine::new(settings, context);

        let weak = Layers { seccomp: true, ..Layers::default() };
        assert_eq!(
            machine.approve(weak).unwrap_err().to_string(),
            "the sandbox is required, but only this is in force: limits, seccomp. \
             `fewest doctor` says why"
        );
        let enough = Layers { landlock: true, ..weak };
        machine.approve(enough).unwrap();
        machine.approve(enough).unwrap();
        assert_eq!(heard.try_iter().collect::<Vec<_>>(), [["user", "namespaces"]]);
    }
}
