//! One page, built up from sections.

use askama::Template;

const MARK: &str = r#"<meta name="generator" content="fewest">"#;

/// An HTML page that needs no other file, in light and dark.
#[derive(Template)]
#[template(path = "page.html")]
pub struct Page {
    title: String,
    subtitle: String,
    pub(crate) language: String,
    sections: Vec<String>,
}

/// Whether fewest wrote this page, and so may replace it.
pub fn is_page(contents: &[u8]) -> bool {
    String::from_utf8_lossy(&contents[..contents.len().min(512)]).contains(MARK)
}

impl Page {
    /// An empty page.
    pub fn new(title: &str, subtitle: &str) -> Self {
        let [title, subtitle] = [title, subtitle].map(fewest_files::printable);
        Self { title, subtitle, language: "en".into(), sections: Vec::new() }
    }

    pub(crate) fn add(&mut self, section: impl Template) -> &mut Self {
        self.sections.push(section.to_string());
        self
    }
}
