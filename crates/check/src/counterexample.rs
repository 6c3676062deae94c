//! A wrong answer as plain data, complete enough to show or to try again.

use fewest_puzzle::Case;
use serde::{Deserialize, Serialize};

use crate::{Frame, Proof, Reference, WrongCase};

/// An input that a solution gets wrong.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counterexample {
    /// A valid input.
    pub input: String,
    /// A right output for it.
    pub expected: String,
    /// What the solution printed.
    pub got: String,
    /// The wrong case's number, from 1, in the input that was run, and how many that had.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub case: Option<(usize, usize)>,
    /// What proves the right answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proof: Option<Proof>,
    /// Where the solution's own moves lead, if it printed any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attempt: Vec<Frame>,
}

impl Reference {
    /// One case as an input of its own, with its answer and its proof.
    pub fn example(&self, case: &Case) -> Counterexample {
        Counterexample {
            input: self.rules.write_input(std::slice::from_ref(case)),
            expected: self
                .solve_cases(vec![case.clone()])
                .map(|it| self.write_answers(&it))
                .unwrap_or_default(),
            proof: self.prove(case, self.want().horizon).ok(),
            ..Counterexample::default()
        }
    }

    /// The same for a case that was answered wrongly.
    pub fn counterexample(&self, wrong: &WrongCase) -> Counterexample {
        let example = self.example(&wrong.case);
        Counterexample {
            got: if wrong.got.is_empty() { String::new() } else { format!("{}\n", wrong.got) },
            case: Some((wrong.index + 1, wrong.count)),
            proof: example.proof.filter(|_| !wrong.is_surplus),
            attempt: if wrong.attempt.is_empty() {
                Vec::new()
            } else {
                self.frames(&wrong.case, &wrong.attempt)
            },
            ..example
        }
    }
}
