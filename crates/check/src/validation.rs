//! Holding well-formed cases to what the problem promises: that they can be solved, and in how
//! many moves.

use std::fmt;
use std::path::Path;

use fewest_files::{Diagnostic, Fault, counted};
use fewest_problem::Rules;
use fewest_puzzle::Case;
use fewest_search::{Query, SearchError, Solver};

/// About what it costs to decide whether one case can be solved by algebra: that is, by an
/// argument such as parity, with no search.
const ALGEBRA_NANOSECONDS_PER_CASE: u64 = 1000;

/// A promise that a case breaks. It displays as the words that follow "case 3".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Violation {
    /// It cannot be solved, and the problem has no answer for that.
    Unsolvable,
    /// It can be solved, but not within the promised number of moves.
    TooFar { promised: u32 },
    /// It can be solved in fewer than the promised number of moves.
    TooNear { promised: u32 },
}

impl fmt::Display for Violation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Unsolvable => {
                out.write_str("cannot be solved, and [output] gives no `unreachable` answer")
            }
            Self::TooFar { promised } => {
                let moves = counted(promised, "move");
                write!(out, "needs more than {moves}, which is `max-distance` in [input]")
            }
            Self::TooNear { promised } => {
                let moves = counted(promised, "move");
                write!(out, "needs fewer than {moves}, which is `min-distance` in [input]")
            }
        }
    }
}

/// A case that the problem does not allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Forbidden {
    /// Its position in the input, from 0.
    pub index: usize,
    pub violation: Violation,
}

impl Forbidden {
    /// Points at the case, which begins at `offset` in the input `text` of the file at `path`.
    pub fn locate(self, path: &Path, text: &[u8], offset: usize) -> Diagnostic {
        let message = format!("case {} {}", self.index + 1, self.violation);
        Fault::new(offset..text.len(), message).locate(path, text)
    }
}

/// The first of `cases` that the problem does not allow.
pub(crate) fn first_forbidden(
    rules: &Rules,
    solver: &Solver,
    cases: &[Case],
) -> Result<Option<Forbidden>, SearchError> {
    let promised = rules.input.min_distance();
    let mut too_near = None;
    if promised > 0 {
        let is_near = solvable_within(solver, cases, Some(promised - 1))?;
        too_near = is_near.iter().position(|&is_near| is_near);
    }
    let earlier_cases = &cases[..too_near.unwrap_or(cases.len())];
    let too_near =
        too_near.map(|index| Forbidden { index, violation: Violation::TooNear { promised } });
    Ok(first_beyond_reach(rules, solver, earlier_cases)?.or(too_near))
}

/// The first of `cases` that has no solution, or only too long a one, where the problem forbids that.
fn first_beyond_reach(
    rules: &Rules,
    solver: &Solver,
    cases: &[Case],
) -> Result<Option<Forbidden>, SearchError> {
    let promise = rules.input.max_distance;
    let allows_unsolvable = rules.output.unreachable.is_some();
    if allows_unsolvable && promise.is_none() {
        return Ok(None);
    }
    let solved_in_time = solvable_within(solver, cases, promise)?;
    for (index, case) in cases.iter().enumerate() {
        if solved_in_time[index] {
            continue;
        }
        if let Some(promised) = promise
            && is_solvable(solver, case)?
        {
            return Ok(Some(Forbidden { index, violation: Violation::TooFar { promised } }));
        }
        if !allows_unsolvable {
            return Ok(Some(Forbidden { index, violation: Violation::Unsolvable }));
        }
    }
    Ok(None)
}

/// Whether each case can be solved in at most `horizon` moves, or at all if there is no horizon.
fn solvable_within(
    solver: &Solver,
    cases: &[Case],
    horizon: Option<u32>,
) -> Result<Vec<bool>, SearchError> {
    let algebra_work = ALGEBRA_NANOSECONDS_PER_CASE * cases.len() as u64;
    let is_table_cheaper = || solver.table_work().is_ok_and(|work| work < algebra_work);
    // Algebra knows nothing of distances, so it is no help against a horizon.
    if horizon.is_none() && !is_table_cheaper() {
        let decided: Option<Vec<bool>> =
            cases.iter().map(|case| solvable_by_algebra(solver, case)).collect();
        if let Some(solvable) = decided {
            return Ok(solvable);
        }
    }
    let routes = solver.solve(cases, Query { horizon, moves: false })?;
    Ok(routes.iter().map(Option::is_some).collect())
}

/// Whether `case` can be solved in any number of moves.
fn is_solvable(solver: &Solver, case: &Case) -> Result<bool, SearchError> {
    match solvable_by_algebra(solver, case) {
        Some(solvable) => Ok(solvable),
        None => Ok(solver.solve_one(case, Query::default())?.is_some()),
    }
}

/// Whether `case` can be solved, or `None` if only a search can tell.
fn solvable_by_algebra(solver: &Solver, case: &Case) -> Option<bool> {
    let puzzle = solver.puzzle();
    solver.reach().connects(puzzle.start(case), puzzle.goals(case))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use fewest_problem::Strictness;

    use super::*;
    use crate::fixtures::reference;

    /// Boards that need 1 move, cannot be solved, and need 6 moves.
    const INPUT: &[u8] = b"3\n1 2 0 3\n2 1 3 0\n0 3 2 1\n";

    fn forbidden(output_table: &str, promise: Option<u32>) -> Option<Forbidden> {
        let mut reference = reference(output_table);
        Arc::get_mut(&mut reference.rules).unwrap().input.max_distance = promise;
        let input = reference.rules.read_input(INPUT, Strictness::Exact).unwrap();
        first_forbidden(&reference.rules, &reference.solver, &input.cases).unwrap()
    }

    #[test]
    fn an_unsolvable_case_needs_an_answer_of_its_own() {
        let unsolvable = Forbidden { index: 1, violation: Violation::Unsolvable };
        assert_eq!(forbidden("", None), Some(unsolvable));
        assert_eq!(forbidden("", Some(5)), Some(unsolvable));
        assert_eq!(forbidden("unreachable = -1", None), None);
    }

    #[test]
    fn a_promised_distance_binds_only_cases_that_can_be_solved() {
        let too_far = Forbidden { index: 2, violation: Violation::TooFar { promised: 5 } };
        assert_eq!(forbidden("unreachable = -1", Some(5)), Some(too_far));
        assert_eq!(forbidden("unreachable = -1", Some(6)), None);
    }
}
