//! The list of what `verify` checked in one problem, and of its surprises.

use askama::Template;
use fewest_judge::{Status, Verification};
use fewest_locale::Locale;
use fewest_task::Escape;

#[derive(Template)]
#[template(path = "verification.html")]
pub(crate) struct ChecksSection {
    locale: Locale,
    verification: Verification,
}

impl ChecksSection {
    pub fn new(verification: &Verification, locale: Locale) -> Self {
        Self { locale, verification: verification.escaped() }
    }
}
