//! Putting together the search that suits some rules, as the namespace `search`.

use fewest_problem::{RulePuzzle, Sequences};
use fewest_script::cpp_string;
use fewest_search::general::Costs;

use super::{RulePrograms, answers, namespace};
use crate::cpp::syntax::constant;

/// It stands for no cap. Twice as much still fits in an `Int`.
const GREATEST_DISTANCE: u64 = (1 << 62) - 1;
/// About how many bytes a state takes in all, if it is only numbers and if it is not.
const STATE_BYTES: (u64, u64) = (128, 1024);

/// The headers that a search needs.
pub(super) const HEADERS: &str = "#include <deque>\n#include <queue>\n";

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// The distance, and the path if an answer shows it.
    Answer,
    /// The distance alone.
    Distance,
    /// The distance, but only if few states need be searched for it.
    SecondOpinion,
}

/// What calls the rules, under the same names whatever the file defines.
pub(super) fn calls(puzzle: &RulePuzzle) -> String {
    let goal = match puzzle.rules.has_target() {
        true => {
            "State target;\n\
             inline bool isGoal(const State& state) { return state == target; }\n\
             inline void findTarget() {\n    rules::allMoves.clear();\n    rules::addTarget();\n    \
             target = rules::allMoves[0].state;\n}\n"
        }
        false => "using rules::isGoal;\n",
    };
    format!("{}{goal}", include_str!("calls.cpp"))
}

/// The namespaces `answer` and `search`. `search::solve()` gives the distance of the case that has
/// been set up.
pub(super) fn definitions(programs: &RulePrograms<'_>, purpose: Purpose) -> String {
    let (puzzle, rules) = (programs.puzzle, &programs.puzzle.rules);
    let wants_path = purpose == Purpose::Answer && puzzle.answers.path.is_some();
    let deepens = rules.has_estimate() && purpose != Purpose::SecondOpinion;
    let may_meet = rules.may_be_reversible()
        && rules.has_target()
        && !rules.uses_distance()
        && !rules.has_estimate();
    let is_plain = rules.costs() == Costs::Unit && !rules.has_estimate();
    let by_name = wants_path && puzzle.answers.path == Some(Sequences::First);
    let waits = by_name && rules.may_have_waits();
    let descends = (wants_path && !waits) || deepens;

    let mut constants = limits(programs, deepens || purpose == Purpose::SecondOpinion);
    if descends || waits {
        constants += &constant("bool BY_NAME", by_name);
        constants += &constant("string SEPARATOR", cpp_string(&puzzle.answers.separator));
    }
    let files = [
        (!is_plain || may_meet, include_str!("queue.cpp")),
        (is_plain, include_str!("breadth_first.cpp")),
        (!is_plain, include_str!("cheapest_first.cpp")),
        (may_meet, include_str!("both_ends.cpp")),
        (descends, include_str!("descent.cpp")),
        (deepens, include_str!("deepening.cpp")),
        (waits, include_str!("waiting.cpp")),
    ];
    let mut parts = vec![calls(puzzle), constants, include_str!("table.cpp").to_owned()];
    parts.push(estimate(puzzle, may_meet).to_owned());
    parts.extend(
        files.iter().filter(|(is_needed, _)| *is_needed).map(|(_, file)| (*file).to_owned()),
    );

    let one_way = match (deepens, is_plain) {
        (true, _) => "guidedByEstimate()",
        (false, true) => "breadthFirst()",
        (false, false) => "cheapestFirst()",
    };
    parts.push(solve(puzzle, one_way, may_meet, wants_path));
    answers::variables() + &namespace("search", &parts)
}

fn limits(programs: &RulePrograms<'_>, limits_states: bool) -> String {
    let puzzle = programs.puzzle;
    let max_distance = puzzle.answers.max_distance.unwrap_or(u64::MAX).min(GREATEST_DISTANCE);
    let is_never_free =
        puzzle.rules.costs() == Costs::Unit || puzzle.answers.path == Some(Sequences::First);
    let state_bytes = if puzzle.rules.has_flat_states() { STATE_BYTES.0 } else { STATE_BYTES.1 };
    let max_states = match limits_states {
        true => (programs.problem.limits.memory / state_bytes).to_string(),
        false => "size_t(-1)".to_owned(),
    };
    constant("Int MAX_DISTANCE", max_distance)
        + &constant("Int LEAST_COST", u8::from(is_never_free))
        + &constant("size_t MAX_STATES", max_states)
}

/// The function that gives no more than the cost that remains.
fn estimate(puzzle: &RulePuzzle, may_meet: bool) -> &'static str {
    if may_meet {
        "// The costs in this table are exact up to `settledToTarget`.\n\
         Table toTarget;\n\
         Int settledToTarget;\n\
         inline Int estimateFrom(const State& state) { return std::min(toTarget.costOf(state), settledToTarget); }\n"
    } else if puzzle.rules.has_estimate() {
        "inline Int estimateFrom(const State& state) { return std::max(rules::estimateFrom(state), 0LL); }\n"
    } else {
        "inline Int estimateFrom(const State&) { return 0; }\n"
    }
}

fn solve(puzzle: &RulePuzzle, one_way: &str, may_meet: bool, wants_path: bool) -> String {
    let is_by_name = puzzle.answers.path == Some(Sequences::First);
    let mut lines = vec!["fromStart = Table();".to_owned()];
    if puzzle.rules.has_target() {
        lines.push("findTarget();".into());
    }
    if may_meet {
        lines.push("toTarget = Table(), settledToTarget = 0;".into());
    }
    if wants_path {
        // IDA* tries moves by name too, and so must know the names.
        let needs_names = puzzle.rules.has_estimate() && is_by_name;
        lines.push(format!("rules::isNaming = {needs_names};"));
    }
    let search = if may_meet {
        format!("rules::isReversible() ? fromBothEnds() : {one_way}")
    } else {
        one_way.to_owned()
    };
    if wants_path {
        lines.push(format!("const Int distance = {search};"));
        lines.push("rules::isNaming = true;".into());
        if is_by_name && puzzle.rules.may_have_waits() {
            lines.push("return distance == NONE ? NONE : firstWithWaits(distance);".into());
        } else {
            lines.push("Int nextBound = NONE;".into());
            lines.push("return distance == NONE ? NONE : descend(distance, nextBound);".into());
        }
    } else {
        lines.push(format!("return {search};"));
    }
    format!(
        "// The least cost of the case that has been set up, or NONE.\nInt solve() {{\n    {}\n}}\n",
        lines.join("\n    ")
    )
}
