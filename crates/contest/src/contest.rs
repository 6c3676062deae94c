//! What is still to be judged, judging it here, and each entrant's results.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use fewest_files::hash_parts;
use fewest_judge::{Judge, Signature, SolutionResult, Source, Task, TestResult};
use fewest_problem::{Limits, Verdict};

use crate::job::Record;
use crate::journal::Journal;
use crate::{ContestError, Entrant, Handed, Roster};

/// Told how many jobs are done, and how many there are.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// A contest and its journal.
pub struct Contest<'a> {
    pub(crate) judge: &'a Judge,
    pub(crate) tasks: &'a [Task],
    roster: &'a Roster,
    /// For each task, everything but its tests that a verdict depends on. Journals are keyed by
    /// this text, so no release may spell it differently.
    settings: Vec<String>,
    journal: Mutex<Journal>,
    /// Tells this contest from others on one server.
    pub(crate) id: String,
}

/// How much one run did.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Submissions that were judged, in whole or in part.
    pub submissions: usize,
    /// Tests that were due for them.
    pub tests: usize,
}

/// An entrant's result on one problem.
pub struct Entry {
    /// The result.
    pub result: SolutionResult,
    /// The workers that produced it, each with its compiler.
    pub judged_by: Vec<String>,
}

/// A submission that lacks results. Its source is read again when its turn comes.
pub(crate) struct Due {
    pub submission: String,
    pub task: usize,
    path: PathBuf,
}

/// The results by test key. The first stands, so a second delivery changes nothing; only a
/// judge's error gives way to a later result.
fn by_test(records: &[Record]) -> HashMap<&str, (&Record, &TestResult)> {
    let mut known = HashMap::<_, (_, &TestResult)>::new();
    for record in records {
        for (key, test) in record.tests.iter().zip(&record.result.tests) {
            if known
                .get(key.as_str())
                .is_none_or(|(_, earlier)| earlier.verdict == Verdict::JudgeError)
            {
                known.insert(key.as_str(), (record, test));
            }
        }
    }
    known
}

/// The record of a compile error, unless the source has been built after all.
fn rejection(records: &[Record]) -> Option<&Record> {
    records.iter().find(|it| !it.is_fault()).filter(|it| it.result.verdict == Verdict::CompileError)
}

impl<'a> Contest<'a> {
    /// Opens the journal in `out`. The roster's problems are `tasks`, in order.
    pub fn open(
        judge: &'a Judge,
        tasks: &'a [Task],
        roster: &'a Roster,
        out: &Path,
    ) -> Result<Self, ContestError> {
        let setting = |task: &Task| {
            let Limits { time, memory, output } = task.limits;
            let plain = serde_json::json!([
                [time.as_millis() as u64, memory, output],
                judge.settings().time_scale.to_bits(),
                [&task.streams.input, &task.streams.output],
                task.function.as_ref().map(Signature::name),
                task.checker.key()
            ]);
            plain.to_string()
        };
        let journal = Mutex::new(Journal::open(out)?);
        let place = out.canonicalize().unwrap_or_else(|_| out.to_owned());
        let id = hash_parts([
            fewest_judge::host_name().as_bytes(),
            place.as_os_str().as_encoded_bytes(),
        ]);
        Ok(Self {
            judge,
            tasks,
            roster,
            settings: tasks.iter().map(setting).collect(),
            journal,
            id,
        })
    }

    pub(crate) fn journal(&self) -> MutexGuard<'_, Journal> {
        self.journal.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The source, under its file's name alone, and its key. Equal submissions are judged once.
    fn read(&self, path: &Path, task: usize) -> Result<(Source, String), ContestError> {
        let language =
            self.judge.languages().of(path).expect("the roster holds only known languages");
        let name = fewest_files::printable_path(Path::new(path.file_name().unwrap_or_default()));
        let source = Source { name, ..Source::read(path, language)? };
        let key =
            hash_parts([&self.settings[task], &language.changes, &source.name, &source.key()]);
        Ok((source, key))
    }

    /// The positions of the tests that have no result, or only a judge's error.
    pub(crate) fn missing_tests(
        &self,
        submission: &str,
        task: usize,
    ) -> Result<Vec<usize>, ContestError> {
        let records = self.journal().records(submission)?;
        let (known, tests) = (by_test(&records), &self.tasks[task].tests);
        let is_missing = |at: &usize| {
            known
                .get(tests[*at].key.as_str())
                .is_none_or(|(_, it)| it.verdict == Verdict::JudgeError)
        };
        Ok(if rejection(&records).is_some() {
            Vec::new()
        } else {
            (0..tests.len()).filter(is_missing).collect()
        })
    }

    pub(crate) fn due(&self) -> Result<(Vec<Due>, Tally), ContestError> {
        let (mut due, mut seen, mut tests) = (Vec::new(), HashSet::new(), 0);
        for (task, handed) in
            self.roster.entrants.iter().flat_map(|it| it.handed.iter().enumerate())
        {
            let Handed::File(path) = handed else { continue };
            let (_, submission) = self.read(path, task)?;
            let missing = self.missing_tests(&submission, task)?.len();
            if missing > 0 && seen.insert((submission.clone(), task)) {
                tests += missing;
                due.push(Due { submission, task, path: path.clone() });
            }
        }
        let tally = Tally { submissions: due.len(), tests };
        Ok((due, tally))
    }

    /// The source of a job and its tests, unless the file has changed since it was found due.
    pub(crate) fn prepare(&self, due: &Due) -> Result<(Source, Vec<usize>), ContestError> {
        let (source, key) = self.read(&due.path, due.task)?;
        if key != due.submission {
            let cause =
                "it changed while the contest was being judged; run the command again".to_owned();
            return Err(fewest_problem::ProblemError::Whole(due.path.clone(), cause).into());
        }
        Ok((source, self.missing_tests(&key, due.task)?))
    }

    /// Judges what is due on this machine, one submission on each thread.
    pub fn judge_here(&self, progress: Progress) -> Result<Tally, ContestError> {
        let ((due, tally), worker) = (self.due()?, fewest_judge::host_name());
        let (next, done, failure) = (AtomicUsize::new(0), AtomicUsize::new(0), Mutex::new(None));
        let judge_one = |due: &Due| {
            let (source, tests) = self.prepare(due)?;
            let record = Record::judge(
                self.judge,
                &worker,
                &due.submission,
                &source,
                &self.tasks[due.task],
                &tests,
            );
            Ok::<_, ContestError>(self.journal().append(&record)?)
        };
        self.judge.in_parallel(due.len(), || {
            while let Some(job) = due.get(next.fetch_add(1, Relaxed)) {
                if let Err(error) = judge_one(job) {
                    next.store(due.len(), Relaxed);
                    *failure.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
                }
                progress(done.fetch_add(1, Relaxed) + 1, due.len());
            }
        });
        failure.into_inner().ok().flatten().map_or(Ok(tally), Err)
    }

    /// An entrant's result on one problem, from the journal. `None` if no one file was handed in.
    pub fn entry(&self, entrant: &Entrant, task: usize) -> Result<Option<Entry>, ContestError> {
        let Handed::File(path) = &entrant.handed[task] else { return Ok(None) };
        let (source, submission) = self.read(path, task)?;
        let (records, task) = (self.journal().records(&submission)?, &self.tasks[task]);
        let known = by_test(&records);
        let found: Option<Vec<_>> =
            task.tests.iter().map(|test| known.get(test.key.as_str())).collect();
        let used: Vec<&Record> = match (rejection(&records), &found) {
            (Some(record), _) => vec![record],
            (None, Some(found)) => found.iter().map(|(record, _)| *record).collect(),
            (None, None) => Vec::from_iter(records.iter().rfind(|it| it.is_fault())),
        };
        let Some(&last) = used.last() else {
            let result = SolutionResult::unjudged(
                &source.name,
                &task.groups,
                Verdict::JudgeError,
                "it has not been judged".into(),
            );
            return Ok(Some(Entry { result, judged_by: Vec::new() }));
        };
        let fresh = SolutionResult::unjudged(
            &source.name,
            &task.groups,
            last.result.verdict,
            last.result.message.clone(),
        );
        let mut result = SolutionResult {
            solution: fresh.solution,
            groups: fresh.groups,
            max_score: fresh.max_score,
            score: 0.0,
            ..last.result.clone()
        };
        if let Some(found) = found.filter(|_| !last.tests.is_empty()) {
            let named = |(test, (_, known)): (&fewest_judge::Test, &(&Record, &TestResult))| {
                let mut known = (*known).clone();
                (known.name, known.group) =
                    (test.name.clone(), task.groups[test.group].name.clone());
                known
            };
            result.record(task, task.tests.iter().zip(found).map(named).collect());
            // A diagnosis speaks of every case, so it holds only for the very tests that it saw.
            result
                .diagnosis
                .take_if(|_| !last.tests.iter().eq(task.tests.iter().map(|test| &test.key)));
        }
        let mut judged_by: Vec<_> = used
            .iter()
            .map(|it| fewest_files::excerpt(format!("{}, {}", it.worker, it.result.compiler), 200))
            .collect();
        judged_by.sort();
        judged_by.dedup();
        Ok(Some(Entry { result, judged_by }))
    }
}
