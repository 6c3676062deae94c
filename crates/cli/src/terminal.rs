//! The two output streams, colour, and the progress line.

use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const WARM: Style = AnsiColor::Yellow.on_default().bold();
pub const COOL: Style = AnsiColor::Cyan.on_default().bold();

/// Work that ends sooner shows no progress.
const QUIET_START: Duration = Duration::from_millis(300);
/// How often progress is written where it cannot be redrawn.
const LOG_EVERY: Duration = Duration::from_secs(5);

struct Progress {
    bar: Option<ProgressBar>,
    last_written: Instant,
}

static PROGRESS: LazyLock<Mutex<Progress>> =
    LazyLock::new(|| Mutex::new(Progress { bar: None, last_written: Instant::now() }));

static IS_HELD: AtomicBool = AtomicBool::new(false);

pub fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Shows what is being done, and how far it has come if that is known.
pub fn progress(message: impl FnOnce() -> String, fraction: Option<(u64, u64)>) {
    if !IS_HELD.load(Relaxed) {
        draw_progress(message, fraction);
    }
}

/// From now on, single steps are too many to show, and only [`overall_progress`] is.
pub fn hold_progress() {
    IS_HELD.store(true, Relaxed);
}

pub fn overall_progress(message: String, fraction: (u64, u64)) {
    draw_progress(|| message, Some(fraction));
}

fn draw_progress(message: impl FnOnce() -> String, fraction: Option<(u64, u64)>) {
    let mut progress = PROGRESS.lock().unwrap_or_else(PoisonError::into_inner);
    let (idle, percent) = (
        progress.last_written.elapsed(),
        fraction.map(|(done, total)| 100 * done as u128 / total.max(1) as u128),
    );
    if !std::io::stderr().is_terminal() {
        if idle > LOG_EVERY {
            progress.last_written = Instant::now();
            let _ = writeln!(
                std::io::stderr(),
                "{}{}",
                message(),
                percent.map(|it| format!(" ({it}%)")).unwrap_or_default()
            );
        }
    } else if progress.bar.is_some() || idle > QUIET_START || fraction.is_none() {
        let bar = progress.bar.get_or_insert_with(|| {
            let bar = ProgressBar::new_spinner();
            bar.set_style(
                ProgressStyle::with_template("{spinner} {elapsed:>3} {prefix}{wide_msg}")
                    .expect("the template is fixed"),
            );
            bar.enable_steady_tick(Duration::from_millis(100));
            bar
        });
        let filled = percent.map(|it| it.min(100) as usize / 5);
        bar.set_prefix(
            filled
                .map(|it| format!("{}{} ", "█".repeat(it), "░".repeat(20 - it)))
                .unwrap_or_default(),
        );
        bar.set_message(message());
    }
}

pub fn clear_progress() {
    if let Some(bar) = PROGRESS.lock().unwrap_or_else(PoisonError::into_inner).bar.take() {
        bar.finish_and_clear();
    }
}

fn write_out(mut out: impl Write, bytes: &[u8]) {
    clear_progress();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        // Whoever read the output has seen enough, as `head` does. The exit code still counts.
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            self::error(&format!("cannot write the output: {error}"));
            crate::exit::now(crate::exit::Exit::Fault as i32)
        }
        _ => {}
    }
}

/// Writes text for people. Colour is dropped where it is not wanted.
pub fn print(text: &str) {
    write_out(anstream::stdout().lock(), text.as_bytes());
}

/// Writes bytes for programs, as they are.
pub fn print_raw(bytes: &[u8]) {
    write_out(std::io::stdout().lock(), bytes);
}

/// Writes the fields of an object, after `"format": 1`.
pub fn print_json(fields: serde_json::Value) {
    let mut object = serde_json::Map::from_iter([("format".to_owned(), 1.into())]);
    if let serde_json::Value::Object(fields) = fields {
        object.extend(fields);
    }
    print_raw(format!("{:#}\n", serde_json::Value::Object(object)).as_bytes());
}

/// Writes to standard error.
pub fn aside(text: &str) {
    clear_progress();
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn error(message: &str) {
    aside(&format!("{} {}", paint(BAD, "error:"), fewest_files::printable(message)));
}

pub fn warn(message: &str) {
    aside(&format!("{} {}", paint(WARM, "warning:"), fewest_files::printable(message)));
}

/// The columns that drawings may use.
pub fn width() -> usize {
    let set = std::env::var("COLUMNS").ok().and_then(|it| it.parse().ok());
    let measured = || console::Term::stdout().size_checked().map(|(_, columns)| columns.into());
    set.or_else(measured).unwrap_or(80).clamp(40, 160)
}
