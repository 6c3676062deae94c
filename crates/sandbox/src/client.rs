//! The judge's side of a sandbox.

use std::io;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use crate::keeper::{KEEPER_ARGUMENT, PROGRAM_DIR, WORK_DIR};
use crate::supervisor::WALL_PATIENCE;
use crate::wire::{Greeting, receive, send};
use crate::{Job, Layers, Policy, SandboxError, Usage, files, system};

/// How long past its own deadline a supervisor may take to answer.
const GRACE: Duration = Duration::from_secs(60);

static OPEN: Mutex<Vec<Arc<Keeper>>> = Mutex::new(Vec::new());
static NAMESPACES_REFUSED: OnceLock<String> = OnceLock::new();

fn open() -> MutexGuard<'static, Vec<Arc<Keeper>>> {
    OPEN.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Keeper {
    socket: UnixStream,
    process: Mutex<Child>,
}

impl Keeper {
    /// Hanging up makes the supervisor kill what runs; the keeper exits once all is removed.
    fn close(&self) {
        let _ = self.socket.shutdown(Shutdown::Write);
        let _ = self.process.lock().unwrap_or_else(PoisonError::into_inner).wait();
    }
}

/// Ends every sandbox and waits until nothing of them is left. The process must then exit:
/// threads that use a sandbox stop for good, so none takes the interruption for a fault.
pub fn close_all() {
    let open = open();
    open.iter().for_each(|keeper| keeper.close());
    std::mem::forget(open);
}

/// A private directory in which programs run one after another, under one [`Policy`].
pub struct Sandbox {
    keeper: Arc<Keeper>,
    dir: PathBuf,
    layers: Layers,
    notes: Vec<String>,
}

impl Sandbox {
    /// Sets up as many of the policy's layers as the machine allows.
    pub fn open(policy: &Policy) -> Result<Self, SandboxError> {
        let mut policy = policy.clone();
        let refusal = NAMESPACES_REFUSED.get().filter(|_| policy.layers.namespaces);
        policy.layers.namespaces &= refusal.is_none();
        let mut sandbox = Self {
            keeper: start_keeper()?,
            dir: PathBuf::new(),
            layers: Layers::default(),
            notes: Vec::new(),
        };
        send(&sandbox.keeper.socket, &policy, &[])?;
        match receive(&sandbox.keeper.socket).map_err(lost)?.0 {
            Greeting::Ready { dir, layers, notes } => {
                (sandbox.dir, sandbox.layers, sandbox.notes) = (dir, layers, notes);
                sandbox.notes.extend(refusal.map(|why| format!("namespaces: {why}")));
                Ok(sandbox)
            }
            Greeting::NamespacesRefused(why) if policy.layers.namespaces => {
                NAMESPACES_REFUSED.get_or_init(|| why);
                Self::open(&policy)
            }
            Greeting::NamespacesRefused(why) | Greeting::Failed(why) => Err(SandboxError(why)),
        }
    }

    /// The protections in force.
    pub fn layers(&self) -> Layers {
        self.layers
    }

    /// Why a layer that was asked for is missing or weak. Each begins with the layer's name.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Where programs run, and the only place that they may write.
    pub fn work_dir(&self) -> PathBuf {
        self.dir.join(WORK_DIR)
    }

    /// The read-only copy of [`Policy::program`].
    pub fn program_dir(&self) -> PathBuf {
        self.dir.join(PROGRAM_DIR)
    }

    /// Removes everything from the work directory.
    pub fn clear(&self) -> Result<(), SandboxError> {
        files::empty(&self.work_dir()).map_err(lost)
    }

    /// Adds a file, at a relative path, to a work directory that has been cleared.
    pub fn put(&self, name: &str, contents: &[u8]) -> Result<(), SandboxError> {
        files::put(&self.work_dir(), name, contents).map_err(lost)
    }

    /// Starts a job. The caller's two descriptors can be closed as soon as this returns.
    pub fn start(
        &mut self,
        job: &Job,
        stdin: BorrowedFd,
        stdout: BorrowedFd,
    ) -> Result<(), SandboxError> {
        self.keeper.socket.set_read_timeout(Some(job.limits.wall * WALL_PATIENCE + GRACE))?;
        // The supervisor may not change a file's mode, so its pipe is made here.
        let (errors, stderr) = io::pipe()?;
        files::open_to_all([stderr.as_fd()]);
        let streams = [stdin, stdout, stderr.as_fd(), errors.as_fd()];
        send(&self.keeper.socket, job, &streams).map_err(lost)
    }

    /// Waits until the job that was started and all of its descendants are gone.
    pub fn wait(&mut self) -> Result<Usage, SandboxError> {
        let (answer, _): (Result<Usage, String>, _) = receive(&self.keeper.socket).map_err(lost)?;
        answer.map_err(SandboxError)
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        self.keeper.close();
        open().retain(|keeper| !Arc::ptr_eq(keeper, &self.keeper));
    }
}

fn start_keeper() -> io::Result<Arc<Keeper>> {
    let (socket, theirs) = UnixStream::pair()?;
    let mut open = open();
    // Its own process group keeps the terminal's Ctrl-C from ending it before it has cleaned up.
    let process = Command::new(system::own_executable()?)
        .arg0("fewest-sandbox")
        .arg(KEEPER_ARGUMENT)
        .env_clear()
        .stdin(OwnedFd::from(theirs))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .process_group(0)
        .spawn()?;
    let keeper = Arc::new(Keeper { socket, process: Mutex::new(process) });
    open.push(keeper.clone());
    Ok(keeper)
}

fn lost(error: io::Error) -> SandboxError {
    // Blocks for good if the cause is `close_all`.
    drop(open());
    match error.kind() {
        io::ErrorKind::UnexpectedEof | io::ErrorKind::BrokenPipe => {
            SandboxError("its supervisor ended".into())
        }
        _ => error.into(),
    }
}
