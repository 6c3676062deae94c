//! The text of a submission, with its lines numbered.

use askama::Template;
use fewest_files::{on_one_line, printable};
use fewest_locale::Locale;

/// Contests allow sources of about 100 KB.
const MAX_BYTES: usize = 200_000;

#[derive(Template)]
#[template(path = "source.html")]
pub(crate) struct SourceSection {
    locale: Locale,
    name: String,
    text: String,
    is_cut: bool,
}

impl SourceSection {
    pub fn new(name: &str, text: &str, locale: Locale) -> Self {
        let shown = &text[..text.floor_char_boundary(MAX_BYTES)];
        Self {
            locale,
            name: on_one_line(name),
            text: printable(shown),
            is_cut: shown.len() < text.len(),
        }
    }
}
