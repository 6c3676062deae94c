//! Turning a task's tests into verdicts and scores, for any kind of problem.
//!
//! A [`Judge`] holds a [`Runner`](fewest_run::Runner), which builds and runs programs. It judges a
//! [`Source`] on a [`fewest_task::Task`], and asks the task's oracle whether each output is right,
//! so it knows nothing of puzzles. [`Judge::score`] gives a [`SolutionResult`] with a [`TestResult`]
//! for each test and a [`GroupResult`] for each group. On top of that, [`Judge::verify_problem`]
//! checks a whole problem for regressions, and [`Judge::stress_test`] looks for a failing input.
//! The functions in [`load`] find a task's tests, and [`PortableTask`] sends one to a worker.
//!
//! ```
//! use std::sync::Arc;
//!
//! use fewest_files::Cache;
//! use fewest_judge::{Judge, Thoroughness};
//! use fewest_programs::{Checking, ProgramsOracle};
//! use fewest_run::{Languages, Runner, Settings, Source};
//! use fewest_sandbox::Layers;
//! use fewest_task::{Context, Group, Limits, Scoring, Task, Test, TestData, Verdict};
//!
//! // Sandboxes start this executable again, so `main` must begin with this call.
//! fewest_sandbox::serve_if_asked();
//!
//! let cache = tempfile::tempdir()?;
//! let languages = Languages::load(&cache.path().join("no-settings.toml"))?;
//! let source = Source::from_bytes("double.py", languages.find("py")?, b"print(int(input()) ** 2)");
//! let settings =
//!     Settings { jobs: 2, time_scale: 10.0, layers: Layers::ALL, require_sandbox: false };
//! let runner = Runner::new(languages, settings, Context::new(Cache::at(cache.path())));
//!
//! // With no checker program, this oracle compares outputs with the answers word by word.
//! let oracle = ProgramsOracle::for_checking(&runner, Checking::default(), Vec::new());
//! let mut task = Task::new(Arc::new(oracle), Limits::default());
//! let test = |name: &str, input: &[u8], answer: &[u8]| {
//!     let input = TestData::from_bytes(input);
//!     Test::new(name, name.into(), input, TestData::from_bytes(answer), Vec::new())
//! };
//! let tests = [test("two", b"2\n", b"4\n"), test("three", b"3\n", b"6\n")];
//! task.tests.add_group(Group::new("all", 100.0, Scoring::Sum), tests);
//!
//! let result = Judge::with_runner(runner).score(&source, &task, Thoroughness::default())?;
//! assert_eq!((result.verdict, result.score), (Verdict::WrongAnswer, 50.0));
//! assert_eq!(result.tests[1].message, "line 1: you printed 9, the answer is 6");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod compat;
mod contestant;
mod debug;
mod error;
mod executable;
mod feedback;
mod judge;
pub mod load;
mod memo;
mod parallel;
mod portable;
mod result;
mod score;
mod stress;
mod time_limit;
mod verify;

pub use compat::*;
pub use contestant::{Contestant, Execution};
pub use error::JudgingError;
pub use feedback::Feedback;
pub use fewest_run::{Language, Languages, Program, Settings, Source, Toolchain, settings_path};
pub use judge::Judge;
pub use memo::Memo;
pub use portable::PortableTask;
pub use result::{DebugRun, GroupResult, SolutionResult, TestResult};
pub use score::Thoroughness;
pub use stress::{Finding, SlowestRun, StressPlan, Stressed};
pub use verify::{Check, Outcome, Status, Verification};
