//! A wrong answer as plain data, complete enough to show or to try again.

use fewest_files::printable;
use serde::{Deserialize, Serialize};

use crate::escape::Escape;

/// An input that a solution gets wrong.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counterexample {
    /// A valid input.
    pub input: String,
    /// A right output for it.
    pub expected: String,
    /// What the solution printed.
    pub got: String,
    /// The wrong case's number, from 1, in the input that was run, and how many cases that had.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub case: Option<(usize, usize)>,
    /// What proves the right answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proof: Option<Proof>,
    /// Where the solution's own moves lead, if it printed any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attempt: Vec<Frame>,
}

/// A case and its answer, ready to be drawn with no knowledge of the problem.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof {
    /// The start, and the state after each move.
    pub frames: Vec<Frame>,
    /// The moves of a best solution, if there is one. Where moves have costs, this still counts moves.
    pub distance: Option<u32>,
    /// The goal, where the case gives it and the frames do not end on it.
    pub goal: Option<Frame>,
    /// Why there is no solution.
    pub reason: Option<String>,
}

/// One state of a [`Proof`], as a grid of text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    /// The move that led here, or `start` or `goal`.
    pub label: String,
    /// The text of each cell, row by row.
    pub rows: Vec<Vec<String>>,
}

impl Frame {
    /// A state that is drawn as lines of text. Each line is a row of one cell.
    pub fn of_lines(label: String, lines: Vec<String>) -> Self {
        Self { label, rows: lines.into_iter().map(|line| vec![line]).collect() }
    }

    /// Whether it is lines of text, and not a board of several columns.
    pub fn is_text(&self) -> bool {
        self.rows.iter().all(|row| row.len() == 1)
    }

    /// Its lines, each cut into runs that are or are not as in the frame `before`. A run that has
    /// changed comes with `true`.
    pub fn changes_since(&self, before: &Self) -> Vec<Vec<(String, bool)>> {
        let runs_of = |(number, row): (usize, &Vec<String>)| {
            let earlier = before.rows.get(number).map(|row| row.concat()).unwrap_or_default();
            let mut earlier = earlier.chars();
            let mut runs: Vec<(String, bool)> = Vec::new();
            for character in row.concat().chars() {
                let has_changed = earlier.next() != Some(character);
                match runs.last_mut() {
                    Some((run, is_changed)) if *is_changed == has_changed => run.push(character),
                    _ => runs.push((character.into(), has_changed)),
                }
            }
            runs
        };
        self.rows.iter().enumerate().map(runs_of).collect()
    }
}

impl Escape for Counterexample {
    fn escaped(&self) -> Self {
        Self {
            input: printable(&self.input),
            expected: printable(&self.expected),
            got: printable(&self.got),
            case: self.case,
            proof: self.proof.escaped(),
            attempt: self.attempt.escaped(),
        }
    }
}

impl Escape for Proof {
    fn escaped(&self) -> Self {
        Self {
            frames: self.frames.escaped(),
            distance: self.distance,
            goal: self.goal.escaped(),
            reason: self.reason.escaped(),
        }
    }
}

impl Escape for Frame {
    fn escaped(&self) -> Self {
        Self { label: self.label.escaped(), rows: self.rows.escaped() }
    }
}
