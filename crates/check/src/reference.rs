//! The reference solver, the validator and the checker of a puzzle problem.

use std::path::Path;
use std::sync::Arc;

use fewest_files::{decode, decode_unicode, printable};
use fewest_problem::{Answer, Diagnostic, Fault, Input, Rules, Span, Strictness};
use fewest_puzzle::{Case, Ends};
use fewest_search::{Options, Route, SearchError, Solver, Want};

use crate::{Rejection, Tolerance, WrongCase, sequences, short_diff};
use fewest_task::compare::{first_mismatch, offset_in, quoted, words};

/// Cases that fit in a core's own cache, and the nanoseconds of a table that is built at once.
const BATCH: usize = 1024;
const QUICK_TABLE: u64 = 100_000_000;

/// Why an input could not be solved.
#[derive(Debug, thiserror::Error)]
pub enum CheckError {
    /// It is not a valid input.
    #[error(transparent)]
    Invalid(#[from] Diagnostic),
    /// It is beyond the search.
    #[error(transparent)]
    Search(#[from] SearchError),
}

/// A puzzle problem with its solver.
pub struct Reference {
    /// The puzzle and its text.
    pub rules: Arc<Rules>,
    /// The solver.
    pub solver: Solver,
}

/// Cases with their answers.
#[derive(Clone, Debug)]
pub struct Solved {
    /// The cases.
    pub cases: Vec<Case>,
    /// A shortest solution to each, or `None` where the answer is "unreachable".
    pub routes: Vec<Option<Route>>,
}

impl Reference {
    /// Prepares to solve, validate and check.
    pub fn new(rules: Arc<Rules>, options: Options) -> Self {
        Self { solver: Solver::new(rules.puzzle.clone(), options), rules }
    }

    /// What answers need from the search.
    pub fn want(&self) -> Want {
        Want { horizon: self.rules.output.max_distance, moves: self.rules.output.has_moves() }
    }

    /// Answers cases, whether or not the problem allows them.
    pub fn solve_cases(&self, cases: Vec<Case>) -> Result<Solved, SearchError> {
        Ok(Solved { routes: self.solver.solve(&cases, self.want())?, cases })
    }

    /// Reads an input in any encoding and spacing, and answers it. `path` is for messages.
    pub fn solve(&self, path: &Path, bytes: &[u8]) -> Result<Solved, CheckError> {
        let mut whole = Solved { cases: Vec::new(), routes: Vec::new() };
        self.solve_in_batches(path, bytes, usize::MAX, |_, solved| whole = solved)?;
        Ok(whole)
    }

    /// As [`solve`](Self::solve), but gives only the output and the number of cases. Where each
    /// case is a look-up, it holds only a few at a time.
    pub fn answer(&self, path: &Path, bytes: &[u8]) -> Result<(String, usize), CheckError> {
        let is_look_up = self.solver.table_work().is_ok_and(|work| work < QUICK_TABLE)
            && !matches!(self.rules.puzzle.ends, Ends::Open(_));
        let (mut text, mut count) = (String::new(), 0);
        self.solve_in_batches(
            path,
            bytes,
            if is_look_up { BATCH } else { usize::MAX },
            |before, solved| {
                for (index, route) in solved.routes.iter().enumerate() {
                    self.rules.write_answer(&mut text, before + index + 1, as_answer(route));
                }
                count = before + solved.routes.len();
            },
        )?;
        Ok((text, count))
    }

    /// Passes on each batch, with the number of cases before it.
    fn solve_in_batches(
        &self,
        path: &Path,
        bytes: &[u8],
        size: usize,
        mut take: impl FnMut(usize, Solved),
    ) -> Result<(), CheckError> {
        let text = decode(bytes);
        let locate = |fault: Fault| fault.locate(path, text.as_bytes());
        for (number, batch) in self.rules.read_batches(text.as_bytes(), size).enumerate() {
            let (Input { cases, offsets }, before) = (batch.map_err(locate)?, number * size);
            let solved = self.solve_cases(cases)?;
            if self.rules.output.unreachable.is_none()
                && let Some(index) = solved.routes.iter().position(Option::is_none)
            {
                return Err(locate(case_fault(
                    offsets[index]..text.len(),
                    before + index,
                    UNSOLVABLE,
                ))
                .into());
            }
            take(before, solved);
        }
        Ok(())
    }

    /// Holds an input to the format byte for byte, and to its promises. Returns its cases.
    pub fn validate(&self, path: &Path, bytes: &[u8]) -> Result<Vec<Case>, CheckError> {
        let locate = |fault: Fault| fault.locate(path, bytes);
        let input = self.rules.read_input(bytes, Strictness::Exact).map_err(locate)?;
        match self.first_forbidden(&input.cases)? {
            Some((index, why)) => {
                Err(locate(case_fault(input.offsets[index]..bytes.len(), index, &why)).into())
            }
            None => Ok(input.cases),
        }
    }

    /// The first case that the problem does not allow, and what is wrong with it.
    pub fn first_forbidden(&self, cases: &[Case]) -> Result<Option<(usize, String)>, SearchError> {
        let (promise, puzzle) = (self.rules.input.max_distance, &self.rules.puzzle);
        let may_be_unsolvable = self.rules.output.unreachable.is_some();
        if may_be_unsolvable && promise.is_none() {
            return Ok(None);
        }
        let by_algebra =
            |case| self.solver.reach().connects(puzzle.start(case), puzzle.goals(case));
        let is_cheap = self.solver.table_work().is_ok_and(|work| work < 1000 * cases.len() as u64);
        let decided =
            (promise.is_none() && !is_cheap).then(|| cases.iter().map(by_algebra).collect());
        let within: Vec<bool> = match decided.flatten() {
            Some(solvable) => solvable,
            None => self
                .solver
                .solve(cases, Want { horizon: promise, moves: false })?
                .iter()
                .map(Option::is_some)
                .collect(),
        };
        for (index, case) in cases.iter().enumerate().filter(|(index, _)| !within[*index]) {
            let solvable = match by_algebra(case) {
                Some(solvable) => solvable,
                None => self.solver.solve_one(case, Want::default())?.is_some(),
            };
            match promise {
                Some(most) if solvable => {
                    return Ok(Some((
                        index,
                        format!(
                            "needs more than {}, which is `max-distance` in [input]",
                            fewest_files::counted(most, "move")
                        ),
                    )));
                }
                _ if !may_be_unsolvable => return Ok(Some((index, UNSOLVABLE.to_owned()))),
                _ => {}
            }
        }
        Ok(None)
    }

    /// The reference output.
    pub fn write_answers(&self, solved: &Solved) -> String {
        let mut text = String::with_capacity(4 * solved.routes.len());
        (0..solved.routes.len()).for_each(|index| self.write_answer(&mut text, solved, index));
        text
    }

    pub(crate) fn write_answer(&self, text: &mut String, solved: &Solved, index: usize) {
        self.rules.write_answer(text, index + 1, as_answer(&solved.routes[index]));
    }

    /// Checks an output to the solved cases.
    pub fn check(&self, solved: &Solved, output: &[u8]) -> Result<(), Rejection> {
        let (output, answers) = (decode_unicode(output), self.write_answers(solved));
        let verdict = if self.rules.output.has_moves() {
            sequences::check(self, solved, &output)
        } else {
            self.check_distances(solved, &output, answers.as_bytes())
        };
        verdict.map_err(|mut rejection| {
            if self.rules.output.is_unique() {
                rejection.diff = short_diff(answers.as_bytes(), &output);
            }
            rejection
        })
    }

    fn check_distances(
        &self,
        solved: &Solved,
        output: &[u8],
        answers: &[u8],
    ) -> Result<(), Rejection> {
        let Some(mismatch) = first_mismatch(output, answers, Tolerance::default()) else {
            return Ok(());
        };
        let (mut words_before, mut expected) = (0, String::new());
        for index in 0..solved.cases.len() {
            expected.clear();
            self.write_answer(&mut expected, solved, index);
            let length = words(expected.as_bytes()).count();
            if words_before + length > mismatch.matched {
                let mut own = words(output)
                    .skip(words_before)
                    .take(length)
                    .map(|it| (offset_in(output, it), it.len()));
                let got = own.next().map_or(&b""[..], |first| {
                    let (last, length) = own.last().unwrap_or(first);
                    &output[first.0..last + length]
                });
                let message = match got {
                    [] => too_few(solved, index),
                    _ => format!(
                        "you printed {}, the answer is {}{}",
                        quoted(got),
                        quoted(&expected),
                        mismatch.remark(answers)
                    ),
                };
                return Err(self.rejection(solved, index, got, message));
            }
            words_before += length;
        }
        Err(self.too_much(solved, mismatch.got.unwrap_or_default()))
    }

    pub(crate) fn too_much(&self, solved: &Solved, extra: &[u8]) -> Rejection {
        let message = format!("extra output after the last answer: {}", quoted(extra));
        let mut rejection = self.rejection(solved, solved.cases.len() - 1, extra, message);
        if let Some(last) = &mut rejection.case {
            (last.got, last.is_surplus) = (format!("{}\n{}", last.expected, last.got), true);
        }
        rejection
    }

    pub(crate) fn rejection(
        &self,
        solved: &Solved,
        index: usize,
        got: &[u8],
        message: String,
    ) -> Rejection {
        let mut expected = String::new();
        self.write_answer(&mut expected, solved, index);
        expected.pop();
        let got = got.trim_ascii_end();
        let case = WrongCase {
            index,
            count: solved.cases.len(),
            case: solved.cases[index].clone(),
            expected,
            got: printable(&got[..got.len().min(4096)]),
            is_surplus: false,
            attempt: Vec::new(),
        };
        Rejection { message, case: Some(Box::new(case)), diff: Vec::new() }
    }
}

const UNSOLVABLE: &str = "cannot be solved, and [output] gives no `unreachable` answer";

pub(crate) fn too_few(solved: &Solved, index: usize) -> String {
    format!("too few answers: the output ends after {index} of {}", solved.cases.len())
}

fn case_fault(span: Span, index: usize, why: &str) -> Fault {
    Fault::new(span, format!("case {} {why}", index + 1))
}

fn as_answer(route: &Option<Route>) -> Answer<'_> {
    route.as_ref().map(|it| (it.distance, it.moves.as_slice()))
}
