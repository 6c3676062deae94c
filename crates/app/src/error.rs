//! Why a command gave no report.

use std::error::Error;
use std::io;
use std::path::PathBuf;

use fewest_check::CheckError;
use fewest_contest::ContestError;
use fewest_export::ExportError;
use fewest_files::{Diagnostic, FileError, printable, printable_path, shell_quote};
use fewest_judge::JudgingError;
use fewest_problem::DEFINITION_FILE;
use fewest_run::{RunError, UnknownLanguage};
use fewest_task::{Blame, Cancelled, OracleError, ProblemError};

/// Why a command could not do its work. A wrong answer or an invalid input is a finding, and is in
/// the command's report instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AppError {
    /// The path is a file or another system's package, and the command needs a `problem.toml`.
    #[error(
        "{} is not a directory with a {DEFINITION_FILE}; other systems' packages work with judge, \
         run, verify and contest",
        printable_path(.0)
    )]
    NotOwnProblem(PathBuf),

    /// The directory holds no definition.
    #[error("{} has no {DEFINITION_FILE}; `fewest new` starts a problem", printable_path(.0))]
    NoDefinition(PathBuf),

    /// The name is neither a path that exists nor the id of a shipped problem.
    #[error(
        "{} is neither a problem's directory nor a shipped problem; {}",
        printable_path(name),
        suggest(*similar, "`fewest list` shows those")
    )]
    UnknownProblem {
        /// The name that was given.
        name: PathBuf,
        /// The shipped problem that was probably meant.
        similar: Option<&'static str>,
    },

    /// There is no such shipped problem to copy.
    #[error(
        "no shipped problem is called `{}`; {}",
        printable(id),
        suggest(*similar, "`fewest list` shows them")
    )]
    UnknownShippedProblem {
        /// The id that was given.
        id: String,
        /// The shipped problem that was probably meant.
        similar: Option<&'static str>,
    },

    /// The name of a new problem's directory cannot be a problem's id.
    #[error(
        "{}: a problem's directory is named with a-z and 0-9 only, as contest systems insist",
        printable_path(.0)
    )]
    BadProblemName(PathBuf),

    /// Something is in the way of a new problem.
    #[error("{} exists and is not empty; choose another name", printable_path(.0))]
    DirectoryInUse(PathBuf),

    /// No language was named for a solution, and its extension implies none.
    #[error(
        "{}: its extension names no language; use --lang, or one of {}",
        printable_path(path),
        known.join(" ")
    )]
    UnknownExtension {
        /// The solution.
        path: PathBuf,
        /// The usual extension of each language, with its dot.
        known: Vec<String>,
    },

    /// The language that was named is not known.
    #[error(transparent)]
    UnknownLanguage(#[from] UnknownLanguage),

    /// The problem that was named has nothing to validate inputs with.
    #[error("{} has no `validator` in [programs], and no [fields]", printable_path(.0))]
    NoValidator(PathBuf),

    /// The problem has no group with the name that was given.
    #[error("there is no group `{}`; {}", printable(name), printable(list_groups(known)))]
    UnknownGroup {
        /// The name that was given.
        name: String,
        /// The names of the groups that its definition has.
        known: Vec<String>,
    },

    /// An output was to be checked, but the problem is interactive.
    #[error("an interactive problem has no output to check alone; use `fewest run`")]
    Interactive,

    /// A puzzle with rules was to be analysed, but no case of it was given.
    #[error(
        "in a puzzle with rules, the states depend on the case; name an input too, as in \
         `fewest analyze {} INPUT`",
        printable(shell_quote(.0))
    )]
    NoCaseToAnalyze(PathBuf),

    /// A case was to be analysed, but the problem has no rules.
    #[error("only a puzzle with `rules` is analysed case by case; leave out the input")]
    CaseWithoutRules,

    /// The problem has no statement in the language that was asked for.
    #[error("{} has no statement.{language}.md", printable_path(problem))]
    NoStatement {
        /// The problem, as it was named.
        problem: PathBuf,
        /// The code of the language.
        language: String,
    },

    /// A folder of tests was given for a package, which has no reference to check their answers.
    #[error("--tests is for a problem that has a {DEFINITION_FILE}")]
    TestsForPackage,

    /// A counterexample was to be saved in the shipped problem with this id.
    #[error("--save needs a problem of your own; copy this one with `fewest new DIR --from {0}`")]
    SaveInShippedProblem(String),

    /// A counterexample was to be saved in an archive, or in a package whose settings list its tests.
    #[error("--save needs a plain folder, or a problem that has a {DEFINITION_FILE}")]
    SaveInPackage,

    /// A package was to be stress-tested without the two programs that it lacks.
    #[error(
        "{} has no {DEFINITION_FILE}, so name a right solution with --reference and a program \
         that prints inputs with --generator",
        printable_path(.0)
    )]
    NothingToStressWith(PathBuf),

    /// The solution that was to be compared with fails one of the problem's tests.
    #[error(
        "the reference {} is wrong on test {}: {}; mend it, or that test",
        printable_path(.reference), printable(.test), printable(.message)
    )]
    WrongReference {
        /// Its path.
        reference: PathBuf,
        /// The test's name.
        test: String,
        /// What is wrong with its output.
        message: String,
    },

    /// The name for a solution's files is not that of a file in its own folder.
    #[error("`{}` cannot name a solution's files; give --io a plain name such as sum", printable(.0))]
    BadFileName(String),

    /// Named files were asked for in an interactive problem.
    #[error("an interactive problem uses the standard streams; leave out --io")]
    FilesInInteraction,

    /// A looser comparison was asked for where outputs are not simply compared.
    #[error(
        "this problem's own checker decides what is right; leave out --tolerance and --ignore-case"
    )]
    CheckerDecides,

    /// Only a test or a group was to be run, and there is none of that name.
    #[error("there is no test or group `{}`; there are {}", printable(name), printable(known))]
    UnknownTest {
        /// The name that was given.
        name: String,
        /// The start of a list of the names that there are.
        known: String,
    },

    /// No port could be listened on.
    #[error(
        "cannot listen on port {port}: {source}; close what uses it, or choose one with --port"
    )]
    CannotListen {
        /// The last port that was tried.
        port: u16,
        /// What the system said.
        source: io::Error,
    },

    /// No problem was named for verifying, and none was found.
    #[error(
        "there is no {DEFINITION_FILE} under the current directory; name a problem, or start one \
         with `fewest new`"
    )]
    NothingToVerify,

    /// The baseline has a format that this release does not read.
    #[error("{}: a later fewest wrote this; upgrade fewest", printable_path(.0))]
    LaterBaseline(PathBuf),

    /// The baseline is not a report of `verify`.
    #[error("{}: expected the output of `fewest verify --json` ({source})", printable_path(path))]
    BadBaseline {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        source: serde_json::Error,
    },

    /// Two problems of a contest have this id, ignoring case.
    #[error("two problems are named {0}")]
    DuplicateProblem(String),

    /// A contest's results were to be written among its submissions.
    #[error("--out must lie outside the submissions, where it would be taken for an entrant")]
    OutInsideSubmissions,

    /// A worker found no sandbox to run strangers' programs in.
    #[error("{0}. --allow-unsandboxed runs the worker all the same")]
    UnprotectedWorker(#[source] RunError),

    /// A shipped problem's files could not be put in the cache.
    #[error(transparent)]
    Unpack(FileError),

    /// The threads for searching could not be started.
    #[error(transparent)]
    Threads(rayon::ThreadPoolBuildError),

    /// The front end could not supply a [deferred](crate::Input::deferred) input.
    #[error(transparent)]
    Input(Box<dyn Error + Send + Sync>),

    /// A file is missing, wrong or in the way.
    #[error(transparent)]
    Problem(#[from] ProblemError),

    /// The system refused something that concerns no one file.
    #[error(transparent)]
    Io(#[from] io::Error),

    /// The problem could not answer, validate, check or generate.
    #[error(transparent)]
    Oracle(#[from] OracleError),

    /// Programs cannot be built or run on this machine.
    #[error(transparent)]
    Run(#[from] RunError),

    /// Tests could not be loaded, or a solution could not be tried on them.
    #[error(transparent)]
    Judging(#[from] JudgingError),

    /// A package could not be made.
    #[error(transparent)]
    Export(#[from] ExportError),

    /// A contest or a worker could not go on.
    #[error(transparent)]
    Contest(#[from] ContestError),

    /// The command was asked to stop.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl AppError {
    /// Whose fault it is.
    pub fn blame(&self) -> Blame {
        match self {
            Self::Problem(error) => error.blame(),
            Self::Export(ExportError::File(error)) if error.is_machine_fault() => Blame::Judge,
            Self::NotOwnProblem(_)
            | Self::NoDefinition(_)
            | Self::UnknownProblem { .. }
            | Self::UnknownShippedProblem { .. }
            | Self::BadProblemName(_)
            | Self::DirectoryInUse(_)
            | Self::UnknownExtension { .. }
            | Self::UnknownLanguage(_)
            | Self::NoValidator(_)
            | Self::UnknownGroup { .. }
            | Self::Interactive
            | Self::NoCaseToAnalyze(_)
            | Self::CaseWithoutRules
            | Self::NoStatement { .. }
            | Self::TestsForPackage
            | Self::SaveInShippedProblem(_)
            | Self::SaveInPackage
            | Self::NothingToStressWith(_)
            | Self::WrongReference { .. }
            | Self::BadFileName(_)
            | Self::FilesInInteraction
            | Self::CheckerDecides
            | Self::UnknownTest { .. }
            | Self::CannotListen { .. }
            | Self::NothingToVerify
            | Self::LaterBaseline(_)
            | Self::BadBaseline { .. }
            | Self::DuplicateProblem(_)
            | Self::OutInsideSubmissions
            | Self::Input(_)
            | Self::Io(_)
            | Self::Export(_) => Blame::User,
            Self::UnprotectedWorker(_) | Self::Unpack(_) | Self::Threads(_) | Self::Run(_) => {
                Blame::Judge
            }
            Self::Oracle(error) => error.blame(),
            Self::Judging(error) => error.blame(),
            Self::Contest(error) => error.blame(),
            Self::Cancelled(_) => Blame::Cancelled,
        }
    }
}

fn list_groups(names: &[String]) -> String {
    match names {
        [] => format!("{DEFINITION_FILE} has no [[tests.group]]"),
        _ => format!("the groups are `{}`", names.join("`, `")),
    }
}

/// Asks whether `similar` was meant, or else gives the `fallback` advice.
fn suggest(similar: Option<&str>, fallback: &str) -> String {
    match similar {
        Some(id) => format!("did you mean `{id}`?"),
        None => fallback.to_owned(),
    }
}

impl From<FileError> for AppError {
    fn from(error: FileError) -> Self {
        Self::Problem(error.into())
    }
}

impl From<Diagnostic> for AppError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Problem(diagnostic.into())
    }
}

impl From<CheckError> for AppError {
    fn from(error: CheckError) -> Self {
        match error {
            // The reference was told the input's name, so the diagnostic is complete.
            CheckError::Invalid(diagnostic) => diagnostic.into(),
            other => Self::Oracle(other.into()),
        }
    }
}
