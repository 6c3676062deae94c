//! The line on standard error that shows long work.
//!
//! A terminal gets a spinner that is redrawn in place. A log file gets a plain line now and then.
//! Work that has no news is shown too, by a thread that repeats the last.

use std::fmt::{Display, Write as _};
use std::io::{self, IsTerminal, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// Counted work that ends sooner than this shows no progress on a terminal.
const QUIET_START: Duration = Duration::from_millis(300);
/// Where a line cannot be redrawn, the first is written after this long, and others this far apart.
const FIRST_LOG_DELAY: Duration = Duration::from_millis(1800);
const LOG_INTERVAL: Duration = Duration::from_secs(5);
/// How often the spinner turns, and how often silence is looked for.
const TICK_INTERVAL: Duration = Duration::from_millis(100);

/// What is shown while nothing more is known.
const NO_NEWS: &str = "working";

const WITH_BAR: &str = "{spinner} {elapsed:>3} {bar:20} {wide_msg}";
const WITHOUT_BAR: &str = "{spinner} {elapsed:>3} {wide_msg}";

/// How far some work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    pub done: u64,
    pub total: u64,
}

impl Share {
    /// Work of unknown size shows an empty bar, and in a log no percentage.
    pub const UNKNOWN_TOTAL: u64 = u64::MAX;

    fn percent(self) -> u128 {
        100 * u128::from(self.done) / u128::from(self.total.max(1))
    }
}

struct State {
    is_terminal: bool,
    spinner: Option<Spinner>,
    /// The last news, and how far its work had come.
    message: String,
    share: Option<Share>,
    /// When the next line is due, if nothing else is written before.
    due: Instant,
    /// How many [`Pause`]s there are.
    pauses: usize,
}

/// While this lives, nothing is shown, since the program is writing or is waiting for its user.
pub struct Pause(());

/// The line that is on the terminal.
struct Spinner {
    line: ProgressBar,
    has_bar: bool,
}

/// There is one standard error, and any thread may report progress or need the line cleared.
static STATE: LazyLock<Mutex<State>> = LazyLock::new(|| {
    let is_terminal = io::stderr().is_terminal();
    let due = Instant::now() + first_delay(is_terminal);
    Mutex::new(State {
        is_terminal,
        spinner: None,
        message: NO_NEWS.into(),
        share: None,
        due,
        pauses: 0,
    })
});

fn first_delay(is_terminal: bool) -> Duration {
    if is_terminal { QUIET_START } else { FIRST_LOG_DELAY }
}

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows what is being done, and how far it has come if that is known.
pub fn show(message: impl Display, share: Option<Share>) {
    let mut state = state();
    state.message.clear();
    let _ = write!(state.message, "{message}");
    state.share = share;
    if state.is_terminal && share.is_none() {
        // A step with no count is seldom a short one.
        state.due = Instant::now();
    }
    state.show_if_due();
}

/// From now on, the last news is shown when it is due, even if no more comes.
pub fn never_fall_silent() {
    LazyLock::force(&STATE);
    // Without the thread the program still works, and only shows less.
    let _ = thread::Builder::new().spawn(|| {
        loop {
            thread::sleep(TICK_INTERVAL);
            state().show_if_due();
        }
    });
}

/// Takes the line off the terminal, and shows nothing until the pause is dropped.
pub fn pause() -> Pause {
    let mut state = state();
    state.pauses += 1;
    if let Some(spinner) = state.spinner.take() {
        spinner.line.finish_and_clear();
    }
    Pause(())
}

/// Takes the line off the terminal for good.
pub fn end() {
    std::mem::forget(pause());
}

impl Drop for Pause {
    fn drop(&mut self) {
        let mut state = state();
        state.pauses -= 1;
        // What was written has most likely ended the work that the last news was about.
        state.message = NO_NEWS.into();
        state.share = None;
        state.due = state.due.max(Instant::now() + first_delay(state.is_terminal));
    }
}

impl State {
    fn show_if_due(&mut self) {
        if self.pauses > 0 || Instant::now() < self.due {
            return;
        }
        if self.is_terminal {
            self.spinner
                .get_or_insert_with(Spinner::start)
                .update(self.message.clone(), self.share);
        } else {
            self.due = Instant::now() + LOG_INTERVAL;
            let _ = writeln!(io::stderr(), "{}", log_line(&self.message, self.share));
        }
    }
}

fn log_line(message: impl Display, share: Option<Share>) -> String {
    match share.filter(|share| share.total != Share::UNKNOWN_TOTAL) {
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
        assert_eq!(log_line("open", Some(Share { done: 5, total: Share::UNKNOWN_TOTAL })), "open");
    }
}
