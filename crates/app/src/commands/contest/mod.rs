//! `contest`: judging a whole class or contest, and writing its scoreboard.

mod attention;
pub(crate) mod changes;
mod grade;
mod page_names;
mod publish;
pub(crate) mod report;
pub(crate) mod review;
mod suspects;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use fewest_contest::{Collection, Connection, Contest, Queue, Roster, Wanted};
use fewest_files::{decode, real_path};
use fewest_judge::Judge;
use fewest_problem::{ProblemList, point_into_archive};
use fewest_task::Task;

use crate::app::App;
use crate::commands::contest::publish::{Publisher, SCOREBOARD_PAGE};
use crate::commands::contest::report::ContestReport;
use crate::commands::contest::review::{Round, review};
use crate::error::AppError;
use crate::options::{LimitOverrides, RunOptions};
use crate::overriding::{RuleOverrides, use_variant};
use crate::problems::subject::{Subject, TaskOptions};
use crate::problems::{own, resolve};

/// What [`contest`] is to judge.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ContestRequest {
    /// A folder or an archive of problems, one problem, or several with commas between.
    pub problems: PathBuf,
    /// A folder of `NAME/PROBLEM.ext` or `NAME/PROBLEM/PROBLEM.ext`.
    pub submissions: PathBuf,
    /// Where the journal, the scoreboard and the entrants' pages go.
    pub out: PathBuf,
    /// A NATS server whose workers are to do the judging, in place of this machine.
    pub server: Option<Connection>,
    /// Limits in place of the problems' own.
    pub overrides: LimitOverrides,
    /// Rules in place of the problems' own.
    pub rules: RuleOverrides,
    /// The ids of the variants, such as `cpp14`, that sources in their languages are built as.
    pub languages: Vec<String>,
    /// Whether a source that was clearly meant for a problem is judged whatever its name or place.
    pub is_lenient: bool,
    /// Whether entrants' pages leave out everything that could quote a test.
    pub hides_tests: bool,
    /// The round's title. By default it is that in its LemonLime file, or else the name of its folder.
    pub title: Option<String>,
    /// How programs are run.
    pub running: RunOptions,
}

impl ContestRequest {
    /// Asks for the submissions to be judged on this machine, within the problems' own limits.
    pub fn new(
        problems: impl Into<PathBuf>,
        submissions: impl Into<PathBuf>,
        out: impl Into<PathBuf>,
    ) -> Self {
        Self {
            problems: problems.into(),
            submissions: submissions.into(),
            out: out.into(),
            server: None,
            overrides: LimitOverrides::default(),
            rules: RuleOverrides::default(),
            languages: Vec::new(),
            is_lenient: false,
            hides_tests: false,
            title: None,
            running: RunOptions::default(),
        }
    }
}

/// Judges whatever the journal has no result for, and then writes the scoreboard and the pages.
///
/// `on_ready` is called when the tests are ready and judging begins. From then on, events about
/// single builds and tests come from many submissions at once.
pub fn contest(
    app: &App,
    request: ContestRequest,
    on_ready: impl FnOnce(),
) -> Result<ContestReport, AppError> {
    let judge = app.judge(&request.running)?;
    let (subjects, given_title) = open_subjects(app, &request.problems)?;
    if real_path(&request.out)?.starts_with(real_path(&request.submissions)?) {
        return Err(AppError::OutInsideSubmissions);
    }
    let roster = collect_submissions(app, &judge, &subjects, &request)?;

    // An absent server or a missing sandbox is reported before time is spent on making tests.
    let queue = match &request.server {
        Some(server) => Some(Queue::open(server, app.context())?),
        None => {
            judge.runner().protection()?;
            for id in &request.languages {
                judge.runner().toolchain(judge.languages().find(id)?)?;
            }
            None
        }
    };
    let tasks = load_tasks(app, &judge, &subjects, &request)?;
    let contest = Contest::resume(&judge, &tasks, &roster, &request.out)?;
    on_ready();
    let tally = match &queue {
        Some(queue) => contest.run_remotely(queue)?,
        None => contest.run_here()?,
    };

    let title = request.title.clone().or(given_title).unwrap_or_else(|| folder_title(&request));
    let round = Round {
        contest: &contest,
        subjects: &subjects,
        tasks: &tasks,
        roster: &roster,
        is_lenient: request.is_lenient,
    };
    let review = review(&round)?;
    let publisher = Publisher {
        round: &round,
        review: &review,
        title: &title,
        out: &request.out,
        hides_tests: request.hides_tests,
        locale: app.locale(),
    };
    let changes = publisher.write_all()?;
    Ok(ContestReport::new(title, tally, review, changes, &request.out.join(SCOREBOARD_PAGE)))
}

/// The name of the folder that holds the submissions, which is usually that of the round.
fn folder_title(request: &ContestRequest) -> String {
    let submissions = real_path(&request.submissions).unwrap_or_default();
    let name = submissions.parent().and_then(Path::file_name).unwrap_or_default();
    decode(name.as_encoded_bytes()).into_owned()
}

fn collect_submissions(
    app: &App,
    judge: &Judge,
    subjects: &[Subject],
    request: &ContestRequest,
) -> Result<Roster, AppError> {
    let intakes: Vec<_> = subjects.iter().map(Subject::intake).collect();
    let mut wanted = Vec::new();
    for (subject, intake) in subjects.iter().zip(&intakes) {
        wanted.push(Wanted { id: subject.id(), intake });
    }
    let collection = Collection::new(&wanted, judge.languages())
        .with_archives(app.cache())
        .with_leniency(request.is_lenient);
    Ok(Roster::collect(&request.submissions, collection)?)
}

/// The problems that `name` stands for, which must have different ids, and any title that they have.
fn open_subjects(app: &App, name: &Path) -> Result<(Vec<Subject>, Option<String>), AppError> {
    let mut title = None;
    let cache = app.cache();
    let names = if name.exists() && !resolve::is_shipped_id(name) {
        let list = ProblemList::read(name, cache)?;
        own::warn(app, &list.warnings);
        title = list.title;
        list.problems
    } else {
        name.to_string_lossy().split(',').map(PathBuf::from).collect()
    };
    let mut subjects = Vec::new();
    for problem in names {
        match Subject::open(cache, &problem) {
            Ok(subject) => subjects.push(subject),
            // All the problems may have come in one archive.
            Err(AppError::Problem(error)) => {
                return Err(point_into_archive(error, name, cache).into());
            }
            Err(other) => return Err(other),
        }
    }

    // Submissions are matched to problems in any letter case.
    let mut seen = HashSet::new();
    for subject in &subjects {
        if !seen.insert(subject.id().to_lowercase()) {
            return Err(AppError::DuplicateProblem(subject.id().to_owned()));
        }
    }
    Ok((subjects, title))
}

/// Each problem's task, in which submissions cannot read the problems, each other or the results.
fn load_tasks(
    app: &App,
    judge: &Judge,
    subjects: &[Subject],
    request: &ContestRequest,
) -> Result<Vec<Task>, AppError> {
    let hidden = [request.problems.clone(), request.submissions.clone(), request.out.clone()];
    let options = TaskOptions { tests_dir: None, overrides: request.overrides, hidden: &hidden };
    let mut tasks = Vec::new();
    // Most warnings, such as that a folder sets no limits, are the same for every problem.
    let mut warned = HashSet::new();
    for subject in subjects {
        let mut warnings = subject.unread_parts(request.overrides);
        warnings.retain(|warning| warned.insert(warning.clone()));
        own::warn(app, &warnings);
        let mut task = subject.task(app, judge, options)?;
        request.rules.apply(judge.runner(), subject, &mut task)?;
        for id in &request.languages {
            use_variant(judge.languages(), id, &mut task)?;
        }
        tasks.push(task);
    }
    Ok(tasks)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Fixture;

    #[test]
    fn a_list_of_problems_keeps_its_order_and_may_not_repeat_one() {
        let fixture = Fixture::new();
        let open = |list| open_subjects(&fixture.app, Path::new(list));
        let subjects = open("toys,eight").unwrap();
        assert_eq!(subjects.0.iter().map(Subject::id).collect::<Vec<_>>(), ["toys", "eight"]);
        assert_eq!(open("toys,toys").err().unwrap().to_string(), "two problems are named toys");
    }

    #[test]
    fn results_may_not_be_written_among_the_submissions() {
        let fixture = Fixture::new();
        let request =
            ContestRequest::new(fixture.ring(), fixture.path("class"), fixture.path("class/out"));
        let outcome = contest(&fixture.app, request, || panic!("judging must not begin"));
        assert!(matches!(outcome, Err(AppError::OutInsideSubmissions)));
    }
}
