//! Exit codes, and ending cleanly.

use fewest_judge::{JudgeFault, TaskError};
use fewest_problem::Verdict;

use crate::terminal;

/// The exit codes. Where several apply, the greatest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// Accepted, valid, nothing found.
    Fine = 0,
    /// Rejected, invalid, or a difference found.
    Rejected = 1,
    /// The call, the problem or the input to `solve` is wrong.
    Misuse = 2,
    /// The judge itself failed.
    Fault = 3,
}

const INTERRUPTED: i32 = 130;

impl Exit {
    pub fn unless(is_fine: bool) -> Self {
        if is_fine { Self::Fine } else { Self::Rejected }
    }

    pub fn of(verdict: Verdict) -> Self {
        if verdict == Verdict::JudgeError {
            Self::Fault
        } else {
            Self::unless(verdict == Verdict::Accepted)
        }
    }
}

pub fn report(error: &anyhow::Error, json: bool) -> Exit {
    terminal::error(&error.to_string());
    if json {
        terminal::print_json(serde_json::json!({ "error": error.to_string() }));
    }
    let is_lost = matches!(error.downcast_ref(), Some(fewest_contest::ContestError::Server(_)));
    if is_lost
        || error.is::<JudgeFault>()
        || matches!(error.downcast_ref(), Some(TaskError::Fault(_)))
    {
        Exit::Fault
    } else {
        Exit::Misuse
    }
}

/// Leaves no process and no temporary file behind.
pub fn now(code: i32) -> ! {
    fewest_sandbox::close_all();
    fewest_files::remove_all_scratch();
    std::process::exit(code)
}

pub fn clean_up_on_interrupt_and_panic() {
    let _ = ctrlc::set_handler(|| {
        terminal::clear_progress();
        now(INTERRUPTED)
    });
    std::panic::set_hook(Box::new(|panic| {
        eprintln!("error: fewest itself failed; please report this: {panic}");
        // This thread may hold a lock that the clean-up needs.
        std::thread::spawn(|| now(Exit::Fault as i32));
        std::thread::sleep(std::time::Duration::from_secs(3));
        std::process::exit(Exit::Fault as i32);
    }));
}
