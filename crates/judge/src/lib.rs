//! Languages, the build cache, running tests, verdicts, and the regression check.

mod build;
mod helper;
mod interactive;
mod judge;
mod language;
mod result;
mod run;
mod score;
mod setter;
mod stress;
mod task;
mod verify;

pub use build::{BuildError, Program, Signature, Source};
pub use fewest_sandbox::host_name;
pub use fewest_search::Options as SearchOptions;
pub use judge::{Event, Judge, JudgeFault, Listener, Settings};
pub use language::{Language, Languages, Toolchain, settings_path};
pub use result::{GroupResult, SolutionResult, TestResult};
pub use run::Execution;
use run::Runner;
pub use score::{Memo, Thoroughness};
pub use setter::Setter;
pub use stress::{Finding, Stressed};
pub use task::{
    Checker, Contents, General, PortableTask, Referee, Session, Task, TaskError, TaskGroup, Test,
    Trial,
};
pub use verify::{Check, Outcome, Status, Verification};
