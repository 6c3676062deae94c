//! A breadth-first search from both ends of a case, whose budget the sampler counts itself.

use fewest_puzzle::{Action, Board, Case};
use fewest_search::{SearchError, Solver};
use foldhash::HashSet;

/// Roughly the bytes that it takes to hold a board, besides its tiles.
const BOARD_OVERHEAD: u64 = 64;

/// The boards that have been reached from one end.
struct Side {
    actions: Vec<Action>,
    seen: HashSet<Board>,
    /// The boards of the latest layer, in the order in which they were found.
    frontier: Vec<Board>,
}

/// What came of adding a layer to one side.
enum Growth {
    /// It reached a board of the other side.
    Met,
    /// The two sides hold more boards than they may.
    OverLimit,
    /// The layer is complete.
    Complete,
}

/// Whether `case` has a solution in the puzzle of `solver`, or `None` if the search would have to
/// hold more than `budget` boards to tell. It is an error if the solver's memory runs out first.
pub(super) fn meet_in_the_middle(
    solver: &Solver,
    case: &Case,
    budget: u64,
) -> Result<Option<bool>, SearchError> {
    let puzzle = solver.puzzle();
    let start = puzzle.start(case);
    if puzzle.goals(case).contains(start) {
        return Ok(Some(true));
    }
    let moves = puzzle.moves_by_name();
    let forward: Vec<Action> = moves.iter().map(|&id| puzzle.get(id).action.clone()).collect();
    let mut from_goals =
        Side::new(puzzle.goals(case), forward.iter().map(Action::inverse).collect());
    let mut from_start = Side::new(std::slice::from_ref(start), forward);

    let allowed = solver.options().max_memory;
    let board_bytes = puzzle.shape.cells() as u64 + BOARD_OVERHEAD;
    let limit = budget.min(allowed / board_bytes);
    while !from_start.frontier.is_empty() && !from_goals.frontier.is_empty() {
        let growth = if from_start.frontier.len() <= from_goals.frontier.len() {
            from_start.grow(&from_goals, limit)
        } else {
            from_goals.grow(&from_start, limit)
        };
        match growth {
            Growth::Met => return Ok(Some(true)),
            Growth::OverLimit if limit == budget => return Ok(None),
            Growth::OverLimit => {
                let needed = budget * board_bytes;
                return Err(SearchError::Memory { boards: puzzle.boards(), needed, allowed });
            }
            Growth::Complete => {}
        }
    }
    Ok(Some(false))
}

impl Side {
    fn new(ends: &[Board], actions: Vec<Action>) -> Self {
        let mut seen = HashSet::default();
        let frontier = ends.iter().filter(|&end| seen.insert(end.clone())).cloned().collect();
        Self { actions, seen, frontier }
    }

    /// Adds the next layer, stopping early if it meets `other` or both hold over `limit` boards.
    fn grow(&mut self, other: &Side, limit: u64) -> Growth {
        for board in std::mem::take(&mut self.frontier) {
            let mut neighbour = board.clone();
            for action in &self.actions {
                if !action.apply(&board, &mut neighbour) || self.seen.contains(&neighbour) {
                    continue;
                }
                if other.seen.contains(&neighbour) {
                    return Growth::Met;
                }
                self.seen.insert(neighbour.clone());
                self.frontier.push(neighbour.clone());
                if (self.seen.len() + other.seen.len()) as u64 > limit {
                    return Growth::OverLimit;
                }
            }
        }
        Growth::Complete
    }
}

#[cfg(test)]
mod tests {
    use fewest_puzzle::Tile;
    use fewest_search::Options;

    use super::*;
    use crate::testing::rules;

    /// Searches a row in which only the first four of five tiles can be reordered.
    fn search(start: [u8; 5], budget: u64, max_memory: u64) -> Result<Option<bool>, SearchError> {
        let rules = rules(
            r#"goal = "a b c d e"
            moves = [{ cycles = [[0, 1]] }, { cycles = [[1, 2]] }, { cycles = [[2, 3]] }]"#,
        );
        let solver =
            Solver::new(rules.puzzle.clone(), Options { max_memory, ..Options::default() });
        meet_in_the_middle(&solver, &Board(start.map(Tile).to_vec()).into(), budget)
    }

    #[test]
    fn the_budget_decides_when_to_give_up() {
        assert_eq!(search([3, 2, 1, 0, 4], 100, 1 << 20).unwrap(), Some(true));
        assert_eq!(search([4, 1, 2, 3, 0], 100, 1 << 20).unwrap(), Some(false));
        assert_eq!(search([3, 2, 1, 0, 4], 10, 1 << 20).unwrap(), None);
    }

    #[test]
    fn a_lack_of_memory_is_an_error_and_not_a_reason_to_give_up() {
        let outcome = search([3, 2, 1, 0, 4], 100, 500);
        assert!(matches!(outcome, Err(SearchError::Memory { allowed: 500, .. })));
    }
}
