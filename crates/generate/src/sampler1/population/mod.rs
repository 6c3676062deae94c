//! The cases of a puzzle, sorted into strata by distance, and drawing from them.

mod enumerate;
mod strata;
mod tabled;
mod walked;

pub(crate) use strata::Population;
pub(crate) use tabled::Spread;
