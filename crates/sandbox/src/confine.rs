//! What is prepared once for a sandbox, and applied to each program between fork and exec.

use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::keeper::{PROGRAM_DIR, WORK_DIR};
use crate::system::{self, Filters};
use crate::{Job, Layers, Policy};

/// Where systems keep programs and libraries. `/usr` as a whole is left out: containers often
/// hold a project in `/usr/src`.
const SYSTEM_PATHS: &str = "/usr/bin /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/include /usr/share \
    /usr/local/bin /usr/local/lib /usr/local/lib64 /usr/local/libexec /usr/local/include /bin /lib /lib32 /lib64 \
    /nix/store /etc/alternatives /etc/ld.so.cache /etc/ld.so.conf /etc/ld.so.conf.d /etc/localtime";

/// Every existing path that programs may read, with the hidden ones carved out.
pub(crate) fn readable_paths(policy: &Policy, dir: &Path) -> Vec<PathBuf> {
    let hidden: Vec<_> = policy.hidden.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let mut pending: Vec<_> =
        SYSTEM_PATHS.split_whitespace().map(PathBuf::from).chain(policy.readable.clone()).collect();
    let mut readable = vec![dir.join(PROGRAM_DIR)];
    while let Some(path) = pending.pop() {
        let Ok(real) = path.canonicalize() else { continue };
        if !hidden.iter().any(|secret| secret.starts_with(&real)) {
            readable.push(path);
        } else if !hidden.contains(&real) {
            let entries =
                std::fs::read_dir(&path).into_iter().flatten().flatten().map(|entry| entry.path());
            // A link may lead back up, and round for ever.
            pending.extend(
                entries.filter(|entry| entry.canonicalize().is_ok_and(|it| !real.starts_with(it))),
            );
        }
    }
    readable.sort();
    readable.dedup();
    readable
}

pub(crate) struct Confinement {
    pub layers: Layers,
    pub notes: Vec<String>,
    user: Option<u32>,
    /// Whether that user needs help to reach something, such as a compiler in root's home.
    needs_passage: bool,
    /// Tasks of the same user outside the sandbox, which `RLIMIT_NPROC` counts too.
    other_tasks: u64,
    filters: Filters,
}

impl Confinement {
    pub fn new(
        wanted: Layers,
        dir: &Path,
        readable: &[PathBuf],
        user: Option<u32>,
        other_tasks: u64,
    ) -> Self {
        let mut notes = Vec::new();
        let (filters, mut layers) = Filters::new(wanted, readable, &dir.join(WORK_DIR), &mut notes);
        layers.other_user = user.is_some();
        if wanted.other_user && user.is_none() && other_tasks == system::ROOT_TASKS {
            notes.push("user: there is no other user to switch to, so programs run as root without its capabilities".into());
        }
        let is_closed = |path: &Path| {
            path != dir && path.metadata().is_ok_and(|it| it.is_dir() && it.mode() & 1 == 0)
        };
        let real =
            readable.iter().filter_map(|path| path.canonicalize().ok()).chain(readable.to_vec());
        let needs_passage = real.into_iter().any(|path| path.ancestors().any(is_closed));
        Self { layers, notes, user, needs_passage, other_tasks, filters }
    }

    /// Runs in the program's own process, just before exec.
    pub fn apply(&self, job: &Job) -> io::Result<()> {
        let limits = job.limits;
        rustix::process::setsid()?;
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGPIPE] {
            let is_ignored = signal == libc::SIGPIPE && job.ignores_broken_pipe;
            // SAFETY: neither disposition installs a handler.
            unsafe { libc::signal(signal, if is_ignored { libc::SIG_IGN } else { libc::SIG_DFL }) };
        }
        // There is no limit on address space: Java and JavaScript reserve far more than they use.
        // CPU time and tasks are watched by the supervisor, and these only back it up.
        let firm = [
            (Resource::Core, 0),
            (Resource::Cpu, limits.cpu.as_secs() + 2),
            (Resource::Fsize, limits.output + 1),
            (Resource::Nofile, 256),
            (Resource::Nproc, self.other_tasks.saturating_add(limits.tasks + 16)),
        ];
        let within = |resource, value: u64| {
            Some(getrlimit(resource).maximum.map_or(value, |most| most.min(value)))
        };
        for (resource, value) in firm {
            let value = within(resource, value);
            setrlimit(resource, Rlimit { current: value, maximum: value })?;
        }
        // A little over the memory limit, so that endless recursion is always MLE. The hard limit
        // stays, since contest programs often raise their stack to it.
        let stack = within(Resource::Stack, limits.memory + (16 << 20));
        setrlimit(Resource::Stack, Rlimit { current: stack, ..getrlimit(Resource::Stack) })?;
        system::drop_privileges(self.user, self.needs_passage)?;
        self.filters.apply()
    }
}
