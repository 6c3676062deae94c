//! Each command of `fewest` as a function, for the command line and for any other front end.
//!
//! An [`App`] holds what all commands share: a [`Context`] (the cache, a way to cancel, and a
//! listener for events), the path of the user's settings, and how much of the machine to use. A
//! command such as [`judge`] takes the app and a request, here a [`JudgeRequest`]. It gives a
//! report, here a [`JudgeReport`], or else an [`AppError`] that says whose fault it is.
//!
//! A report's `serde` form is the command's JSON. It holds users' text as they wrote it, so call
//! [`Escape::escaped`] before showing it. Nothing here prints, or reads standard input or an
//! environment variable. Relative paths start at the current directory. A front end that runs
//! solutions must also make the calls in [`process`].
//!
//! ```
//! use fewest_app::{App, Cache, Context, Input, SolveReport, SolveRequest, solve};
//!
//! let dir = tempfile::tempdir()?;
//! let context = Context::new(Cache::at(dir.path().join("cache")));
//! let app = App::new(context, dir.path().join("settings.toml"));
//!
//! let input = Input::bytes("typed", "1\n4 1 2\n5 0 3\n");
//! let report = solve(&app, SolveRequest::input("slide2x3", input))?;
//! assert_eq!(serde_json::to_string(&report)?, r#"{"cases":1,"output":"5\n"}"#);
//! assert!(matches!(report, SolveReport::Answers(answers) if answers.output == b"5\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod app;
mod commands;
mod error;
mod input;
mod kinds;
mod options;
mod overriding;
mod pages;
mod problems;
pub mod process;
mod search;
mod solution;
#[cfg(test)]
mod testing;
mod text;

pub use app::App;
pub use commands::analyze::{
    AnalyzeReport, AnalyzeRequest, Direction, DistanceTable, Distances, analyze,
};
pub use commands::analyze_case::{AnalyzeCaseRequest, CaseReport, analyze_case};
pub use commands::audit::{AuditReport, AuditRequest, audit};
pub use commands::cache::{CacheReport, CacheRequest, PartUsage, cache};
pub use commands::check::{CheckReport, CheckRequest, check};
pub use commands::contest::changes::ScoreChange;
pub use commands::contest::report::{ContestReport, ProblemScore, RankedEntrant};
pub use commands::contest::review::IdenticalSources;
pub use commands::contest::{ContestRequest, contest};
pub use commands::doctor::{
    DoctorReport, DoctorRequest, LanguageStatus, LayerState, LayerStatus, doctor,
};
pub use commands::explain::{ExplainReport, ExplainRequest, explain};
pub use commands::export::{ExportReport, ExportRequest, export};
pub use commands::generate::{GenerateReport, GenerateRequest, generate};
pub use commands::judge::session::{Change, JudgeSession};
pub use commands::judge::{judge, report::JudgeReport, request::JudgeRequest};
pub use commands::list::{ListReport, ListedProblem, list};
pub use commands::listen::{COMPANION_PORTS, ListenNews, ListenRequest, ReceivedProblem, listen};
pub use commands::new::{NewReport, NewRequest, ProblemKind, new_problem};
pub use commands::run::{RunReport, RunRequest, RunResult, UncheckedRun, run};
pub use commands::schema::{Schema, schema};
pub use commands::solve::{Answers, BoardSolution, SolveReport, SolveRequest, solve};
pub use commands::statement::{StatementForm, StatementReport, StatementRequest, statement};
pub use commands::stress::{StressReport, StressRequest, stress};
pub use commands::validate::{FileValidity, ValidateReport, ValidateRequest, validate};
pub use commands::verify::{BrokenProblem, VerifyProgress, VerifyReport, VerifyRequest, verify};
pub use commands::worker::{WorkerNews, WorkerRequest, worker};
pub use error::AppError;
pub use input::Input;
pub use options::{LimitOverrides, RunOptions};
pub use overriding::{NamedFiles, RuleOverrides, Rulebook};
pub use search::SearchSettings;
pub use solution::{Built, CompileFailure};
pub use text::JSON_FORMAT;

// What requests and reports are made of, so that a front end need not know where each is defined.
pub use fewest_contest::{Connection, WorkerEvent};
pub use fewest_export::Target;
pub use fewest_files::Cache;
pub use fewest_judge::{
    Finding, GroupResult, Outcome, SolutionResult, Status, TestResult, Verification,
};
pub use fewest_locale::Locale;
pub use fewest_problem::{ManifestGroup, ManifestTest, Title};
pub use fewest_rules::Explanation;
pub use fewest_run::settings_path;
pub use fewest_sandbox::{Layer, Layers};
pub use fewest_search::Method;
pub use fewest_task::{Context, Escape};
