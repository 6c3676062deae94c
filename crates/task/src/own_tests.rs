//! Tests whose inputs come from the setter: from files that exist, or from their own generators.

use std::path::{Path, PathBuf};

use fewest_files::{decode, is_blank, read};

use crate::error::{Objection, OracleError, ProblemError};
use crate::judgement::{Author, Trial};
use crate::oracle::{Answered, Oracle};
use crate::test::clean_test_file;

/// Gives the inputs that the setter supplies for each group, for any kind of problem.
pub trait TestSupply: Send + Sync {
    /// Changes whenever the inputs might, for the same definition and seed.
    fn key(&self) -> String;

    /// How many inputs the group with this name gets.
    fn count(&self, group: &str) -> Result<usize, OracleError>;

    /// Passes each of those to `take`, in order.
    fn supply(
        &self,
        group: &str,
        seed: u64,
        take: &mut dyn FnMut(OwnTest) -> Result<(), OracleError>,
    ) -> Result<(), OracleError>;

    /// Makes the checks that must wait until every group has been supplied.
    fn finish(&self) -> Result<(), OracleError>;
}

/// One input from the setter.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OwnTest {
    /// Its path, or what messages call it, such as `file 3 of group small`.
    pub name: PathBuf,
    /// Its bytes.
    pub input: Vec<u8>,
    /// Whether a person may have typed it. A generator's output must be valid just as it is.
    pub is_typed: bool,
    /// The file with its answer, if there is one.
    pub answer: Option<PathBuf>,
    /// What the manifest says of it.
    pub purpose: Option<String>,
}

impl OwnTest {
    /// The input in the file at `path`.
    pub fn from_file(path: &Path, answer: Option<PathBuf>) -> Result<Self, OracleError> {
        Ok(Self {
            name: path.to_owned(),
            input: read(path)?,
            is_typed: true,
            answer,
            purpose: None,
        })
    }

    /// An input that a generator wrote.
    pub fn generated(name: String, input: Vec<u8>) -> Self {
        Self { name: name.into(), input, is_typed: false, answer: None, purpose: None }
    }

    /// Holds the input to its `group`, and answers it. An answer that came with it is used, once it
    /// has been held to the reference if there is one.
    pub fn settle(&self, oracle: &dyn Oracle, group: &str) -> Result<Answered, OracleError> {
        let name_input = |error: OracleError| error.in_file(&self.name);
        let input = if self.is_typed {
            oracle.clean(&self.input).map_err(name_input)?
        } else {
            self.input.clone()
        };
        oracle
            .validate(&input, Some(group))
            .and_then(|validity| validity.require())
            .map_err(name_input)?;
        let Some(path) = &self.answer else {
            return oracle
                .answer(&input)
                .map_err(|error| name_input(explain_missing_answer(error)));
        };
        let written = read(path)?;
        let given = Answered::new(input, clean_test_file(&written).into_owned());
        match oracle.answer(&given.input) {
            Err(OracleError::Unsupported { .. }) => Ok(given),
            Err(error) => Err(name_input(error)),
            Ok(answered) => {
                check_answer_file(path, &written, &answered, oracle)?;
                // An answer that is only spaced differently is given in the reference's own form.
                let words = |text| {
                    decode(text)
                        .split(is_blank)
                        .filter(|word| !word.is_empty())
                        .map(str::to_owned)
                        .collect::<Vec<_>>()
                };
                let is_different = oracle.interactor().is_none()
                    && words(&given.answer) != words(&answered.answer);
                Ok(if is_different { given } else { answered })
            }
        }
    }
}

/// Says of an input that nothing can answer that it needs an answer file. Other errors stay as they
/// are.
pub fn explain_missing_answer(error: OracleError) -> OracleError {
    match error {
        OracleError::Unsupported { .. } => {
            let reason = "it has no answer beside it, and there is no `reference` in [programs]";
            Objection::Whole(reason.to_owned()).into()
        }
        other => other,
    }
}

/// Refuses the answer file at `path` unless the checker accepts what is `written` in it.
pub fn check_answer_file(
    path: &Path,
    written: &[u8],
    answered: &Answered,
    oracle: &dyn Oracle,
) -> Result<(), OracleError> {
    // An interactive problem's answer file shows a conversation, which no checker reads.
    if written == answered.answer || oracle.interactor().is_some() {
        return Ok(());
    }
    // Samples are often pasted from a web page, with its no-break spaces.
    let is_odd_space = |character: char| !character.is_ascii() && is_blank(character);
    let text = decode(written).replace(is_odd_space, " ");
    let trial = Trial::new(&answered.input, &answered.answer).with_author(Author::AnswerFile);
    let judgement = oracle.check(trial, text.as_bytes())?;
    if judgement.is_accepted() {
        return Ok(());
    }
    let place = match judgement.counterexample.and_then(|example| example.case) {
        Some((number, _)) => format!(" in case {number}"),
        None => String::new(),
    };
    let reason = format!("the solver disagrees with this answer{place}: {}", judgement.message);
    Err(ProblemError::Whole(path.to_owned(), reason).into())
}
