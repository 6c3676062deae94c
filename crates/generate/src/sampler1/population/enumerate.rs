//! Listing every legal case of a small puzzle.

use fewest_puzzle::{Board, Case, Ends, Puzzle};

/// Every legal case, by goal and then by board, or `None` if there are more than `limit`.
pub(super) fn legal_cases(puzzle: &Puzzle, limit: u64) -> Option<Vec<Case>> {
    let gives_goal = matches!(puzzle.ends, Ends::Open(_));
    let boards_per_case = if gives_goal { 2 } else { 1 };
    if puzzle.boards().pow(boards_per_case) > limit.into() {
        return None;
    }
    if !gives_goal {
        return Some(legal_boards(puzzle).map(Case::from).collect());
    }
    let mut cases = Vec::new();
    for goal in legal_boards(puzzle) {
        for board in legal_boards(puzzle) {
            cases.push(Case { board, goal: Some(goal.clone()) });
        }
    }
    Some(cases)
}

/// Every legal board, in order.
fn legal_boards(puzzle: &Puzzle) -> impl Iterator<Item = Board> {
    let first = puzzle.stock.first(puzzle.shape.cells());
    std::iter::successors(Some(first), |board| {
        let mut next = board.clone();
        puzzle.stock.advance(&mut next).then_some(next)
    })
}
