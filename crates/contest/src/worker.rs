//! A worker: it takes jobs from the server, judges them, and sends the results back.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, PoisonError};

use fewest_files::{cache_dir, hash_parts, read, write_atomic};
use fewest_judge::{Judge, JudgeFault, PortableTask, SearchOptions, Source, Task};
use fewest_problem::Verdict;

use crate::job::{MESSAGE_FORMAT, Record, Reply, Ticket};
use crate::nats::{Delivery, HEARTBEAT};
use crate::{ContestError, Queue};

/// Deliveries after which a job that has failed each time ends as JE.
const MAX_ATTEMPTS: i64 = 5;
/// Half of a server's default limit for a message.
const MAX_REPLY_BYTES: usize = 512 << 10;
const MAX_TASKS_KEPT: usize = 64;

/// What a worker is doing.
pub enum WorkerEvent<'a> {
    /// It has taken the job with this key.
    Took(&'a str),
    /// It has sent this verdict for it.
    Sent(&'a str, Verdict),
    /// It could not judge it, for this reason, and has given it back.
    GaveBack(&'a str, &'a str),
}

/// Judges jobs until the process ends.
pub struct Worker<'a> {
    /// The name that its results carry.
    pub name: String,
    /// The judge.
    pub judge: &'a Judge,
    /// The server.
    pub queue: &'a Queue,
    /// How puzzles are searched when an answer must be checked.
    pub options: SearchOptions,
    /// Told of each job.
    pub listener: &'a (dyn Fn(WorkerEvent) + Sync),
}

type Tasks = Mutex<HashMap<String, Arc<Task>>>;

impl Worker<'_> {
    /// Takes one job at a time on each of the judge's threads. It returns only if the server
    /// stays away.
    pub fn serve(&self) -> Result<(), ContestError> {
        let (inbox, tasks, failure) =
            (self.queue.job_inbox()?, Tasks::default(), Mutex::new(Ok(())));
        let work = || -> Result<(), ContestError> {
            loop {
                if let Some(delivery) = self.queue.receive(&inbox, true)? {
                    self.while_beating(&delivery, || self.handle(&delivery, &tasks))?;
                }
            }
        };
        self.judge.in_parallel(usize::MAX, || {
            let ended = work();
            *failure.lock().unwrap_or_else(PoisonError::into_inner) = ended;
        });
        failure.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps the job from being given to another worker for as long as `work` takes.
    fn while_beating<T>(&self, delivery: &Delivery, work: impl FnOnce() -> T) -> T {
        let (alive, ended) = channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                while ended.recv_timeout(HEARTBEAT) == Err(RecvTimeoutError::Timeout) {
                    self.queue.still_working(delivery);
                }
            });
            let _alive = alive;
            work()
        })
    }

    fn handle(&self, delivery: &Delivery, tasks: &Tasks) -> Result<(), ContestError> {
        let ticket = serde_json::from_slice::<Ticket>(delivery.payload()).ok();
        let Some(ticket) = ticket.filter(|it| {
            !it.contest.is_empty() && it.contest.bytes().all(|byte| byte.is_ascii_hexdigit())
        }) else {
            // There is nobody to answer.
            self.queue.acknowledge(delivery);
            return Ok(());
        };
        let (key, attempt) = (&ticket.submission, delivery.attempt());
        (self.listener)(WorkerEvent::Took(key));
        let judged = match ticket.format {
            _ if attempt > MAX_ATTEMPTS => Err(JudgeFault(format!(
                "the job was given to a worker {MAX_ATTEMPTS} times, and none finished it"
            ))),
            MESSAGE_FORMAT => self.judge_ticket(&ticket, tasks),
            _ => Err(JudgeFault("the coordinator is a later fewest; upgrade this worker".into())),
        };
        let record =
            judged.unwrap_or_else(|fault| Record::fault(&self.name, key, fault.to_string()));
        if record.is_fault() && attempt < MAX_ATTEMPTS {
            (self.listener)(WorkerEvent::GaveBack(
                key,
                record.result.decisive_test().map_or(&record.result.message, |it| &it.message),
            ));
            self.queue.give_back(delivery);
            return Ok(());
        }
        let (verdict, whole) =
            (record.result.verdict, serde_json::to_vec(&record).expect("a record is plain data"));
        let reply = if whole.len() > MAX_REPLY_BYTES {
            Reply::Stored(self.queue.put(&whole)?)
        } else {
            Reply::Record(record.into())
        };
        self.queue.publish_result(
            &ticket.contest,
            serde_json::to_vec(&reply).expect("a reply is plain data"),
        )?;
        self.queue.acknowledge(delivery);
        (self.listener)(WorkerEvent::Sent(key, verdict));
        Ok(())
    }

    fn judge_ticket(&self, ticket: &Ticket, tasks: &Tasks) -> Result<Record, JudgeFault> {
        let source: Source =
            serde_json::from_slice(&self.fetch(&ticket.source)?).map_err(JudgeFault::new)?;
        let mut tasks = tasks.lock().unwrap_or_else(PoisonError::into_inner);
        let is_on_disk = |task: &&Arc<Task>| task.tests.iter().all(|test| test.path.exists());
        let task = match tasks.get(&ticket.task).filter(is_on_disk) {
            Some(task) => task.clone(),
            None => {
                let portable: PortableTask =
                    serde_json::from_slice(&self.fetch(&ticket.task)?).map_err(JudgeFault::new)?;
                let task = Arc::new(
                    portable.into_task(self.options.clone(), |name| self.fetch_file(name))?,
                );
                if tasks.len() == MAX_TASKS_KEPT {
                    tasks.clear();
                }
                tasks.insert(ticket.task.clone(), task.clone());
                task
            }
        };
        drop(tasks);
        Ok(Record::judge(self.judge, &self.name, &ticket.submission, &source, &task, &ticket.tests))
    }

    fn fetch(&self, name: &str) -> Result<Vec<u8>, JudgeFault> {
        self.queue.get(name).map_err(JudgeFault::new)?.ok_or_else(|| {
            JudgeFault(format!("the server's copy of the file {name} is missing or damaged"))
        })
    }

    /// A file is written only after its contents have matched its name, which is then a hash.
    fn fetch_file(&self, name: &str) -> Result<PathBuf, JudgeFault> {
        let path = cache_dir().join("packages").join(name);
        if !read(&path).is_ok_and(|contents| hash_parts([contents]) == name) {
            write_atomic(&path, &self.fetch(name)?)?;
        }
        Ok(path)
    }
}
