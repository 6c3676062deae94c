//! Naming the mistake behind a solution's wrong answers.

use crate::test::Contents;

/// Knows the usual mistakes in a problem, and recognises them by the answers that they give.
pub trait Diagnoser {
    /// A sentence on the mistake that accounts for every observed answer, right or wrong.
    /// It is `None` if no known mistake does, or if that cannot be worked out.
    fn diagnose(&self, observations: &[Observation<'_>]) -> Option<String>;
}

/// How a solution answered one input.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Observation<'a> {
    /// The input, which need not be read unless a mistake is still suspected by then.
    pub input: &'a Contents,
    /// What the solution printed, or `None` if that was right.
    pub wrong_output: Option<&'a str>,
}

impl<'a> Observation<'a> {
    /// An input that was answered rightly.
    pub fn right(input: &'a Contents) -> Self {
        Self { input, wrong_output: None }
    }

    /// An input that was answered wrongly, with `output`.
    pub fn wrong(input: &'a Contents, output: &'a str) -> Self {
        Self { input, wrong_output: Some(output) }
    }
}
