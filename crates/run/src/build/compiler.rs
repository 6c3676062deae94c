//! Running a language's compiler in a sandbox.

use std::io::{Read, Seek};
use std::ops::RangeInclusive;
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::time::Duration;

use fewest_files::{Cache, CachePart, hash_parts, read_sealed, write_sealed};
use fewest_sandbox::{Exit, Job, Limits, Sandbox, Stop, anonymous_file, sealed_file};
use fewest_task::parse_duration;

use crate::error::RunError;
use crate::language::definition::{Language, Preparation};
use crate::language::languages::Languages;
use crate::language::toolchain::Toolchain;
use crate::source::code::Source;
use crate::symptoms::machine_fault;
use crate::unit::layout::Unit;

/// In a command, this stands for the folder that the language's preparation left.
pub(super) const PREPARED: &str = "{prepared}";
const DEFAULT_CPU_TIME: Duration = Duration::from_secs(30);
/// How much longer than its CPU time a compiler may take in real time.
const EXTRA_WALL_TIME: Duration = Duration::from_secs(10);
const MAX_MEMORY: u64 = 2 << 30;
const MAX_TASKS: u64 = 1024;
/// The largest file that a compiler may write.
pub(super) const MAX_FILE_BYTES: u64 = 256 << 20;
/// How much of a compiler's standard output goes into its log.
const MAX_STDOUT_BYTES: u64 = 16 << 10;
/// It includes a header, since a compiler that lacks the standard ones is broken too.
const EMPTY_C_PROGRAM: &[u8] =
    b"#ifdef __cplusplus\n#include <cstdio>\n#else\n#include <stdio.h>\n\
    #endif\nint main() { return 0; }\n";
/// A shell, such as a compiler's wrapper, exits with 128 plus the signal that ended its command.
const SHELL_SIGNAL_CODES: RangeInclusive<i32> = 129..=159;

/// How a run of the compiler came out.
pub(super) enum Compilation {
    /// The program is in the work directory, and the log has any warnings.
    Succeeded { log: String },
    /// The compiler refused the source.
    Rejected { log: String },
    /// The compiler passed a limit, which on a less busy machine it might not.
    Stopped { log: String },
}

impl Compilation {
    /// The compiler's log, if it made no program.
    fn failure_log(&self) -> Option<&str> {
        match self {
            Self::Succeeded { .. } => None,
            Self::Rejected { log } | Self::Stopped { log } => Some(log),
        }
    }
}

/// A language's compiler in an open sandbox.
pub(super) struct Compiler<'a> {
    pub sandbox: Sandbox,
    pub languages: &'a Languages,
    pub language: &'a Language,
    pub toolchain: &'a Toolchain,
    pub cache: &'a Cache,
    pub time_scale: f64,
    /// What `{prepared}` stands for. Without it, the words that hold that name are left out.
    pub prepared: Option<PathBuf>,
}

impl Compiler<'_> {
    /// Compiles `unit`. What the cache says of the optional flags is checked before a source is
    /// rejected, since the compiler or its libraries may have changed.
    pub fn compile(&mut self, unit: &Unit) -> Result<Compilation, RunError> {
        let Some(remembered) = self.remembered_flags() else {
            let flags = self.supported_flags()?;
            return self.compile_with(unit, &flags);
        };
        let compilation = self.compile_with(unit, &remembered)?;
        if let Compilation::Rejected { .. } = compilation {
            let flags = self.supported_flags()?;
            if flags != remembered {
                return self.compile_with(unit, &flags);
            }
        }
        Ok(compilation)
    }

    /// Runs the command that prepares for later builds, and says whether it succeeded.
    pub fn prepare(&mut self, preparation: &Preparation) -> Result<bool, RunError> {
        let flags = match self.remembered_flags() {
            Some(remembered) => remembered,
            None => self.supported_flags()?,
        };
        let unit = Unit { files: preparation.files.clone(), ..Unit::default() };
        Ok(self.run_command(&preparation.command, &unit, &flags)?.failure_log().is_none())
    }

    /// Compiles `unit` with these optional flags. If the log shows a failure that the language has
    /// flags against, it tries once more with those, and the first log stands if that fails too.
    fn compile_with(
        &mut self,
        unit: &Unit,
        optional_flags: &[String],
    ) -> Result<Compilation, RunError> {
        let first = self.run(unit, optional_flags)?;
        if let Some(log) = first.failure_log()
            && let Some((_, flags)) =
                self.language.retry.iter().find(|(symptom, _)| log.contains(*symptom))
            && let second @ Compilation::Succeeded { .. } = self.run(unit, flags)?
        {
            return Ok(second);
        }
        Ok(first)
    }

    /// What [`Self::supported_flags`] last found for this compiler.
    fn remembered_flags(&self) -> Option<Vec<String>> {
        serde_json::from_slice(&read_sealed(&self.supported_flags_file())?).ok()
    }

    /// The language's optional flags if this compiler supports them, and otherwise none.
    fn supported_flags(&mut self) -> Result<Vec<String>, RunError> {
        if self.language.optional_flags.is_empty() {
            return Ok(Vec::new());
        }
        let flags = self.try_optional_flags()?;
        let json = serde_json::to_vec(&flags).expect("flags are strings");
        // If they cannot be kept, they are simply tried again next time.
        let _ = write_sealed(&self.supported_flags_file(), &json);
        Ok(flags)
    }

    /// Where the cache remembers which flags this compiler supports.
    fn supported_flags_file(&self) -> PathBuf {
        let Language { compile, standard, flags, optional_flags, .. } = self.language;
        let command = (compile, standard, flags, optional_flags);
        let key = hash_parts([format!("{} {command:?}", self.toolchain.identity)]);
        self.cache.dir(CachePart::Tools).join(key)
    }

    /// Builds an empty C program with the optional flags, and gives them if that works. A compiler
    /// that fails even without them is broken, which must not be blamed on a solution.
    fn try_optional_flags(&mut self) -> Result<Vec<String>, RunError> {
        let language = self.language;
        let unit = Unit::new(&Source::from_bytes("", language, EMPTY_C_PROGRAM), language, None);
        if let Compilation::Succeeded { .. } = self.run(&unit, &language.optional_flags)? {
            return Ok(language.optional_flags.clone());
        }
        match self.run(&unit, &[])?.failure_log() {
            None => Ok(Vec::new()),
            Some(log) => Err(RunError::BrokenCompiler {
                language: language.name.clone(),
                log: log.to_owned(),
                advice: language.install.clone(),
            }),
        }
    }

    /// Runs the compiler once, in a directory that holds only the unit's files.
    fn run(&mut self, unit: &Unit, optional_flags: &[String]) -> Result<Compilation, RunError> {
        let mut command = self.language.compile.clone();
        command.retain(|word| self.prepared.is_some() || !word.contains(PREPARED));
        self.run_command(&command, unit, optional_flags)
    }

    fn run_command(
        &mut self,
        command: &[String],
        unit: &Unit,
        optional_flags: &[String],
    ) -> Result<Compilation, RunError> {
        self.sandbox.clear()?;
        for (name, text) in &unit.files {
            self.sandbox.put(name, text.as_bytes())?;
        }
        if command.is_empty() {
            return Ok(Compilation::Succeeded { log: String::new() });
        }
        let job = self.job(command, unit, optional_flags);
        let mut stdout = anonymous_file()?;
        self.sandbox.start(&job, sealed_file(b"")?.as_fd(), stdout.as_fd())?;
        let usage = self.sandbox.wait()?;

        let mut printed = Vec::new();
        stdout.rewind()?;
        stdout.take(MAX_STDOUT_BYTES).read_to_end(&mut printed)?;
        let log = String::from_utf8_lossy(&printed).into_owned() + &usage.stderr;
        match usage.stop {
            None if usage.exit == Exit::Code(0) => Ok(Compilation::Succeeded { log }),
            None => match disturbance(unit, &job, usage.exit, &log) {
                Some(symptom) => Err(RunError::CompilerDisturbed { symptom }),
                None => Ok(Compilation::Rejected { log }),
            },
            Some(stop) => {
                let limit = describe_limit(stop, job.limits);
                let log = format!("the compiler was stopped at its limit of {limit}\n{log}");
                Ok(Compilation::Stopped { log })
            }
        }
    }

    /// A command of the language's, filled in for `unit`, with its limits.
    fn job(&self, command: &[String], unit: &Unit, optional_flags: &[String]) -> Job {
        let language = self.language;
        let mut placeholders = self.toolchain.placeholders(language);
        placeholders.set("{source}", &unit.source_file);
        placeholders.set("{entry}", &unit.entry);
        placeholders.set_list("{standard}", language.standard.clone());
        placeholders.set_list("{optional-flags}", optional_flags.to_vec());
        placeholders.set_list("{sources}", files_like_the_source(unit));
        placeholders.set_list("{other-sources}", self.other_sources(unit));
        // With `-Werror`, our own warnings would reject programs.
        let are_errors = language.flags.iter().any(|flag| flag == "-Werror");
        placeholders
            .set_list("{warnings}", language.warnings.iter().filter(|_| !are_errors).cloned());
        if let Some(dir) = &self.prepared {
            placeholders.set(PREPARED, dir.display());
        }
        let command = placeholders.fill_command(command);

        let own_time = language.compile_time.as_deref().and_then(|time| parse_duration(time).ok());
        // A slow machine gets more time to compile, but a fast one no less.
        let cpu = own_time.unwrap_or(DEFAULT_CPU_TIME).mul_f64(self.time_scale.max(1.0));
        Job {
            command: command.into_iter().map(Into::into).collect(),
            environment: self.toolchain.environment(language),
            limits: Limits {
                cpu,
                wall: cpu + EXTRA_WALL_TIME,
                memory: MAX_MEMORY,
                output: MAX_FILE_BYTES,
                tasks: MAX_TASKS,
            },
            ignores_broken_pipe: false,
        }
    }

    /// The unit's further files of code, apart from the submitted one and its driver.
    fn other_sources(&self, unit: &Unit) -> Vec<String> {
        let mut others = Vec::new();
        for name in unit.files.keys() {
            let syntax = self.languages.of(Path::new(name)).map(|language| language.syntax);
            let is_main = *name == unit.source_file || *name == unit.entry;
            if syntax == Some(self.language.syntax) && !is_main {
                // The dot keeps a name that begins with a dash from being taken for a flag.
                others.push(format!("./{name}"));
            }
        }
        others
    }
}

/// What shows that a compiler which failed did not decide on `unit`, if anything does.
fn disturbance(unit: &Unit, job: &Job, exit: Exit, log: &str) -> Option<String> {
    let signal = match exit {
        Exit::Signal(signal) => Some(signal),
        Exit::Code(code) => SHELL_SIGNAL_CODES.contains(&code).then_some(code - 128),
    };
    if let Some(signal) = signal {
        return Some(format!("it died of signal {signal}"));
    }
    let sources: Vec<&str> = unit.files.values().map(String::as_str).collect();
    machine_fault(log, &sources, &job.limits).map(str::to_owned)
}

/// The unit's files that have the same extension as the submitted one, which is among them.
fn files_like_the_source(unit: &Unit) -> Vec<String> {
    let extension = Path::new(&unit.source_file).extension();
    unit.files.keys().filter(|name| Path::new(name).extension() == extension).cloned().collect()
}

/// The limit at which a compiler was stopped, in words that follow "its limit of".
fn describe_limit(stop: Stop, limits: Limits) -> String {
    match stop {
        Stop::Cpu | Stop::Wall => format!("{} s", limits.cpu.as_secs()),
        Stop::Memory => format!("{} MiB of memory", limits.memory >> 20),
        Stop::Output | Stop::Files => format!("{} MiB of output", limits.output >> 20),
        Stop::Tasks => "processes".to_owned(),
    }
}
