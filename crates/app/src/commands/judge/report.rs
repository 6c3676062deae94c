//! The results of one round of judging.

use std::path::Path;
use std::sync::Arc;

use fewest_files::counted;
use fewest_judge::SolutionResult;
use fewest_locale::Locale;
use fewest_task::{Escape, Task};
use serde::Serialize;

use crate::error::AppError;
use crate::pages;

/// How some solutions to one problem came out.
#[derive(Clone, Serialize)]
pub struct JudgeReport {
    /// A result for each solution, in the order of the request.
    pub results: Vec<SolutionResult>,
    #[serde(skip)]
    pub(crate) title: String,
    #[serde(skip)]
    pub(crate) task: Arc<Task>,
    #[serde(skip)]
    pub(crate) locale: Locale,
}

impl JudgeReport {
    /// Writes the results as a page, with the distances that the tests cover.
    pub fn write_page(&self, path: &Path) -> Result<(), AppError> {
        let left_out = self.results.iter().map(|result| result.tests_not_run).min().unwrap_or(0);
        let subtitle =
            format!("Judged on {}", counted(self.task.tests.all().len() - left_out, "test"));
        let mut page = pages::start(&self.title, &subtitle, self.locale);
        page.solutions(&self.results);
        pages::write_with_chart(path, page, &self.task)
    }
}

impl Escape for JudgeReport {
    fn escaped(&self) -> Self {
        Self {
            results: self.results.escaped(),
            title: self.title.clone(),
            task: self.task.clone(),
            locale: self.locale,
        }
    }
}
