//! Results as self-contained HTML pages, as JUnit XML and as CSV.
//!
//! Every piece of users' text goes through the templates' escaping. Scripts hold no data.

mod junit;
mod page;
mod scoreboard;
mod sections;
mod statement;

pub use junit::{is_junit, junit};
pub use page::{Page, is_page};
pub use scoreboard::{Scoreboard, Standing};
pub use sections::Layers;
