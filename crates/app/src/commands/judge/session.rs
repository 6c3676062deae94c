//! A request that has been made ready, and can be judged again as its files change.

use std::path::Path;
use std::sync::Arc;

use fewest_files::hash_parts;
use fewest_judge::{Feedback, Judge, SolutionResult, Thoroughness};
use fewest_run::Source;
use fewest_task::Task;

use crate::app::App;
use crate::commands::judge::choice::chosen_tests;
use crate::commands::judge::report::JudgeReport;
use crate::commands::judge::request::JudgeRequest;
use crate::commands::judge::stamp::Stamp;
use crate::error::AppError;
use crate::problems::subject::{Subject, TaskOptions};
use crate::solution::{for_task, read_source};

/// Solutions and their tests, read and ready to be judged.
///
/// To watch the files, [`run`](Self::run) it, [`poll`](Self::poll) it at short intervals until that
/// gives a change, [`apply`](Self::apply) the change, and start over.
pub struct JudgeSession {
    app: App,
    request: JudgeRequest,
    judge: Judge,
    loaded: Loaded,
    /// Why the problem's present files give no task, if they do not.
    breakage: Option<String>,
    /// The files that `run` judges.
    current: Snapshot,
    /// The files as the last poll found them.
    last_polled: Option<Snapshot>,
}

/// The watched files at one moment.
#[derive(Clone, PartialEq)]
struct Snapshot {
    problem: Stamp,
    sources: Vec<Source>,
}

/// A problem with its tests.
struct Loaded {
    subject: Subject,
    task: Arc<Task>,
    /// For each test, whether it is to be run, unless all are.
    chosen: Option<Vec<bool>>,
}

/// New contents of a session's files, to be given to [`JudgeSession::apply`].
pub struct Change {
    files: Snapshot,
    /// It is `None` if only solutions have changed.
    reloaded: Option<Result<Loaded, AppError>>,
}

impl Loaded {
    fn new(
        app: &App,
        judge: &Judge,
        request: &JudgeRequest,
        subject: Subject,
    ) -> Result<Self, AppError> {
        let mut task = subject.task(app, judge, task_options(request))?;
        request.rules.apply(judge.runner(), &subject, &mut task)?;
        let chosen = (!request.only.is_empty()).then(|| chosen_tests(&task.tests, &request.only));
        Ok(Self { subject, chosen: chosen.transpose()?, task: Arc::new(task) })
    }

    /// A hash of everything in the task that a result depends on.
    fn key(&self) -> String {
        let task = &self.task;
        let running = (task.limits, &task.language_factors, &task.streams, &task.function);
        let scoring = (task.tests.whole(), task.tests.groups());
        let building = (task.house_rules, &task.usual_variants);
        let mut parts =
            vec![format!("{building:?} {running:?} {scoring:?}"), task.oracle.identity().checking];
        for test in task.tests.all() {
            let facts = (&test.name, test.key(), test.limits, test.group, test.points_if_failed);
            parts.push(format!("{facts:?}"));
        }
        hash_parts(parts)
    }
}

impl JudgeSession {
    /// Reads the problem and the solutions, and loads or makes the tests.
    pub fn prepare(app: &App, request: JudgeRequest) -> Result<Self, AppError> {
        let judge = app.judge(&request.running)?;
        let subject = Subject::open(app.cache(), &request.problem)?;
        let sources = read_sources(&judge, &request)?;
        let loaded = Loaded::new(app, &judge, &request, subject)?;
        loaded.subject.warn_of_unread_parts(app.context(), request.overrides);
        // The files are not stamped until they are watched, so the first polls load them again.
        let current = Snapshot { problem: Stamp::default(), sources };
        let app = app.clone();
        Ok(Self { app, request, judge, loaded, breakage: None, current, last_polled: None })
    }

    /// Judges each solution, and passes its path and result to `on_result` as soon as it is known.
    pub fn run(
        &self,
        on_result: impl FnMut(&Path, &SolutionResult),
    ) -> Result<JudgeReport, AppError> {
        self.run_announcing(&drop, on_result)
    }

    /// As [`run`](Self::run). `on_first_failure` is also told, from any thread, of each solution's
    /// first failure while the later tests may still be running. Its result has only that test.
    pub fn run_announcing(
        &self,
        on_first_failure: &(dyn Fn(SolutionResult) + Sync),
        mut on_result: impl FnMut(&Path, &SolutionResult),
    ) -> Result<JudgeReport, AppError> {
        let Loaded { subject, task, chosen } = &self.loaded;
        let mut feedback = Feedback::default();
        feedback.gives_hints = true;
        feedback.fails_fast = self.request.fails_fast;
        feedback.chosen = chosen.as_deref();
        feedback.on_first_failure = Some(on_first_failure);
        let language = self.request.language.as_deref();
        let as_read = self.current.sources.iter().cloned();
        let sources: Vec<_> =
            as_read.map(|source| for_task(&self.judge, source, task, language)).collect();
        if sources.len() > 1 {
            self.judge.build_all(&sources, task);
        }
        let mut results = Vec::new();
        for (source, path) in sources.iter().zip(&self.request.solutions) {
            let mut result =
                self.judge.score_with(source, task, Thoroughness::default(), feedback)?;
            if self.request.debug {
                result.debug = self.judge.debug(source, task, &result)?;
            }
            on_result(path, &result);
            results.push(result);
        }
        let locale = self.app.locale();
        Ok(JudgeReport {
            results,
            title: subject.title(locale).to_owned(),
            task: task.clone(),
            locale,
        })
    }

    /// Looks at the solutions and at every file of the problem, and gives a change if a result
    /// might differ. An editor may remove a file for a moment or write it in parts, so a change
    /// counts only once two polls have both seen it. The tests are then loaded, which may take long.
    pub fn poll(&mut self) -> Option<Change> {
        let files = Snapshot {
            problem: Stamp::take(&self.app, self.judge.runner(), &self.request),
            sources: read_sources(&self.judge, &self.request).ok()?,
        };
        let has_settled = self.last_polled.replace(files.clone()).as_ref() == Some(&files);
        if !has_settled || files == self.current {
            return None;
        }
        let must_reload = files.problem != self.current.problem || self.breakage.is_some();
        let reloaded = must_reload.then(|| self.load_again());
        // A page or a log that this very command writes may lie in the problem's folder.
        if files.sources == self.current.sources
            && reloaded.as_ref().is_some_and(|reloaded| self.is_as_before(reloaded))
        {
            self.current = files;
            return None;
        }
        Some(Change { files, reloaded })
    }

    /// Takes up the changed files. If the problem gives no tests any more, that is the error, and
    /// the session should not be run until a later change has been applied without one.
    pub fn apply(&mut self, change: Change) -> Result<(), AppError> {
        self.current = change.files;
        if let Some(reloaded) = change.reloaded {
            self.breakage = reloaded.as_ref().err().map(ToString::to_string);
            self.loaded = reloaded?;
            self.loaded.subject.warn_of_unread_parts(self.app.context(), self.request.overrides);
        }
        Ok(())
    }

    fn load_again(&self) -> Result<Loaded, AppError> {
        let subject = Subject::open(self.app.cache(), &self.request.problem)?;
        Loaded::new(&self.app, &self.judge, &self.request, subject)
    }

    fn is_as_before(&self, reloaded: &Result<Loaded, AppError>) -> bool {
        match reloaded {
            Ok(loaded) => self.breakage.is_none() && loaded.key() == self.loaded.key(),
            Err(error) => self.breakage == Some(error.to_string()),
        }
    }
}

fn task_options(request: &JudgeRequest) -> TaskOptions<'_> {
    TaskOptions { tests_dir: request.tests.as_deref(), overrides: request.overrides, hidden: &[] }
}

fn read_sources(judge: &Judge, request: &JudgeRequest) -> Result<Vec<Source>, AppError> {
    let language = request.language.as_deref();
    request.solutions.iter().map(|path| read_source(judge.languages(), path, language)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Fixture, RING};

    fn watch_ring(fixture: &Fixture) -> JudgeSession {
        let solution = fixture.write("ring.py", "print(0)");
        let request = JudgeRequest::new(fixture.ring(), vec![solution]);
        JudgeSession::prepare(&fixture.app, request).unwrap()
    }

    /// Polls twice, and gives the change that the second poll must report.
    fn settled_change(session: &mut JudgeSession) -> Change {
        assert!(session.poll().is_none(), "a change counts only when it has been seen twice");
        session.poll().unwrap()
    }

    fn assert_unchanged(session: &mut JudgeSession) {
        for _ in 0..3 {
            assert!(session.poll().is_none());
        }
    }

    #[test]
    fn an_edit_counts_once_it_has_settled_and_a_missing_file_does_not() {
        let fixture = Fixture::new();
        let mut session = watch_ring(&fixture);
        assert_unchanged(&mut session);
        std::fs::remove_file(fixture.path("ring.py")).unwrap();
        assert_unchanged(&mut session);

        fixture.write("ring.py", "print(1)");
        let change = settled_change(&mut session);
        session.apply(change).unwrap();
        assert_eq!(session.current.sources[0].text, "print(1)");
        assert_unchanged(&mut session);
    }

    #[test]
    fn a_new_definition_gives_new_tests_unless_its_plan_cannot_be_met() {
        let fixture = Fixture::new();
        let mut session = watch_ring(&fixture);
        assert_eq!(session.loaded.task.tests.all().len(), 3);

        fixture.write("ring/problem.toml", &RING.replace("max-cases = 2", "max-cases = 3"));
        let change = settled_change(&mut session);
        session.apply(change).unwrap();
        assert_eq!(session.loaded.task.tests.all().len(), 2);

        fixture.write("ring/problem.toml", &RING.replace("pick = \"all\"", "depth = [8, 9]"));
        let change = settled_change(&mut session);
        assert!(session.apply(change).is_err());
        assert_unchanged(&mut session);

        fixture.write("ring.py", "print(1)");
        let change = settled_change(&mut session);
        assert!(session.apply(change).is_err(), "the old tests must not be used");
    }

    #[test]
    fn every_change_to_a_package_counts_and_another_file_in_it_does_not() {
        let fixture = Fixture::new();
        fixture.write("echo/1.in", "1\n");
        fixture.write("echo/1.out", "1\n");
        let solution = fixture.write("echo.py", "print(input())");
        let request = JudgeRequest::new(fixture.path("echo"), vec![solution]);
        let mut session = JudgeSession::prepare(&fixture.app, request).unwrap();
        fixture.write("echo/page.html", "");
        assert_unchanged(&mut session);

        fixture.write("echo/2.out", "2\n");
        for (name, text) in [("2.in", "2\n"), ("1.out", "22\n"), ("checker.py", "exit(1)")] {
            fixture.write(&format!("echo/{name}"), text);
            let change = settled_change(&mut session);
            session.apply(change).unwrap();
        }
        assert_eq!(session.loaded.task.tests.all().len(), 2);
    }
}
