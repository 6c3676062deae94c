//! Results as text for a terminal.

pub mod boards;
pub mod chart;
pub mod results;

use unicode_width::UnicodeWidthStr;

pub use fewest_files::{counted, grouped};

/// The columns that text takes, not counting its colours.
pub fn width_of(text: &str) -> usize {
    anstream::adapter::strip_str(text).map(UnicodeWidthStr::width).sum()
}

pub fn pad(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(width_of(text))))
}

pub fn indent(text: &str, by: usize) -> String {
    text.lines()
        .map(|line| if line.is_empty() { "\n".into() } else { format!("{:by$}{line}\n", "") })
        .collect()
}

/// Breaks a paragraph at spaces to fit the terminal.
pub fn wrap(text: &str, margin: usize) -> String {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        let last = lines.len() - 1;
        if lines[last].is_empty() {
            lines[last] += word;
        } else if width_of(&lines[last]) + width_of(word) + margin
            < crate::terminal::width().min(100)
        {
            lines[last] += &format!(" {word}");
        } else {
            lines.push(word.to_owned());
        }
    }
    indent(&lines.join("\n"), margin)
}

/// Rows with their columns lined up. Columns listed in `right` are aligned to the right.
pub fn table(rows: &[Vec<String>], right: &[usize]) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|it| width_of(it)).max().unwrap_or(0)
    };
    let widths: Vec<_> = (0..columns).map(widest).collect();
    let line = |row: &Vec<String>| {
        let cell = |(column, text): (usize, &String)| match right.contains(&column) {
            true => " ".repeat(widths[column] - width_of(text)) + text,
            false => pad(text, widths[column]),
        };
        row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}
