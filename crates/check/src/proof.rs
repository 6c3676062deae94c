//! What proves an answer: the boards along a solution, or the reason that there is none.

use fewest_puzzle::{Board, Case, Ends, MoveId, Puzzle};
use fewest_search::{Obstacle, SearchError, Want};
use fewest_task::{Frame, Proof};

use crate::Reference;

/// The most moves that are drawn.
const MAX_FRAMES: usize = 400;

/// Draws `board`.
pub fn frame(puzzle: &Puzzle, label: &str, board: &Board) -> Frame {
    let row = |row: &[_]| row.iter().map(|&tile| puzzle.name_of(tile).to_owned()).collect();
    Frame { label: label.to_owned(), rows: board.chunks(puzzle.shape.columns).map(row).collect() }
}

impl Reference {
    /// The start of `case` and the board after each of `moves`, as far as they are possible.
    pub fn frames(&self, case: &Case, moves: &[MoveId]) -> Vec<Frame> {
        let (puzzle, moves) = (&self.rules.puzzle, &moves[..moves.len().min(MAX_FRAMES)]);
        let labels =
            std::iter::once("start").chain(moves.iter().map(|&id| puzzle.get(id).name.as_str()));
        labels
            .zip(puzzle.replay(case, moves))
            .map(|(label, board)| frame(puzzle, label, &board))
            .collect()
    }

    /// Proves the answer to `case`, looking no further than `horizon`.
    pub fn prove(&self, case: &Case, horizon: Option<u32>) -> Result<Proof, SearchError> {
        if let Some(route) = self.solver.solve_one(case, Want { horizon, moves: true })? {
            let frames = self.frames(case, &route.moves);
            return Ok(Proof { frames, distance: Some(route.distance), goal: None, reason: None });
        }
        let puzzle = &self.rules.puzzle;
        let obstacle = |goal: &Board| self.solver.reach().judge(puzzle.start(case), goal)?.err();
        let obstacles: Option<Vec<_>> = puzzle.goals(case).iter().map(obstacle).collect();
        let reason = match (obstacles.as_deref(), horizon) {
            (Some([first, rest @ ..]), _) if rest.iter().all(|it| it == first) => {
                explain(puzzle, first)
            }
            (Some([first, ..]), _) => format!(
                "{} (for the first goal; each other is ruled out likewise)",
                explain(puzzle, first)
            ),
            (_, Some(most)) => format!(
                "no sequence of {} or fewer reaches the goal",
                fewest_files::counted(most, "move")
            ),
            _ => "a search of every board that can be reached did not meet the goal".to_owned(),
        };
        let goal = (!matches!(puzzle.ends, Ends::Goals(_)))
            .then(|| frame(puzzle, "goal", &puzzle.goals(case)[0]));
        Ok(Proof { frames: self.frames(case, &[]), distance: None, goal, reason: Some(reason) })
    }
}

fn explain(puzzle: &Puzzle, obstacle: &Obstacle) -> String {
    match obstacle {
        Obstacle::DifferentTiles => "moves only rearrange, and the start and the goal hold different tiles".into(),
        Obstacle::BlankCutOff => "the blank's steps cannot take it to its place in the goal".into(),
        Obstacle::Confined(tile) => format!("no moves can bring tile {} to where the goal has it", puzzle.name_of(*tile)),
        Obstacle::Parity { blanks: true } => "its parity is wrong: with the blank moved to its place, the tiles are an odd \
            permutation of the goal's, and moves that bring the blank back make only even ones"
            .into(),
        Obstacle::Parity { blanks: false } => {
            "its parity is wrong: it is an odd permutation of the goal, and every move is an even one".into()
        }
        Obstacle::OutsideGroup => "the rearrangement that it needs is not in the group that the moves generate".into(),
        Obstacle::Sum { weights, modulus } => {
            let columns = puzzle.shape.columns;
            let term = |&(cell, weight): &(fewest_puzzle::Cell, usize)| {
                let factor = if weight == 1 { String::new() } else { format!("{weight}*") };
                format!("{factor}r{}c{}", cell.index() / columns + 1, cell.index() % columns + 1)
            };
            let sum = weights.iter().map(term).collect::<Vec<_>>().join(" + ");
            format!("counting values from 0, no move changes {sum} modulo {modulus}, and the start and the goal differ in it")
        }
    }
}
