//! Building a program, and running it in a sandbox under limits.
//!
//! [`Languages`] says how each [`Language`] is built and run, and a [`Source`] is code in one of
//! them. A [`Runner`] finds the language's [`Toolchain`] and builds the source into a [`Program`],
//! which it keeps in the cache. It then opens an [`Executor`], a sandbox in which that program runs
//! on one input after another, alone or talking with an interactor. Each [`Run`] tells what the
//! program printed and used, and holds a [`RunFailure`] if it broke a limit or crashed.
//!
//! A `RunFailure` is the program's fault and a [`RunError`] never is. Whether an output is right is
//! not decided here.
//!
//! ```
//! use std::path::Path;
//!
//! use fewest_files::Cache;
//! use fewest_run::{Languages, Runner, Settings, Source};
//! use fewest_sandbox::Layers;
//! use fewest_task::{Context, Limits, Streams};
//!
//! // Sandboxes start this executable again, so `main` must begin with this call.
//! fewest_sandbox::serve_if_asked();
//!
//! let cache = tempfile::tempdir()?;
//! let languages = Languages::load(Path::new("no-settings.toml"))?;
//! let source = Source::from_bytes("double.py", languages.find("py")?, b"print(2 * int(input()))");
//! let settings =
//!     Settings { jobs: 1, time_scale: 10.0, layers: Layers::ALL, require_sandbox: false };
//! let runner = Runner::new(languages, settings, Context::new(Cache::at(cache.path())));
//!
//! let program = runner.build(&source, None, &[])?;
//! let mut executor = runner.open(&program, Limits::default(), Streams::default(), &[])?;
//! assert_eq!(executor.run(&[], b"21\n")?.output, b"42\n");
//! assert_eq!(executor.run(&[], b"x\n")?.message(), "exited with code 1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod build;
mod compat;
mod culprit;
mod cut;
mod error;
mod execute;
mod hints;
mod language;
mod machine;
mod runner;
mod source;
mod symptoms;
mod template;
mod unit;
mod wildcard;

pub use build::program::Program;
pub use culprit::{CodeLine, Culprit};
pub use cut::unescaped_excerpt;
pub use error::{BuildError, RunError};
pub use execute::executor::{Executor, ThreadCrash};
pub use execute::failure::RunFailure;
pub use execute::outcome::{Attempt, Run};
pub use hints::Symptoms;
pub use language::adapted::Checks;
pub use language::definition::Language;
pub use language::languages::{Languages, UnknownLanguage};
pub use language::settings_file::settings_path;
pub use language::toolchain::{MissingToolchain, Toolchain};
pub use machine::Settings;
pub use runner::Runner;
pub use source::code::Source;
pub use symptoms::missing_library;
