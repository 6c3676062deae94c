//! Bars for a problem's states and some tests' cases at each distance.

use askama::Template;
use fewest_locale::Locale;
use fewest_task::{DistanceChart, distance_rows};

/// Very many distances share about this many rows.
const SHARED_ROWS: usize = 100;

#[derive(Template)]
#[template(path = "distance_chart.html")]
pub(crate) struct ChartSection {
    locale: Locale,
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
    pub fn new(chart: &DistanceChart, locale: Locale) -> Self {
        let deepest_case = chart.cases.keys().flatten().max();
        let case_distances = deepest_case.map_or(0, |&distance| distance as usize + 1);
        let distances = case_distances.max(chart.states.len());
        let mut counts = Vec::new();
        for (label, range) in distance_rows(distances, SHARED_ROWS) {
            let states = chart.states.get(range.start..).filter(|rest| !rest.is_empty());
            let states = states.map(|rest| rest.iter().take(range.len()).sum::<u64>());
            let cases = chart.cases.range(Some(range.start as u32)..=Some(range.end as u32 - 1));
            counts.push((label, states, cases.map(|(_, count)| count).sum::<u64>()));
        }
        let unreachable_cases = chart.cases.get(&None).copied();
        let greatest_in_rows =
            counts.iter().map(|(_, states, cases)| states.unwrap_or(0).max(*cases));
        let largest = greatest_in_rows.chain(unreachable_cases).max().unwrap_or(0);

        let mut rows = Vec::new();
        for (distance, states, cases) in counts {
            let states = states.map(|states| Bar::new(states, largest));
            rows.push(ChartRow { distance, states, cases: Bar::new(cases, largest) });
        }
        Self { locale, rows, unreachable_cases }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_reach_the_deepest_case_on_a_logarithmic_scale() {
        let chart = DistanceChart::new(vec![9, 99], [(Some(2), 9), (None, 4)].into());
        let section = ChartSection::new(&chart, Locale::English);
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
            ChartSection::new(&DistanceChart::new(vec![2; distances], cases), Locale::English)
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
