//! The outer process of a sandbox: it makes the directory, and outlives all that uses it.

use std::fs::{self, Permissions};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::net::UnixStream;
use std::path::Path;

use rustix::process::{Pid, WaitOptions, waitpid};

use crate::confine::Confinement;
use crate::wire::{Greeting, receive, send};
use crate::{Policy, files, supervisor, system};

pub(crate) const KEEPER_ARGUMENT: &str = "--internal-sandbox";
pub(crate) const WORK_DIR: &str = "work";
pub(crate) const PROGRAM_DIR: &str = "program";

/// If this process was started to be a sandbox, serves as one and exits.
/// Call it before any thread is started.
pub fn serve_if_asked() {
    if std::env::args_os().nth(1).is_none_or(|argument| argument != KEEPER_ARGUMENT) {
        return;
    }
    system::close_inherited_files();
    let Ok(socket) = io::stdin().as_fd().try_clone_to_owned().map(UnixStream::from) else {
        std::process::exit(2)
    };
    if let Err(error) = keep(&socket) {
        let _ = send(&socket, &Greeting::Failed(error.to_string()), &[]);
    }
    std::process::exit(0)
}

fn keep(socket: &UnixStream) -> io::Result<()> {
    // A signal sent to every process of the judge must not cut the clean-up short.
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        // SAFETY: ignoring a signal installs no handler.
        unsafe { libc::signal(signal, libc::SIG_IGN) };
    }
    // SAFETY: as above. An inherited "ignore" would let children vanish unmeasured.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
    rustix::process::umask(rustix::fs::Mode::from_raw_mode(0o022));
    let (policy, _): (Policy, _) = receive(socket)?;
    let made = policy
        .base
        .canonicalize()
        .and_then(|base| tempfile::Builder::new().prefix("fewest-").tempdir_in(base));
    let dir = made
        .map_err(|error| {
            io::Error::other(format!("cannot write in {}: {error}", policy.base.display()))
        })?
        .keep();
    let outcome = host(socket, &policy, &dir);
    let _ = files::empty(&dir).and_then(|()| fs::remove_dir(&dir));
    outcome
}

fn host(socket: &UnixStream, policy: &Policy, dir: &Path) -> io::Result<()> {
    files::make_dir(&dir.join(WORK_DIR), 0o700)?;
    files::make_dir(&dir.join(PROGRAM_DIR), 0o755)?;
    if let Some(program) = &policy.program {
        files::copy_program(program, &dir.join(PROGRAM_DIR))?;
    }
    let user = system::spare_user()
        .filter(|_| policy.layers.other_user && rustix::process::geteuid().is_root());
    let user = user.filter(|&id| {
        chown(dir.join(WORK_DIR), Some(id), Some(id)).is_ok() && chown(dir, None, Some(id)).is_ok()
    });
    fs::set_permissions(dir, Permissions::from_mode(if user.is_some() { 0o710 } else { 0o700 }))?;
    let other_tasks = if user.is_some() { 0 } else { system::tasks_of_this_user() };
    let refuse =
        |error: io::Error| send(socket, &Greeting::NamespacesRefused(error.to_string()), &[]);
    if policy.layers.namespaces
        && let Err(error) = system::enter_outer_namespaces()
    {
        return refuse(error);
    }
    system::adopt_orphans();
    // SAFETY: this process has one thread, so the child may do anything that its parent could.
    let child = unsafe { libc::fork() };
    if child < 0 {
        return Err(io::Error::last_os_error());
    }
    if let Some(supervisor) = Pid::from_raw(child) {
        let _ = rustix::io::retry_on_intr(|| waitpid(Some(supervisor), WaitOptions::empty()));
        // Something is left only if a program managed to kill its supervisor.
        supervisor::kill_descendants(None);
        return Ok(());
    }
    let readable = crate::confine::readable_paths(policy, dir);
    let isolated = policy.layers.namespaces.then(|| system::enter_inner_namespaces(dir, &readable));
    let _ = match isolated {
        Some(Err(error)) => refuse(error),
        _ => supervisor::serve(
            socket,
            dir,
            Confinement::new(policy.layers, dir, &readable, user, other_tasks),
        ),
    };
    std::process::exit(0)
}
