//! A wrong answer as plain data, complete enough to show or to try again.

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
    /// The wrong case as an input of its own, with its proof.
    pub fn counterexample(&self, wrong: &WrongCase) -> Counterexample {
        let alone = self.solve_cases(vec![wrong.case.clone()]);
        Counterexample {
            input: self.rules.write_input(std::slice::from_ref(&wrong.case)),
            expected: alone
                .map_or_else(|_| format!("{}\n", wrong.expected), |it| self.write_answers(&it)),
            got: if wrong.got.is_empty() { String::new() } else { format!("{}\n", wrong.got) },
            case: Some((wrong.index + 1, wrong.count)),
            proof: (!wrong.is_surplus)
                .then(|| self.prove(&wrong.case, self.want().horizon).ok())
                .flatten(),
            attempt: if wrong.attempt.is_empty() {
                Vec::new()
            } else {
                self.frames(&wrong.case, &wrong.attempt)
            },
        }
    }
}
