//! A wrong answer as plain data, complete enough to show or to try again.

use fewest_puzzle::Case;

use crate::{Counterexample, Reference, WrongCase};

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
