//! A contest: what is still to be judged, judging it on this machine, and each entrant's results.

use std::collections::HashSet;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use fewest_files::{FileError, excerpt, hash_parts, printable_path};
use fewest_judge::Judge;
use fewest_run::Source;
use fewest_sandbox::host_name;
use fewest_task::{Event, Limits, Parameters, Signature, Task};

use crate::error::ContestError;
use crate::history::{Entry, History};
use crate::journal::Journal;
use crate::record::{Job, Record};
use crate::roster::{Entrant, Roster, SourceFile};

/// How much of a line of a log a warning shows.
const SHOWN_LOG_CHARACTERS: usize = 200;

/// Problems, entrants, and the journal of their results.
pub struct Contest<'a> {
    pub(crate) judge: &'a Judge,
    /// The problems, in the roster's order. A *problem* below is a position in this list.
    pub(crate) tasks: Vec<Task>,
    /// The [`conditions`] of each task.
    conditions: Vec<String>,
    roster: &'a Roster,
    journal: Mutex<Journal>,
    /// The warning of a missing library is given only for the first submission that needs one.
    library_warning: Once,
    /// Tells this contest from others that use the same server.
    pub(crate) id: String,
}

/// How much one run of a contest had to do.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// The submissions that were judged, in whole or in part.
    pub submissions: usize,
    /// The tests that they lacked results for.
    pub tests: usize,
}

/// A submission that lacks results. To save memory, its source is read again when its turn comes.
pub(crate) struct PendingJob {
    /// The submission's key.
    pub submission: String,
    pub problem: usize,
    file: SourceFile,
    /// How many tests it lacked when it was found.
    missing_tests: usize,
}

/// A source file as it is judged, and the key that its results are kept under.
struct KeyedSource {
    source: Source,
    key: String,
}

impl Tally {
    pub(crate) fn of(jobs: &[PendingJob]) -> Self {
        Self { submissions: jobs.len(), tests: jobs.iter().map(|job| job.missing_tests).sum() }
    }
}

impl<'a> Contest<'a> {
    /// Opens the journal in the folder `out`, or starts one. `tasks` are the roster's problems,
    /// in the same order.
    pub fn resume(
        judge: &'a Judge,
        tasks: &[Task],
        roster: &'a Roster,
        out: &Path,
    ) -> Result<Self, ContestError> {
        let journal = Journal::open(out)?;
        let place = out.canonicalize().unwrap_or_else(|_| out.to_owned());
        let time_scale = judge.settings().time_scale;
        Ok(Self {
            judge,
            tasks: tasks.to_vec(),
            conditions: tasks.iter().map(|task| conditions(task, time_scale)).collect(),
            roster,
            journal: Mutex::new(journal),
            library_warning: Once::new(),
            id: hash_parts([host_name().as_bytes(), place.as_os_str().as_encoded_bytes()]),
        })
    }

    /// Judges all that the journal lacks, on this machine, with one submission on each thread.
    pub fn run_here(&self) -> Result<Tally, ContestError> {
        self.run_here_reporting(&|done, total| self.emit_progress(done, total))
    }

    /// An entrant's result on one problem, from the journal.
    /// It is `None` unless they handed in exactly one file for it.
    pub fn entry(&self, entrant: &Entrant, problem: usize) -> Result<Option<Entry>, ContestError> {
        let Some(file) = entrant.handed[problem].file_to_judge() else {
            return Ok(None);
        };
        let KeyedSource { source, key } = self.read_source(&file, problem)?;
        Ok(Some(self.history(&key)?.entry(&source.name, &self.tasks[problem].tests)))
    }

    /// The source that an entrant's result on one problem comes from, if they have a result.
    pub fn source(&self, entrant: &Entrant, problem: usize) -> Result<Option<Source>, FileError> {
        let file = entrant.handed[problem].file_to_judge();
        file.map(|file| Ok(self.read_source(&file, problem)?.source)).transpose()
    }

    /// Does [`run_here`](Self::run_here), telling `progress` how many of how many jobs are done.
    pub(crate) fn run_here_reporting(
        &self,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Tally, ContestError> {
        let jobs = self.pending_jobs()?;
        let machine = host_name();
        let done = AtomicUsize::new(0);
        self.judge.for_each(&jobs, |pending| {
            let source = self.source_of(pending)?;
            let job = Job {
                submission: &pending.submission,
                source: &source,
                task: &self.tasks[pending.problem],
                tests: &self.missing_tests(pending)?,
            };
            let record = Record::judge(self.judge, &machine, job)?;
            self.warn_of_missing_library(&record);
            self.journal().append(&record)?;
            progress(1 + done.fetch_add(1, Ordering::Relaxed), jobs.len());
            Ok::<(), ContestError>(())
        })?;
        Ok(Tally::of(&jobs))
    }

    pub(crate) fn emit_progress(&self, done: usize, total: usize) {
        self.judge.context().emit(Event::SubmissionsJudged { done, total });
    }

    /// The submissions that lack results. Equal submissions to one problem are listed once.
    pub(crate) fn pending_jobs(&self) -> Result<Vec<PendingJob>, ContestError> {
        let mut jobs = Vec::new();
        let mut listed = HashSet::new();
        for entrant in &self.roster.entrants {
            for (problem, submission) in entrant.handed.iter().enumerate() {
                let Some(file) = submission.file_to_judge() else { continue };
                let key = self.read_source(&file, problem)?.key;
                let tests = &self.tasks[problem].tests;
                let missing_tests = self.history(&key)?.missing_tests(tests).len();
                if missing_tests > 0 && listed.insert((key.clone(), problem)) {
                    jobs.push(PendingJob { submission: key, problem, file, missing_tests });
                }
            }
        }
        Ok(jobs)
    }

    /// Reads a job's source again. It is an error if the file is no longer what it was.
    pub(crate) fn source_of(&self, job: &PendingJob) -> Result<Source, ContestError> {
        let KeyedSource { source, key } = self.read_source(&job.file, job.problem)?;
        if key != job.submission {
            return Err(ContestError::SubmissionChanged(job.file.path.clone()));
        }
        Ok(source)
    }

    /// The positions of the tests that a job lacks results for at this moment.
    pub(crate) fn missing_tests(&self, job: &PendingJob) -> Result<Vec<usize>, FileError> {
        Ok(self.history(&job.submission)?.missing_tests(&self.tasks[job.problem].tests))
    }

    /// Adds a worker's record to the journal, unless it only repeats what is there.
    pub(crate) fn accept(&self, record: &Record) -> Result<(), FileError> {
        self.warn_of_missing_library(record);
        let mut journal = self.journal();
        if History(journal.records(&record.submission)?).learns_from(record) {
            journal.append(record)?;
        }
        Ok(())
    }

    fn history(&self, submission: &str) -> Result<History, FileError> {
        Ok(History(self.journal().records(submission)?))
    }

    fn warn_of_missing_library(&self, record: &Record) {
        let Some(line) = record.missing_library() else { return };
        self.library_warning.call_once(|| {
            let warning = format!(
                "a submission failed for want of something that is not installed ({}); if entrants \
                 may use that, install it and run this again",
                excerpt(line.trim(), SHOWN_LOG_CHARACTERS)
            );
            self.judge.context().emit(Event::Warning(&warning));
        });
    }

    fn journal(&self) -> MutexGuard<'_, Journal> {
        self.journal.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Reads a submission. It is named without its folder, so that two entrants' equal files get
    /// the same key and are judged once.
    fn read_source(&self, file: &SourceFile, problem: usize) -> Result<KeyedSource, FileError> {
        let language =
            file.language(self.judge.languages()).expect("the roster holds only known languages");
        // Format 1 of the journal makes its keys from the escaped name.
        let name = printable_path(Path::new(file.path.file_name().unwrap_or_default()));
        let source = Source { name, ..Source::read(&file.path, language)? };
        let source = self.judge.runner().in_usual_variant(source, &self.tasks[problem]);
        let language = self.judge.languages().find(&source.language).unwrap_or(language);
        let mut key =
            hash_parts([&self.conditions[problem], &language.changes, &source.name, &source.key()]);
        if let Some(factors) = self.tasks[problem].language_factors.get(&source.language) {
            key = hash_parts([key, format!("{} {}", factors.time, factors.memory)]);
        }
        if let Some(most) = self.tasks[problem].max_source_bytes {
            key = hash_parts([key, format!("at most {most} bytes")]);
        }
        Ok(KeyedSource { source, key })
    }
}

/// Everything about a task, besides its tests, that a verdict depends on. Journals are keyed by
/// this text, so no release may spell it differently.
fn conditions(task: &Task, time_scale: f64) -> String {
    let Limits { time, memory, output } = task.limits;
    let parts = serde_json::json!([
        [time.as_millis() as u64, memory, output],
        time_scale.to_bits(),
        [&task.streams.input, &task.streams.output],
        task.function.as_ref().map(Signature::name),
        task.oracle.identity().checking,
    ]);
    let mut conditions = parts.to_string();
    if task.is_unbuffered {
        conditions += " unbuffered";
    }
    if !task.house_rules.is_usual() {
        conditions += &serde_json::json!(task.house_rules).to_string();
    }
    if let Some(Parameters::Fields { fields }) = task.function.as_ref().map(Signature::parameters) {
        conditions += &serde_json::json!(fields).to_string();
    }
    conditions
}
