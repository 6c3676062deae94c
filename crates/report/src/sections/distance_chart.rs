//! Bars for a problem's states and some tests' cases at each distance.

use askama::Template;
use fewest_task::DistanceChart;

#[derive(Template)]
#[template(path = "distance_chart.html")]
pub(crate) struct ChartSection {
    rows: Vec<ChartRow>,
    /// How many cases are answered as unreachable, if any are.
    unreachable_cases: Option<u64>,
}

/// The bars for one distance.
struct ChartRow {
    distance: usize,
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
    /// A chart with a row for every distance from 0 to the greatest of any state or case.
    pub fn new(chart: &DistanceChart) -> Self {
        let largest = chart.states.iter().chain(chart.cases.values()).copied().max().unwrap_or(0);
        let deepest_case = chart.cases.keys().flatten().max();
        let case_rows = deepest_case.map_or(0, |&distance| distance as usize + 1);
        let mut rows = Vec::new();
        for distance in 0..case_rows.max(chart.states.len()) {
            let cases = chart.cases.get(&Some(distance as u32)).copied().unwrap_or(0);
            rows.push(ChartRow {
                distance,
                states: chart.states.get(distance).map(|&states| Bar::new(states, largest)),
                cases: Bar::new(cases, largest),
            });
        }
        Self { rows, unreachable_cases: chart.cases.get(&None).copied() }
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
}
