//! The right answers that an output is held to, and the rejections that every checker shares.

use fewest_problem::Rules;
use fewest_puzzle::MoveId;
use fewest_search::Route;
use fewest_task::compare::{contrast, quoted};
use fewest_task::{Author, text_of};

use crate::rejection::{Rejection, WrongCase};
use crate::solved::{Solved, write_answer};

/// A rejection keeps this much of what was printed for the wrong case.
const MAX_GOT_BYTES: usize = 4096;

/// The right answers to one input. Its methods take a case's position, from 0.
#[derive(Clone, Copy)]
pub(super) struct AnswerKey<'a> {
    pub rules: &'a Rules,
    pub solved: &'a Solved,
    /// Whom messages are worded for.
    pub author: Author,
}

impl<'a> AnswerKey<'a> {
    pub fn case_count(self) -> usize {
        self.solved.cases.len()
    }

    /// The reference's solution to a case, or `None` if its answer is "unreachable".
    pub fn route(self, index: usize) -> Option<&'a Route> {
        self.solved.routes[index].as_ref()
    }

    /// Replaces `text` with the reference's answer to a case, so that a loop can reuse one string.
    pub fn write_expected(self, index: usize, text: &mut String) {
        text.clear();
        write_answer(self.rules, index, self.route(index), text);
        text.drain(..self.text_before(index).len());
    }

    /// What stands between a case's answer and the one before it.
    pub fn text_before(self, index: usize) -> &'a str {
        if index == 0 { "" } else { self.rules.output.between() }
    }

    /// Rejects an output that has `got` in place of what stands before a case's answer.
    pub fn reject_text_before(self, index: usize, got: &[u8]) -> Rejection {
        let message = if got.is_empty() {
            self.describe_early_end(index)
        } else {
            format!(
                "expected {} between two answers, found {}",
                quoted(self.text_before(index).trim().as_bytes()),
                quoted(got)
            )
        };
        self.reject(index, got, Vec::new(), message)
    }

    /// The message for an answer that is simply not the `expected` one.
    pub fn describe_difference(self, got: &[u8], expected: &str) -> String {
        contrast(self.author, got, expected.as_bytes())
    }

    /// The message for an output that ends before a case's answer.
    pub fn describe_early_end(self, index: usize) -> String {
        format!("too few answers: the output ends after {index} of {}", self.case_count())
    }

    /// Rejects `got` as the answer to a case. `attempt` is the moves that it spells out, if any.
    pub fn reject(
        self,
        index: usize,
        got: &[u8],
        attempt: Vec<MoveId>,
        message: String,
    ) -> Rejection {
        let wrong = WrongCase { attempt, ..self.wrong_case(index, got) };
        Rejection { message, case: Some(Box::new(wrong)), diff: Vec::new() }
    }

    /// Rejects an output whose answers are all right, but which goes on with the word `extra`.
    pub fn reject_surplus(self, extra: &[u8]) -> Rejection {
        let mut last = self.wrong_case(self.case_count() - 1, extra);
        last.got = format!("{}\n{}", last.expected, last.got);
        last.is_surplus = true;
        let message = format!("extra output after the last answer: {}", quoted(extra));
        Rejection { message, case: Some(Box::new(last)), diff: Vec::new() }
    }

    /// A case with its right answer beside `got`.
    fn wrong_case(self, index: usize, got: &[u8]) -> WrongCase {
        let mut expected = String::new();
        self.write_expected(index, &mut expected);
        expected.pop();
        let got = got.trim_ascii_end();
        WrongCase {
            index,
            count: self.case_count(),
            case: self.solved.cases[index].clone(),
            expected,
            got: text_of(&got[..got.len().min(MAX_GOT_BYTES)]),
            is_surplus: false,
            attempt: Vec::new(),
        }
    }
}
