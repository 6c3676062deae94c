//! Results as self-contained HTML pages, and as JUnit XML.
//!
//! Every piece of users' text goes through the templates' escaping. Scripts hold no data.

mod junit;
mod page;
mod sections;

pub use junit::{is_junit, junit};
pub use page::{Page, is_page};
pub use sections::Layers;
