//! Small problems for unit tests.

use std::path::Path;
use std::sync::Arc;

use fewest_check::Reference;
use fewest_problem::{Problem, Rules};
use fewest_search::Options;

/// Four tiles in a row, of which any two neighbours may swap. A board's distance is its number of
/// inversions, so the layers hold 1, 3, 5, 6, 5, 3 and 1 boards.
pub(crate) const ADJACENT_SWAPS: &str = r#"goal = "1 2 3 4"
    moves = [{ swap = "orthogonal" }]
    [input]
    cases = "count"
    max-cases = 24"#;

/// The problem whose definition goes on with `text` after the heading `[puzzle]`.
pub(crate) fn problem(text: &str) -> Problem {
    let definition = format!("format = 1\ntitle = \"Test\"\n[puzzle]\n{text}\n");
    Problem::parse("test", Path::new("no-such-folder"), definition).unwrap()
}

pub(crate) fn rules(text: &str) -> Arc<Rules> {
    problem(text).rules().unwrap().clone()
}

pub(crate) fn reference(text: &str) -> Arc<Reference> {
    Arc::new(Reference::new(rules(text), Options::default()))
}

/// Lights Out on a square board. `more` follows the heading `[output]` and its first key.
pub(crate) fn lights_out(side: usize, more: &str) -> String {
    let goal = vec![vec!["0"; side].join(" "); side].join(" / ");
    let puzzle = format!("goal = '{goal}'\nvalues = ['0', '1']\nmoves = [{{ toggle = 'plus' }}]");
    format!("{puzzle}\n[output]\nunreachable = '-1'\n{more}")
}
