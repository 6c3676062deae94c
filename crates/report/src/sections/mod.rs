//! The sections that a page can have.
//!
//! Each is a struct that fills one of the files in `templates/`. Its constructor spells out the
//! control characters in what it is given, and its template escapes the markup.

pub(crate) mod audit;
mod counterexample;
pub(crate) mod distance_chart;
pub(crate) mod layers;
pub(crate) mod pass_rates;
pub(crate) mod purposes;
pub(crate) mod ranking;
pub(crate) mod remarks;
pub(crate) mod solutions;
pub(crate) mod source;
pub(crate) mod state_count;
mod stepper;
pub(crate) mod verification;
