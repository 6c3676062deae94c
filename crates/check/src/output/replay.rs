//! Checking an answer of the right form, by making its moves.

use fewest_files::counted;
use fewest_problem::Sequences;
use fewest_puzzle::{Board, Case, MoveId, Puzzle};
use fewest_search::Route;
use fewest_task::compare::{quoted, spelled_differently};

use super::answer_key::AnswerKey;
use super::grammar::Claim;

/// What is wrong with an answer of the right form, to a case that can be solved.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Flaw<'o> {
    /// It gives these digits, which are not the fewest moves as the reference writes that number.
    WrongDistance(&'o [u8]),
    /// The move at `step`, counted from 0, cannot be made on `board`.
    IllegalMove { step: usize, board: Board },
    /// The moves end on this board, which is no goal.
    MissesGoal(Board),
    /// The problem asks for a shortest sequence, and this is longer.
    NotShortest,
    /// The problem asks for the first of the shortest sequences, and this is another.
    NotFirst,
}

/// The first flaw in `claim` as the answer to the case at `index`, whose best solution is `best`.
pub(super) fn find_flaw<'o>(
    key: AnswerKey<'_>,
    index: usize,
    best: &Route,
    claim: &Claim<'o>,
) -> Option<Flaw<'o>> {
    if let Some(digits) = claim.distance
        && digits != best.distance.to_string().as_bytes()
    {
        return Some(Flaw::WrongDistance(digits));
    }
    if let Err(flaw) = play(&key.rules.puzzle, &key.solved.cases[index], &claim.moves) {
        return Some(flaw);
    }
    let is_longer = claim.moves.len() > best.distance as usize;
    match key.rules.output.moves {
        Sequences::Shortest | Sequences::First if is_longer => Some(Flaw::NotShortest),
        Sequences::First if claim.moves != best.moves => Some(Flaw::NotFirst),
        Sequences::Any | Sequences::Shortest | Sequences::First => None,
    }
}

/// Makes `moves` from the start of `case`. They must all be legal, and end on a goal.
fn play(puzzle: &Puzzle, case: &Case, moves: &[MoveId]) -> Result<(), Flaw<'static>> {
    let mut board = puzzle.start(case).clone();
    let mut next = board.clone();
    for (step, &id) in moves.iter().enumerate() {
        if !puzzle.get(id).action.apply(&board, &mut next) {
            return Err(Flaw::IllegalMove { step, board });
        }
        std::mem::swap(&mut board, &mut next);
    }
    if puzzle.goals(case).contains(&board) { Ok(()) } else { Err(Flaw::MissesGoal(board)) }
}

impl Flaw<'_> {
    /// The message for this flaw in an answer that spells out `moves`.
    pub fn describe(&self, key: AnswerKey<'_>, best: &Route, moves: &[MoveId]) -> String {
        let puzzle = &key.rules.puzzle;
        let fewest = best.distance.to_string();
        let yours = format!("your sequence of {}", counted(moves.len(), "move"));
        let best_moves = quoted(key.rules.write_moves(&best.moves));
        match self {
            Self::WrongDistance(digits) => {
                let printed = key.author.printed();
                let mut message =
                    format!("{printed} the distance {}, the answer is {fewest}", quoted(digits));
                if spelled_differently(digits, fewest.as_bytes()) {
                    message += "; only the spelling differs";
                }
                message
            }
            Self::IllegalMove { step, board } => format!(
                "move {} (`{}`) is illegal: on {} the blank would leave the board",
                step + 1,
                puzzle.get(moves[*step]).name,
                puzzle.spell(board)
            ),
            Self::MissesGoal(board) => {
                format!("{yours} ends at {}, which is not the goal", puzzle.spell(board))
            }
            Self::NotShortest => format!(
                "{yours} reaches the goal, but a shorter sequence exists: {best_moves} has {fewest}"
            ),
            Self::NotFirst => format!(
                "your sequence is a shortest one, but not the first in order: {best_moves} comes \
                 before it"
            ),
        }
    }
}
