//! What fewest keeps on a server. These names are part of format 1 of the messages.

use async_nats::jetstream;
use async_nats::jetstream::object_store::{self, ObjectStore};
use async_nats::jetstream::stream::{self, RetentionPolicy, Stream};

use crate::error::ClientError;

pub(super) const JOBS_STREAM: &str = "FEWEST_JOBS";
pub(super) const RESULTS_STREAM: &str = "FEWEST_RESULTS";
const FILES_BUCKET: &str = "FEWEST_FILES";

/// The subject of the jobs of the contest with this id.
pub(super) fn jobs_subject(contest: &str) -> String {
    format!("fewest.jobs.{contest}")
}

/// The subject of the results of the contest with this id.
pub(super) fn results_subject(contest: &str) -> String {
    format!("fewest.results.{contest}")
}

/// The parts of the server that are used directly. Results are reached only through a consumer.
pub(super) struct Streams {
    pub jobs: Stream,
    pub files: ObjectStore,
}

impl Streams {
    /// Finds the streams and the object store, and makes those that are missing.
    pub async fn open(server: &jetstream::Context) -> Result<Self, ClientError> {
        match Self::try_to_open(server).await {
            Ok(streams) => Ok(streams),
            // Two programs that start together may both try to make one. It is there now.
            Err(_) => Self::try_to_open(server).await,
        }
    }

    async fn try_to_open(server: &jetstream::Context) -> Result<Self, ClientError> {
        work_queue(server, RESULTS_STREAM, results_subject("*")).await?;
        let files = match server.get_object_store(FILES_BUCKET).await {
            Ok(files) => files,
            Err(_) => {
                let bucket = FILES_BUCKET.to_owned();
                let config = object_store::Config { bucket, ..Default::default() };
                server.create_object_store(config).await?
            }
        };
        let jobs = work_queue(server, JOBS_STREAM, jobs_subject("*")).await?;
        Ok(Self { jobs, files })
    }
}

/// Finds or makes a stream in which each message stays until it is acknowledged.
async fn work_queue(
    server: &jetstream::Context,
    name: &str,
    subjects: String,
) -> Result<Stream, ClientError> {
    let config = stream::Config {
        name: name.to_owned(),
        subjects: vec![subjects],
        retention: RetentionPolicy::WorkQueue,
        ..Default::default()
    };
    Ok(server.get_or_create_stream(config).await?)
}
