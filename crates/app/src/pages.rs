//! Writing the HTML pages of reports.

use std::path::Path;

use fewest_files::write_own;
use fewest_locale::Locale;
use fewest_report::{Page, is_page};
use fewest_task::{DistanceChart, Task};

use crate::error::AppError;

/// A page with no sections yet. Its `subtitle` is translated, and its `title` is the user's own.
pub(crate) fn start(title: &str, subtitle: &str, locale: Locale) -> Page {
    Page::new(title, &locale.say(subtitle)).in_locale(locale)
}

/// Each of `lines` in the language of a page.
pub(crate) fn translated(lines: &[String], locale: Locale) -> Vec<String> {
    lines.iter().map(|line| locale.say(line)).collect()
}

/// Writes a page, unless `path` holds something that fewest did not write.
pub(crate) fn write(path: &Path, page: &Page) -> Result<(), AppError> {
    Ok(write_own(path, page.to_string().as_bytes(), is_page)?)
}

/// Counts the cases of the task's tests by distance. It is `None` if there is nothing to chart.
pub(crate) fn chart_of(task: &Task) -> Result<Option<DistanceChart>, AppError> {
    let chart = task.oracle.auditor().map(|auditor| auditor.distance_chart(&task.tests));
    Ok(chart.transpose()?.filter(|chart| *chart != DistanceChart::default()))
}

/// Ends the page with the chart of the task's tests, if they have one, and [`write`]s it.
pub(crate) fn write_with_chart(path: &Path, mut page: Page, task: &Task) -> Result<(), AppError> {
    if let Some(chart) = chart_of(task)? {
        page.distance_chart(&chart);
    }
    write(path, &page)
}
