//! seccomp: compiling lists of system calls into filters, and installing those.
//!
//! Installing the main filter takes longer than a small program takes to run, so the supervisor
//! installs it on itself, once, and programs inherit it.

use std::collections::BTreeMap;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd, RawFd};

use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

use crate::system::syscalls::{
    Call, Condition, adding_a_filter, allowed_calls, reported_calls, signalling_others,
};

/// Stands in the signal filter for the program's process id, which is known only after the fork.
const PID_PLACEHOLDER: libc::c_int = 0x7fed_cba9;
/// A refused call fails as if the kernel did not have it.
const REFUSE: SeccompAction = SeccompAction::Errno(libc::ENOSYS as u32);

/// Whom seccomp lets a program signal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SignalScope {
    /// Anyone, because another layer already confines signals.
    Unfiltered,
    /// Only itself and its process group.
    OwnGroup,
}

/// Shows that the main filter is installed, and holds the one that each program must add to it.
pub(super) struct Seccomp {
    /// The supervisor cannot take this one on itself, since it must be able to kill programs.
    signal_filter: Option<BpfProgram>,
}

impl Seccomp {
    /// Holds this process, and all that it starts, to the allowed calls.
    pub fn install(signal_scope: SignalScope) -> Result<Self, seccompiler::Error> {
        let mut allowed = allowed_calls();
        let mut signal_filter = None;
        if signal_scope == SignalScope::OwnGroup {
            signal_filter = Some(compile_signal_filter()?);
            allowed.push(adding_a_filter());
        }
        let mut main_filter = refusal_of_fallocate();
        main_filter.extend(compile(allowed, SeccompAction::Allow, REFUSE)?);
        seccompiler::apply_filter(&main_filter)?;
        Ok(Self { signal_filter })
    }

    /// Adds the signal filter, if one is needed. It runs in the program's own process.
    pub fn apply_signal_filter(&self) -> io::Result<()> {
        let Some(template) = &self.signal_filter else { return Ok(()) };
        let filter = with_pid(template, std::process::id());
        seccompiler::apply_filter(&filter).map_err(io::Error::other)
    }
}

/// Makes the [`reported_calls`] of this process, and of all that it starts, wait for an answer
/// through the descriptor that this gives.
pub(super) fn install_listener() -> io::Result<OwnedFd> {
    // `seccompiler` does not know this action, so another takes its place at first.
    let mut filter = compile(reported_calls(), SeccompAction::Trace(0), SeccompAction::Allow)
        .map_err(io::Error::other)?;
    for instruction in &mut filter {
        let is_return = u32::from(instruction.code) == libc::BPF_RET | libc::BPF_K;
        if is_return && instruction.k == libc::SECCOMP_RET_TRACE {
            instruction.k = libc::SECCOMP_RET_USER_NOTIF;
        }
    }
    let program = libc::sock_fprog { len: filter.len() as u16, filter: filter.as_mut_ptr().cast() };
    // The second flag changes nothing here. A kernel that knows it can also let a call go ahead.
    let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | libc::SECCOMP_FILTER_FLAG_TSYNC_ESRCH;
    rustix::thread::set_no_new_privs(true)?;
    // SAFETY: the pointer is to a live local, and the instructions have the kernel's layout.
    let descriptor =
        unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program) };
    if descriptor < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the kernel has just made this descriptor, so nothing else owns it.
    Ok(unsafe { OwnedFd::from_raw_fd(descriptor as RawFd) })
}

/// The start of a filter, which fails `fallocate` as a file system without it does. Go's linker
/// does without the call after that error, but gives up after [`REFUSE`].
fn refusal_of_fallocate() -> BpfProgram {
    // `jf` is how many instructions a comparison skips if it is false, and `k` is the operand.
    let instruction = |code: u32, jf, k| sock_filter { code: code as u16, jt: 0, jf, k };
    let offset_of_call_number = 0;
    let unsupported = libc::SECCOMP_RET_ERRNO | libc::EOPNOTSUPP as u32;
    vec![
        instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, offset_of_call_number),
        instruction(libc::BPF_JMP | libc::BPF_JEQ | libc::BPF_K, 1, libc::SYS_fallocate as u32),
        instruction(libc::BPF_RET | libc::BPF_K, 0, unsupported),
    ]
}

/// A filter that refuses signals to other processes, with a placeholder for the program's own id.
fn compile_signal_filter() -> Result<BpfProgram, BackendError> {
    compile(signalling_others(PID_PLACEHOLDER), REFUSE, SeccompAction::Allow)
}

/// A copy of a compiled filter with `pid` in place of the placeholder.
fn with_pid(template: &BpfProgram, pid: u32) -> BpfProgram {
    let mut filter = template.clone();
    for instruction in &mut filter {
        // `k` is the instruction's constant operand.
        if instruction.k == PID_PLACEHOLDER as u32 {
            instruction.k = pid;
        }
    }
    filter
}

/// A filter that answers `on_match` to a call that matches one of `calls`, and `otherwise` to the rest.
fn compile(
    calls: Vec<Call>,
    on_match: SeccompAction,
    otherwise: SeccompAction,
) -> Result<BpfProgram, BackendError> {
    let mut rules_by_call = BTreeMap::new();
    for call in calls {
        let rules = call.alternatives.into_iter().map(rule_of).collect::<Result<_, _>>()?;
        rules_by_call.insert(call.number as _, rules);
    }
    let architecture = std::env::consts::ARCH.try_into()?;
    SeccompFilter::new(rules_by_call, otherwise, on_match, architecture)?.try_into()
}

/// A rule that matches when all of `conditions` hold.
fn rule_of(conditions: Vec<Condition>) -> Result<SeccompRule, BackendError> {
    let mut compiled = Vec::new();
    for Condition { argument, comparison, value } in conditions {
        // The kernel reads only the low 32 bits of these arguments, so only those may decide.
        let width = SeccompCmpArgLen::Dword;
        compiled.push(SeccompCondition::new(argument, width, comparison, u64::from(value as u32))?);
    }
    SeccompRule::new(compiled)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn filling_in_the_pid_gives_the_filter_compiled_for_that_pid() {
        let direct = compile(signalling_others(4242), REFUSE, SeccompAction::Allow).unwrap();
        assert_eq!(with_pid(&compile_signal_filter().unwrap(), 4242), direct);
    }
}
