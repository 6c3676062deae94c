//! The line on standard error that shows long work.
//!
//! A terminal gets a spinner that is redrawn in place. A log file gets a plain line now and then.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// Counted work that ends sooner than this shows no progress.
const QUIET_START: Duration = Duration::from_millis(300);
/// How often a line is written where it cannot be redrawn.
const LOG_INTERVAL: Duration = Duration::from_secs(5);
/// How often the spinner turns.
const TICK_INTERVAL: Duration = Duration::from_millis(100);

const WITH_BAR: &str = "{spinner} {elapsed:>3} {bar:20} {wide_msg}";
const WITHOUT_BAR: &str = "{spinner} {elapsed:>3} {wide_msg}";

/// How far some work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    pub done: u64,
    pub total: u64,
}

impl Share {
    fn percent(self) -> u128 {
        100 * u128::from(self.done) / u128::from(self.total.max(1))
    }
}

struct State {
    spinner: Option<Spinner>,
    /// When the last line was logged, or else when progress was first shown or cleared.
    quiet_since: Instant,
}

/// The line that is on the terminal.
struct Spinner {
    line: ProgressBar,
    has_bar: bool,
}

/// There is one standard error, and any thread may report progress or need the line cleared.
static STATE: LazyLock<Mutex<State>> =
    LazyLock::new(|| Mutex::new(State { spinner: None, quiet_since: Instant::now() }));

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows what is being done, and how far it has come if that is known.
pub fn show(message: impl Display, share: Option<Share>) {
    let mut state = state();
    let quiet_for = state.quiet_since.elapsed();
    if io::stderr().is_terminal() {
        // A step with no count may not be followed by another event, so it is shown at once.
        if state.spinner.is_some() || quiet_for > QUIET_START || share.is_none() {
            state.spinner.get_or_insert_with(Spinner::start).update(message.to_string(), share);
        }
    } else if quiet_for > LOG_INTERVAL {
        state.quiet_since = Instant::now();
        let _ = writeln!(io::stderr(), "{}", log_line(message, share));
    }
}

/// Takes the line off the terminal, until there is more progress to show.
pub fn clear() {
    if let Some(spinner) = state().spinner.take() {
        spinner.line.finish_and_clear();
    }
}

fn log_line(message: impl Display, share: Option<Share>) -> String {
    match share {
        Some(share) => format!("{message} ({}%)", share.percent()),
        None => message.to_string(),
    }
}

impl Spinner {
    fn start() -> Self {
        let line = ProgressBar::new_spinner().with_style(style(WITHOUT_BAR));
        line.enable_steady_tick(TICK_INTERVAL);
        Self { line, has_bar: false }
    }

    fn update(&mut self, message: String, share: Option<Share>) {
        if let Some(share) = share {
            self.line.update(|bar| {
                bar.set_len(share.total.max(1));
                bar.set_pos(share.done);
            });
        }
        if self.has_bar != share.is_some() {
            self.has_bar = share.is_some();
            self.line.set_style(style(if self.has_bar { WITH_BAR } else { WITHOUT_BAR }));
        }
        self.line.set_message(message);
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are fixed").progress_chars("█░")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_logged_line_has_a_percentage_only_if_the_work_is_counted() {
        assert_eq!(log_line("building", None), "building");
        assert_eq!(log_line("solving", Some(Share { done: 2, total: 3 })), "solving (66%)");
        assert_eq!(log_line("idle", Some(Share { done: 0, total: 0 })), "idle (0%)");
    }
}
