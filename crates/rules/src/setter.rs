//! The setter's own programs, where a puzzle has `[programs]` beside its rules.

use std::sync::Arc;

use fewest_fields::Case;
use fewest_files::printable;
use fewest_problem::Programs;
use fewest_task::{Author, Objection, Oracle, OracleError, PortableOracle, Trial};
use serde::{Deserialize, Serialize};

use crate::engine::Engine;
use crate::failure::Failure;

/// Where a reference answers, the search goes only this far to see whether it is right.
pub(crate) const SECOND_OPINION_WORK: u64 = 20_000_000;

/// The oracle that runs the programs, and which of them there are.
#[derive(Clone, Default)]
pub(crate) struct Setter {
    pub reference: Option<Arc<dyn Oracle>>,
    pub validator: Option<Arc<dyn Oracle>>,
    pub checker: Option<Arc<dyn Oracle>>,
    pub all: Option<Arc<dyn Oracle>>,
}

impl Setter {
    pub fn new(programs: &Programs, oracle: Arc<dyn Oracle>) -> Self {
        Self {
            reference: programs.reference().map(|_| oracle.clone()),
            validator: programs.validator.as_ref().map(|_| oracle.clone()),
            checker: programs.checker.as_ref().map(|_| oracle.clone()),
            all: Some(oracle),
        }
    }
}

impl Engine {
    /// What `reference` answers to an input with these cases. It is held to the rules on each case
    /// that they can finish.
    pub fn answer_by_reference(
        &self,
        reference: &dyn Oracle,
        input: &[u8],
        cases: &[Case],
    ) -> Result<Vec<u8>, OracleError> {
        let allowed = self.allowed(None);
        let can_finish = self.each(cases.len(), |position, memory| {
            match self
                .load(&cases[position], memory)
                .and_then(|mut loaded| loaded.solve(None, SECOND_OPINION_WORK))
            {
                Ok(found) => allowed.check(found.map(|found| found.distance)).map(|()| true),
                Err(failure) if failure.is_beyond_search() => Ok(false),
                Err(failure) => Err(failure),
            }
        })?;
        let answer = reference.answer(input)?.answer;
        let finished: Vec<_> = cases
            .iter()
            .zip(can_finish)
            .filter(|(_, can)| *can)
            .map(|(case, _)| case.clone())
            .collect();
        if finished.is_empty() {
            return Ok(answer);
        }
        // Where some cases are left out, the reference is run again on the others alone.
        let part = self.format.write(&finished);
        let theirs = if finished.len() == cases.len() {
            answer.clone()
        } else {
            reference.answer(&part)?.answer
        };
        let ours = self.answers(&finished)?;
        let judgement =
            self.check(Trial::new(&part, &ours).with_author(Author::AnswerFile), &theirs)?;
        if judgement.is_accepted() {
            return Ok(answer);
        }
        let example = judgement
            .counterexample
            .map(|example| example.input)
            .filter(|text| !text.is_empty() && text.len() < 400);
        let case = example
            .map(|text| format!("\nthe case is:\n{}", printable(text.trim_end())))
            .unwrap_or_default();
        Err(Objection::Whole(format!(
            "the reference disagrees with the rules: {}{case}",
            judgement.message
        ))
        .into())
    }

    /// What a case that the search cannot finish comes to: nothing, if a reference answers instead.
    pub fn forgiven<T>(&self, outcome: Result<T, Failure>) -> Result<Option<T>, Failure> {
        match outcome {
            Err(failure) if failure.is_beyond_search() && self.has_reference() => Ok(None),
            other => other.map(Some),
        }
    }

    pub fn has_reference(&self) -> bool {
        self.puzzle.programs.as_ref().is_some_and(|programs| programs.reference().is_some())
    }
}

/// What a contest's worker needs besides the definition. It travels as the
/// [`programs`](PortableOracle::programs) of an oracle, in a form that a worker which knows nothing
/// of rules refuses.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Parcel {
    /// The text of the rules.
    pub rules: String,
    /// The setter's checker, in the stored form of the oracle that runs it.
    pub own_checker: Option<serde_json::Value>,
}

impl Parcel {
    /// The parcel in `portable`, if that is the oracle of a puzzle with rules.
    pub fn of(portable: &PortableOracle) -> Option<Self> {
        Self::deserialize(portable.programs.as_ref()?).ok()
    }
}
