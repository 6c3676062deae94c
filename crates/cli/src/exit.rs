//! Exit codes, and ending at once without leaving anything behind.

use std::thread;
use std::time::Duration;

use fewest_app::process::abandon_all_work;
use fewest_task::{Blame, Verdict};

use crate::progress;

/// How long the clean-up after a panic may take.
const CLEAN_UP_TIME: Duration = Duration::from_secs(3);

/// The exit codes. Where several apply, the greatest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// Accepted, valid, or nothing found.
    Success = 0,
    /// Rejected, invalid, or a difference found.
    Rejected = 1,
    /// The call, the problem or the input to `solve` is wrong.
    Misuse = 2,
    /// The judge itself failed.
    Fault = 3,
    /// The user pressed Ctrl-C. Shells use this code for a program that SIGINT ends.
    Interrupted = 130,
}

impl Exit {
    /// `Success` if the condition holds, and otherwise `Rejected`.
    pub fn success_if(condition: bool) -> Self {
        if condition { Self::Success } else { Self::Rejected }
    }

    pub fn of_verdict(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Self::Success,
            Verdict::JudgeError => Self::Fault,
            _ => Self::Rejected,
        }
    }

    pub fn of_blame(blame: Blame) -> Self {
        match blame {
            Blame::User => Self::Misuse,
            Blame::Judge => Self::Fault,
            Blame::Cancelled => Self::Interrupted,
        }
    }
}

/// Ends the program from any thread, leaving no process and no temporary file behind.
pub fn immediately(exit: Exit) -> ! {
    abandon_all_work();
    std::process::exit(exit as i32)
}

/// Makes Ctrl-C, a request to terminate, and a panic on any thread end the program [`immediately`].
/// `last_words` is told the reason first.
pub fn clean_up_on_interrupt_and_panic(last_words: impl Fn(&str) + Copy + Send + Sync + 'static) {
    // Without a handler the program still works, and only cleans up less well.
    let _ = ctrlc::set_handler(move || {
        progress::end();
        last_words("interrupted");
        immediately(Exit::Interrupted)
    });
    std::panic::set_hook(Box::new(move |panic| {
        let message = format!("fewest itself failed; please report this: {panic}");
        eprintln!("error: {message}");
        // This thread may hold a lock that the clean-up needs, so another thread tries it.
        thread::spawn(move || {
            last_words(&message);
            immediately(Exit::Fault)
        });
        thread::sleep(CLEAN_UP_TIME);
        std::process::exit(Exit::Fault as i32);
    }));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_of_the_judge_outranks_any_other_verdict() {
        let verdicts = [Verdict::Accepted, Verdict::JudgeError, Verdict::TimeLimit];
        assert_eq!(verdicts.map(|verdict| Exit::of_verdict(verdict) as u8), [0, 3, 1]);
        assert_eq!(verdicts.map(Exit::of_verdict).into_iter().max(), Some(Exit::Fault));
    }
}
