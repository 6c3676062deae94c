//! What makes a problem's tests: its fields, its generators, its validator and its reference.

use std::path::PathBuf;

use fewest_files::{hash, hash_parts, read};
use fewest_problem::Problem;
use fewest_run::{RunFailure, Runner, Source, unescaped_excerpt};
use fewest_task::{
    Interactor, Limits, Objection, OracleError, ProblemError, TestSupply, Trial, Validity, Verdict,
    clean_test_file,
};

use crate::error::SetterProgramError;
use crate::pool::{GENEROUS_LIMITS, Pool, Purpose};
use crate::referee::Referee;
use crate::supply::SetterTests;

const GROUP_FLAG: &str = "--group";
const OBJECTION_CHARACTERS: usize = 300;

/// A problem with `[programs]`, and those of them that make its tests.
pub(crate) struct SetterPrograms {
    /// There is none if every test comes with its answer.
    reference: Option<Pool>,
    validator: Option<Pool>,
    tests: SetterTests,
}

impl SetterPrograms {
    /// Reads the generators, and builds nothing yet. No program will be able to read `hidden`.
    pub fn new(
        runner: &Runner,
        problem: &Problem,
        reference: Option<Source>,
        validator: Option<Source>,
        hidden: &[PathBuf],
    ) -> Result<Self, ProblemError> {
        let pool_for = |source| Pool::new(runner, source, Purpose::MakingTests, hidden);
        Ok(Self {
            reference: reference
                .map(|source| pool_for(source).solving(problem, reference_limits(problem.limits))),
            validator: validator.map(pool_for),
            tests: SetterTests::new(runner, problem, hidden)?,
        })
    }

    pub fn problem(&self) -> &Problem {
        self.tests.problem()
    }

    pub fn tests(&self) -> &SetterTests {
        &self.tests
    }

    pub fn reference(&self) -> Option<&Source> {
        self.reference.as_ref().map(Pool::source)
    }

    pub fn validator(&self) -> Option<&Source> {
        self.validator.as_ref().map(Pool::source)
    }

    /// Every one of the programs.
    pub fn pools(&self) -> impl Iterator<Item = &Pool> {
        self.reference.iter().chain(&self.validator).chain(self.tests.pools())
    }

    /// Every one of the programs, to be changed.
    pub fn pools_mut(&mut self) -> impl Iterator<Item = &mut Pool> {
        self.reference.iter_mut().chain(&mut self.validator).chain(self.tests.pools_mut())
    }

    /// Changes whenever the source of any of the programs does, or a test that the setter gives.
    pub fn key(&self) -> String {
        let mut parts: Vec<_> = self.pools().map(|pool| pool.source().key()).collect();
        parts.push(self.tests.key());
        // Without a reference, a saved test has its own answer. Making the tests reports any error.
        if self.reference.is_none() {
            let saved = self.problem().saved_tests().unwrap_or_default();
            parts.extend(
                saved.iter().filter_map(|test| Some(hash(&read(test.answer.as_ref()?).ok()?))),
            );
        }
        hash_parts(parts)
    }

    /// Holds an input to the fields, and then to the setter's validator.
    pub fn validate(&self, input: &[u8], group: Option<&str>) -> Result<Validity, OracleError> {
        match self.check_fields(input, group) {
            Validity::Valid if self.validator.is_none() => Ok(Validity::Valid),
            invalid @ Validity::Invalid(_) => Ok(invalid),
            _ => self.run_validator(input, group),
        }
    }

    pub fn check_fields(&self, input: &[u8], group: Option<&str>) -> Validity {
        match self.problem().format_of(group).map(|format| format.validate(input)) {
            None => Validity::Unchecked,
            Some(Ok(_)) => Validity::Valid,
            Some(Err(fault)) => Validity::Invalid(Objection::At(fault)),
        }
    }

    /// An input as solutions are to be given it. Fields also mend its spacing, and refuse it if
    /// it is not valid.
    pub fn clean(&self, written: &[u8]) -> Result<Vec<u8>, OracleError> {
        match &self.problem().fields {
            Some(format) => Ok(format.clean(written).map_err(Objection::At)?.0),
            None => Ok(clean_test_file(written).into_owned()),
        }
    }

    /// Runs the validator, which accepts an input by exiting 0.
    pub fn run_validator(
        &self,
        input: &[u8],
        group: Option<&str>,
    ) -> Result<Validity, OracleError> {
        let Some(validator) = &self.validator else {
            return Ok(Validity::Unchecked);
        };
        let arguments = match group.filter(|_| asks_for_group(validator.source())) {
            Some(group) => vec![GROUP_FLAG.to_owned(), group.to_owned()],
            None => Vec::new(),
        };
        let run = validator.run_once(&arguments, input)?;
        // A validator prints nothing, so a file that it writes is no misplaced output.
        let Some(failure) = run.failure.filter(|failure| failure.stray_file().is_none()) else {
            return Ok(Validity::Valid);
        };
        if run.stop.is_some() {
            let program = validator.source().name.clone();
            return Err(SetterProgramError::ValidatorStopped { program, failure }.into());
        }
        // A failed assertion is reported on the last line, after any traceback.
        let said = match run.stderr.trim().lines().last() {
            Some(last_line) => last_line.to_owned(),
            None => failure.to_string(),
        };
        let said = unescaped_excerpt(&said, OBJECTION_CHARACTERS);
        Ok(Validity::Invalid(Objection::Whole(format!("the validator rejects it: {said}"))))
    }

    /// Runs the reference on a clean input. In an interactive problem it talks with
    /// the referee's interactor, and the answer is the file that the interactor writes.
    pub fn run_reference(&self, input: &[u8], referee: &Referee) -> Result<Vec<u8>, OracleError> {
        let reference = self.reference.as_ref().ok_or(OracleError::Unsupported {
            action: "answer a new input, since it has no `reference`",
        })?;
        referee.ensure_built()?;
        answer_with(reference, input, referee.interactor())
    }
}

/// What `reference` prints for a clean input. Any `interactor` must have been built.
pub(crate) fn answer_with(
    reference: &Pool,
    input: &[u8],
    interactor: Option<&dyn Interactor>,
) -> Result<Vec<u8>, OracleError> {
    let mut executor = reference.take()?;
    let attempt = executor.attempt(Trial::new(input, b""), interactor)?;
    reference.put_back(executor);

    // An answer may be empty. It is so by mistake if it went to a file that is named for it.
    let stray_file = attempt.run.failure.as_ref().and_then(RunFailure::stray_file);
    if attempt.verdict() == Verdict::Accepted || stray_file.is_some_and(is_scratch_file) {
        return Ok(attempt.run.output);
    }
    let objection = format!(
        "the reference {} gets {} on it: {}\n{}",
        reference.source().shown_name(),
        attempt.verdict(),
        attempt.message(),
        attempt.run.stderr_excerpt()
    );
    Err(Objection::Whole(objection.trim_end().to_owned()).into())
}

/// What the reference may use while it answers. It only has to finish: holding it to the problem's
/// own limits is left to `verify`.
pub(crate) fn reference_limits(limits: Limits) -> Limits {
    Limits {
        time: GENEROUS_LIMITS.time.max(2 * limits.time),
        memory: GENEROUS_LIMITS.memory.max(limits.memory),
        output: limits.output,
    }
}

/// Whether a validator wants to be told an input's group, as Polygon tells it. Any other is given
/// no arguments, since it may take one for the name of a file.
fn asks_for_group(validator: &Source) -> bool {
    let own_headers = validator.headers.iter().filter(|(name, _)| !name.ends_with("testlib.h"));
    let mut texts = own_headers.map(|(_, text)| text).chain([&validator.text]);
    texts.any(|text| text.contains(GROUP_FLAG) || text.contains("validator.group"))
}

fn is_scratch_file(name: &str) -> bool {
    let name = name.to_lowercase();
    !name.contains("out") && !name.contains("ans")
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_reference_gets_at_least_twice_the_time_limit() {
        let seconds = |limit| {
            let limits = Limits { time: Duration::from_secs(limit), ..Limits::default() };
            reference_limits(limits).time.as_secs()
        };
        assert_eq!(seconds(1), 10);
        assert_eq!(seconds(8), 16);
    }
}
