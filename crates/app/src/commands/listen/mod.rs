//! `listen`: taking problems from the browser extension Competitive Companion.

mod http;
mod problem;

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use fewest_files::create_dir;

use crate::app::App;
use crate::error::AppError;
use http::{Refusal, Status};
pub use problem::ReceivedProblem;
use problem::SentProblem;

/// The ports that the extension sends to unless it is told of others. It sends to all at once, so
/// any that no other tool has taken will do.
pub const COMPANION_PORTS: [u16; 7] = [27121, 10043, 10045, 1327, 4244, 6174, 10042];
/// How often a new connection, or a wish to stop, is looked for.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// So many connections are read at once. Any more wait their turn.
const MAX_CONNECTIONS: usize = 8;

/// Where [`listen`] is to take problems, and where it is to put them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ListenRequest {
    /// The folder in which each problem gets a folder of its own.
    pub dir: PathBuf,
    /// The port on 127.0.0.1. By default it is the first of [`COMPANION_PORTS`] that is free.
    pub port: Option<u16>,
    /// Whether to stop after one problem, or after all those of one contest.
    pub once: bool,
}

impl ListenRequest {
    /// Asks for problems to be put in `dir` until the work is cancelled.
    pub fn new(dir: impl Into<PathBuf>) -> Self {
        Self { dir: dir.into(), port: None, once: false }
    }
}

/// What has happened to a listener.
#[derive(Debug)]
pub enum ListenNews {
    /// It is ready, on this port.
    Listening(u16),
    /// A problem is on the disk.
    Received(ReceivedProblem),
    /// Something was sent and not taken, for this reason.
    Refused(String),
}

/// A connection whose request has been read, or found wanting.
type Arrival = (TcpStream, Result<Vec<u8>, Refusal>);

/// Writes each problem that the extension sends as a folder with its samples and limits.
/// It listens only on the loopback interface, and never replaces a file.
pub fn listen(
    app: &App,
    request: ListenRequest,
    mut on_news: impl FnMut(ListenNews),
) -> Result<(), AppError> {
    create_dir(&request.dir)?;
    let listener = bind(request.port)?;
    listener.set_nonblocking(true)?;
    on_news(ListenNews::Listening(listener.local_addr()?.port()));

    let (sender, arrivals) = mpsc::channel();
    let mut being_read = 0;
    let mut received = 0;
    loop {
        app.check_cancel()?;
        while being_read < MAX_CONNECTIONS && start_reading(&listener, &sender)? {
            being_read += 1;
        }
        let Ok((stream, body)) = arrivals.recv_timeout(POLL_INTERVAL) else { continue };
        being_read -= 1;
        match body.and_then(|body| take(&body, &request.dir)) {
            Ok((problem, batch_size)) => {
                http::reply(stream, Status::Ok);
                on_news(ListenNews::Received(problem));
                received += 1;
                if request.once && received >= batch_size {
                    return Ok(());
                }
            }
            // Browsers open connections ahead of need, and leave them unused.
            Err(Refusal::Silent) => {}
            Err(refusal) => {
                http::reply(stream, refusal.status());
                on_news(ListenNews::Refused(refusal.to_string()));
            }
        }
    }
}

fn bind(port: Option<u16>) -> Result<TcpListener, AppError> {
    let bind_to = |port| {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .map_err(|source| AppError::CannotListen { port, source })
    };
    match port {
        Some(port) => bind_to(port),
        None => {
            let first_free = COMPANION_PORTS.into_iter().find_map(|port| bind_to(port).ok());
            first_free.map_or_else(|| bind_to(COMPANION_PORTS[0]), Ok)
        }
    }
}

/// Has a thread read the next connection, so that a slow one holds up no other. It gives `false`
/// if none is waiting.
fn start_reading(listener: &TcpListener, sender: &Sender<Arrival>) -> io::Result<bool> {
    let stream = match listener.accept() {
        Ok((stream, _)) => stream,
        Err(error)
            if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::ConnectionAborted) =>
        {
            return Ok(false);
        }
        Err(error) => return Err(error),
    };
    let sender = sender.clone();
    thread::Builder::new().spawn(move || {
        let body = http::read_body(&stream);
        // If the listener has ended, nobody wants it.
        let _ = sender.send((stream, body));
    })?;
    Ok(true)
}

/// Writes the problem in a request's body, and gives it with the number that are sent together.
fn take(body: &[u8], dir: &Path) -> Result<(ReceivedProblem, usize), Refusal> {
    let sent = SentProblem::parse(body).map_err(Refusal::NoProblem)?;
    let received = sent.write_in(dir).map_err(|error| Refusal::NotWritten(error.to_string()))?;
    Ok((received, sent.batch_size()))
}
