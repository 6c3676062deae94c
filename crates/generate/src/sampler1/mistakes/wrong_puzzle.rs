//! A puzzle that differs a little from the real one, and the answers that solving it gives.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use fewest_check::{Reference, Solved};
use fewest_problem::{Piece, Rules, Sequences};
use fewest_puzzle::{Board, Case, MoveId, Puzzle};
use fewest_search::{Query, Route, SearchError, Solver};

use crate::sampler1::mistakes::unsolvable::solvable_within_budget;
use crate::sampler1::thresholds::is_small;

/// In a puzzle with this many moves or more, a route leaves most of them unused.
const MANY_MOVES: usize = 16;

/// The puzzle that a mistaken solution solves.
pub(crate) struct WrongPuzzle {
    puzzle: Arc<Puzzle>,
    /// For each of its moves, the real move that it is printed as, if there is one.
    printed_as: Vec<Option<MoveId>>,
    /// If boards are misread, the cell of the real board that each cell is read from.
    misreading: Option<Vec<usize>>,
    /// Whether it has only moves and goals of the real puzzle, and so solves no unsolvable case.
    is_restriction: bool,
    /// The real move that it lacks, if that is all that differs.
    left_out: Option<MoveId>,
    /// How long the search for one case may take.
    patience: Duration,
    solver: OnceLock<Solver>,
}

/// What a mistaken solution prints for one case.
pub(crate) enum Printed {
    /// It says that the case has no solution.
    Unreachable,
    /// It gives this distance, and these moves of the real puzzle if moves were asked for.
    Route(Route),
    /// Its sequence holds a move that the real puzzle lacks.
    UnknownMove,
}

/// What is done with the unsolvable cases of a large puzzle. No distance bounds the search for
/// them in the wrong puzzle, so it may be hopeless.
#[derive(Clone, Copy)]
pub(super) enum HardCases {
    /// The sampler's own budgets say when to give up. An error of the engine is passed on.
    FrozenBudget,
    /// The engine tries, and if it cannot finish, the cases count as answered rightly.
    BestEffort,
}

impl WrongPuzzle {
    pub(super) fn new(puzzle: Puzzle, printed_as: Vec<Option<MoveId>>) -> Self {
        Self {
            puzzle: Arc::new(puzzle),
            printed_as,
            misreading: None,
            is_restriction: false,
            left_out: None,
            patience: Duration::MAX,
            solver: OnceLock::new(),
        }
    }

    /// Makes it read each cell from the given cell of the real board.
    pub(super) fn with_misreading(self, sources: Vec<usize>) -> Self {
        Self { misreading: Some(sources), ..self }
    }

    /// Records that it has only moves and goals of the real puzzle.
    pub(super) fn known_as_restriction(self) -> Self {
        Self { is_restriction: true, ..self }
    }

    /// Records that it is the real puzzle without this one move.
    pub(super) fn known_to_lack(self, left_out: MoveId) -> Self {
        Self { left_out: Some(left_out), ..self.known_as_restriction() }
    }

    /// Makes a search fail if it would take longer than `patience`. It must be set before the first.
    pub(super) fn set_patience(&mut self, patience: Duration) {
        self.patience = patience;
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    fn solver(&self, reference: &Reference) -> &Solver {
        let variant = || reference.solver.for_variant(self.puzzle.clone());
        self.solver.get_or_init(|| variant().with_patience(self.patience))
    }

    /// Whether the right `route` is known to be this puzzle's too, as it avoids the move left out.
    fn also_allows(&self, route: &Route) -> bool {
        let has_moves = route.moves.len() == route.distance as usize;
        has_moves && self.left_out.is_some_and(|left_out| !route.moves.contains(&left_out))
    }

    /// The cases as the mistaken solution reads them.
    fn read<'c>(&self, cases: impl IntoIterator<Item = &'c Case>) -> Vec<Case> {
        let read_board = |board: &Board| match &self.misreading {
            Some(sources) => sources.iter().map(|&source| board[source]).collect(),
            None => board.clone(),
        };
        let read_case = |case: &Case| Case {
            board: read_board(&case.board),
            goal: case.goal.as_ref().map(read_board),
        };
        cases.into_iter().map(read_case).collect()
    }

    /// What the mistaken solution prints for each case.
    pub fn answers<'c>(
        &self,
        reference: &Reference,
        cases: impl IntoIterator<Item = &'c Case>,
        query: Query,
    ) -> Result<Vec<Printed>, SearchError> {
        let routes = self.solver(reference).solve(&self.read(cases), query)?;
        Ok(routes.into_iter().map(|route| self.print(route)).collect())
    }

    fn print(&self, route: Option<Route>) -> Printed {
        let Some(mut route) = route else { return Printed::Unreachable };
        for id in &mut route.moves {
            let MoveId(index) = *id;
            let Some(real_id) = self.printed_as[usize::from(index)] else {
                return Printed::UnknownMove;
            };
            *id = real_id;
        }
        Printed::Route(route)
    }

    /// For each case, whether the checker would reject what the mistaken solution prints.
    pub(super) fn is_wrong_on(
        &self,
        reference: &Reference,
        solved: &Solved,
        hard_cases: HardCases,
    ) -> Result<Vec<bool>, SearchError> {
        let is_large = !is_small(&reference.rules.puzzle);
        // In a large puzzle, looking past the right distance could take for ever. It would show
        // only whether a longer sequence exists.
        let mut by_horizon = BTreeMap::<Option<u32>, Vec<usize>>::new();
        for (index, route) in solved.routes.iter().enumerate() {
            let horizon = match route {
                None if self.is_restriction => continue,
                Some(route) if self.also_allows(route) => continue,
                Some(route) if is_large => Some(route.distance),
                _ => reference.rules.output.max_distance,
            };
            by_horizon.entry(horizon).or_default().push(index);
        }
        let mut is_wrong = vec![false; solved.cases.len()];
        for (horizon, indices) in by_horizon {
            let wrong_indices = if is_large && horizon.is_none() {
                self.wrongly_solved(reference, solved, indices, hard_cases)?
            } else {
                self.wrong_within(reference, solved, &indices, horizon)?
            };
            for index in wrong_indices {
                is_wrong[index] = true;
            }
        }
        Ok(is_wrong)
    }

    /// Those of `indices`, which are all unsolvable cases, that have a solution in this puzzle.
    /// There are none if the search for any of them is given up.
    fn wrongly_solved(
        &self,
        reference: &Reference,
        solved: &Solved,
        indices: Vec<usize>,
        hard_cases: HardCases,
    ) -> Result<Vec<usize>, SearchError> {
        let solver = self.solver(reference);
        let cases = self.read(indices.iter().map(|&index| &solved.cases[index]));
        let is_solvable = match hard_cases {
            HardCases::FrozenBudget => solvable_within_budget(solver, &cases)?,
            HardCases::BestEffort => solvable_if_known(solver, &cases)?,
        };
        let Some(is_solvable) = is_solvable else { return Ok(Vec::new()) };
        let solvable = indices.into_iter().zip(is_solvable).filter(|(_, solvable)| *solvable);
        Ok(solvable.map(|(index, _)| index).collect())
    }

    /// Those of `indices` that are answered wrongly, when this puzzle is searched up to `horizon`.
    fn wrong_within(
        &self,
        reference: &Reference,
        solved: &Solved,
        indices: &[usize],
        horizon: Option<u32>,
    ) -> Result<Vec<usize>, SearchError> {
        let any_length_will_do = accepts_any_length(&reference.rules);
        let may_find_longer = any_length_will_do && !is_small(&reference.rules.puzzle);
        let cases = self.read(indices.iter().map(|&index| &solved.cases[index]));
        let routes = self.solver(reference).solve(&cases, Query { horizon, moves: false })?;
        let mut wrong = Vec::new();
        let mut right_in_length = Vec::new();
        for (&index, found) in indices.iter().zip(routes) {
            match (&solved.routes[index], found) {
                (Some(right), Some(found))
                    if any_length_will_do || found.distance == right.distance =>
                {
                    right_in_length.push(index);
                }
                // A right sequence may lie past the horizon, so the mistake is not proven wrong.
                (Some(_), None) if may_find_longer => {}
                (None, None) => {}
                _ => wrong.push(index),
            }
        }
        if reference.rules.output.has_moves() {
            let cases = right_in_length.iter().map(|&index| &solved.cases[index]);
            let answers = self.answers(reference, cases, Query { horizon, moves: true })?;
            for (index, printed) in right_in_length.into_iter().zip(answers) {
                if !is_accepted_sequence(&reference.rules, solved, index, &printed) {
                    wrong.push(index);
                }
            }
        }
        Ok(wrong)
    }
}

/// Answers cases that mistakes are to be tried on. In a large puzzle with many moves, each route lists
/// its moves. Leaving out a move that is not listed cannot change the answer, so that needs no search.
pub(crate) fn solve_for_mistakes(
    reference: &Reference,
    cases: Vec<Case>,
) -> Result<Solved, SearchError> {
    let query = reference.query();
    let moves = query.moves || is_worth_listing_moves(&reference.rules.puzzle);
    let routes = reference.solver.solve(&cases, Query { moves, ..query })?;
    Ok(Solved { cases, routes })
}

/// Whether listing the moves of each route costs less than the searches that this spares.
pub(crate) fn is_worth_listing_moves(puzzle: &Puzzle) -> bool {
    puzzle.moves.len() >= MANY_MOVES && !is_small(puzzle)
}

/// For each case, whether the puzzle of `solver` solves it. It is `None` if the engine cannot tell.
fn solvable_if_known(solver: &Solver, cases: &[Case]) -> Result<Option<Vec<bool>>, SearchError> {
    let puzzle = solver.puzzle();
    let connects = |case| solver.reach().connects(puzzle.start(case), puzzle.goals(case));
    if let Some(by_algebra) = cases.iter().map(connects).collect() {
        return Ok(Some(by_algebra));
    }
    match solver.solve(cases, Query::default()) {
        Ok(routes) => Ok(Some(routes.iter().map(Option::is_some).collect())),
        Err(SearchError::Cancelled) => Err(SearchError::Cancelled),
        Err(_) => Ok(None),
    }
}

/// Whether an answer is a sequence that need not be shortest, with no distance beside it.
fn accepts_any_length(rules: &Rules) -> bool {
    let output = &rules.output;
    output.has_moves() && output.moves == Sequences::Any && output.case.count(&Piece::Distance) == 0
}

/// Whether the checker accepts the moves printed for case `index`, given that their number is fine.
fn is_accepted_sequence(rules: &Rules, solved: &Solved, index: usize, printed: &Printed) -> bool {
    let Printed::Route(route) = printed else { return false };
    if solved.routes[index].as_ref() == Some(route) {
        return true;
    }
    if rules.output.moves == Sequences::First {
        return false;
    }
    let case = &solved.cases[index];
    let boards = rules.puzzle.replay(case, &route.moves);
    // The replay stops early at a move that is not possible.
    boards.get(route.moves.len()).is_some_and(|last| rules.puzzle.goals(case).contains(last))
}
