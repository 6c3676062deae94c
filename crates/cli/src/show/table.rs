//! Rows of text with their columns lined up.

use std::fmt::Display;

use console::{Alignment, measure_text_width, pad_str};

use crate::show::style::{DIM, paint};

const COLUMN_GAP: &str = "  ";

/// A table that is being filled. Cells may be painted, and rows may differ in length.
#[derive(Default)]
pub struct Table {
    rows: Vec<Vec<String>>,
    right_aligned: Vec<usize>,
}

impl Table {
    /// A table that begins with a row of dimmed headings.
    pub fn with_headings(headings: impl IntoIterator<Item = impl Display>) -> Self {
        let headings = headings.into_iter().map(|heading| paint(DIM, heading)).collect();
        Self { rows: vec![headings], right_aligned: Vec::new() }
    }

    /// Aligns the columns at these positions, from 0, to the right.
    pub fn align_right(self, columns: impl IntoIterator<Item = usize>) -> Self {
        Self { right_aligned: columns.into_iter().collect(), ..self }
    }

    pub fn add_row(&mut self, cells: impl Into<Vec<String>>) {
        self.rows.push(cells.into());
    }

    /// The table as text, with a line break after each row.
    pub fn render(&self) -> String {
        let widths = self.column_widths();
        let mut text = String::new();
        for row in &self.rows {
            let mut cells = Vec::new();
            for (column, cell) in row.iter().enumerate() {
                let is_right_aligned = self.right_aligned.contains(&column);
                let alignment = if is_right_aligned { Alignment::Right } else { Alignment::Left };
                cells.push(pad_str(cell, widths[column], alignment, None));
            }
            text += cells.join(COLUMN_GAP).trim_end();
            text.push('\n');
        }
        text
    }

    fn column_widths(&self) -> Vec<usize> {
        let mut widths = vec![0; self.rows.iter().map(Vec::len).max().unwrap_or(0)];
        for row in &self.rows {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = measure_text_width(cell).max(*width);
            }
        }
        widths
    }
}

#[cfg(test)]
mod tests {
    use console::strip_ansi_codes;

    use super::*;

    #[test]
    fn colours_take_no_room_and_wide_characters_take_two_columns() {
        let mut table = Table::with_headings(["name", "n", "note"]).align_right([1]);
        table.add_row(["中".to_owned(), "100".to_owned()]);
        table.add_row(["abcde".to_owned(), "7".to_owned(), "x".to_owned()]);
        assert_eq!(
            strip_ansi_codes(&table.render()),
            "name     n  note\n中     100\nabcde    7  x\n"
        );
    }
}
