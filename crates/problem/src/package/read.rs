//! Reading a package: telling its format, and checking what the format's reader found.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use fewest_files::Cache;
use fewest_task::{Limits, ProblemError, Streams, format_duration};

use crate::folder::TestFolder;
use crate::package::draft::{Draft, ListedTest};
use crate::package::import::Import;
use crate::package::lemon::LemonContest;
use crate::package::locate::{
    HYDRO_CONFIGS, SYZOJ_RULES, UOJ_CONF, file_name, has_settings, holds_any, is_lemon_file,
    is_marked, subfolders,
};
use crate::package::note::Note;
use crate::package::refusal::{About, Refusal};
use crate::package::{dmoj, hydro, kattis, lemon, luogu, plain, polygon, syzoj, uoj};

const TIME_LIMIT_MILLIS: RangeInclusive<u128> = 1..=60 * 60 * 1000;
/// A shorter limit is probably a number of seconds that was read as milliseconds.
const LEAST_LIKELY_TIME: Duration = Duration::from_millis(20);
const MEMORY_LIMIT_BYTES: RangeInclusive<u64> = 1 << 20..=1 << 40;
const MAX_OUTPUT_LIMIT_BYTES: u64 = 1 << 30;

/// Settings that lie in or beside a package, but do not decide how it is judged.
#[derive(Debug, thiserror::Error)]
enum UnusedSettings {
    #[error("{0} is not read, since the folder has another system's settings too")]
    Outranked(String),
    #[error("{0} has no task for this folder, so its settings are not followed")]
    NoTask(String),
}

/// What a package may say, but its author hardly means.
#[derive(Debug, thiserror::Error)]
enum Slip {
    #[error("a time limit of only {} is set; is its unit missing?", format_duration(*.0))]
    TinyTimeLimit(Duration),
    #[error("every answer file is empty, so only a solution that prints nothing is accepted")]
    EmptyAnswers,
}

/// Why a folder in which no test was found is refused.
#[derive(Debug, thiserror::Error)]
#[error("there are no tests here; {0}")]
struct OnlyPartsOfTests(String);

impl Import {
    /// Whether `dir` has the settings file of some other system, and no definition of fewest's.
    /// A plain folder of tests has no such file, though it can be [`read`](Self::read).
    /// `FILE.cdf/TASK`, which names one task of a LemonLime contest, counts as marked too.
    pub fn is_marked(dir: &Path) -> bool {
        is_marked(dir) || dir.parent().is_some_and(is_lemon_file)
    }

    /// Reads the package in `dir`, which [`open_package_folder`](crate::open_package_folder) gave
    /// for `path`. The problem is named after `path`. An archive of tests is unpacked in `cache`.
    pub fn read(path: &Path, dir: &Path, cache: &Cache) -> Result<Self, ProblemError> {
        read_draft(path, dir, cache)?.load()
    }

    /// As [`read`](Self::read), but a test that lacks its answer is left out and not refused. So
    /// the result serves to run a solution, and not to score it.
    pub fn read_answered(path: &Path, dir: &Path, cache: &Cache) -> Result<Self, ProblemError> {
        let mut draft = read_with_unanswered(path, dir, cache)?;
        if draft.import.interactor.is_none() {
            draft.tests.retain(ListedTest::has_answer);
        }
        draft.load()
    }

    /// As [`read_answered`](Self::read_answered), but a plain folder may have no tests at all, and
    /// other problems in it. So the result serves for its limits and its checker.
    pub fn read_for_settings(path: &Path, dir: &Path, cache: &Cache) -> Result<Self, ProblemError> {
        if Self::is_marked(dir) || LemonContest::around(dir)?.is_some() || luogu::recognises(dir)? {
            return Self::read_answered(path, dir, cache);
        }
        let mut draft = empty_draft(path, dir);
        plain::read(&mut draft, dir)?;
        draft.tests.retain(ListedTest::has_answer);
        draft.load()
    }
}

fn empty_draft(path: &Path, dir: &Path) -> Draft {
    let id = id_of(path);
    Draft::new(Import { title: id.clone(), id, dir: dir.to_owned(), ..Import::default() })
}

/// Does all that [`Import::read`] does, except for reading the test files.
pub(crate) fn read_draft(path: &Path, dir: &Path, cache: &Cache) -> Result<Draft, ProblemError> {
    let draft = read_with_unanswered(path, dir, cache)?;
    if draft.import.interactor.is_none()
        && let Some(test) = draft.tests.iter().find(|test| !test.has_answer())
    {
        return Err(Refusal::NoAnswer.about(&test.files.input));
    }
    Ok(draft)
}

fn read_with_unanswered(path: &Path, dir: &Path, cache: &Cache) -> Result<Draft, ProblemError> {
    let mut draft = empty_draft(path, dir);
    match LemonContest::around(dir)? {
        Some(contest)
            if is_lemon_file(dir) || (!contest.task_names().is_empty() && !is_marked(dir)) =>
        {
            lemon::read(&mut draft, &contest, path)?;
        }
        contest => {
            refuse_several_problems(path, dir)?;
            read_by_format(&mut draft, dir, cache)?;
            draft.import.notes.extend(contest.map(|contest| unused_contest(&contest)));
        }
    }
    draft.drop_empty_groups();
    check(&draft, path)?;
    let slips = likely_slips(&draft);
    draft.import.notes.extend(slips.into_iter().map(Note::of));
    Ok(draft)
}

fn unused_contest(contest: &LemonContest) -> Note {
    let name = file_name(&contest.path);
    if contest.task_names().is_empty() {
        Note::of(UnusedSettings::NoTask(name))
    } else {
        Note::of(UnusedSettings::Outranked(name))
    }
}

/// Refuses `dir` if it is no package itself, but has some in it.
fn refuse_several_problems(path: &Path, dir: &Path) -> Result<(), ProblemError> {
    let problems = subfolders(dir).into_iter().filter(|folder| has_settings(folder));
    let names: Vec<_> = problems.map(|folder| file_name(&folder)).collect();
    if is_marked(dir) || names.is_empty() {
        return Ok(());
    }
    Err(Refusal::SeveralProblems(names).about(path))
}

/// The name of the folder at `path`, or that of the archive without its extension.
fn id_of(path: &Path) -> String {
    // A path such as `.` has a name only once it is resolved.
    let resolved = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let name = if resolved.is_file() { resolved.file_stem() } else { resolved.file_name() };
    name.unwrap_or_default().to_string_lossy().into_owned()
}

/// Fills in `draft` with the reader for the format that the files in `dir` point to.
fn read_by_format(draft: &mut Draft, dir: &Path, cache: &Cache) -> Result<(), ProblemError> {
    let has = |name: &str| dir.join(name).exists();
    // Hydro has a `problem.yaml` too, but keeps its tests in `testdata`.
    let has_kattis_layout = has("problem.yaml") && (has("data") || !has("testdata"));
    let has_hydro_settings = has("problem.yaml")
        || holds_any(dir, &HYDRO_CONFIGS)
        || holds_any(&dir.join("testdata"), &HYDRO_CONFIGS);
    let mut outranked = vec![UOJ_CONF, SYZOJ_RULES];
    if has("problem.xml") {
        polygon::read(draft, dir)?;
    } else if has("domjudge-problem.ini") || has_kattis_layout {
        kattis::read(draft, dir, cache)?;
    } else if has("init.yml") {
        dmoj::read(draft, dir, cache)?;
    } else if luogu::recognises(dir)? {
        luogu::read(draft, dir)?;
    } else if has_hydro_settings {
        hydro::read(draft, dir)?;
    } else if has(UOJ_CONF) {
        outranked = vec![SYZOJ_RULES];
        uoj::read(draft, dir)?;
    } else if syzoj::recognises(dir) {
        return syzoj::read(draft, dir);
    } else {
        return plain::read(draft, dir);
    }
    for name in outranked.into_iter().filter(|name| has(name)) {
        draft.import.notes.push(Note::of(UnusedSettings::Outranked(name.to_owned())));
    }
    Ok(())
}

/// Refuses the package at `path` if it cannot be judged, whatever its format.
fn check(draft: &Draft, path: &Path) -> Result<(), ProblemError> {
    let import = &draft.import;
    if draft.tests.is_empty() {
        let folder = TestFolder::read(&import.dir)?;
        if let Some(test) = folder.tests.first() {
            return Err(Refusal::TestsMisplaced.about(&test.input));
        }
        return Err(match folder.warnings.into_iter().next() {
            Some(warning) => OnlyPartsOfTests(warning).about(path),
            None => Refusal::NoTests.about(path),
        });
    }
    if !draft.has_sound_points() {
        return Err(Refusal::PointsOutOfRange.about(path));
    }
    let own_limits = draft.tests.iter().filter_map(|test| test.limits);
    if let Some(limits) = own_limits.chain([import.limits]).find(|limits| !is_in_range(limits)) {
        return Err(Refusal::LimitsOutOfRange(limits).about(path));
    }
    let mut stream_names = import.streams.input.iter().chain(&import.streams.output);
    if !stream_names.all(|name| Streams::is_plain_name(name)) {
        return Err(Refusal::StreamNotPlain.about(path));
    }
    Ok(())
}

fn likely_slips(draft: &Draft) -> Vec<Slip> {
    let import = &draft.import;
    let mut slips = Vec::new();
    let times = draft.tests.iter().map(|test| test.limits.unwrap_or(import.limits).time);
    slips.extend(times.min().filter(|&time| time < LEAST_LIKELY_TIME).map(Slip::TinyTimeLimit));
    let has_empty_answer = |test: &ListedTest| {
        let size = test.files.answer.as_ref().and_then(|path| path.metadata().ok());
        size.is_some_and(|file| file.len() == 0)
    };
    let is_compared = import.checker.is_none() && import.interactor.is_none();
    if is_compared && draft.tests.iter().all(has_empty_answer) {
        slips.push(Slip::EmptyAnswers);
    }
    slips
}

fn is_in_range(limits: &Limits) -> bool {
    TIME_LIMIT_MILLIS.contains(&limits.time.as_millis())
        && MEMORY_LIMIT_BYTES.contains(&limits.memory)
        && limits.output <= MAX_OUTPUT_LIMIT_BYTES
}
