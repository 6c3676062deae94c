//! seccomp: the system calls that a program may make.
//!
//! Any other fails with `ENOSYS`, which libraries take as a reason to use an older call. That is
//! how `clone3` and `openat2`, whose flags a filter cannot see, give way to `clone` and `openat`.
//! Left out on purpose are sockets, `ptrace`, mounts, `memfd_create` and System V memory (which
//! escape the memory limit), `fallocate`, and the calls that change a file's mode, owner, times
//! or links, which Landlock does not govern.
//!
//! Installing a filter takes longer than a small program takes to run, so the supervisor installs
//! it on itself, once, and programs inherit it.

use std::collections::BTreeMap;
use std::io;

use libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
};

/// Stands in the compiled filter for the program's process id, which is known only after fork.
const OWN_PID: c_int = 0x7fed_cba9;
const REFUSE: SeccompAction = SeccompAction::Errno(ENOSYS as u32);

#[rustfmt::skip]
const FREE: &[c_long] = &[
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_ftruncate, SYS_fsync,
    SYS_fdatasync, SYS_flock, SYS_splice, SYS_copy_file_range,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask,
    SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_symlinkat,
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore,
    SYS_membarrier,
    SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_setsid, SYS_setpgid,
    SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_sched_yield,
    SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler, SYS_getcpu,
    SYS_sched_get_priority_max, SYS_sched_get_priority_min, SYS_getpriority,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigpending,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall,
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday,
    SYS_times, SYS_getrusage, SYS_setitimer, SYS_getitimer, SYS_timer_create, SYS_timer_settime,
    SYS_timer_gettime, SYS_timer_delete, SYS_timerfd_create, SYS_timerfd_settime,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid, SYS_getgid,
    SYS_getegid, SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_capget, SYS_uname, SYS_sysinfo,
    SYS_getrandom,
    SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2,
    // Only connected pairs of sockets can exist, so these reach nobody else.
    SYS_sendto, SYS_recvfrom, SYS_sendmsg, SYS_recvmsg, SYS_getsockname, SYS_getsockopt, SYS_shutdown,
    // The supervisor confines a program with these. Once it has, they can only take rights away.
    SYS_setgroups, SYS_setresgid, SYS_setresuid, SYS_capset, SYS_landlock_restrict_self,
    // It awaits a program with this. No call that acts on a process through one is allowed.
    SYS_pidfd_open,
    // Landlock, namespaces or `SignalGuard` say whom these may reach.
    SYS_kill, SYS_tgkill, SYS_tkill,
];

#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const FREE_HERE: &[c_long] = &[
    SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_mkdir, SYS_rmdir, SYS_unlink,
    SYS_rename, SYS_renameat, SYS_symlink, SYS_creat, SYS_dup2, SYS_pipe, SYS_poll, SYS_select,
    SYS_epoll_create, SYS_epoll_wait, SYS_fork, SYS_vfork, SYS_pause, SYS_alarm, SYS_time, SYS_getpgrp,
    SYS_arch_prctl, SYS_getrlimit, SYS_setrlimit, SYS_sendfile, SYS_fadvise64,
];
/// `renameat`, which the `libc` crate does not name for every target that has it.
#[cfg(not(target_arch = "x86_64"))]
const FREE_HERE: &[c_long] = &[38];

/// Conditions on a call's arguments, of which all must hold.
type Form = Vec<(u8, SeccompCmpOp, c_int)>;

fn one_of(argument: u8, values: &[c_int]) -> Vec<Form> {
    values.iter().map(|&value| vec![(argument, Eq, value)]).collect()
}

fn masked(argument: u8, mask: c_int, value: c_int) -> Form {
    vec![(argument, MaskedEq(u64::from(mask as u32)), value)]
}

/// The calls that are allowed only in some forms.
fn guarded() -> Vec<(c_long, Vec<Form>)> {
    const F_SETOWN_EX: c_int = 15;
    let namespaces = CLONE_NEWNS
        | CLONE_NEWUSER
        | CLONE_NEWPID
        | CLONE_NEWNET
        | CLONE_NEWIPC
        | CLONE_NEWUTS
        | CLONE_NEWCGROUP;
    // Before version 3, Landlock lets a file be truncated by opening it for reading.
    let opening = |flags| {
        vec![masked(flags, O_TRUNC, 0), masked(flags, 3, O_WRONLY), masked(flags, 3, O_RDWR)]
    };
    let queries = [
        TCGETS as c_int,
        TIOCGWINSZ as c_int,
        FIONREAD as c_int,
        FIONBIO as c_int,
        FIOCLEX as c_int,
        FIONCLEX as c_int,
    ];
    let confining = [PR_SET_NO_NEW_PRIVS, PR_SET_SECUREBITS, PR_CAP_AMBIENT];
    vec![
        (SYS_clone, vec![masked(0, namespaces, 0)]),
        (SYS_openat, opening(2)),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, opening(1)),
        // An owner is sent signals, and a lease stalls whoever opens the file next.
        (
            SYS_fcntl,
            vec![[F_SETOWN, F_SETOWN_EX, F_SETLEASE].map(|command| (1, Ne, command)).to_vec()],
        ),
        (SYS_ioctl, one_of(1, &queries)),
        (
            SYS_prctl,
            one_of(0, &[PR_SET_NAME, PR_GET_NAME].into_iter().chain(confining).collect::<Vec<_>>()),
        ),
        // Its own limits and processors, not another process's.
        (SYS_prlimit64, one_of(0, &[0])),
        (SYS_sched_setaffinity, one_of(0, &[0])),
        // A datagram socket could be aimed at any address, even if made as one of a pair.
        (SYS_socketpair, vec![masked(1, 0xf, SOCK_STREAM), masked(1, 0xf, SOCK_SEQPACKET)]),
    ]
}

/// A filter that answers `listed` to the calls in one of their forms, and `rest` to any other.
fn compile(
    calls: impl Iterator<Item = (c_long, Vec<Form>)>,
    listed: SeccompAction,
    rest: SeccompAction,
) -> Result<BpfProgram, seccompiler::BackendError> {
    let condition = |(argument, test, value): (u8, SeccompCmpOp, c_int)| {
        SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, u64::from(value as u32))
    };
    let rule =
        |form: Form| SeccompRule::new(form.into_iter().map(condition).collect::<Result<_, _>>()?);
    let mut rules = BTreeMap::new();
    for (call, forms) in calls {
        rules.insert(call as _, forms.into_iter().map(rule).collect::<Result<_, _>>()?);
    }
    SeccompFilter::new(rules, rest, listed, std::env::consts::ARCH.try_into()?)?.try_into()
}

/// Holds this process and all that it starts to the list. With `guards_signals`, it gives the
/// second filter that each program then needs.
pub(super) fn restrict_self(guards_signals: bool) -> Result<Option<SignalGuard>, String> {
    let restrict = || -> Result<_, seccompiler::Error> {
        let elsewhere = || vec![vec![(0, Ne, 0), (0, Ne, OWN_PID)]];
        let signalling = [SYS_kill, SYS_tgkill, SYS_tkill].map(|call| (call, elsewhere()));
        let guard = compile(signalling.into_iter(), REFUSE, SeccompAction::Allow)?;
        let free = FREE.iter().chain(FREE_HERE).map(|&call| (call, Vec::new()));
        // With no flags, a further filter can only refuse more.
        let plainly = vec![(0, Eq, SECCOMP_SET_MODE_FILTER as c_int), (1, Eq, 0)];
        let installing = guards_signals.then(|| (SYS_seccomp, vec![plainly]));
        let calls = free.chain(guarded()).chain(installing);
        seccompiler::apply_filter(&compile(calls, SeccompAction::Allow, REFUSE)?)?;
        Ok(guards_signals.then_some(SignalGuard(guard)))
    };
    restrict().map_err(|error| error.to_string())
}

/// Where nothing else confines signals, it lets a program signal only itself and its group.
pub(super) struct SignalGuard(BpfProgram);

impl SignalGuard {
    pub fn apply(&self) -> io::Result<()> {
        let mut filter = self.0.clone();
        filter
            .iter_mut()
            .filter(|step| step.k == OWN_PID as u32)
            .for_each(|step| step.k = std::process::id());
        seccompiler::apply_filter(&filter).map_err(io::Error::other)
    }
}
