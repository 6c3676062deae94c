//! The coordinator's side: handing jobs to workers, and journalling what they send back.

use std::collections::{HashMap, HashSet};

use fewest_judge::PortableTask;

use crate::contest::Due;
use crate::job::{MESSAGE_FORMAT, Record, Reply, Ticket};
use crate::nats::Inbox;
use crate::{Contest, ContestError, Progress, Queue, Tally};

fn json(value: &impl serde::Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("messages are plain data")
}

impl Contest<'_> {
    /// Has workers judge what is due. They go on while this process is away, and the next run
    /// collects what they have done.
    pub fn judge_remotely(&self, queue: &Queue, progress: Progress) -> Result<Tally, ContestError> {
        let inbox = queue.result_inbox(&self.id)?;
        queue.withdraw_jobs(&self.id)?;
        while self.collect(queue, &inbox, false)?.is_some() {}
        let (due, tally) = self.due()?;
        // Two problems that are judged alike can share a submission's key.
        let mut waiting = HashMap::<_, Vec<_>>::new();
        due.iter().for_each(|job| waiting.entry(job.submission.as_str()).or_default().push(job));
        let (total, mut has_warned) = (waiting.len(), false);
        while !waiting.is_empty() {
            self.hand_out(
                queue,
                due.iter().filter(|job| waiting.contains_key(job.submission.as_str())),
            )?;
            // A worker sends its result before it acknowledges its job. So if no job is left and
            // then no result comes, the server has lost something, and it is handed out again.
            let mut has_jobs = true;
            while !waiting.is_empty() {
                progress(total - waiting.len(), total);
                match self.collect(queue, &inbox, true)? {
                    Some(Some(record)) => {
                        let mut is_complete = true;
                        for job in waiting.get(record.submission.as_str()).into_iter().flatten() {
                            is_complete &=
                                self.missing_tests(&job.submission, job.task)?.is_empty();
                        }
                        if is_complete || record.is_fault() {
                            waiting.remove(record.submission.as_str());
                        }
                    }
                    Some(None) => {}
                    None if has_jobs => {
                        has_jobs = queue.has_jobs()?;
                        has_warned = has_warned || (has_jobs && queue.report_no_workers()?);
                    }
                    None => break,
                }
            }
        }
        queue.withdraw_jobs(&self.id)?;
        queue.flush();
        Ok(tally)
    }

    fn hand_out<'a>(
        &self,
        queue: &Queue,
        jobs: impl Iterator<Item = &'a Due>,
    ) -> Result<(), ContestError> {
        let mut stored = HashMap::new();
        for job in jobs {
            if let std::collections::hash_map::Entry::Vacant(place) = stored.entry(job.task) {
                let mut task = self.tasks[job.task].clone();
                let own = task.tests.iter_mut().filter_map(|test| test.limits.as_mut());
                for limits in own.chain([&mut task.limits]) {
                    limits.time = limits.time.mul_f64(self.judge.settings().time_scale);
                }
                place.insert(
                    queue.put(&json(&PortableTask::new(&task, |contents| queue.put(contents))?))?,
                );
            }
            let ((source, tests), task) = (self.prepare(job)?, stored[&job.task].clone());
            let (contest, submission) = (self.id.clone(), job.submission.clone());
            queue.publish_job(
                &self.id,
                json(&Ticket {
                    format: MESSAGE_FORMAT,
                    contest,
                    submission,
                    task,
                    source: queue.put(&json(&source))?,
                    tests,
                }),
            )?;
        }
        Ok(())
    }

    /// Takes one message, if there is one, and journals its record before acknowledging it.
    fn collect(
        &self,
        queue: &Queue,
        inbox: &Inbox,
        wait: bool,
    ) -> Result<Option<Option<Record>>, ContestError> {
        let Some(delivery) = queue.receive(inbox, wait)? else { return Ok(None) };
        let record = match serde_json::from_slice(delivery.payload()) {
            Ok(Reply::Record(record)) => Some(*record),
            Ok(Reply::Stored(name)) => {
                queue.get(&name)?.and_then(|it| serde_json::from_slice(&it).ok())
            }
            Err(_) => None,
        };
        if let Some(record) = &record {
            let mut journal = self.journal();
            let earlier = journal.records(&record.submission)?;
            let sound = || earlier.iter().filter(|it| !it.is_fault());
            let known: HashSet<_> = sound().flat_map(|it| &it.tests).collect();
            if sound().next().is_none()
                || record.is_fault()
                || !record.tests.iter().all(|key| known.contains(key))
            {
                journal.append(record)?;
            }
        }
        queue.acknowledge(&delivery);
        Ok(Some(record))
    }
}
