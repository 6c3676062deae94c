//! A heading with some lines of text.

use askama::Template;
use fewest_files::printable;
use fewest_locale::Locale;

use crate::text::one_line_each;

/// So many urgent lines are shown at once. The rest are folded, so as not to bury what follows.
const URGENT_LINES: usize = 6;

#[derive(Template)]
#[template(path = "remarks.html")]
pub(crate) struct RemarksSection {
    locale: Locale,
    emphasis: Emphasis,
    title: String,
    lines: Vec<String>,
}

/// How much remarks stand out.
#[derive(Clone, Copy)]
pub(crate) enum Emphasis {
    Quiet,
    /// The reader has to act on them.
    Urgent,
    /// The title is the result of the whole page, and each line is something that failed.
    Outcome {
        is_good: bool,
    },
}

impl RemarksSection {
    pub fn new(emphasis: Emphasis, title: &str, lines: &[String], locale: Locale) -> Self {
        Self { locale, emphasis, title: printable(title), lines: one_line_each(lines) }
    }
}
