//! Colours. Text is always painted, and the colours are stripped on the way out if need be.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const HIGHLIGHT: Style = AnsiColor::Cyan.on_default().bold();

/// Puts the codes that start and end `style` around `text`.
pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// A green tick or a red cross.
pub fn mark(is_good: bool) -> String {
    if is_good { paint(GOOD, "✓") } else { paint(BAD, "✗") }
}

/// The mark for something that does not apply.
pub fn neutral_mark() -> String {
    paint(DIM, "-")
}
