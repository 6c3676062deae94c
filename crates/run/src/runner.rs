//! The entry point for building and running.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use fewest_sandbox::{Layers, Refusal};
use fewest_task::{Context, Event, Limits, Signature, Streams, Task};

use crate::build::builder::Builder;
use crate::build::program::Program;
use crate::error::{BuildError, RunError};
use crate::execute::executor::Executor;
use crate::language::adapted::Checks;
use crate::language::definition::Language;
use crate::language::languages::Languages;
use crate::language::toolchain::{MissingToolchain, Toolchain};
use crate::machine::{Machine, Settings};
use crate::source::code::Source;

/// How the search for a language's toolchain came out.
type Located = Result<Arc<Toolchain>, Arc<MissingToolchain>>;

/// Builds programs and opens sandboxes for them, from any thread.
///
/// Clones are cheap, and share the toolchains and the turns on the machine. All work that runs side
/// by side should use clones of one runner, or a run that must be alone will not be.
#[derive(Clone)]
pub struct Runner {
    languages: Arc<Languages>,
    machine: Arc<Machine>,
    /// By language id.
    toolchains: Arc<Mutex<HashMap<String, Located>>>,
    /// The ids of the variants whose absence has been warned of.
    missed_variants: Arc<Mutex<HashSet<String>>>,
}

impl Runner {
    /// Makes a runner. Nothing is started or looked for yet.
    pub fn new(languages: Languages, settings: Settings, context: Context) -> Self {
        Self {
            languages: Arc::new(languages),
            machine: Arc::new(Machine::new(settings, context)),
            toolchains: Arc::default(),
            missed_variants: Arc::default(),
        }
    }

    /// The languages that sources may be in.
    pub fn languages(&self) -> &Languages {
        &self.languages
    }

    /// The settings that it was made with.
    pub fn settings(&self) -> &Settings {
        &self.machine.settings
    }

    /// The context whose cache holds its builds.
    pub fn context(&self) -> &Context {
        &self.machine.context
    }

    /// The language's toolchain. It is looked for only once, even if it is missing.
    pub fn toolchain(&self, language: &Language) -> Result<Arc<Toolchain>, RunError> {
        let mut toolchains = self.toolchains.lock().unwrap_or_else(PoisonError::into_inner);
        let located = toolchains.entry(language.id.clone()).or_insert_with(|| {
            Toolchain::locate(language, self.context().cache()).map(Arc::new).map_err(Arc::new)
        });
        Ok(located.clone()?)
    }

    /// `source` in the [variant](Task::usual_variants) of its language that `task` is meant for.
    /// If this machine lacks that, the source stays as it is, and there is one warning.
    pub fn in_usual_variant(&self, source: Source, task: &Task) -> Source {
        let id = task.usual_variants.get(&source.language);
        let Some(variant) = id.and_then(|id| self.languages.find(id).ok()) else {
            return source;
        };
        let Err(missing) = self.toolchain(variant) else {
            return Source { language: variant.id.clone(), ..source };
        };
        // A contest's coordinator may have no compilers at all, and leaves the variant to its workers.
        if self.language_of(&source).and_then(|usual| self.toolchain(usual)).is_err() {
            return Source { language: variant.id.clone(), ..source };
        }
        let mut missed = self.missed_variants.lock().unwrap_or_else(PoisonError::into_inner);
        if missed.insert(variant.id.clone()) {
            self.context().emit(Event::Warning(&format!(
                "this problem's own system uses {}, so times and verdicts may differ here: {missing}",
                variant.name
            )));
        }
        source
    }

    /// The protections that this machine allows, and why any that were asked for are missing or weak.
    pub fn probe(&self) -> Result<(Layers, Vec<Refusal>), RunError> {
        self.machine.probe()
    }

    /// The protections in force. It is an error if they are required and do not contain programs.
    /// The first call, or the first sandbox, emits [`Event::Protected`](fewest_task::Event).
    pub fn protection(&self) -> Result<Layers, RunError> {
        let layers = self.machine.layers()?;
        self.machine.approve(layers)?;
        Ok(layers)
    }

    /// Builds `source` in a sandbox that cannot read `hidden`, or finds it in the cache. With a
    /// `signature`, a source that only defines that function is wrapped in a driver.
    ///
    /// This waits for a turn on the machine, so an [`Interactor`](fewest_task::Interactor), which
    /// is called during one, must not call it.
    pub fn build(
        &self,
        source: &Source,
        signature: Option<&Signature>,
        hidden: &[PathBuf],
    ) -> Result<Program, BuildError> {
        self.build_in(self.language_of(source)?, source, signature, hidden)
    }

    /// As [`build`](Self::build), for a solution to `task`, and by that task's rules.
    pub fn build_solution(&self, source: &Source, task: &Task) -> Result<Program, BuildError> {
        let language = self.language_of(source)?.under(task.house_rules);
        let mut program = self.build_solution_in(&language, source, task)?;
        if task.house_rules.limits_static_size {
            program.static_bytes = program.measure_static_bytes();
        }
        Ok(program)
    }

    /// Builds a solution with its language's sanitizers or checks, so that it reports its own
    /// faults. It may then need far more time and memory.
    pub fn build_for_debugging(
        &self,
        source: &Source,
        task: &Task,
        checks: Checks,
    ) -> Result<Program, BuildError> {
        let language = self.language_of(source)?.under(task.house_rules).for_debugging(checks);
        self.build_solution_in(&language, source, task)
    }

    fn language_of(&self, source: &Source) -> Result<&Language, RunError> {
        Ok(self.languages.find(&source.language)?)
    }

    pub(crate) fn build_solution_in(
        &self,
        language: &Language,
        source: &Source,
        task: &Task,
    ) -> Result<Program, BuildError> {
        let unbuffered = task.is_unbuffered.then(|| source.unbuffered(&self.languages));
        let source = unbuffered.as_ref().unwrap_or(source);
        self.build_in(language, source, task.function.as_ref(), &task.hidden)
    }

    fn build_in(
        &self,
        language: &Language,
        source: &Source,
        signature: Option<&Signature>,
        hidden: &[PathBuf],
    ) -> Result<Program, BuildError> {
        let toolchain = self.toolchain(language)?;
        let builder = Builder {
            machine: &self.machine,
            languages: &self.languages,
            language,
            toolchain: &toolchain,
            hidden,
        };
        builder.build(source, signature)
    }

    /// A task's limits for this program, with the time scaled for the machine and the language.
    pub fn limits_for(&self, program: &Program, limits: Limits) -> Limits {
        let factor = self.settings().time_scale * program.language.time_factor.unwrap_or(1.0);
        Limits { time: limits.time.mul_f64(factor), ..limits }
    }

    /// Opens a sandbox for `program` that cannot read `hidden`. `limits` are the task's own, which
    /// this scales by [`limits_for`](Self::limits_for). A function's driver always uses the
    /// standard streams, so `streams` does not apply to it.
    pub fn open(
        &self,
        program: &Program,
        limits: Limits,
        streams: Streams,
        hidden: &[PathBuf],
    ) -> Result<Executor, RunError> {
        let limits = self.limits_for(program, limits);
        let streams = if program.is_function() { Streams::default() } else { streams };
        Executor::open(self.machine.clone(), program.clone(), limits, streams, hidden)
    }
}
