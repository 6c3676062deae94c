//! A solution and an interactor, talking through two pipes.
//!
//! The verdict depends on which side ended first. To make that a fact and not a race, the judge
//! holds the solution's output open until it has seen the solution end. An interactor that has
//! ended by then cannot have been reacting to the solution's end.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsFd;
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use fewest_sandbox::{has_no_writer, open_to_all};
use fewest_task::{
    Ending, Fraction, Interaction, Interactor, Judgement, OracleError, Pipes, Trial,
};

use crate::error::RunError;
use crate::execute::failure::RunFailure;
use crate::execute::outcome::{Attempt, Run};
use crate::execute::sandboxed::SandboxedProgram;

/// How long an interactor that has closed its output is given to show that it was exiting.
const TIME_TO_EXIT: Duration = Duration::from_secs(1);

/// The side of a conversation that ended first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FirstToEnd {
    Solution,
    Interactor,
}

/// The judge's copies of the four ends of the two pipes.
struct PipeEnds {
    solution_stdin: PipeReader,
    solution_stdout: PipeWriter,
    interactor_stdin: PipeReader,
    interactor_stdout: PipeWriter,
}

impl PipeEnds {
    fn new() -> io::Result<Self> {
        let (solution_stdin, interactor_stdout) = io::pipe()?;
        let (interactor_stdin, solution_stdout) = io::pipe()?;
        // Each side may run as a user of its own, and may open its pipe again as `/dev/stdin`.
        open_to_all([solution_stdin.as_fd(), interactor_stdin.as_fd()]);
        Ok(Self { solution_stdin, solution_stdout, interactor_stdin, interactor_stdout })
    }
}

/// Runs one conversation about `trial`.
pub(super) fn converse(
    solution: &mut SandboxedProgram,
    interactor: &dyn Interactor,
    trial: Trial<'_>,
) -> Result<Attempt, OracleError> {
    let PipeEnds { solution_stdin, solution_stdout, interactor_stdin, interactor_stdout } =
        PipeEnds::new().map_err(RunError::from)?;
    solution.sandbox.clear().map_err(RunError::from)?;
    let mut job = solution.job_with(&[]);
    // The solution also spends real time waiting while the interactor thinks.
    job.limits.wall += job.limits.cpu;

    let pipes = Pipes::new(interactor_stdin.as_fd(), interactor_stdout.as_fd(), job.limits.wall);
    let interaction = interactor.start(trial, pipes)?;
    let started = solution.sandbox.start(&job, solution_stdin.as_fd(), solution_stdout.as_fd());
    started.map_err(RunError::from)?;
    drop(interactor_stdout);

    let (end_sender, interactor_end) = channel();
    std::thread::scope(|scope| {
        let watcher = scope.spawn(|| watch_interactor(interaction, interactor_stdin, end_sender));
        let run = solution.sandbox.wait().map(|usage| solution.assess(usage));

        // An interactor closes its output as it exits, which can make the solution fail a moment
        // before the interactor's end is reported.
        let has_failed = run.as_ref().is_ok_and(|run| run.failure.is_some());
        let may_be_exiting = has_failed && has_no_writer(solution_stdin.as_fd());
        let patience = if may_be_exiting { TIME_TO_EXIT } else { Duration::ZERO };
        let first_to_end = match interactor_end.recv_timeout(patience) {
            Ok(()) => FirstToEnd::Interactor,
            Err(_) => FirstToEnd::Solution,
        };

        drop(solution_stdout);
        discard_all(solution_stdin);
        let ending = watcher.join().expect("waiting for an interactor does not panic")?;
        decide(run.map_err(RunError::from)?, ending, first_to_end)
    })
}

/// Waits for the interactor, reports its end at once through `end_sender`, and reads its decision.
fn watch_interactor(
    mut interaction: Box<dyn Interaction + '_>,
    interactor_stdin: PipeReader,
    end_sender: Sender<()>,
) -> Result<Ending, OracleError> {
    let waited = interaction.wait();
    let _ = end_sender.send(());
    waited?;
    let ending = interaction.finish();
    // After a rejection the solution may die of the broken pipe, but otherwise it must not.
    if ending.judgement.as_ref().is_ok_and(earns_something) {
        discard_all(interactor_stdin);
    }
    Ok(ending)
}

/// Reads a pipe to its end, so that whoever still writes to it finds it neither full nor broken.
fn discard_all(mut pipe: PipeReader) {
    let _ = io::copy(&mut pipe, &mut io::sink());
}

/// Combines how the two sides ended. If the solution failed first, that stands, and whatever the
/// interactor made of it is ignored, unless the interactor had to be stopped.
fn decide(mut run: Run, ending: Ending, first_to_end: FirstToEnd) -> Result<Attempt, OracleError> {
    run.output = ending.output;
    if let Some(failure) = &mut run.failure
        && first_to_end == FirstToEnd::Solution
        && !ending.was_stopped
    {
        if let RunFailure::Idle { kept_interactor_waiting, .. } = failure {
            *kept_interactor_waiting = true;
        }
        return Ok(Attempt::of(run));
    }
    let judgement = ending.judgement?;
    let mut attempt = Attempt::of(run);
    if !earns_something(&judgement) {
        attempt.rejection = Some(judgement);
    } else if judgement != Judgement::accepted() {
        attempt.award = Some(judgement);
    }
    Ok(attempt)
}

fn earns_something(judgement: &Judgement) -> bool {
    judgement.is_accepted() || judgement.fraction > Fraction::ZERO
}

#[cfg(test)]
mod tests {
    use fewest_task::Verdict;

    use super::*;

    const CRASH: Option<RunFailure> = Some(RunFailure::ExitCode(1));

    fn judged(judgement: Judgement) -> Ending {
        Ending::new(Ok(judgement), false, b"file".to_vec())
    }

    fn broken() -> Ending {
        Ending::new(
            Err(RunError::Io(std::io::ErrorKind::StorageFull.into()).into()),
            false,
            Vec::new(),
        )
    }

    fn verdict(failure: Option<RunFailure>, ending: Ending, first: FirstToEnd) -> Verdict {
        decide(Run::empty(failure), ending, first)
            .map_or(Verdict::JudgeError, |attempt| attempt.verdict())
    }

    #[test]
    fn the_side_that_fails_first_gives_the_verdict() {
        let wrong = || judged(Judgement::wrong("no"));
        assert_eq!(verdict(CRASH, wrong(), FirstToEnd::Solution), Verdict::RunTimeError);
        assert_eq!(verdict(CRASH, wrong(), FirstToEnd::Interactor), Verdict::WrongAnswer);
        assert_eq!(verdict(CRASH, broken(), FirstToEnd::Solution), Verdict::RunTimeError);
        assert_eq!(verdict(CRASH, broken(), FirstToEnd::Interactor), Verdict::JudgeError);
        assert_eq!(verdict(None, wrong(), FirstToEnd::Solution), Verdict::WrongAnswer);
    }

    #[test]
    fn an_acceptance_does_not_excuse_a_crash() {
        let accepted = || judged(Judgement::accepted());
        assert_eq!(verdict(CRASH, accepted(), FirstToEnd::Interactor), Verdict::RunTimeError);
        let attempt = decide(Run::empty(None), accepted(), FirstToEnd::Interactor).unwrap();
        assert_eq!(attempt.verdict(), Verdict::Accepted);
        assert_eq!(attempt.run.output, b"file");
    }

    #[test]
    fn a_part_of_the_score_is_kept_unless_the_solution_fails() {
        let half = Fraction::new(0.5).unwrap();
        for part in [Judgement::partial(half, ""), Judgement::accepted_for(half, "")] {
            let first = FirstToEnd::Interactor;
            let attempt = decide(Run::empty(None), judged(part.clone()), first).unwrap();
            assert_eq!(attempt.decisive_judgement(), Some(&part));
            assert_eq!(verdict(CRASH, judged(part), first), Verdict::RunTimeError);
        }
    }

    #[test]
    fn an_interactor_that_hangs_is_never_the_fault_of_the_solution() {
        let mut hung = broken();
        hung.was_stopped = true;
        assert_eq!(verdict(CRASH, hung, FirstToEnd::Solution), Verdict::JudgeError);
    }

    #[test]
    fn an_idle_solution_is_told_to_flush() {
        let wall = Duration::from_secs(4);
        let idle = RunFailure::Idle { wall, cpu: Duration::ZERO, kept_interactor_waiting: false };
        let attempt = decide(Run::empty(Some(idle)), broken(), FirstToEnd::Solution).unwrap();
        assert_eq!(
            attempt.message(),
            "idle: stopped after 4 s, with only 0 ms of CPU time; \
             it sleeps, or waits for input that never comes. Flush the output after each line"
        );
    }
}
