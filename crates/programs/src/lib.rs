//! The oracle of problems that come with their own programs.
//!
//! A [`ProgramsOracle`] is the [`Oracle`](fewest_task::Oracle) of a problem whose `problem.toml`
//! has `[programs]`, or of another system's package. It checks outputs as its [`Checking`] says: with
//! a checker, with an interactor, or by a built-in comparison. A problem with `[programs]` also has
//! a reference solution, and declared fields or else generators and a validator, so its oracle can
//! answer, validate and generate inputs too. [`SetterTests`] lends a group's `inputs` and
//! generators to a puzzle as well. Every one of these programs is built and run in a sandbox, like
//! any solution.
//!
//! If a program that makes tests goes wrong, that is a [`SetterProgramError`], which the setter
//! must mend. If one that judges outputs does, that is a [`CheckerFault`], and a judge error.
//!
//! ```
//! use std::path::Path;
//!
//! use fewest_files::Cache;
//! use fewest_programs::{Checking, ProgramsOracle};
//! use fewest_run::{Languages, Runner, Settings, Source};
//! use fewest_sandbox::Layers;
//! use fewest_task::{Context, Oracle, Trial};
//!
//! // Sandboxes start this executable again, so `main` must begin with this call.
//! fewest_sandbox::serve_if_asked();
//!
//! let cache = tempfile::tempdir()?;
//! let languages = Languages::load(Path::new("no-settings.toml"))?;
//! let code = b"import sys\nif int(open(sys.argv[2]).read()) % 2: sys.exit('it is odd')";
//! let checker = Source::from_bytes("check.py", languages.find("python")?, code);
//! let settings = Settings { jobs: 1, time_scale: 1.0, layers: Layers::ALL, require_sandbox: false };
//! let runner = Runner::new(languages, settings, Context::new(Cache::at(cache.path())));
//!
//! let checking = Checking { checker: Some(checker), ..Checking::default() };
//! let oracle = ProgramsOracle::for_checking(&runner, checking, Vec::new());
//! let trial = Trial::new(b"print an even number", b"2");
//! assert!(oracle.check(trial, b"8")?.is_accepted());
//! assert_eq!(oracle.check(trial, b"7")?.message, "it is odd");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod borrowed;
mod checking;
mod drawing;
mod error;
mod generation;
mod imported;
mod interactor;
mod oracle;
mod pool;
mod probe;
mod protocol;
mod referee;
mod scheme;
mod setter;
mod stress;
mod supply;

pub use borrowed::BorrowedPrograms;
pub use checking::Checking;
pub use error::{CheckerFault, Role, SetterProgramError};
pub use oracle::ProgramsOracle;
pub use supply::SetterTests;
