//! Deciding whether an output is right.

use std::path::Path;
use std::sync::Arc;

use fewest_check::{Counterexample, Reference, Tolerance, compare_tokens};
use fewest_files::{decode_unicode, hash_parts, printable};
use fewest_problem::{Convention, Limits, Streams, Verdict};
use fewest_sandbox::read_plain_file;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::helper::HELPER_LIMITS;
use crate::{Execution, Judge, JudgeFault, Program, Runner, Source, Task, TestResult, interactive};

/// Where a problem is not a puzzle, a counterexample is a whole test, if it is no larger than this.
const MAX_EXAMPLE_BYTES: usize = 64 << 10;

/// What outputs are held to.
#[derive(Clone)]
pub enum Checker {
    /// A puzzle's own rules.
    Puzzle(Arc<Reference>),
    /// The answer file, or the problem's own programs.
    General(Arc<General>),
}

/// How a problem that is not a puzzle is checked.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct General {
    /// How words are compared where there is no program.
    pub tolerance: Tolerance,
    /// The checker.
    pub checker: Option<Source>,
    /// The interactor.
    pub interactor: Option<Source>,
    /// How the two are called.
    pub convention: Convention,
}

/// One test's contents.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    /// The input.
    pub input: &'a [u8],
    /// A right output.
    pub answer: &'a [u8],
    /// Arguments for the checker or the comparison.
    pub arguments: &'a [String],
}

impl Checker {
    /// The puzzle's solver, if the problem is a puzzle.
    pub fn reference(&self) -> Option<&Arc<Reference>> {
        if let Self::Puzzle(reference) = self { Some(reference) } else { None }
    }

    /// The programs and the tolerance, if the problem is not a puzzle.
    pub fn general(&self) -> Option<&General> {
        if let Self::General(general) = self { Some(general) } else { None }
    }

    /// Changes whenever a verdict might, and never between releases: journals are keyed by it.
    pub fn key(&self) -> String {
        hash_parts([match self {
            Self::Puzzle(reference) => reference.rules.identity(),
            Self::General(it) => {
                let Tolerance { absolute, relative, ignore_case, exact_spaces } = it.tolerance;
                let programs = [&it.checker, &it.interactor].map(|it| it.as_ref().map(Source::key));
                let is_kattis = it.convention == Convention::Kattis;
                let errors = [absolute, relative].map(|it| it.map(f64::to_bits));
                json!([errors, ignore_case, exact_spaces, is_kattis, programs]).to_string()
            }
        }])
    }
}

/// A task's checker, with its programs ready to run.
pub struct Referee<'a> {
    judge: &'a Judge,
    checker: Checker,
    program: Option<Runner<'a>>,
    interactor: Option<Runner<'a>>,
}

/// A solution and its referee.
pub struct Session<'a> {
    runner: Runner<'a>,
    referee: Referee<'a>,
}

impl Judge {
    /// Prepares to check outputs of `task`.
    pub fn referee(&self, task: &Task) -> Result<Referee<'_>, JudgeFault> {
        let open =
            |source: &Source| self.helper(source, HELPER_LIMITS, Streams::default(), &task.hidden);
        let general = task.checker.general();
        Ok(Referee {
            judge: self,
            checker: task.checker.clone(),
            program: general.and_then(|it| it.checker.as_ref()).map(open).transpose()?,
            interactor: general.and_then(|it| it.interactor.as_ref()).map(open).transpose()?,
        })
    }

    /// Prepares to run `program` within `limits` on inputs of `task`, and to check it.
    pub fn session(
        &self,
        program: &Program,
        task: &Task,
        limits: Limits,
    ) -> Result<Session<'_>, JudgeFault> {
        let streams = if program.is_function { Streams::default() } else { task.streams.clone() };
        Ok(Session {
            runner: Runner::new(self, program.clone(), limits, streams, &task.hidden)?,
            referee: self.referee(task)?,
        })
    }
}

impl Session<'_> {
    /// Runs the solution on one test. Its output is not checked, unless by an interactor.
    pub(crate) fn execute(&mut self, trial: Trial) -> Result<Execution, JudgeFault> {
        let (Some(interactor), Some(general)) =
            (&mut self.referee.interactor, self.referee.checker.general())
        else {
            return self.runner.fairly(|runner| runner.execute(&[], trial.input));
        };
        let mut execution = self.runner.fairly(|runner| {
            let arguments = interactor.stage(
                general.convention,
                [trial.input, b"", trial.answer],
                trial.arguments,
            )?;
            interactive::converse(runner, interactor, general.convention, &arguments)
        })?;
        execution.output =
            read_plain_file(&interactor.sandbox.work_dir().join("output"), HELPER_LIMITS.output)
                .unwrap_or_default();
        Ok(execution)
    }

    /// Runs the solution on one test, and checks what it prints.
    pub fn try_input(&mut self, trial: Trial) -> Result<Execution, JudgeFault> {
        let mut execution = self.execute(trial)?;
        if execution.result.verdict == Verdict::Accepted
            && (self.referee.interactor.is_none() || self.referee.program.is_some())
        {
            self.referee.check(trial, &execution.output, &mut execution.result)?;
        }
        if execution.result.verdict == Verdict::WrongAnswer {
            self.runner.explain_wrong_answer(&mut execution);
            if str::from_utf8(trial.input).is_err() {
                execution.result.message +=
                    ". The input is not UTF-8, though a source's strings are";
            }
        }
        let result = &mut execution.result;
        if result.verdict == Verdict::WrongAnswer
            && result.counterexample.is_none()
            && trial.input.len() <= MAX_EXAMPLE_BYTES
        {
            let head = |text: &[u8]| printable(&text[..text.len().min(MAX_EXAMPLE_BYTES)]);
            let (input, expected, got) =
                (head(trial.input), head(trial.answer), head(&execution.output));
            result.counterexample =
                Some(Counterexample { input, expected, got, ..Counterexample::default() });
        }
        Ok(execution)
    }
}

impl Referee<'_> {
    /// Turns `result` into WA if `output` is wrong.
    pub fn check(
        &mut self,
        trial: Trial,
        output: &[u8],
        result: &mut TestResult,
    ) -> Result<(), JudgeFault> {
        let general = match &self.checker {
            Checker::Puzzle(reference) => return check_puzzle(reference, trial, output, result),
            Checker::General(general) => general,
        };
        if let Some(program) = &mut self.program {
            let output = decode_unicode(output);
            let arguments = program.stage(
                general.convention,
                [trial.input, &output, trial.answer],
                trial.arguments,
            )?;
            let _turn = self.judge.share_machine();
            let run = program.execute_staged(
                &arguments,
                if general.convention == Convention::Kattis { &output } else { b"" },
            )?;
            if let Err(message) = program.ruling(general.convention, "checker", &run)? {
                (result.verdict, result.message) = (Verdict::WrongAnswer, message);
            }
        } else if let Err(rejection) = compare_tokens(
            output,
            trial.answer,
            general.tolerance.with_kattis_flags(trial.arguments).map_err(JudgeFault::new)?,
        ) {
            (result.verdict, result.message, result.diff) =
                (Verdict::WrongAnswer, rejection.message, rejection.diff);
        }
        Ok(())
    }
}

fn check_puzzle(
    reference: &Reference,
    trial: Trial,
    output: &[u8],
    result: &mut TestResult,
) -> Result<(), JudgeFault> {
    let is_plainly_right = output == trial.answer
        || (!reference.rules.output.has_moves()
            && compare_tokens(output, trial.answer, Tolerance::default()).is_ok());
    if !is_plainly_right {
        let solved =
            reference.solve(Path::new("the input"), trial.input).map_err(JudgeFault::new)?;
        reference
            .check(&solved, output)
            .unwrap_or_else(|rejection| result.reject(reference, rejection));
    }
    Ok(())
}
