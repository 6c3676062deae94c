//! The list of what `verify` checked in one problem, and of its surprises.

use askama::Template;
use fewest_judge::{Status, Verification};
use fewest_task::Escape;

#[derive(Template)]
#[template(path = "verification.html")]
pub(crate) struct ChecksSection {
    verification: Verification,
}

impl ChecksSection {
    pub fn new(verification: &Verification) -> Self {
        Self { verification: verification.escaped() }
    }
}
