//! Which mistakes a definition invites.

use std::collections::HashSet;

use fewest_problem::{Rules, Sequences};
use fewest_puzzle::{Action, Cell, Ends, Move, MoveId, Puzzle};

use crate::sampler1::mistakes::mistake::{Behaviour, Mistake};
use crate::sampler1::mistakes::wrong_puzzle::WrongPuzzle;

/// The most moves, and the most goals, that are each left out by a mistake of their own.
const MAX_LEFT_OUT: usize = 64;

/// The mistakes for a problem whose answers have at most `deepest_answer` moves, if that is known.
pub(crate) fn likely_mistakes(rules: &Rules, deepest_answer: Option<u32>) -> Vec<Mistake> {
    let mut catalogue = Catalogue { rules, puzzle: &rules.puzzle, mistakes: Vec::new() };
    catalogue.add_wrong_directions();
    catalogue.add_moves_left_out();
    catalogue.add_slides_across_edges();
    catalogue.add_transposed_board();
    catalogue.add_goals_left_out();
    catalogue.add_last_sequence();
    catalogue.add_wrong_depths(deepest_answer);
    catalogue.add_special_cases();
    catalogue.mistakes
}

/// The list of mistakes while it is being made. Each method adds those that apply.
struct Catalogue<'a> {
    rules: &'a Rules,
    puzzle: &'a Puzzle,
    mistakes: Vec<Mistake>,
}

impl Catalogue<'_> {
    fn add(&mut self, name: &str, description: &str, behaviour: Behaviour) {
        self.mistakes.push(Mistake::new(name, description, behaviour));
    }

    fn add_wrong_puzzle(&mut self, name: &str, description: &str, puzzle: WrongPuzzle) {
        self.add(name, description, Behaviour::SolvesWrongPuzzle(Box::new(puzzle)));
    }

    /// The ids of the real moves, for a wrong puzzle whose moves are printed as those.
    fn real_ids(&self) -> Vec<Option<MoveId>> {
        (0..self.puzzle.moves.len() as u16).map(|index| Some(MoveId(index))).collect()
    }

    /// The real moves with the same names, but with each action changed.
    fn changed_moves(&self, change: impl Fn(&Action) -> Action) -> Vec<Move> {
        let changed = |real: &Move| Move { name: real.name.clone(), action: change(&real.action) };
        self.puzzle.moves.iter().map(changed).collect()
    }

    fn puzzle_with_moves(&self, moves: Vec<Move>) -> Puzzle {
        Puzzle { moves, ..self.puzzle.clone() }
    }

    /// A search from the wrong end, and one that takes one-way moves to go both ways.
    fn add_wrong_directions(&mut self) {
        let real_actions: HashSet<&Action> =
            self.puzzle.moves.iter().map(|real| &real.action).collect();
        let reversed = self.changed_moves(Action::inverse);
        let mut missing_inverses = reversed.clone();
        missing_inverses.retain(|inverse| !real_actions.contains(&inverse.action));

        let behaviour = if missing_inverses.is_empty() && !self.rules.output.has_moves() {
            Behaviour::Harmless
        } else {
            let wrong = WrongPuzzle::new(self.puzzle_with_moves(reversed), self.real_ids());
            Behaviour::SolvesWrongPuzzle(Box::new(wrong))
        };
        self.add("moves reversed", "the puzzle with its moves reversed", behaviour);
        if missing_inverses.is_empty() {
            return;
        }

        let mut moves = self.puzzle.moves.clone();
        let mut printed_as = self.real_ids();
        for inverse in missing_inverses {
            moves.push(Move { name: format!("{}'", inverse.name), action: inverse.action });
            printed_as.push(None);
        }
        self.add_wrong_puzzle(
            "moves taken both ways",
            "the puzzle in which one-way moves may also be undone",
            WrongPuzzle::new(self.puzzle_with_moves(moves), printed_as),
        );
    }

    fn add_moves_left_out(&mut self) {
        for index in indices_to_leave_out(self.puzzle.moves.len()) {
            let mut moves = self.puzzle.moves.clone();
            let name = moves.remove(index).name;
            let mut printed_as = self.real_ids();
            printed_as.remove(index);
            self.add_wrong_puzzle(
                &format!("move left out: {name}"),
                &format!("the puzzle without the move `{name}`"),
                WrongPuzzle::new(self.puzzle_with_moves(moves), printed_as)
                    .known_to_lack(MoveId(index as u16)),
            );
        }
    }

    fn add_slides_across_edges(&mut self) {
        if self.puzzle.shape.columns == 1 {
            return;
        }
        let moves = self.changed_moves(ignoring_row_edges);
        if moves != self.puzzle.moves {
            self.add_wrong_puzzle(
                "slide across a row's edge",
                "the puzzle in which the blank slides across a row's edge",
                WrongPuzzle::new(self.puzzle_with_moves(moves), self.real_ids()),
            );
        }
    }

    fn add_transposed_board(&mut self) {
        let rows = self.puzzle.shape.rows;
        let columns = self.puzzle.shape.columns;
        if rows == 1 || columns == 1 {
            return;
        }
        let sources = (0..rows * columns).map(|cell| cell % columns * rows + cell / columns);
        self.add_wrong_puzzle(
            "board read transposed",
            "the board read transposed, column by column",
            WrongPuzzle::new(self.puzzle.clone(), self.real_ids())
                .with_misreading(sources.collect()),
        );
    }

    fn add_goals_left_out(&mut self) {
        let goals = self.puzzle.origins();
        if goals.len() == 1 {
            return;
        }
        for index in indices_to_leave_out(goals.len()) {
            let mut other_goals = goals.to_vec();
            let left_out = other_goals.remove(index);
            let puzzle = Puzzle { ends: Ends::Goals(other_goals), ..self.puzzle.clone() };
            self.add_wrong_puzzle(
                &format!("goal left out: {}", index + 1),
                &format!("the puzzle without its goal {}", self.puzzle.spell(&left_out)),
                WrongPuzzle::new(puzzle, self.real_ids()).known_as_restriction(),
            );
        }
    }

    /// A search that tries the moves in the opposite order, where the first sequence is required.
    fn add_last_sequence(&mut self) {
        let output = &self.rules.output;
        if !output.has_moves() || output.moves != Sequences::First {
            return;
        }
        // Sequences are compared by the names of their moves, so new names reverse the order.
        let mut moves = self.puzzle.moves.clone();
        for (rank, MoveId(index)) in self.puzzle.moves_by_name().into_iter().rev().enumerate() {
            moves[usize::from(index)].name = format!("{rank:04}");
        }
        self.add_wrong_puzzle(
            "valid but not first sequence",
            "a search that finds the last shortest sequence, not the first",
            WrongPuzzle::new(self.puzzle_with_moves(moves), self.real_ids()).known_as_restriction(),
        );
    }

    /// Searches that go one move too few, and one move too many.
    fn add_wrong_depths(&mut self, deepest_answer: Option<u32>) {
        if let Some(depth) = deepest_answer.and_then(|deepest| deepest.checked_sub(1)) {
            self.add(
                &format!("search cut off at {depth}"),
                &format!("a search cut off at {depth} moves"),
                Behaviour::StopsAt(depth),
            );
        }
        if let Some(depth) = self.rules.output.max_distance.and_then(|limit| limit.checked_add(1)) {
            self.add(
                "search one move past the limit",
                &format!("a search that allows {depth} moves"),
                Behaviour::OvershootsTo(depth),
            );
        }
    }

    fn add_special_cases(&mut self) {
        self.add(
            "solved board mishandled",
            "a solution that mishandles only the solved board",
            Behaviour::FailsOnSolved,
        );
        if self.rules.output.unreachable.is_some() {
            self.add(
                "unsolvable board mishandled",
                "a solution that mishandles only boards with no solution",
                Behaviour::FailsOnUnreachable,
            );
        }
    }
}

/// Every index under `count`, or an even spread of them if they are more than [`MAX_LEFT_OUT`].
fn indices_to_leave_out(count: usize) -> impl Iterator<Item = usize> {
    (0..count).step_by(count.div_ceil(MAX_LEFT_OUT))
}

/// A slide as it comes out if the cells are numbered in one line, and only the ends of that line
/// are checked. Any other action, and a slide that wraps round, stays as it is.
fn ignoring_row_edges(action: &Action) -> Action {
    let Action::Slide { blank, target } = action else { return action.clone() };
    let Some(offset) = common_offset(target) else { return action.clone() };
    let cells = target.len();
    let destination = |from: usize| from.checked_add_signed(offset).filter(|&to| to < cells);
    let target = (0..cells).map(|from| destination(from).map(Cell::at)).collect();
    Action::Slide { blank: *blank, target }
}

/// What a slide adds to the number of the blank's cell, if that is the same wherever it applies.
fn common_offset(targets: &[Option<Cell>]) -> Option<isize> {
    let mut offsets = Vec::new();
    for (from, to) in targets.iter().enumerate() {
        if let Some(to) = to {
            offsets.push(to.index() as isize - from as isize);
        }
    }
    let first = *offsets.first()?;
    offsets.iter().all(|&offset| offset == first).then_some(first)
}

#[cfg(test)]
mod tests {
    use fewest_puzzle::Tile;

    use super::*;
    use crate::testing::rules;

    #[test]
    fn mistakes_come_in_a_fixed_order() {
        let rules = rules(
            r#"goal = ["1 2 / 3 _", "2 1 / 3 _"]
            moves = [{ slide = "_", steps = [[0, 1], [1, 0]], names = ["r", "d"] }]
            [output]
            case = "[{moves}]"
            unreachable = "no"
            max-distance = 2"#,
        );
        let mistakes = likely_mistakes(&rules, Some(2));
        let names: Vec<&str> = mistakes.iter().map(|mistake| mistake.name.as_str()).collect();
        let expected = [
            "moves reversed",
            "moves taken both ways",
            "move left out: r",
            "move left out: d",
            "slide across a row's edge",
            "board read transposed",
            "goal left out: 1",
            "goal left out: 2",
            "valid but not first sequence",
            "search cut off at 1",
            "search one move past the limit",
            "solved board mishandled",
            "unsolvable board mishandled",
        ];
        assert_eq!(names, expected);
    }

    #[test]
    fn past_64_only_a_spread_is_left_out() {
        assert_eq!(indices_to_leave_out(64).count(), 64);
        assert_eq!(indices_to_leave_out(65).take(3).collect::<Vec<_>>(), [0, 2, 4]);
    }

    #[test]
    fn a_slide_to_the_right_runs_on_into_the_next_row() {
        let slide = |targets: [Option<usize>; 4]| Action::Slide {
            blank: Tile(0),
            target: targets.map(|target| target.map(Cell::at)).to_vec(),
        };
        let right = slide([Some(1), None, Some(3), None]);
        assert_eq!(ignoring_row_edges(&right), slide([Some(1), Some(2), Some(3), None]));

        let wrapping = slide([Some(1), Some(0), Some(3), Some(2)]);
        assert_eq!(ignoring_row_edges(&wrapping), wrapping);
    }
}
