//! The reference solution, the validator and the checker of a puzzle problem.

use std::path::Path;
use std::sync::Arc;

use fewest_files::decode;
use fewest_problem::{Rules, Strictness};
use fewest_puzzle::{Case, Ends, MoveId};
use fewest_search::{Options, Query, SearchError, Solver};
use fewest_task::{
    Author, Cancel, Counterexample, Escape, Frame, Judgement, Objection, OracleError, Proof,
    Tolerance, Trial, compare,
};

use crate::analysis::{self, Analysis};
use crate::error::CheckError;
use crate::rejection::{Rejection, WrongCase};
use crate::solved::{Solved, write_answer};
use crate::validation::{self, Forbidden, Violation};
use crate::{output, proof};

/// This many cases fit in one core's own cache.
const BATCH_CASES: usize = 1024;
/// A shorter input is read whole, since even asking what a table costs could take longer than solving it.
const MIN_BATCHED_BYTES: usize = 1 << 16;
/// A table that takes less than this is soon built, even if the solver sees few cases at a time.
const QUICK_TABLE_NANOSECONDS: u64 = 100_000_000;
/// A guess at the length of an answer, to size the output before writing it.
const TYPICAL_ANSWER_BYTES: usize = 4;

/// A puzzle problem with its solver.
pub struct Reference {
    /// The puzzle, and the formats of its inputs and answers.
    pub rules: Arc<Rules>,
    /// The solver for that puzzle.
    pub solver: Solver,
}

/// Making one.
impl Reference {
    /// Prepares to solve, validate and check. No search starts until one is needed.
    pub fn new(rules: Arc<Rules>, options: Options) -> Self {
        let solver = Solver::new(rules.puzzle.clone(), options);
        Self { rules, solver }
    }

    /// Lets whoever holds a clone of `cancel` stop its searches.
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { rules: self.rules, solver: self.solver.with_cancel(cancel) }
    }
}

/// Solving.
impl Reference {
    /// What the problem's answers need from the search: how far to look, and whether for moves.
    pub fn query(&self) -> Query {
        Query { horizon: self.rules.output.max_distance, moves: self.rules.output.has_moves() }
    }

    /// Answers cases, whether or not the problem allows them.
    pub fn solve_cases(&self, cases: Vec<Case>) -> Result<Solved, SearchError> {
        let routes = self.solver.solve(&cases, self.query())?;
        Ok(Solved { cases, routes })
    }

    /// Reads an input in any encoding and spacing, and answers it. `path` is for messages.
    pub fn solve(&self, path: &Path, bytes: &[u8]) -> Result<Solved, CheckError> {
        let mut whole = Solved { cases: Vec::new(), routes: Vec::new() };
        self.solve_in_batches(path, bytes, usize::MAX, |only_batch| whole = only_batch)?;
        Ok(whole)
    }

    /// As [`solve`](Self::solve), but gives only the output and the number of cases. Where each
    /// case is a look-up in a table, it holds only a few at a time, which is faster.
    pub fn answer(&self, path: &Path, bytes: &[u8]) -> Result<(String, usize), CheckError> {
        let batch_size = if bytes.len() >= MIN_BATCHED_BYTES && self.answers_by_look_up() {
            BATCH_CASES
        } else {
            usize::MAX
        };
        let mut text = String::new();
        let mut count = 0;
        self.solve_in_batches(path, bytes, batch_size, |batch| {
            batch.write_answers(&self.rules, count, &mut text);
            count += batch.routes.len();
        })?;
        Ok((text, count))
    }

    /// The reference output for the solved cases.
    pub fn write_answers(&self, solved: &Solved) -> String {
        let mut text = String::with_capacity(TYPICAL_ANSWER_BYTES * solved.routes.len());
        solved.write_answers(&self.rules, 0, &mut text);
        text
    }

    /// The answer to the case at `index` alone, without what stands between two answers.
    pub fn write_one_answer(&self, solved: &Solved, index: usize) -> String {
        let mut text = String::new();
        write_answer(&self.rules, index, solved.routes[index].as_ref(), &mut text);
        text.split_off(if index > 0 { self.rules.output.between().len() } else { 0 })
    }

    /// Whether one quick table answers every case. Otherwise the solver must see all the cases at
    /// once, since it picks its method by their number and their goals.
    fn answers_by_look_up(&self) -> bool {
        let has_fixed_end = !matches!(self.rules.puzzle.ends, Ends::Open(_));
        self.solver.table_work().is_ok_and(|work| work < QUICK_TABLE_NANOSECONDS) && has_fixed_end
    }

    /// Reads and solves `batch_size` cases at a time, and passes each batch to `on_batch`.
    fn solve_in_batches(
        &self,
        path: &Path,
        bytes: &[u8],
        batch_size: usize,
        mut on_batch: impl FnMut(Solved),
    ) -> Result<(), CheckError> {
        let text = decode(bytes);
        let text = text.as_bytes();
        let mut cases_before = 0;
        for batch in self.rules.read_batches(text, batch_size) {
            let batch = batch.map_err(|fault| fault.locate(path, text))?;
            let solved = self.solve_cases(batch.cases)?;
            if self.rules.output.unreachable.is_none()
                && let Some(position) = solved.routes.iter().position(Option::is_none)
            {
                let forbidden =
                    Forbidden { index: cases_before + position, violation: Violation::Unsolvable };
                return Err(forbidden.locate(path, text, batch.offsets[position]).into());
            }
            cases_before += solved.routes.len();
            on_batch(solved);
        }
        Ok(())
    }
}

/// Validating inputs.
impl Reference {
    /// Holds an input to the format byte for byte, and to its promises. Returns its cases.
    pub fn validate(&self, path: &Path, bytes: &[u8]) -> Result<Vec<Case>, CheckError> {
        let input = self
            .rules
            .read_input(bytes, Strictness::Exact)
            .map_err(|fault| fault.locate(path, bytes))?;
        match validation::first_forbidden(&self.rules, &self.solver, &input.cases)? {
            Some(forbidden) => {
                Err(forbidden.locate(path, bytes, input.offsets[forbidden.index]).into())
            }
            None => Ok(input.cases),
        }
    }

    /// The position of the first case that the problem does not allow, and what is wrong with it.
    pub fn first_forbidden(&self, cases: &[Case]) -> Result<Option<(usize, String)>, SearchError> {
        let forbidden = validation::first_forbidden(&self.rules, &self.solver, cases)?;
        Ok(forbidden.map(|forbidden| (forbidden.index, forbidden.violation.to_string())))
    }
}

/// Checking outputs.
impl Reference {
    /// Decides whether `output` is right for the trial's input. A wrong one gets a counterexample,
    /// which holds the output's real text.
    ///
    /// The trial's answer is trusted, so an output that equals it is accepted with no search.
    pub fn judge(&self, trial: Trial<'_>, output: &[u8]) -> Result<Judgement, OracleError> {
        if self.matches_given_answer(trial, output) {
            return Ok(Judgement::accepted());
        }
        let solved = self.solve(Path::new(Objection::UNNAMED), trial.input)?;
        let Err(rejection) = self.check_as(trial.author, &solved, output) else {
            return Ok(Judgement::accepted());
        };
        let mut judgement = Judgement::wrong(rejection.message).with_diff(rejection.diff);
        if let Some(wrong) = rejection.case {
            judgement = judgement.with_counterexample(self.counterexample(&wrong));
            // A cancelled search leaves the counterexample without its answer and its proof.
            self.solver.cancel().check()?;
        }
        Ok(judgement)
    }

    /// Checks a solution's output for the solved cases. The rejection is safe to show.
    pub fn check(&self, solved: &Solved, output: &[u8]) -> Result<(), Rejection> {
        self.check_as(Author::Solution, solved, output).map_err(|rejection| rejection.escaped())
    }

    /// As [`check`](Self::check), but the message is worded for `author`, and the rejection holds
    /// the output's real text.
    pub fn check_as(
        &self,
        author: Author,
        solved: &Solved,
        output: &[u8],
    ) -> Result<(), Rejection> {
        output::check(&self.rules, solved, output, author)
    }

    /// Whether `output` is right on the word of the trial's answer alone. Where answers spell out
    /// moves, line breaks count, so only the very same bytes will do.
    fn matches_given_answer(&self, trial: Trial<'_>, output: &[u8]) -> bool {
        if output == trial.answer {
            return true;
        }
        !self.rules.output.has_moves()
            && compare::by_words(trial, output, Tolerance::default()).is_accepted()
    }
}

/// Explaining answers.
impl Reference {
    /// One case as an input of its own, with its answer and its proof. Those two are left empty if
    /// the search fails.
    pub fn example(&self, case: &Case) -> Counterexample {
        let expected = match self.solve_cases(vec![case.clone()]) {
            Ok(solved) => self.write_answers(&solved),
            Err(_) => String::new(),
        };
        Counterexample {
            input: self.rules.write_input(std::slice::from_ref(case)),
            expected,
            proof: self.prove(case, self.rules.output.max_distance).ok(),
            ..Counterexample::default()
        }
    }

    /// As [`example`](Self::example), with what was printed and where those moves lead.
    pub fn counterexample(&self, wrong: &WrongCase) -> Counterexample {
        let mut example = self.example(&wrong.case);
        example.case = Some((wrong.index + 1, wrong.count));
        if !wrong.got.is_empty() {
            example.got = format!("{}\n", wrong.got);
        }
        if !wrong.attempt.is_empty() {
            example.attempt = self.frames(&wrong.case, &wrong.attempt);
        }
        if wrong.is_surplus {
            // The answer itself is right, so there is nothing to prove.
            example.proof = None;
        }
        example
    }

    /// The start of `case` and the board after each of `moves`, as far as they are possible.
    pub fn frames(&self, case: &Case, moves: &[MoveId]) -> Vec<Frame> {
        proof::frames(&self.rules.puzzle, case, moves)
    }

    /// The goal of `case`, or the first if it has several.
    pub fn goal_frame(&self, case: &Case) -> Frame {
        proof::frame(&self.rules.puzzle, "goal", &self.rules.puzzle.goals(case)[0])
    }

    /// Proves the answer to `case`, looking no further than `horizon` moves.
    pub fn prove(&self, case: &Case, horizon: Option<u32>) -> Result<Proof, SearchError> {
        Ok(self.prove_with_moves(case, horizon)?.0)
    }

    /// As [`prove`](Self::prove), with every move of the solution. A proof draws only the first.
    pub fn prove_with_moves(
        &self,
        case: &Case,
        horizon: Option<u32>,
    ) -> Result<(Proof, Vec<MoveId>), SearchError> {
        proof::prove(&self.solver, case, horizon)
    }

    /// Analyses the puzzle, with a complete table if one fits.
    pub fn analyze(&self) -> Analysis {
        analysis::analyze(&self.solver)
    }
}

#[cfg(test)]
mod tests {
    use fewest_task::Blame;

    use super::*;
    use crate::fixtures::reference;

    /// Boards that need 1 and 2 moves.
    const INPUT: &[u8] = b"2\n1 2 0 3\n0 2 1 3\n";

    #[test]
    fn a_judgement_keeps_the_real_text_and_a_rejection_is_escaped() {
        let reference = reference("");
        let output = b"1\n\x1b[2J\n";
        let judgement = reference.judge(Trial::new(INPUT, b"1\n2\n"), output).unwrap();
        assert_eq!(judgement.message, "you printed `\\x1b[2J`, the answer is 2");
        let example = judgement.counterexample.unwrap();
        assert_eq!(example.input, "1\n0 2 1 3\n");
        assert_eq!(example.got, "\x1b[2J\n");
        assert_eq!(example.case, Some((2, 2)));

        let solved = reference.solve(Path::new("1.in"), INPUT).unwrap();
        assert_eq!(reference.check(&solved, output).unwrap_err().case.unwrap().got, "\\x1b[2J");
    }

    #[test]
    fn messages_about_an_answer_file_do_not_address_a_solution() {
        let trial = Trial::new(INPUT, b"1 r\n2 dr\n").with_author(Author::AnswerFile);
        let reference = reference("case = '{distance} {moves}'");
        let message = |output: &[u8]| reference.judge(trial, output).unwrap().message;
        assert_eq!(message(b"2 r\n2 dr\n"), "it has the distance 2, the answer is 1");
        assert_eq!(message(b"you printed\n"), "it has `you printed`, the answer is `1 r`");
    }

    #[test]
    fn words_on_the_wrong_lines_are_not_accepted_as_the_given_answer() {
        let reference = reference("case = '{moves}'\nseparator = ' '");
        let judgement = reference.judge(Trial::new(INPUT, b"r\nd r\n"), b"r d\nr\n").unwrap();
        assert!(!judgement.is_accepted());
    }

    #[test]
    fn an_invalid_input_is_an_objection_and_no_verdict() {
        let error = reference("").judge(Trial::new(b"1\n1 2 3 9\n", b"0\n"), b"1\n").unwrap_err();
        let OracleError::Input(Objection::At(diagnostic)) = error else { panic!("{error:?}") };
        assert_eq!(diagnostic.place(), (2, 7));
    }

    #[test]
    fn a_cancelled_reference_gives_no_verdict() {
        let cancel = Cancel::new();
        let reference = reference("").with_cancel(cancel.clone());
        cancel.request();
        let error = reference.judge(Trial::new(INPUT, b"1\n2\n"), b"0\n").unwrap_err();
        assert_eq!(error.blame(), Blame::Cancelled);
    }

    #[test]
    fn cases_are_numbered_across_batches() {
        let reference = reference("case = '{n}:{distance}'");
        let input = format!("{}\n{}", BATCH_CASES + 1, "1 2 0 3\n".repeat(BATCH_CASES + 1));
        let (text, count) = reference.answer(Path::new("1.in"), input.as_bytes()).unwrap();
        assert_eq!(count, 1025);
        assert!(text.ends_with("\n1024:1\n1025:1\n"));
    }
}
