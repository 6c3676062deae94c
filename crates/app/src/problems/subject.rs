//! The problem of a command that only judges, which may be another system's package.

use std::path::{Path, PathBuf};

use fewest_files::Cache;
use fewest_judge::Judge;
use fewest_locale::Locale;
use fewest_problem::{
    DEFINITION_FILE, Import, Intake, Note, Problem, open_package_folder, point_into_archive,
};
use fewest_task::{Comparison, Context, Event, ProblemError, Task, Tolerance};

use crate::app::App;
use crate::error::AppError;
use crate::kinds;
use crate::options::LimitOverrides;
use crate::problems::{own, resolve};

/// What solutions are judged on.
pub(crate) enum Subject {
    /// A problem with a `problem.toml`.
    Own(Box<Problem>),
    /// Another system's package, or a folder of tests.
    Imported(Box<Import>),
}

/// How a task is to differ from what its problem says. The default changes nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct TaskOptions<'a> {
    /// A folder of tests to use in place of the problem's own.
    pub tests_dir: Option<&'a Path>,
    /// Limits in place of the problem's own.
    pub overrides: LimitOverrides,
    /// More folders that no program may read.
    pub hidden: &'a [PathBuf],
}

/// What a name turns out to stand for, before any test is read.
pub(crate) enum Located {
    Own(Box<Problem>),
    /// The folder of a package, which is in the cache if the name was that of an archive.
    Package(PathBuf),
}

/// Tells a problem of fewest's own from a package.
pub(crate) fn locate(cache: &Cache, name: &Path) -> Result<Located, AppError> {
    let is_there = name.exists() || Import::is_marked(name);
    let cannot_be_package =
        name.join(DEFINITION_FILE).exists() || name.ends_with(DEFINITION_FILE) || !is_there;
    // A student's folder is often named after the shipped problem that it solves.
    let means_shipped = resolve::is_shipped_id(name) && !Import::is_marked(name);
    if cannot_be_package || means_shipped {
        return Ok(Located::Own(Box::new(resolve::with_files(cache, name)?)));
    }
    let dir = open_package_folder(name, cache)?;
    if dir.join(DEFINITION_FILE).exists() {
        let problem =
            Problem::load(&dir).map_err(|error| point_into_archive(error, name, cache))?;
        Ok(Located::Own(Box::new(problem)))
    } else {
        Ok(Located::Package(dir))
    }
}

impl Subject {
    /// Reads the directory, archive or shipped problem that `name` stands for.
    pub fn open(cache: &Cache, name: &Path) -> Result<Self, AppError> {
        Self::open_with(cache, name, Import::read)
    }

    /// As [`open`](Self::open), but a package's tests that lack answers are left out.
    pub fn open_answered(cache: &Cache, name: &Path) -> Result<Self, AppError> {
        Self::open_with(cache, name, Import::read_answered)
    }

    /// As [`open_answered`](Self::open_answered), but a plain folder need not have any test.
    pub fn open_for_settings(cache: &Cache, name: &Path) -> Result<Self, AppError> {
        Self::open_with(cache, name, Import::read_for_settings)
    }

    fn open_with(
        cache: &Cache,
        name: &Path,
        read_package: fn(&Path, &Path, &Cache) -> Result<Import, ProblemError>,
    ) -> Result<Self, AppError> {
        match locate(cache, name)? {
            Located::Own(problem) => Ok(Self::Own(problem)),
            Located::Package(dir) => match read_package(name, &dir, cache) {
                Ok(import) => Ok(Self::Imported(Box::new(import))),
                Err(error) => Err(point_into_archive(error, name, cache).into()),
            },
        }
    }

    pub fn id(&self) -> &str {
        match self {
            Self::Own(problem) => &problem.id,
            Self::Imported(import) => &import.id,
        }
    }

    /// How its outputs are compared with its answers. It is `None` if a checker decides.
    pub fn comparison(&self) -> Option<(Comparison, Tolerance)> {
        match self {
            Self::Own(problem) => Some((Comparison::Words, kinds::word_tolerance(problem)?)),
            Self::Imported(import) => {
                let tolerance =
                    Tolerance { ignore_case: import.ignores_case, ..Tolerance::default() };
                let has_program = import.checker.is_some() || import.interactor.is_some();
                (!has_program).then(|| (import.comparison.clone(), tolerance))
            }
        }
    }

    /// Which of an entrant's files are solutions to it.
    pub fn intake(&self) -> Intake {
        match self {
            Self::Own(_) => Intake::default(),
            Self::Imported(import) => import.intake.clone(),
        }
    }

    pub fn title(&self, locale: Locale) -> &str {
        match self {
            Self::Own(problem) => problem.title.get(locale.code()),
            Self::Imported(import) => &import.title,
        }
    }

    /// The task with its tests, ready for solutions to be judged on.
    pub fn task(&self, app: &App, judge: &Judge, options: TaskOptions) -> Result<Task, AppError> {
        let TaskOptions { tests_dir, overrides, hidden } = options;
        match self {
            Self::Own(problem) => {
                let mut task = own::full_task(app, judge.runner(), problem, tests_dir, hidden)?;
                overrides.apply(&mut task.limits);
                Ok(task)
            }
            Self::Imported(_) if tests_dir.is_some() => Err(AppError::TestsForPackage),
            Self::Imported(import) => imported_task(judge, import, overrides, hidden),
        }
    }

    /// Warns of each part of a package that was not understood. What concerns only the package's
    /// own solutions is left to `verify`.
    pub fn warn_of_unread_parts(&self, context: &Context, overrides: LimitOverrides) {
        for warning in self.unread_parts(overrides) {
            context.emit(Event::Warning(&warning));
        }
    }

    /// The sentences of those warnings. A user who sets the time knows that a folder does not.
    pub fn unread_parts(&self, overrides: LimitOverrides) -> Vec<String> {
        let Self::Imported(import) = self else { return Vec::new() };
        let is_known = |note: &Note| *note == Note::PlainFolderLimits && overrides.time.is_some();
        let notes =
            import.notes.iter().filter(|note| !note.is_about_a_solution() && !is_known(note));
        notes.map(Note::to_string).collect()
    }
}

/// A package's task. If neither it nor the user sets a time limit, its solutions are timed for one.
fn imported_task(
    judge: &Judge,
    import: &Import,
    overrides: LimitOverrides,
    hidden: &[PathBuf],
) -> Result<Task, AppError> {
    let mut import = import.clone();
    import.change_limits(|limits| overrides.apply(limits));
    // A limit that the user sets holds for every language.
    for factors in import.language_factors.values_mut() {
        if overrides.time.is_some() {
            factors.time = 1.0;
        }
        if overrides.memory.is_some() {
            factors.memory = 1.0;
        }
    }
    let mut task = import.task(kinds::package_oracle(judge.runner(), &import, hidden)?);
    task.hidden.extend_from_slice(hidden);
    if overrides.time.is_none()
        && let Some(measured) = judge.measure_time_limit(&import, &task)?
    {
        task.limits.time = measured;
    }
    Ok(task)
}
