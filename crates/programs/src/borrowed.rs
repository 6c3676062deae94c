//! A reference and a generator that the user names for one stress test.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use fewest_files::hash;
use fewest_run::{Runner, Source};
use fewest_task::{
    Answered, Context, Coverage, Event, Failure, Hunter, Identity, Interactor, Judgement, Oracle,
    OracleError, PortableOracle, Probe, ProblemError, Retry, Shrinker, StressInputs, Task,
    TestSink, Trial, Validity, clean_test_file,
};

use crate::pool::{Pool, Purpose};
use crate::setter::{answer_with, reference_limits};

/// Each seed of a stress test gives the generator this many numbers of its own, which fit an `int`.
const NUMBERS_PER_SEED: u64 = 1_000_000;
const SEEDS: u64 = 2_000;
/// A generator that gives only a few different inputs in this many runs is warned of.
const RUNS_BEFORE_WARNING: u64 = 20;
const FEW_INPUTS: usize = 4;
/// After a failure, so many more inputs are made in search of a shorter one, within this time.
const SHORTENING_RUNS: usize = 200;
const SHORTENING_TIME: Duration = Duration::from_secs(2);

/// An oracle with other parts in the place of its reference, its supply of inputs or its checker.
pub struct BorrowedPrograms {
    /// What makes and answers inputs where no program is given for that.
    base: Arc<dyn Oracle>,
    checker: Arc<dyn Oracle>,
    reference: Option<Pool>,
    generator: Option<Generator>,
}

/// A program that prints an input for the number that it is given as its argument.
struct Generator {
    pool: Pool,
    context: Context,
}

impl BorrowedPrograms {
    /// Builds whichever of the two programs are given. Neither can read what `task` hides.
    /// The task's oracle checks outputs, and `base` does the work of a program that is not given.
    pub fn new(
        runner: &Runner,
        task: &Task,
        base: Arc<dyn Oracle>,
        reference: Option<Source>,
        generator: Option<Source>,
    ) -> Result<Self, OracleError> {
        let pool_for = |source| Pool::new(runner, source, Purpose::MakingTests, &task.hidden);
        let limits = reference_limits(task.limits);
        let reference = reference.map(|source| pool_for(source).solving_task(task, limits));
        let generator = generator.map(pool_for);
        for pool in reference.iter().chain(&generator) {
            pool.build()?;
        }
        let generator = generator.map(|pool| Generator { pool, context: runner.context().clone() });
        Ok(Self { base, checker: task.oracle.clone(), reference, generator })
    }
}

impl Oracle for BorrowedPrograms {
    fn identity(&self) -> Identity {
        self.checker.identity()
    }

    fn validate(&self, input: &[u8], group: Option<&str>) -> Result<Validity, OracleError> {
        self.base.validate(input, group)
    }

    fn answer(&self, input: &[u8]) -> Result<Answered, OracleError> {
        let Some(reference) = &self.reference else { return self.base.answer(input) };
        let input = clean_test_file(input).into_owned();
        let answer = answer_with(reference, &input, self.interactor())?;
        Ok(Answered::new(input, answer))
    }

    fn check(&self, trial: Trial<'_>, output: &[u8]) -> Result<Judgement, OracleError> {
        self.checker.check(trial, output)
    }

    fn generate(&self, seed: u64, sink: &mut dyn TestSink) -> Result<Coverage, OracleError> {
        self.base.generate(seed, sink)
    }

    fn portable(&self) -> PortableOracle {
        self.checker.portable()
    }

    fn prepare(&self) -> Result<(), OracleError> {
        self.checker.prepare()
    }

    fn interactor(&self) -> Option<&dyn Interactor> {
        self.checker.interactor()
    }

    fn hunter(&self) -> Option<&dyn Hunter> {
        match &self.generator {
            Some(generator) => Some(generator),
            None => self.base.hunter(),
        }
    }
}

impl Hunter for Generator {
    fn inputs<'a>(
        &'a self,
        seed: u64,
        _group: Option<&str>,
    ) -> Result<Box<dyn StressInputs + 'a>, OracleError> {
        let offset = seed % SEEDS * NUMBERS_PER_SEED;
        Ok(Box::new(Generated { generator: self, offset, runs: 0, early_hashes: HashSet::new() }))
    }
}

/// What a generator prints for one number after another.
struct Generated<'a> {
    generator: &'a Generator,
    offset: u64,
    runs: u64,
    /// The hashes of its first inputs, which show whether they vary.
    early_hashes: HashSet<String>,
}

impl Generated<'_> {
    fn generate(&mut self) -> Result<Probe, OracleError> {
        let Generator { pool, context } = self.generator;
        context.cancel().check()?;
        self.runs += 1;
        let number = (self.offset + self.runs).to_string();
        let run = pool.run_once(std::slice::from_ref(&number), b"")?;
        let name = &pool.source().name;
        if run.failure.is_some() || run.output.is_empty() {
            let cause =
                run.failure.as_ref().map_or("it printed nothing".into(), ToString::to_string);
            let stderr = run.stderr_excerpt();
            let reason =
                format!("the generator failed with the argument {number}: {cause}\n{stderr}");
            return Err(ProblemError::Whole(name.into(), reason.trim_end().to_owned()).into());
        }
        self.warn_if_repetitive(&run.output);
        Ok(Probe::new(format!("the input from `{name} {number}`"), run.output, 1))
    }

    fn warn_if_repetitive(&mut self, input: &[u8]) {
        if self.runs <= RUNS_BEFORE_WARNING {
            self.early_hashes.insert(hash(input));
        }
        if self.runs == RUNS_BEFORE_WARNING && self.early_hashes.len() <= FEW_INPUTS {
            self.generator.context.emit(Event::Warning(
                "the generator keeps printing the same input; seed it with its first argument, \
                 and not with the clock",
            ));
        }
    }
}

impl StressInputs for Generated<'_> {
    fn next_probe(&mut self) -> Result<Option<Probe>, OracleError> {
        self.generate().map(Some)
    }

    fn shrinker(&mut self) -> Option<&mut dyn Shrinker> {
        Some(self)
    }
}

/// Nothing says which changes would keep an input valid, so only the generator's own are tried.
impl Shrinker for Generated<'_> {
    fn shrink(
        &mut self,
        probe: &Probe,
        _failure: Failure,
        retry: &mut dyn Retry,
    ) -> Result<(), OracleError> {
        let deadline = Instant::now() + SHORTENING_TIME;
        let mut shortest = probe.input.len();
        for _ in 0..SHORTENING_RUNS {
            if Instant::now() > deadline {
                break;
            }
            // The failure that is in hand must not be lost to an error in a later run.
            let Ok(other) = self.generate() else { break };
            let length = other.input.len();
            if length < shortest && matches!(retry.fails(other), Ok(Some(_))) {
                shortest = length;
            }
        }
        Ok(())
    }
}
