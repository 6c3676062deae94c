//! The programs that follow from a tile puzzle's definition.

use fewest_problem::Rules;
use fewest_search::{Argument, GroupKind, Solver};
use fewest_task::Convention;

use super::constants::constants;
use super::syntax::{checker_main, program};

/// Making moves, and reading inputs.
const PUZZLE: &str = include_str!("puzzle.cpp");
/// Finding distances and shortest sequences.
const SEARCH: &str = include_str!("search.cpp");
/// Reading and checking answers.
const ANSWERS: &str = include_str!("answers.cpp");

/// The most boards that the exported search can be expected to handle.
const MAX_SEARCHED_BOARDS: u64 = 1 << 32;

/// A solution, for a puzzle that fits a table.
pub fn model_solution(rules: &Rules) -> String {
    program("A model solution", &[&constants(rules), PUZZLE, SEARCH, include_str!("model.cpp")])
}

/// A checker that replays the contestant's moves.
pub fn checker(rules: &Rules, convention: Convention) -> String {
    program("The checker", &[&constants(rules), PUZZLE, ANSWERS, checker_main(convention)])
}

/// A validator that holds an answer file to the form of the puzzle's answers.
pub(super) fn answer_validator(rules: &Rules) -> String {
    let main = include_str!("answer_main.cpp");
    program("The answer validator", &[&constants(rules), PUZZLE, ANSWERS, main])
}

/// An input validator that exits 42 or 43, and the promise that it cannot check, if there is one.
/// That is worded to follow "it does not check".
pub fn input_validator(rules: &Rules, solver: &Solver) -> (String, Option<&'static str>) {
    let CaseTest { parts, unchecked } = CaseTest::choose(rules, solver);
    let constants = constants(rules);
    let parts = [&[&constants, PUZZLE], parts, &[include_str!("validator.cpp")]].concat();
    (program("The input validator", &parts), unchecked)
}

/// How the input validator decides whether a well-formed case is allowed.
struct CaseTest {
    /// The C++ that defines `isAllowed`.
    parts: &'static [&'static str],
    /// What it lets pass that fewest's own validator would not.
    unchecked: Option<&'static str>,
}

impl CaseTest {
    const ALLOW_ALL: &[&str] = &["inline bool isAllowed(const Case&) { return true; }\n"];
    const BY_SEARCH: &[&str] = &[SEARCH, include_str!("allowed_by_search.cpp")];
    const BY_PARITY: &[&str] = &[include_str!("allowed_by_parity.cpp")];

    /// The simplest test that checks as much as can be checked.
    fn choose(rules: &Rules, solver: &Solver) -> Self {
        let puzzle = &rules.puzzle;
        let every_case_has_an_answer = rules.output.unreachable.is_some()
            || solver.reach().count(puzzle.origins()) == Some(puzzle.boards());
        let promise = match (rules.input.min_distance() > 0, rules.input.max_distance.is_some()) {
            (false, false) => None,
            (false, true) => Some("`max-distance`"),
            (true, false) => Some("`min-distance`"),
            (true, true) => Some("`min-distance` and `max-distance`"),
        };
        if every_case_has_an_answer && promise.is_none() {
            Self { parts: Self::ALLOW_ALL, unchecked: None }
        } else if fits_table(solver) {
            Self { parts: Self::BY_SEARCH, unchecked: None }
        } else if every_case_has_an_answer {
            Self { parts: Self::ALLOW_ALL, unchecked: promise }
        } else if is_decided_by_parity(solver) {
            Self { parts: Self::BY_PARITY, unchecked: promise }
        } else {
            Self { parts: Self::ALLOW_ALL, unchecked: Some("that cases can be solved") }
        }
    }
}

/// Whether it is a sliding puzzle in which exactly the even permutations can be solved.
fn is_decided_by_parity(solver: &Solver) -> bool {
    matches!(
        solver.reach().argument(),
        Some(Argument::Group { kind: GroupKind::Alternating, sliding: true, .. })
    )
}

/// Whether the exported search can be expected to answer the puzzle's cases.
pub(super) fn fits_table(solver: &Solver) -> bool {
    !may_reach_more_than(solver, MAX_SEARCHED_BOARDS)
}

/// Whether more than `boards` boards can be reached. Where only a search could count them, every legal
/// board is taken to be reachable.
pub(super) fn may_reach_more_than(solver: &Solver, boards: u64) -> bool {
    let puzzle = solver.puzzle();
    let reachable = solver.reach().count(puzzle.origins()).unwrap_or_else(|| puzzle.boards());
    reachable > boards.into()
}
