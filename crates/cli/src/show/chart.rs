//! A bar chart of boards or states by distance.

use fewest_files::grouped;
use fewest_task::distance_rows;

use crate::show::style::{HIGHLIGHT, paint};
use crate::show::table::Table;

/// The end of a bar, by how many eighths of a column it fills.
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
/// The columns kept for the gaps, and for a heading that is wider than its counts.
const OTHER_COLUMNS: usize = 9;
/// The longest bar gets this many columns however narrow the screen is.
const MIN_BAR_COLUMNS: usize = 10;
/// Very many distances share about this many rows.
const SHARED_ROWS: usize = 50;

/// Draws a row for each distance from 0, or for each range of them, in about `width` columns.
pub fn bars(counts: &[u64], width: usize) -> String {
    let mut rows = Vec::new();
    for (label, distances) in distance_rows(counts.len(), SHARED_ROWS) {
        rows.push((label, counts[distances].iter().sum()));
    }
    labelled_bars(["moves", "boards"], &rows, width)
}

/// Draws a row for each label and its count, in about `width` columns.
pub fn labelled_bars(headings: [&str; 2], rows: &[(String, u64)], width: usize) -> String {
    let greatest = rows.iter().map(|(_, count)| *count).max().unwrap_or(0).max(1);
    let labels = rows.iter().map(|(label, _)| label.len()).fold(headings[0].len(), usize::max);
    let taken = labels + grouped(greatest).len() + OTHER_COLUMNS;
    let room = width.saturating_sub(taken).max(MIN_BAR_COLUMNS);
    let mut table = Table::with_headings(headings).align_right([0, 1]);
    for (label, count) in rows {
        let bar = paint(HIGHLIGHT, bar(*count, greatest, room));
        table.add_row([label.clone(), grouped(count), bar]);
    }
    table.render()
}

/// A bar on the scale where `greatest` fills `columns`. Any count above 0 shows at least a sliver.
fn bar(count: u64, greatest: u64, columns: usize) -> String {
    let eighths = (u128::from(count) * columns as u128 * 8).div_ceil(greatest.into()) as usize;
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn very_many_distances_share_their_rows() {
        assert_eq!(bars(&[1; 1000], 80).lines().count(), 1 + 1000);
        let chart = bars(&[2; 1001], 80);
        let rows: Vec<Vec<&str>> =
            chart.lines().map(|line| line.split_whitespace().take(2).collect()).collect();
        assert_eq!(
            (rows.len(), &rows[1][..], &rows[48][..]),
            (1 + 48, &["0-20", "42"][..], &["987-1000", "28"][..])
        );
    }

    #[test]
    fn bars_are_rounded_up_to_an_eighth_of_a_column() {
        let bars = [0, 1, 625, 1000].map(|count| bar(count, 1000, 4));
        assert_eq!(bars, ["", "▏", "██▌", "████"]);
    }
}
