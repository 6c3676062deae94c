//! A real NATS server on loopback, workers for it, and a client that looks at its streams.

use std::fs::File;
use std::process::Command;

use async_nats::jetstream;
use tokio::io::AsyncReadExt;
use tokio::runtime::Runtime;

use crate::support::folder::Folder;
use crate::support::process::{Running, wait_until};

/// The options of a server that asks for the password that [`Server::flag`] gives.
pub const LOGIN: &str = "--user judge --pass s3cret!";
const USER: &str = "judge";
const PASSWORD: &str = "s3cret!";
const OBJECT_STORE: &str = "FEWEST_FILES";

/// A server that keeps its streams in a test's folder, and is killed when this is dropped.
pub struct Server {
    pub port: u16,
    _process: Running,
}

impl Server {
    /// Starts a server that asks for a password, on any free port.
    pub fn start(folder: &Folder) -> Self {
        Self::start_with(folder, &format!("--port -1 {LOGIN}"))
    }

    /// Kills the server, and starts another on the same port and the same streams.
    pub fn restart(self, folder: &Folder) -> Self {
        let port = self.port;
        drop(self);
        Self::start_with(folder, &format!("--port {port} {LOGIN}"))
    }

    /// Starts a server with these options, and waits until it is ready.
    pub fn start_with(folder: &Folder, options: &str) -> Self {
        let mut command = Command::new("nats-server");
        command.args(["--jetstream", "--store_dir", "store", "--addr", "127.0.0.1"]);
        command.args(options.split_whitespace());
        command.env("PATH", format!("{}:/usr/sbin", std::env::var("PATH").unwrap()));
        command.current_dir(folder.path(""));
        command.stderr(File::create(folder.path("server.log")).unwrap());
        let process = Running::start(&mut command);

        wait_until(|| folder.read("server.log").contains("Server is ready"));
        let log = folder.read("server.log");
        let (_, after_host) = log.split_once("client connections on 127.0.0.1:").unwrap();
        let port = after_host.lines().next().unwrap().parse().unwrap();
        Self { port, _process: process }
    }

    /// The flag that makes `fewest` log in here. The password needs escaping in a URL.
    pub fn flag(&self) -> String {
        let password = PASSWORD.replace('!', "%21");
        format!("--nats nats://{USER}:{password}@127.0.0.1:{}", self.port)
    }
}

/// Starts a worker with one thread and an empty cache, and waits until it is ready. It writes
/// its standard error to `NAME.log`.
pub fn start_worker(folder: &Folder, name: &str, flags: &str) -> Running {
    let log_name = format!("{name}.log");
    let mut command = folder.command(&format!("worker --name {name} -j 1 {flags}"));
    command.env("FEWEST_CACHE", folder.path(name));
    command.stderr(File::create(folder.path(&log_name)).unwrap());
    let worker = Running::start(&mut command);
    wait_until(|| folder.read(&log_name).contains("is ready"));
    worker
}

/// A message that lies in a stream.
pub struct Message {
    pub subject: String,
    pub payload: String,
}

/// A connection that takes the place of a coordinator or a worker.
pub struct Client {
    jetstream: jetstream::Context,
    runtime: Runtime,
}

impl Client {
    pub fn connect(server: &Server) -> Self {
        let runtime = Runtime::new().unwrap();
        let jetstream = runtime.block_on(async {
            let options =
                async_nats::ConnectOptions::with_user_and_password(USER.into(), PASSWORD.into());
            jetstream::new(options.connect(format!("127.0.0.1:{}", server.port)).await.unwrap())
        });
        Self { jetstream, runtime }
    }

    /// Returns once the server has stored the message.
    pub fn publish(&self, subject: &str, payload: &str) {
        self.runtime.block_on(async {
            let sending = self.jetstream.publish(subject.to_owned(), payload.to_owned().into());
            let acknowledgement = sending.await.unwrap();
            acknowledgement.await.unwrap();
        });
    }

    /// How many messages a stream holds. One that does not exist yet holds none.
    pub fn count_messages(&self, stream_name: &str) -> usize {
        match self.runtime.block_on(self.jetstream.get_stream(stream_name)) {
            Ok(stream) => stream.cached_info().state.messages as usize,
            Err(_) => 0,
        }
    }

    /// The messages of a stream in order, which stay in it.
    pub fn messages(&self, stream_name: &str) -> Vec<Message> {
        self.runtime.block_on(async {
            let stream = self.jetstream.get_stream(stream_name).await.unwrap();
            let state = &stream.cached_info().state;
            let mut messages = Vec::new();
            for sequence in state.first_sequence..=state.last_sequence {
                let message = stream.get_raw_message(sequence).await.unwrap();
                messages.push(Message {
                    subject: message.subject.to_string(),
                    payload: String::from_utf8(message.payload.to_vec()).unwrap(),
                });
            }
            messages
        })
    }

    pub fn put_object(&self, name: &str, contents: &str) {
        self.runtime.block_on(async {
            let store = self.jetstream.get_object_store(OBJECT_STORE).await.unwrap();
            store.put(name, &mut contents.as_bytes()).await.unwrap();
        });
    }

    pub fn get_object(&self, name: &str) -> String {
        self.runtime.block_on(async {
            let store = self.jetstream.get_object_store(OBJECT_STORE).await.unwrap();
            let mut object = store.get(name).await.unwrap();
            let mut contents = String::new();
            object.read_to_string(&mut contents).await.unwrap();
            contents
        })
    }
}
