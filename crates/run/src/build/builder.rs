//! From a source to a program, by way of the cache or the compiler.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use fewest_files::{files_under, hash_parts};
use fewest_sandbox::read_plain_file;
use fewest_task::{Event, Signature};

use crate::build::compiler::{Compilation, Compiler, MAX_FILE_BYTES, PREPARED};
use crate::build::prepared::Prepared;
use crate::build::program::Program;
use crate::build::store::{CacheEntry, Draft};
use crate::cut::start_of_log;
use crate::error::{BuildError, RunError};
use crate::language::definition::{Language, Preparation};
use crate::language::languages::Languages;
use crate::language::toolchain::Toolchain;
use crate::machine::Machine;
use crate::source::code::Source;
use crate::source::lookalikes::lookalikes;
use crate::source::scan::{bare_code, without_comments};
use crate::unit::layout::Unit;
use crate::wildcard::name_matches;

/// Java keeps a class in a folder for each part of its package's name.
const MAX_PROGRAM_DEPTH: usize = 16;

/// Builds sources in one language.
pub(crate) struct Builder<'a> {
    pub machine: &'a Machine,
    pub languages: &'a Languages,
    pub language: &'a Language,
    pub toolchain: &'a Arc<Toolchain>,
    /// What the compiler must not read.
    pub hidden: &'a [PathBuf],
}

impl Builder<'_> {
    /// Gives the program from the cache, after compiling it if it is not there.
    pub fn build(
        &self,
        source: &Source,
        signature: Option<&Signature>,
    ) -> Result<Program, BuildError> {
        let with_real_testlib = source.with_real_testlib(self.languages.settings_file());
        let source = with_real_testlib.as_ref().unwrap_or(source);
        let unit = Unit::new(source, self.language, signature).allowing_processes(self.language);
        let key = self.key(&unit)?;
        let cache_entry = CacheEntry::new(self.machine.context.cache(), &key);
        let compilation = match cache_entry.log() {
            Some(log) => Compilation::Succeeded { log },
            None => self.compile_into(&cache_entry, &unit)?,
        };
        let program = Program {
            key,
            language: self.language.clone(),
            toolchain: self.toolchain.clone(),
            dir: cache_entry.program_dir(),
            entry: unit.entry,
            is_function: unit.is_function,
            built_name: unit.source_file,
            own_name: source.file_name(),
            warnings: String::new(),
            static_bytes: None,
        };
        match compilation {
            Compilation::Succeeded { log } => Ok(Program { warnings: log, ..program }),
            Compilation::Rejected { log } | Compilation::Stopped { log } => {
                Err(self.rejection(source, &program.with_own_name(&log)))
            }
        }
    }

    /// A hash of all that the result of a build depends on.
    fn key(&self, unit: &Unit) -> Result<String, RunError> {
        // A compiler that is not contained can include any file, even an answer. Its builds must
        // not be reused where that is forbidden. Which layers do the containing does not matter.
        let is_contained = self.machine.layers()?.contains_programs();
        let inputs = (unit, self.language, &self.toolchain.identity, is_contained);
        Ok(hash_parts([serde_json::to_vec(&inputs).expect("every key in these is a string")]))
    }

    /// Compiles `unit`, and keeps the program if there is one.
    fn compile_into(&self, cache_entry: &CacheEntry, unit: &Unit) -> Result<Compilation, RunError> {
        let draft = cache_entry.draft()?;
        let prepared = self.prepared_for(unit);
        let _turn = self.machine.shared_turn();
        let mut compiler = self.open_compiler(prepared)?;
        let compilation = compiler.compile(unit)?;
        if let Compilation::Succeeded { log } = &compilation {
            if self.collect_program(&compiler.sandbox.work_dir(), &draft)? == 0 {
                return self.without_program();
            }
            draft.commit(log)?;
        }
        Ok(compilation)
    }

    fn open_compiler(&self, prepared: Option<PathBuf>) -> Result<Compiler<'_>, RunError> {
        let mut toolchain = Toolchain::clone(self.toolchain);
        toolchain.readable.extend(prepared.clone());
        Ok(Compiler {
            sandbox: self.machine.open_sandbox(&toolchain, None, self.hidden)?,
            languages: self.languages,
            language: self.language,
            toolchain: self.toolchain,
            cache: self.machine.context.cache(),
            time_scale: self.machine.settings.time_scale,
            prepared,
        })
    }

    /// The folder of the language's preparation, which is made now if need be. It is `None` if
    /// `unit` would not gain by it. That only saves time, so a failure here is left to the build.
    fn prepared_for(&self, unit: &Unit) -> Option<PathBuf> {
        let Language { prepare, compile, standard, flags, optional_flags, .. } = self.language;
        let preparation = prepare.as_ref()?;
        let code = without_comments(unit.files.get(&unit.entry)?, self.language.syntax);
        let is_wanted = preparation.when.as_ref().is_none_or(|sign| sign.is_in(&code));
        // Clang does not look for precompiled headers among the others.
        let is_usable = compile.iter().any(|word| word.contains(PREPARED))
            && !self.toolchain.version.contains("clang");
        if !is_wanted || !is_usable {
            return None;
        }
        let inputs = (preparation, standard, flags, optional_flags, &self.toolchain.identity);
        let key =
            hash_parts([serde_json::to_vec(&inputs).expect("every key in these is a string")]);
        let prepared = Prepared::new(self.machine.context.cache(), &key);
        let _alone = self.machine.preparing_turn();
        // A driver is built for single functions, which seldom make up for the wait.
        if !prepared.is_ready()
            && (unit.is_function || self.prepare(preparation, &prepared).is_err())
        {
            return None;
        }
        // A sandbox's policy cannot hold a path that is not UTF-8.
        Some(prepared.files_dir()).filter(|dir| dir.to_str().is_some())
    }

    fn prepare(&self, preparation: &Preparation, prepared: &Prepared) -> Result<(), RunError> {
        let step = format!("precompiling {}, which later builds will reuse", preparation.what);
        self.machine.context.emit(Event::Step(&step));
        let _turn = self.machine.shared_turn();
        let mut compiler = self.open_compiler(None)?;
        let made = compiler.prepare(preparation)?.then(|| compiler.sandbox.work_dir());
        Ok(prepared.keep(made.as_deref())?)
    }

    /// What it means that the compiler succeeded and made nothing. Where the source names what is
    /// made, as in Java, it may have named nothing. Anywhere else the compiler is at fault.
    fn without_program(&self) -> Result<Compilation, RunError> {
        if self.language.keep.iter().all(|pattern| pattern.contains('*')) {
            return Ok(Compilation::Rejected { log: "the compiler made no program".to_owned() });
        }
        Err(RunError::CompilerDisturbed { symptom: "it made no program".to_owned() })
    }

    /// Copies the files that make up the program from the compiler's directory into `draft`, and
    /// gives their number.
    fn collect_program(&self, work_dir: &Path, draft: &Draft) -> Result<usize, RunError> {
        let keep = &self.language.keep;
        let mut count = 0;
        for path in files_under(work_dir, MAX_PROGRAM_DEPTH)? {
            let name = path.strip_prefix(work_dir).unwrap_or(&path).to_string_lossy();
            let is_kept = keep.is_empty() || keep.iter().any(|kept| name_matches(kept, &name));
            if is_kept && let Some(contents) = read_plain_file(&path, MAX_FILE_BYTES) {
                draft.add_file(&name, &contents)?;
                count += 1;
            }
        }
        Ok(count)
    }

    /// The start of the log, after advice on any characters that only look like ASCII, and before
    /// any on `testlib.h`.
    fn rejection(&self, source: &Source, log: &str) -> BuildError {
        let bare = bare_code(&source.text, self.language.syntax);
        let mut lines: Vec<String> = lookalikes(&bare).iter().map(ToString::to_string).collect();
        lines.extend(start_of_log(log));
        lines.extend(source.testlib_advice(self.languages.settings_file()));
        BuildError::Rejected(lines.join("\n"))
    }
}
