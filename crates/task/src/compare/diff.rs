//! A few lines of difference, however large the texts are.

use std::time::Duration;

use fewest_files::excerpt;
use similar::{ChangeTag, TextDiff};

use super::words::words;

/// How many lines of each text are compared, from just before the first difference.
const WINDOW: usize = 40;
/// The most rows that are drawn.
const MAX_ROWS: usize = 10;
/// How many equal lines are drawn before and after the differences.
const CONTEXT: usize = 2;
/// How many characters of a line are drawn.
const WIDTH: usize = 72;
/// After this, the alignment settles for a worse one.
const ALIGNMENT_TIME: Duration = Duration::from_millis(200);

/// One line of the drawing.
struct Row<'a> {
    /// `Delete` marks an expected line, and `Insert` a printed one.
    tag: ChangeTag,
    /// The line's position in the window.
    position: usize,
    text: &'a str,
}

/// Draws the lines around the first difference, each with its number and a sign: `-` for an
/// expected line, `+` for a printed one. They are cut to fit a terminal, and safe to show.
pub fn short_diff(expected: &[u8], got: &[u8]) -> Vec<String> {
    let equal_lines = lines(expected)
        .zip(lines(got))
        .take_while(|(expected_line, got_line)| words(expected_line).eq(words(got_line)))
        .count();
    let skipped = equal_lines.saturating_sub(CONTEXT);
    let expected_window = window(expected, skipped);
    let got_window = window(got, skipped);

    let mut rows = clearest_rows(&expected_window, &got_window);
    rows.truncate(MAX_ROWS);
    let last_change = rows.iter().rposition(|row| row.tag != ChangeTag::Equal);
    rows.truncate(last_change.map_or(0, |last| last + 1 + CONTEXT));

    let digits = (skipped + WINDOW).to_string().len();
    rows.iter()
        .map(|row| format!("{} {:>digits$} | {}", row.tag, skipped + row.position + 1, row.text))
        .collect()
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n')
}

/// The lines that follow the first `skipped`, as they are drawn.
fn window(text: &[u8], skipped: usize) -> Vec<String> {
    let shown = lines(text).skip(skipped).take(WINDOW);
    shown.map(|line| excerpt(line.trim_ascii_end(), WIDTH)).collect()
}

/// Pairs the lines of the two windows.
///
/// Answers repeat, so a free alignment would often pair lines of different cases. It is used only
/// where it needs far fewer edits than comparing line with line, as when one line is missing.
fn clearest_rows<'a>(expected: &'a [String], got: &'a [String]) -> Vec<Row<'a>> {
    let aligned = aligned_rows(expected, got);
    let edits = aligned.iter().filter(|row| row.tag != ChangeTag::Equal).count();
    let differing_lines = (0..expected.len().max(got.len()))
        .filter(|&position| expected.get(position) != got.get(position))
        .count();
    if 2 * edits <= differing_lines { aligned } else { line_by_line_rows(expected, got) }
}

/// The rows of a shortest edit script.
fn aligned_rows<'a>(expected: &'a [String], got: &'a [String]) -> Vec<Row<'a>> {
    let expected_lines: Vec<_> = expected.iter().map(String::as_str).collect();
    let got_lines: Vec<_> = got.iter().map(String::as_str).collect();
    let diff =
        TextDiff::configure().timeout(ALIGNMENT_TIME).diff_slices(&expected_lines, &got_lines);
    let mut rows = Vec::new();
    for change in diff.iter_all_changes() {
        let (window, position) = match change.new_index() {
            Some(position) => (got, position),
            None => (expected, change.old_index().unwrap_or(0)),
        };
        rows.push(Row { tag: change.tag(), position, text: &window[position] });
    }
    rows
}

/// The rows that compare each expected line with the printed line of the same number.
fn line_by_line_rows<'a>(expected: &'a [String], got: &'a [String]) -> Vec<Row<'a>> {
    let mut rows = Vec::new();
    for position in 0..expected.len().max(got.len()) {
        if expected.get(position) == got.get(position) {
            rows.push(Row { tag: ChangeTag::Equal, position, text: &expected[position] });
            continue;
        }
        if let Some(text) = expected.get(position) {
            rows.push(Row { tag: ChangeTag::Delete, position, text });
        }
        if let Some(text) = got.get(position) {
            rows.push(Row { tag: ChangeTag::Insert, position, text });
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::short_diff;

    #[test]
    fn a_difference_deep_in_a_large_file_is_shown_alone() {
        let expected: String = (1..=200_000).map(|line| format!("{line}\n")).collect();
        let got = expected.replace("\n150000\n", "\n").replace('\n', " \r\n");
        let diff = short_diff(expected.as_bytes(), got.as_bytes());
        assert_eq!(diff.len(), 5, "{diff:?}");
        assert_eq!(diff[2], "- 150000 | 150000");
    }

    #[test]
    fn repeated_answers_are_compared_line_with_line() {
        let diff = short_diff(b"1\n2\n1\n", b"1\n1\n1\n");
        assert_eq!(diff, ["   1 | 1", "-  2 | 2", "+  2 | 1", "   3 | 1"]);
    }
}
