//! Results as self-contained HTML pages, as JUnit XML and as CSV.
//!
//! A [`Page`] is built up from sections, one for each kind of result, and displays as HTML that
//! needs no other file. A [`Ranking`] orders a contest's [`Row`]s, and is a section of a page or a
//! CSV file. A [`JunitReport`] gives verifications to a CI system. [`is_page`] and [`is_junit`]
//! recognise those files, so that a caller replaces only what fewest wrote.
//!
//! Everything here takes users' text as it was written, and escapes it twice: control characters
//! are spelled out, and then the format's own markup is escaped. Scripts hold no data. No section
//! knows the kind of problem, since boards and distances come as plain data.
//!
//! ```
//! use fewest_report::{Cell, Page, Ranking, Row, is_page};
//! use fewest_task::Verdict;
//!
//! let solved = Cell::Scored { score: 100.0, verdict: Verdict::Accepted };
//! let rows = vec![
//!     Row::new("Ada", "ada.html").with_cells(vec![Cell::Missing]),
//!     Row::new("Bob", "bob.html").with_cells(vec![solved]),
//! ];
//! let ranking = Ranking::new(vec!["eight".to_owned()], rows);
//! assert_eq!(ranking.places()[0].row.name, "Bob");
//!
//! let html = Page::new("Scoreboard", "2 entrants").ranking(&ranking).to_string();
//! assert!(is_page(html.as_bytes()));
//! ```

#![forbid(unsafe_code)]

mod compat;
#[cfg(test)]
mod fixtures;
mod junit;
mod page;
mod ranking;
mod sections;
mod statement;
mod text;

#[allow(deprecated)]
pub use compat::{Layers, Scoreboard, Standing, junit};
pub use junit::{JunitReport, is_junit};
pub use page::{Page, is_page};
pub use ranking::{Cell, Place, Ranking, Row};
pub use sections::pass_rates::{PassRate, PassRates};
pub use sections::state_count::StateCount;
