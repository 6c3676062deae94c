//! Running one program again and again in one sandbox.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::sync::Arc;

use fewest_sandbox::{
    Exit, Interference, Stop, anonymous_file, kills_for_memory, read_plain_file, sealed_file,
};
use fewest_task::{Interactor, Limits, OracleError, Pipes, Streams, Trial, text_of};

use crate::build::program::Program;
use crate::error::RunError;
use crate::execute::conversation::converse;
use crate::execute::failure::RunFailure;
use crate::execute::outcome::{Attempt, Run};
use crate::execute::sandboxed::SandboxedProgram;
use crate::machine::Machine;

/// A program in an open sandbox, which is removed on drop. After an error, open a new one.
///
/// [`attempt`](Self::attempt) is for solutions, and [`run`](Self::run) for programs whose time is
/// not being judged. The other methods serve checkers and interactors, which are given files.
pub struct Executor {
    machine: Arc<Machine>,
    sandboxed: SandboxedProgram,
    streams: Streams,
}

/// What standard error shows of a thread that died. Solutions often run in a second thread to get
/// a larger stack, and if that thread throws, the process still exits 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ThreadCrash {
    /// An exception was not caught.
    Exception,
    /// That exception was a refused allocation, so this failure is the real verdict.
    OutOfMemory(RunFailure),
}

impl Executor {
    /// Opens a sandbox for `program`, to be judged by `limits` as they are.
    pub(crate) fn open(
        machine: Arc<Machine>,
        program: Program,
        limits: Limits,
        streams: Streams,
        hidden: &[PathBuf],
    ) -> Result<Self, RunError> {
        let sandbox = machine.open_sandbox(&program.toolchain, Some(&program.dir), hidden)?;
        Ok(Self { machine, sandboxed: SandboxedProgram::new(program, sandbox, limits), streams })
    }

    /// Runs a solution on one test, talking with `interactor` if there is one. If it only just
    /// misses the time limit, or something kills it, it is run again with the machine to itself, and
    /// that run counts.
    pub fn attempt(
        &mut self,
        trial: Trial<'_>,
        interactor: Option<&dyn Interactor>,
    ) -> Result<Attempt, OracleError> {
        let limit = self.sandboxed.limits.memory;
        if let Some(size) = self.sandboxed.program.static_bytes.filter(|&size| size > limit) {
            return Ok(Attempt::of(Run::refused(RunFailure::StaticSize { size, limit })));
        }
        let machine = self.machine.clone();
        let mut attempt = {
            let _turn = machine.shared_turn();
            self.attempt_once(trial, interactor)?
        };
        if attempt.is_borderline(self.sandboxed.limits.time) || attempt.run.was_killed() {
            let _turn = machine.exclusive_turn();
            let earlier_kills = kills_for_memory();
            attempt = self.attempt_once(trial, interactor)?;
            attempt.run.was_rerun = true;
            if attempt.run.was_killed() && kills_for_memory() != earlier_kills {
                return Err(RunError::from(Interference::OutOfMemory).into());
            }
        }
        match self.sandboxed.inherited_limit_behind(&attempt.run) {
            Some(limit) => Err(RunError::from(limit).into()),
            None => Ok(attempt),
        }
    }

    /// Runs the program once, in an empty directory.
    pub fn run(&mut self, arguments: &[String], input: &[u8]) -> Result<Run, RunError> {
        let machine = self.machine.clone();
        let _turn = machine.shared_turn();
        self.execute_afresh(arguments, input)
    }

    /// Empties the program's directory, and puts files there by name. A name that ends in `/`
    /// makes a folder.
    pub fn stage(&mut self, files: &[(&str, &[u8])]) -> Result<(), RunError> {
        self.sandboxed.sandbox.clear()?;
        for (name, contents) in files {
            self.sandboxed.sandbox.put(name, contents)?;
        }
        Ok(())
    }

    /// Runs the program once, among the files that were [staged](Self::stage).
    pub fn run_staged(&mut self, arguments: &[String], input: &[u8]) -> Result<Run, RunError> {
        let machine = self.machine.clone();
        let _turn = machine.shared_turn();
        self.execute(arguments, input)
    }

    /// Starts the program as an interactor, among the files that were [staged](Self::stage). It
    /// runs in the solution's turn on the machine. Follow this with [`wait`](Self::wait).
    pub fn start_as_interactor(
        &mut self,
        arguments: &[String],
        pipes: Pipes<'_>,
    ) -> Result<(), RunError> {
        let mut job = self.sandboxed.job_with(arguments);
        job.limits.wall += pipes.solution_time;
        // It must live to give its verdict on a solution that has stopped reading.
        job.ignores_broken_pipe = true;
        Ok(self.sandboxed.sandbox.start(&job, pipes.from_solution, pipes.to_solution)?)
    }

    /// Waits until the interactor that was started has ended. The run has no `output`.
    pub fn wait(&mut self) -> Result<Run, RunError> {
        let usage = self.sandboxed.sandbox.wait()?;
        Ok(self.sandboxed.assess(usage))
    }

    /// The first `limit` bytes of a file that the last run left in its directory. It is `None` if
    /// there is no plain file of that name.
    pub fn read_file(&self, name: &str, limit: u64) -> Option<Vec<u8>> {
        read_plain_file(&self.sandboxed.sandbox.work_dir().join(name), limit)
    }

    /// Whether the program did not choose its exit code: it was stopped, killed, or died of an
    /// uncaught exception. The last exits 1, which from a checker would mean a wrong answer.
    pub fn has_crashed(&self, run: &Run) -> bool {
        if run.stop.is_some() {
            return true;
        }
        match run.exit {
            Exit::Signal(_) => true,
            Exit::Code(0) => false,
            Exit::Code(_) => self.sandboxed.program.language.shows_exception(&run.stderr),
        }
    }

    /// Looks in standard error for the cause of a wrong answer.
    pub fn thread_crash(&self, run: &Run) -> Option<ThreadCrash> {
        let language = &self.sandboxed.program.language;
        if !language.shows_exception(&run.stderr) {
            return None;
        }
        let Some(sign) = language.out_of_memory_sign(&run.stderr) else {
            return Some(ThreadCrash::Exception);
        };
        let limit = self.sandboxed.limits.memory;
        Some(ThreadCrash::OutOfMemory(RunFailure::RefusedMemory { sign: sign.to_owned(), limit }))
    }

    /// One try at a test. The caller holds a turn on the machine.
    fn attempt_once(
        &mut self,
        trial: Trial<'_>,
        interactor: Option<&dyn Interactor>,
    ) -> Result<Attempt, OracleError> {
        match interactor {
            Some(interactor) => converse(&mut self.sandboxed, interactor, trial),
            None => Ok(Attempt::of(self.execute_afresh(&[], trial.input)?)),
        }
    }

    /// Empties the directory and runs the program. Since any file there is then its own, one that
    /// wrote its output to a file by mistake can be told so.
    fn execute_afresh(&mut self, arguments: &[String], input: &[u8]) -> Result<Run, RunError> {
        self.sandboxed.sandbox.clear()?;
        let mut run = self.execute(arguments, input)?;
        if !run.output.is_empty() {
            return Ok(run);
        }
        // This is only a hint, so a directory that cannot be read leaves the verdict as it is.
        let Some(written) = self.first_written_file().unwrap_or_default() else { return Ok(run) };
        let misplaced = match self.streams.output.clone() {
            None => RunFailure::WroteFileInstead { name: written },
            // An empty output file is no misnamed one, and neither is a link of the right name.
            Some(wanted) if wanted == written || self.read_file(&wanted, 0).is_some() => {
                return Ok(run);
            }
            Some(wanted) => RunFailure::MisnamedOutputFile { written, wanted },
        };
        match run.failure {
            None | Some(RunFailure::NoOutputFile { .. }) => run.failure = Some(misplaced),
            Some(_) => run.second_failure = Some(misplaced),
        }
        Ok(run)
    }

    /// Runs the program in its directory as that is, with input and output as the streams say.
    fn execute(&mut self, arguments: &[String], input: &[u8]) -> Result<Run, RunError> {
        let job = self.sandboxed.job_with(arguments);
        let sandbox = &mut self.sandboxed.sandbox;
        let stdin = match &self.streams.input {
            Some(name) => {
                sandbox.put(name, input)?;
                sealed_file(b"")?
            }
            None => sealed_file(input)?,
        };
        let stdout = anonymous_file()?;
        sandbox.start(&job, stdin.as_fd(), stdout.as_fd())?;
        let mut usage = sandbox.wait()?;

        let limit = self.sandboxed.limits.output;
        let Some(name) = &self.streams.output else {
            return Ok(Run { output: start_of(&stdout, limit)?, ..self.sandboxed.assess(usage) });
        };
        // One byte more is read, to tell a file that is too long from one that just fits.
        let Some(output) = self.read_file(name, limit + 1) else {
            let mut run = self.sandboxed.assess(usage);
            run.failure.get_or_insert(RunFailure::NoOutputFile { name: name.clone() });
            return Ok(run);
        };
        if output.len() as u64 > limit {
            usage.stop = Some(Stop::Output);
        }
        Ok(Run { output, ..self.sandboxed.assess(usage) })
    }

    /// The first by name of the files in the program's directory, apart from its input.
    fn first_written_file(&self) -> io::Result<Option<String>> {
        let entries = self.sandboxed.sandbox.work_dir().read_dir()?;
        let names = entries.flatten().map(|entry| entry.file_name());
        let input_name = self.streams.input.as_deref();
        let first = names.filter(|name| input_name.is_none_or(|input| name != input)).min();
        Ok(first.map(|name| text_of(name.as_encoded_bytes())))
    }
}

/// The first `limit` bytes of an open file.
fn start_of(file: &File, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; file.metadata()?.len().min(limit) as usize];
    file.read_exact_at(&mut bytes, 0)?;
    Ok(bytes)
}
