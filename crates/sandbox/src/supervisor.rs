//! The inner process of a sandbox: it starts each program, and reports what it used.

use std::fs::File;
use std::io::{self, PipeReader};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::Instant;

use rustix::process::Pid;

use crate::confine::Confinement;
use crate::job::Job;
use crate::layout::WORK_DIR;
use crate::stderr::StderrCapture;
use crate::usage::Usage;
use crate::watch::{Running, Watch};
use crate::wire::{self, Greeting, Report, Streams};
use crate::{files, system};

/// Room in the work directory, beyond its first contents and two files of the largest size.
const SPARE_BYTES: u64 = 16 << 20;

/// Greets the judge, and runs its jobs one after another. It returns only with an error, which in
/// the ordinary course is that the judge has hung up.
pub(crate) fn serve(socket: &UnixStream, dir: &Path, confinement: Confinement) -> io::Result<()> {
    system::adopt_orphans();
    let greeting = Greeting::Ready {
        dir: dir.to_owned(),
        layers: confinement.layers,
        refusals: confinement.refusals.clone(),
    };
    wire::send(socket, &greeting)?;

    let confinement = Arc::new(confinement);
    let work_dir = dir.join(WORK_DIR);
    loop {
        let (job, streams) = wire::receive_with_streams(socket)?;
        let report = match run(socket, &work_dir, &confinement, job, streams) {
            Ok(usage) => Report::Finished(usage),
            Err(error) => Report::Failed { cause: error.to_string() },
        };
        wire::send(socket, &report)?;
    }
}

/// Runs one job to its end. None of its processes is left afterwards.
fn run(
    socket: &UnixStream,
    work_dir: &Path,
    confinement: &Arc<Confinement>,
    job: Job,
    streams: Streams<OwnedFd>,
) -> io::Result<Usage> {
    let limits = job.limits;
    let stdout = File::from(streams.stdout);
    let stderr = StderrCapture::new(PipeReader::from(streams.stderr_reader))?;
    // Only a file is kept open to be measured. Holding a pipe would keep its reader from ever
    // seeing the end.
    let output_file = if stdout.metadata()?.is_file() { Some(stdout.try_clone()?) } else { None };
    let max_work_bytes = files::size_of_entries(work_dir)? + 2 * limits.output + SPARE_BYTES;

    let mut command = confined_command(job, work_dir, confinement.clone());
    command.stdin(streams.stdin).stdout(stdout).stderr(streams.stderr_writer);
    let started = Instant::now();
    let child = command.spawn().map_err(|error| {
        io::Error::other(format!("cannot start {}: {error}", command.get_program().display()))
    })?;
    // This closes the supervisor's copies of the streams, so that the program alone holds them.
    drop(command);

    let running = Running { pid: Pid::from_child(&child), started, output_file, stderr };
    Watch::new(running, limits, work_dir, max_work_bytes).until_gone(socket)
}

/// The command for a job. Its process confines itself after the fork and before the exec.
fn confined_command(job: Job, work_dir: &Path, confinement: Arc<Confinement>) -> Command {
    let program = job.command.first().cloned().unwrap_or_default();
    let mut command = Command::new(program);
    command
        .args(job.command.iter().skip(1))
        .current_dir(work_dir)
        .env("HOME", work_dir)
        .env("TMPDIR", work_dir)
        .envs(job.environment.iter().cloned());
    // SAFETY: this process has one thread, so the forked child may allocate and take locks.
    unsafe { command.pre_exec(move || confinement.apply(&job)) };
    command
}
