//! Small helpers for text that several kinds of report share.

use fewest_files::on_one_line;

/// Each of `texts` as [`on_one_line`] gives it.
pub(crate) fn one_line_each(texts: &[String]) -> Vec<String> {
    texts.iter().map(on_one_line).collect()
}

/// Whether `mark` is within the first `searched_bytes` of a file's `contents`.
pub(crate) fn has_mark(contents: &[u8], mark: &str, searched_bytes: usize) -> bool {
    let start = &contents[..contents.len().min(searched_bytes)];
    String::from_utf8_lossy(start).contains(mark)
}
