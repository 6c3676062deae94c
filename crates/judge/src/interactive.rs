//! A solution and an interactor, talking through two pipes.

use std::io;
use std::os::fd::AsFd;
use std::sync::mpsc::channel;
use std::time::Duration;

use fewest_problem::{Convention, Verdict};

use crate::{Execution, JudgeFault, Runner, TestResult};

/// How long an interactor that has closed its output is given to show that it was exiting.
const EXITING: Duration = Duration::from_secs(1);

/// Runs one conversation. The interactor's files must be staged, and `arguments` name them.
///
/// The verdict depends on which side ended first. So that this is a fact and not a race, the judge
/// holds the solution's output open until it has seen the solution end: an interactor that has
/// ended by then did not react to that.
pub(crate) fn converse(
    solution: &mut Runner,
    interactor: &mut Runner,
    convention: Convention,
    arguments: &[String],
) -> Result<Execution, JudgeFault> {
    let ((to_solution, from_interactor), (to_interactor, from_solution)) =
        (io::pipe()?, io::pipe()?);
    fewest_sandbox::open_to_all([to_solution.as_fd(), to_interactor.as_fd()]);
    solution.sandbox.clear()?;
    let (mut job, mut own) = (interactor.job_with(arguments), solution.job_with(&[]));
    // Each side waits while the other thinks.
    own.limits.wall += own.limits.cpu;
    job.limits.wall += own.limits.wall;
    job.ignores_broken_pipe = true;
    interactor.sandbox.start(&job, to_interactor.as_fd(), from_interactor.as_fd())?;
    solution.sandbox.start(&own, to_solution.as_fd(), from_solution.as_fd())?;

    drop(from_interactor);

    let (end, ended) = channel();
    let (theirs, ours) = std::thread::scope(|scope| {
        let theirs = scope.spawn(|| {
            let usage = interactor.sandbox.wait();
            let _ = end.send(());
            // After a rejection the solution may die of the broken pipe, but not after an acceptance.
            let ruling = usage
                .as_ref()
                .map(|it| interactor.ruling(convention, "", &interactor.assess(it.clone())));
            let mut unread = to_interactor;
            if matches!(ruling, Ok(Ok(Ok(())))) {
                let _ = io::copy(&mut unread, &mut io::sink());
            }
            usage
        });
        let ours = solution.sandbox.wait();
        let has_failed = ours
            .as_ref()
            .is_ok_and(|it| solution.assess(it.clone()).result.verdict != Verdict::Accepted);
        let patience = if has_failed && fewest_sandbox::has_no_writer(to_solution.as_fd()) {
            EXITING
        } else {
            Duration::ZERO
        };
        let interactor_was_first = ended.recv_timeout(patience).is_ok();
        drop(from_solution);
        // What the interactor still writes is thrown away, so that no full or broken pipe stops it.
        let _ = io::copy(&mut &to_solution, &mut io::sink());
        (theirs.join().expect("waiting does not panic").map(|it| (it, interactor_was_first)), ours)
    });
    let ((theirs, interactor_was_first), ours) = (theirs?, ours?);
    let (mut execution, theirs) = (solution.assess(ours), interactor.assess(theirs));
    if execution.result.verdict != Verdict::Accepted
        && !interactor_was_first
        && theirs.stop.is_none()
    {
        if execution.result.message.starts_with("idle") {
            execution.result.message += ". Flush the output after each line";
        }
        return Ok(execution);
    }
    if let Err(message) = interactor.ruling(convention, "interactor", &theirs)? {
        let TestResult { cpu_ms, wall_ms, memory_kib, .. } = execution.result;
        execution.result = TestResult {
            cpu_ms,
            wall_ms,
            memory_kib,
            ..TestResult::new(Verdict::WrongAnswer, message)
        };
    }
    Ok(execution)
}
