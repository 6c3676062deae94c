//! A bar chart of counts by distance.

use super::{grouped, table};
use crate::terminal::{self, COOL, DIM, paint};

const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// A row for each distance. Any count above 0 shows at least a sliver.
pub fn bars(counts: &[u64]) -> String {
    let most = counts.iter().copied().max().unwrap_or(0).max(1);
    let room = terminal::width().min(100).saturating_sub(grouped(most).len() + 14).max(10) as u128;
    let row = |(distance, &count): (usize, &u64)| {
        let eighths = (u128::from(count) * room * 8).div_ceil(most.into()) as usize;
        vec![
            distance.to_string(),
            grouped(count),
            paint(COOL, "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]),
        ]
    };
    let header = ["moves", "boards"].map(|it| paint(DIM, it)).to_vec();
    table(
        &std::iter::once(header).chain(counts.iter().enumerate().map(row)).collect::<Vec<_>>(),
        &[0, 1],
    )
}
