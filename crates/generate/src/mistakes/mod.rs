//! The mistakes that people make, derived from the definition, and what each would print.

mod catalogue;
mod diagnosis;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use fewest_check::{Reference, Solved};
use fewest_problem::{Piece, Sequences};
use fewest_puzzle::{Board, Case, MoveId, Puzzle};
use fewest_search::{Method, Options, Route, SearchError, Solver, Want};

pub use diagnosis::Diagnosis;

/// Up to this many boards, a mistaken puzzle gets a table of its own.
pub(crate) const MAX_TABLED_BOARDS: u64 = 1 << 22;

/// One way of getting the problem wrong.
pub(crate) struct Mistake {
    /// A short name that stays the same.
    pub name: String,
    /// Completes "the answers are those of".
    pub description: String,
    rule: Rule,
}

enum Rule {
    /// It solves another puzzle, rightly.
    Other(Box<OtherPuzzle>),
    /// It is right only up to this many moves.
    CutOff(u32),
    /// It searches one move past the limit.
    Overshoot(u32),
    /// It is wrong where nothing is to be done.
    Solved,
    /// It is wrong where nothing can be done.
    Unsolvable,
    /// It changes nothing, as its moves show.
    Harmless,
}

struct OtherPuzzle {
    puzzle: Arc<Puzzle>,
    /// The real move that each of its own is printed as, if there is one.
    printed_as: Vec<Option<MoveId>>,
    /// The cell that each cell is read from, if boards are misread.
    reading: Option<Vec<usize>>,
    solver: OnceLock<Solver>,
}

/// A route as it would be printed. A move that the real puzzle lacks makes it `Err`.
type Printed = Result<Option<Route>, ()>;

impl OtherPuzzle {
    fn solve(
        &self,
        reference: &Reference,
        cases: &[&Case],
        want: Want,
    ) -> Result<Vec<Printed>, SearchError> {
        let quiet = || Options {
            method: Method::Auto,
            store: None,
            progress: Arc::new(|_| ()),
            ..reference.solver.options().clone()
        };
        let solver = self.solver.get_or_init(|| Solver::new(self.puzzle.clone(), quiet()));
        let read = |board: &Board| {
            self.reading
                .as_ref()
                .map_or_else(|| board.clone(), |it| it.iter().map(|&cell| board[cell]).collect())
        };
        let cases: Vec<_> = cases
            .iter()
            .map(|case| Case { board: read(&case.board), goal: case.goal.as_ref().map(read) })
            .collect();
        let print = |route: Route| {
            let moves = route
                .moves
                .iter()
                .map(|id| self.printed_as[usize::from(id.0)])
                .collect::<Option<_>>();
            moves.map(|moves| Route { moves, ..route }).ok_or(())
        };
        Ok(solver
            .solve(&cases, want)?
            .into_iter()
            .map(|route| route.map(print).transpose())
            .collect())
    }

    fn differs(&self, reference: &Reference, solved: &Solved) -> Result<Vec<bool>, SearchError> {
        let (rules, want) = (&reference.rules, reference.want());
        let takes_any = want.moves
            && rules.output.moves == Sequences::Any
            && rules.output.case.count(&Piece::Distance) == 0;
        // Without a table, looking past the right distance could take for ever, and shows only
        // whether a longer sequence exists.
        let is_tabled = rules.puzzle.boards() <= MAX_TABLED_BOARDS.into();
        let mut by_horizon = BTreeMap::<_, Vec<_>>::new();
        for (index, route) in solved.routes.iter().enumerate() {
            let horizon =
                route.as_ref().filter(|_| !is_tabled).map(|it| it.distance).or(want.horizon);
            by_horizon.entry(horizon).or_default().push(index);
        }
        let mut differs = vec![false; solved.cases.len()];
        for (horizon, indices) in by_horizon {
            let cases =
                |indices: &[usize]| indices.iter().map(|&at| &solved.cases[at]).collect::<Vec<_>>();
            let found =
                match self.solve(reference, &cases(&indices), Want { horizon, moves: false }) {
                    Err(_) if !is_tabled && horizon.is_none() => continue,
                    found => found?,
                };
            let mut undecided = Vec::new();
            for (&at, theirs) in indices.iter().zip(found) {
                match (&solved.routes[at], theirs.ok().flatten()) {
                    (Some(right), Some(theirs))
                        if takes_any || right.distance == theirs.distance =>
                    {
                        undecided.push(at)
                    }
                    (Some(_), None) if takes_any && !is_tabled => {}
                    (right, theirs) => differs[at] = right.is_some() || theirs.is_some(),
                }
            }
            undecided.retain(|_| want.moves);
            for (&at, theirs) in undecided.iter().zip(self.solve(
                reference,
                &cases(&undecided),
                Want { horizon, moves: true },
            )?) {
                let (case, right) = (&solved.cases[at], &solved.routes[at]);
                let works = |route: &Route| {
                    let boards = rules.puzzle.replay(case, &route.moves);
                    boards.len() > route.moves.len()
                        && rules.puzzle.goals(case).contains(&boards[route.moves.len()])
                };
                differs[at] = !theirs.is_ok_and(|it| {
                    it == *right
                        || (rules.output.moves != Sequences::First
                            && it.as_ref().is_some_and(works))
                });
            }
        }
        Ok(differs)
    }
}

impl Mistake {
    /// The mistakes for a puzzle whose cases need at most `deepest` moves.
    pub fn all(reference: &Reference, deepest: Option<u32>) -> Vec<Self> {
        catalogue::derive(&reference.rules, deepest)
    }

    /// Whether its moves alone show that it changes no answer.
    pub fn is_harmless(&self) -> bool {
        matches!(self.rule, Rule::Harmless)
    }

    /// For each case, whether the checker would reject what this mistake prints.
    pub fn differs(
        &self,
        reference: &Reference,
        solved: &Solved,
    ) -> Result<Vec<bool>, SearchError> {
        let each = |test: &dyn Fn(Option<u32>) -> bool| {
            solved.routes.iter().map(|it| test(it.as_ref().map(|it| it.distance))).collect()
        };
        Ok(match &self.rule {
            Rule::Other(other) => other.differs(reference, solved)?,
            Rule::CutOff(most) => each(&|distance| distance > Some(*most)),
            Rule::Solved => each(&|distance| distance == Some(0)),
            Rule::Unsolvable => each(&|distance| distance.is_none()),
            Rule::Harmless => each(&|_| false),
            Rule::Overshoot(most) => {
                let further = reference
                    .solver
                    .solve(&solved.cases, Want { horizon: Some(*most), moves: false })?;
                further
                    .iter()
                    .map(|route| route.as_ref().is_some_and(|it| it.distance == *most))
                    .collect()
            }
        })
    }
}
