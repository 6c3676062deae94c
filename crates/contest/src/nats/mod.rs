//! NATS JetStream, behind blocking calls. This is the only module with an async runtime.
//!
//! Jobs and results each have a work-queue stream, in which a message stays until it is
//! acknowledged. Files lie in an object store, named by their hashes.

mod connection;
mod queue;
mod streams;

pub use connection::Connection;
pub use queue::Queue;
pub(crate) use queue::{Delivery, HEARTBEAT, Inbox, Wait};
