//! The result of running a test again with sanitizers.

use fewest_files::{on_one_line, printable};
use fewest_run::Culprit;
use fewest_task::{Escape, escaped_name};
use serde::{Deserialize, Serialize};

/// What a second run of a test showed, with the language's checks turned on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DebugRun {
    /// The name of the test.
    pub test: String,
    /// Whether the solution passed that test, as it did all the others.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub was_passed: bool,
    /// The fault that was reported, if one was.
    pub culprit: Option<Culprit>,
    /// What came of the run if no fault was reported. It is empty otherwise.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
}

impl DebugRun {
    /// A sentence on what was found, and where.
    pub fn summary(&self) -> String {
        let Some(Culprit { cause, place, .. }) = &self.culprit else {
            return format!("With --debug: {}", self.message);
        };
        // A failed test has been named already.
        let test = if self.was_passed { format!(", on test {}", self.test) } else { String::new() };
        match place {
            Some(place) => format!("With --debug{test}: {}:{}: {cause}", place.file, place.line),
            None => format!("With --debug{test}: {cause}"),
        }
    }

    /// The line at fault after its number, if it is known.
    pub fn code(&self) -> Option<String> {
        let place = self.culprit.as_ref()?.place.as_ref()?;
        Some(format!("{} | {}", place.line, place.code))
    }
}

impl Escape for DebugRun {
    fn escaped(&self) -> Self {
        let mut culprit = self.culprit.clone();
        if let Some(culprit) = &mut culprit {
            culprit.cause = on_one_line(&culprit.cause);
            if let Some(place) = &mut culprit.place {
                place.file = on_one_line(&place.file);
                place.code = on_one_line(&place.code);
            }
        }
        Self { test: escaped_name(&self.test), culprit, message: printable(&self.message), ..*self }
    }
}
