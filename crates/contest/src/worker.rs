//! A worker: it takes jobs from the server, judges them, and sends the results back.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, PoisonError};

use fewest_files::{CachePart, FileError, hash_parts, read, write_atomic};
use fewest_judge::{Judge, PortableTask};
use fewest_run::Source;
use fewest_task::{Cancelled, Oracle, OracleError, PortableOracle, Task, UngroupedTest, Verdict};

use crate::error::ContestError;
use crate::messages::{MESSAGE_FORMAT, Reply, Ticket, to_json};
use crate::nats::{Delivery, HEARTBEAT, Inbox, Queue, Wait};
use crate::record::{Job, Record};

/// A job that has failed on this many deliveries ends as JE.
const MAX_ATTEMPTS: i64 = 5;
/// A larger record is stored as a file. This is half of a server's default limit for a message.
const MAX_REPLY_BYTES: usize = 512 << 10;
/// Unpacked tasks are all forgotten once there are this many, which bounds a worker's memory.
const MAX_TASKS_KEPT: usize = 64;

/// What a worker is doing. Each event begins with the key of the job's submission.
pub enum WorkerEvent<'a> {
    /// It has taken the job.
    Took(&'a str),
    /// It has sent this verdict.
    Sent(&'a str, Verdict),
    /// It could not judge the job, for this reason, and has given it back for another try.
    GaveBack(&'a str, &'a str),
}

/// Makes the oracle of a task that has arrived. The caller of [`serve`] supplies this, since this
/// crate knows no kind of problem.
pub type OpenOracle<'a> =
    dyn Fn(&PortableOracle) -> Result<Arc<dyn Oracle>, OracleError> + Sync + 'a;

/// Judges jobs from `queue`, one at a time on each of the judge's threads. Its results carry
/// `name`. It returns only if it is cancelled, or if the server stays away.
pub fn serve(
    name: &str,
    judge: &Judge,
    queue: &Queue,
    open_oracle: &OpenOracle,
    listener: &(dyn Fn(WorkerEvent) + Sync),
) -> Result<(), ContestError> {
    let inbox = queue.job_inbox()?;
    let worker = WorkerState { name, judge, queue, open_oracle, listener, tasks: Mutex::default() };
    let threads = vec![(); judge.settings().jobs.max(1)];
    judge.for_each(&threads, |()| worker.take_jobs(&inbox))
}

/// Why a job could not be judged. The message goes back to the coordinator with the verdict JE.
#[derive(Debug, thiserror::Error)]
enum JobFault {
    #[error("the job was given to a worker {MAX_ATTEMPTS} times, and none finished it")]
    TooManyAttempts,
    #[error("the coordinator is a later fewest; upgrade this worker")]
    LaterFormat,
    #[error("the server's copy of the file {0} is missing or damaged")]
    MissingFile(String),
    #[error(transparent)]
    Unreadable(#[from] serde_json::Error),
    #[error(transparent)]
    Ungrouped(#[from] UngroupedTest),
    #[error(transparent)]
    Oracle(#[from] OracleError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Server(#[from] ContestError),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// What the threads of a worker share.
struct WorkerState<'a> {
    name: &'a str,
    judge: &'a Judge,
    queue: &'a Queue,
    open_oracle: &'a OpenOracle<'a>,
    listener: &'a (dyn Fn(WorkerEvent) + Sync),
    /// The tasks of recent jobs, by their stored names.
    tasks: Mutex<HashMap<String, Arc<Task>>>,
}

impl WorkerState<'_> {
    /// The work of one thread.
    fn take_jobs(&self, inbox: &Inbox) -> Result<(), ContestError> {
        loop {
            self.judge.context().cancel().check()?;
            if let Some(delivery) = self.queue.receive(inbox, Wait::Briefly)? {
                self.with_heartbeat(&delivery, || self.handle(&delivery))?;
            }
        }
    }

    /// Keeps the job from being given to another worker for as long as `work` takes.
    fn with_heartbeat<T>(&self, delivery: &Delivery, work: impl FnOnce() -> T) -> T {
        // Nothing is ever sent. Dropping the sender is what stops the heartbeat.
        let (sender, receiver) = channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                while receiver.recv_timeout(HEARTBEAT) == Err(RecvTimeoutError::Timeout) {
                    self.queue.still_working(delivery);
                }
            });
            let _dropped_after_work = sender;
            work()
        })
    }

    /// Judges one job, and either sends its result or gives it back for another try.
    fn handle(&self, delivery: &Delivery) -> Result<(), ContestError> {
        let Some(ticket) = read_ticket(delivery.payload()) else {
            // There is nobody to answer, and no other worker would do better.
            self.queue.acknowledge(delivery);
            return Ok(());
        };
        let key = &ticket.submission;
        (self.listener)(WorkerEvent::Took(key));
        let judged = self.judge_ticket(&ticket, delivery.attempt());
        if let Err(cancelled) = self.judge.context().cancel().check() {
            self.queue.give_back(delivery);
            return Err(cancelled.into());
        }
        let record =
            judged.unwrap_or_else(|fault| Record::fault(self.name, key, &fault.to_string()));

        if record.is_fault() && delivery.attempt() < MAX_ATTEMPTS {
            let failed_test = record.result.decisive_test();
            let reason = failed_test.map_or(&record.result.message, |test| &test.message);
            (self.listener)(WorkerEvent::GaveBack(key, reason));
            self.queue.give_back(delivery);
            return Ok(());
        }
        let verdict = record.result.verdict;
        self.send(&ticket.contest, record)?;
        self.queue.acknowledge(delivery);
        (self.listener)(WorkerEvent::Sent(key, verdict));
        Ok(())
    }

    /// Fetches what `ticket` names, and judges it. `attempt` counts its deliveries, from 1.
    fn judge_ticket(&self, ticket: &Ticket, attempt: i64) -> Result<Record, JobFault> {
        if attempt > MAX_ATTEMPTS {
            return Err(JobFault::TooManyAttempts);
        }
        if ticket.format != MESSAGE_FORMAT {
            return Err(JobFault::LaterFormat);
        }
        let source: Source = serde_json::from_slice(&self.fetch(&ticket.source)?)?;
        let task = self.task_named(&ticket.task)?;
        let job = Job {
            submission: &ticket.submission,
            source: &source,
            task: &task,
            tests: &ticket.tests,
        };
        Ok(Record::judge(self.judge, self.name, job)?)
    }

    /// Sends a record to the coordinator of the contest with this id.
    fn send(&self, contest: &str, record: Record) -> Result<(), ContestError> {
        let json = to_json(&record);
        let reply = if json.len() > MAX_REPLY_BYTES {
            Reply::Stored(self.queue.put(&json)?)
        } else {
            Reply::Record(Box::new(record))
        };
        self.queue.publish_result(contest, to_json(&reply))
    }

    /// The task that is stored under `name`, with its test files on this machine.
    fn task_named(&self, name: &str) -> Result<Arc<Task>, JobFault> {
        // The lock is held while fetching, so that two threads do not fetch the same task.
        let mut tasks = self.tasks.lock().unwrap_or_else(PoisonError::into_inner);
        // Someone may have cleared the cache since the task was unpacked.
        if let Some(task) = tasks.get(name)
            && task.tests.all().iter().all(|test| test.path.exists())
        {
            return Ok(task.clone());
        }
        let portable: PortableTask = serde_json::from_slice(&self.fetch(name)?)?;
        let oracle = (self.open_oracle)(&portable.oracle())?;
        let task = Arc::new(portable.unpack(oracle, |file| self.fetch_to_cache(file))?);
        if tasks.len() == MAX_TASKS_KEPT {
            tasks.clear();
        }
        tasks.insert(name.to_owned(), task.clone());
        Ok(task)
    }

    /// The contents of the stored file with this name.
    fn fetch(&self, name: &str) -> Result<Vec<u8>, JobFault> {
        self.queue.get(name)?.ok_or_else(|| JobFault::MissingFile(name.to_owned()))
    }

    /// Puts a stored file in the cache, unless it is there. It is written only after its contents
    /// have matched its name, so the name is a hash and cannot lead out of the cache.
    fn fetch_to_cache(&self, name: &str) -> Result<PathBuf, JobFault> {
        let path = self.judge.context().cache().dir(CachePart::Packages).join(name);
        let is_cached = read(&path).is_ok_and(|contents| hash_parts([contents]) == name);
        if !is_cached {
            write_atomic(&path, &self.fetch(name)?)?;
        }
        Ok(path)
    }
}

/// The ticket in a message, if it is one whose contest can be answered. The contest's id becomes
/// part of a NATS subject, so it must be the plain hash that a coordinator makes.
fn read_ticket(payload: &[u8]) -> Option<Ticket> {
    let ticket: Ticket = serde_json::from_slice(payload).ok()?;
    let is_hash = ticket.contest.bytes().all(|byte| byte.is_ascii_hexdigit());
    (is_hash && !ticket.contest.is_empty()).then_some(ticket)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ticket_must_name_its_contest_by_a_hash() {
        let is_read = |contest: &str| {
            let json = format!(
                r#"{{"format":1,"contest":"{contest}","submission":"s","task":"t","source":"c","tests":[0]}}"#
            );
            read_ticket(json.as_bytes()).is_some()
        };
        assert!(is_read("0a1b"));
        for contest in ["", "*", "a.b", "a b"] {
            assert!(!is_read(contest), "{contest}");
        }
    }
}
