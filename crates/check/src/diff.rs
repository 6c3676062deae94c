//! A few lines of difference, however large the texts are.

use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use crate::tokens::words;

/// Lines after the first difference that are compared, and lines that are shown.
const WINDOW: usize = 40;
const SHOWN: usize = 10;
const CONTEXT: usize = 2;
const WIDTH: usize = 72;

/// The lines around the first difference, each with its number and a sign: `-` for an expected
/// line, `+` for a printed one. They are safe to show.
pub fn short_diff(expected: &[u8], got: &[u8]) -> Vec<String> {
    fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
        text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n')
    }
    let same = lines(expected).zip(lines(got)).take_while(|(a, b)| words(a).eq(words(b))).count();
    let first = same.saturating_sub(CONTEXT);
    let window = |text| -> Vec<String> {
        let shown = |line: &[u8]| fewest_files::excerpt(line.trim_ascii_end(), WIDTH);
        lines(text).skip(first).take(WINDOW).map(shown).collect()
    };
    let (old, new) = (window(expected), window(got));
    let [old, new] = [&old, &new].map(|lines| lines.iter().map(String::as_str).collect::<Vec<_>>());
    let diff = TextDiff::configure().timeout(Duration::from_millis(200)).diff_slices(&old, &new);
    // Answers repeat, so a free alignment would pair lines of different cases. It is used only
    // where it explains the difference by fewer edits than comparing line with line does.
    let changed = |at: &usize| old.get(*at) != new.get(*at);
    let in_step = (0..old.len().max(new.len())).filter(changed).count();
    let edits = diff.iter_all_changes().filter(|change| change.tag() != ChangeTag::Equal).count();
    let mut rows: Vec<(char, usize, &str)> = Vec::new();
    if 2 * edits <= in_step {
        rows.extend(diff.iter_all_changes().map(|change| {
            let sign = change.tag().to_string().chars().next().unwrap_or(' ');
            (sign, change.new_index().or(change.old_index()).unwrap_or(0), change.value())
        }));
    } else {
        for at in 0..old.len().max(new.len()) {
            rows.extend(old.get(at).map(|line| (if changed(&at) { '-' } else { ' ' }, at, *line)));
            rows.extend(new.get(at).filter(|_| changed(&at)).map(|line| ('+', at, *line)));
        }
    }
    rows.truncate(SHOWN);
    rows.truncate(rows.iter().rposition(|row| row.0 != ' ').map_or(0, |last| last + 1 + CONTEXT));
    let width = (first + WINDOW).to_string().len();
    rows.iter()
        .map(|(sign, at, line)| format!("{sign} {:>width$} | {line}", first + at + 1))
        .collect()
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
}
