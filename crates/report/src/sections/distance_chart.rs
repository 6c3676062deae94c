//! Bars for a problem's states and some tests' cases at each distance.

use askama::Template;
use fewest_task::DistanceChart;

/// More distances than this share their rows.
const MAX_ROWS: usize = 1000;
/// They then get about this many rows.
const SHARED_ROWS: usize = 100;

#[derive(Template)]
#[template(path = "distance_chart.html")]
pub(crate) struct ChartSection {
    rows: Vec<ChartRow>,
    /// How many cases are answered as unreachable, if any are.
    unreachable_cases: Option<u64>,
}

/// The bars for one distance, or for a range of them.
struct ChartRow {
    distance: String,
    /// It is `None` where the states were not counted.
    states: Option<Bar>,
    cases: Bar,
}

struct Bar {
    count: u64,
    /// In per cent of the longest bar.
    width: String,
}

impl Bar {
    /// The scale is logarithmic, since the rare states are the ones that matter.
    fn new(count: u64, largest_count: u64) -> Self {
        let share = (count as f64).ln_1p() / (largest_count.max(1) as f64).ln_1p();
        Self { count, width: format!("{:.1}", share * 100.0) }
    }
}

impl ChartSection {
    /// A chart of every distance from 0 to the greatest of any state or case.
    pub fn new(chart: &DistanceChart) -> Self {
        let deepest_case = chart.cases.keys().flatten().max();
        let case_distances = deepest_case.map_or(0, |&distance| distance as usize + 1);
        let distances = case_distances.max(chart.states.len());
        let per_row = if distances > MAX_ROWS { distances.div_ceil(SHARED_ROWS) } else { 1 };

        let states: Vec<u64> = chart.states.chunks(per_row).map(|row| row.iter().sum()).collect();
        let mut cases = vec![0; distances.div_ceil(per_row)];
        for (distance, count) in &chart.cases {
            if let Some(distance) = distance {
                cases[*distance as usize / per_row] += count;
            }
        }
        let unreachable_cases = chart.cases.get(&None).copied();
        let counts = states.iter().chain(&cases).chain(&unreachable_cases);
        let largest = counts.copied().max().unwrap_or(0);

        let mut rows = Vec::new();
        for (row, &cases) in cases.iter().enumerate() {
            let first = row * per_row;
            let last = (first + per_row).min(distances) - 1;
            rows.push(ChartRow {
                distance: if first == last { first.to_string() } else { format!("{first}-{last}") },
                states: states.get(row).map(|&states| Bar::new(states, largest)),
                cases: Bar::new(cases, largest),
            });
        }
        Self { rows, unreachable_cases }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_reach_the_deepest_case_on_a_logarithmic_scale() {
        let chart = DistanceChart::new(vec![9, 99], [(Some(2), 9), (None, 4)].into());
        let section = ChartSection::new(&chart);
        let widths: Vec<_> = section
            .rows
            .iter()
            .map(|row| (row.states.as_ref().map(|bar| &*bar.width), &*row.cases.width))
            .collect();
        assert_eq!(widths, [(Some("50.0"), "0.0"), (Some("100.0"), "0.0"), (None, "50.0")]);
        assert_eq!(section.unreachable_cases, Some(4));
    }

    #[test]
    fn very_many_distances_share_their_rows() {
        let section = |distances| {
            let cases = [(Some(0), 1), (Some(10), 2), (Some(11), 4)].into();
            ChartSection::new(&DistanceChart::new(vec![2; distances], cases))
        };
        assert_eq!(section(1000).rows.len(), 1000);
        let rows = section(1003).rows;
        let summary = |row: &ChartRow| {
            (row.distance.clone(), row.states.as_ref().unwrap().count, row.cases.count)
        };
        assert_eq!(rows.len(), 92);
        assert_eq!(summary(&rows[0]), ("0-10".into(), 22, 3));
        assert_eq!(summary(&rows[91]), ("1001-1002".into(), 4, 0));
    }
}
