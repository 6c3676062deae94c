//! Hunting for an input that a solution gets wrong.

mod shrink;

use std::sync::Mutex;
use std::time::{Duration, Instant};

use fewest_check::{Counterexample, Reference};
use fewest_files::excerpt;
use fewest_generate::{Diagnosis, Hunt};
use fewest_problem::Verdict;
use fewest_puzzle::Case;
use serde::Serialize;

use crate::{
    Event, Judge, JudgeFault, Program, Session, Setter, Task, TaskError, TestResult, Trial,
};

/// Shrinking may take as long as the hunt was allowed, or this if it is longer.
const LEAST_SHRINKING: Duration = Duration::from_secs(10);

/// What a stress test did.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Stressed {
    /// Cases that the solution was given, not counting those for shrinking.
    pub cases_tried: u64,
    /// How often it was run for them.
    pub runs: u64,
    /// Whether those were all the valid cases.
    pub exhaustive: bool,
    /// The failure, if one was found.
    #[serde(skip)]
    pub finding: Option<Finding>,
}

/// A failure, made as small as it could be.
#[derive(Clone, Debug)]
pub struct Finding {
    /// How the run came out.
    pub result: TestResult,
    /// The whole input of that run, with a right output and the solution's.
    pub counterexample: Counterexample,
    /// How many cases the input has.
    pub cases: usize,
    /// The known mistake that accounts for all answers of the run that first failed.
    pub diagnosis: Option<String>,
}

/// Runs a solution on `input`, and gives the failure if there is one.
fn try_input(
    session: &mut Session,
    input: &[u8],
    answer: &[u8],
) -> Result<Option<Finding>, JudgeFault> {
    let execution = session.try_input(Trial { input, answer, arguments: &[] })?;
    if execution.result.verdict == Verdict::Accepted {
        return Ok(None);
    }
    let got = fewest_files::printable(
        &execution.output[..execution.output.len().min(2 * answer.len() + 4096)],
    );
    let result = execution.into_result();
    let [input, expected] = [input, answer].map(|it| String::from_utf8_lossy(it).into_owned());
    let counterexample = Counterexample {
        input,
        expected,
        got,
        ..result.counterexample.clone().unwrap_or_default()
    };
    Ok(Some(Finding { result, counterexample, cases: 1, diagnosis: None }))
}

fn try_cases(
    session: &mut Session,
    reference: &Reference,
    cases: &[Case],
) -> Result<Option<Finding>, TaskError> {
    let answer = reference.write_answers(&reference.solve_cases(cases.to_vec())?);
    let found =
        try_input(session, reference.rules.write_input(cases).as_bytes(), answer.as_bytes())?;
    Ok(found.map(|finding| Finding { cases: cases.len(), ..finding }))
}

/// What the threads of a hunt share. Of several failures, the earliest batch's is kept.
struct Chase<T> {
    stressed: Stressed,
    started: u64,
    failure: Option<(u64, T, Finding)>,
}

impl Judge {
    /// Takes batches from `next` and tries each, on every thread, until one fails, there are no
    /// more, or `time` is up. `next` gives a batch with its number of cases.
    fn chase<T: Send>(
        &self,
        program: &Program,
        task: &Task,
        time: Duration,
        next: impl FnMut(u64) -> Result<Option<(T, usize)>, TaskError> + Send,
        attempt: impl Fn(&mut Session, &T) -> Result<Option<Finding>, TaskError> + Sync,
    ) -> Result<(Stressed, Option<(T, Finding)>), TaskError> {
        let deadline = Instant::now() + time;
        let chase = Mutex::new(Chase { stressed: Stressed::default(), started: 0, failure: None });
        let (next, error) = (Mutex::new(next), Mutex::new(None));
        let work = || -> Result<(), TaskError> {
            let mut runner = self.session(program, task, task.limits)?;
            loop {
                let mut next = next.lock().expect("no thread panics with a lock");
                let mut state = chase.lock().expect("no thread panics with a lock");
                let (number, has_error) =
                    (state.started, error.lock().is_ok_and(|it| it.is_some()));
                if state.failure.is_some() || has_error || (number > 0 && Instant::now() > deadline)
                {
                    return Ok(());
                }
                state.started += 1;
                drop(state);
                let Some((batch, cases)) = next(number)? else { return Ok(()) };
                drop(next);
                let found = attempt(&mut runner, &batch)?;
                let mut state = chase.lock().expect("no thread panics with a lock");
                state.stressed.runs += 1;
                state.stressed.cases_tried += cases as u64;
                self.tell(Event::Step(&format!("{} cases tried", state.stressed.cases_tried)));
                if let Some(finding) =
                    found.filter(|_| state.failure.as_ref().is_none_or(|it| number < it.0))
                {
                    state.failure = Some((number, batch, finding));
                }
            }
        };
        self.in_parallel(usize::MAX, || {
            if let Err(fault) = work() {
                *error.lock().expect("no thread panics with a lock") = Some(fault);
            }
        });
        let chase = chase.into_inner().expect("no thread panics with a lock");
        let failure = chase.failure.map(|(_, batch, finding)| (batch, finding));
        error.into_inner().ok().flatten().map_or(Ok((chase.stressed, failure)), Err)
    }

    /// Hunts for about `time`. Where the problem is not a puzzle, the groups' generators take
    /// turns with new seeds, and the reference gives the answers.
    pub fn stress(
        &self,
        program: &Program,
        setter: &mut Setter,
        time: Duration,
        seed: u64,
    ) -> Result<Stressed, TaskError> {
        let (task, groups) = (setter.task.clone(), setter.problem.plan.groups.clone());
        if let Some(reference) = task.checker.reference() {
            return self.stress_puzzle(program, &task, reference, time, seed);
        } else if groups.is_empty() {
            let cause = "`stress` needs a group with a `generator`".to_owned();
            return Err(fewest_problem::ProblemError::Whole(
                setter.problem.source.path.clone(),
                cause,
            )
            .into());
        }
        // Not the problem's own seed, whose inputs the tests already hold.
        let (seed, count) = (!seed, groups.len() as u64);
        let next = |number: u64| {
            Ok(Some((
                setter.draw_test(&groups[(number % count) as usize], seed, number / count)?,
                1,
            )))
        };
        let (stressed, failure) =
            self.chase(program, &task, time, next, |session, (input, answer)| {
                Ok(try_input(session, input, answer)?)
            })?;
        Ok(Stressed { finding: failure.map(|(_, finding)| finding), ..stressed })
    }

    /// Tries a puzzle's cases, the rarest first, and shrinks the first failure.
    fn stress_puzzle(
        &self,
        program: &Program,
        task: &Task,
        reference: &std::sync::Arc<Reference>,
        time: Duration,
        seed: u64,
    ) -> Result<Stressed, TaskError> {
        self.tell(Event::Step("putting the cases in order"));
        let mut hunt = Hunt::new(reference, seed)?;
        let next = |_| {
            let cases = hunt.next_batch(reference.rules.input.max_cases)?;
            Ok(Some(cases.len()).filter(|&count| count > 0).map(|count| (cases, count)))
        };
        let (mut stressed, failure) = self.chase(program, task, time, next, |runner, cases| {
            try_cases(runner, reference, cases)
        })?;
        stressed.exhaustive =
            hunt.total().is_some_and(|total| total as u64 == stressed.cases_tried);
        let Some((cases, finding)) = failure else { return Ok(stressed) };

        self.tell(Event::Step(&format!("shrinking: {}", excerpt(&finding.result.message, 60))));
        let output = finding.result.output.clone().filter(|_| cases.len() > 2);
        let run =
            output.map(|output| Some((reference.solve_cases(cases.clone()).ok()?, Some(output))));
        let diagnosis =
            run.and_then(|run| Diagnosis::new(reference.clone()).explain(std::iter::once(run)));
        let mut runner = self.session(program, task, task.limits)?;
        let mut shrinker = shrink::Shrinker {
            attempt: &mut |cases| try_cases(&mut runner, reference, cases),
            deadline: Instant::now() + time.max(LEAST_SHRINKING),
            verdict: finding.result.verdict,
        };
        let smallest = shrinker.shrink(reference, &mut hunt, (cases, finding))?;
        stressed.finding = Some(Finding { diagnosis, ..smallest });
        Ok(stressed)
    }
}
