//! How many of a problem's states can be solved, and why.

use std::fmt::Display;

use askama::Template;
use fewest_files::printable;
use fewest_locale::Locale;
use fewest_task::Proof;

use super::stepper::Stepper;

/// What an analysis says of a problem's states. Counts may be of any size, so they are kept as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateCount {
    total: String,
    argument: String,
    reachable: Option<Reachable>,
    why_no_distances: Option<String>,
}

/// The states that have a distance at all.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Reachable {
    count: String,
    relation: String,
}

impl StateCount {
    /// There are `total` states, and `argument` says what is known of how many can be solved.
    pub fn new(total: impl Display, argument: &str) -> Self {
        Self {
            total: total.to_string(),
            argument: printable(argument),
            reachable: None,
            why_no_distances: None,
        }
    }

    /// Says that `count` of them have a distance. `relation` says to what, as in `to the goal`.
    pub fn with_reachable(self, count: impl Display, relation: &str) -> Self {
        let reachable = Reachable { count: count.to_string(), relation: printable(relation) };
        Self { reachable: Some(reachable), ..self }
    }

    /// Says why the states were not counted by their distance.
    pub fn without_distances(self, why: &str) -> Self {
        Self { why_no_distances: Some(printable(why)), ..self }
    }
}

#[derive(Template)]
#[template(path = "state_count.html")]
pub(crate) struct StateCountSection<'a> {
    locale: Locale,
    count: &'a StateCount,
    /// The solution of a hardest state. It is empty if none is known.
    hardest: Vec<Stepper>,
}

impl<'a> StateCountSection<'a> {
    pub fn new(count: &'a StateCount, hardest: Option<&Proof>, locale: Locale) -> Self {
        let hardest = hardest.map(|proof| Stepper::for_proof(proof, locale)).unwrap_or_default();
        Self { locale, count, hardest }
    }
}
