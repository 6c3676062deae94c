//! Deciding whether an output is right.

use std::path::Path;
use std::sync::Arc;

use fewest_check::{Reference, Tolerance, compare_tokens};
use fewest_files::hash_parts;
use fewest_problem::Verdict;

use crate::{Execution, JudgeFault, Runner, TestResult};

/// What outputs are held to.
#[derive(Clone)]
pub enum Checker {
    /// A puzzle's own rules.
    Puzzle(Arc<Reference>),
}

impl Checker {
    /// The puzzle's solver, if the problem is a puzzle.
    pub fn reference(&self) -> Option<&Arc<Reference>> {
        let Self::Puzzle(reference) = self;
        Some(reference)
    }

    /// Changes whenever a verdict might.
    pub(crate) fn key(&self) -> String {
        match self {
            Self::Puzzle(reference) => {
                hash_parts([super::own_identity(), format!("{:?}", reference.rules)])
            }
        }
    }

    /// Runs the solution on `input`, whose right output is `answer`, and checks what it prints.
    pub fn try_input(
        &self,
        runner: &mut Runner,
        input: &[u8],
        answer: &[u8],
    ) -> Result<Execution, JudgeFault> {
        let mut execution = runner.execute(input)?;
        if execution.result.verdict == Verdict::Accepted {
            self.check(input, answer, &execution.output, &mut execution.result)?;
        }
        Ok(execution)
    }

    /// Turns `result` into WA if `output` is wrong.
    pub fn check(
        &self,
        input: &[u8],
        answer: &[u8],
        output: &[u8],
        result: &mut TestResult,
    ) -> Result<(), JudgeFault> {
        let Self::Puzzle(reference) = self;
        let is_plainly_right = output == answer
            || (!reference.rules.output.has_moves()
                && compare_tokens(output, answer, Tolerance::default()).is_ok());
        if is_plainly_right {
            return Ok(());
        }
        let solved = reference.solve(Path::new("the input"), input).map_err(JudgeFault::new)?;
        if let Err(rejection) = reference.check(&solved, output) {
            result.reject(reference, rejection);
        }
        Ok(())
    }
}
