//! One way of getting a problem wrong, and the cases on which that shows.

use std::time::Duration;

use fewest_check::{Reference, Solved};
use fewest_puzzle::{Move, MoveId, Puzzle};
use fewest_search::{Query, SearchError};
use fewest_task::{Context, Event};

use crate::sampler1::mistakes::wrong_puzzle::{HardCases, WrongPuzzle};

/// One way of getting the problem wrong.
pub(crate) struct Mistake {
    /// A short name, which audits show.
    pub name: String,
    /// Completes the sentence "your answers are those of ...".
    pub description: String,
    pub(super) behaviour: Behaviour,
    /// What is told each time that the mistake is tried.
    listener: Option<Context>,
}

/// What a solution with a mistake does.
pub(super) enum Behaviour {
    /// It correctly solves a puzzle that is not quite the real one.
    SolvesWrongPuzzle(Box<WrongPuzzle>),
    /// It is right only on cases that need at most this many moves.
    StopsAt(u32),
    /// It solves cases that need this many moves, which is one more than the limit allows.
    OvershootsTo(u32),
    /// It is wrong where the board is already solved.
    FailsOnSolved,
    /// It is wrong where the answer is "unreachable".
    FailsOnUnreachable,
    /// It gives the same answers as a right solution, as the moves alone show.
    Harmless,
}

impl Mistake {
    pub(super) fn new(name: &str, description: &str, behaviour: Behaviour) -> Self {
        Self {
            name: name.to_owned(),
            description: description.to_owned(),
            behaviour,
            listener: None,
        }
    }

    /// The mistake of solving `real` with other `moves`, each of which is printed as the real one.
    pub fn of_moves(name: &str, description: &str, real: &Puzzle, moves: Vec<Move>) -> Self {
        let printed_as = (0..moves.len() as u16).map(|index| Some(MoveId(index))).collect();
        let wrong = WrongPuzzle::new(Puzzle { moves, ..real.clone() }, printed_as);
        Self::new(name, description, Behaviour::SolvesWrongPuzzle(Box::new(wrong)))
    }

    /// Makes it emit an event to `context` each time that it is tried.
    pub fn announce_to(&mut self, context: &Context) {
        self.listener = Some(context.clone());
    }

    /// Makes trying it fail where one case would take longer than `patience`. It must be set before
    /// the first try, and never where a byte is decided.
    pub fn set_patience(&mut self, patience: Duration) {
        if let Behaviour::SolvesWrongPuzzle(puzzle) = &mut self.behaviour {
            puzzle.set_patience(patience);
        }
    }

    /// Whether it is known without a search that it changes no answer.
    pub fn is_harmless(&self) -> bool {
        matches!(self.behaviour, Behaviour::Harmless)
    }

    /// The puzzle that it solves in place of the real one, if it is that kind of mistake.
    pub fn wrong_puzzle(&self) -> Option<&WrongPuzzle> {
        match &self.behaviour {
            Behaviour::SolvesWrongPuzzle(puzzle) => Some(puzzle),
            _ => None,
        }
    }

    /// For each case, whether the checker would reject what this mistake prints. The outcome does
    /// not depend on the search engine, unless it is an error.
    pub fn is_wrong_on(
        &self,
        reference: &Reference,
        solved: &Solved,
    ) -> Result<Vec<bool>, SearchError> {
        self.judge(reference, solved, HardCases::FrozenBudget)
    }

    /// As [`is_wrong_on`](Self::is_wrong_on), but it goes as far with unsolvable cases as the engine
    /// can, and takes the mistake to be right on them if it fails. This must never decide a byte.
    pub fn is_known_wrong_on(
        &self,
        reference: &Reference,
        solved: &Solved,
    ) -> Result<Vec<bool>, SearchError> {
        self.judge(reference, solved, HardCases::BestEffort)
    }

    fn judge(
        &self,
        reference: &Reference,
        solved: &Solved,
        hard_cases: HardCases,
    ) -> Result<Vec<bool>, SearchError> {
        if let Some(listener) = &self.listener {
            listener.emit(Event::TryingMistake { name: &self.name });
        }
        match &self.behaviour {
            Behaviour::SolvesWrongPuzzle(puzzle) => {
                puzzle.is_wrong_on(reference, solved, hard_cases)
            }
            Behaviour::StopsAt(most) => Ok(by_distance(solved, |distance| distance > Some(*most))),
            Behaviour::FailsOnSolved => Ok(by_distance(solved, |distance| distance == Some(0))),
            Behaviour::FailsOnUnreachable => Ok(by_distance(solved, |distance| distance.is_none())),
            Behaviour::Harmless => Ok(vec![false; solved.cases.len()]),
            Behaviour::OvershootsTo(depth) => {
                let query = Query { horizon: Some(*depth), moves: false };
                let routes = reference.solver.solve(&solved.cases, query)?;
                let distances = routes.into_iter().map(|route| route.map(|route| route.distance));
                Ok(distances.map(|distance| distance == Some(*depth)).collect())
            }
        }
    }
}

/// Applies `test` to each case's right distance, which is `None` for "unreachable".
fn by_distance(solved: &Solved, test: impl Fn(Option<u32>) -> bool) -> Vec<bool> {
    solved.routes.iter().map(|route| test(route.as_ref().map(|route| route.distance))).collect()
}
