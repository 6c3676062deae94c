//! NATS JetStream, behind blocking calls. This is the only module with an async runtime.
//!
//! Jobs and results each have a work-queue stream, in which a message stays until it is
//! acknowledged. Files lie in an object store under their hashes.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use async_nats::jetstream::consumer::{AckPolicy, PullConsumer, pull};
use async_nats::jetstream::object_store::{self, InfoErrorKind, ObjectStore};
use async_nats::jetstream::stream::{self, RetentionPolicy, Stream};
use async_nats::jetstream::{self, AckKind, Message};
use async_nats::{ConnectOptions, ServerAddr};
use fewest_files::hash_parts;
use futures_util::StreamExt;
use tokio::io::AsyncReadExt;

use crate::ContestError;

const JOBS: &str = "FEWEST_JOBS";
const RESULTS: &str = "FEWEST_RESULTS";
const FILES: &str = "FEWEST_FILES";
/// A job goes to another worker if its own is silent for this long.
const ACK_WAIT: Duration = Duration::from_secs(10);
pub(crate) const HEARTBEAT: Duration = Duration::from_secs(2);
/// How long one request for messages waits.
const POLL: Duration = Duration::from_secs(1);
const ATTEMPT: Duration = Duration::from_secs(5);
/// The slowest transfer that is waited for, in bytes a second.
const SLOWEST: u64 = 1 << 20;
/// How long a server may be away before that is an error.
const PATIENCE: Duration = Duration::from_secs(600);

const SEED_LENGTH: usize = 58;

type Fallible<T> = Result<T, async_nats::Error>;

/// Where a server is, and how to be let in.
#[derive(Clone, Debug, Default)]
pub struct Connection {
    /// It may hold `user:password@` or `token@`. A `tls://` URL insists on TLS.
    pub url: String,
    /// A `.creds` file, or a file that holds an NKey seed.
    pub credentials: Option<PathBuf>,
    /// The certificate authority to trust.
    pub authority: Option<PathBuf>,
    /// A client certificate and its key.
    pub identity: Option<(PathBuf, PathBuf)>,
}

/// A connection to the server, with fewest's streams in place.
pub struct Queue {
    runtime: tokio::runtime::Runtime,
    context: jetstream::Context,
    jobs: Stream,
    files: ObjectStore,
    /// Told, in a sentence, why nothing is happening.
    on_trouble: Box<dyn Fn(&str) + Send + Sync>,
}

/// A durable place in one of the streams.
pub(crate) struct Inbox(PullConsumer);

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

impl Connection {
    async fn options(&self, address: &ServerAddr) -> Fallible<ConnectOptions> {
        let decoded = |text: &str| {
            percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned()
        };
        let mut options = match (address.username().map(decoded), address.password().map(decoded)) {
            (Some(user), Some(password)) => ConnectOptions::with_user_and_password(user, password),
            (Some(token), None) => ConnectOptions::with_token(token),
            _ => ConnectOptions::new(),
        };
        if let Some(path) = &self.credentials {
            let text = fewest_files::read_text(path)?;
            let unusable = |why: String| format!("{}: {why}", fewest_files::printable_path(path));
            let is_seed = |word: &&str| word.starts_with("SU") && word.len() == SEED_LENGTH;
            options = match text.split_whitespace().find(is_seed) {
                _ if text.contains("NATS USER JWT") => {
                    options.credentials(&text).map_err(|error| unusable(error.to_string()))?
                }
                Some(seed) => options.nkey(seed.to_owned()),
                None => {
                    return Err(
                        unusable("it holds no user's NKey seed, which begins SU".into()).into()
                    );
                }
            };
        }
        if let Some(path) = &self.authority {
            options = options.add_root_certificates(path.clone()).require_tls(true);
        }
        if let Some((certificate, key)) = &self.identity {
            options =
                options.add_client_certificate(certificate.clone(), key.clone()).require_tls(true);
        }
        Ok(options.name("fewest").max_reconnects(None))
    }
}

async fn work_queue(context: &jetstream::Context, name: &str, subjects: &str) -> Fallible<Stream> {
    let config = stream::Config {
        name: name.into(),
        subjects: vec![subjects.into()],
        retention: RetentionPolicy::WorkQueue,
        ..Default::default()
    };
    Ok(context.get_or_create_stream(config).await?)
}

async fn set_up(context: &jetstream::Context) -> Fallible<(Stream, ObjectStore)> {
    work_queue(context, RESULTS, "fewest.results.*").await?;
    let files = match context.get_object_store(FILES).await {
        Ok(files) => files,
        Err(_) => {
            context
                .create_object_store(object_store::Config {
                    bucket: FILES.into(),
                    ..Default::default()
                })
                .await?
        }
    };
    Ok((work_queue(context, JOBS, "fewest.jobs.*").await?, files))
}

impl Queue {
    /// Connects, and makes the streams if they are not there.
    pub fn connect(
        connection: &Connection,
        on_trouble: Box<dyn Fn(&str) + Send + Sync>,
    ) -> Result<Self, ContestError> {
        // The URL may hold a password, so messages name only the host.
        let host =
            connection.url.rsplit(['@', '/']).find(|part| !part.is_empty()).unwrap_or_default();
        let refused = |cause: String| ContestError::Refused(host.to_owned(), cause);
        let address: ServerAddr = connection
            .url
            .parse()
            .map_err(|_| refused("expected a URL such as nats://user:password@host:4222".into()))?;
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()
            .map_err(|it| refused(it.to_string()))?;
        let (context, (jobs, files)) = runtime.block_on(async {
            let options =
                connection.options(&address).await.map_err(|error| refused(error.to_string()))?;
            let context = jetstream::new(
                options.connect(address).await.map_err(|error| refused(error.to_string()))?,
            );
            // Two programs that start together may both try to make a stream.
            let made = match set_up(&context).await {
                Err(_) => set_up(&context).await,
                made => made,
            };
            Ok::<_, ContestError>((
                context,
                made.map_err(|error| {
                    refused(format!("{error}; was the server started with JetStream (-js)?"))
                })?,
            ))
        })?;
        Ok(Self { runtime, context, jobs, files, on_trouble })
    }

    /// Repeats `step` until it succeeds, since a server may be restarted at any moment.
    fn persist<T>(
        &self,
        bytes: u64,
        step: impl AsyncFn() -> Fallible<T>,
    ) -> Result<T, ContestError> {
        let (started, allowed) = (Instant::now(), ATTEMPT + Duration::from_secs(bytes / SLOWEST));
        for turn in 0.. {
            let cause = match self
                .runtime
                .block_on(async { tokio::time::timeout(allowed, step()).await })
            {
                Ok(Ok(value)) => return Ok(value),
                Ok(Err(error)) => error.to_string(),
                Err(_) => "no answer".to_owned(),
            };
            if started.elapsed() > PATIENCE {
                return Err(ContestError::Server(cause));
            } else if turn == 0 {
                (self.on_trouble)(&format!("NATS is not answering ({cause}); trying again"));
            }
            std::thread::sleep(POLL / 2);
        }
        unreachable!("the loop ends only by returning")
    }

    /// Stores a file unless it is there, and gives its name.
    pub(crate) fn put(&self, contents: &[u8]) -> Result<String, ContestError> {
        let name = hash_parts([contents]);
        self.persist(contents.len() as u64, async || {
            if !self.files.info(&name).await.is_ok_and(|info| !info.deleted) {
                self.files.put(name.as_str(), &mut { contents }).await?;
            }
            Ok(())
        })?;
        Ok(name)
    }

    /// The file of this name, checked against it. `None` if the server has no such file.
    pub(crate) fn get(&self, name: &str) -> Result<Option<Vec<u8>>, ContestError> {
        let size = self.persist(0, async || match self.files.info(name).await {
            Err(error)
                if matches!(error.kind(), InfoErrorKind::NotFound | InfoErrorKind::InvalidName) =>
            {
                Ok(None)
            }
            info => Ok(Some(info?).filter(|it| !it.deleted).map(|it| it.size)),
        })?;
        let Some(size) = size else { return Ok(None) };
        self.persist(size as u64, async || {
            let mut contents = Vec::new();
            if size > 0 {
                self.files.get(name).await?.read_to_end(&mut contents).await?;
            }
            Ok(Some(contents).filter(|it| hash_parts([it]) == name))
        })
    }

    /// Returns once the server has stored the message.
    fn publish(&self, subject: String, payload: Vec<u8>) -> Result<(), ContestError> {
        self.persist(payload.len() as u64, async || {
            Ok(self
                .context
                .publish(subject.clone(), payload.clone().into())
                .await?
                .await
                .map(drop)?)
        })
    }

    pub(crate) fn publish_job(&self, contest: &str, payload: Vec<u8>) -> Result<(), ContestError> {
        self.publish(format!("fewest.jobs.{contest}"), payload)
    }

    pub(crate) fn publish_result(
        &self,
        contest: &str,
        payload: Vec<u8>,
    ) -> Result<(), ContestError> {
        self.publish(format!("fewest.results.{contest}"), payload)
    }

    /// Takes back a contest's jobs. Those that workers hold are still finished.
    pub(crate) fn withdraw_jobs(&self, contest: &str) -> Result<(), ContestError> {
        self.persist(0, async || {
            Ok(self.jobs.purge().filter(format!("fewest.jobs.{contest}")).await.map(drop)?)
        })
    }

    /// Whether any contest's job is waiting or being judged.
    pub(crate) fn has_jobs(&self) -> Result<bool, ContestError> {
        self.persist(0, async || Ok(self.jobs.get_info().await?.state.messages > 0))
    }

    /// Says so if no worker is judging or asking for a job. Returns whether it did.
    pub(crate) fn report_no_workers(&self) -> Result<bool, ContestError> {
        let inbox = self.job_inbox()?;
        let info = self.persist(0, async || Ok(inbox.0.get_info().await?))?;
        let is_deserted = info.num_waiting + info.num_ack_pending == 0;
        if is_deserted {
            (self.on_trouble)(
                "no worker is connected; jobs wait until a `fewest worker` takes them",
            );
        }
        Ok(is_deserted)
    }

    fn inbox(&self, stream: &str, name: &str, filter: String) -> Result<Inbox, ContestError> {
        let config = pull::Config {
            durable_name: Some(name.into()),
            ack_policy: AckPolicy::Explicit,
            ack_wait: ACK_WAIT,
            max_ack_pending: 100_000,
            filter_subject: filter,
            ..Default::default()
        };
        self.persist(0, async || {
            Ok(Inbox(
                self.context
                    .get_stream(stream)
                    .await?
                    .get_or_create_consumer(name, config.clone())
                    .await?,
            ))
        })
    }

    /// The one inbox that all workers share.
    pub(crate) fn job_inbox(&self) -> Result<Inbox, ContestError> {
        self.inbox(JOBS, "workers", String::new())
    }

    pub(crate) fn result_inbox(&self, contest: &str) -> Result<Inbox, ContestError> {
        self.inbox(RESULTS, contest, format!("fewest.results.{contest}"))
    }

    /// The next message, if one is waiting or, with `wait`, comes within a second.
    pub(crate) fn receive(
        &self,
        inbox: &Inbox,
        wait: bool,
    ) -> Result<Option<Delivery>, ContestError> {
        self.persist(0, async || {
            let mut batch = match wait {
                true => inbox.0.batch().max_messages(1).expires(POLL).messages().await?,
                false => inbox.0.fetch().max_messages(1).messages().await?,
            };
            Ok(batch.next().await.transpose()?.map(Delivery))
        })
    }

    // An answer that is lost only brings the message again, so none is waited for.
    fn answer(&self, delivery: &Delivery, kind: AckKind) {
        let _ = self
            .runtime
            .block_on(async { tokio::time::timeout(POLL, delivery.0.ack_with(kind)).await });
    }

    pub(crate) fn acknowledge(&self, delivery: &Delivery) {
        self.answer(delivery, AckKind::Ack);
    }

    pub(crate) fn still_working(&self, delivery: &Delivery) {
        self.answer(delivery, AckKind::Progress);
    }

    /// Asks for the message to be delivered again shortly, perhaps to another worker.
    pub(crate) fn give_back(&self, delivery: &Delivery) {
        self.answer(delivery, AckKind::Nak(Some(POLL / 2)));
    }

    /// Waits until what has been said has reached the server.
    pub(crate) fn flush(&self) {
        let _ = self
            .runtime
            .block_on(async { tokio::time::timeout(ATTEMPT, self.context.client().flush()).await });
    }
}
