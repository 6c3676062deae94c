//! A request that has been made ready, and can be judged again as its files change.

use std::path::Path;
use std::sync::Arc;

use fewest_judge::{Judge, SolutionResult, Thoroughness};
use fewest_problem::Problem;
use fewest_run::Source;
use fewest_task::Task;

use crate::app::App;
use crate::commands::judge::report::JudgeReport;
use crate::commands::judge::request::JudgeRequest;
use crate::error::AppError;
use crate::problems::subject::{Located, Subject, TaskOptions, locate};
use crate::solution::read_source;

/// Solutions and their tests, read and ready to be judged.
///
/// To watch the files, [`run`](Self::run) it, [`poll`](Self::poll) it at short intervals until that
/// gives a change, [`apply`](Self::apply) the change, and start over.
pub struct JudgeSession {
    app: App,
    request: JudgeRequest,
    judge: Judge,
    title: String,
    task: Arc<Task>,
    /// The files that `run` judges.
    current: Snapshot,
    /// The files as the last poll found them.
    last_polled: Option<Snapshot>,
}

/// The contents of the watched files at one moment. Contents are compared, and not times, because
/// editors save in many ways.
#[derive(Clone)]
struct Snapshot {
    /// It is `None` for another system's package, which is not watched.
    problem: Option<Box<Problem>>,
    sources: Vec<Source>,
}

/// New contents of a session's files, to be given to [`JudgeSession::apply`].
pub struct Change(Snapshot);

impl Snapshot {
    fn definition(&self) -> Option<&str> {
        self.problem.as_ref().map(|problem| problem.source.text.as_str())
    }
}

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        self.definition() == other.definition() && self.sources == other.sources
    }
}

impl JudgeSession {
    /// Reads the problem and the solutions, and loads or makes the tests.
    pub fn prepare(app: &App, request: JudgeRequest) -> Result<Self, AppError> {
        let judge = app.judge(&request.running)?;
        let subject = Subject::open(app.cache(), &request.problem)?;
        let sources = read_sources(&judge, &request)?;
        let task = subject.task(app, &judge, task_options(&request))?;
        subject.warn_of_unread_parts(app.context());

        let title = subject.title().to_owned();
        let problem = match subject {
            Subject::Own(problem) => Some(problem),
            Subject::Imported(_) => None,
        };
        Ok(Self {
            app: app.clone(),
            request,
            judge,
            title,
            task: Arc::new(task),
            current: Snapshot { problem, sources },
            last_polled: None,
        })
    }

    /// Judges each solution, and passes its path and result to `on_result` as soon as it is known.
    pub fn run(
        &self,
        mut on_result: impl FnMut(&Path, &SolutionResult),
    ) -> Result<JudgeReport, AppError> {
        let sources = &self.current.sources;
        if sources.len() > 1 {
            self.judge.build_all(sources, &self.task);
        }
        let mut results = Vec::new();
        for (source, path) in sources.iter().zip(&self.request.solutions) {
            let result = self.judge.score(source, &self.task, Thoroughness::default())?;
            on_result(path, &result);
            results.push(result);
        }
        Ok(JudgeReport { results, title: self.title.clone(), task: self.task.clone() })
    }

    /// Reads the solutions and the definition again, but no tests. An editor may remove a file for
    /// a moment or write it in parts, so a change counts only once two polls have both seen it.
    pub fn poll(&mut self) -> Option<Change> {
        let found = self.read_again()?;
        let has_settled = self.last_polled.as_ref() == Some(&found);
        if has_settled && found != self.current {
            self.last_polled = None;
            return Some(Change(found));
        }
        self.last_polled = Some(found);
        None
    }

    /// Takes up the changed files. If a changed definition gives no tests, that is the error, and
    /// the session goes on with the new solutions and the old tests.
    pub fn apply(&mut self, change: Change) -> Result<(), AppError> {
        let Change(changed) = change;
        let has_new_definition = changed.definition() != self.current.definition();
        self.current = changed;
        if has_new_definition && let Some(problem) = &self.current.problem {
            let subject = Subject::Own(problem.clone());
            self.title = subject.title().to_owned();
            let task = subject.task(&self.app, &self.judge, task_options(&self.request))?;
            self.task = Arc::new(task);
        }
        Ok(())
    }

    /// The watched files, or `None` if one of them is missing or malformed just now.
    fn read_again(&self) -> Option<Snapshot> {
        let mut problem = None;
        if self.current.problem.is_some() {
            match locate(self.app.cache(), &self.request.problem).ok()? {
                Located::Own(found) => problem = Some(found),
                // A directory looks like a folder of tests while its definition is away.
                Located::Package(_) => return None,
            }
        }
        Some(Snapshot { problem, sources: read_sources(&self.judge, &self.request).ok()? })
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
        assert_eq!(session.task.tests.all().len(), 3);

        fixture.write("ring/problem.toml", &RING.replace("max-cases = 2", "max-cases = 3"));
        let change = settled_change(&mut session);
        session.apply(change).unwrap();
        assert_eq!(session.task.tests.all().len(), 2);

        fixture.write("ring/problem.toml", &RING.replace("pick = \"all\"", "depth = [8, 9]"));
        let change = settled_change(&mut session);
        assert!(session.apply(change).is_err());
        assert_eq!(session.task.tests.all().len(), 2);
        assert_unchanged(&mut session);
    }
}
