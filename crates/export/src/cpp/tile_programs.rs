//! Which of a tile puzzle's programs a package gets, and what the setter is told about them.

use std::path::Path;

use fewest_check::Reference;
use fewest_problem::Sequences;
use fewest_puzzle::{Case, MoveId};
use fewest_search::Query;
use fewest_task::{Convention, Objection};

use super::tiles;
use crate::standalone::{StandaloneProgram, StandalonePrograms};

/// With more boards than this, and more cases in an input than that, the model may be too slow.
const LARGE_PUZZLE_BOARDS: u64 = 1 << 21;
const FEW_CASES: usize = 10;
/// How far to look for the way back, after one move away from a solved board.
const MAX_MOVES_BACK: u32 = 16;

const EMPTY_ANSWER_NOTE: &str =
    "a solved board's answer is an empty line, which BAPCtools warns of; run it with -S";

/// The standalone programs of a tile puzzle, which are all derived from its definition.
#[derive(Clone, Copy)]
pub struct TilePrograms<'a> {
    reference: &'a Reference,
}

impl<'a> TilePrograms<'a> {
    /// The programs that agree with `reference`.
    pub fn new(reference: &'a Reference) -> Self {
        Self { reference }
    }

    /// Fills the empty sequence that `answer` begins with, with moves that lead away and back.
    /// Gives `None` if the checker accepts no such round trip.
    fn with_round_trip(&self, input: &[u8], answer: &[u8]) -> Option<Vec<u8>> {
        let rules = &self.reference.rules;
        if rules.output.moves != Sequences::Any {
            return None;
        }
        let solved = self.reference.solve(Path::new(Objection::UNNAMED), input).ok()?;
        let first_case = solved.cases.first()?;
        for first_move in rules.puzzle.moves_by_name() {
            let Some(moves) = self.round_trip(first_case, first_move) else {
                continue;
            };
            let filled = [rules.write_moves(&moves).as_bytes(), answer].concat();
            if self.reference.check(&solved, &filled).is_ok() {
                return Some(filled);
            }
        }
        None
    }

    /// A solution to `case` that begins with `first_move`, if there is a short one.
    fn round_trip(&self, case: &Case, first_move: MoveId) -> Option<Vec<MoveId>> {
        let board = self.reference.rules.puzzle.get(first_move).action.applied(&case.board)?;
        let moved = Case { board, goal: case.goal.clone() };
        let query = Query { horizon: Some(MAX_MOVES_BACK), moves: true };
        let Ok(Some(way_back)) = self.reference.solver.solve_one(&moved, query) else {
            return None;
        };
        let mut moves = vec![first_move];
        moves.extend(way_back.moves);
        Some(moves)
    }
}

impl StandalonePrograms for TilePrograms<'_> {
    fn input_validator(&self, notes: &mut Vec<String>) -> Option<StandaloneProgram<'_>> {
        let (text, unchecked) =
            tiles::input_validator(&self.reference.rules, &self.reference.solver);
        if let Some(promise) = unchecked {
            notes.push(format!(
                "the puzzle does not fit a table, so the exported validator does not check {promise}"
            ));
        }
        Some(StandaloneProgram::Generated(text))
    }

    fn checker(&self, convention: Convention) -> Option<StandaloneProgram<'_>> {
        let rules = &self.reference.rules;
        if rules.output.is_unique() {
            return None;
        }
        Some(StandaloneProgram::Generated(tiles::checker(rules, convention)))
    }

    fn answer_validator(&self) -> Option<String> {
        Some(tiles::answer_validator(&self.reference.rules))
    }

    fn model_solution(&self, notes: &mut Vec<String>) -> Option<String> {
        let Reference { rules, solver } = self.reference;
        if !tiles::fits_table(solver) {
            notes.push("the puzzle does not fit a table, so no model solution is derived".into());
            return None;
        }
        if tiles::may_reach_more_than(solver, LARGE_PUZZLE_BOARDS)
            && rules.input.max_cases > FEW_CASES
        {
            notes.push(
                "the model solution is a general one, and on a puzzle this large it may pass the \
                 limits; `fewest verify` on the package shows"
                    .into(),
            );
        }
        Some(tiles::model_solution(rules))
    }

    fn checker_minds_line_breaks(&self) -> bool {
        !self.reference.rules.output.is_unique()
    }

    fn answer_without_empty_first_line(
        &self,
        input: &[u8],
        answer: &[u8],
        notes: &mut Vec<String>,
    ) -> Option<Vec<u8>> {
        if !self.reference.rules.output.has_moves() {
            return None;
        }
        let filled = self.with_round_trip(input, answer);
        if filled.is_none() && !notes.iter().any(|note| note == EMPTY_ANSWER_NOTE) {
            notes.push(EMPTY_ANSWER_NOTE.into());
        }
        filled
    }
}

#[cfg(test)]
mod tests {
    use fewest_problem::Problem;

    use super::*;

    /// A sliding puzzle with this goal, whose answers are sequences of the kind given.
    fn sliding(goal: &str, sequences: &str) -> Reference {
        let definition = format!(
            "format = 1\n\
             title = 'Tiny'\n\
             [puzzle]\n\
             goal = '{goal}'\n\
             moves = [{{ slide = '0', names = ['u', 'd', 'l', 'r'] }}]\n\
             [output]\n\
             case = '{{moves}}'\n\
             moves = '{sequences}'\n"
        );
        let problem = Problem::parse("tiny", Path::new("tiny"), definition).unwrap();
        Reference::new(problem.rules().unwrap().clone(), Default::default())
    }

    #[test]
    fn a_solved_board_gets_a_round_trip_where_any_sequence_is_right() {
        let reference = sliding("1 2 / 3 0", "any");
        let mut notes = Vec::new();
        let programs = TilePrograms::new(&reference);
        let filled = programs.answer_without_empty_first_line(b"1 2\n3 0\n", b"\n", &mut notes);
        assert_eq!(filled.unwrap(), b"lr\n");
        assert!(notes.is_empty());
    }

    #[test]
    fn empty_answers_that_must_stay_are_noted_once() {
        let reference = sliding("1 2 / 3 0", "shortest");
        let mut notes = Vec::new();
        let programs = TilePrograms::new(&reference);
        for _ in 0..2 {
            let filled = programs.answer_without_empty_first_line(b"1 2\n3 0\n", b"\n", &mut notes);
            assert_eq!(filled, None);
        }
        assert_eq!(notes, [EMPTY_ANSWER_NOTE]);
    }

    #[test]
    fn a_puzzle_beyond_a_table_has_no_model_but_is_validated_by_parity() {
        let reference = sliding("1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 14 15 0", "first");
        let mut notes = Vec::new();
        let programs = TilePrograms::new(&reference);
        let Some(StandaloneProgram::Generated(validator)) = programs.input_validator(&mut notes)
        else {
            panic!("a puzzle's validator is generated");
        };
        assert!(validator.contains(include_str!("allowed_by_parity.cpp")));
        assert_eq!(programs.model_solution(&mut notes), None);
        assert_eq!(notes, ["the puzzle does not fit a table, so no model solution is derived"]);
    }
}
