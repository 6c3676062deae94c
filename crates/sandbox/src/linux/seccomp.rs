//! seccomp: compiling lists of system calls into filters, and installing those.
//!
//! Installing the main filter takes longer than a small program takes to run, so the supervisor
//! installs it on itself, once, and programs inherit it.

use std::collections::BTreeMap;
use std::io;

use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use crate::system::syscalls::{Call, Condition, adding_a_filter, allowed_calls, signalling_others};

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
        let main_filter = compile(allowed, SeccompAction::Allow, REFUSE)?;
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
