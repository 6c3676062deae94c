//! The table of known mistakes, and of the tests that catch each.

use std::time::Duration;

use askama::Template;
use fewest_locale::Locale;
use fewest_task::{Audit, Escape, Standing};

use super::counterexample::CounterexampleView;

#[derive(Template)]
#[template(path = "audit.html")]
pub(crate) struct AuditSection {
    locale: Locale,
    audit: Audit,
    /// What the costs of a plain search are held against, if that is known.
    time_limit: Option<Duration>,
}

impl AuditSection {
    pub fn new(audit: &Audit, time_limit: Option<Duration>, locale: Locale) -> Self {
        Self { locale, audit: audit.escaped(), time_limit }
    }
}
