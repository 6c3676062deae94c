//! How many of a contest's submissions passed each test.

use askama::Template;
use fewest_files::on_one_line;
use fewest_locale::Locale;
use fewest_task::{Escape, escaped_name};
use serde::Serialize;

/// Fewer submissions than this may all fail a sound test by chance.
const LEAST_TELLING_SUBMISSIONS: usize = 2;

/// The pass rates of one problem's tests.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PassRates {
    /// The problem's id.
    pub problem: String,
    /// One for each test, in order.
    pub tests: Vec<PassRate>,
}

/// How a contest's submissions did on one test.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PassRate {
    /// The name of the test.
    pub name: String,
    /// The submissions that were run on it.
    pub tried: usize,
    /// Those that it accepted.
    pub passed: usize,
    /// How many gave one and the same wrong output, if they are so many that it may be right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answered_alike: Option<usize>,
}

impl PassRate {
    /// Whether several submissions were run on it, and all failed.
    pub fn is_passed_by_nobody(&self) -> bool {
        self.passed == 0 && self.tried >= LEAST_TELLING_SUBMISSIONS
    }

    fn is_flagged(&self) -> bool {
        self.is_passed_by_nobody() || self.answered_alike.is_some()
    }
}

impl Escape for PassRates {
    fn escaped(&self) -> Self {
        let escaped = |test: &PassRate| PassRate { name: escaped_name(&test.name), ..*test };
        Self {
            problem: on_one_line(&self.problem),
            tests: self.tests.iter().map(escaped).collect(),
        }
    }
}

#[derive(Template)]
#[template(path = "pass_rates.html")]
pub(crate) struct PassRatesSection {
    locale: Locale,
    problems: Vec<PassRates>,
}

impl PassRatesSection {
    pub fn new(problems: &[PassRates], locale: Locale) -> Self {
        Self { locale, problems: problems.iter().map(PassRates::escaped).collect() }
    }
}
