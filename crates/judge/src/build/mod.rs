//! Building a source once, in a sandbox, and keeping the result.

mod scan;
mod source;

use std::collections::BTreeMap;
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use fewest_files::{
    Scratch, cache_dir, files_under, hash, hash_parts, printable, read, write_atomic,
};
use fewest_problem::parse_duration;
use fewest_sandbox::{
    Exit, Job, Limits, Sandbox, Stop, anonymous_file, read_plain_file, sealed_file,
};
use serde::{Deserialize, Serialize};

pub use source::{Signature, Source};

use crate::language::{Language, Toolchain, expand};
use crate::{Judge, JudgeFault};
use source::Unit;

const COMPILE_TIME: Duration = Duration::from_secs(30);
const COMPILE_MEMORY: u64 = 2 << 30;
const MAX_PROGRAM_BYTES: u64 = 256 << 20;
/// Java keeps a class in a folder for each part of its package's name.
const MAX_PROGRAM_DEPTH: usize = 16;
const LOG_LINES: usize = 30;
const RECORD_FILE: &str = "build.json";

/// A source, built.
#[derive(Clone, Debug)]
pub struct Program {
    /// Changes whenever anything that the build depends on does.
    pub key: String,
    pub(crate) language: Language,
    pub(crate) toolchain: Arc<Toolchain>,
    pub(crate) dir: PathBuf,
    pub(crate) entry: String,
    pub(crate) is_function: bool,
    /// The name that the compiler knew the source by, and the user's name for it.
    pub(crate) names: (String, String),
}

/// Why there is no program.
#[derive(Debug)]
pub enum BuildError {
    /// The source does not compile. The text is safe to show.
    Rejected(String),
    /// The judge could not try.
    Fault(JudgeFault),
}

impl<E: Into<JudgeFault>> From<E> for BuildError {
    fn from(error: E) -> Self {
        Self::Fault(error.into())
    }
}

/// What the cache holds for a key: the hash of each file, or the compiler's log.
#[derive(Serialize, Deserialize)]
enum Record {
    Built(BTreeMap<String, String>),
    Rejected(String),
}

impl Program {
    /// Puts the user's name for the source back into a message.
    pub(crate) fn with_own_name(&self, message: &str) -> String {
        message.replace(&self.names.0, &self.names.1)
    }
}

impl Judge {
    /// Builds `source`, or finds it in the cache. With a `signature`, a bare function is wrapped
    /// in a driver. The compiler cannot read `hidden`.
    pub fn build(
        &self,
        source: &Source,
        signature: Option<&Signature>,
        hidden: &[PathBuf],
    ) -> Result<Program, BuildError> {
        let language = self.languages().named(&source.language).map_err(JudgeFault)?;
        let toolchain = self.toolchain(language)?;
        let unit = source.unit(language, signature);
        let layers = self.settings().layers;
        let key = hash_parts([serde_json::to_vec(&(&unit, language, &toolchain.identity, layers))
            .map_err(JudgeFault::new)?]);
        let home = cache_dir().join("builds").join(&key);
        let own_name = source.name.rsplit('/').next().unwrap_or_default().to_owned();
        let program = Program {
            key,
            language: language.clone(),
            toolchain,
            dir: home.join("program"),
            entry: unit.entry.clone(),
            is_function: unit.is_function,
            names: (unit.source.clone(), own_name),
        };
        let record = match recall(&home) {
            Some(record) => record,
            None => self.compile(&program, &unit, hidden, &home)?,
        };
        let Record::Rejected(log) = record else { return Ok(program) };
        let mut message = scan::lookalikes(&scan::bare_code(&source.text, language.syntax));
        let log = printable(program.with_own_name(&log));
        message.extend(
            log.lines()
                .take(LOG_LINES)
                .map(|line| fewest_files::excerpt(line.replace('\t', "    "), 200)),
        );
        if log.lines().count() > LOG_LINES {
            message.push("[the rest of the log is cut]".into());
        }
        Err(BuildError::Rejected(message.join("\n")))
    }

    fn compile(
        &self,
        program: &Program,
        unit: &Unit,
        hidden: &[PathBuf],
        home: &Path,
    ) -> Result<Record, BuildError> {
        let (language, scratch) =
            (&program.language, Scratch::inside(home.parent().unwrap_or(home))?);
        let _turn = self.share_machine();
        let mut sandbox = self.sandbox(&program.toolchain, None, hidden)?;
        let optional = self.supported_flags(program, &mut sandbox)?;
        let staged = scratch.path().join("build");
        let mut compiled = self.run_compiler(program, &mut sandbox, unit, optional)?;
        let cures = |(symptom, _): &(&String, _)| {
            compiled.as_ref().is_err_and(|(log, _)| log.contains(*symptom))
        };
        if let Some((_, flags)) = language.retry.iter().find(cures) {
            compiled = self.run_compiler(program, &mut sandbox, unit, flags.clone())?.or(compiled);
        }
        let record = match compiled {
            Err((log, Some(_))) => return Ok(Record::Rejected(log)),
            Err((log, None)) => Record::Rejected(log),
            Ok(()) => {
                let is_kept = |name: &str| {
                    let matches = |it: &String| {
                        it.strip_prefix('*').map_or(it == name, |end| name.ends_with(end))
                    };
                    language.keep.is_empty() || language.keep.iter().any(matches)
                };
                let mut hashes = BTreeMap::new();
                let work = sandbox.work_dir();
                for path in files_under(&work, MAX_PROGRAM_DEPTH)? {
                    let name =
                        path.strip_prefix(&work).unwrap_or(&path).to_string_lossy().into_owned();
                    if let Some(contents) =
                        is_kept(&name).then(|| read_plain_file(&path, MAX_PROGRAM_BYTES)).flatten()
                    {
                        write_atomic(&staged.join("program").join(&name), &contents)?;
                        hashes.insert(name, hash(&contents));
                    }
                }
                if hashes.is_empty() {
                    Record::Rejected("the compiler made no program".into())
                } else {
                    Record::Built(hashes)
                }
            }
        };
        write_atomic(
            &staged.join(RECORD_FILE),
            &serde_json::to_vec(&record).map_err(JudgeFault::new)?,
        )?;
        // What is there already is either another process's equal build, or damaged.
        if std::fs::rename(&staged, home).is_err() && recall(home).is_none() {
            let _ = std::fs::rename(home, scratch.path().join("damaged"));
            std::fs::rename(&staged, home).or_else(|error| recall(home).map(drop).ok_or(error))?;
        }
        Ok(record)
    }

    /// The optional flags, if this compiler builds an empty C program with them. If it builds none
    /// at all, it is broken, and that must not be blamed on a solution.
    fn supported_flags(
        &self,
        program: &Program,
        sandbox: &mut Sandbox,
    ) -> Result<Vec<String>, JudgeFault> {
        let language = &program.language;
        if language.optional_flags.is_empty() {
            return Ok(Vec::new());
        }
        let identity = format!(
            "{} {:?}",
            program.toolchain.identity,
            (&language.compile, &language.standard, &language.flags, &language.optional_flags)
        );
        let remembered = cache_dir().join("tools").join(hash_parts([identity]));
        if let Some(flags) = read(&remembered).ok().and_then(|it| serde_json::from_slice(&it).ok())
        {
            return Ok(flags);
        }
        let unit =
            Source::from_bytes("", language, b"int main() { return 0; }\n").unit(language, None);
        let mut attempt =
            |flags: &[String]| self.run_compiler(program, sandbox, &unit, flags.to_vec());
        let mut flags = language.optional_flags.clone();
        if attempt(&flags)?.is_err() {
            flags.clear();
            if let Err((log, _)) = attempt(&flags)? {
                let log = fewest_files::excerpt(log.trim(), 300);
                return Err(JudgeFault(format!(
                    "the {} compiler fails on an empty program ({log}); {}",
                    language.name, language.install
                )));
            }
        }
        write_atomic(&remembered, &serde_json::to_vec(&flags).map_err(JudgeFault::new)?)?;
        Ok(flags)
    }

    /// The inner error is the log, and the limit that was passed if one was.
    fn run_compiler(
        &self,
        program: &Program,
        sandbox: &mut Sandbox,
        unit: &Unit,
        optional_flags: Vec<String>,
    ) -> Result<Result<(), (String, Option<Stop>)>, JudgeFault> {
        let language = &program.language;
        sandbox.clear()?;
        unit.files.iter().try_for_each(|(name, text)| sandbox.put(name, text.as_bytes()))?;
        if language.compile.is_empty() {
            return Ok(Ok(()));
        }
        let extension = Path::new(&unit.source).extension();
        let is_code = |name: &&String| {
            self.languages().of(Path::new(name)).is_some_and(|it| it.syntax == language.syntax)
        };
        let others = unit
            .files
            .keys()
            .filter(is_code)
            .filter(|it| ![&unit.source, &unit.entry].contains(it));
        let lists = [
            ("{other-sources}", others.map(|name| format!("./{name}")).collect()),
            ("{flags}", language.flags.clone()),
            ("{standard}", Vec::from_iter(language.standard.clone())),
            ("{optional-flags}", optional_flags),
            (
                "{sources}",
                unit.files
                    .keys()
                    .filter(|it| Path::new(it).extension() == extension)
                    .cloned()
                    .collect(),
            ),
        ];
        let values = [
            program.toolchain.values().as_slice(),
            &[("{source}", unit.source.clone()), ("{entry}", unit.entry.clone())],
        ]
        .concat();
        let allowed = language.compile_time.as_deref().and_then(|it| parse_duration(it).ok());
        let cpu = allowed.unwrap_or(COMPILE_TIME).mul_f64(self.settings().time_scale.max(1.0));
        let job = Job {
            command: expand(&language.compile, &lists, &values)
                .into_iter()
                .map(Into::into)
                .collect(),
            environment: program.toolchain.environment(language),
            limits: Limits {
                cpu,
                wall: cpu + Duration::from_secs(10),
                memory: COMPILE_MEMORY,
                output: MAX_PROGRAM_BYTES,
                tasks: 1024,
            },
            ignores_broken_pipe: false,
        };
        let said = anonymous_file()?;
        sandbox.start(&job, sealed_file(b"")?.as_fd(), said.as_fd())?;
        let usage = sandbox.wait()?;
        let log = String::from_utf8_lossy(&crate::run::contents(&said, 16 << 10)?).into_owned()
            + &usage.stderr;
        let passed = match usage.stop {
            None if usage.exit == Exit::Code(0) => return Ok(Ok(())),
            None if log.contains("No space left on device") => {
                return Err(JudgeFault("the disk is full".into()));
            }
            None => return Ok(Err((log, None))),
            Some(Stop::Cpu | Stop::Wall) => format!("{} s", cpu.as_secs()),
            Some(Stop::Memory) => format!("{} MiB of memory", COMPILE_MEMORY >> 20),
            Some(Stop::Output | Stop::Files) => {
                format!("{} MiB of output", MAX_PROGRAM_BYTES >> 20)
            }
            Some(Stop::Tasks) => "processes".to_owned(),
        };
        Ok(Err((format!("the compiler was stopped at its limit of {passed}\n{log}"), usage.stop)))
    }
}

/// The record in `home`, if it and its files are whole.
fn recall(home: &Path) -> Option<Record> {
    let record = serde_json::from_slice(&read(&home.join(RECORD_FILE)).ok()?).ok()?;
    let is_whole = |(name, known): (&String, &String)| {
        read(&home.join("program").join(name)).is_ok_and(|it| hash(&it) == *known)
    };
    match &record {
        Record::Built(hashes) if !hashes.iter().all(is_whole) => None,
        _ => Some(record),
    }
}
