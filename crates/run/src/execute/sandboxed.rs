//! A program in its sandbox: the job that starts it, and the reading of what it used.

use std::time::Duration;

use fewest_sandbox::{InheritedLimits, Interference, Job, Sandbox, Usage};
use fewest_task::Limits;

use crate::build::program::Program;
use crate::execute::failure::{MAX_TASKS, RunFailure};
use crate::execute::outcome::Run;

/// A run is stopped only at this multiple of its time limit. One that ends sooner may have been
/// slowed by its neighbours, while one that gets this far would be too slow alone as well.
const OVERRUN: f64 = 1.5;
/// How much longer than its CPU time a program may take in real time.
const EXTRA_WALL_TIME: Duration = Duration::from_secs(1);

/// A runtime's heap may be this many times the memory limit, so that it is our limit on resident
/// memory that decides, and not the collector's need for spare room.
const HEAP_FACTOR: u64 = 2;
const MIN_HEAP_MIB: u64 = 64;
/// A runtime's stack is this much larger than the memory limit, for the same reason.
const EXTRA_STACK_KIB: u64 = 8 << 10;
/// The largest stack that Java accepts.
const MAX_STACK_KIB: u64 = 1 << 20;

/// A program and the open sandbox that holds a copy of it.
pub(super) struct SandboxedProgram {
    pub program: Program,
    pub sandbox: Sandbox,
    /// The limits that it is judged by, already scaled.
    pub limits: Limits,
    /// The job that runs it with no arguments.
    job: Job,
}

impl SandboxedProgram {
    pub fn new(program: Program, sandbox: Sandbox, limits: Limits) -> Self {
        let language = &program.language;
        let memory_kib = limits.memory >> 10;
        let mut placeholders = program.toolchain.placeholders(language);
        placeholders.set("{dir}", sandbox.program_dir().display());
        placeholders.set("{entry}", &program.entry);
        placeholders.set("{memory-mib}", memory_kib >> 10);
        placeholders.set("{heap-mib}", ((HEAP_FACTOR * memory_kib) >> 10).max(MIN_HEAP_MIB));
        placeholders.set("{stack-kib}", (memory_kib + EXTRA_STACK_KIB).min(MAX_STACK_KIB));

        let cpu = limits.time.mul_f64(OVERRUN);
        let job = Job {
            command: placeholders.fill_command(&language.run).into_iter().map(Into::into).collect(),
            environment: program.toolchain.environment(language),
            limits: fewest_sandbox::Limits {
                cpu,
                wall: cpu + EXTRA_WALL_TIME,
                memory: limits.memory,
                output: limits.output,
                tasks: MAX_TASKS,
            },
            ignores_broken_pipe: false,
        };
        Self { program, sandbox, limits, job }
    }

    /// The job that runs the program with these arguments.
    pub fn job_with(&self, arguments: &[String]) -> Job {
        let mut job = self.job.clone();
        job.command.extend(arguments.iter().map(Into::into));
        job
    }

    /// The limit of the judge's own process that may be why a solution crashed, if there is one.
    pub fn inherited_limit_behind(&self, run: &Run) -> Option<Interference> {
        use RunFailure::{ExitCode, RefusedMemory, Signal};
        if !matches!(run.failure, Some(Signal(_) | ExitCode(_) | RefusedMemory { .. })) {
            return None;
        }
        let inherited = InheritedLimits::of_this_process();
        inherited.explain_failure(&self.job.limits, run.exit, run.cpu, run.memory)
    }

    /// The run that `usage` tells of, without its output. Standard error is made to name the
    /// user's own file, in place of the sandbox's copy.
    pub fn assess(&self, usage: Usage) -> Run {
        let program_dir = format!("{}/", self.sandbox.program_dir().display());
        let failure = match RunFailure::of(&usage, self.limits, &self.program.language) {
            Some(RunFailure::Signal(signal))
                if self.program.never_returns_a_value() && !usage.exit.is_killed() =>
            {
                Some(RunFailure::SignalWithoutReturn(signal))
            }
            other => other,
        };
        Run {
            failure,
            second_failure: None,
            cpu: usage.cpu,
            wall: usage.wall,
            memory: usage.memory,
            was_rerun: false,
            output: Vec::new(),
            stderr: self.program.with_own_name(&usage.stderr.replace(&program_dir, "")),
            stderr_bytes: usage.stderr_bytes,
            exit: usage.exit,
            stop: usage.stop,
        }
    }
}
