//! Languages, the build cache, running tests, verdicts, and the regression check.

mod build;
mod judge;
mod language;
mod result;
mod run;
mod score;
mod stress;
mod task;
mod verify;

pub use build::{BuildError, Program, Signature, Source};
pub use judge::{Event, Judge, JudgeFault, Listener, Settings};
pub use language::{Language, Languages, Toolchain, settings_path};
pub use result::{GroupResult, SolutionResult, TestResult};
pub use run::{Execution, Runner};
pub use score::{Memo, Thoroughness};
pub use stress::{Finding, Stressed};
pub use task::{Checker, Contents, Task, TaskError, TaskGroup, Test, cached_tests};
pub use verify::{Check, Outcome, Status, Verification};
