//! The table of known mistakes, and of the tests that catch each.

use askama::Template;
use fewest_task::{Audit, Escape, Standing};

use super::counterexample::CounterexampleView;

#[derive(Template)]
#[template(path = "audit.html")]
pub(crate) struct AuditSection {
    audit: Audit,
}

impl AuditSection {
    pub fn new(audit: &Audit) -> Self {
        Self { audit: audit.escaped() }
    }
}
