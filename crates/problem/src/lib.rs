//! Problems as they lie on disk: `problem.toml` with the files around it, and other systems'
//! packages.
//!
//! - A [`Problem`] is a checked `problem.toml`. Its [`Kind`] is either a puzzle with [`Rules`],
//!   which read inputs and write answers, or the setter's own [`Programs`], perhaps with declared
//!   fields. Its [`Plan`] and its [`Subtask`]s say how tests are made, and its folder holds
//!   [`Statement`]s, samples and [`Solution`]s.
//! - An [`Import`] is a problem read from another system's package, tests and all.
//!   [`open_package_folder`] finds its folder, and unpacks it if it is an archive.
//! - Given an oracle, either of them becomes a [`fewest_task::Task`], which a judge takes.
//! - A [`Manifest`] records a generated set of tests. A [`ManifestBuilder`] makes one as the tests
//!   come, and [`Staging`] puts their files in a folder, whole or not at all.
//!
//! ```
//! use std::path::Path;
//!
//! use fewest_problem::{Problem, Strictness};
//!
//! let definition = r#"
//!     format = 1
//!     title = "Four pancakes"
//!     puzzle = { goal = "1 2 3 4", moves = [{ reverse = "prefixes" }] }
//!     input = { cases = "count" }
//! "#;
//! let problem = Problem::parse("pancakes", Path::new("pancakes"), definition.to_owned())?;
//! let rules = problem.rules()?;
//!
//! let input = rules.read_input(b"2\n2 1 3 4\n4 3 2 1\n", Strictness::Exact).unwrap();
//! assert_eq!(rules.write_typed(&input.cases[1]), "4 3 2 1");
//!
//! let fault = rules.read_input(b"1\n2 1 3 5\n", Strictness::Exact).unwrap_err();
//! assert_eq!(fault.message, "`5` is not a tile; the tiles are 1 2 3 4");
//! # Ok::<(), fewest_task::ProblemError>(())
//! ```

#![forbid(unsafe_code)]

mod compat;
mod definition;
mod folder;
mod full_manifest;
mod identity;
mod image;
mod layout;
mod manifest;
mod model;
mod package;
mod rule_puzzle;
mod staging;
mod statement;
mod stray_tests;
mod subtask;
mod task;
#[cfg(test)]
mod testing;
mod text;

pub use compat::*;
pub use definition::DEFINITION_FILE;
pub use definition::schema::json_schema;
pub use folder::{Solution, TestFiles, TestFolder, find_problems, is_id, test_files};
pub use full_manifest::{FullManifest, ManifestBuilder};
pub use image::{Image, NoImage};
pub use manifest::{MANIFEST_FILE, Manifest, ManifestFile, ManifestGroup, ManifestTest};
pub use model::{Group, Kind, Pick, Plan, Problem, Programs, Rules, Title};
pub use package::archive::{point_into_archive, unpack_small_archive};
pub use package::dmoj::exported as dmoj_export;
pub use package::draft::FUNCTION_COMMENT;
pub use package::expectation::{Expectations, Requirement, TestSelection};
pub use package::import::{Import, Intake, ProgramOptions};
pub use package::lemon::DEPENDENCY_MARK as LEMON_DEPENDENCY_MARK;
pub use package::listing::{ProblemList, list_problems};
pub use package::locate::open_package_folder;
pub use package::luogu::SUBTASK_COMMENT;
pub use package::note::Note;
pub use rule_puzzle::{AnswerFormat, AnswerPiece, Fact, RulePuzzle};
pub use staging::{Staging, altered_files};
pub use statement::{SAMPLES_PLACE, Statement};
pub use subtask::Subtask;
pub use text::format::{BoardForm, Cases, InputFormat, OutputFormat, Sequences};
pub use text::output::Answer;
pub use text::reader::{Input, Strictness};
pub use text::template::{Extras, Piece, Template};
pub use text::typed::parse_typed;
