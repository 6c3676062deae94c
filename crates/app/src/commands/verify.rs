//! `verify`: checking that samples, tests and solutions are still what they are said to be.

use std::path::{Path, PathBuf};

use fewest_files::{counted, decode, printable, read, write_own};
use fewest_judge::load::Reuse;
use fewest_judge::{Judge, Verification};
use fewest_locale::Locale;
use fewest_problem::{DEFINITION_FILE, Import, find_problems};
use fewest_report::{JunitReport, is_junit};
use fewest_task::{Blame, DistanceChart, Escape, Task, Verdict};
use serde::{Deserialize, Serialize};

use crate::app::App;
use crate::error::AppError;
use crate::options::RunOptions;
use crate::pages;
use crate::problems::subject::{Subject, TaskOptions};
use crate::problems::{own, recorded};
use crate::text::{JSON_FORMAT, escaped_path, path_text};

/// What [`verify`] is to check. The default is every problem under the current directory.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct VerifyRequest {
    /// Problems, packages, or folders of problems.
    pub problems: Vec<PathBuf>,
    /// Whether to make and run everything again, and not only what has changed.
    pub fresh: bool,
    /// A file with the JSON of an earlier run, to compare verdicts and times with.
    pub baseline: Option<PathBuf>,
    /// Whether to chart each problem's distances for [`VerifyReport::write_page`]. That takes time,
    /// and cannot wait until the end without keeping every problem's tables in memory.
    pub charts: bool,
    /// How programs are run.
    pub running: RunOptions,
}

/// What was found in all the problems.
#[derive(Clone, Debug, Serialize)]
pub struct VerifyReport {
    /// Whether every problem could be checked, and held no surprise.
    pub ok: bool,
    /// The problems that could be checked.
    pub problems: Vec<Verification>,
    /// Those that could not.
    pub broken: Vec<BrokenProblem>,
    /// The chart of each of `problems`, where it has one.
    #[serde(skip)]
    charts: Vec<Option<DistanceChart>>,
    #[serde(skip)]
    locale: Locale,
}

/// A problem that could not be checked at all.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BrokenProblem {
    /// Its path or its id.
    pub problem: String,
    /// The message of the error.
    pub error: String,
    /// Whose fault that is.
    #[serde(skip)]
    pub blame: Blame,
}

/// One problem's part of the report, as soon as it is known.
#[derive(Clone, Copy, Debug)]
pub enum VerifyProgress<'a> {
    /// It was checked, with or without surprises.
    Verified(&'a Verification),
    /// It could not be checked.
    Broken(&'a BrokenProblem),
}

impl VerifyReport {
    /// Whether the judge itself failed anywhere, so that the findings may be incomplete.
    pub fn has_judge_error(&self) -> bool {
        let mut outcomes = self.problems.iter().flat_map(|problem| &problem.solutions);
        outcomes.any(|outcome| outcome.result.verdict == Verdict::JudgeError)
            || self.broken.iter().any(|broken| broken.blame == Blame::Judge)
    }

    /// The overall result, as in `2 of 3 problems verified`.
    pub fn summary(&self) -> String {
        let passed = self.problems.iter().filter(|problem| problem.ok).count();
        format!(
            "{passed} of {} verified",
            counted(self.problems.len() + self.broken.len(), "problem")
        )
    }

    /// Writes the findings as JUnit XML, for CI systems.
    pub fn write_junit(&self, path: &Path) -> Result<(), AppError> {
        let mut junit = JunitReport::new();
        for verification in &self.problems {
            junit.add_verification(verification);
        }
        for broken in &self.broken {
            junit.add_broken(&escaped_path(&broken.problem), &broken.error);
        }
        Ok(write_own(path, junit.to_xml().as_bytes(), is_junit)?)
    }

    /// Writes the findings as a page.
    pub fn write_page(&self, path: &Path) -> Result<(), AppError> {
        let subtitle = "Samples, tests and solutions against what they are said to be";
        let mut page = pages::start(&self.locale.say("Verification"), subtitle, self.locale);
        let mut failures = Vec::new();
        for problem in self.problems.iter().filter(|problem| !problem.ok) {
            failures.push(problem.problem.clone());
        }
        for BrokenProblem { problem, error, .. } in &self.broken {
            failures.push(format!("{problem}: {}", error.lines().next().unwrap_or_default()));
        }
        page.outcome(self.ok, &self.locale.say(self.summary()), &failures);
        for (verification, chart) in self.problems.iter().zip(&self.charts) {
            page.verification(verification);
            if let Some(chart) = chart {
                page.distance_chart(chart);
            }
        }
        pages::write(path, &page)
    }
}

impl Escape for VerifyReport {
    fn escaped(&self) -> Self {
        Self {
            ok: self.ok,
            problems: self.problems.escaped(),
            broken: self.broken.escaped(),
            charts: self.charts.clone(),
            locale: self.locale,
        }
    }
}

impl Escape for BrokenProblem {
    fn escaped(&self) -> Self {
        Self { problem: escaped_path(&self.problem), error: self.error.escaped(), ..*self }
    }
}

/// Verifies each problem, and tells `on_problem` how it went before starting on the next.
/// A broken problem is part of the report, so that it cannot hide what is found in the others.
pub fn verify(
    app: &App,
    request: VerifyRequest,
    mut on_problem: impl FnMut(VerifyProgress<'_>),
) -> Result<VerifyReport, AppError> {
    let judge = app.judge(&request.running)?;
    let baseline = request.baseline.as_deref().map(Earlier::read).transpose()?;
    let mut report = VerifyReport {
        ok: false,
        problems: Vec::new(),
        broken: Vec::new(),
        charts: Vec::new(),
        locale: app.locale(),
    };
    for name in problem_names(&request.problems)? {
        let reuse = if request.fresh { Reuse::Fresh } else { Reuse::Cached };
        let outcome = verify_one(app, &judge, &name, reuse);
        app.check_cancel()?;
        match outcome {
            Ok((mut verification, task)) => {
                if let Some(baseline) = &baseline {
                    verification.compare_with(baseline.find(&verification.problem));
                }
                report.charts.push(if request.charts { pages::chart_of(&task)? } else { None });
                on_problem(VerifyProgress::Verified(&verification));
                report.problems.push(verification);
            }
            Err(error) => {
                let problem = path_text(&name);
                let broken =
                    BrokenProblem { problem, error: error.to_string(), blame: error.blame() };
                on_problem(VerifyProgress::Broken(&broken));
                report.broken.push(broken);
            }
        }
    }
    report.ok = report.broken.is_empty()
        && report.problems.iter().all(|problem| problem.ok)
        && !report.has_judge_error();
    Ok(report)
}

/// Verifies one problem, and also gives the task that its solutions were judged on.
fn verify_one(
    app: &App,
    judge: &Judge,
    name: &Path,
    reuse: Reuse,
) -> Result<(Verification, Task), AppError> {
    let subject = Subject::open(app.cache(), name)?;
    match &subject {
        Subject::Own(problem) => {
            let recorded_dir = recorded::dir(app.cache(), problem);
            let hidden = std::slice::from_ref(&recorded_dir);
            let mut task = own::empty_task(app, judge.runner(), problem, hidden)?;
            let verification = judge.verify_problem(problem, &mut task, &recorded_dir, reuse)?;
            own::warn(app, &problem.unread_tests()?);
            Ok((verification, task))
        }
        Subject::Imported(import) => {
            let task = subject.task(app, judge, TaskOptions::default())?;
            Ok((judge.verify_import(import, &task, reuse)?, task))
        }
    }
}

/// The problems that the request names, with each folder of problems replaced by those in it.
fn problem_names(requested: &[PathBuf]) -> Result<Vec<PathBuf>, AppError> {
    if requested.is_empty() {
        let found = find_problems(Path::new("."));
        return if found.is_empty() { Err(AppError::NothingToVerify) } else { Ok(found) };
    }
    let mut names = Vec::new();
    for name in requested {
        let may_hold_problems =
            name.is_dir() && !name.join(DEFINITION_FILE).exists() && !Import::is_marked(name);
        let found = if may_hold_problems { find_problems(name) } else { Vec::new() };
        if found.is_empty() {
            names.push(name.clone());
        } else {
            names.extend(found);
        }
    }
    Ok(names)
}

/// A baseline: the JSON of an earlier run. Its text was escaped when it was printed.
#[derive(Deserialize)]
struct Earlier {
    format: u32,
    problems: Vec<Verification>,
}

impl Earlier {
    fn read(path: &Path) -> Result<Self, AppError> {
        let baseline: Self = serde_json::from_str(&decode(&read(path)?))
            .map_err(|source| AppError::BadBaseline { path: path.to_owned(), source })?;
        if baseline.format != JSON_FORMAT {
            return Err(AppError::LaterBaseline(path.to_owned()));
        }
        Ok(baseline)
    }

    /// The earlier findings for the problem with this id.
    fn find(&self, id: &str) -> Option<&Verification> {
        let id = printable(id);
        self.problems.iter().find(|earlier| earlier.problem.escaped() == id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Fixture;

    #[test]
    fn a_broken_problem_is_reported_in_its_turn_and_hides_no_other() {
        let fixture = Fixture::new();
        fixture.write("bad/problem.toml", "format = 1\ntitle = \"Bad\"\n");
        fixture.ring();
        let request = VerifyRequest { problems: vec![fixture.path("")], ..Default::default() };
        let mut seen = Vec::new();
        let report = verify(&fixture.app, request, |progress| match progress {
            VerifyProgress::Verified(verification) => seen.push(verification.problem.clone()),
            VerifyProgress::Broken(broken) => seen.push(format!("{:?}", broken.blame)),
        })
        .unwrap();
        assert_eq!(seen, ["User", "ring"]);
        assert!(report.problems[0].ok);
        assert!(!report.ok);
        assert!(!report.has_judge_error());
    }

    #[test]
    fn cancelling_is_an_error_and_not_a_broken_problem() {
        let fixture = Fixture::new();
        fixture.app.context().cancel().request();
        let request = VerifyRequest { problems: vec![fixture.ring()], ..Default::default() };
        let error = verify(&fixture.app, request, |_| panic!("nothing is reported")).unwrap_err();
        assert_eq!(error.blame(), Blame::Cancelled);
    }

    #[test]
    fn a_baseline_must_be_a_report_in_this_format() {
        let fixture = Fixture::new();
        let read = |text| Earlier::read(&fixture.write("baseline.json", text));
        assert!(read(r#"{"format":1,"ok":true,"problems":[]}"#).is_ok());
        assert!(matches!(read(r#"{"format":2,"problems":[]}"#), Err(AppError::LaterBaseline(_))));
        assert!(matches!(read(r#"{"format":1}"#), Err(AppError::BadBaseline { .. })));
    }
}
