//! Trying new inputs on every thread, until one fails or time is up.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use fewest_run::{Program, Runner};
use fewest_task::{Event, OracleError, Probe, StressInputs, Task, Verdict};

use super::SlowestRun;
use super::finding::{Finding, Tried, try_probe};
use crate::contestant::Contestant;
use crate::error::JudgingError;
use crate::parallel::on_threads;

/// What a hunt has done.
#[derive(Default)]
pub(super) struct HuntOutcome {
    pub cases_tried: u64,
    pub runs: u64,
    /// Of several failures the earliest probe's is kept, so that threads make no difference.
    pub found: Option<Found>,
    pub slowest: Option<SlowestRun>,
    /// The first failure that was passed over, since it was not a wrong answer.
    passed_over: Option<Found>,
}

/// A probe that the solution failed on.
pub(super) struct Found {
    /// Its position in the supply of inputs.
    position: u64,
    pub probe: Probe,
    pub finding: Finding,
}

/// Runs `program` on `inputs` until it fails, they run out, or `time` is up.
/// At least one input is tried, however short the time. If it `minds_only_answers`, an input on
/// which the program gives none is passed over, unless it gives none at all.
pub(super) fn hunt(
    runner: &Runner,
    program: &Program,
    task: &Task,
    inputs: &mut dyn StressInputs,
    time: Duration,
    minds_only_answers: bool,
) -> Result<HuntOutcome, JudgingError> {
    let hunt = Hunt {
        runner,
        program,
        task,
        deadline: Instant::now() + time,
        minds_only_answers,
        supply: Mutex::new(Supply { inputs, taken: 0, is_closed: false }),
        outcome: Mutex::default(),
    };
    let endings = on_threads(runner.settings().jobs, || {
        let ending = hunt.try_inputs();
        // One thread's error ends the hunt for all.
        lock(&hunt.supply).is_closed |= ending.is_err();
        ending
    });
    for ending in endings {
        ending?;
    }
    let mut outcome = hunt.outcome.into_inner().unwrap_or_else(PoisonError::into_inner);
    if outcome.runs == 0 {
        outcome.found = outcome.passed_over.take();
    }
    Ok(outcome)
}

/// What the threads of a hunt share.
struct Hunt<'a> {
    runner: &'a Runner,
    program: &'a Program,
    task: &'a Task,
    deadline: Instant,
    minds_only_answers: bool,
    /// This has a lock of its own, since making an input can take long.
    supply: Mutex<Supply<'a>>,
    outcome: Mutex<HuntOutcome>,
}

/// The inputs, and how far the hunt has got through them.
struct Supply<'a> {
    inputs: &'a mut dyn StressInputs,
    taken: u64,
    is_closed: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Hunt<'_> {
    /// The work of one thread.
    fn try_inputs(&self) -> Result<(), JudgingError> {
        let mut contestant =
            Contestant::open(self.runner, self.program, self.task, self.task.limits)?;
        while let Some((position, probe)) = self.take_probe()? {
            let finding = match try_probe(&mut contestant, self.task.oracle.as_ref(), &probe)? {
                Tried::Accepted(cpu) => {
                    self.note_time(&probe, cpu);
                    None
                }
                Tried::Failed(finding) => Some(*finding),
            };
            match finding {
                Some(finding)
                    if self.minds_only_answers
                        && finding.result.verdict != Verdict::WrongAnswer =>
                {
                    lock(&self.outcome).passed_over.get_or_insert(Found {
                        position,
                        probe,
                        finding,
                    });
                }
                _ => self.record(position, probe, finding),
            }
        }
        Ok(())
    }

    /// The next probe with its position, or `None` if the hunt is over.
    fn take_probe(&self) -> Result<Option<(u64, Probe)>, OracleError> {
        self.runner.context().cancel().check()?;
        let mut supply = lock(&self.supply);
        let position = supply.taken;
        let is_out_of_time = position > 0 && Instant::now() > self.deadline;
        if supply.is_closed || is_out_of_time || lock(&self.outcome).found.is_some() {
            return Ok(None);
        }
        supply.taken += 1;
        Ok(supply.inputs.next_probe()?.map(|probe| (position, probe)))
    }

    /// Tells the supply of an accepted run, and keeps the slowest.
    fn note_time(&self, probe: &Probe, cpu: Duration) {
        lock(&self.supply).inputs.note_time(probe, cpu);
        let slowest = &mut lock(&self.outcome).slowest;
        if slowest.as_ref().is_none_or(|slowest| cpu > slowest.cpu) {
            *slowest = Some(SlowestRun { cpu, input: probe.input.clone() });
        }
    }

    /// Counts a run, and keeps its failure if that is the earliest so far.
    fn record(&self, position: u64, probe: Probe, finding: Option<Finding>) {
        let mut outcome = lock(&self.outcome);
        outcome.runs += 1;
        outcome.cases_tried += probe.cases as u64;
        self.runner.context().emit(Event::CasesTried { count: outcome.cases_tried });
        if let Some(finding) = finding
            && outcome.found.as_ref().is_none_or(|earlier| position < earlier.position)
        {
            outcome.found = Some(Found { position, probe, finding });
        }
    }
}
