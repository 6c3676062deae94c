//! Fitting text to the terminal.

use console::{Term, measure_text_width};
use textwrap::WordSeparator;
use textwrap::core::Word;
use textwrap::wrap_algorithms::wrap_first_fit;

const DEFAULT_COLUMNS: usize = 80;
const MIN_COLUMNS: usize = 40;
const MAX_COLUMNS: usize = 160;
/// Longer lines of prose are hard to read.
const MAX_PROSE_COLUMNS: usize = 100;
/// How far the details below a headline are indented.
pub const MARGIN: usize = 2;

/// The columns that drawings may use: `COLUMNS` or the terminal's width, within reason.
pub fn screen_width() -> usize {
    let chosen = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measure = || Term::stdout().size_checked().map(|(_rows, columns)| usize::from(columns));
    chosen.or_else(measure).unwrap_or(DEFAULT_COLUMNS).clamp(MIN_COLUMNS, MAX_COLUMNS)
}

/// The columns that paragraphs and charts may use.
pub fn prose_width() -> usize {
    screen_width().min(MAX_PROSE_COLUMNS)
}

/// Puts `margin` spaces before each line that is not empty, and a line break after every line.
pub fn indent(text: &str, margin: usize) -> String {
    let mut indented = String::new();
    for line in text.lines() {
        if !line.is_empty() {
            indented += &" ".repeat(margin);
            indented += line;
        }
        indented.push('\n');
    }
    indented
}

/// Breaks a paragraph at spaces to fit the terminal, and indents it by `margin`.
pub fn wrap(text: &str, margin: usize) -> String {
    indent(&break_lines(text, prose_width() - margin), margin)
}

/// Fills lines of up to `columns`. A word is never split, so that a path can still be copied.
fn break_lines(text: &str, columns: usize) -> String {
    // textwrap adds up the widths of single characters, which is wrong for emoji sequences.
    let words: Vec<_> = WordSeparator::AsciiSpace
        .find_words(text.trim_start_matches(' '))
        .map(|word| Word { width: measure_text_width(word.word), ..word })
        .collect();
    let mut lines = Vec::new();
    for line_words in wrap_first_fit(&words, &[columns as f64]) {
        let line: String =
            line_words.iter().flat_map(|word| [word.word, word.whitespace]).collect();
        lines.push(line.trim_end_matches(' ').to_owned());
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn indenting_leaves_empty_lines_empty_and_ends_the_last_line() {
        assert_eq!(indent("a\n\nb", 2), "  a\n\n  b\n");
        assert_eq!(indent("", 2), "");
    }

    #[test]
    fn lines_are_filled_exactly_and_long_words_stay_whole() {
        assert_eq!(break_lines("ab cd ef", 5), "ab cd\nef");
        assert_eq!(break_lines("a --time-scale b", 5), "a\n--time-scale\nb");
        assert_eq!(break_lines("中文 ab", 6), "中文\nab");
    }
}
