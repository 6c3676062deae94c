//! A heading with some lines of text.

use askama::Template;
use fewest_files::printable;

use crate::text::one_line_each;

#[derive(Template)]
#[template(path = "remarks.html")]
pub(crate) struct RemarksSection {
    title: String,
    lines: Vec<String>,
}

impl RemarksSection {
    pub fn new(title: &str, lines: &[String]) -> Self {
        Self { title: printable(title), lines: one_line_each(lines) }
    }
}
