//! One of a problem's programs, with open sandboxes for the threads that run it.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use fewest_problem::Problem;
use fewest_run::{BuildError, Executor, Program, Run, Runner, Source};
use fewest_task::{Limits, OracleError, Signature, Streams, Task};

use crate::error::{CheckerFault, SetterProgramError};

/// What a problem's own programs may use. It is only meant to stop one that has gone wrong.
pub(crate) const GENEROUS_LIMITS: Limits =
    Limits { time: Duration::from_secs(10), memory: 2 << 30, output: 1 << 30 };

/// What a program is for, which decides whose fault it is if it does not compile.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    /// A generator, the validator or the reference. That is the setter's fault.
    MakingTests,
    /// The checker or the interactor. That is a judge error.
    Judging,
}

/// A program that is built when it is first needed, and run by any number of threads.
///
/// A thread [takes](Self::take) an executor and [puts it back](Self::put_back) after a run, so
/// there are only ever as many sandboxes as runs at once. One that gave an error is dropped instead.
pub(crate) struct Pool {
    runner: Runner,
    source: Source,
    purpose: Purpose,
    limits: Limits,
    streams: Streams,
    /// The function that it may define in place of a main program.
    function: Option<Signature>,
    hidden: Vec<PathBuf>,
    /// Held during a build, so that threads do not all compile the same source.
    building: Mutex<()>,
    /// The latest build. This has a lock of its own, since it is read during a turn on the machine,
    /// and a build may be waiting for that turn to end.
    program: Mutex<Option<Program>>,
    idle: Mutex<Vec<Executor>>,
}

impl Pool {
    /// A pool for a program that has [`GENEROUS_LIMITS`] and the standard streams.
    pub fn new(runner: &Runner, source: Source, purpose: Purpose, hidden: &[PathBuf]) -> Self {
        Self {
            runner: runner.clone(),
            source,
            purpose,
            limits: GENEROUS_LIMITS,
            streams: Streams::default(),
            function: None,
            hidden: hidden.to_vec(),
            building: Mutex::default(),
            program: Mutex::default(),
            idle: Mutex::default(),
        }
    }

    /// Has the program built and run as a solution to `problem` is, but with these `limits`.
    pub fn solving(self, problem: &Problem, limits: Limits) -> Self {
        Self { limits, streams: problem.streams.clone(), function: problem.signature(), ..self }
    }

    /// Has the program built and run as a solution to `task` is, but with these `limits`. One that
    /// does not name the task's output file uses the standard streams.
    pub fn solving_task(self, task: &Task, limits: Limits) -> Self {
        let names_file =
            task.streams.output.as_ref().is_some_and(|name| self.source.text.contains(name));
        let streams = if names_file { task.streams.clone() } else { Streams::default() };
        Self { limits, streams, function: task.function.clone(), ..self }
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Keeps the program from reading `path`. Sandboxes that could read it are closed.
    pub fn hide(&mut self, path: PathBuf) {
        self.hidden.push(path);
        self.close_idle();
    }

    /// Closes the sandboxes that no thread is using.
    pub fn close_idle(&self) {
        // Closing waits for a process to end, so it is done after the lock is given up.
        let idle = std::mem::take(&mut *lock(&self.idle));
        drop(idle);
    }

    /// Builds the program, or makes sure that the cache still holds it.
    pub fn build(&self) -> Result<Program, OracleError> {
        let _building = lock(&self.building);
        match self.runner.build(&self.source, self.function.as_ref(), &self.hidden) {
            Ok(program) => {
                *lock(&self.program) = Some(program.clone());
                Ok(program)
            }
            Err(BuildError::Rejected(log)) => Err(self.does_not_compile(log)),
            Err(BuildError::Fault(fault)) => Err(fault.into()),
        }
    }

    /// The program, which is built only if it has not been before.
    pub fn program(&self) -> Result<Program, OracleError> {
        let built = lock(&self.program).clone();
        match built {
            Some(program) => Ok(program),
            None => self.build(),
        }
    }

    /// An idle executor, or else a new one. This may build the program, so it must not be called
    /// during a turn on the machine unless the program [is built](Self::is_built).
    pub fn take(&self) -> Result<Executor, OracleError> {
        let idle = lock(&self.idle).pop();
        if let Some(executor) = idle {
            return Ok(executor);
        }
        let program = self.program()?;
        // A function's driver is ours, and always uses the standard streams.
        let streams = if program.is_function() { Streams::default() } else { self.streams.clone() };
        Ok(self.runner.open(&program, self.limits, streams, &self.hidden)?)
    }

    /// Runs the program to its end.
    pub fn run_once(&self, arguments: &[String], input: &[u8]) -> Result<Run, OracleError> {
        let mut executor = self.take()?;
        let run = executor.run(arguments, input)?;
        self.put_back(executor);
        Ok(run)
    }

    /// Whether a build has succeeded. Once one has, [`take`](Self::take) never builds.
    pub fn is_built(&self) -> bool {
        lock(&self.program).is_some()
    }

    /// Keeps an executor whose run has ended, for whichever thread asks next.
    pub fn put_back(&self, executor: Executor) {
        lock(&self.idle).push(executor);
    }

    fn does_not_compile(&self, log: String) -> OracleError {
        let program = self.source.name.clone();
        match self.purpose {
            Purpose::MakingTests => SetterProgramError::DoesNotCompile { program, log }.into(),
            Purpose::Judging => CheckerFault::DoesNotCompile { program, log }.into(),
        }
    }
}

/// Locks a mutex whose contents are whole even after a panic.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
