//! Checking an output.
//!
//! Where each case has one right answer, words are compared, in `words`. Where any shortest path or
//! any path will do, `paths` reads each answer and `replay` makes its moves. Neither needs a search
//! to accept an output. To reject one, the wrong case is solved so that its best path can be shown.

mod flaw;
mod form;
mod paths;
mod reader;
mod replay;
mod words;

use fewest_fields::Case;
use fewest_files::decode_unicode;
use fewest_script::with_deep_stack;
use fewest_task::{Author, Counterexample, Judgement, OracleError, Trial, text_of};

pub(crate) use self::reader::OutputReader;
use crate::case::{Loaded, MAX_WORK};
use crate::engine::Engine;
use crate::explanation::Explanation;
use crate::failure::Failure;
use crate::setter::SECOND_OPINION_WORK;
use crate::walk::Stop;

/// A longer input, answer or output is left out of a counterexample, or cut.
const MAX_EXAMPLE_BYTES: usize = 64 << 10;

/// One output that is being checked.
struct Checking<'a> {
    engine: &'a Engine,
    cases: &'a [Case],
    answer: &'a [u8],
    output: &'a [u8],
    author: Author,
}

/// What is wrong with the answer to one case.
struct Wrong<'a> {
    position: usize,
    message: String,
    got: &'a [u8],
    /// Where its moves lead, as far as they are legal.
    attempt: Vec<Stop>,
}

impl Engine {
    pub fn check(&self, trial: Trial<'_>, output: &[u8]) -> Result<Judgement, OracleError> {
        let output = decode_unicode(output);
        let is_unique = self.puzzle.answers.is_unique();
        if is_unique && words::are_same(&output, trial.answer) {
            return Ok(Judgement::accepted());
        }
        let cases = self
            .cases(trial.input)
            .or_else(|_| self.typed_cases(trial.input).map(|(_, cases)| cases))?;
        let checking = Checking {
            engine: self,
            cases: &cases,
            answer: trial.answer,
            output: &output,
            author: trial.author,
        };
        with_deep_stack(|| {
            if is_unique { checking.find_wrong_words(trial) } else { checking.check_paths() }
        })
    }
}

impl<'a> Checking<'a> {
    fn load(&self, position: usize) -> Result<Loaded<'a>, Failure> {
        let memory = self.engine.max_memory / rayon::current_num_threads() as u64;
        let mut loaded = self.engine.load(&self.cases[position], memory)?;
        loaded.forgives_drawing = true;
        Ok(loaded)
    }

    /// The answer to a case with its proof, unless that is beyond the search.
    fn explain(&self, position: usize) -> Result<Option<Explanation>, OracleError> {
        let max_work = if self.engine.has_reference() { SECOND_OPINION_WORK } else { MAX_WORK };
        match self.load(position).and_then(|mut loaded| loaded.explain(position + 1, max_work)) {
            Err(failure) if failure.is_beyond_search() => Ok(None),
            outcome => outcome.map(Some).map_err(|failure| failure.in_case(position + 1)),
        }
    }

    fn reject(
        &self,
        wrong: Wrong<'_>,
        right: Option<Explanation>,
    ) -> Result<Judgement, OracleError> {
        let Wrong { position, message, got, attempt } = wrong;
        let cut = |bytes: &[u8]| text_of(&bytes[..bytes.len().min(MAX_EXAMPLE_BYTES)]);
        let input = self.engine.format.write([&self.cases[position]]);
        let attempt = match attempt.len() {
            0 | 1 => Vec::new(),
            _ => self
                .load(position)
                .and_then(|mut loaded| loaded.frames(&attempt))
                .map_err(|failure| failure.in_case(position + 1))?,
        };
        let counterexample = Counterexample {
            input: if input.len() > MAX_EXAMPLE_BYTES { String::new() } else { text_of(&input) },
            expected: right.as_ref().map(|right| cut(right.answer.as_bytes())).unwrap_or_default(),
            got: cut(got),
            case: Some((position + 1, self.cases.len())),
            proof: right.map(|right| right.proof),
            attempt,
        };
        Ok(Judgement::wrong(message).with_counterexample(counterexample))
    }

    fn describe_early_end(&self, position: usize) -> String {
        match position {
            0 => "nothing was printed".to_owned(),
            _ => {
                format!("too few answers: the output ends after {position} of {}", self.cases.len())
            }
        }
    }
}
