//! The best path of one case, and bars for its states at each distance.

use askama::Template;
use fewest_files::printable;
use fewest_locale::Locale;
use fewest_task::Proof;

use super::stepper::Stepper;

#[derive(Template)]
#[template(path = "layers.html")]
pub(crate) struct LayersSection {
    locale: Locale,
    steppers: Vec<Stepper>,
    rows: Vec<LayerRow>,
}

struct LayerRow {
    distance: String,
    states: u64,
    /// In per cent of the longest bar.
    width: String,
}

impl LayersSection {
    pub fn new(rows: &[(String, u64)], proof: Option<&Proof>, locale: Locale) -> Self {
        let largest = rows.iter().map(|(_, states)| *states).max().unwrap_or(0).max(1);
        let row = |(distance, states): &(String, u64)| LayerRow {
            distance: printable(distance),
            states: *states,
            width: format!("{:.1}", *states as f64 / largest as f64 * 100.0),
        };
        let steppers = proof.map(|proof| Stepper::for_proof(proof, locale)).unwrap_or_default();
        Self { locale, steppers, rows: rows.iter().map(row).collect() }
    }
}
