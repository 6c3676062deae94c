//! Trying a solution on one new input, and what is kept if it fails.

use std::path::Path;
use std::time::Duration;

use fewest_task::{
    Answered, Counterexample, Escape, Failure, Oracle, OracleError, Probe, Trial, Verdict, text_of,
};

use crate::contestant::Contestant;
use crate::error::JudgingError;
use crate::result::TestResult;

/// A wrong output is kept up to twice the length of the right one, and this many bytes more.
const SPARE_OUTPUT_BYTES: usize = 4096;

/// A failure that a stress test found, made as small as it could be.
#[derive(Clone, Debug)]
pub struct Finding {
    /// How the run came out.
    pub result: TestResult,
    /// The input of that run, byte for byte.
    pub input: Vec<u8>,
    /// The same input as text, with a right output and the solution's.
    pub counterexample: Counterexample,
    /// How many cases the input has.
    pub cases: usize,
    /// The known mistake that accounts for all answers of the run that first failed.
    pub diagnosis: Option<String>,
}

impl Finding {
    /// What a shrinker is told of this failure.
    pub(super) fn failure(&self) -> Failure {
        let wrong_case = self.counterexample.case.map(|(number, _)| number);
        Failure::new(self.result.verdict, wrong_case)
    }
}

impl Escape for Finding {
    fn escaped(&self) -> Self {
        Self {
            result: self.result.escaped(),
            input: self.input.clone(),
            counterexample: self.counterexample.escaped(),
            cases: self.cases,
            diagnosis: self.diagnosis.escaped(),
        }
    }
}

/// The answer to a probe. The user has never seen its input, so an error about that quotes it.
pub(crate) fn answer_probe(oracle: &dyn Oracle, probe: &Probe) -> Result<Answered, OracleError> {
    let answered = oracle.answer(&probe.input);
    answered.map_err(|error| error.quoting(&probe.input).in_file(Path::new(&probe.name)))
}

/// How a solution did on a probe.
pub(super) enum Tried {
    /// It was accepted, after this much CPU time.
    Accepted(Duration),
    Failed(Box<Finding>),
}

/// Has the oracle answer `probe`, and runs the solution on it.
pub(super) fn try_probe(
    contestant: &mut Contestant,
    oracle: &dyn Oracle,
    probe: &Probe,
) -> Result<Tried, JudgingError> {
    let answered = answer_probe(oracle, probe)?;
    let execution = contestant.try_input(Trial::new(&answered.input, &answered.answer))?;
    if execution.result.verdict == Verdict::Accepted {
        return Ok(Tried::Accepted(execution.cpu));
    }
    let kept_bytes = execution.output.len().min(2 * answered.answer.len() + SPARE_OUTPUT_BYTES);
    let got = text_of(&execution.output[..kept_bytes]);
    let result = execution.into_result();
    // The checker's own counterexample is the wrong case alone. Its number and its proof are kept,
    // but the texts are the whole run's, since the failure may need the other cases too.
    let counterexample = Counterexample {
        input: String::from_utf8_lossy(&answered.input).into_owned(),
        expected: String::from_utf8_lossy(&answered.answer).into_owned(),
        got,
        ..result.counterexample.clone().unwrap_or_default()
    };
    Ok(Tried::Failed(Box::new(Finding {
        result,
        input: answered.input,
        counterexample,
        cases: probe.cases,
        diagnosis: None,
    })))
}
