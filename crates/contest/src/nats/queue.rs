//! Sending and receiving jobs, results and files, with a server that may be restarted at any moment.

use std::time::{Duration, Instant};

use async_nats::jetstream::consumer::{AckPolicy, PullConsumer, pull};
use async_nats::jetstream::object_store::InfoErrorKind;
use async_nats::jetstream::{self, AckKind, Message};
use fewest_files::hash_parts;
use fewest_task::{Context, Event};
use futures_util::StreamExt;
use tokio::io::AsyncReadExt;
use tokio::runtime::Runtime;

use super::connection::Connection;
use super::streams::{JOBS_STREAM, RESULTS_STREAM, Streams, jobs_subject, results_subject};
use crate::error::{ClientError, ConnectError, ContestError};

/// A job goes to another worker if its own is silent for this long.
const ACK_WAIT: Duration = Duration::from_secs(10);
/// How often a worker says that it is still busy with a job.
pub(crate) const HEARTBEAT: Duration = Duration::from_secs(2);
/// How many messages may be out and not yet acknowledged, which bounds the number of workers.
const MAX_UNACKNOWLEDGED: i64 = 100_000;
/// How long one request for messages waits.
const POLL_TIME: Duration = Duration::from_secs(1);
/// The pause before a failed request, or a job that was given back, is tried again.
const RETRY_PAUSE: Duration = Duration::from_millis(500);
/// How long one request may take, besides the time for its bytes.
const REQUEST_TIME: Duration = Duration::from_secs(5);
/// The slowest transfer that is waited for.
const SLOWEST_BYTES_PER_SECOND: usize = 1 << 20;
/// How long a server may be away before that is an error.
const LONGEST_OUTAGE: Duration = Duration::from_secs(600);

/// A connection to a NATS server, with fewest's streams in place.
pub struct Queue {
    runtime: Runtime,
    server: jetstream::Context,
    streams: Streams,
    context: Context,
}

/// A reader of one of the streams. The server remembers its place between runs.
pub(crate) struct Inbox(PullConsumer);

/// Whether to wait for a message when none is there.
#[derive(Clone, Copy)]
pub(crate) enum Wait {
    No,
    /// For up to [`POLL_TIME`].
    Briefly,
}

/// A message that will be delivered again unless it is acknowledged.
pub(crate) struct Delivery(Message);

impl Delivery {
    pub fn payload(&self) -> &[u8] {
        &self.0.payload
    }

    /// How often it has been delivered, this time included.
    pub fn attempt(&self) -> i64 {
        self.0.info().map_or(1, |info| info.delivered)
    }
}

impl Queue {
    /// Connects, and makes the streams if they are not there.
    /// Whenever nothing is happening, `context` gets a warning that says why.
    pub fn open(connection: &Connection, context: &Context) -> Result<Self, ContestError> {
        Self::try_to_open(connection, context)
            .map_err(|source| ContestError::Connect { host: connection.host().to_owned(), source })
    }

    fn try_to_open(connection: &Connection, context: &Context) -> Result<Self, ConnectError> {
        // The client needs one thread of its own, to answer the server's pings while we are busy.
        let mut builder = tokio::runtime::Builder::new_multi_thread();
        let runtime =
            builder.worker_threads(1).enable_all().build().map_err(ConnectError::Runtime)?;
        let server = runtime.block_on(async { connection.connect().await.map(jetstream::new) })?;
        let streams = runtime.block_on(Streams::open(&server)).map_err(ConnectError::NoStreams)?;
        Ok(Self { runtime, server, streams, context: context.clone() })
    }

    /// Repeats `request` until it succeeds or the server has been away too long.
    /// `bytes` is how much it transfers.
    fn retry<T>(
        &self,
        bytes: usize,
        request: impl AsyncFn() -> Result<T, ClientError>,
    ) -> Result<T, ContestError> {
        let started = Instant::now();
        let allowed = REQUEST_TIME + Duration::from_secs((bytes / SLOWEST_BYTES_PER_SECOND) as u64);
        let mut has_warned = false;
        loop {
            let error = match self.within(allowed, request()) {
                Some(Ok(value)) => return Ok(value),
                Some(Err(error)) => error,
                None => "no answer".into(),
            };
            self.context.cancel().check()?;
            if started.elapsed() > LONGEST_OUTAGE {
                return Err(ContestError::ServerLost(error));
            }
            if !has_warned {
                let warning = format!("NATS is not answering ({error}); trying again");
                self.context.emit(Event::Warning(&warning));
                has_warned = true;
            }
            std::thread::sleep(RETRY_PAUSE);
        }
    }

    /// Blocks on `future`, and gives `None` if it is not done in `time`.
    fn within<T>(&self, time: Duration, future: impl Future<Output = T>) -> Option<T> {
        // The timer can only be made inside the runtime.
        self.runtime.block_on(async { tokio::time::timeout(time, future).await.ok() })
    }

    /// Stores a file unless it is there, and gives its name, which is its hash.
    pub(crate) fn put(&self, contents: &[u8]) -> Result<String, ContestError> {
        let name = hash_parts([contents]);
        self.retry(contents.len(), async || {
            let is_stored = self.streams.files.info(&name).await.is_ok_and(|info| !info.deleted);
            if !is_stored {
                let mut reader = contents;
                self.streams.files.put(name.as_str(), &mut reader).await?;
            }
            Ok(())
        })?;
        Ok(name)
    }

    /// The stored file with this name. It is `None` if there is none, or if it fails its hash.
    pub(crate) fn get(&self, name: &str) -> Result<Option<Vec<u8>>, ContestError> {
        let Some(size) = self.size_of(name)? else {
            return Ok(None);
        };
        let contents = self.retry(size, async || {
            let mut contents = Vec::new();
            // An empty file has no chunks, and reading it would wait for one.
            if size > 0 {
                self.streams.files.get(name).await?.read_to_end(&mut contents).await?;
            }
            Ok(contents)
        })?;
        Ok((hash_parts([&contents]) == name).then_some(contents))
    }

    /// The size of the stored file with this name, if there is one.
    fn size_of(&self, name: &str) -> Result<Option<usize>, ContestError> {
        self.retry(0, async || match self.streams.files.info(name).await {
            Ok(info) => Ok((!info.deleted).then_some(info.size)),
            Err(error) => match error.kind() {
                InfoErrorKind::NotFound | InfoErrorKind::InvalidName => Ok(None),
                _ => Err(error.into()),
            },
        })
    }

    /// Adds a job of the contest with this id.
    pub(crate) fn publish_job(&self, contest: &str, payload: Vec<u8>) -> Result<(), ContestError> {
        self.publish(jobs_subject(contest), payload)
    }

    /// Adds a result for the contest with this id.
    pub(crate) fn publish_result(
        &self,
        contest: &str,
        payload: Vec<u8>,
    ) -> Result<(), ContestError> {
        self.publish(results_subject(contest), payload)
    }

    /// Sends a message, and returns once the server has stored it.
    fn publish(&self, subject: String, payload: Vec<u8>) -> Result<(), ContestError> {
        self.retry(payload.len(), async || {
            let confirmation = self.server.publish(subject.clone(), payload.clone().into()).await?;
            confirmation.await?;
            Ok(())
        })
    }

    /// Takes back a contest's jobs. Those that workers hold are still finished.
    pub(crate) fn withdraw_jobs(&self, contest: &str) -> Result<(), ContestError> {
        self.retry(0, async || {
            self.streams.jobs.purge().filter(jobs_subject(contest)).await?;
            Ok(())
        })
    }

    /// Whether a job of any contest is waiting or being judged.
    pub(crate) fn has_jobs(&self) -> Result<bool, ContestError> {
        self.retry(0, async || Ok(self.streams.jobs.get_info().await?.state.messages > 0))
    }

    /// Warns if no worker is judging a job or asking for one. Returns whether it warned.
    pub(crate) fn warn_if_no_workers(&self) -> Result<bool, ContestError> {
        let Inbox(consumer) = self.job_inbox()?;
        let info = self.retry(0, async || Ok(consumer.get_info().await?))?;
        let has_no_workers = info.num_waiting + info.num_ack_pending == 0;
        if has_no_workers {
            let warning = "no worker is connected; jobs wait until a `fewest worker` takes them";
            self.context.emit(Event::Warning(warning));
        }
        Ok(has_no_workers)
    }

    /// The one inbox that all workers share, with the jobs of every contest.
    pub(crate) fn job_inbox(&self) -> Result<Inbox, ContestError> {
        self.inbox(JOBS_STREAM, "workers", String::new())
    }

    /// The inbox of the results of the contest with this id.
    pub(crate) fn result_inbox(&self, contest: &str) -> Result<Inbox, ContestError> {
        self.inbox(RESULTS_STREAM, contest, results_subject(contest))
    }

    /// Finds or makes the consumer `name` of `stream`. An empty `subject` stands for all.
    fn inbox(&self, stream: &str, name: &str, subject: String) -> Result<Inbox, ContestError> {
        let config = pull::Config {
            durable_name: Some(name.to_owned()),
            ack_policy: AckPolicy::Explicit,
            ack_wait: ACK_WAIT,
            max_ack_pending: MAX_UNACKNOWLEDGED,
            filter_subject: subject,
            ..Default::default()
        };
        self.retry(0, async || {
            let stream = self.server.get_stream(stream).await?;
            Ok(Inbox(stream.get_or_create_consumer(name, config.clone()).await?))
        })
    }

    /// The next message in `inbox`, if there is one.
    pub(crate) fn receive(
        &self,
        inbox: &Inbox,
        wait: Wait,
    ) -> Result<Option<Delivery>, ContestError> {
        let Inbox(consumer) = inbox;
        self.retry(0, async || {
            let mut batch = match wait {
                Wait::No => consumer.fetch().max_messages(1).messages().await?,
                Wait::Briefly => {
                    consumer.batch().max_messages(1).expires(POLL_TIME).messages().await?
                }
            };
            Ok(batch.next().await.transpose()?.map(Delivery))
        })
    }

    /// Says that the message has been dealt with, so that the server drops it.
    pub(crate) fn acknowledge(&self, delivery: &Delivery) {
        self.answer(delivery, AckKind::Ack);
    }

    /// Says that the message is still being dealt with, so that it is not delivered again yet.
    pub(crate) fn still_working(&self, delivery: &Delivery) {
        self.answer(delivery, AckKind::Progress);
    }

    /// Asks for the message to be delivered again shortly, perhaps to another worker.
    pub(crate) fn give_back(&self, delivery: &Delivery) {
        self.answer(delivery, AckKind::Nak(Some(RETRY_PAUSE)));
    }

    /// An answer that is lost only brings the message again, so a failure is ignored.
    fn answer(&self, Delivery(message): &Delivery, kind: AckKind) {
        self.within(POLL_TIME, message.ack_with(kind));
    }

    /// Waits a little for what has been sent to reach the server, before the process ends.
    pub(crate) fn flush(&self) {
        self.within(REQUEST_TIME, self.server.client().flush());
    }
}
