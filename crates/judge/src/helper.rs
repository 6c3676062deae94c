//! A problem's own programs: generators, validators, checkers and interactors.
//! They are built and run in the sandbox, like any solution.

use std::path::{Path, PathBuf};
use std::time::Duration;

use fewest_files::{excerpt, printable_path};
use fewest_problem::{Convention, Limits, ProblemError, Streams, Verdict};
use fewest_sandbox::{Exit, read_plain_file};

use crate::{BuildError, Execution, Judge, JudgeFault, Languages, Runner, Source, settings_path};

pub(crate) const HELPER_LIMITS: Limits =
    Limits { time: Duration::from_secs(10), memory: 2 << 30, output: 1 << 30 };
/// A checker that writes more than this to standard error has gone wrong.
const MAX_STDERR_BYTES: u64 = 1 << 20;
const TESTLIB: &str = "testlib.h";
const FEEDBACK_DIR: &str = "feedback/";

impl Source {
    /// Reads a program of the problem in `dir`: a file or a folder. If it includes `testlib.h`
    /// and has none beside it, that is taken from the problem or from beside the user's settings.
    pub fn read_helper(
        path: &Path,
        dir: &Path,
        languages: &Languages,
    ) -> Result<Self, ProblemError> {
        let refuse = |cause: &str| ProblemError::Whole(path.to_owned(), cause.to_owned());
        let mut source = Self::read_any(path, languages)?
            .ok_or_else(|| refuse("fewest knows no language for this program"))?;
        let includes = |line: &str| line.trim_start().starts_with('#') && line.contains(TESTLIB);
        if source.text.lines().any(includes) && !source.headers.contains_key(TESTLIB) {
            let places: [PathBuf; 4] = [
                path.with_file_name(TESTLIB),
                dir.join(TESTLIB),
                dir.join("files").join(TESTLIB),
                settings_path().with_file_name(TESTLIB),
            ];
            match places.iter().find(|it| it.is_file()) {
                Some(found) => {
                    _ = source.headers.insert(TESTLIB.into(), fewest_files::read_text(found)?)
                }
                None if ["/usr/include", "/usr/local/include"]
                    .iter()
                    .any(|it| Path::new(it).join(TESTLIB).is_file()) => {}
                None => {
                    return Err(refuse(&format!(
                        "it includes {TESTLIB}; put that beside it, or at {}",
                        printable_path(&places[3])
                    )));
                }
            }
        }
        Ok(source)
    }
}

impl Judge {
    /// Builds one of the problem's own programs and prepares to run it.
    pub(crate) fn helper(
        &self,
        source: &Source,
        limits: Limits,
        streams: Streams,
        hidden: &[PathBuf],
    ) -> Result<Runner<'_>, JudgeFault> {
        match self.build(source, None, hidden) {
            Ok(program) => Runner::new(self, program, limits, streams, hidden),
            Err(BuildError::Rejected(log)) => {
                Err(JudgeFault(format!("{} does not compile:\n{log}", source.name)))
            }
            Err(BuildError::Fault(fault)) => Err(fault),
        }
    }
}

/// What a checker or an interactor decided: `Err` holds its reason for a wrong answer.
pub(crate) type Ruling = Result<(), String>;

impl Runner<'_> {
    /// Lays out the files of a checker or an interactor, and gives its arguments.
    pub(crate) fn stage(
        &self,
        convention: Convention,
        files: [&[u8]; 3],
        extra: &[String],
    ) -> Result<Vec<String>, JudgeFault> {
        let [input, output, answer] = files;
        self.sandbox.clear()?;
        let files: &[(&str, &[u8])] = match convention {
            Convention::Testlib => &[("input", input), ("output", output), ("answer", answer)],
            Convention::Kattis => &[("input", input), ("answer", answer), (FEEDBACK_DIR, b"")],
        };
        files.iter().try_for_each(|(name, contents)| self.sandbox.put(name, contents))?;
        Ok(files.iter().map(|(name, _)| name.to_string()).chain(extra.iter().cloned()).collect())
    }

    /// Whether the program died of an uncaught exception, which exits 1 just as a rejection does.
    pub(crate) fn has_crashed(&self, run: &Execution) -> bool {
        let is_exception =
            self.program.language.crashed.iter().any(|mark| run.stderr.contains(mark));
        run.stop.is_some()
            || !matches!(run.exit, Exit::Code(_))
            || (run.exit != Exit::Code(0) && is_exception)
    }

    /// Reads the decision of a checker or an interactor. Anything but a clear one is a fault.
    pub(crate) fn ruling(
        &self,
        convention: Convention,
        role: &str,
        run: &Execution,
    ) -> Result<Ruling, JudgeFault> {
        let feedback = read_plain_file(
            &self.sandbox.work_dir().join(FEEDBACK_DIR).join("judgemessage.txt"),
            4096,
        );
        let said = excerpt(
            feedback
                .as_deref()
                .filter(|it| !it.is_empty())
                .unwrap_or(run.stderr.as_bytes())
                .trim_ascii(),
            400,
        );
        let fault = |what: &str| {
            Err(JudgeFault(format!(
                "the {role} failed: {what}{}{said}",
                if said.is_empty() { "" } else { "; it said: " }
            )))
        };
        match (convention, run.exit) {
            _ if self.has_crashed(run) => fault(&run.result.message),
            _ if run.stderr_bytes > MAX_STDERR_BYTES => fault("it flooded standard error"),
            (Convention::Testlib, Exit::Code(0)) | (Convention::Kattis, Exit::Code(42)) => {
                Ok(Ok(()))
            }
            (Convention::Testlib, Exit::Code(1 | 2 | 4 | 8))
            | (Convention::Kattis, Exit::Code(43)) => {
                Ok(Err(if said.is_empty() { format!("the {role} rejected it") } else { said }))
            }
            (Convention::Testlib, Exit::Code(7 | 16..)) if run.stderr.starts_with("p") => {
                fault("it gave partial points, which fewest does not support")
            }
            _ if run.result.verdict == Verdict::Accepted => {
                fault("it exited with code 0, not 42 or 43")
            }
            _ => fault(&run.result.message),
        }
    }
}
