//! Uses the library crates as an outside program written against release 0.1.0 would.
//!
//! [`surface`] names every public item and only has to compile. [`behaviour`] calls the main paths
//! and asserts what the release returned. A failure here means that a change breaks someone's
//! program: mend the library, not this test.

#![allow(deprecated)]

mod behaviour;
mod surface;

use std::process::{Command, ExitCode};

use libtest_mimic::Arguments;

/// Set in the copy of this program that has a cache of its own.
const IS_ISOLATED: &str = "FEWEST_RELEASED_API_ISOLATED";

fn main() -> ExitCode {
    // A sandbox starts the current executable again as its supervisor.
    fewest_sandbox::serve_if_asked();

    let arguments = Arguments::from_args();
    if arguments.list || std::env::var_os(IS_ISOLATED).is_some() {
        libtest_mimic::run(&arguments, behaviour::tests()).exit_code()
    } else {
        rerun_with_temporary_cache()
    }
}

/// The released functions find the cache through the environment, which is safe to set only for a
/// new process.
fn rerun_with_temporary_cache() -> ExitCode {
    let cache = tempfile::tempdir().unwrap();
    let status = Command::new(std::env::current_exe().unwrap())
        .args(std::env::args_os().skip(1))
        .env(IS_ISOLATED, "1")
        .env("FEWEST_CACHE", cache.path())
        .status()
        .unwrap();
    if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
