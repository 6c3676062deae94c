//! The inner process of a sandbox: it starts each program, watches it, and ends all of it.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use crate::confine::Confinement;
use crate::keeper::WORK_DIR;
use crate::wire::{Greeting, STREAMS, receive, send};
use crate::{Exit, Job, Limits, Stop, Usage, files, system};

/// However long a program was kept from a processor, it is stopped at this many wall limits.
pub(crate) const WALL_PATIENCE: u32 = 10;
const SAMPLE_EVERY: Duration = Duration::from_millis(10);
/// Bytes kept from the start of standard error, and as many from its end.
const STDERR_KEPT: usize = 8 << 10;
/// Room in the work directory, beyond its first contents and two files of the largest size.
const SPARE_BYTES: u64 = 16 << 20;
const MAX_FILES: usize = 4096;

/// A look at the running processes.
#[derive(Default)]
pub(crate) struct Sample {
    pub cpu: Duration,
    pub memory: u64,
    pub tasks: u64,
}

/// What the processes that have been waited for used.
#[derive(Default)]
pub(crate) struct Reaped {
    cpu: Duration,
    memory: u64,
    exit: Option<Exit>,
}

pub(crate) fn serve(socket: &UnixStream, dir: &Path, confinement: Confinement) -> io::Result<()> {
    system::adopt_orphans();
    let (layers, notes) = (confinement.layers, confinement.notes.clone());
    send(socket, &Greeting::Ready { dir: dir.to_owned(), layers, notes }, &[])?;
    let (confinement, work) = (Arc::new(confinement), dir.join(WORK_DIR));
    loop {
        let (job, files): (Job, _) = receive(socket)?;
        let streams = files.try_into().map_err(|_| io::ErrorKind::InvalidData)?;
        let usage = run(socket, &work, &confinement, job, streams);
        send(socket, &usage.map_err(|error| error.to_string()), &[])?;
    }
}

fn run(
    socket: &UnixStream,
    work: &Path,
    confinement: &Arc<Confinement>,
    job: Job,
    [stdin, stdout, errors_writer, errors]: [OwnedFd; STREAMS],
) -> io::Result<Usage> {
    let (limits, program) = (job.limits, job.command.first().cloned().unwrap_or_default());
    let (stdout, errors) = (File::from(stdout), io::PipeReader::from(errors));
    rustix::io::ioctl_fionbio(&errors, true)?;
    // Holding on to a pipe would keep its reader from ever seeing the end.
    let output = stdout.metadata()?.is_file().then(|| stdout.try_clone()).transpose()?;
    let first_contents: u64 = std::fs::read_dir(work)?
        .flatten()
        .filter_map(|it| it.metadata().ok())
        .map(|it| it.len())
        .sum();
    let mut command = Command::new(&program);
    command
        .args(job.command.iter().skip(1))
        .current_dir(work)
        .env("HOME", work)
        .env("TMPDIR", work);
    command.envs(job.environment.iter().cloned()).stdin(stdin).stdout(stdout).stderr(errors_writer);
    let confinement = confinement.clone();
    // SAFETY: this process has one thread, so the forked child may allocate and take locks.
    unsafe { command.pre_exec(move || confinement.apply(&job)) };
    let started = Instant::now();
    let child = command.spawn().map_err(|error| {
        io::Error::other(format!("cannot start {}: {error}", program.display()))
    })?;
    drop(command);

    let room = first_contents + 2 * limits.output + SPARE_BYTES;
    let first = Pid::from_child(&child);
    let mut watch = Watch {
        limits,
        work,
        room,
        first,
        started,
        output,
        errors: Some(errors),
        stderr: Stderr::default(),
        reaped: Reaped::default(),
        peak: Sample::default(),
    };
    let stop = watch.until_end(socket);
    let wall = started.elapsed();
    let _ = kill_process_group(first, Signal::KILL);
    let rest = kill_descendants(Some(first));
    while watch.read_errors() {}
    let exit = watch.reaped.exit.or(rest.exit).unwrap_or(Exit::Signal(libc::SIGKILL));
    let stop = stop?.or_else(|| match exit {
        _ if watch.printed_too_much() => Some(Stop::Output),
        Exit::Signal(libc::SIGXFSZ) => Some(Stop::Files),
        Exit::Signal(libc::SIGXCPU) => Some(Stop::Cpu),
        _ => None,
    });
    Ok(Usage {
        stop,
        exit,
        cpu: (watch.reaped.cpu + rest.cpu).max(watch.peak.cpu),
        wall,
        memory: watch.reaped.memory.max(rest.memory).max(watch.peak.memory),
        stderr_bytes: (watch.stderr.kept.len() + watch.stderr.dropped) as u64,
        stderr: watch.stderr.finish(),
    })
}

struct Watch<'a> {
    limits: Limits,
    work: &'a Path,
    room: u64,
    first: Pid,
    started: Instant,
    output: Option<File>,
    errors: Option<io::PipeReader>,
    stderr: Stderr,
    reaped: Reaped,
    peak: Sample,
}

impl Watch<'_> {
    fn until_end(&mut self, socket: &UnixStream) -> io::Result<Option<Stop>> {
        let ended = system::exit_notice(self.first);
        let mut next_sample = self.started + SAMPLE_EVERY;
        loop {
            let nap = if ended.is_some() { SAMPLE_EVERY } else { Duration::from_millis(1) };
            let nap = next_sample.saturating_duration_since(Instant::now()).min(nap);
            let watched = [
                Some(socket.as_fd()),
                self.errors.as_ref().map(AsFd::as_fd),
                ended.as_ref().map(AsFd::as_fd),
            ];
            let mut watched: Vec<_> = watched
                .into_iter()
                .flatten()
                .map(|it| PollFd::from_borrowed_fd(it, PollFlags::IN))
                .collect();
            let _ = poll(
                &mut watched,
                Some(&Timespec { tv_sec: 0, tv_nsec: nap.subsec_nanos().into() }),
            );
            if !watched[0].revents().is_empty() {
                return Err(io::Error::other("the judge has gone"));
            }
            self.read_errors();
            while self.reaped.take_one(Some(self.first), libc::WNOHANG) == Some(true) {}
            if self.reaped.exit.is_some() {
                return Ok(None);
            }
            if Instant::now() >= next_sample {
                if let Some(stop) = self.passed_limit() {
                    return Ok(Some(stop));
                }
                next_sample = Instant::now() + SAMPLE_EVERY;
            }
        }
    }

    fn printed_too_much(&self) -> bool {
        self.output
            .as_ref()
            .and_then(|file| file.metadata().ok())
            .is_some_and(|it| it.len() > self.limits.output)
    }

    fn passed_limit(&mut self) -> Option<Stop> {
        let (now, limits, elapsed) = (system::sample(), self.limits, self.started.elapsed());
        self.peak.cpu = self.peak.cpu.max(now.cpu + self.reaped.cpu);
        self.peak.memory = self.peak.memory.max(now.memory);
        let is_late = elapsed > limits.wall
            && (elapsed > limits.wall + system::longest_starvation()
                || elapsed > limits.wall * WALL_PATIENCE);
        let passed = [
            (self.peak.memory > limits.memory, Stop::Memory),
            (self.printed_too_much(), Stop::Output),
            (self.peak.cpu > limits.cpu, Stop::Cpu),
            (now.tasks > limits.tasks, Stop::Tasks),
            (files::is_overfull(self.work, self.room, MAX_FILES), Stop::Files),
            (is_late, Stop::Wall),
        ];
        passed.into_iter().find_map(|(is_passed, stop)| is_passed.then_some(stop))
    }

    /// Returns whether there may be more to read at once.
    fn read_errors(&mut self) -> bool {
        let mut buffer = [0; 16 << 10];
        match self.errors.as_mut().map(|pipe| pipe.read(&mut buffer)) {
            Some(Ok(0)) => self.errors = None,
            Some(Ok(length)) => {
                self.stderr.push(&buffer[..length]);
                return true;
            }
            _ => {}
        }
        false
    }
}

#[derive(Default)]
struct Stderr {
    kept: Vec<u8>,
    dropped: usize,
}

impl Stderr {
    fn push(&mut self, bytes: &[u8]) {
        self.kept.extend_from_slice(bytes);
        if self.kept.len() > 2 * STDERR_KEPT {
            self.dropped += self.kept.drain(STDERR_KEPT..self.kept.len() - STDERR_KEPT).len();
        }
    }

    fn finish(mut self) -> String {
        if self.dropped > 0 {
            self.kept.splice(
                STDERR_KEPT..STDERR_KEPT,
                format!("\n[{} bytes cut]\n", self.dropped).into_bytes(),
            );
        }
        String::from_utf8_lossy(&self.kept).into_owned()
    }
}

impl Reaped {
    /// Waits for any child. Returns whether one had ended, or `None` if there are no children.
    fn take_one(&mut self, first: Option<Pid>, options: i32) -> Option<bool> {
        let mut status = 0;
        // SAFETY: `rusage` is plain numbers, and both pointers are to live locals. No safe
        // wrapper of `wait4` returns the usage.
        let (pid, used) = unsafe {
            let mut used: libc::rusage = std::mem::zeroed();
            (libc::wait4(-1, &mut status, options, &mut used), used)
        };
        if pid <= 0 {
            return (pid == 0 || io::Error::last_os_error().kind() == io::ErrorKind::Interrupted)
                .then_some(false);
        }
        let time = |it: libc::timeval| Duration::new(it.tv_sec as u64, it.tv_usec as u32 * 1000);
        self.cpu += time(used.ru_utime) + time(used.ru_stime);
        self.memory = self
            .memory
            .max(used.ru_maxrss as u64 * if cfg!(target_vendor = "apple") { 1 } else { 1024 });
        if Pid::from_raw(pid) == first {
            let died = libc::WIFSIGNALED(status);
            self.exit = Some(if died {
                Exit::Signal(libc::WTERMSIG(status))
            } else {
                Exit::Code(libc::WEXITSTATUS(status))
            });
        }
        Some(true)
    }
}

/// Kills and waits for every descendant. Orphans become this process's children, so once it has
/// none, none is left, whatever session or group they had moved to.
pub(crate) fn kill_descendants(first: Option<Pid>) -> Reaped {
    let mut reaped = Reaped::default();
    while let Some(had_ended) = reaped.take_one(first, libc::WNOHANG) {
        if !had_ended {
            system::descendants().into_iter().for_each(|pid| _ = kill_process(pid, Signal::KILL));
            std::thread::sleep(Duration::from_micros(200));
        }
    }
    reaped
}
