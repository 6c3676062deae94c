//! Listing every legal case of a small puzzle.

use fewest_puzzle::{Board, Case, Ends, Puzzle};

/// Every legal case, by goal and then by board, or `None` if there are more than `limit`.
pub(super) fn legal_cases(puzzle: &Puzzle, limit: u64) -> Option<impl Iterator<Item = Case>> {
    let gives_goal = matches!(puzzle.ends, Ends::Open(_));
    let boards_per_case = if gives_goal { 2 } else { 1 };
    if puzzle.boards().pow(boards_per_case) > limit.into() {
        return None;
    }
    let goals = if gives_goal { legal_boards(puzzle).map(Some).collect() } else { vec![None] };
    let with_goal = |goal: Option<Board>| {
        legal_boards(puzzle).map(move |board| Case { board, goal: goal.clone() })
    };
    Some(goals.into_iter().flat_map(with_goal))
}

/// Every legal board, in order.
fn legal_boards(puzzle: &Puzzle) -> impl Iterator<Item = Board> {
    let first = puzzle.stock.first(puzzle.shape.cells());
    std::iter::successors(Some(first), |board| {
        let mut next = board.clone();
        puzzle.stock.advance(&mut next).then_some(next)
    })
}
