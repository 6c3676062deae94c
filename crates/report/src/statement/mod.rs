//! A problem's statement as a section of a page.

mod markdown;
mod mathematics;

use std::path::Path;

use askama::Template;
use fewest_files::printable;
use fewest_problem::{SAMPLES_PLACE, Statement};

/// The words that a page puts around a statement, in one language.
struct Labels {
    sample: &'static str,
    input: &'static str,
    output: &'static str,
}

const ENGLISH: Labels = Labels { sample: "Sample", input: "Input", output: "Output" };

const CHINESE: Labels = Labels { sample: "样例", input: "输入", output: "输出" };

/// The labels for a statement in `language`. English stands in for languages that have none.
fn labels_for(language: &str) -> &'static Labels {
    if language.starts_with("zh") { &CHINESE } else { &ENGLISH }
}

/// A sample's input and its answer, safe to show.
pub(crate) struct Sample {
    input: String,
    output: String,
}

impl Sample {
    pub fn new(input: &[u8], output: &[u8]) -> Self {
        Self { input: printable(input), output: printable(output) }
    }
}

/// The statement's text, with its samples where it places them, or else at its end.
#[derive(Template)]
#[template(path = "statement.html")]
pub(crate) struct StatementSection {
    html: String,
    samples: Vec<Sample>,
    html_after_samples: String,
    labels: &'static Labels,
}

impl StatementSection {
    /// Renders a statement whose images are in `problem_dir`.
    pub fn new(statement: &Statement, problem_dir: &Path, samples: Vec<Sample>) -> Self {
        let (before, after) =
            statement.markdown.split_once(SAMPLES_PLACE).unwrap_or((&statement.markdown, ""));
        let [html, html_after_samples] =
            [before, after].map(|text| markdown::to_html(text, problem_dir));
        Self { html, samples, html_after_samples, labels: labels_for(&statement.language) }
    }
}
