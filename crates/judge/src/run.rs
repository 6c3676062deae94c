//! Running one program on one input, and the verdict that follows from how it ended.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::time::Duration;

use fewest_files::{excerpt, printable};
use fewest_problem::{Limits, Streams, Verdict, format_bytes, format_duration};
use fewest_sandbox::{
    self as sandbox, Exit, Job, Sandbox, Stop, Usage, anonymous_file, describe_signal,
    read_plain_file, sealed_file,
};

use crate::language::expand;
use crate::{Judge, JudgeFault, Program, TestResult};

/// A run is let go on to this many time limits. One that ends within that is close, and may have
/// been slowed by its neighbours; one that is stopped there would be too slow alone as well.
const OVERRUN: f64 = 1.5;
const MAX_TASKS: u64 = 256;
const MAX_DIAGNOSED_BYTES: usize = 4 << 20;
const STDERR_LINES: usize = 12;

/// The first `limit` bytes of a file.
pub(crate) fn contents(file: &File, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; file.metadata()?.len().min(limit) as usize];
    file.read_exact_at(&mut bytes, 0)?;
    Ok(bytes)
}

/// A program in its sandbox.
pub(crate) struct Runner<'a> {
    judge: &'a Judge,
    pub program: Program,
    pub sandbox: Sandbox,
    job: Job,
    limits: Limits,
    streams: Streams,
}

/// One run.
pub struct Execution {
    /// Its measurements and its verdict.
    pub result: TestResult,
    /// What it printed.
    pub output: Vec<u8>,
    /// Its standard error.
    pub stderr: String,
    pub(crate) stderr_bytes: u64,
    pub(crate) stop: Option<Stop>,
    pub(crate) exit: Exit,
}

impl Judge {
    /// The task's limits for this program, with the time scaled.
    pub fn limits_for(&self, program: &Program, limits: Limits) -> Limits {
        let factor = self.settings().time_scale * program.language.time_factor.unwrap_or(1.0);
        Limits { time: limits.time.mul_f64(factor), ..limits }
    }
}

impl<'a> Runner<'a> {
    pub(crate) fn new(
        judge: &'a Judge,
        program: Program,
        limits: Limits,
        streams: Streams,
        hidden: &[std::path::PathBuf],
    ) -> Result<Self, JudgeFault> {
        let (language, limits) = (&program.language, judge.limits_for(&program, limits));
        let sandbox = judge.sandbox(&program.toolchain, Some(&program.dir), hidden)?;
        let mut values = program.toolchain.values().to_vec();
        values.extend([
            ("{dir}", sandbox.program_dir().display().to_string()),
            ("{entry}", program.entry.clone()),
            ("{memory-mib}", (limits.memory >> 20).to_string()),
            ("{heap-mib}", (limits.memory >> 19).max(64).to_string()),
            ("{stack-kib}", ((limits.memory >> 10) + (8 << 10)).min(1 << 20).to_string()),
        ]);
        let command = expand(&language.run, &[("{flags}", language.flags.clone())], &values);
        let job = Job {
            command: command.into_iter().map(Into::into).collect(),
            environment: program.toolchain.environment(language),
            limits: sandbox::Limits {
                cpu: limits.time.mul_f64(OVERRUN),
                wall: limits.time.mul_f64(OVERRUN) + Duration::from_secs(1),
                memory: limits.memory,
                output: limits.output,
                tasks: MAX_TASKS,
            },
            ignores_broken_pipe: false,
        };
        Ok(Self { judge, program, sandbox, job, limits, streams })
    }

    /// The job that runs the program with these arguments.
    pub fn job_with(&self, arguments: &[String]) -> Job {
        let mut job = self.job.clone();
        job.command.extend(arguments.iter().map(Into::into));
        job
    }

    /// Runs `attempt`, and again with the machine to itself if it was a near miss of the time limit.
    pub(crate) fn fairly(
        &mut self,
        mut attempt: impl FnMut(&mut Self) -> Result<Execution, JudgeFault>,
    ) -> Result<Execution, JudgeFault> {
        let judge = self.judge;
        let first = {
            let _turn = judge.share_machine();
            attempt(self)?
        };
        let stop = first.stop;
        let was_busy = Duration::from_millis(first.result.cpu_ms) > self.limits.time / 2;
        if first.result.verdict != Verdict::TimeLimit
            || !(stop.is_none() || (stop == Some(Stop::Wall) && was_busy))
        {
            return Ok(first);
        }
        let _alone = judge.take_machine();
        let mut second = attempt(self)?;
        second.result.rerun = true;
        Ok(second)
    }

    /// Runs the program in an empty directory.
    pub fn execute(&mut self, arguments: &[String], input: &[u8]) -> Result<Execution, JudgeFault> {
        self.sandbox.clear()?;
        let mut execution = self.execute_staged(arguments, input)?;
        if execution.output.is_empty()
            && self.streams.output.is_none()
            && execution.result.verdict == Verdict::Accepted
        {
            let written = self.sandbox.work_dir().read_dir()?.flatten().map(|it| it.file_name());
            if let Some(name) = written
                .filter(|it| self.streams.input.as_deref().is_none_or(|input| it != input))
                .min()
            {
                let name = excerpt(name.as_encoded_bytes(), 60);
                execution.result.verdict = Verdict::WrongAnswer;
                execution.result.message = format!(
                    "it printed nothing, but wrote the file {name}; this problem reads standard output"
                );
            }
        }
        Ok(execution)
    }

    /// Runs the program among the files that have been put in its directory.
    pub fn execute_staged(
        &mut self,
        arguments: &[String],
        input: &[u8],
    ) -> Result<Execution, JudgeFault> {
        if let Some(name) = &self.streams.input {
            self.sandbox.put(name, input)?;
        }
        let (stdin, stdout) = (
            sealed_file(if self.streams.input.is_some() { b"" } else { input })?,
            anonymous_file()?,
        );
        self.sandbox.start(&self.job_with(arguments), stdin.as_fd(), stdout.as_fd())?;
        let mut usage = self.sandbox.wait()?;
        let output = match &self.streams.output {
            None => Some(contents(&stdout, self.limits.output)?),
            Some(name) => {
                read_plain_file(&self.sandbox.work_dir().join(name), self.limits.output + 1)
            }
        };
        if output.as_ref().is_some_and(|it| it.len() as u64 > self.limits.output) {
            usage.stop = Some(Stop::Output);
        }

        let mut execution = self.assess(usage);
        if let (None, Some(name), Verdict::Accepted) =
            (&output, &self.streams.output, execution.result.verdict)
        {
            execution.result.verdict = Verdict::WrongAnswer;
            execution.result.message = format!(
                "it did not write the file {name}; in this problem, standard output is not read"
            );
        }
        Ok(Execution { output: output.unwrap_or_default(), ..execution })
    }

    /// A program ends well though a thread died, and many do all their work in one, for its stack.
    pub(crate) fn explain_wrong_answer(&self, execution: &mut Execution) {
        let (language, result) = (&self.program.language, &mut execution.result);
        let said =
            |marks: &[String]| marks.iter().find(|it| execution.stderr.contains(*it)).cloned();
        match (said(&language.crashed), said(&language.out_of_memory)) {
            (None, _) => {}
            (Some(_), None) => result.message += ". Standard error shows an uncaught exception",
            (Some(_), Some(words)) => {
                (result.verdict, result.message) = self.refused_memory(&words);
                (result.counterexample, result.diff) = (None, Vec::new());
            }
        }
    }

    fn refused_memory(&self, words: &str) -> (Verdict, String) {
        let limit = format_bytes(self.limits.memory);
        (
            Verdict::MemoryLimit,
            format!("asked for more memory than it could get ({words}); the limit is {limit}"),
        )
    }

    /// Decides in this order: our own reason for stopping it, measured limits, signal, exit code.
    pub(crate) fn assess(&self, usage: Usage) -> Execution {
        let limits = self.limits;
        let (time, memory) = (format_duration(limits.time), format_bytes(limits.memory));
        let ended_well = usage.exit == Exit::Code(0);
        let refusal = self
            .program
            .language
            .out_of_memory
            .iter()
            .find(|it| !ended_well && usage.stderr.contains(*it));
        let (verdict, message) = match (usage.stop, usage.exit, refusal) {
            (Some(Stop::Cpu), ..) => (
                Verdict::TimeLimit,
                format!(
                    "stopped after {} of CPU time; the limit is {time}",
                    format_duration(usage.cpu)
                ),
            ),
            (Some(Stop::Wall), ..) if usage.cpu <= limits.time => {
                let (wall, cpu) = (format_duration(usage.wall), format_duration(usage.cpu));
                (
                    Verdict::TimeLimit,
                    format!(
                        "idle: stopped after {wall}, with only {cpu} of CPU time; it sleeps, or waits for input that never comes"
                    ),
                )
            }
            (Some(Stop::Memory), ..) => {
                (Verdict::MemoryLimit, format!("stopped on passing the memory limit of {memory}"))
            }
            (Some(Stop::Output), ..) => (
                Verdict::OutputLimit,
                format!("printed more than the limit of {}", format_bytes(limits.output)),
            ),
            (Some(Stop::Files), ..) => {
                (Verdict::OutputLimit, "wrote too much to files in its directory".into())
            }
            (Some(Stop::Tasks), ..) => (
                Verdict::RunTimeError,
                format!("started more than {MAX_TASKS} processes and threads"),
            ),
            _ if usage.memory > limits.memory => (
                Verdict::MemoryLimit,
                format!("used {}; the limit is {memory}", format_bytes(usage.memory)),
            ),
            _ if usage.cpu > limits.time => (
                Verdict::TimeLimit,
                format!(
                    "used {} of CPU time; the limit is {time}. On a slow machine, use --time-scale",
                    format_duration(usage.cpu)
                ),
            ),
            (_, _, Some(words)) => self.refused_memory(words),
            (_, Exit::Signal(signal), _) => {
                (Verdict::RunTimeError, format!("killed by {}", describe_signal(signal)))
            }
            (_, Exit::Code(code), _) if code != 0 => {
                (Verdict::RunTimeError, format!("exited with code {code}"))
            }
            _ => (Verdict::Accepted, String::new()),
        };
        let stderr =
            usage.stderr.replace(&format!("{}/", self.sandbox.program_dir().display()), "");
        let result = TestResult {
            cpu_ms: usage.cpu.as_millis() as u64,
            wall_ms: usage.wall.as_millis() as u64,
            memory_kib: usage.memory >> 10,
            ..TestResult::new(verdict, message)
        };
        let Usage { stderr_bytes, stop, exit, .. } = usage;
        Execution {
            result,
            output: Vec::new(),
            stderr: self.program.with_own_name(&stderr),
            stderr_bytes,
            stop,
            exit,
        }
    }
}

impl Execution {
    /// The result, with the tail of standard error if it is a failure.
    pub(crate) fn into_result(mut self) -> TestResult {
        if self.result.verdict == Verdict::WrongAnswer && self.output.len() <= MAX_DIAGNOSED_BYTES {
            self.result.output = String::from_utf8(self.output).ok();
        }
        if self.result.verdict != Verdict::Accepted {
            let shown = printable(self.stderr.trim_end()).replace('\t', "    ");
            let mut lines: Vec<_> = shown.lines().map(|line| excerpt(line, 200)).collect();
            if lines.len() > STDERR_LINES {
                // Java names its exception first, and Python last.
                lines.splice(3..lines.len() - (STDERR_LINES - 4), ["…".to_owned()]);
            }
            self.result.stderr = lines.join("\n");
        }
        self.result
    }
}
