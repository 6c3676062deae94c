//! `audit`: which wrong solutions would get through a problem's tests.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use fewest_locale::Locale;
use fewest_task::{Audit, Escape, OracleError, SAMPLE_GROUP, Task};
use serde::Serialize;

use crate::app::App;
use crate::error::AppError;
use crate::options::RunOptions;
use crate::problems::{own, resolve};
use crate::{kinds, pages};

/// What [`audit`] is to look at.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AuditRequest {
    /// A problem's directory, or a shipped problem's id.
    pub problem: PathBuf,
    /// A folder of tests to audit in place of the problem's own.
    pub tests: Option<PathBuf>,
}

impl AuditRequest {
    /// Asks about the problem's own tests.
    pub fn new(problem: impl Into<PathBuf>) -> Self {
        Self { problem: problem.into(), tests: None }
    }
}

/// How strong a set of tests is.
#[derive(Clone, Serialize)]
pub struct AuditReport {
    /// Each mistake that was tried, and the tests that catch it.
    #[serde(flatten)]
    pub audit: Audit,
    /// The problem's time limit, which the costs of a plain search can be held against.
    #[serde(skip)]
    pub time_limit: Duration,
    #[serde(skip)]
    title: String,
    #[serde(skip)]
    locale: Locale,
    #[serde(skip)]
    task: Arc<Task>,
}

impl AuditReport {
    /// Writes the audit as a page, with the distances that the tests cover.
    pub fn write_page(&self, path: &Path) -> Result<(), AppError> {
        let subtitle = "Which wrong solutions would get through these tests";
        let mut page = pages::start(&self.title, subtitle, self.locale);
        page.audit_within(&self.audit, self.time_limit).purposes(&self.task.tests);
        pages::write_with_chart(path, page, &self.task)
    }
}

impl Escape for AuditReport {
    fn escaped(&self) -> Self {
        Self { audit: self.audit.escaped(), ..self.clone() }
    }
}

/// Tries every known mistake on the tests that earn points.
pub fn audit(app: &App, request: AuditRequest) -> Result<AuditReport, AppError> {
    let problem = resolve::with_files(app.cache(), &request.problem)?;
    kinds::require_auditor(&problem)?;
    let runner = app.runner(&RunOptions::default())?;
    let mut task = own::full_task(app, &runner, &problem, request.tests.as_deref(), &[])?;
    // Samples are worth nothing, so a mistake that only they catch still gets full marks.
    task.tests.retain(|_test, group| group.name != SAMPLE_GROUP);

    let auditor = task.oracle.auditor().ok_or(OracleError::Unsupported { action: "be audited" })?;
    Ok(AuditReport {
        audit: auditor.audit(&task.tests)?,
        time_limit: problem.limits.time,
        title: problem.title.get(app.locale().code()).to_owned(),
        locale: app.locale(),
        task: Arc::new(task),
    })
}

#[cfg(test)]
mod tests {
    use fewest_task::{Blame, Event};

    use super::*;
    use crate::testing::Fixture;

    #[test]
    fn generated_tests_are_kept_in_the_given_cache_and_nowhere_else() {
        let fixture = Fixture::new();
        let report = audit(&fixture.app, AuditRequest::new(fixture.ring())).unwrap();
        assert_eq!(report.audit.cases_compared, 6);

        let (cached, others): (Vec<_>, Vec<_>) =
            fixture.entries().into_iter().partition(|path| path.starts_with("cache/tests/"));
        assert_eq!(cached.iter().filter(|path| path.ends_with(".in")).count(), 3);
        assert_eq!(others, ["cache", "cache/tests", "ring", "ring/problem.toml"]);

        audit(&fixture.app, AuditRequest::new(fixture.ring())).unwrap();
        let events = fixture.events();
        assert_eq!(events.iter().filter(|event| *event == "making the tests of ring").count(), 1);
    }

    #[test]
    fn cancelling_while_tests_are_made_caches_none() {
        let fixture = Fixture::cancelling_at(|event| matches!(event, Event::MakingTests { .. }));
        let error = audit(&fixture.app, AuditRequest::new(fixture.ring())).err().unwrap();
        assert_eq!(error.blame(), Blame::Cancelled);
        assert_eq!(fixture.entries(), ["cache", "cache/tests", "ring", "ring/problem.toml"]);
    }
}
